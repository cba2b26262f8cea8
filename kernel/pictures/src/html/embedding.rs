//! Scripts and style sheets that travel inside an output. A sanitiser drops both.
//!
//! Exporters pass HTML through Markdown, so each goes on one line. Its comments must therefore
//! start their own lines, its statements must end in `;`, and it may hold no backtick or `$`.

/// A script, in a block of its own, since a page may hold it many times.
pub fn script(source: &str) -> String {
    format!("<script>{{{}}}</script>", on_one_line(source))
}

pub fn style(source: &str) -> String {
    format!("<style>{}</style>", on_one_line(source))
}

fn on_one_line(source: &str) -> String {
    let is_code = |line: &&str| {
        !line.is_empty() && !["//", "/*", "* ", "*/"].iter().any(|sign| line.starts_with(sign))
    };
    source.lines().map(str::trim).filter(is_code).collect::<Vec<_>>().join(" ")
}
