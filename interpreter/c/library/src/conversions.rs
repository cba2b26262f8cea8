//! The arithmetic of `stdlib.h`: numbers from text, absolute values and seeding `rand`.

use stackbook_floats::{Precision, Real};
use stackbook_ir::{Scalar, Value};
use stackbook_machine::{NativeCall, NativeFunction, Nature, Stop};
use stackbook_source::{Diagnostic, ErrorKind};

use super::errors::Errno;
use super::wide::give_real;
use super::{NOTHING, Outcome, function, is_null};
use stackbook_c_headers::numbers::{Cursor, Number, is_space};

pub const NATIVES: &[NativeFunction] = &[
    function("atoi", |call| integer(call, 10, true, call.pointer_size())),
    function("atol", |call| integer(call, 10, true, call.pointer_size())),
    function("atoll", |call| integer(call, 10, true, 8)),
    function("strtol", |call| integer(call, call.int(2), true, call.pointer_size())),
    function("strtoul", |call| integer(call, call.int(2), false, call.pointer_size())),
    function("strtoll", |call| integer(call, call.int(2), true, 8)),
    function("strtoimax", |call| integer(call, call.int(2), true, 8)),
    function("strtoull", |call| integer(call, call.int(2), false, 8)),
    function("strtoumax", |call| integer(call, call.int(2), false, 8)),
    function("atof", |call| real(call, Precision::Double)),
    function("strtod", |call| real(call, Precision::Double)),
    function("strtold", |call| real(call, Precision::LongDouble)),
    function("strtof", |call| real(call, Precision::Float)),
    function("abs", absolute).of(Nature::IntegerMagnitude),
    function("labs", absolute).of(Nature::IntegerMagnitude),
    function("llabs", absolute).of(Nature::IntegerMagnitude),
    function("imaxabs", absolute).of(Nature::IntegerMagnitude),
    function("__seed_random", seed_random),
];

fn absolute(call: &mut NativeCall) -> Outcome {
    let (value, size) = (call.int(0), call.int(0).wrapping_abs());
    if call.arguments.first().is_some_and(|(scalar, _)| scalar.extend(size as u64) < 0) {
        let message = format!(
            "The absolute value of {value} does not fit in its type, so it stays negative."
        );
        call.warn(Diagnostic::new(ErrorKind::Overflow, message));
    }
    Ok(Value::i64(size))
}

fn integer(call: &mut NativeCall, base: i64, signed: bool, size: u32) -> Outcome {
    if !matches!(base, 0 | 2..=36) {
        Errno::Invalid.set(call);
        return Ok(Value::i64(0));
    }
    Ok(Value::plain(read(call, |cursor| cursor.integer(base as u32, signed, size))?.unwrap_or(0)))
}

fn real(call: &mut NativeCall, precision: Precision) -> Outcome {
    let value = read(call, |cursor| cursor.float(precision, true))?;
    give_real(call, value.unwrap_or_else(|| Real::from_integer(0, precision)))
}

/// Reads a number from the first argument, and stores its end through the second if there is one.
/// Only the bytes that were looked at are checked, so walking along a long string stays linear.
fn read<T>(
    call: &mut NativeCall,
    parse: impl Fn(&mut Cursor) -> Option<Number<T>>,
) -> Result<Option<T>, Stop> {
    let (text, end_out) = (call.value(0), call.value(1));
    let attempt = |bytes: &[u8]| {
        let mut cursor = Cursor::new(bytes);
        cursor.take_while(is_space);
        ((parse(&mut cursor), cursor.out_of_range), cursor.seen, cursor.seen > bytes.len())
    };
    let (mut number, seen, ran_out) = attempt(call.rest_of_object(text).0);
    if ran_out {
        number = attempt(call.string(text)?).0;
    } else {
        call.string_length(text, seen as u64)?;
        call.require_row_for_reading(text, seen as u64)?;
    }
    let (number, out_of_range) = number;
    if !is_null(call, end_out) {
        call.store(
            end_out,
            Scalar::Pointer,
            text.offset(number.as_ref().map_or(0, |it| it.end as i64)),
        )?;
    }
    if out_of_range {
        Errno::Range.set(call);
    }
    Ok(number.map(|it| it.value))
}

/// Fills the table of glibc's additive generator, and throws away its first ten rounds.
fn seed_random(call: &mut NativeCall) -> Outcome {
    const WORDS: usize = 31;
    let mut state = [(call.int(1) as u32).max(1); WORDS];
    for index in 1..WORDS {
        state[index] = (i64::from(state[index - 1] as i32) * 16807).rem_euclid(0x7fff_ffff) as u32;
    }
    for step in 0..10 * WORDS {
        let front = (step + 3) % WORDS;
        state[front] = state[front].wrapping_add(state[step % WORDS]);
    }
    call.write_bytes(call.value(0), state.map(u32::to_le_bytes).as_flattened()).and(NOTHING)
}
