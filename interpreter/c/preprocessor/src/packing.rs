//! The two ways to ask for a struct without padding: `#pragma pack` and the `packed` attribute.
//! The parser sees either as a [`TokenKind::Packing`] after the struct's closing brace.

use std::sync::Arc;

use stackbook_source::{Diagnostic, ErrorKind, Span, syntax_error};

use crate::lexer::Lexeme;
use crate::{Token, TokenKind};

/// What `#pragma pack` has established.
#[derive(Clone, Debug, Default)]
pub(crate) struct PackPragma {
    /// The strictest alignment that a member may have.
    pub limit: Option<u8>,
    saved: Arc<Vec<Option<u8>>>,
}

impl PackPragma {
    /// Obeys what follows `#pragma pack`.
    pub fn obey(&mut self, operands: &[Lexeme], span: Span) -> Result<(), Diagnostic> {
        let words: Vec<_> = operands.iter().map(Lexeme::text).collect();
        let invalid = || {
            let message = "`#pragma pack` takes `(N)`, `(push, N)`, `(pop)` or `()`.";
            syntax_error(message, span).help("N is 1, 2, 4, 8 or 16.")
        };
        let limit = |text: &str| {
            text.parse().ok().filter(|n| [1, 2, 4, 8, 16].contains(n)).ok_or_else(invalid)
        };
        if words.get(1) == Some(&"push") {
            Arc::make_mut(&mut self.saved).push(self.limit);
        }
        self.limit = match words[..] {
            ["(", ")", ..] => None,
            ["(", "push", ")", ..] => self.limit,
            ["(", "pop", ")", ..] => Arc::make_mut(&mut self.saved).pop().unwrap_or(self.limit),
            ["(", "push", ",", number, ")", ..] | ["(", number, ")", ..] => Some(limit(number)?),
            _ => return Err(invalid()),
        };
        Ok(())
    }
}

/// Follows the braces in the finished tokens, to know which of them close a struct or union.
#[derive(Default)]
pub(crate) struct Bodies {
    /// For each open brace that is a struct's, whether the attribute came before it.
    open: Vec<Option<bool>>,
    /// How many tokens there were when the attribute last followed `struct`.
    attribute_at: Option<usize>,
    /// How many tokens there were when a struct last ended.
    ended_at: Option<usize>,
}

impl Bodies {
    /// Notes the newest token, which was made from `lexeme`.
    pub fn follow(&mut self, lexeme: &Lexeme, tokens: &mut Vec<Token>) {
        if lexeme.is("{") {
            let before = &tokens[..tokens.len() - 1];
            let is_tag = |token: &Token| matches!(token.kind, TokenKind::Identifier(_));
            let head = &before[..before.len() - usize::from(before.last().is_some_and(is_tag))];
            self.open.push(starts_record(head).then_some(self.attribute_at == Some(head.len())));
        } else if lexeme.is("}")
            && let Some(Some(has_attribute)) = self.open.pop()
        {
            let limit = if has_attribute { Some(1) } else { lexeme.packing };
            tokens.extend(limit.map(|limit| packing(limit, lexeme.span)));
            self.ended_at = Some(tokens.len());
        }
    }

    /// Applies a `packed` attribute that stands after `tokens`.
    pub fn pack(&mut self, span: Span, tokens: &mut Vec<Token>) -> Result<(), Diagnostic> {
        if starts_record(tokens) {
            self.attribute_at = Some(tokens.len());
        } else if self.ended_at == Some(tokens.len()) {
            tokens.pop_if(|last| matches!(last.kind, TokenKind::Packing(_)));
            tokens.push(packing(1, span));
            self.ended_at = Some(tokens.len());
        } else {
            let message = "`packed` is supported only after `struct` or after a struct's `}`.";
            return Err(Diagnostic::new(ErrorKind::Unsupported, message).at(span));
        }
        Ok(())
    }
}

fn starts_record(tokens: &[Token]) -> bool {
    tokens.last().is_some_and(|last| matches!(last.kind, TokenKind::Keyword("struct" | "union")))
}

fn packing(limit: u8, span: Span) -> Token {
    Token { kind: TokenKind::Packing(limit.into()), span }
}
