//! Evaluates the expression of an `#if`, in 64-bit arithmetic.

use stackbook_source::{Diagnostic, Span, limit_exceeded, syntax_error};

use crate::finish::decode;
use crate::lexer::Lexeme;
use crate::{MAX_NESTING, TokenKind};

/// `lexemes` have had their macros and `defined` replaced.
pub(crate) fn evaluate(lexemes: &[Lexeme], directive: Span) -> Result<bool, Diagnostic> {
    let mut parser = Parser { rest: lexemes, directive, depth: 0 };
    let value = parser.sequence(true)?;
    if parser.rest.is_empty() { Ok(value.bits != 0) } else { Err(parser.expected("an operator")) }
}

#[derive(Clone, Copy)]
struct Value {
    bits: i64,
    unsigned: bool,
}

impl From<bool> for Value {
    fn from(truth: bool) -> Value {
        Value { bits: truth.into(), unsigned: false }
    }
}

/// Loosest first.
#[rustfmt::skip]
const LEVELS: &[&[&str]] = &[
    &["||"], &["&&"], &["|"], &["^"], &["&"], &["==", "!="], &["<", "<=", ">", ">="],
    &["<<", ">>"], &["+", "-"], &["*", "/", "%"],
];

/// Each method takes `live`, which is false in an operand that `&&`, `||` or `?:` skips.
struct Parser<'a> {
    rest: &'a [Lexeme],
    directive: Span,
    depth: usize,
}

impl Parser<'_> {
    fn sequence(&mut self, live: bool) -> Result<Value, Diagnostic> {
        let mut value = self.conditional(live)?;
        while self.eat(",") {
            value = self.conditional(live)?;
        }
        Ok(value)
    }

    fn conditional(&mut self, live: bool) -> Result<Value, Diagnostic> {
        let test = self.binary(0, live)?;
        if !self.eat("?") {
            return Ok(test);
        }
        let chosen = test.bits != 0;
        let then = self.nested(|parser| parser.conditional(live && chosen))?;
        self.require(":")?;
        let otherwise = self.nested(|parser| parser.conditional(live && !chosen))?;
        let bits = if chosen { then.bits } else { otherwise.bits };
        Ok(Value { bits, unsigned: then.unsigned || otherwise.unsigned })
    }

    fn binary(&mut self, loosest: usize, live: bool) -> Result<Value, Diagnostic> {
        let mut left = self.nested(|parser| parser.unary(live))?;
        while let [operator, rest @ ..] = self.rest
            && let Some(level) = LEVELS.iter().position(|level| level.contains(&operator.text()))
            && level >= loosest
        {
            self.rest = rest;
            let skipped = operator.is(if left.bits == 0 { "&&" } else { "||" });
            let right = self.binary(level + 1, live && !skipped)?;
            left = match apply(operator.text(), left, right) {
                Some(value) => value,
                None if live => return Err(syntax_error("This divides by zero.", operator.span)),
                None => left,
            };
        }
        Ok(left)
    }

    fn unary(&mut self, live: bool) -> Result<Value, Diagnostic> {
        if self.eat("(") {
            let value = self.sequence(live)?;
            return self.require(")").map(|()| value);
        }
        if let Some(operator) = ["-", "+", "~", "!"].into_iter().find(|text| self.eat(text)) {
            let value = self.nested(|parser| parser.unary(live))?;
            return Ok(match operator {
                "-" => Value { bits: value.bits.wrapping_neg(), ..value },
                "~" => Value { bits: !value.bits, ..value },
                "!" => (value.bits == 0).into(),
                _ => value,
            });
        }
        let value = match self.rest.first().map(decode).transpose()? {
            Some(TokenKind::Integer(literal)) => {
                let bits = literal.value as i64;
                Value { bits, unsigned: literal.unsigned || bits < 0 }
            }
            Some(TokenKind::Character(bits, _)) => Value { bits, unsigned: false },
            Some(TokenKind::Identifier(_) | TokenKind::Keyword(_)) => false.into(),
            _ => return Err(self.expected("an integer")),
        };
        self.rest = &self.rest[1..];
        Ok(value)
    }

    fn nested(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<Value, Diagnostic>,
    ) -> Result<Value, Diagnostic> {
        if self.depth >= MAX_NESTING {
            let message = format!("This condition is nested more than {MAX_NESTING} deep.");
            return Err(limit_exceeded(message, self.directive));
        }
        self.depth += 1;
        let value = parse(self);
        self.depth -= 1;
        value
    }

    fn eat(&mut self, punctuator: &str) -> bool {
        let found = self.rest.first().is_some_and(|next| next.is(punctuator));
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    fn require(&mut self, punctuator: &str) -> Result<(), Diagnostic> {
        if self.eat(punctuator) { Ok(()) } else { Err(self.expected(&format!("`{punctuator}`"))) }
    }

    fn expected(&self, what: &str) -> Diagnostic {
        match self.rest.first() {
            Some(next) => decode(next).err().unwrap_or_else(|| {
                let message = format!("This condition needs {what} where `{}` is.", next.text());
                syntax_error(message, next.span)
            }),
            None => syntax_error(format!("This condition ends without {what}."), self.directive),
        }
    }
}

/// `None` for a division by zero.
fn apply(operator: &str, left: Value, right: Value) -> Option<Value> {
    let is_shift = matches!(operator, "<<" | ">>");
    let unsigned = left.unsigned || (right.unsigned && !is_shift);
    let widen = |bits: i64| if unsigned { i128::from(bits as u64) } else { i128::from(bits) };
    let (a, b) = (widen(left.bits), widen(right.bits));
    let result = match operator {
        "||" => return Some((a != 0 || b != 0).into()),
        "&&" => return Some((a != 0 && b != 0).into()),
        "==" => return Some((a == b).into()),
        "!=" => return Some((a != b).into()),
        "<" => return Some((a < b).into()),
        "<=" => return Some((a <= b).into()),
        ">" => return Some((a > b).into()),
        ">=" => return Some((a >= b).into()),
        "|" => a | b,
        "^" => a ^ b,
        "&" => a & b,
        // A negative count shifts the other way.
        "<<" | ">>" if (operator == "<<") == (b >= 0) => a << b.abs().min(64),
        "<<" | ">>" => a >> b.abs().min(64),
        "+" => a + b,
        "-" => a - b,
        "*" => a.wrapping_mul(b),
        "/" => a.checked_div(b)?,
        _ => a.checked_rem(b)?,
    };
    Some(Value { bits: result as i64, unsigned })
}
