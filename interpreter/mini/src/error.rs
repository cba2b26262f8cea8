//! Why a cell was refused before it ran.

use stackbook_source::{Diagnostic, Span};

pub type Result<T> = std::result::Result<T, Refusal>;

#[derive(Debug)]
pub struct Refusal {
    /// Boxed so that the frames of the recursive passes stay small.
    pub diagnostic: Box<Diagnostic>,
    /// The text ran out, so more lines could mend it.
    pub unfinished: bool,
}

impl Refusal {
    pub fn help(self, text: impl Into<String>) -> Refusal {
        Refusal { diagnostic: Box::new(self.diagnostic.help(text)), ..self }
    }

    pub fn label(self, span: Span, text: impl Into<String>) -> Refusal {
        Refusal { diagnostic: Box::new(self.diagnostic.label(span, text)), ..self }
    }
}

impl From<Diagnostic> for Refusal {
    fn from(diagnostic: Diagnostic) -> Refusal {
        Refusal { diagnostic: Box::new(diagnostic), unfinished: false }
    }
}
