//! The functions of `stdio.h` that write.

use stackbook_ir::{Scalar, Value};
use stackbook_machine::{NativeCall, NativeFunction, Stop, Stream};
use stackbook_source::{Diagnostic, ErrorKind};

use super::allocation::{allocate, product};
use super::arguments::{Extras, output_stream};
use super::{
    EOF, NOTHING, Outcome, address, count, function, integer_scalar, is_null, size, write_string,
};
use crate::digits::Field;
use crate::{MAX_FIELD_WIDTH, MAX_FORMATTED_BYTES};
use stackbook_c_headers::format::printing::{Amount, Conversion};
use stackbook_c_headers::format::{Class, Length, quoted};

pub const NATIVES: &[NativeFunction] = &[
    function("printf", |call| print::<false>(call, Stream::Output, 0)),
    function("vprintf", |call| print::<true>(call, Stream::Output, 0)),
    function("fprintf", |call| print::<false>(call, output_stream(call, 0)?, 1)),
    function("vfprintf", |call| print::<true>(call, output_stream(call, 0)?, 1)),
    function("sprintf", |call| print_into::<false>(call, u64::MAX, 1)),
    function("vsprintf", |call| print_into::<true>(call, u64::MAX, 1)),
    function("snprintf", |call| print_into::<false>(call, size(call, 1), 2)),
    function("vsnprintf", |call| print_into::<true>(call, size(call, 1), 2)),
    function("asprintf", asprintf),
    function("putchar", |call| put_byte(call, Stream::Output)),
    function("putc", |call| put_byte(call, output_stream(call, 1)?)),
    function("fputc", |call| put_byte(call, output_stream(call, 1)?)),
    function("puts", puts),
    function("fputs", fputs),
    function("fwrite", fwrite),
    function("fflush", |_| NOTHING),
    function("fclose", |_| NOTHING),
    function("ferror", |_| NOTHING),
    function("setbuf", |_| NOTHING),
    function("setvbuf", |_| NOTHING),
    function("show", |call| {
        call.show();
        super::NOTHING
    }),
];

fn put_byte(call: &mut NativeCall, stream: Stream) -> Outcome {
    let byte = call.int(0) as u8;
    call.print(stream, &[byte]);
    Ok(Value::i64(byte.into()))
}

fn puts(call: &mut NativeCall) -> Outcome {
    let length = call.string(call.value(0))?.len();
    call.print_memory(Stream::Output, call.value(0), length);
    call.print(Stream::Output, b"\n");
    count(length + 1)
}

fn fputs(call: &mut NativeCall) -> Outcome {
    let length = call.string(call.value(0))?.len();
    call.print_memory(output_stream(call, 1)?, call.value(0), length);
    count(1)
}

fn fwrite(call: &mut NativeCall) -> Outcome {
    let length = call.bytes(call.value(0), product(call, 1))?.len();
    call.print_memory(output_stream(call, 3)?, call.value(0), length);
    Ok(Value::plain(if length == 0 { 0 } else { size(call, 2) }))
}

fn print<const LISTED: bool>(call: &mut NativeCall, stream: Stream, format: usize) -> Outcome {
    let text = formatted::<LISTED>(call, format)?;
    call.print(stream, &text);
    count(text.len())
}

fn print_into<const LISTED: bool>(call: &mut NativeCall, room: u64, format: usize) -> Outcome {
    let mut text = formatted::<LISTED>(call, format)?;
    let length = text.len();
    if room > 0 {
        text.truncate((room - 1).min(length as u64) as usize);
        write_string(call, call.value(0), text)?;
    }
    count(length)
}

fn asprintf(call: &mut NativeCall) -> Outcome {
    let text = formatted::<false>(call, 1)?;
    let length = text.len();
    let block = allocate(call, length as u64 + 1);
    if is_null(call, block) {
        return Ok(EOF);
    }
    write_string(call, block, text)?;
    call.store(call.value(0), Scalar::Pointer, block)?;
    count(length)
}

/// The text for the format at an index of the call.
fn formatted<const LISTED: bool>(call: &mut NativeCall, index: usize) -> Result<Vec<u8>, Stop> {
    let format = call.string(call.value(index))?.to_vec();
    let extras = Extras::after::<LISTED>(call, index);
    let mut printer = Printer { call, extras, out: Vec::with_capacity(format.len() + 32) };
    let mut at = 0;
    while let Some(conversion) = Conversion::next(&format, at) {
        printer.out.extend_from_slice(&format[at..conversion.range.start]);
        printer.convert(&conversion, &format[conversion.range.clone()])?;
        if printer.out.len() > MAX_FORMATTED_BYTES {
            let message = format!("One call may format at most {} MiB.", MAX_FORMATTED_BYTES >> 20);
            return Err(Diagnostic::new(ErrorKind::LimitExceeded, message).into());
        }
        at = conversion.range.end;
    }
    printer.out.extend_from_slice(&format[at..]);
    printer.call.charge(printer.out.len() as u64);
    Ok(printer.out)
}

