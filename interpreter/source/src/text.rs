//! The cells and files of a session, kept so that a report can quote any of them.

use std::ops::Range;
use std::sync::Arc;

use crate::Allowance;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    #[default]
    Mini,
    C,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SourceId(pub u32);

/// A range of bytes in one source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub source: SourceId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(source: SourceId, range: Range<usize>) -> Span {
        Span { source, start: range.start as u32, end: range.end as u32 }
    }

    pub fn holds(self, other: Span) -> bool {
        self.source == other.source && self.to(other) == self
    }

    /// The smallest span that holds both, or `self` if they lie in different sources.
    pub fn to(self, other: Span) -> Span {
        if self.source != other.source {
            return self;
        }
        Span { start: self.start.min(other.start), end: self.end.max(other.end), ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// One cell or file, exactly as the user wrote it.
#[derive(Debug)]
pub struct Source {
    /// What reports call it: `cell 3`, `list.c`, `<stdlib.h>`.
    pub name: String,
    pub text: String,
    /// Text that ships with Stackbook. Reports and steppers point at its caller instead.
    pub built_in: bool,
    /// A solution that readers are not to see. Nothing that is shown may quote it.
    pub is_withheld: bool,
    line_starts: Vec<u32>,
}

impl Source {
    /// What is shown in place of any part of a withheld source.
    pub const WITHHELD: &str = "(solution left out)";

    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        let text = text.into();
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Source { name: name.into(), text, built_in: false, is_withheld: false, line_starts }
    }

    pub fn built_in(name: impl Into<String>, text: impl Into<String>) -> Source {
        Source { built_in: true, ..Source::new(name, text) }
    }

    /// The line that holds a byte, counting from 1.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    pub fn line_count(&self) -> u32 {
        self.line_starts.len() as u32
    }

    /// The bytes of a line without its line break. Lines count from 1.
    pub fn line_range(&self, line: u32) -> Range<usize> {
        let start_of = |line: u32| {
            let index = line.saturating_sub(1) as usize;
            self.line_starts.get(index).map_or(self.text.len(), |&start| start as usize)
        };
        let start = start_of(line);
        let whole = &self.text[start..start_of(line.saturating_add(1))];
        start..start + whole.trim_end_matches(['\r', '\n']).len()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sources {
    all: Vec<Arc<Source>>,
    /// What is left for the cell or file that is being compiled.
    pub allowance: Allowance,
    /// Where C's `#include` also looks.
    pub include_folders: Vec<String>,
    /// The `#define`s that come before all C text.
    pub predefined: Option<Span>,
    /// C's `__DATE__` and `__TIME__`, once the clock has been read.
    pub date_and_time: Option<[String; 2]>,
    /// Whether the user's sources that are added from now on are withheld.
    pub is_withholding: bool,
}

impl Sources {
    /// Adds a source and returns the span of all its text.
    pub fn add(&mut self, mut source: Source) -> Span {
        source.is_withheld = self.is_withholding && !source.built_in;
        let span = Span::new(SourceId(self.all.len() as u32), 0..source.text.len());
        self.all.push(Arc::new(source));
        span
    }

    /// Drops a source and all that were added after it. Nothing may still refer to them.
    pub fn remove_from(&mut self, first: SourceId) {
        self.all.truncate(first.0 as usize);
    }

    /// What they all take.
    pub fn bytes(&self) -> usize {
        self.all.iter().map(|it| it.text.len() + size_of_val(&*it.line_starts)).sum()
    }

    pub fn get(&self, id: SourceId) -> &Arc<Source> {
        &self.all[id.0 as usize]
    }

    pub fn text(&self, span: Span) -> &str {
        self.get(span.source).text.get(span.range()).unwrap_or_default()
    }

    /// A span's text as a reader may see it.
    pub fn shown(&self, span: Span) -> &str {
        if self.get(span.source).is_withheld { Source::WITHHELD } else { self.text(span) }
    }

    /// A span's text in backticks, if it may be seen and is short enough for a sentence.
    pub fn quote(&self, span: Span) -> Option<String> {
        const LONGEST: usize = 48;
        let text = self.text(span).trim().trim_end_matches(';');
        let fits = (1..=LONGEST).contains(&text.len()) && !text.contains(['\n', '`']);
        (fits && !self.get(span.source).is_withheld).then(|| format!("`{text}`"))
    }

    pub fn line(&self, span: Span) -> u32 {
        self.get(span.source).line_of(span.start)
    }

    /// Where a span starts, in words: `cell 3, line 2`.
    pub fn describe(&self, span: Span) -> String {
        format!("{}, line {}", self.get(span.source).name, self.line(span))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_exclude_either_kind_of_break() {
        let source = Source::new("cell 1", "ab\r\ncd\n\nlast");
        let lines: Vec<_> = (1..=5).map(|line| &source.text[source.line_range(line)]).collect();
        assert_eq!(lines, ["ab", "cd", "", "last", ""]);
        assert_eq!([0, 3, 4, 8].map(|offset| source.line_of(offset)), [1, 1, 2, 4]);
    }
}
