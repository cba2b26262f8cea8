//! Syntax errors that come from a habit of another language, or from a beginner's guess.

use stackbook_preprocessor::TokenKind;
use stackbook_source::{Diagnostic, ErrorKind};

use super::Parser;

impl Parser<'_> {
    /// Says what to write, if the words where the parser stopped are a well-known mistake.
    pub(super) fn explain_habit(&self, mut error: Diagnostic) -> Diagnostic {
        match self.advice().filter(|_| error.kind == ErrorKind::SyntaxError) {
            Some(advice) => {
                error.help.clear();
                error.help(advice)
            }
            None => error,
        }
    }

    fn advice(&self) -> Option<&'static str> {
        let (first, previous) = (self.word(Some(self.statement_start)), self.word_before(1));
        Some(match (first, previous, self.word(Some(self.position))) {
            ("include" | "define", ..) => "This line needs a `#` at its start.",
            ("elif" | "elseif" | "elsif", ..) => "In C it is written `else if`.",
            ("using" | "class" | "template", ..) | (_, ":", ":") => "This is C++, not C.",
            (_, "new", _) | ("delete", ..) => {
                "C has no `new` or `delete`. Use `malloc` and `free`."
            }
            (_, _, "and" | "or") | (_, "not", _) => {
                "In C, `and`, `or` and `not` are written `&&`, `||` and `!`."
            }
            (_, "if" | "while" | "switch", next) if next != "(" => {
                "The condition goes in parentheses."
            }
            ("for", _, "<" | "<=" | ">" | ">=" | ")" | ":" | "in") if self.is_in_loop_head() => {
                "A `for` has three parts with `;` between them: `for (int i = 0; i < n; i++)`."
            }
            (_, ";", "{") if self.word_before(2) == ")" && self.nesting == 0 => {
                "If this is a function's body, remove the `;` before it."
            }
            (_, "=", "{") => "A list in braces can give a value only where a variable is declared.",
            (_, "=", ">" | "<") => "The comparisons are written `>=` and `<=`.",
            (_, "[", "]") => "To pass or use a whole array, write its name with no `[]`.",
            (_, "int" | "char" | "float" | "double" | "long", "[") => {
                "The brackets follow the name: `int numbers[10];`."
            }
            (_, "int" | "char" | "float" | "double" | "long" | "*", "&") => {
                "C has no references. Declare a pointer with `*`, and pass an address with `&`."
            }
            (_, "(" | ",", "int" | "char" | "float" | "double") if self.starts_with_name() => {
                "A call gives only values, without their types."
            }
            _ => return None,
        })
    }

    /// Whether the head of the loop that starts the statement is still open, and lacks a `;`.
    fn is_in_loop_head(&self) -> bool {
        let words = (self.statement_start..self.position).map(|at| self.word(Some(at)));
        words.filter(|word| *word == ";").count() < 2
    }

    fn starts_with_name(&self) -> bool {
        matches!(self.tokens[self.statement_start].kind, TokenKind::Identifier(_))
    }

    fn word_before(&self, distance: usize) -> &str {
        self.word(self.position.checked_sub(distance))
    }

    fn word(&self, position: Option<usize>) -> &str {
        match position.map(|position| &self.tokens[position].kind) {
            Some(TokenKind::Keyword(text) | TokenKind::Punctuator(text)) => text,
            Some(TokenKind::Identifier(name)) => name,
            _ => "",
        }
    }
}
