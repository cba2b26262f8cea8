//! `errno`, and the ways for a program to end early.

use stackbook_machine::{NativeCall, NativeFunction};
use stackbook_source::{Diagnostic, ErrorKind};

use super::{Outcome, function, set_variable, write_string};

pub const NATIVES: &[NativeFunction] = &[
    function("_Exit", |call| Err(call.exit(call.int(0) as i32))),
    function("abort", |_| {
        Err(Diagnostic::new(ErrorKind::AssertionFailed, "The program called `abort`.").into())
    }),
    function("__assert_fail", assert_fail),
    function("__describe_error", describe_error),
];

#[derive(Clone, Copy)]
pub enum Errno {
    NoMemory = 12,
    Invalid = 22,
    Domain = 33,
    Range = 34,
}

impl Errno {
    #[cold]
    pub fn set(self, call: &mut NativeCall) {
        set_variable(call, "errno", self as i64);
    }
}

fn assert_fail(call: &mut NativeCall) -> Outcome {
    let condition = String::from_utf8_lossy(call.string(call.value(0))?).into_owned();
    Err(Diagnostic::new(
        ErrorKind::AssertionFailed,
        format!("The assertion `{condition}` is false."),
    )
    .into())
}

fn describe_error(call: &mut NativeCall) -> Outcome {
    let text = match call.int(1) {
        0 => "Success",
        1 => "Operation not permitted",
        2 => "No such file or directory",
        3 => "No such process",
        4 => "Interrupted system call",
        5 => "Input/output error",
        6 => "No such device or address",
        7 => "Argument list too long",
        8 => "Exec format error",
        9 => "Bad file descriptor",
        10 => "No child processes",
        11 => "Resource temporarily unavailable",
        12 => "Cannot allocate memory",
        13 => "Permission denied",
        14 => "Bad address",
        16 => "Device or resource busy",
        17 => "File exists",
        22 => "Invalid argument",
        28 => "No space left on device",
        33 => "Numerical argument out of domain",
        34 => "Numerical result out of range",
        38 => "Function not implemented",
        61 => "No data available",
        75 => "Value too large for defined data type",
        84 => "Invalid or incomplete multibyte or wide character",
        105 => "No buffer space available",
        other => &format!("Unknown error {other}"),
    };
    write_string(call, call.value(0), text.into())?;
    Ok(call.value(0))
}
