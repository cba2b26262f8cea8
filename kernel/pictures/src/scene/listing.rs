//! Prose and source code as lines of runs.

use std::ops::Range;
use std::sync::Arc;

use stackbook_snapshot::{Highlight, Step};
use stackbook_source::Source;

use super::{Fill, Ink, Run};
use crate::words::{self, clip};

/// Longer lines of source and of output are cut.
const LISTING_COLUMNS: usize = 100;

/// The lines of source that a step shows.
#[derive(Clone)]
pub struct Excerpt<'a> {
    pub source: &'a Arc<Source>,
    pub lines: Range<u32>,
}

impl Excerpt<'_> {
    /// All of a short source, less any blank lines at its end.
    fn around(highlight: &Highlight, most_lines: u32) -> Excerpt<'_> {
        let source = &highlight.source;
        let end = source.line_of(source.text.trim_end().len() as u32).max(highlight.line()) + 1;
        let start = highlight.line().saturating_sub(most_lines / 4);
        let start = start.min(end.saturating_sub(most_lines)).max(1);
        Excerpt { source, lines: start..end.min(start + most_lines) }
    }

    pub fn numbered(&self) -> impl Iterator<Item = Vec<Run>> {
        self.lines.clone().map(|line| numbered(self.source, line))
    }
}

/// One for each step. The listing scrolls only when the highlight leaves it.
pub fn excerpts(steps: &[Step], most_lines: u32) -> Vec<Option<Excerpt<'_>>> {
    let mut shown = None;
    let mut excerpts = Vec::new();
    for step in steps {
        if let Some(highlight) = &step.highlight {
            let in_view = |it: &Excerpt| {
                Arc::ptr_eq(it.source, &highlight.source) && it.lines.contains(&highlight.line())
            };
            shown = shown.filter(in_view).or(Some(Excerpt::around(highlight, most_lines)));
        }
        excerpts.push(shown.clone());
    }
    excerpts
}

/// Prose wrapped to a width, with what it quotes in backticks in bold.
pub fn prose(text: &str, columns: usize) -> Vec<Vec<Run>> {
    let text = words::clean(text);
    let spans = words::code_spans(&text);
    let whole: String = spans.iter().map(|&(part, _)| part).collect();
    let mut spans = spans.into_iter();
    let mut span = ("", false);
    let line = |line: &str| {
        let (mut runs, mut wanted) = (Vec::new(), line.len());
        while wanted > 0 {
            if span.0.is_empty() {
                let Some(next) = spans.next() else { break };
                span = next;
            }
            let (taken, rest) = span.0.split_at(wanted.min(span.0.len()));
            runs.push(Run { bold: span.1, ..Run::plain(taken) });
            (span.0, wanted) = (rest, wanted - taken.len());
        }
        runs
    };
    words::wrap(&whole, columns).into_iter().map(line).collect()
}

/// One line of a source after its number, with a column before that for [`marked`] to use.
pub fn numbered(source: &Source, line: u32) -> Vec<Run> {
    vec![Run::dim(format!(" {}", number(source, line))), Run::plain(self::line(source, line))]
}

pub fn line(source: &Source, line: u32) -> String {
    clip(&source.text[source.line_range(line)], LISTING_COLUMNS)
}

/// The lines that a highlight covers.
pub fn covered(highlight: &Highlight) -> Range<u32> {
    let last = highlight.range.end.saturating_sub(1).max(highlight.range.start);
    highlight.line()..highlight.source.line_of(last as u32) + 1
}

/// A [`line`] in three parts: before a highlight, in it, and after it.
pub fn split(highlight: &Highlight, line: u32) -> [String; 3] {
    let source = &highlight.source;
    let whole = source.line_range(line);
    let range = words::within(&source.text, &highlight.range);
    let [start, end] = [range.start, range.end].map(|at| at.clamp(whole.start, whole.end));
    let start = end - source.text[start..end].trim_start().len();
    let mut room = LISTING_COLUMNS;
    [whole.start..start, start..end, end..whole.end].map(|part| {
        let part = if room == 0 { String::new() } else { clip(&source.text[part], room) };
        room = room.saturating_sub(words::columns(&part));
        part
    })
}

/// What lies over a [`numbered`] line to show the highlighted part of it.
pub fn marked(highlight: &Highlight, line: u32, fill: Fill) -> Vec<Run> {
    let [before, part, _] = split(highlight, line);
    vec![
        Run::plain(if line == highlight.line() { "►" } else { " " }).bold(),
        Run::new(number(&highlight.source, line) + &before, Ink::Unseen),
        Run { mark: Some(fill), ..Run::new(part, Ink::Unseen) },
    ]
}

/// The last few lines that were printed.
pub fn output_tail(output: &str) -> Vec<String> {
    const LINES: usize = 5;
    let mut tail: Vec<_> =
        output.lines().rev().take(LINES).map(|line| clip(line, LISTING_COLUMNS)).collect();
    tail.reverse();
    tail
}

pub fn number(source: &Source, line: u32) -> String {
    let digits = source.line_count().to_string().len().max(2);
    format!("{line:>digits$}  ")
}
