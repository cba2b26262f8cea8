//! Refuses code that looks like an assignment and would silently not be one.
//!
//! `=` compares inside an expression and `{x := 1}` is a record there. When nothing uses the
//! result, the writer meant something else.

use stackbook_source::{Span, syntax_error};

use crate::error::{Refusal, Result};
use crate::syntax::{Expression, Form, Link, Operator};

/// Checks the parts of `expression` that could become its value, which nothing uses.
pub fn check_discarded(expression: &Expression) -> Result<()> {
    if let Some(equal_sign) = leading_equal_sign(expression) {
        return Err(syntax_error("Here `=` compares, and nothing uses the answer.", equal_sign)
            .help("To assign inside an expression, write `:=`. To compare, write `==`.")
            .into());
    }
    match &expression.form {
        Form::Record(_) => {
            Err(syntax_error("This makes a record, and nothing uses it.", expression.span)
                .help("Here `{` does not open a block. To assign, drop the braces, or write `begin … end` or `( … )`.")
                .help("To keep the record, give it a name: `let r = {…}`.").into())
        }
        Form::Sequence(items) => items.last().map_or(Ok(()), check_discarded),
        Form::If(arms, otherwise) => {
            arms.iter().map(|arm| &arm.body).chain(otherwise.as_deref()).try_for_each(check_discarded)
        }
        Form::Chain(_, links) => match links.last() {
            Some(Link { operator: Operator::And | Operator::Or, operand, .. }) => check_discarded(operand),
            _ => Ok(()),
        },
        _ => Ok(()),
    }
}

/// Checks the right side of an `=` that assigns.
pub fn check_not_chained(value: &Expression) -> Result<()> {
    match leading_comparison(value) {
        Some((left, link)) if left.is_place() && !value.parenthesised => {
            Err(chained(link.operator_span))
        }
        _ => Ok(()),
    }
}

/// Checks for `a = b = c` where both signs compare.
pub fn check_comparisons(first: &Expression, links: &[Link]) -> Result<()> {
    match links {
        [
            Link { operator: Operator::SingleEqual, operand, .. },
            Link { operator: Operator::SingleEqual, operator_span, .. },
            ..,
        ] if first.is_place() && operand.is_place() => Err(chained(*operator_span)),
        _ => Ok(()),
    }
}

fn chained(span: Span) -> Refusal {
    syntax_error("In `a = b = c`, the second `=` would compare and not assign.", span)
        .help("To assign both, write `a := b := c`. To store a comparison, write `a = (b == c)`.")
        .into()
}

fn leading_equal_sign(expression: &Expression) -> Option<Span> {
    leading_comparison(expression).map(|(_, link)| link.operator_span)
}

/// The `x = …` that an expression starts with. It binds more tightly than an assignment would, so
/// in `x = a || b` and `x = c ? 1 : 2` it lies at the far left of the tree.
fn leading_comparison(expression: &Expression) -> Option<(&Expression, &Link)> {
    let leftmost = match &expression.form {
        Form::Chain(first, links) if links[0].operator == Operator::SingleEqual => {
            return Some((first, &links[0]));
        }
        Form::Chain(first, _) => first,
        Form::If(arms, _) => &arms[0].condition,
        _ => return None,
    };
    // The condition of an `if` comes after its keyword, and that of `?:` starts the expression.
    let follows_keyword = matches!(expression.form, Form::If(..))
        && (leftmost.span.start > expression.span.start + u32::from(expression.parenthesised));
    if leftmost.parenthesised || follows_keyword { None } else { leading_comparison(leftmost) }
}
