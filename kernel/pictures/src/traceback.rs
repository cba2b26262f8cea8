//! A report as terminal text: its sentence, source excerpts, help and call stack.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::renderer::{AnsiColor, Renderer, Style};
use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Snippet};
use stackbook_snapshot::{Call, Excerpt, Highlight, Report, Severity};
use stackbook_source::Source;

use crate::words::{self, clean, clip};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    Plain,
    Ansi,
}

/// Longer source lines are cut down to the part around their mark.
const COLUMNS: usize = 110;
const HELP_COLUMNS: usize = 90;
const LONGEST_SENTENCE: usize = 1000;

/// The report without its picture.
pub fn traceback(report: &Report, colour: Colour) -> String {
    let level = match report.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let title =
        level.with_name(name(report)).primary_title(clip(&report.message, LONGEST_SENTENCE));
    let help = report.help.iter().map(|help| {
        Level::HELP.message(words::filled(&clip(help, LONGEST_SENTENCE), HELP_COLUMNS))
    });
    let group = Group::with_title(title).elements(snippets(&report.excerpts)).elements(help);
    let renderer = match colour {
        Colour::Plain => Renderer::plain(),
        // JupyterLab darkens a bold colour, which is then unreadable in its dark theme.
        Colour::Ansi => Renderer::styled()
            .error(AnsiColor::Red.on_default())
            .warning(AnsiColor::Yellow.on_default())
            .line_num(AnsiColor::Blue.on_default())
            .context(Style::new().bold())
            .emphasis(Style::new().bold()),
    };
    let text = renderer.term_width(COLUMNS).render(&[group]);
    let places: Vec<_> = report.excerpts.iter().map(place).collect();
    let lines: Vec<_> = text.lines().map(|line| without_position(line, &places)).collect();
    lines.join("\n") + &calls(&report.calls)
}

/// What a report's first line starts with.
pub fn name(report: &Report) -> String {
    match (report.severity, report.name.as_str()) {
        (Severity::Error, name) => clean(name),
        (Severity::Warning, "") => "warning".to_owned(),
        (Severity::Warning, name) => format!("warning ({})", clean(name)),
    }
}

/// One snippet for each source, so that marks on the same lines are shown together.
fn snippets(excerpts: &[Excerpt]) -> Vec<Snippet<'_, Annotation<'_>>> {
    let mut snippets = Vec::new();
    for (first, excerpt) in excerpts.iter().enumerate() {
        let source = &excerpt.highlight.source;
        let shares_source = |other: &Excerpt| Arc::ptr_eq(&other.highlight.source, source);
        if excerpts[..first].iter().any(shares_source) {
            continue;
        }
        let marks = excerpts.iter().enumerate().filter(|(_, other)| shares_source(other));
        let marks: Vec<_> = marks.map(|(index, it)| (index, it, marked(&it.highlight))).collect();
        let shown = lines_around(source, marks.iter().map(|(.., range)| range));
        let annotations = marks.into_iter().map(|(index, mark, range)| {
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let label = (!mark.label.is_empty()).then(|| clip(&mark.label, LONGEST_SENTENCE));
            kind.span(range.start - shown.start..range.end - shown.start).label(label)
        });
        let snippet = Snippet::source(defused(&source.text[shown.clone()]))
            .line_start(source.line_of(shown.start as u32) as usize)
            .path(place(excerpt));
        snippets.push(snippet.annotations(annotations));
    }
    snippets
}

/// As much of a source as its marks could show. annotate-snippets reads all that it is given, and
/// a long program may have a warning on every line.
fn lines_around<'a>(
    source: &Source,
    marks: impl Iterator<Item = &'a Range<usize>>,
) -> Range<usize> {
    const MARGIN: usize = 8 * COLUMNS;
    let (start, end) =
        marks.fold((usize::MAX, 0), |(start, end), it| (start.min(it.start), end.max(it.end)));
    let line_start = |line| source.line_range(line).start;
    let (first, last) = (source.line_of(start as u32), source.line_of(end as u32));
    let start = line_start(first).max(start.saturating_sub(MARGIN));
    words::within(&source.text, &(start..line_start(last + 1).min(end + MARGIN)))
}

fn place(excerpt: &Excerpt) -> String {
    format!("{}, line {}", clean(&excerpt.highlight.source.name), excerpt.highlight.line())
}

/// annotate-snippets adds `:3:1` to a place, and a beginner cannot read `cell 9:3:1`.
fn without_position<'a>(line: &'a str, places: &[String]) -> &'a str {
    let start = line.rsplitn(3, ':').nth(2);
    start.filter(|start| places.iter().any(|place| start.ends_with(place))).unwrap_or(line)
}

/// The highlight, or only its start if it has a line that is too long to show.
fn marked(highlight: &Highlight) -> Range<usize> {
    let text = &highlight.source.text;
    let range = words::within(text, &highlight.range);
    if text[range.clone()].lines().all(|line| words::columns(line) <= COLUMNS) {
        return range;
    }
    words::within(text, &(range.start..range.start + COLUMNS / 2))
}

/// Replaces steering characters by others of as many bytes, so that spans stay right.
/// annotate-snippets itself makes the one-byte ones visible.
fn defused(source: &str) -> Cow<'_, str> {
    if source.is_ascii() {
        return source.into();
    }
    let replace = |character: char| match character.len_utf8() {
        2 if words::is_steering(character) => '¿',
        3 if words::is_steering(character) => '\u{fffd}',
        _ => character,
    };
    source.chars().map(replace).collect()
}

/// The call stack, after a line break; nothing if there is none.
pub fn calls(calls: &[Call]) -> String {
    if calls.is_empty() {
        return String::new();
    }
    let lines = calls.iter().map(|call| match call {
        Call::Frame { title, site } if site.is_empty() => title.clone(),
        Call::Frame { title, site } => format!("{title} at {site}"),
        Call::Folded { count, function } => words::folded_frames(*count, function.as_deref()),
    });
    let lines: String = lines.map(|line| format!("\n  {}", clip(&line, 2 * COLUMNS))).collect();
    format!("\nCall stack, innermost first:{lines}")
}
