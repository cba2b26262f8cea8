//! The C library's functions that are written in Rust, grouped as their headers are.

mod allocation;
mod arguments;
mod bounds;
mod characters;
mod conversions;
mod date_text;
mod descriptors;
mod digits;
mod errors;
mod file_errors;
mod input;
mod math;
mod opening;
mod output;
mod pages;
mod printing;
mod process;
mod scanning;
mod searching;
mod streams;
mod strings;
mod time;
mod wide;

use stackbook_c_headers::Kind;
use stackbook_ir::{Scalar, Value};
use stackbook_machine::{NativeCall, NativeFunction, Nature, Stop};

pub use date_text::date_and_time;

/// The largest width or precision of a `printf` conversion.
pub const MAX_FIELD_WIDTH: usize = 1_000_000;
/// The most bytes that one call of `printf` or its relatives may produce.
pub const MAX_FORMATTED_BYTES: usize = 64 << 20;

/// The function behind a [`stackbook_c_headers::Kind::Native`] entry, or an operator of wide numbers.
pub fn native(name: &str) -> Option<&'static NativeFunction> {
    const GROUPS: [&[NativeFunction]; 17] = [
        output::NATIVES,
        allocation::NATIVES,
        strings::NATIVES,
        searching::NATIVES,
        input::NATIVES,
        characters::NATIVES,
        conversions::NATIVES,
        errors::NATIVES,
        time::NATIVES,
        math::NATIVES,
        scanning::NATIVES,
        opening::NATIVES,
        descriptors::NATIVES,
        bounds::NATIVES,
        pages::NATIVES,
        process::NATIVES,
        arguments::NATIVES,
    ];
    let named = |name: &str| GROUPS.into_iter().flatten().find(|native| native.name == name);
    let Some(entry) = stackbook_c_headers::find(name) else {
        return wide::NATIVES.iter().find(|native| native.name == name);
    };
    if entry.kind == Kind::Unsupported {
        return Some(&process::UNSUPPORTED);
    }
    named(name).or_else(|| named(entry.original)).filter(|_| entry.kind == Kind::Native)
}

type Outcome = Result<Value, Stop>;

const NULL: Value = Value::plain(0);
const NOTHING: Outcome = Ok(Value::plain(0));
const EOF: Value = Value::i64(-1);

const fn function(name: &'static str, run: fn(&mut NativeCall<'_>) -> Outcome) -> NativeFunction {
    NativeFunction::new(name, run)
}

const fn reader(name: &'static str, run: fn(&mut NativeCall<'_>) -> Outcome) -> NativeFunction {
    function(name, run).of(Nature::Reading)
}

/// A `size_t` argument.
fn size(call: &NativeCall, index: usize) -> u64 {
    call.int(index) as u64 & (u64::MAX >> (64 - 8 * call.pointer_size()))
}

fn is_null(call: &NativeCall, pointer: Value) -> bool {
    address(call, pointer) == 0
}

fn address(call: &NativeCall, pointer: Value) -> u64 {
    integer_scalar(call.pointer_size(), false).extend(pointer.bits) as u64
}

fn count(count: usize) -> Outcome {
    Ok(Value::plain(count as u64))
}

/// The pointer moved forward, or `NULL` for `None`.
fn found_at(pointer: Value, index: Option<usize>) -> Outcome {
    Ok(index.map_or(NULL, |index| pointer.offset(index as i64)))
}

fn integer_scalar(size: u32, signed: bool) -> Scalar {
    match (size, signed) {
        (1, true) => Scalar::I8,
        (1, false) => Scalar::U8,
        (2, true) => Scalar::I16,
        (2, false) => Scalar::U16,
        (4, true) => Scalar::I32,
        (4, false) => Scalar::U32,
        (_, true) => Scalar::I64,
        (_, false) => Scalar::U64,
    }
}

/// Writes text and a terminator in one access, so that an overrun reports its whole size.
fn write_string(call: &mut NativeCall, to: Value, mut text: Vec<u8>) -> Result<(), Stop> {
    text.push(0);
    call.require_row_for_writing(to, text.len() as u64)?;
    call.write_bytes(to, &text)
}

/// Sets an `int` that a header declares. It exists only if the program can read it.
fn set_variable(call: &mut NativeCall, name: &str, value: i64) {
    let program = call.program;
    let Some(name) = program.find_name(name) else { return };
    for variable in program.statics().iter().filter(|variable| variable.name == Some(name)) {
        if program.sources.get(variable.span.source).built_in {
            // A replay may be at a time before the variable existed. Then nothing reads it.
            let _ =
                call.store(Value::plain(variable.address.into()), Scalar::I32, Value::i64(value));
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_function_is_written_in_rust_just_where_its_header_says_so() {
        for entry in stackbook_c_headers::all_entries() {
            assert_eq!(super::native(entry.name).is_some(), entry.native().is_some(), "{entry:?}");
        }
    }
}
