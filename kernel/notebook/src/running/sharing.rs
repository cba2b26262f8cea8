//! `%share`: the notebook as a link to the playground.

use stackbook_ir::Rules;
use stackbook_session::RetoldCell;
use stackbook_snapshot::Style;
use stackbook_source::{Language, Sources, Span, limit_exceeded, usage_error};

use super::rules::written;
use super::{Outcome, Runner};
use crate::Bundle;
use crate::jupyter::END_OF_INPUT;
use crate::link::{Link, Script};

impl Runner<'_> {
    pub(super) fn share(&mut self, site: &str, line: Span) -> Outcome {
        let Some(playground) = playground_of(site) else {
            let error = usage_error("This is not the address of a site.", line);
            return Err(self.reject(error.help("Type `%share https://example.org/course/`.")));
        };
        let cells = self.session.retell();
        let Some(&RetoldCell { language, .. }) = cells.last() else {
            return Err(self.reject(usage_error("There is nothing to share yet.", line)));
        };
        let program = self.session.program();
        let script = Script {
            language,
            code: file_of_cells(&cells, language, self.session.rules(), &program.sources),
            input: cells.iter().flat_map(|cell| &cell.inputs).map(typed).collect(),
            layout: program.layout,
            rules: self.session.rules(),
            ..Link::default().script
        };
        let Style { view, is_flipped, .. } = self.session.lens().style;
        let link = Link { script, view, is_flipped, ..Link::default() };
        link.fits().map_err(|why| self.reject(limit_exceeded(why, line)))?;

        let address = format!("{playground}#{}", link.fragment());
        let anchor = format!(r#"<a href="{address}" target="_blank">Open in the playground</a>"#);
        let mut bundle = Bundle::plain(address);
        bundle.data.insert("text/html".into(), anchor.into());
        self.outlet.host.display(bundle);
        Ok(())
    }
}

/// It lets through nothing that would need an escape in HTML.
fn playground_of(site: &str) -> Option<String> {
    let rest = site.strip_prefix("https://").or(site.strip_prefix("http://"))?;
    let is_plain = |it: char| it.is_alphanumeric() || "-._~:/%@+,=[]".contains(it);
    let site = site.trim_end_matches('/');
    let is_playground = rest.trim_end_matches('/').ends_with("/play");
    (rest.chars().all(is_plain) && rest.starts_with(|it| it != '/'))
        .then(|| format!("{site}/{}", if is_playground { "" } else { "play/" }))
}

fn file_of_cells(
    cells: &[RetoldCell],
    language: Language,
    rules: Rules,
    sources: &Sources,
) -> String {
    let mut lines = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        lines.push(if index == 0 { "// %%" } else { "\n// %%" }.to_owned());
        if cell.language != language {
            lines.push(if cell.language == Language::C { "// %%c" } else { "// %%mini" }.into());
        }
        if cell.rules != rules {
            lines.push(format!("// %%rules {}", written(cell.rules.beyond(rules))));
        }
        if cell.is_unchecked {
            lines.push("// %%unchecked".into());
        }
        if let Some(kind) = cell.fault.filter(|_| index + 1 < cells.len()) {
            lines.push(format!("// %%expect {kind}"));
        }
        let text = |span: &Span| sources.get(span.source).text[span.range()].trim().to_owned();
        let is_shown = |span: &&Span| !sources.get(span.source).is_withheld;
        lines.extend(cell.spans.iter().filter(is_shown).map(text));
    }
    lines.join("\n") + "\n"
}

fn typed(input: &Option<Vec<u8>>) -> String {
    match input {
        Some(bytes) => String::from_utf8_lossy(bytes).into(),
        None => format!("{END_OF_INPUT}\n"),
    }
}
