//! What to tell a beginner when the next token does not fit.

use stackbook_source::syntax_error;

use super::Parser;
use crate::error::Refusal;
use crate::lexer::TokenKind::*;
use crate::syntax::Word;

impl Parser<'_> {
    pub(super) fn expected(&self, wanted: &str) -> Refusal {
        let token = self.peek();
        let message = match token.kind {
            EndOfCell => format!("Expected {wanted}, but the code ends here."),
            Text => format!("Expected {wanted}, but found a string."),
            _ => format!("Expected {wanted}, but found `{}`.", self.text(token)),
        };
        let refusal = Refusal {
            unfinished: token.kind == EndOfCell,
            ..syntax_error(message, token.span).into()
        };
        match self.advice() {
            Some(advice) => refusal.help(advice),
            None => refusal,
        }
    }

    pub(super) fn expected_name(&self, wanted: &str) -> Refusal {
        let (token, refusal) = (self.peek(), self.expected(wanted));
        if !token.kind.is_keyword() {
            return refusal;
        }
        refusal
            .help(format!("`{}` is a keyword of Mini, so it cannot be a name.", self.text(token)))
    }

    pub(super) fn expected_expression(&self) -> Refusal {
        let token = self.peek();
        match token.kind {
            Goto => syntax_error("Mini has no `goto`.", token.span).help(
                "Use `if` to choose, `while` or `for` to repeat, `break` and `continue` to leave a turn early, and `return` to leave a function.",
            ).into(),
            Var | Const => self
                .expected("an expression")
                .help("Define variables directly in a cell or block, or write `let x = E in E`."),
            _ if self.position == 0 => self.expected("an expression"),
            _ => self.expected(&format!("an expression after `{}`", self.text(self.previous()))),
        }
    }

    pub(super) fn expected_value_for(&self, name: &Word) -> Refusal {
        let refusal = self.expected(&format!("`=` and a value for `{}`", name.text));
        match self.peek().kind {
            Name if name.text == "rec" => refusal.help("`letrec` is one word."),
            In | Name if self.is_in_for_each() => {
                refusal.help("Go through an array by index: `for (var i = 0; i < len(a); i++) …`.")
            }
            OpenParen | Name => refusal
                .help(format!("To define a procedure, write `let proc {}(x) = E`.", name.text)),
            _ => refusal,
        }
    }

    /// Whether the next word is the `of` or `in` of `for (var x of a)`.
    fn is_in_for_each(&self) -> bool {
        let opener = self.position.checked_sub(4).map(|index| self.tokens[index].kind);
        opener == Some(For) && matches!(self.text(self.peek()), "of" | "in")
    }

    /// Whether the next token is the first `,` of `(a, b) =>`.
    fn is_in_arrow_parameters(&self) -> bool {
        let mut kinds = self.tokens[self.position..].iter().map(|token| token.kind);
        kinds.find(|kind| !matches!(kind, Name | Comma)) == Some(CloseParen)
            && kinds.next() == Some(Arrow)
    }

    /// Adds advice if the line with the error starts as it would in another language. These words
    /// are ordinary names, so they say nothing until something has gone wrong.
    pub(super) fn recognise_other_language(&self, refusal: Refusal) -> Refusal {
        let Some(label) = refusal.diagnostic.labels.first() else { return refusal };
        let before = self.tokens.partition_point(|token| token.span.start <= label.span.start);
        let first = self.tokens[..before].iter().rposition(|token| token.starts_line).unwrap_or(0);
        let next = self.tokens.get(first + 1).map(|token| token.kind);
        let advice = match (self.text(self.tokens[first]), next) {
            (
                "int" | "void" | "char" | "float" | "double" | "long" | "struct",
                Some(Name | Star),
            ) => {
                "Mini has no types: write `var` or `function`. For a cell of C, start it with `%%c`."
            }
            ("def" | "fun" | "fn" | "func", Some(Name)) => {
                "Define a function with `function f(x) { … }`."
            }
            ("switch" | "elif", Some(Name | OpenParen)) => {
                "Choose between cases with `if` and `else if`."
            }
            _ => return refusal,
        };
        refusal.help(advice)
    }

    /// A closing word or bracket with nothing to close.
    pub(super) fn stray_token(&self) -> Refusal {
        let token = self.peek();
        let partner = match token.kind {
            CloseParen => "`(`",
            CloseBracket => "`[`",
            CloseBrace => "`{`",
            In => "`let`",
            And => "`letrec`",
            Then | Else => "`if`",
            Do => "`while` or `for`",
            Colon => "`?`",
            _ => return self.expected("`;` or an operator"),
        };
        let message = format!("This `{}` has no {partner} before it.", self.text(token));
        let refusal = Refusal::from(syntax_error(message, token.span));
        match self.advice() {
            Some(advice) => refusal.help(advice),
            None => refusal,
        }
    }

    /// Habits from other languages that explain the next token.
    fn advice(&self) -> Option<&'static str> {
        let next = if self.is_in_arrow_parameters() { Arrow } else { self.peek().kind };
        Some(match (self.previous().kind, next) {
            (_, Arrow) => "Write a procedure as `proc (x) E` or `function (x) { … }`.",
            (_, And) => "Write `&&` to join conditions. `and` joins the procedures of a `letrec`.",
            (_, PlusPlus | MinusMinus | PlusEqual | MinusEqual | StarEqual | SlashEqual) => {
                "`++`, `--` and `+=` are statements of their own. Inside an expression, write `i := i + 1`."
            }
            (Minus, Greater) => "Reach a field with `r.a`, or through a pointer with `(*p).a`.",
            (Less, Greater) => "Write `!=` for \"not equal\".",
            (Greater, _) if self.peek().kind.ends_sequence() || self.at(Semicolon) => {
                "Only places can be passed by reference, as in `f <a, r.x>`."
            }
            (_, Else) => {
                "To put several statements before `else`, group them in a block or parentheses."
            }
            (_, Do) if self.ahead(1).kind == OpenBrace => {
                "There is no `do … while`. Write `while (true) { … if (done) break; }`."
            }
            (Name, Colon) => {
                "There are no labels and no `goto`. Use loops, `break` and `continue`."
            }
            _ => return None,
        })
    }
}