struct Printer<'a, 'b> {
    call: &'a mut NativeCall<'b>,
    extras: Extras,
    out: Vec<u8>,
}

impl Printer<'_, '_> {
    fn convert(&mut self, conversion: &Conversion, text: &[u8]) -> Result<(), Stop> {
        let Some(class) = conversion.class() else { return self.no_conversion(conversion, text) };
        let field = self.field(conversion, text)?;
        let size = conversion.length.integer_size(self.call.pointer_size());
        let integer = integer_scalar(size, class != Class::Unsigned);
        let passed_as = match class {
            Class::Signed | Class::Unsigned => integer,
            Class::Character => Scalar::I32,
            Class::Float => Scalar::F64,
            Class::String | Class::Pointer | Class::Count => Scalar::Pointer,
        };
        let value = self.extras.next(self.call, passed_as, text)?;
        let (call, out) = (&mut *self.call, &mut self.out);
        let (wide, limit) =
            (conversion.length == Length::Long, field.precision.unwrap_or(usize::MAX));
        match class {
            Class::Signed => field.signed(integer.extend(value.bits), out),
            Class::Unsigned => field.unsigned(integer.extend(value.bits) as u64, out),
            Class::Float => field.float(f64::from_bits(value.bits), out),
            Class::Pointer => field.pointer(address(call, value), out),
            Class::Character if wide => field.text(character(value).to_string().as_bytes(), out),
            Class::Character => field.text(&[value.bits as u8], out),
            Class::String if wide => field.text(wide_string(call, value, limit)?.as_bytes(), out),
            Class::String => {
                let length = call.string_length(value, limit as u64)?;
                field.text(call.peek(value, length), out);
            }
            Class::Count => call.store(value, integer, Value::plain(out.len() as u64))?,
        }
        Ok(())
    }

    /// As in glibc, what is not a conversion is printed as it stands.
    fn no_conversion(&mut self, conversion: &Conversion, text: &[u8]) -> Result<(), Stop> {
        match conversion.letter {
            b'$' => {
                let message =
                    format!("Numbered arguments such as {} are not supported.", quoted(text));
                return Err(Diagnostic::new(ErrorKind::Unsupported, message).into());
            }
            b'%' => self.out.push(b'%'),
            0 => {}
            _ => self.out.extend_from_slice(text),
        }
        Ok(())
    }

    fn field(&mut self, conversion: &Conversion, text: &[u8]) -> Result<Field, Stop> {
        let mut amount = |amount| match amount {
            Amount::Absent => Ok(None),
            Amount::Given(number) => Ok(Some(i64::try_from(number).unwrap_or(i64::MAX))),
            Amount::Star => {
                let value = self.extras.next(self.call, Scalar::I32, text);
                value.map(|value| Some(Scalar::I32.extend(value.bits)))
            }
        };
        let width = amount(conversion.width)?.unwrap_or(0);
        let precision = amount(conversion.precision)?.and_then(|it| usize::try_from(it).ok());
        let mut flags = conversion.flags;
        flags.left |= width < 0;
        let (width, letter) = (width.unsigned_abs() as usize, conversion.letter);
        // A string's precision only shortens it.
        if width.max(precision.filter(|_| letter != b's').unwrap_or(0)) > MAX_FIELD_WIDTH {
            let message = format!(
                "{} asks for a width or precision of more than {MAX_FIELD_WIDTH}.",
                quoted(text)
            );
            return Err(Diagnostic::new(ErrorKind::LimitExceeded, message).into());
        }
        Ok(Field { flags, width, precision, letter })
    }
}

fn character(wide: Value) -> char {
    char::from_u32(wide.bits as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// A string of `wchar_t` as at most `limit` bytes of UTF-8.
fn wide_string(call: &mut NativeCall, mut next: Value, limit: usize) -> Result<String, Stop> {
    let mut text = String::new();
    while text.len() < limit {
        let character = character(call.load(next, Scalar::U32)?);
        if character == '\0' || text.len() + character.len_utf8() > limit {
            break;
        }
        text.push(character);
        next = next.offset(4);
    }
    Ok(text)
}
