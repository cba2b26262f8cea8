//! A diagnostic with everything that is needed to show it.

use stackbook_source::{Diagnostic, Sources};

use crate::{Highlight, Snapshot};

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub severity: Severity,
    /// `UseAfterFree`, `SyntaxError`, …; may be empty for a warning.
    pub name: String,
    /// One sentence. Code is quoted in backticks.
    pub message: String,
    /// The first is where it happened; the others explain it.
    pub excerpts: Vec<Excerpt>,
    pub help: Vec<String>,
    /// See [`Diagnostic::lacked`].
    pub lacked: Option<Box<str>>,
    /// Innermost first, and at most [`crate::caps::CALLS`].
    pub calls: Vec<Call>,
    /// Memory at that moment, if it holds anything.
    pub snapshot: Option<Snapshot>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Severity {
    #[default]
    Error,
    Warning,
}

#[derive(Clone, Debug)]
pub struct Excerpt {
    pub highlight: Highlight,
    pub label: String,
}

/// One line of a call stack.
#[derive(Clone, Debug, PartialEq)]
pub enum Call {
    /// `title` is such as `factorial(3)`, and `site` is where that call has got to.
    Frame { title: String, site: String },
    /// Calls left out, with their function's name if they all have the same.
    Folded { count: u64, function: Option<String> },
}

impl Report {
    /// An error with no call stack and no picture yet.
    pub fn new(diagnostic: &Diagnostic, sources: &Sources) -> Report {
        let excerpts = diagnostic.labels.iter().map(|label| Excerpt {
            highlight: Highlight::new(sources, label.span),
            label: label.text.clone(),
        });
        Report {
            name: diagnostic.kind.name().to_owned(),
            message: diagnostic.message.clone(),
            excerpts: excerpts.collect(),
            help: diagnostic.help.clone(),
            lacked: diagnostic.lacked.clone(),
            ..Report::default()
        }
    }
}
