//! The operators of `long double` and `__int128`, and how natives take and give such numbers.
//!
//! A wide argument is two: its lowest eight bytes, and then the rest. That is a `U16` for a
//! `long double`, which no other argument is once it has been promoted. A wide result is written
//! through the last argument.

use std::cmp::Ordering;

use stackbook_floats::{LongDouble, Precision, Real};
use stackbook_ir::{Binary, Comparison, Scalar, Value};
use stackbook_machine::{NativeCall, NativeFunction, Stop};
use stackbook_source::{Diagnostic, ErrorKind};

use crate::{NOTHING, Outcome, function};

pub const NATIVES: &[NativeFunction] = &[
    function("+", |call| binary(call, Binary::Add)),
    function("-", |call| binary(call, Binary::Subtract)),
    function("*", |call| binary(call, Binary::Multiply)),
    function("/", |call| binary(call, Binary::Divide)),
    function("%", |call| binary(call, Binary::Remainder)),
    function("&", |call| binary(call, Binary::And)),
    function("|", |call| binary(call, Binary::Or)),
    function("^", |call| binary(call, Binary::Xor)),
    function("<<", |call| binary(call, Binary::ShiftLeft)),
    function(">>", |call| binary(call, Binary::ShiftRight)),
    function("==", |call| compare(call, Comparison::Equal)),
    function("!=", |call| compare(call, Comparison::NotEqual)),
    function("<", |call| compare(call, Comparison::Less)),
    function("<=", |call| compare(call, Comparison::LessOrEqual)),
    function(">", |call| compare(call, Comparison::Greater)),
    function(">=", |call| compare(call, Comparison::GreaterOrEqual)),
    function("negate", |call| give_real(call, Real::LongDouble(-long_double(call, 0)))),
    function("widen", widen),
    function("narrow", narrow),
];

/// The work of an operation done in software, as a count of bytes to [`NativeCall::charge`].
const OPERATION_COST: u64 = 2048;

/// Whether the argument at an index starts a `long double`.
#[inline]
pub fn is_long_double(call: &NativeCall, index: usize) -> bool {
    matches!(call.arguments.get(index + 1), Some((Scalar::U16, _)))
}

pub fn long_double(call: &NativeCall, index: usize) -> LongDouble {
    LongDouble {
        significand: call.value(index).bits,
        sign_and_exponent: call.int(index + 1) as u16,
    }
}

/// The floating argument that starts at an index, if one does.
#[inline]
pub fn real(call: &NativeCall, index: usize) -> Option<Real> {
    match call.arguments.get(index)? {
        (Scalar::F32, value) => Some(Real::Float(f32::from_bits(value.bits as u32))),
        (Scalar::F64, value) => Some(Real::Double(f64::from_bits(value.bits))),
        _ => is_long_double(call, index).then(|| Real::LongDouble(long_double(call, index))),
    }
}

#[inline]
pub fn give_real(call: &mut NativeCall, value: Real) -> Outcome {
    match value {
        Real::Float(value) => Ok(Value::f32(value)),
        Real::Double(value) => Ok(Value::f64(value)),
        Real::LongDouble(_) => {
            call.charge(OPERATION_COST);
            store_real(call, call.value(call.arguments.len() - 1), value).and(NOTHING)
        }
    }
}

pub fn store_real(call: &mut NativeCall, place: Value, value: Real) -> Result<(), Stop> {
    match value {
        Real::Float(value) => call.store(place, Scalar::F32, Value::f32(value)),
        Real::Double(value) => call.store(place, Scalar::F64, Value::f64(value)),
        Real::LongDouble(value) => {
            let bits = u128::from(value.sign_and_exponent) << 64 | u128::from(value.significand);
            call.write_bytes(place, &bits.to_le_bytes()[..8 + call.pointer_size() as usize])
        }
    }
}

/// The work of writing a number in decimal, or of dividing it, grows with its exponent.
pub fn charge_for_exponent(call: &mut NativeCall, value: LongDouble) {
    let power = u64::from(value.split().1.unsigned_abs());
    call.charge(OPERATION_COST * (1 + power));
}

fn scalar(call: &NativeCall, index: usize) -> Scalar {
    call.arguments.get(index).map_or(Scalar::U64, |&(scalar, _)| scalar)
}

/// The bits of an `__int128` argument.
fn integer(call: &NativeCall, index: usize) -> i128 {
    i128::from(call.int(index + 1)) << 64 | i128::from(call.value(index).bits)
}

fn give_integer(call: &mut NativeCall, value: i128) -> Outcome {
    call.write_bytes(call.value(call.arguments.len() - 1), &value.to_le_bytes()).and(NOTHING)
}

