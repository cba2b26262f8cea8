//! `ctype.h`, in the "C" locale. Each test gives the same nonzero value as glibc's.

use stackbook_ir::Value;
use stackbook_machine::{NativeCall, NativeFunction};

use super::{Outcome, function};
use stackbook_c_headers::numbers::is_space;

pub const NATIVES: &[NativeFunction] = &[
    function("isblank", |call| test(call, 0x1, |&c| c == b' ' || c == b'\t')),
    function("iscntrl", |call| test(call, 0x2, u8::is_ascii_control)),
    function("ispunct", |call| test(call, 0x4, u8::is_ascii_punctuation)),
    function("isalnum", |call| test(call, 0x8, u8::is_ascii_alphanumeric)),
    function("isupper", |call| test(call, 0x100, u8::is_ascii_uppercase)),
    function("islower", |call| test(call, 0x200, u8::is_ascii_lowercase)),
    function("isalpha", |call| test(call, 0x400, u8::is_ascii_alphabetic)),
    function("isdigit", |call| test(call, 0x800, u8::is_ascii_digit)),
    function("isxdigit", |call| test(call, 0x1000, u8::is_ascii_hexdigit)),
    function("isspace", |call| test(call, 0x2000, |&c| is_space(c))),
    function("isprint", |call| test(call, 0x4000, |&c| c == b' ' || c.is_ascii_graphic())),
    function("isgraph", |call| test(call, 0x8000, u8::is_ascii_graphic)),
    function("isascii", |call| test(call, 1, u8::is_ascii)),
    function("tolower", |call| change(call, u8::to_ascii_lowercase)),
    function("toupper", |call| change(call, u8::to_ascii_uppercase)),
];

fn test(call: &NativeCall, yes: i64, holds: impl Fn(&u8) -> bool) -> Outcome {
    Ok(Value::i64(if u8::try_from(call.int(0)).is_ok_and(|c| holds(&c)) { yes } else { 0 }))
}

fn change(call: &NativeCall, change: impl Fn(&u8) -> u8) -> Outcome {
    Ok(Value::i64(match call.int(0) {
        // A negative `char` counts as the byte that it is, unless it equals EOF.
        c @ (-128..=-2 | 0..=255) => change(&(c as u8)).into(),
        other => other,
    }))
}
