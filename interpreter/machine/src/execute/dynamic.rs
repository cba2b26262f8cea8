//! Arithmetic and comparison that look at their operands' tags.

use std::cmp::Ordering;

use stackbook_ir::{Binary, Comparison, Program, Tag, Unary, Value};
use stackbook_source::ErrorKind;

use super::arithmetic::divide_by_zero;
use crate::{Fault, Machine, Stop};

pub(super) fn unary(op: Unary, a: Value) -> Result<Value, Stop> {
    let need = match (op, a.tag()) {
        (Unary::Negate, Tag::Integer) => {
            return fitting(-i128::from(a.bits as i64), || format!("-({})", a.bits as i64));
        }
        (Unary::Negate, Tag::Float) => return Ok(Value::float(-f64::from_bits(a.bits))),
        (Unary::Not, Tag::Boolean) => return Ok(Value::boolean(a.bits == 0)),
        (Unary::IsZero, Tag::Integer | Tag::Float) => {
            return Ok(Value::boolean(as_number(a) == Some(0.0)));
        }
        (Unary::Not, _) => "`not` needs a boolean",
        (Unary::IsZero, _) => "`iszero` needs a number",
        _ => "`-` needs a number",
    };
    Err(Fault::new(ErrorKind::TypeError, format!("{need}, but this is {}.", a.tag().noun())).into())
}

impl Machine {
    pub(crate) fn dynamic_binary(
        &mut self,
        program: &Program,
        op: Binary,
        a: Value,
        b: Value,
    ) -> Result<Value, Stop> {
        match (a.tag(), b.tag()) {
            (Tag::Integer, Tag::Integer) => {
                let (a, b) = (a.bits as i64, b.bits as i64);
                let exact = op.on_integers(a.into(), b.into(), 64).ok_or_else(divide_by_zero)?;
                fitting(exact, || format!("{a} {} {b}", op.symbol()))
            }
            (Tag::Text, _) | (_, Tag::Text) if op == Binary::Add => self.join(program, a, b),
            _ => match (as_number(a), as_number(b)) {
                (Some(_), Some(0.0)) if matches!(op, Binary::Divide | Binary::Remainder) => {
                    Err(divide_by_zero())
                }
                (Some(a), Some(b)) => Ok(Value::float(op.on_floats(a, b))),
                _ => Err(mismatch(op.symbol(), "two numbers", a, b)),
            },
        }
    }

    pub(crate) fn dynamic_compare(
        &mut self,
        op: Comparison,
        a: Value,
        b: Value,
    ) -> Result<bool, Stop> {
        let order = match (a.tag(), b.tag()) {
            (Tag::Integer, Tag::Integer) => Some((a.bits as i64).cmp(&(b.bits as i64))),
            (Tag::Integer, Tag::Float) => compare_mixed(a.bits as i64, f64::from_bits(b.bits)),
            (Tag::Float, Tag::Integer) => {
                compare_mixed(b.bits as i64, f64::from_bits(a.bits)).map(Ordering::reverse)
            }
            (Tag::Float, Tag::Float) => f64::from_bits(a.bits).partial_cmp(&f64::from_bits(b.bits)),
            (Tag::Text, Tag::Text) => {
                self.charge_bytes(a.text_size().min(b.text_size()) as u64);
                Some(self.memory.text(a)[..].cmp(&self.memory.text(b)))
            }
            _ if !matches!(op, Comparison::Equal | Comparison::NotEqual) => {
                return Err(mismatch(op.symbol(), "two numbers or two strings", a, b));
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
pub(crate) fn as_number(value: Value) -> Option<f64> {
    match value.tag() {
        Tag::Integer => Some(value.bits as i64 as f64),
        Tag::Float => Some(f64::from_bits(value.bits)),
        _ => None,
    }
}

fn fitting(exact: i128, expression: impl FnOnce() -> String) -> Result<Value, Stop> {
    i64::try_from(exact).map(Value::integer).map_err(|_| {
        Fault::new(
            ErrorKind::Overflow,
            format!("{} does not fit in a 64-bit integer.", expression()),
        )
        .help(format!("Integers run from {} to {}.", i64::MIN, i64::MAX))
        .into()
    })
}

#[cold]
fn mismatch(symbol: &str, need: &str, a: Value, b: Value) -> Stop {
    let message = format!(
        "`{symbol}` needs {need}, but these are {} and {}.",
        a.tag().noun(),
        b.tag().noun()
    );
    let fault = Fault::new(ErrorKind::TypeError, message);
    match (a.tag(), b.tag()) {
        (Tag::Unit, _) | (_, Tag::Unit) => {
            fault.help("A function that ends without `return` gives `()`.")
        }
        (Tag::Pointer, _) | (_, Tag::Pointer) => {
            fault.help("For the value that a pointer points at, write `*p`.")
        }
        _ => fault,
    }
    .into()
}
