//! `ctype.h`, in the "C" locale. Each test gives the same nonzero value as glibc's.

use stackbook_ir::Value;
use stackbook_machine::{NativeCall, NativeFunction, Nature};
use stackbook_source::{Diagnostic, ErrorKind};

use super::function;
use stackbook_c_headers::numbers::is_space;

macro_rules! of_character {
    ($name:literal, $result:expr) => {{
        const RESULT: fn(i64) -> i64 = $result;
        function($name, |call| Ok(Value::i64(RESULT(character(call)))))
            .of(Nature::OfCharacter(RESULT))
    }};
}

pub const NATIVES: &[NativeFunction] = &[
    of_character!("isblank", |c| test(c, 0x1, |&c| c == b' ' || c == b'\t')),
    of_character!("iscntrl", |c| test(c, 0x2, u8::is_ascii_control)),
    of_character!("ispunct", |c| test(c, 0x4, u8::is_ascii_punctuation)),
    of_character!("isalnum", |c| test(c, 0x8, u8::is_ascii_alphanumeric)),
    of_character!("isupper", |c| test(c, 0x100, u8::is_ascii_uppercase)),
    of_character!("islower", |c| test(c, 0x200, u8::is_ascii_lowercase)),
    of_character!("isalpha", |c| test(c, 0x400, u8::is_ascii_alphabetic)),
    of_character!("isdigit", |c| test(c, 0x800, u8::is_ascii_digit)),
    of_character!("isxdigit", |c| test(c, 0x1000, u8::is_ascii_hexdigit)),
    of_character!("isspace", |c| test(c, 0x2000, |&c| is_space(c))),
    of_character!("isprint", |c| test(c, 0x4000, |&c| c == b' ' || c.is_ascii_graphic())),
    of_character!("isgraph", |c| test(c, 0x8000, u8::is_ascii_graphic)),
    of_character!("isascii", |c| test(c, 1, u8::is_ascii)),
    of_character!("tolower", |c| change(c, u8::to_ascii_lowercase)),
    of_character!("toupper", |c| change(c, u8::to_ascii_uppercase)),
];

/// glibc looks it up in a table, which reaches down to the negative `char`s.
fn character(call: &mut NativeCall) -> i64 {
    let c = call.int(0);
    if !(-128..=255).contains(&c) && call.name() != "isascii" {
        let message = format!("{} is given {c}, which is not a character.", call.subject());
        let help = "It takes one character, such as `text[i]`, or `EOF`. With any other number, a \
            real program may crash.";
        call.warn(Diagnostic::new(ErrorKind::OutOfBounds, message).help(help));
    }
    c
}

fn test(c: i64, yes: i64, holds: impl Fn(&u8) -> bool) -> i64 {
    if u8::try_from(c).is_ok_and(|c| holds(&c)) { yes } else { 0 }
}

fn change(c: i64, change: impl Fn(&u8) -> u8) -> i64 {
    match c {
        // A negative `char` counts as the byte that it is, unless it equals EOF.
        -128..=-2 | 0..=255 => change(&(c as u8)).into(),
        _ => c,
    }
}
