//! Warnings for code that is valid, but almost never does what its author meant.

use stackbook_source::{Span, syntax_error, type_error};

use super::Checker;
use super::formats::literal_text;
use super::names::Symbol;
use crate::syntax::{self, ExpressionKind, StatementKind, TypeOrExpression};
use crate::tree::Expression;

impl Checker<'_, '_> {
    /// `if (n = 0)`, and `if (n == 0);` where no `else` follows.
    pub(super) fn suspect_branch(
        &mut self,
        condition: &syntax::Expression,
        body: &syntax::Statement,
        is_alone: bool,
    ) {
        if let ExpressionKind::Assign(None, _, value) = &*condition.kind
            && matches!(*value.kind, ExpressionKind::Integer(_) | ExpressionKind::Character(..))
            && !self.sources.text(condition.span).starts_with('(')
        {
            let warning =
                syntax_error("This `=` assigns, so the condition never varies.", condition.span);
            self.warn(warning.help("To compare, write `==`."));
        }
        // A macro that stands for nothing leaves such a `;` too, but not right after the `)`.
        if is_alone
            && matches!(body.kind, StatementKind::Empty)
            && condition.span.end + 1 == body.span.start
            && self.sources.text(body.span) == ";"
        {
            let warning = syntax_error("This `;` is all that the `if` controls.", body.span);
            self.warn(warning.help("Remove it, or the code after it always runs."));
        }
    }

    /// `name == "quit"`.
    pub(super) fn suspect_comparison(&mut self, left: &Expression, right: &Expression, span: Span) {
        let is_literal = |it: &Expression| literal_text(it).is_some();
        let is_pointer = |it: &Expression| it.ty.is_pointer() && !it.is_null();
        if (is_literal(left) || is_literal(right)) && is_pointer(left) && is_pointer(right) {
            let warning = type_error("This compares two addresses, not the text at them.", span);
            self.warn(warning.help("To compare strings, use `strcmp`."));
        }
    }

    /// `sizeof a`, where `a` is a parameter that was written as an array.
    pub(super) fn suspect_size(&mut self, operand: &TypeOrExpression, span: Span) {
        if let TypeOrExpression::Expression(operand) = operand
            && let ExpressionKind::Name(name) = &*operand.kind
            && let Some(Symbol::Local(index)) =
                self.blocks.names.find(&name.text).map(|it| &it.symbol)
            && self.context.array_parameters.contains(index)
        {
            let message =
                format!("`{}` is a parameter, so this is the size of a pointer.", name.text);
            let advice = "An array is passed as its address. Pass its length as well.";
            self.warn(type_error(message, span).help(advice));
        }
    }
}
