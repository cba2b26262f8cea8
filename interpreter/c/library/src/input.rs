//! The functions that read characters, lines and bytes from streams.
//!
//! A call that needs more input stops and later runs again from its start. So each one first
//! decides how much it will take, and only then consumes and stores.

use stackbook_ir::{Scalar, Value};
use stackbook_machine::{BlockKind, NativeCall, NativeFunction, Stop, StreamId, Target};

use crate::allocation::{product, resize};
use crate::bounds::{check_stated_size, require_fit};
use crate::streams::{StreamAccess, show_at, standard, stream};
use crate::{EOF, NULL, Outcome, count, function, integer_scalar, is_null, size, write_string};

pub const NATIVES: &[NativeFunction] = &[
    function("getchar", |call| next_byte(call, standard(call, StreamId::INPUT)?)),
    function("getc", fgetc),
    function("fgetc", fgetc),
    function("ungetc", ungetc),
    function("fgets", fgets),
    function("gets", |call| gets(call, u64::MAX)),
    function("gets_s", |call| gets(call, size(call, 1))),
    function("getline", |call| read_delimited(call, b'\n', 2)),
    function("getdelim", |call| read_delimited(call, call.int(2) as u8, 3)),
    function("fread", fread),
    function("getch", read_key),
    function("kbhit", has_key),
    function("__read_answer", read_answer),
];

/// Consumes up to a delimiter, which is kept, but at most `limit` bytes.
fn take(
    call: &mut NativeCall,
    from: StreamId,
    delimiter: Option<u8>,
    limit: u64,
) -> Result<Vec<u8>, Stop> {
    let length = loop {
        let unread = from.unread(call);
        let ready = (unread.len() as u64).min(limit) as usize;
        match delimiter.and_then(|byte| memchr::memchr(byte, &unread[..ready])) {
            Some(index) => break index + 1,
            None if ready as u64 == limit || !from.read_more(call)? => break ready,
            None => {}
        }
    };
    let taken = from.unread(call)[..length].to_vec();
    from.consume(call, length).and(Ok(taken))
}

/// A line of standard input without its line break, or `None` at the end.
fn take_line(call: &mut NativeCall) -> Result<Option<Vec<u8>>, Stop> {
    let mut line = take(call, standard(call, StreamId::INPUT)?, Some(b'\n'), u64::MAX)?;
    let has_ended = line.is_empty();
    line.pop_if(|last| *last == b'\n');
    Ok((!has_ended).then_some(line))
}

#[inline]
fn next_byte(call: &mut NativeCall, from: StreamId) -> Outcome {
    if !call.files().is_untouched(from)
        && let Some((byte, position)) = call.files_mut().take_byte(from)
    {
        return show_at(from, call, position).and(Ok(Value::i64(byte.into())));
    }
    let Some(&byte) = from.unread(call).first() else { return from.read_more(call).and(Ok(EOF)) };
    from.consume(call, 1).and(Ok(Value::i64(byte.into())))
}

fn fgetc(call: &mut NativeCall) -> Outcome {
    stream(call, 0).and_then(|from| next_byte(call, from))
}

fn ungetc(call: &mut NativeCall) -> Outcome {
    let (id, byte) = (stream(call, 1)?, call.int(0) as u8);
    if call.int(0) == -1 {
        return Ok(EOF);
    }
    if id.target(call) == Some(Target::Input) {
        call.unread(byte);
    } else {
        id.change(call, |stream| stream.ahead.insert(0, byte));
        // Each byte that is put back moves all the others.
        call.charge(id.unread(call).len() as u64);
    }
    id.change(call, |stream| stream.has_ended = false);
    id.show_position(call).and(Ok(Value::i64(byte.into())))
}

