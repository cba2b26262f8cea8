//! Arithmetic and comparison that look at their operands' tags.

use std::cmp::Ordering;

use stackbook_ir::{Binary, Comparison, Program, Tag, Unary, Value};

use crate::faults::{ArithmeticFault, Calculation, MiniFault, Role};
use crate::{Machine, Stop};

impl Machine {
    pub(crate) fn dynamic_unary(
        &mut self,
        program: &Program,
        op: Unary,
        a: Value,
    ) -> Result<Value, Stop> {
        let role = match (op, a.tag()) {
            (Unary::Length, _) => return self.length(program, a).map(Value::integer),
            (Unary::Negate, Tag::Integer) => {
                let a = a.bits as i64;
                return Ok(Value::integer(a.checked_neg().ok_or(MiniFault::NegationOverflow(a))?));
            }
            (Unary::Negate, Tag::Float) => return Ok(Value::float(-f64::from_bits(a.bits))),
            (Unary::Not, Tag::Boolean) => return Ok(Value::boolean(a.bits == 0)),
            (Unary::IsZero, Tag::Integer | Tag::Float) => {
                return Ok(Value::boolean(as_number(a) == Some(0.0)));
            }
            (Unary::Not, _) => Role::Inverted,
            (Unary::IsZero, _) => Role::TestedForZero,
            (Unary::Negate | Unary::Complement, _) => Role::Negated,
        };
        Err(MiniFault::WrongType { role, found: a.tag() }.into())
    }

    #[inline(always)]
    pub(crate) fn dynamic_binary(
        &mut self,
        program: &Program,
        op: Binary,
        a: Value,
        b: Value,
    ) -> Result<Value, Stop> {
        if op == Binary::Add && (a.is(Tag::Text) || b.is(Tag::Text)) {
            return self.join(program, a, b);
        }
        Machine::calculate(op, a, b)
    }

    fn calculate(op: Binary, a: Value, b: Value) -> Result<Value, Stop> {
        match (a.tag(), b.tag()) {
            (Tag::Integer, Tag::Integer) => {
                let [a, b] = [a, b].map(|it| i128::from(it.bits as i64));
                let exact = op.on_integers(a, b, 64).ok_or(ArithmeticFault::DivideByZero)?;
                let overflow = |_| MiniFault::Overflow(Calculation { a, op, b, width: 64 });
                Ok(Value::integer(exact.try_into().map_err(overflow)?))
            }
            _ => match (as_number(a), as_number(b)) {
                (Some(_), Some(0.0)) if matches!(op, Binary::Divide | Binary::Remainder) => {
                    Err(ArithmeticFault::DivideByZero.into())
                }
                (Some(a), Some(b)) => Ok(Value::float(op.on_floats(a, b))),
                _ => {
                    Err(MiniFault::NotNumbers { symbol: op.symbol(), found: [a.tag(), b.tag()] }
                        .into())
                }
            },
        }
    }

    #[inline(always)]
    pub(crate) fn dynamic_compare(
        &mut self,
        op: Comparison,
        a: Value,
        b: Value,
    ) -> Result<bool, Stop> {
        let is_equality = matches!(op, Comparison::Equal | Comparison::NotEqual);
        let order = match (a.tag(), b.tag()) {
            (Tag::Integer, Tag::Integer) => Some((a.bits as i64).cmp(&(b.bits as i64))),
            (Tag::Integer, Tag::Float) => compare_mixed(a.bits as i64, f64::from_bits(b.bits)),
            (Tag::Float, Tag::Integer) => {
                compare_mixed(b.bits as i64, f64::from_bits(a.bits)).map(Ordering::reverse)
            }
            (Tag::Float, Tag::Float) => f64::from_bits(a.bits).partial_cmp(&f64::from_bits(b.bits)),
            // Their bytes from first to last, and then their lengths.
            _ if a.is_short_text() && b.is_short_text() => {
                Some(a.bits.swap_bytes().cmp(&b.bits.swap_bytes()))
            }
            (Tag::Text, Tag::Text) if is_equality && let Some(is_equal) = a.is_plainly_equal(b) => {
                is_equal.then_some(Ordering::Equal)
            }
            (Tag::Text, Tag::Text) => {
                self.charge_bytes(a.text_size().min(b.text_size()) as u64);
                Some(self.memory.text(a)[..].cmp(&self.memory.text(b)))
            }
            _ if !is_equality => {
                return Err(MiniFault::Unordered {
                    symbol: op.symbol(),
                    found: [a.tag(), b.tag()],
                }
                .into());
            }
            (Tag::Unit | Tag::Empty, Tag::Unit | Tag::Empty) => Some(Ordering::Equal),
            _ => (a == b).then_some(Ordering::Equal),
        };
        Ok(op.holds(order))
    }
}

/// Exact, where converting a large integer to a float would round it.
fn compare_mixed(a: i64, b: f64) -> Option<Ordering> {
    Some((a as f64).partial_cmp(&b)?.then_with(|| i128::from(a).cmp(&(b as i128))))
}

#[inline]
fn as_number(value: Value) -> Option<f64> {
    match value.tag() {
        Tag::Integer => Some(value.bits as i64 as f64),
        Tag::Float => Some(f64::from_bits(value.bits)),
        _ => None,
    }
}