fn binary(call: &mut NativeCall, operator: Binary) -> Outcome {
    if is_long_double(call, 0) {
        let result = operator.on_floats(long_double(call, 0), long_double(call, 2));
        return give_real(call, Real::LongDouble(result));
    }
    let (a, b, signed) = (integer(call, 0), integer(call, 2), scalar(call, 1).is_signed());
    let (result, overflows) = match operator {
        Binary::Divide | Binary::Remainder if b == 0 => {
            return Err(Diagnostic::new(ErrorKind::DivideByZero, "This divides by zero.").into());
        }
        Binary::Add => a.overflowing_add(b),
        Binary::Subtract | Binary::Distance => a.overflowing_sub(b),
        Binary::Multiply => a.overflowing_mul(b),
        Binary::Divide if signed => a.overflowing_div(b),
        Binary::Remainder if signed => a.overflowing_rem(b),
        Binary::Divide => ((a as u128 / b as u128) as i128, false),
        Binary::Remainder => ((a as u128 % b as u128) as i128, false),
        Binary::And => (a & b, false),
        Binary::Or => (a | b, false),
        Binary::Xor => (a ^ b, false),
        Binary::ShiftLeft => (a.wrapping_shl(b as u32), false),
        Binary::ShiftRight if signed => (a.wrapping_shr(b as u32), false),
        Binary::ShiftRight => ((a as u128).wrapping_shr(b as u32) as i128, false),
    };
    let symbol = operator.symbol();
    if matches!(operator, Binary::ShiftLeft | Binary::ShiftRight) && !(0..128).contains(&b) {
        warn(call, format!("A 128-bit integer cannot be shifted by {b}."));
    } else if signed && overflows {
        warn(call, format!("{a} {symbol} {b} does not fit in a signed 128-bit integer."));
    }
    give_integer(call, result)
}

fn warn(call: &mut NativeCall, message: String) {
    call.warn(Diagnostic::new(ErrorKind::Overflow, message).help("That is undefined in C."));
}

fn compare(call: &mut NativeCall, operator: Comparison) -> Outcome {
    let (a, b) = (integer(call, 0), integer(call, 2));
    let order: Option<Ordering> = match scalar(call, 1) {
        Scalar::U16 => long_double(call, 0).partial_cmp(&long_double(call, 2)),
        Scalar::I64 => a.partial_cmp(&b),
        _ => (a as u128).partial_cmp(&(b as u128)),
    };
    Ok(Value::i64(operator.holds(order).into()))
}

/// Takes any number, then a zero of the wanted type's upper half, then the place for the result.
fn widen(call: &mut NativeCall) -> Outcome {
    let halves = call.arguments.len() - 2;
    let (from, to) = (scalar(call, halves - 1), scalar(call, halves));
    let real = if halves == 1 && !from.is_float() { None } else { real(call, 0) };
    let whole = match halves {
        1 if from.is_signed() => call.int(0).into(),
        1 => (call.int(0) as u64).into(),
        _ => integer(call, 0),
    };
    match (real, to) {
        (Some(real), Scalar::U16) => give_real(call, real.to(Precision::LongDouble)),
        (Some(real), _) => {
            let whole = truncated(call, real.to_long_double(), 128, to.is_signed());
            give_integer(call, whole)
        }
        (None, Scalar::U16) if from.is_signed() => give_real(call, Real::LongDouble(whole.into())),
        (None, Scalar::U16) => give_real(call, Real::LongDouble((whole as u128).into())),
        (None, _) => give_integer(call, whole),
    }
}

/// Takes a wide number, then a zero of the wanted type. One of the two types is floating.
fn narrow(call: &mut NativeCall) -> Outcome {
    let whole = integer(call, 0);
    Ok(match (scalar(call, 1), scalar(call, 2)) {
        (Scalar::U16, Scalar::F32) => Value::f32(long_double(call, 0).to_f32()),
        (Scalar::U16, Scalar::F64) => Value::f64(long_double(call, 0).to_f64()),
        (Scalar::U16, to) => {
            let width = 8 * to.size(call.pointer_size());
            Value::i64(truncated(call, long_double(call, 0), width, to.is_signed()) as i64)
        }
        (Scalar::I64, Scalar::F32) => Value::f32(whole as f32),
        (Scalar::I64, _) => Value::f64(whole as f64),
        (_, Scalar::F32) => Value::f32(whole as u128 as f32),
        _ => Value::f64(whole as u128 as f64),
    })
}

/// The processor stores the smallest signed integer of 16, 32 or 64 bits that is wide enough, and
/// gives the most negative one for a number that does not fit that either.
fn truncated(call: &mut NativeCall, value: LongDouble, width: u32, signed: bool) -> i128 {
    value.to_integer(width, signed).unwrap_or_else(|| {
        let kind = if signed { "a signed" } else { "an unsigned" };
        warn(call, format!("{value:?} does not fit in {kind} {width}-bit integer."));
        let stored = (width + u32::from(!signed)).next_power_of_two().clamp(16, width.max(64));
        value.to_integer(stored, true).unwrap_or(-1 << (stored - 1))
    })
}
