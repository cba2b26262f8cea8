//! The functions of `string.h` that measure, copy and fill.

use stackbook_ir::{Scalar, Value};
use stackbook_machine::{NativeCall, NativeFunction, Stop};
use stackbook_source::{Diagnostic, ErrorKind};

use super::allocation::allocate;
use super::{NOTHING, Outcome, address, count, function, is_null, reader, size};

pub const NATIVES: &[NativeFunction] = &[
    reader("strlen", |call| count(call.string_length(call.value(0), u64::MAX)?)),
    reader("strnlen", |call| count(call.string_length(call.value(0), size(call, 1))?)),
    function("strcpy", |call| copy_string(call, call.value(0)).map(|_| call.value(0))),
    function("stpcpy", |call| copy_string(call, call.value(0))),
    function("strncpy", strncpy),
    function("strcat", strcat),
    function("strncat", strncat),
    function("strdup", |call| duplicate(call, u64::MAX)),
    function("strndup", |call| duplicate(call, size(call, 1))),
    function("memcpy", |call| copy_apart(call, call.value(0), size(call, 2))),
    function("memmove", memmove),
    function("memset", memset),
    function("bzero", |call| call.fill(call.value(0), 0, size(call, 1)).and(NOTHING)),
];

pub fn terminate(call: &mut NativeCall, text: Value, length: usize) -> Result<(), Stop> {
    call.store(text.offset(length as i64), Scalar::U8, Value::plain(0))
}

/// Copies from the second argument to a place that must not overlap it.
#[inline(always)]
fn copy_apart(call: &mut NativeCall, to: Value, size: u64) -> Outcome {
    let from = call.value(1);
    call.copy(to, from, size)?;
    if (1..size).contains(&address(call, to).abs_diff(address(call, from))) {
        warn_of_overlap(call);
    }
    Ok(to)
}

#[cold]
fn warn_of_overlap(call: &mut NativeCall) {
    let message = "The source and the destination of this copy overlap.";
    let help = "Only `memmove` may do that. Elsewhere the result can be scrambled.";
    call.warn(Diagnostic::new(ErrorKind::OutOfBounds, message).help(help));
}

/// Copies the second argument, and gives the place of the copy's terminator.
fn copy_string(call: &mut NativeCall, to: Value) -> Outcome {
    let length = call.string_length(call.value(1), u64::MAX)?;
    call.require_row_for_writing(to, length as u64 + 1)?;
    Ok(copy_apart(call, to, length as u64 + 1)?.offset(length as i64))
}

fn end_of_first(call: &mut NativeCall) -> Outcome {
    let text = call.value(0);
    Ok(text.offset(call.string_length(text, u64::MAX)? as i64))
}

fn strncpy(call: &mut NativeCall) -> Outcome {
    let (to, size) = (call.value(0), size(call, 2));
    let length = call.string_length(call.value(1), size)? as u64;
    call.require_row_for_writing(to, size)?;
    copy_apart(call, to, length)?;
    call.fill(to.offset(length as i64), 0, size - length)?;
    Ok(to)
}

fn strcat(call: &mut NativeCall) -> Outcome {
    let end = end_of_first(call)?;
    copy_string(call, end)?;
    Ok(call.value(0))
}

fn strncat(call: &mut NativeCall) -> Outcome {
    let end = end_of_first(call)?;
    let length = call.string_length(call.value(1), size(call, 2))?;
    call.require_row_for_writing(end, length as u64 + 1)?;
    copy_apart(call, end, length as u64)?;
    terminate(call, end, length)?;
    Ok(call.value(0))
}

fn duplicate(call: &mut NativeCall, limit: u64) -> Outcome {
    let length = call.string_length(call.value(0), limit)?;
    let copy = allocate(call, length as u64 + 1);
    if !is_null(call, copy) {
        call.copy(copy, call.value(0), length as u64)?;
        terminate(call, copy, length)?;
    }
    Ok(copy)
}

fn memmove(call: &mut NativeCall) -> Outcome {
    call.copy(call.value(0), call.value(1), size(call, 2))?;
    Ok(call.value(0))
}

fn memset(call: &mut NativeCall) -> Outcome {
    call.fill(call.value(0), call.int(1) as u8, size(call, 2))?;
    Ok(call.value(0))
}
