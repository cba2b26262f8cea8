//! `#pragma pack`, which each token carries to the parser.

use std::sync::Arc;

use stackbook_source::{Diagnostic, Span, syntax_error};

use crate::lexer::Lexeme;

/// What `#pragma pack` has established.
#[derive(Clone, Debug, Default)]
pub(crate) struct PackPragma {
    /// The strictest alignment that a member may have.
    pub limit: Option<u8>,
    saved: Arc<Vec<Option<u8>>>,
}

impl PackPragma {
    /// Obeys what follows `#pragma pack`, or gives a warning.
    pub fn obey(&mut self, operands: &[Lexeme], span: Span) -> Result<(), Diagnostic> {
        let mut words: Vec<_> = operands.iter().map(Lexeme::text).collect();
        // Visual Studio's headers give each `push` and its `pop` a name.
        if words.get(2) == Some(&",") && operands.get(3).and_then(Lexeme::name).is_some() {
            words.drain(2..4);
        }
        let invalid = || {
            let message =
                "`#pragma pack` takes `(N)`, `(push, N)`, `(pop)` or `()`, so this is ignored.";
            syntax_error(message, span).help("N is 1, 2, 4, 8 or 16.")
        };
        let limit = |text: &str| {
            text.parse().ok().filter(|n| [0, 1, 2, 4, 8, 16].contains(n)).ok_or_else(invalid)
        };
        if words.get(1) == Some(&"push") {
            Arc::make_mut(&mut self.saved).push(self.limit);
        }
        self.limit = match words[..] {
            ["(", ")", ..] => None,
            ["(", "push", ")", ..] => self.limit,
            ["(", "pop", ")", ..] => Arc::make_mut(&mut self.saved).pop().unwrap_or(self.limit),
            ["(", "push", ",", number, ")", ..] | ["(", number, ")", ..] => {
                Some(limit(number)?).filter(|&it| it > 0)
            }
            _ => return Err(invalid()),
        };
        Ok(())
    }
}
