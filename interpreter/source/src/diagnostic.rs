//! What went wrong and where, before any choice of how to draw it.

use std::fmt;

use crate::Span;

macro_rules! error_kinds {
    ($($kind:ident)*) => {
        /// The name of an error. Users see it, and Jupyter receives it as `ename`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum ErrorKind { $($kind),* }

        impl ErrorKind {
            pub const ALL: &[ErrorKind] = &[$(ErrorKind::$kind),*];

            pub fn name(self) -> &'static str {
                match self { $(ErrorKind::$kind => stringify!($kind)),* }
            }
        }
    };
}

error_kinds! {
    SyntaxError NameError TypeError UsageError Unsupported UseAfterFree DoubleFree InvalidFree
    DanglingPointer NullPointer OutOfBounds Uninitialized ReadOnly DivideByZero Overflow
    StackOverflow OutOfMemory AssertionFailed NeverReturns NoInput Interrupted LimitExceeded Leak
}

impl ErrorKind {
    pub fn named(name: &str) -> Option<ErrorKind> {
        ErrorKind::ALL.iter().copied().find(|kind| kind.name() == name)
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub kind: ErrorKind,
    /// One sentence that a first-year student understands. Code is quoted in backticks.
    pub message: String,
    /// The first label is where it happened; the others are places that explain it.
    pub labels: Vec<Label>,
    /// Further sentences: why, and what to write instead.
    pub help: Vec<String>,
    /// The C name that nothing defines, which some other file may.
    pub lacked: Option<Box<str>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

impl Diagnostic {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Diagnostic {
        let (labels, help, lacked) = Default::default();
        Diagnostic { kind, message: message.into(), labels, help, lacked }
    }

    #[must_use]
    pub fn at(self, span: Span) -> Diagnostic {
        self.label(span, "")
    }

    #[must_use]
    pub fn label(mut self, span: Span, text: impl Into<String>) -> Diagnostic {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    #[must_use]
    pub fn help(mut self, text: impl Into<String>) -> Diagnostic {
        self.help.push(text.into());
        self
    }

    #[must_use]
    pub fn lacking(self, name: &str) -> Diagnostic {
        Diagnostic { lacked: Some(name.into()), ..self }
    }
}

macro_rules! errors_at {
    ($($function:ident: $kind:ident),*) => {$(
        #[doc = concat!("A `", stringify!($kind), "` at a place in the source.")]
        pub fn $function(message: impl Into<String>, span: Span) -> Diagnostic {
            Diagnostic::new(ErrorKind::$kind, message).at(span)
        }
    )*};
}

errors_at! {
    syntax_error: SyntaxError, name_error: NameError, type_error: TypeError,
    usage_error: UsageError, limit_exceeded: LimitExceeded
}

/// The candidate that `name` is most likely a slip for, if one is close enough to suggest.
pub fn nearest_name<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    const LONGEST_NAME: usize = 100;
    let allowed = name.chars().count() / 3;
    let folded = name.to_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| *candidate != name && candidate.len().max(name.len()) <= LONGEST_NAME)
        .map(|candidate| (strsim::osa_distance(&folded, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_close_names_are_suggested() {
        let names = ["count", "total", "X"];
        assert_eq!(nearest_name("cuont", names), Some("count"));
        assert_eq!(nearest_name("x", names), Some("X"));
        assert_eq!(nearest_name("y", names), None);
    }
}
