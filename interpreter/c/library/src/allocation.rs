//! `malloc` and its relatives.

use stackbook_ir::Value;
use stackbook_machine::{BlockKind, NativeCall, NativeFunction};
use stackbook_source::{Diagnostic, ErrorKind};

use super::errors::Errno;
use super::{NOTHING, NULL, Outcome, count, function, integer_scalar, is_null, size};

pub const NATIVES: &[NativeFunction] = &[
    function("malloc", |call| {
        let size = asked(call, 0);
        Ok(allocate(call, size))
    }),
    function("free", |call| call.free(call.value(0)).and(NOTHING)),
    function("calloc", calloc),
    function("realloc", |call| {
        let size = asked(call, 1);
        resize(call, call.value(0), size)
    }),
    function("reallocarray", |call| resize(call, call.value(0), product(call, 1))),
    // The compiler turns each direct call into a push.
    function("alloca", |_| {
        let message = "`alloca` cannot be called through a pointer.";
        Err(Diagnostic::new(ErrorKind::Unsupported, message).into())
    }),
    function("aligned_alloc", aligned_alloc),
    function("malloc_usable_size", usable_size),
    function("__sorting_space", sorting_space),
];

pub fn allocate(call: &mut NativeCall, size: u64) -> Value {
    let block = call.malloc(size);
    or_no_memory(call, block)
}

pub fn resize(call: &mut NativeCall, block: Value, size: u64) -> Outcome {
    if is_null(call, block) {
        return Ok(allocate(call, size));
    }
    if size == 0 {
        return call.free(block).and(Ok(NULL));
    }
    let moved = call.realloc(block, size)?;
    Ok(or_no_memory(call, moved))
}

/// Two `size_t` arguments multiplied. One that overflows is too large for anything.
pub fn product(call: &NativeCall, first: usize) -> u64 {
    size(call, first).saturating_mul(size(call, first + 1))
}

/// A size to allocate. One in the upper half of `size_t` was almost surely a negative number.
#[inline]
fn asked(call: &mut NativeCall, index: usize) -> u64 {
    let size = size(call, index);
    let signed = integer_scalar(call.pointer_size(), true).extend(size);
    if signed < 0 {
        let message = format!("{} is given {signed}, which as a size is {size}.", call.subject());
        call.warn(Diagnostic::new(ErrorKind::Overflow, message));
    }
    size
}

fn or_no_memory(call: &mut NativeCall, block: Value) -> Value {
    if is_null(call, block) {
        Errno::NoMemory.set(call);
    }
    block
}

fn calloc(call: &mut NativeCall) -> Outcome {
    let size = asked(call, 0).saturating_mul(asked(call, 1));
    let block = allocate(call, size);
    if !is_null(call, block) {
        call.fill(block, 0, size)?;
    }
    Ok(block)
}

fn aligned_alloc(call: &mut NativeCall) -> Outcome {
    let alignment = size(call, 0);
    if !alignment.is_power_of_two() {
        Errno::Invalid.set(call);
        return Ok(NULL);
    }
    let block = call.allocate_aligned(BlockKind::Malloc, size(call, 1), alignment).unwrap_or(NULL);
    Ok(or_no_memory(call, block))
}

fn usable_size(call: &mut NativeCall) -> Outcome {
    let block = call.value(0);
    let size = call.rest_of_object(block).0.len();
    if size == 0 && !is_null(call, block) {
        call.require_readable(block, 1)?;
    }
    count(size)
}

/// Checks the array that `qsort` was given, and finds room for a copy of it.
fn sorting_space(call: &mut NativeCall) -> Outcome {
    let (array, bytes) = (call.value(0), product(call, 1));
    call.copy(array, array, bytes)?;
    let space = if bytes <= size(call, 4) { call.value(3) } else { call.malloc(bytes) };
    if is_null(call, space) {
        let message = "`qsort` needs room on the heap for a copy of the array, and there is none.";
        return Err(Diagnostic::new(ErrorKind::OutOfMemory, message).into());
    }
    Ok(space)
}
