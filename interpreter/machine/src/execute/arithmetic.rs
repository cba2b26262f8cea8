//! Statically typed arithmetic, with the results that gcc gives on x86-64.

use std::cmp::Ordering;

use stackbook_ir::{Binary, Comparison, Program, Scalar, Unary, Value};

use super::can_hold_address;
use crate::faults::{ArithmeticFault, Calculation};
use crate::{Machine, Stop};

impl Machine {
    pub(crate) fn unary(
        &mut self,
        program: &Program,
        op: Unary,
        scalar: Scalar,
        a: Value,
    ) -> Result<Value, Stop> {
        match (scalar, op) {
            (Scalar::Dynamic, _) => self.dynamic_unary(program, op, a),
            (Scalar::F32, _) => Ok(Value::plain(a.bits ^ 1 << 31)),
            (Scalar::F64, _) => Ok(Value::plain(a.bits ^ 1 << 63)),
            (_, Unary::Negate) => self.binary(program, Binary::Subtract, scalar, Value::i64(0), a),
            _ => Ok(Value::plain(!a.bits)),
        }
    }

    pub(crate) fn binary(
        &mut self,
        program: &Program,
        op: Binary,
        scalar: Scalar,
        a: Value,
        b: Value,
    ) -> Result<Value, Stop> {
        match scalar {
            Scalar::Dynamic => return self.dynamic_binary(program, op, a, b),
            // Rounding twice is exact for these operations, as a double has twice the digits.
            Scalar::F32 => {
                return Ok(Value::f32(
                    op.on_floats(as_float(scalar, a), as_float(scalar, b)) as f32
                ));
            }
            Scalar::F64 => {
                return Ok(Value::f64(op.on_floats(as_float(scalar, a), as_float(scalar, b))));
            }
            _ => {}
        }
        let word = program.layout.pointer_size;
        let result =
            self.on_integers(program, op, scalar, [a, b].map(|it| as_integer(scalar, it)))?;
        if a.block().is_none() && b.block().is_none() || !can_hold_address(scalar, word) {
            return Ok(result);
        }
        if op == Binary::Distance
            && let (Some(first), Some(second)) = (self.object_of(a), self.object_of(b))
            && first.id != second.id
        {
            self.warn(program, ArithmeticFault::Unrelated([first, second]));
        }
        Ok(self.with_operands_block(op, [a, b], result))
    }

    fn on_integers(
        &mut self,
        program: &Program,
        op: Binary,
        scalar: Scalar,
        [a, b]: [i128; 2],
    ) -> Result<Value, Stop> {
        let width = 8 * scalar.size(program.layout.pointer_size);
        let exact = op.on_integers(a, b, width).ok_or(ArithmeticFault::DivideByZero)?;
        let result = Value::plain(exact as u64);
        let (calculation, wrapped) = (Calculation { a, op, b, width }, as_integer(scalar, result));
        let overflows = |exact| scalar.is_signed() && op.overflows(exact, width);
        let doubt = match op {
            Binary::ShiftLeft | Binary::ShiftRight if !(0..width.into()).contains(&b) => {
                // The count was converted to the other operand's type, which may be unsigned.
                let count = (b << (128 - width)) >> (128 - width);
                ArithmeticFault::BadShift { count, width }
            }
            Binary::Remainder if b == -1 && overflows(-a) => {
                ArithmeticFault::RemainderOverflows { calculation }
            }
            _ if !overflows(exact) => return Ok(result),
            Binary::Divide => return Err(ArithmeticFault::Traps { calculation }.into()),
            _ => ArithmeticFault::Wraps { calculation, wrapped },
        };
        self.warn(program, doubt);
        Ok(result)
    }

    pub(crate) fn compare(
        &mut self,
        op: Comparison,
        scalar: Scalar,
        a: Value,
        b: Value,
    ) -> Result<bool, Stop> {
        let order: Option<Ordering> = match scalar {
            Scalar::Dynamic => return self.dynamic_compare(op, a, b),
            Scalar::F32 | Scalar::F64 => as_float(scalar, a).partial_cmp(&as_float(scalar, b)),
            _ => Some(as_integer(scalar, a).cmp(&as_integer(scalar, b))),
        };
        Ok(op.holds(order))
    }

    pub(crate) fn convert(
        &mut self,
        program: &Program,
        from: Scalar,
        to: Scalar,
        value: Value,
    ) -> Value {
        let word = program.layout.pointer_size;
        let mut result = convert(from, to, value);
        if from.is_float() && !to.is_float() {
            let (real, converted) = (as_float(from, value), as_integer(to, result));
            if real.is_nan() || real as i128 != converted {
                let (is_signed, width) = (to.is_signed(), 8 * to.size(word));
                self.warn(program, ArithmeticFault::Misfit { real, is_signed, width });
            }
        }
        if let Some((owner, _)) = self.memory.owner(value)
            && can_hold_address(from, word)
            && can_hold_address(to, word)
        {
            // Integer arithmetic is how programs go from a member back to its struct.
            result = if to == Scalar::Pointer {
                result.within(owner)
            } else {
                Value { state: value.state, ..result }
            };
        }
        if to != Scalar::Pointer {
            return result;
        }
        self.with_provenance(Value { bits: result.bits & u64::MAX >> (64 - 8 * word), ..result })
    }
}

/// Between numbers, or from a pointer to a number.
#[inline]
pub(crate) fn convert(from: Scalar, to: Scalar, value: Value) -> Value {
    match (from.is_float(), to) {
        (true, Scalar::F32) => Value::f32(as_float(from, value) as f32),
        (true, Scalar::F64) => Value::f64(as_float(from, value)),
        (true, _) => Value::i64(truncate(as_float(from, value), to)),
        (false, Scalar::F32) if from == Scalar::U64 => Value::f32(value.bits as f32),
        (false, Scalar::F64) if from == Scalar::U64 => Value::f64(value.bits as f64),
        (false, Scalar::F32) => Value::f32(from.extend(value.bits) as f32),
        (false, Scalar::F64) => Value::f64(from.extend(value.bits) as f64),
        (false, _) => Value::i64(from.extend(value.bits)),
    }
}

/// The processor gives the most negative integer for a float that does not fit.
#[inline]
fn truncate(value: f64, to: Scalar) -> i64 {
    const TWO_TO_31: f64 = 2_147_483_648.0;
    const TWO_TO_63: f64 = 9_223_372_036_854_775_808.0;
    match to {
        Scalar::U64 if value >= TWO_TO_63 => value as u64 as i64,
        Scalar::U32 | Scalar::I64 | Scalar::U64 if value.abs() < TWO_TO_63 => value as i64,
        Scalar::U32 | Scalar::I64 | Scalar::U64 => i64::MIN,
        _ if value.abs() < TWO_TO_31 => value as i64,
        _ => i32::MIN.into(),
    }
}

#[inline]
fn as_integer(scalar: Scalar, value: Value) -> i128 {
    if scalar == Scalar::U64 { value.bits.into() } else { scalar.extend(value.bits).into() }
}

#[inline]
fn as_float(scalar: Scalar, value: Value) -> f64 {
    if scalar == Scalar::F32 {
        f32::from_bits(value.bits as u32).into()
    } else {
        f64::from_bits(value.bits)
    }
}
