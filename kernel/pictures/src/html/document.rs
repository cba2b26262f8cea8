//! Documents and reports as flowing HTML, in the page's own font.

use stackbook_snapshot::Report;

use super::{
    LINE_COLOUR, MONOSPACE, NO_MATHJAX, NO_QUARTO, RED, embedding, escape, fill, paragraph,
    preformatted, prose, tinted, wide,
};
use crate::document::{ColumnKind, Passage, TableRow};
use crate::scene::Fill;
use crate::words::clean;
use crate::{Colour, Document, Node, Table, Tone, traceback};

/// A tree starts with as many whole levels open as fit in this many lines.
const OPEN_LINES: usize = 40;

/// Code of up to this many characters, such as `FP - 16`, stays on one line in a narrow table.
const UNBROKEN_CODE: usize = 24;
/// The same for words, such as `cell 12, line 10`.
const UNBROKEN_PROSE: usize = 16;

pub fn document(document: &Document) -> String {
    let parts = document.parts.iter().map(|part| match part {
        Passage::Heading(text) => {
            format!(r#"<p style="margin:12px 0 4px;font-size:1.1em;page-break-after:avoid"><b>{}</b></p>"#, prose(text))
        }
        Passage::Paragraph(text) => paragraph(text),
        Passage::Listing(code) => preformatted(code),
        Passage::Table(it) => format!(r#"<div style="margin:6px 0">{}</div>"#, wide("div", &table(it))),
        Passage::Tree(roots) => format!(
            r#"<div style="margin:6px 0;{MONOSPACE};font-size:13px;line-height:20px;white-space:pre">{}</div>"#,
            wide("div", &nodes(roots, open_levels(roots)))
        ),
    });
    let parts: String = parts.collect();
    let style = overflow_style(&parts);
    format!(
        r#"<div class="stackbook-document {NO_MATHJAX}" tabindex="0" style="overflow-x:auto">{parts}</div>{style}"#
    )
}

pub fn report(report: &Report) -> String {
    let excerpts = Report { excerpts: report.excerpts.clone(), ..Report::default() };
    let excerpts = traceback(&excerpts, Colour::Plain);
    let mut details =
        excerpts.split_once('\n').map(|(_, rest)| preformatted(rest)).unwrap_or_default();
    details.extend(report.help.iter().map(|help| paragraph(help)));
    if !report.calls.is_empty() {
        details += &preformatted(traceback::calls(&report.calls).trim_start());
    }
    format!(
        r#"<div class="stackbook-report {NO_MATHJAX}" style="margin:4px 0 10px;padding:2px 0 2px 12px;border-left:4px solid {RED};page-break-inside:avoid"><p style="margin:4px 0"><b style="{}">{}:</b> {}</p>{details}{}</div>"#,
        tinted(RED),
        escape(&traceback::name(report)),
        prose(&report.message),
        overflow_style(&details),
    )
}

fn overflow_style(html: &str) -> String {
    let is_needed = html.contains("stackbook-overflow");
    if is_needed { embedding::style(include_str!("overflow.css")) } else { String::new() }
}

fn table(table: &Table) -> String {
    let row = |background: &str, style: &str, cells: String| {
        format!(
            r#"<tr style="background:{background};border-bottom:1px solid rgba(128,128,128,.3){style}">{cells}</tr>"#
        )
    };
    let mut html = format!(
        r#"<table {NO_QUARTO} style="display:table;width:auto;margin:0;border:1px solid {LINE_COLOUR};border-collapse:collapse;table-layout:auto;font-size:13px">"#
    );
    if table.is_titled() {
        let titles = table.columns.iter().map(|column| {
            format!(r#"<th style="{}">{}</th>"#, padded(column.kind), escape(&clean(&column.title)))
        });
        html += &row(fill(Fill::Stack), "", titles.collect());
    }
    for it in &table.rows {
        html += &match it {
            TableRow::Section(text) => {
                let (columns, style) = (table.columns.len(), padded(ColumnKind::Prose));
                let cell =
                    format!(r#"<th colspan="{columns}" style="{style}">{}</th>"#, prose(text));
                row(fill(Fill::Grey), "", cell)
            }
            TableRow::Cells(tone, cells) => {
                let cells = table.columns.iter().zip(cells).map(|(of, text)| cell(of.kind, text));
                let (background, style) = match tone {
                    Tone::Plain => ("none", ""),
                    Tone::Marked => (fill(Fill::Changed), ""),
                    Tone::Dim => ("none", ";opacity:.8"),
                    Tone::Bad => (fill(Fill::Fault), ""),
                };
                row(background, style, cells.collect())
            }
        };
    }
    html + "</table>"
}

fn padded(kind: ColumnKind) -> &'static str {
    match kind {
        ColumnKind::Number => "padding:3px 10px;text-align:right",
        ColumnKind::Code | ColumnKind::Prose => "padding:3px 10px;text-align:left",
    }
}

fn cell(kind: ColumnKind, text: &str) -> String {
    if kind == ColumnKind::Prose {
        let keep = if text.chars().count() <= UNBROKEN_PROSE { ";white-space:nowrap" } else { "" };
        return format!(r#"<td style="{}{keep}">{}</td>"#, padded(kind), prose(text));
    }
    let lines: Vec<_> = text.lines().map(|line| escape(&clean(line))).collect();
    let wrapping = if text.chars().count() <= UNBROKEN_CODE { "pre" } else { "pre-wrap" };
    format!(
        r#"<td style="{};{MONOSPACE};white-space:{wrapping}">{}</td>"#,
        padded(kind),
        lines.join("<br>")
    )
}

fn open_levels(roots: &[Node]) -> usize {
    let (mut level, mut lines, mut open): (Vec<_>, _, _) = (roots.iter().collect(), roots.len(), 0);
    loop {
        level = level.into_iter().flat_map(|node| &node.children).collect();
        lines += level.len();
        if level.is_empty() || lines > OPEN_LINES {
            return open.max(1);
        }
        open += 1;
    }
}

fn nodes(siblings: &[Node], open_levels: usize) -> String {
    let node = |node: &Node| {
        let mut line = escape(&clean(&node.text));
        if !node.note.is_empty() {
            line += &format!(r#"  <span style="opacity:.8">{}</span>"#, escape(&clean(&node.note)));
        }
        if node.children.is_empty() {
            return format!(r#"<div style="padding-left:14px">{line}</div>"#);
        }
        format!(
            r#"<details{} style="margin:0"><summary style="cursor:pointer">{line}</summary><div style="margin-left:4px;padding-left:14px;border-left:1px solid {LINE_COLOUR}">{}</div></details>"#,
            if open_levels > 0 { " open" } else { "" },
            nodes(&node.children, open_levels.saturating_sub(1)),
        )
    };
    siblings.iter().map(node).collect()
}
