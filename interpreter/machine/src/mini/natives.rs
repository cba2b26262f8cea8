//! The code behind Mini's built-in procedures, and behind `read`, `write` and `for`.

use stackbook_ir::{Tag, TypeId, Value};

use super::expect;
use crate::faults::{MiniFault, Role};
use crate::{BlockKind, NativeCall, NativeFunction, Nature, Stop, Stream};

pub(crate) fn native(name: &str) -> Option<&'static NativeFunction> {
    const NATIVES: &[NativeFunction] = &[
        NativeFunction::new("array", array),
        NativeFunction::new("assert", assert).of(Nature::Asserting),
        NativeFunction::new("for", loop_bound).of(Nature::Expecting(Tag::Integer)),
        NativeFunction::new("free", free),
        NativeFunction::new("gc", collect),
        NativeFunction::new("print", print),
        NativeFunction::new("read", read),
        NativeFunction::new("show", show),
        NativeFunction::new("write", write),
    ];
    NATIVES.iter().find(|native| native.name == name)
}

fn array(call: &mut NativeCall) -> Result<Value, Stop> {
    let length = expect(call.value(0), Tag::Integer, Role::ArrayLength)?.bits as i64;
    let count = u64::try_from(length).map_err(|_| MiniFault::NegativeLength(length))?;
    let (size, fill) = (count.saturating_mul(8), &mut [call.value(1)]);
    let (kind, ty) = (BlockKind::Array, TypeId::DYNAMIC);
    let array = call.machine.allocate_managed(call.program, kind, ty, size, fill)?;
    call.machine.memory.fill_values(array.bits as u32, size as u32, fill[0]);
    Ok(array.with_tag(Tag::Array))
}

fn assert(call: &mut NativeCall) -> Result<Value, Stop> {
    if expect(call.value(0), Tag::Boolean, Role::Assertion)?.bits != 0 {
        return Ok(Value::UNIT);
    }
    const LONGEST_SIDE: usize = 80;
    // A comparison passes its two sides before the message.
    let is_comparison = call.arguments.len() > 2;
    let side = |index| call.machine.display(call.program, call.value(index), LONGEST_SIDE);
    let sides = is_comparison.then(|| [1, 2].map(side));
    let mut message = None;
    if let Some(&(_, value)) = call.arguments.get(if is_comparison { 3 } else { 1 }) {
        let mut text = Vec::new();
        call.machine.display_checked(call.program, value, &mut text)?;
        message = Some(String::from_utf8_lossy(&text).into_owned());
    }
    Err(MiniFault::AssertionFailed { message, sides }.into())
}

fn free(call: &mut NativeCall) -> Result<Value, Stop> {
    call.machine.free_dynamic(call.program, call.value(0)).map(|()| Value::UNIT)
}

fn collect(call: &mut NativeCall) -> Result<Value, Stop> {
    call.machine.collect(call.program);
    Ok(Value::UNIT)
}

fn print(call: &mut NativeCall) -> Result<Value, Stop> {
    let mut line = Vec::new();
    for (index, &(_, value)) in call.arguments.iter().enumerate() {
        if index > 0 {
            line.push(b' ');
        }
        call.machine.display_checked(call.program, value, &mut line)?;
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
        return Err(MiniFault::InputEnded.into());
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
    let integer = word.trim_start_matches('\u{FEFF}').trim().parse();
    integer.map(Value::integer).map_err(|_| MiniFault::InputNotInteger { word }.into())
}

fn loop_bound(call: &mut NativeCall) -> Result<Value, Stop> {
    Ok(expect(call.value(0), Tag::Integer, Role::LoopBound)?)
}
