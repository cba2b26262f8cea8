//! The functions of `stdio.h` that write.

use stackbook_ir::{Scalar, Value};
use stackbook_machine::{NativeCall, NativeFunction, StreamId};
use stackbook_source::{Diagnostic, ErrorKind};

use crate::allocation::{allocate, product};
use crate::bounds::{check_stated_size, require_fit};
use crate::descriptors::{bytes_to_write, descriptor, write};
use crate::file_errors::settle;
use crate::printing::{formatted, formatted_for};
use crate::streams::{StreamAccess, show_at, standard, stream};
use crate::{EOF, Outcome, address, count, function, is_null, size, write_string};

pub const NATIVES: &[NativeFunction] = &[
    function("printf", |call| print::<false>(call, standard(call, StreamId::OUTPUT)?, 0)),
    function("vprintf", |call| print::<true>(call, standard(call, StreamId::OUTPUT)?, 0)),
    function("fprintf", |call| stream(call, 0).and_then(|to| print::<false>(call, to, 1))),
    function("vfprintf", |call| stream(call, 0).and_then(|to| print::<true>(call, to, 1))),
    function("dprintf", print_to_descriptor::<false>),
    function("vdprintf", print_to_descriptor::<true>),
    function("sprintf", |call| print_into::<false>(call, u64::MAX, 1)),
    function("vsprintf", |call| print_into::<true>(call, u64::MAX, 1)),
    function("snprintf", print_at_most::<false>),
    function("vsnprintf", print_at_most::<true>),
    function("sprintf_s", print_all_within::<false>),
    function("vsprintf_s", print_all_within::<true>),
    function("asprintf", print_to_new_block::<false>),
    function("vasprintf", print_to_new_block::<true>),
    function("putchar", |call| put_byte(call, standard(call, StreamId::OUTPUT)?)),
    function("putc", fputc),
    function("fputc", fputc),
    function("puts", puts),
    function("fputs", fputs),
    function("fwrite", fwrite),
];

fn put_byte(call: &mut NativeCall, to: StreamId) -> Outcome {
    let byte = call.int(0) as u8;
    if !call.files().is_untouched(to)
        && let Some(position) = call.change_files(|files| files.append_byte(to, byte))
    {
        return show_at(to, call, position).and(Ok(Value::i64(byte.into())));
    }
    Ok(if to.write(call, &[byte])? { Value::i64(byte.into()) } else { EOF })
}

fn fputc(call: &mut NativeCall) -> Outcome {
    stream(call, 1).and_then(|to| put_byte(call, to))
}

fn puts(call: &mut NativeCall) -> Outcome {
    let to = standard(call, StreamId::OUTPUT)?;
    let length = call.string(call.value(0))?.len();
    let is_written = to.write_memory(call, call.value(0), length)? && to.write(call, b"\n")?;
    if is_written { count(length + 1) } else { Ok(EOF) }
}

fn fputs(call: &mut NativeCall) -> Outcome {
    let to = stream(call, 1)?;
    let length = call.string(call.value(0))?.len();
    if to.write_memory(call, call.value(0), length)? { count(1) } else { Ok(EOF) }
}

fn fwrite(call: &mut NativeCall) -> Outcome {
    let to = stream(call, 3)?;
    let bytes = bytes_to_write(call, to.descriptor(call), call.value(0), product(call, 1))?;
    let is_written = !bytes.is_empty() && to.write(call, &bytes)?;
    Ok(Value::plain(if is_written { size(call, 2) } else { 0 }))
}

fn print<const LISTED: bool>(call: &mut NativeCall, to: StreamId, format: usize) -> Outcome {
    let text = formatted::<LISTED>(call, format)?;
    if to.write(call, &text)? { count(text.len()) } else { Ok(EOF) }
}

fn print_to_descriptor<const LISTED: bool>(call: &mut NativeCall) -> Outcome {
    let text = formatted::<LISTED>(call, 1)?;
    let written = write(call, descriptor(call, 0), &text);
    settle(call, written)?.map_or(Ok(EOF), |()| count(text.len()))
}

fn print_into<const LISTED: bool>(call: &mut NativeCall, room: u64, format: usize) -> Outcome {
    let destination = address(call, call.value(0));
    let (mut text, clearance) = formatted_for::<LISTED>(call, format, destination)?;
    let length = text.len();
    if room > 0 {
        text.truncate((room - 1).min(length as u64) as usize);
        if text.len() as u64 >= clearance {
            let message = format!("{} writes over a string that it prints.", call.subject());
            let help = "With gcc the result is scrambled. Print into another array, and copy that.";
            call.warn(Diagnostic::new(ErrorKind::OutOfBounds, message).help(help));
        }
        write_string(call, call.value(0), text)?;
    }
    count(length)
}

fn print_at_most<const LISTED: bool>(call: &mut NativeCall) -> Outcome {
    let length = print_into::<LISTED>(call, size(call, 1), 2)?;
    check_stated_size(call, call.value(0), size(call, 1));
    Ok(length)
}

fn print_all_within<const LISTED: bool>(call: &mut NativeCall) -> Outcome {
    let length = print_at_most::<LISTED>(call)?;
    require_fit(call, size(call, 1), length.bits + 1).and(Ok(length))
}

fn print_to_new_block<const LISTED: bool>(call: &mut NativeCall) -> Outcome {
    let text = formatted::<LISTED>(call, 1)?;
    let length = text.len();
    let block = allocate(call, length as u64 + 1);
    if is_null(call, block) {
        return Ok(EOF);
    }
    write_string(call, block, text)?;
    call.store(call.value(0), Scalar::Pointer, block)?;
    count(length)
}
