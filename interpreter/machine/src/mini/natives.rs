//! The code behind Mini's built-in procedures, and behind `read`, `write` and `for`.

use stackbook_ir::{Tag, Value};
use stackbook_source::{Diagnostic, ErrorKind};

use crate::{NativeCall, NativeFunction, Stop, Stream};

pub(crate) fn native(name: &str) -> Option<&'static NativeFunction> {
    const NATIVES: &[NativeFunction] = &[
        NativeFunction { name: "array", run: array },
        NativeFunction { name: "assert", run: assert },
        NativeFunction { name: "for", run: loop_bound },
        NativeFunction { name: "free", run: free },
        NativeFunction { name: "gc", run: collect },
        NativeFunction { name: "print", run: print },
        NativeFunction { name: "read", run: read },
        NativeFunction { name: "show", run: show },
        NativeFunction { name: "write", run: write },
    ];
    NATIVES.iter().find(|native| native.name == name)
}

fn array(call: &mut NativeCall) -> Result<Value, Stop> {
    let length = first_argument(call, Tag::Integer, "The length of an array")?.bits as i64;
    if length < 0 {
        let message = format!("An array cannot have {length} elements.");
        return Err(Diagnostic::new(ErrorKind::OutOfBounds, message).into());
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
    Err(Diagnostic::new(ErrorKind::AssertionFailed, String::from_utf8_lossy(&message)).into())
}

fn free(call: &mut NativeCall) -> Result<Value, Stop> {
    call.free_dynamic(call.value(0)).map(|()| Value::UNIT)
}

fn collect(call: &mut NativeCall) -> Result<Value, Stop> {
    call.collect();
    Ok(Value::UNIT)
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
        return Err(Diagnostic::new(
            ErrorKind::NoInput,
            "`read` needs an integer, but the input has ended.",
        )
        .into());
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
    Err(Diagnostic::new(ErrorKind::TypeError, message).into())
}
