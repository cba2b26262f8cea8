//! The functions of `stdio.h` that read.
//!
//! A call that needs more input stops and later runs again from its start. So each one first
//! decides how much it will take, and only then consumes and stores.

use stackbook_ir::{Scalar, Value};
use stackbook_machine::{NativeCall, NativeFunction, Stop};
use stackbook_source::{Diagnostic, ErrorKind};

use super::allocation::{product, resize};
use super::arguments::{Extras, STDIN, require_stdin};
use super::{
    EOF, NULL, Outcome, address, count, function, integer_scalar, is_null, set_variable, size,
    write_string,
};
use stackbook_c_headers::format::scanning::{Item, Scan, scan};
use stackbook_c_headers::format::{Class, Expected, Length};

pub const NATIVES: &[NativeFunction] = &[
    function("scanf", |call| scan_input::<false>(call, 0)),
    function("vscanf", |call| scan_input::<true>(call, 0)),
    function("fscanf", |call| require_stdin(call, 0).and_then(|()| scan_input::<false>(call, 1))),
    function("vfscanf", |call| require_stdin(call, 0).and_then(|()| scan_input::<true>(call, 1))),
    function("sscanf", scan_string::<false>),
    function("vsscanf", scan_string::<true>),
    function("getchar", getchar),
    function("getc", fgetc),
    function("fgetc", fgetc),
    function("ungetc", ungetc),
    function("fgets", fgets),
    function("gets", gets),
    function("getline", |call| read_delimited(call, b'\n', 2)),
    function("getdelim", |call| read_delimited(call, call.int(2) as u8, 3)),
    function("fread", fread),
    function("__is_drained", is_drained),
];

/// Stops the call to get more input or, if there will be none, notes that for `feof`.
fn run_into_end(call: &mut NativeCall) -> Result<(), Stop> {
    call.more_input()?;
    set_variable(call, "__input_ended", 1);
    Ok(())
}

/// Consumes up to a delimiter, which is kept, but at most `limit` bytes.
fn take(call: &mut NativeCall, delimiter: Option<u8>, limit: u64) -> Result<Vec<u8>, Stop> {
    let available = (call.input().len() as u64).min(limit) as usize;
    let found = delimiter.and_then(|byte| memchr::memchr(byte, &call.input()[..available]));
    if found.is_none() && (available as u64) < limit {
        run_into_end(call)?;
    }
    let taken = call.input()[..found.map_or(available, |index| index + 1)].to_vec();
    call.consume_input(taken.len());
    Ok(taken)
}

fn is_drained(call: &mut NativeCall) -> Outcome {
    let is_stdin = address(call, call.value(0)) == STDIN;
    Ok(Value::i64((is_stdin && call.input().is_empty() && call.more_input().is_ok()).into()))
}

fn getchar(call: &mut NativeCall) -> Outcome {
    let Some(&byte) = call.input().first() else { return run_into_end(call).and(Ok(EOF)) };
    call.consume_input(1);
    Ok(Value::i64(byte.into()))
}

fn fgetc(call: &mut NativeCall) -> Outcome {
    require_stdin(call, 0)?;
    getchar(call)
}

fn ungetc(call: &mut NativeCall) -> Outcome {
    require_stdin(call, 1)?;
    if call.int(0) == -1 {
        return Ok(EOF);
    }
    let byte = call.int(0) as u8;
    call.unread(byte);
    Ok(Value::i64(byte.into()))
}

fn fgets(call: &mut NativeCall) -> Outcome {
    require_stdin(call, 2)?;
    let Ok(limit) = u64::try_from(call.int(1) - 1) else { return Ok(NULL) };
    let line = take(call, Some(b'\n'), limit)?;
    if line.is_empty() && limit > 0 {
        return Ok(NULL);
    }
    write_string(call, call.value(0), line)?;
    Ok(call.value(0))
}

fn gets(call: &mut NativeCall) -> Outcome {
    let mut line = take(call, Some(b'\n'), u64::MAX)?;
    if line.is_empty() {
        return Ok(NULL);
    }
    line.pop_if(|last| *last == b'\n');
    write_string(call, call.value(0), line)?;
    Ok(call.value(0))
}

fn fread(call: &mut NativeCall) -> Outcome {
    require_stdin(call, 3)?;
    let bytes = take(call, None, product(call, 1))?;
    call.write_bytes(call.value(0), &bytes)?;
    Ok(Value::plain((bytes.len() as u64).checked_div(size(call, 1)).unwrap_or(0)))
}

/// `getline` and `getdelim`, whose block starts and grows as glibc's does.
fn read_delimited(call: &mut NativeCall, delimiter: u8, stream: usize) -> Outcome {
    const FIRST_CAPACITY: u64 = 120;
    require_stdin(call, stream)?;
    let size_t = integer_scalar(call.pointer_size(), false);
    let mut block = call.load(call.value(0), Scalar::Pointer)?;
    let capacity = match is_null(call, block) {
        true => 0,
        false => size_t.extend(call.load(call.value(1), size_t)?.bits) as u64,
    };
    let line = take(call, Some(delimiter), u64::MAX)?;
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

fn scan_input<const LISTED: bool>(call: &mut NativeCall, index: usize) -> Outcome {
    let format = call.string(call.value(index))?.to_vec();
    let scan = checked_scan(call, &format, call.input())?;
    if scan.reached_end {
        run_into_end(call)?;
    }
    call.consume_input(scan.consumed);
    store_all(call, Extras::after::<LISTED>(call, index), &format, scan)
}

fn scan_string<const LISTED: bool>(call: &mut NativeCall) -> Outcome {
    let format = call.string(call.value(1))?.to_vec();
    let length = call.string_length(call.value(0), u64::MAX)?;
    let scan = checked_scan(call, &format, call.peek(call.value(0), length))?;
    store_all(call, Extras::after::<LISTED>(call, 1), &format, scan)
}

fn checked_scan(call: &NativeCall, format: &[u8], input: &[u8]) -> Result<Scan, Stop> {
    scan(format, input, call.pointer_size())
        .map_err(|why| Diagnostic::new(ErrorKind::TypeError, why).into())
}

fn store_all(call: &mut NativeCall, mut extras: Extras, format: &[u8], scan: Scan) -> Outcome {
    for (Expected { range, class, length }, item) in scan.items {
        let place = extras.next(call, Scalar::Pointer, &format[range])?;
        let integer = match class {
            Class::Pointer => Scalar::Pointer,
            _ => integer_scalar(length.integer_size(call.pointer_size()), false),
        };
        match item {
            Item::Integer(value) => call.store(place, integer, Value::plain(value))?,
            Item::Float(value) if length == Length::Plain => {
                call.store(place, Scalar::F32, Value::f32(value as f32))?;
            }
            Item::Float(value) => call.store(place, Scalar::F64, Value::f64(value))?,
            Item::Text(_) if length == Length::Long => {
                let message = "Reading wide characters is not supported.";
                return Err(Diagnostic::new(ErrorKind::Unsupported, message).into());
            }
            Item::Text(text) if class == Class::Character => call.write_bytes(place, &text)?,
            Item::Text(text) => write_string(call, place, text)?,
        }
    }
    Ok(Value::i64(scan.result))
}
