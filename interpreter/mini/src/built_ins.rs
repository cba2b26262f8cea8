//! The procedures that every program starts with, and the natives behind `read`, `write` and `for`.

use std::ops::RangeInclusive;

use stackbook_machine::{Native, NativeCall, Stop, Stream, Tag, Value};
use stackbook_source::{Diagnostic, ErrorKind};

pub struct BuiltIn {
    pub native: Native,
    pub arguments: RangeInclusive<usize>,
    /// How many parameters it has when it is passed around as a value.
    pub parameters: usize,
    pub summary: &'static str,
}

pub static BUILT_INS: [BuiltIn; 7] = [
    BuiltIn {
        native: Native { name: "array", run: array },
        arguments: 2..=2,
        parameters: 2,
        summary: "array(n, fill) makes an array of n elements that all start as fill.",
    },
    BuiltIn {
        native: Native { name: "assert", run: assert },
        arguments: 1..=2,
        parameters: 1,
        summary: "assert(condition) stops the cell if the condition is false. A message may follow it.",
    },
    BuiltIn {
        native: Native { name: "free", run: free },
        arguments: 1..=1,
        parameters: 1,
        summary: "free(p) releases a heap cell, record or array.",
    },
    BuiltIn {
        native: Native { name: "gc", run: collect },
        arguments: 0..=0,
        parameters: 0,
        summary: "gc() frees every heap block that the program can no longer reach.",
    },
    BuiltIn {
        native: Native { name: "len", run: length },
        arguments: 1..=1,
        parameters: 1,
        summary: "len(a) counts the elements of an array or the characters of a string.",
    },
    BuiltIn {
        native: Native { name: "print", run: print },
        arguments: 0..=usize::MAX,
        parameters: 1,
        summary: "print(a, …) prints its arguments on one line, with spaces between them.",
    },
    BuiltIn {
        native: Native { name: "show", run: show },
        arguments: 0..=0,
        parameters: 0,
        summary: "show() draws memory as it is now.",
    },
];

pub static WRITE: Native = Native { name: "write", run: write };
pub static READ: Native = Native { name: "read", run: read };
/// Checks one bound of `for x := A to B`.
pub static LOOP_BOUND: Native = Native { name: "for", run: loop_bound };

impl BuiltIn {
    pub fn named(name: &str) -> Option<&'static BuiltIn> {
        BUILT_INS.iter().find(|built_in| built_in.name() == name)
    }

    pub fn name(&self) -> &'static str {
        self.native.name
    }
}

fn array(call: &mut NativeCall) -> Result<Value, Stop> {
    let length = first_argument(call, Tag::Integer, "The length of an array")?.bits as i64;
    if length < 0 {
        let message = format!("An array cannot have {length} elements.");
        return Err(call.fault(ErrorKind::OutOfBounds, message));
    }
    call.new_array(length as u64, call.value(1))
}

fn assert(call: &mut NativeCall) -> Result<Value, Stop> {
    if first_argument(call, Tag::Boolean, "The condition of `assert`")?.bits != 0 {
        return Ok(Value::UNIT);
    }
    let mut message = b"This assertion is false.".to_vec();
    if call.arguments.len() > 1 {
        message = b"This assertion is false: ".to_vec();
        call.display(call.value(1), &mut message)?;
    }
    Err(call.fault(ErrorKind::AssertionFailed, String::from_utf8_lossy(&message)))
}

fn free(call: &mut NativeCall) -> Result<Value, Stop> {
    call.free_dynamic(call.value(0)).map(|()| Value::UNIT)
}

fn collect(call: &mut NativeCall) -> Result<Value, Stop> {
    call.collect();
    Ok(Value::UNIT)
}

fn length(call: &mut NativeCall) -> Result<Value, Stop> {
    call.length(call.value(0)).map(Value::integer)
}

fn print(call: &mut NativeCall) -> Result<Value, Stop> {
    let mut line = Vec::new();
    for (index, &(_, value)) in call.arguments.iter().enumerate() {
        if index > 0 {
            line.push(b' ');
        }
        call.display(value, &mut line)?;
    }
    line.push(b'\n');
    call.print(Stream::Output, &line);
    Ok(Value::UNIT)
}

fn show(call: &mut NativeCall) -> Result<Value, Stop> {
    call.show();
    Ok(Value::UNIT)
}

fn write(call: &mut NativeCall) -> Result<Value, Stop> {
    print(call).map(|_| call.value(0))
}

/// Takes the next word of the input, and the end of its line if nothing else is on it.
fn read(call: &mut NativeCall) -> Result<Value, Stop> {
    /// The rest of a word that is already longer than this is not waited for.
    const LONGEST_WORD: usize = 1024;
    let input = call.input();
    let rest = input.trim_ascii_start();
    if rest.is_empty() {
        call.more_input()?;
        return Err(
            call.fault(ErrorKind::NoInput, "`read` needs an integer, but the input has ended.")
        );
    }
    let word_length = rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len());
    let (word, after) = rest.split_at(word_length);
    if after.is_empty() && word_length <= LONGEST_WORD {
        call.more_input()?;
    }
    let blanks =
        after.iter().take_while(|&&byte| byte != b'\n' && byte.is_ascii_whitespace()).count();
    let line_break = usize::from(after.get(blanks) == Some(&b'\n'));
    let word = String::from_utf8_lossy(word).into_owned();
    call.consume_input(input.len() - after.len() + blanks + line_break);
    word.trim_start_matches('\u{FEFF}').trim().parse().map(Value::integer).map_err(|_| {
        let shown: String = word.chars().take(40).collect();
        let message = format!("`read` needs a 64-bit integer, but the input was `{shown}`.");
        Diagnostic::new(ErrorKind::TypeError, message).into()
    })
}

fn loop_bound(call: &mut NativeCall) -> Result<Value, Stop> {
    first_argument(call, Tag::Integer, "Each bound of `for … to`")
}

fn first_argument(call: &NativeCall, wanted: Tag, role: &str) -> Result<Value, Stop> {
    let value = call.value(0);
    if value.tag() == wanted {
        return Ok(value);
    }
    let message = format!("{role} must be {}, but this is {}.", wanted.noun(), value.tag().noun());
    Err(call.fault(ErrorKind::TypeError, message))
}
