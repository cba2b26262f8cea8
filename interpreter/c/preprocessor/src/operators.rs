//! The preprocessor's own operators that are written like calls: `_Pragma` and the `__has_` tests.

use stackbook_source::{Diagnostic, Span, syntax_error};

use crate::attributes;
use crate::lexer::{Lexeme, LexemeKind, lex, spell};
use crate::macros::Parameters;
use crate::reader::Reader;

pub(crate) fn is_test(name: &str) -> bool {
    matches!(
        name.strip_prefix("__has_"),
        Some(
            "include"
                | "include_next"
                | "attribute"
                | "c_attribute"
                | "builtin"
                | "feature"
                | "extension"
        )
    )
}

impl Reader<'_> {
    /// 1 or 0, for a test whose name has just been read.
    pub fn test_operator(&mut self, name: &Lexeme) -> Result<Lexeme, Diagnostic> {
        let (operand, span) = self.operand(name)?;
        let last = operand.last().map_or("", Lexeme::text);
        let holds = match name.text() {
            "__has_attribute" | "__has_c_attribute" => attributes::is_known(last),
            "__has_builtin" => self.headers.has_built_in(last),
            "__has_include" | "__has_include_next" => self.has_include(&spell(&operand)),
            _ => false,
        };
        Ok(Lexeme::new(LexemeKind::Number(if holds { "1" } else { "0" }.into()), span))
    }

    pub fn pragma_operator(&mut self, name: &Lexeme) -> Result<(), Diagnostic> {
        let (operand, span) = self.operand(name)?;
        let text = spell(&operand);
        let inside = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        let inside = inside.ok_or_else(|| syntax_error("`_Pragma` needs a string.", span))?;
        let words = lex(&inside.replace("\\\"", "\""), span).unwrap_or_default();
        let words: Vec<_> = words.into_iter().map(|word| Lexeme { span, ..word }).collect();
        self.cutter.macros_have_changed = true;
        self.pragma(&words, span)
    }

    fn operand(&mut self, name: &Lexeme) -> Result<(Vec<Lexeme>, Span), Diagnostic> {
        if !self.next_unexpanded()?.is_some_and(|open| open.is("(")) {
            let message = format!("`{}` must be followed by `(…)`.", name.text());
            return Err(syntax_error(message, name.span));
        }
        let one = Parameters { positions: [("".into(), 0)].into(), variadic: false };
        let (mut arguments, span) = self.arguments(name, &one)?;
        let written = arguments.pop().unwrap_or_default();
        let is_final =
            name.text() == "__has_builtin" || written.first().is_some_and(|it| it.is("<"));
        Ok((if is_final { written } else { self.expand_apart(&written, span)? }, span))
    }
}