fn fgets(call: &mut NativeCall) -> Outcome {
    let from = stream(call, 2)?;
    let Ok(limit) = u64::try_from(call.int(1) - 1) else { return Ok(NULL) };
    let line = take(call, from, Some(b'\n'), limit)?;
    let has_ended = line.is_empty() && limit > 0;
    if !has_ended {
        write_string(call, call.value(0), line)?;
    }
    check_stated_size(call, call.value(0), limit + 1);
    Ok(if has_ended { NULL } else { call.value(0) })
}

fn gets(call: &mut NativeCall, room: u64) -> Outcome {
    let Some(line) = take_line(call)? else { return Ok(NULL) };
    require_fit(call, room, line.len() as u64 + 1)?;
    write_string(call, call.value(0), line)?;
    check_stated_size(call, call.value(0), size(call, 1));
    Ok(call.value(0))
}

fn fread(call: &mut NativeCall) -> Outcome {
    let (from, wanted) = (stream(call, 3)?, product(call, 1));
    let bytes = take(call, from, None, wanted)?;
    call.write_bytes(call.value(0), &bytes)?;
    check_stated_size(call, call.value(0), wanted);
    Ok(Value::plain((bytes.len() as u64).checked_div(size(call, 1)).unwrap_or(0)))
}

/// `getline` and `getdelim`, whose block starts and grows as glibc's does.
fn read_delimited(call: &mut NativeCall, delimiter: u8, stream_index: usize) -> Outcome {
    const FIRST_CAPACITY: u64 = 120;
    let from = stream(call, stream_index)?;
    let size_t = integer_scalar(call.pointer_size(), false);
    let mut block = call.load(call.value(0), Scalar::Pointer)?;
    let capacity = match is_null(call, block) {
        true => 0,
        false => size_t.extend(call.load(call.value(1), size_t)?.bits) as u64,
    };
    let line = take(call, from, Some(delimiter), u64::MAX)?;
    let length = line.len();
    if capacity <= length as u64 {
        let capacity = if capacity == 0 { FIRST_CAPACITY } else { capacity };
        let grown = if capacity > length as u64 { capacity } else { capacity * 2 };
        let grown = grown.max(length as u64 + 1);
        block = resize(call, block, grown)?;
        if is_null(call, block) {
            return Ok(EOF);
        }
        call.store(call.value(0), Scalar::Pointer, block)?;
        call.store(call.value(1), size_t, Value::plain(grown))?;
    }
    if length == 0 {
        return Ok(EOF);
    }
    write_string(call, block, line)?;
    count(length)
}

/// On Windows a key comes from the console, past what `scanf` has left in `stdin`. Here they share
/// one input, so a call that wants a key passes over the line break after a number or a word. One
/// that only waits for a key is content with it.
fn read_key(call: &mut NativeCall) -> Outcome {
    let from = standard(call, StreamId::INPUT)?;
    if call.is_result_used() && call.is_after_scan() && from.unread(call).starts_with(b"\n") {
        // If the call now stops for input, it finds this done when it runs again.
        from.consume(call, 1)?;
    }
    let key = next_byte(call, from)?;
    Ok(if key.bits == u64::from(b'\n') { Value::i64(b'\r'.into()) } else { key })
}

/// A key cannot be pressed unasked, so this asks for one.
fn has_key(call: &mut NativeCall) -> Outcome {
    let from = standard(call, StreamId::INPUT)?;
    Ok(Value::i64((!from.unread(call).is_empty() || from.read_more(call)?).into()))
}

/// A line for `cs50.h`, in the array that is given, or else in a block that the library keeps. One
/// that does not fit in the array comes as an empty line.
fn read_answer(call: &mut NativeCall) -> Outcome {
    let Some(mut line) = take_line(call)? else { return Ok(NULL) };
    line.pop_if(|last| *last == b'\r');
    let mut place = call.value(0);
    if is_null(call, place) {
        let Some(block) = call.allocate(BlockKind::Kept, line.len() as u64 + 1) else {
            return Ok(NULL);
        };
        place = block;
    } else if line.len() as u64 >= size(call, 1) {
        line.clear();
    }
    write_string(call, place, line).and(Ok(place))
}
