//! `errno`, and the ways for a program to end early.

use stackbook_ir::Scalar;
use stackbook_machine::{NativeCall, NativeFunction, Stop};
use stackbook_source::{Diagnostic, ErrorKind};

use super::{NOTHING, Outcome, function, set_variable, write_string};

pub const NATIVES: &[NativeFunction] = &[
    function("_Exit", |call| Err(call.exit(call.int(0) as i32))),
    function("abort", |_| {
        Err(Diagnostic::new(ErrorKind::AssertionFailed, "The program called `abort`.").into())
    }),
    function("__assert_fail", assert_fail),
    function("__wait_for_lock", |_| {
        let message = "This lock is already taken, and there is no other thread to give it back.";
        Err(Diagnostic::new(ErrorKind::NeverReturns, message).into())
    }),
    function("__describe_error", describe_error),
    function("__warn_of_no_bits", |call| {
        let message =
            "Counting the zeros beside the outermost 1 bit is undefined for 0, which has none.";
        call.warn(Diagnostic::new(ErrorKind::Overflow, message).help("Test for 0 first."));
        NOTHING
    }),
];

#[derive(Clone, Copy)]
pub enum Errno {
    NoEntry = 2,
    BadDescriptor = 9,
    NoMemory = 12,
    Denied = 13,
    BadAddress = 14,
    Exists = 17,
    IsNotFolder = 20,
    IsFolder = 21,
    Invalid = 22,
    TooManyOpen = 24,
    TooLarge = 27,
    NoSpace = 28,
    CannotSeek = 29,
    Domain = 33,
    Range = 34,
    NameTooLong = 36,
    IsNotEmpty = 39,
}

impl Errno {
    #[cold]
    pub fn set(self, call: &mut NativeCall) {
        set_variable(call, "errno", self as i64);
    }
}

/// For a comparison the compiler adds its two sides, or the arguments and result of `strcmp`.
fn assert_fail(call: &mut NativeCall) -> Outcome {
    let condition = String::from_utf8_lossy(call.string(call.value(0))?).into_owned();
    let sides = match call.arguments.len() {
        3 => format!(": the left side is {} and the right is {}", number(call, 1), number(call, 2)),
        4 => format!(": the strings are {} and {}", text(call, 1)?, text(call, 2)?),
        _ => String::new(),
    };
    let message = format!("The assertion `{condition}` is false{sides}.");
    Err(Diagnostic::new(ErrorKind::AssertionFailed, message).into())
}

fn number(call: &NativeCall, index: usize) -> String {
    match call.arguments[index].0 {
        Scalar::F32 => format!("{:?}", call.float(index) as f32),
        Scalar::F64 => format!("{:?}", call.float(index)),
        Scalar::U64 => (call.int(index) as u64).to_string(),
        Scalar::Pointer if call.int(index) == 0 => "NULL".to_owned(),
        Scalar::Pointer => format!("{:#010x}", call.int(index)),
        _ => call.int(index).to_string(),
    }
}

fn text(call: &mut NativeCall, index: usize) -> Result<String, Stop> {
    const LONGEST: usize = 80;
    let length = call.string_length(call.value(index), LONGEST as u64)?;
    let start = String::from_utf8_lossy(call.peek(call.value(index), length));
    Ok(format!("{start:?}{}", if length == LONGEST { "…" } else { "" }))
}

/// The text is the comment above the number in `errno.h`.
pub fn error_text(number: i64) -> String {
    let suffix = format!(" {number}");
    let mut errors = stackbook_c_headers::entries().filter(|entry| entry.header == "errno.h");
    match errors.find(|entry| entry.text.ends_with(&suffix)) {
        Some(entry) => entry.summary.trim_end_matches('.').into(),
        None if number == 0 => "Success".into(),
        None => format!("Unknown error {number}"),
    }
}

fn describe_error(call: &mut NativeCall) -> Outcome {
    write_string(call, call.value(0), error_text(call.int(1)).into())?;
    Ok(call.value(0))
}
