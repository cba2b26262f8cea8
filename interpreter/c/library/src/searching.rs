//! The functions of `string.h` that compare, search and split.
//!
//! They stop at the first byte that settles the answer, and check only the bytes up to it. Each
//! scans the object's bytes directly, and falls back on a checked load, which raises the fault,
//! where the object ends or a byte is unset.

use std::convert::identity;

use stackbook_ir::{PLAIN, Scalar, Value};
use stackbook_machine::{NativeCall, NativeFunction, Stop};

use super::strings::terminate;
use super::{NULL, Outcome, count, found_at, function, is_null, reader, size};

pub const NATIVES: &[NativeFunction] = &[
    reader("strcmp", |call| compare::<true>(call, u64::MAX, identity)),
    reader("strcoll", |call| compare::<true>(call, u64::MAX, identity)),
    reader("strncmp", |call| compare::<true>(call, size(call, 2), identity)),
    reader("strcasecmp", |call| compare::<true>(call, u64::MAX, lower)),
    reader("strncasecmp", |call| compare::<true>(call, size(call, 2), lower)),
    reader("memcmp", |call| compare::<false>(call, size(call, 2), identity)),
    reader("memchr", memchr),
    reader("strchr", strchr),
    reader("strrchr", strrchr),
    reader("strstr", strstr),
    reader("strspn", |call| count(span(call, call.value(0), true)?.0)),
    reader("strcspn", |call| count(span(call, call.value(0), false)?.0)),
    reader("strpbrk", strpbrk),
    function("strtok_r", strtok_r),
    function("strsep", strsep),
];

fn lower(byte: u8) -> u8 {
    byte.to_ascii_lowercase()
}

fn load_byte(call: &mut NativeCall, start: Value, index: usize) -> Result<u8, Stop> {
    Ok(call.load(start.offset(index as i64), Scalar::U8)?.bits as u8)
}

/// The bytes of an object from `index` to `limit`, with their states.
#[inline(always)]
fn window<'a>(
    call: &'a NativeCall,
    start: Value,
    index: usize,
    limit: u64,
) -> (&'a [u8], &'a [u8]) {
    let (data, state) = call.rest_of_object(start.offset(index as i64));
    let length = (data.len() as u64).min(limit - index as u64) as usize;
    (&data[..length], &state[..length])
}

/// The difference between the first bytes that differ, as glibc gives it. `TEXT` ends at a zero.
fn compare<const TEXT: bool>(
    call: &mut NativeCall,
    limit: u64,
    fold: impl Fn(u8) -> u8,
) -> Outcome {
    let (first, second) = (call.value(0), call.value(1));
    let settles = |a: u8, b: u8| fold(a) != fold(b) || (TEXT && a == 0);
    let mut index = 0;
    let (a, b) = loop {
        let ((a, a_set), (b, b_set)) =
            (window(call, first, index, limit), window(call, second, index, limit));
        let length = a.len().min(b.len());
        let is_set = |at: usize| a_set[at] != 0 && b_set[at] != 0;
        let stop = (same_words([a, b, a_set, b_set])..length)
            .find(|&at| settles(a[at], b[at]) || !is_set(at));
        index += stop.unwrap_or(length);
        let (a, b) = match stop {
            Some(at) if is_set(at) => break (a[at], b[at]),
            None if index as u64 == limit => break (0, 0),
            _ => (load_byte(call, first, index)?, load_byte(call, second, index)?),
        };
        if settles(a, b) {
            break (a, b);
        }
        index += 1;
    };
    if limit == u64::MAX {
        call.require_row_for_reading(first, index as u64 + 1)?;
        call.require_row_for_reading(second, index as u64 + 1)?;
    }
    call.charge(index as u64);
    Ok(Value::i64(i64::from(fold(a)) - i64::from(fold(b))))
}

/// Of two objects' data and then their states, how many bytes are the same, set and not zero, as
/// far as whole words show.
#[inline(always)]
fn same_words(planes: [&[u8]; 4]) -> usize {
    let zeros = |word: u64| word.wrapping_sub(PLAIN) & !word & PLAIN << 7;
    let mut passed = 0;
    while let [Some(a), Some(b), Some(a_set), Some(b_set)] =
        planes.map(|it| it.get(passed..)?.first_chunk().copied().map(u64::from_le_bytes))
    {
        let stops = (a ^ b) | zeros(a) | zeros(a_set) | zeros(b_set);
        if stops != 0 {
            return passed + stops.trailing_zeros() as usize / 8;
        }
        passed += 8;
    }
    passed
}

