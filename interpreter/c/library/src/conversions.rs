//! The arithmetic of `stdlib.h`: numbers from text, absolute values and seeding `rand`.

use stackbook_ir::{Scalar, Value};
use stackbook_machine::{NativeCall, NativeFunction, Stop};

use super::errors::Errno;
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
    function("atof", double),
    function("strtod", double),
    function("strtold", double),
    function("strtof", |call| Ok(Value::f32(read(call, |cursor| cursor.float(true))? as f32))),
    function("abs", absolute),
    function("labs", absolute),
    function("llabs", absolute),
    function("imaxabs", absolute),
    function("__seed_random", seed_random),
];

fn absolute(call: &mut NativeCall) -> Outcome {
    Ok(Value::i64(call.int(0).wrapping_abs()))
}

fn integer(call: &mut NativeCall, base: i64, signed: bool, size: u32) -> Outcome {
    if !matches!(base, 0 | 2..=36) {
        Errno::Invalid.set(call);
        return Ok(Value::i64(0));
    }
    read(call, |cursor| cursor.integer(base as u32, signed, size)).map(Value::plain)
}

fn double(call: &mut NativeCall) -> Outcome {
    read(call, |cursor| cursor.float(false)).map(Value::f64)
}

/// Reads a number from the first argument, and stores its end through the second if there is one.
/// Only the bytes that were looked at are checked, so walking along a long string stays linear.
fn read<T: Default>(
    call: &mut NativeCall,
    parse: impl Fn(&mut Cursor) -> Option<Number<T>>,
) -> Result<T, Stop> {
    let (text, end_out) = (call.value(0), call.value(1));
    let attempt = |bytes: &[u8]| {
        let mut cursor = Cursor::new(bytes);
        cursor.take_while(is_space);
        (parse(&mut cursor), cursor.seen, cursor.seen > bytes.len())
    };
    let (mut number, seen, ran_out) = attempt(call.rest_of_object(text).0);
    if ran_out {
        number = attempt(call.string(text)?).0;
    } else {
        call.string_length(text, seen as u64)?;
    }
    let number = number.unwrap_or(Number { value: T::default(), end: 0, out_of_range: false });
    if !is_null(call, end_out) {
        call.store(end_out, Scalar::Pointer, text.offset(number.end as i64))?;
    }
    if number.out_of_range {
        Errno::Range.set(call);
    }
    Ok(number.value)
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
