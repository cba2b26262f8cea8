//! A run, or a window of one, as a sequence of snapshots.

use std::ops::Range;
use std::sync::Arc;

use stackbook_source::{Source, Sources, Span};

use crate::Snapshot;

#[derive(Clone, Debug, Default)]
pub struct Stepper {
    /// How many steps the whole run has.
    pub total: u64,
    /// How many of them come before `steps[0]`. Users count steps from 1.
    pub skipped: u64,
    /// At most [`crate::caps::STEPS`].
    pub steps: Vec<Step>,
    /// How to see the steps that are not here, if there are any. Code is quoted in backticks.
    pub rest: String,
}

#[derive(Clone, Debug, Default)]
pub struct Step {
    /// Absent when no source is running, as in `%gc`.
    pub highlight: Option<Highlight>,
    /// One sentence on what just happened. Code is quoted in backticks.
    pub sentence: String,
    /// What has been printed so far. Only its last few lines are drawn, so its tail is enough.
    pub output: String,
    /// This step is the fault that ended the run.
    pub fault: bool,
    pub snapshot: Snapshot,
}

/// A part of a cell or file.
#[derive(Clone, Debug)]
pub struct Highlight {
    pub source: Arc<Source>,
    /// In bytes.
    pub range: Range<usize>,
}

impl Highlight {
    pub fn new(sources: &Sources, span: Span) -> Highlight {
        let source = sources.get(span.source);
        if !source.is_withheld {
            return Highlight { source: Arc::clone(source), range: span.range() };
        }
        // A stand-in, in which the line keeps its number.
        let before = sources.line(span) as usize - 1;
        let text = "\n".repeat(before) + Source::WITHHELD;
        let range = before..text.len();
        Highlight { source: Arc::new(Source::new(&source.name, text)), range }
    }

    /// The line it starts on, counting from 1.
    pub fn line(&self) -> u32 {
        self.source.line_of(self.range.start as u32)
    }
}