/// The first of `limit` bytes that is wanted, and its index.
fn find(
    call: &mut NativeCall,
    start: Value,
    limit: u64,
    wanted: impl Fn(u8) -> bool,
) -> Result<Option<(usize, u8)>, Stop> {
    let mut index = 0;
    let found = loop {
        let (data, state) = window(call, start, index, limit);
        let stop = data.iter().zip(state).position(|(&byte, &set)| wanted(byte) || set == 0);
        index += stop.unwrap_or(data.len());
        let byte = match stop {
            Some(at) if state[at] != 0 => data[at],
            None if index as u64 == limit => break None,
            _ => load_byte(call, start, index)?,
        };
        if wanted(byte) {
            break Some((index, byte));
        }
        index += 1;
    };
    if limit == u64::MAX {
        call.require_row_for_reading(start, index as u64 + 1)?;
    }
    call.charge(index as u64);
    Ok(found)
}

/// Skips characters that are, or are not, in the second argument. Gives the index and the byte
/// that ended the run.
fn span(call: &mut NativeCall, text: Value, inside: bool) -> Result<(usize, u8), Stop> {
    let mut ends = [inside; 256];
    for &member in call.string(call.value(1))? {
        ends[usize::from(member)] = !inside;
    }
    ends[0] = true;
    Ok(find(call, text, u64::MAX, |byte| ends[usize::from(byte)])?.unwrap_or_default())
}

fn memchr(call: &mut NativeCall) -> Outcome {
    let (start, wanted) = (call.value(0), call.int(1) as u8);
    let found = find(call, start, size(call, 2), |byte| byte == wanted)?;
    found_at(start, found.map(|(index, _)| index))
}

fn strchr(call: &mut NativeCall) -> Outcome {
    let (text, wanted) = (call.value(0), call.int(1) as u8);
    let found = find(call, text, u64::MAX, |byte| byte == wanted || byte == 0)?;
    found_at(text, found.filter(|&(_, byte)| byte == wanted).map(|(index, _)| index))
}

fn strrchr(call: &mut NativeCall) -> Outcome {
    let (text, wanted) = (call.value(0), call.int(1) as u8);
    let bytes = call.string(text)?;
    found_at(text, if wanted == 0 { Some(bytes.len()) } else { memchr::memrchr(wanted, bytes) })
}

/// Looks at windows that double in size, so that an early match in a long text is cheap. They
/// overlap by the length of the part.
fn strstr(call: &mut NativeCall) -> Outcome {
    let (text, part) = (call.value(0), call.value(1));
    let part_length = call.string_length(part, u64::MAX)?;
    let (mut window, mut limit) = (text, part_length as u64 + 256);
    loop {
        let length = call.string_length(window, limit)?;
        let found = memchr::memmem::find(call.peek(window, length), call.peek(part, part_length));
        if found.is_some() || (length as u64) < limit {
            return found_at(window, found);
        }
        (window, limit) = (window.offset((length - part_length) as i64), limit * 2);
    }
}

fn strpbrk(call: &mut NativeCall) -> Outcome {
    let (index, byte) = span(call, call.value(0), false)?;
    found_at(call.value(0), (byte != 0).then_some(index))
}

/// Ends a field at its separator. Gives where the field ends, and whether more text follows.
fn cut(call: &mut NativeCall, field: Value) -> Result<(Value, bool), Stop> {
    let (length, byte) = span(call, field, false)?;
    if byte != 0 {
        terminate(call, field, length)?;
    }
    Ok((field.offset(length as i64), byte != 0))
}

fn strtok_r(call: &mut NativeCall) -> Outcome {
    let (mut text, rest) = (call.value(0), call.value(2));
    if is_null(call, text) {
        text = call.load(rest, Scalar::Pointer)?;
    }
    let (skipped, first) = span(call, text, true)?;
    let word = text.offset(skipped as i64);
    let (end, more) = cut(call, word)?;
    call.store(rest, Scalar::Pointer, end.offset(more.into()))?;
    Ok(if first == 0 { NULL } else { word })
}

fn strsep(call: &mut NativeCall) -> Outcome {
    let field = call.load(call.value(0), Scalar::Pointer)?;
    if !is_null(call, field) {
        let (end, more) = cut(call, field)?;
        call.store(call.value(0), Scalar::Pointer, if more { end.offset(1) } else { NULL })?;
    }
    Ok(field)
}
