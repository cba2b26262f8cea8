//! HTML that survives an untrusted notebook: it needs only inline styles. Style sheets and
//! scripts make it better where they are allowed.
//!
//! Text takes its colour from the page and fills are translucent, so one rendering suits a light
//! theme and a dark one.

mod document;
mod embedding;
mod fitting;
mod items;
mod quiz;
mod stepper;

pub use document::{document, report};
pub use quiz::quiz;
pub use stepper::stepper;

use crate::scene::{Direction, Fill, LINE, Scene};
use crate::words;

/// Keeps MathJax from reading a user's `$` as mathematics.
const NO_MATHJAX: &str = "tex2jax_ignore mathjax_ignore";
/// Keeps Quarto from rebuilding a table in its own style.
const NO_QUARTO: &str = r#"data-quarto-disable-processing="true""#;
const MONOSPACE: &str = "font-family:Menlo,Consolas,'DejaVu Sans Mono',monospace";
const LINE_COLOUR: &str = "#909090";
const BLUE: &str = "#2b7fd8";
const RED: &str = "#e0443e";

/// Source code or a program's output, exactly as it is.
fn preformatted(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(|line| escape(&words::clean(line))).collect();
    format!(
        r#"<pre class="{NO_MATHJAX}" tabindex="0" style="margin:6px 0;padding:6px 10px;{MONOSPACE};font-size:13px;line-height:18px;white-space:pre;overflow-x:auto;background:{}">{}</pre>"#,
        fill(Fill::Grey),
        wide("span", &lines.join("<br>")),
    )
}

/// What may be wider than the box that scrolls it, after a hint. While the two fit on one line, the
/// hint is left no width. When they do not, it has a line to itself.
fn wide(tag: &str, html: &str) -> String {
    format!(
        r#"<{tag} style="display:flex;flex-wrap:wrap"><span class="stackbook-overflow" style="position:relative;flex:1 1 0px;height:{LINE}px;overflow:hidden">{}</span><{tag} style="flex:999999 1 0px">{html}</{tag}></{tag}>"#,
        more(Direction::Right),
    )
}

/// An arrow that says that there is more to scroll to. A style sheet puts words in its place, which
/// would be false where all styles are gone.
fn more(way: Direction) -> String {
    let (blunt, sharp) = match way {
        Direction::Right => ("left", "right"),
        Direction::Down => ("top", "bottom"),
        Direction::Left => ("right", "left"),
        Direction::Up => ("bottom", "top"),
    };
    format!(
        r#"<i style="position:absolute;right:0;top:3px;border:6px solid transparent;border-{sharp}:0;border-{blunt}:10px solid {LINE_COLOUR}"></i>"#
    )
}

pub fn picture(scene: &Scene) -> String {
    fitting::fitted(scene, &scene.items.iter().map(items::item).collect::<String>())
}

pub fn folded(summary: &str, html: &str) -> String {
    format!(
        r#"<details class="{NO_MATHJAX}" style="margin:6px 0"><summary style="cursor:pointer">{}</summary>{html}</details>"#,
        prose(summary)
    )
}

fn paragraph(text: &str) -> String {
    format!(r#"<p style="margin:6px 0">{}</p>"#, prose(text))
}

fn prose(text: &str) -> String {
    let text = words::clean(text);
    let span = |(part, is_code)| match escape(part) {
        part if is_code => format!("<code>{part}</code>"),
        part => part,
    };
    words::code_spans(&text).into_iter().map(span).collect()
}

/// Escapes clean text. Exporters pass HTML through Markdown, so its signs are escaped too.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '$' => escaped.push_str("&#36;"),
            '`' => escaped.push_str("&#96;"),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A length of the scene. It follows the size of the text, which `fitting.css` chooses.
fn em(pixels: i32) -> String {
    const TWELFTHS: [&str; 12] =
        ["", ".083", ".167", ".25", ".333", ".417", ".5", ".583", ".667", ".75", ".833", ".917"];
    let sign = if pixels < 0 { "-" } else { "" };
    match (pixels.unsigned_abs() / 12, TWELFTHS[pixels.unsigned_abs() as usize % 12]) {
        (0, "") => "0".to_owned(),
        (0, part) => [sign, part, "em"].concat(),
        (whole, part) => [sign, &whole.to_string(), part, "em"].concat(),
    }
}

/// Text of a hue. No one colour has enough contrast on both a light page and a dark one, so it is
/// mixed with the page's own. Where that is not understood, the page's own is used.
fn tinted(hue: &str) -> String {
    format!("color:color-mix(in srgb,currentColor,{hue})")
}

fn fill(fill: Fill) -> &'static str {
    match fill {
        Fill::Stack => "rgba(50,130,220,.2)",
        Fill::Heap => "rgba(40,170,100,.2)",
        Fill::Grey => "rgba(128,128,128,.14)",
        Fill::Changed => "rgba(255,190,0,.28)",
        Fill::Fault => "rgba(230,70,60,.16)",
    }
}
