//! Turns a `printf` format and its arguments into text.

use stackbook_c_headers::format::printing::{Amount, Conversion};
use stackbook_c_headers::format::{Class, Length, quoted};
use stackbook_ir::{Scalar, Value};
use stackbook_machine::{NativeCall, Stop};
use stackbook_source::{Diagnostic, ErrorKind};

use crate::arguments::Extras;
use crate::digits::Field;
use crate::errors::error_text;
use crate::{MAX_FIELD_WIDTH, MAX_FORMATTED_BYTES, address, integer_scalar};

/// The text for the format at an index of the call.
#[inline]
pub fn formatted<const LISTED: bool>(call: &mut NativeCall, index: usize) -> Result<Vec<u8>, Stop> {
    formatted_for::<LISTED>(call, index, u64::MAX).map(|(text, _)| text)
}

/// As [`formatted`], for text that will be stored at `destination`. Also gives how many bytes fit
/// there before a string that it was made from.
pub fn formatted_for<const LISTED: bool>(
    call: &mut NativeCall,
    index: usize,
    destination: u64,
) -> Result<(Vec<u8>, u64), Stop> {
    let format = call.string(call.value(index))?.to_vec();
    let extras = Extras::after::<LISTED>(call, index)?;
    let out = Vec::with_capacity(format.len() + 32);
    let mut long_doubles = Vec::new();
    let is_numbered =
        format.contains(&b'$') && Conversion::all(&format).any(|it| it.position.is_some());
    if is_numbered {
        let long = Conversion::all(&format).filter(Conversion::is_long_double);
        long_doubles.extend(long.filter_map(|it| it.position));
        long_doubles.sort_unstable();
        long_doubles.dedup();
    }
    let mut printer = Printer {
        call,
        first: extras,
        long_doubles,
        extras,
        out,
        destination,
        clearance: u64::MAX,
    };
    printer.note_source(printer.call.value(index), format.len() + 1);
    let mut at = 0;
    while let Some(conversion) = Conversion::next(&format, at) {
        printer.out.extend_from_slice(&format[at..conversion.range.start]);
        printer.convert(&conversion, &format[conversion.range.clone()])?;
        if printer.out.len() > MAX_FORMATTED_BYTES {
            let message = format!("One call may format at most {} MiB.", MAX_FORMATTED_BYTES >> 20);
            return Err(Diagnostic::new(ErrorKind::LimitExceeded, message).into());
        }
        // Where it goes, there will be a second copy.
        printer.call.require_room_to_copy(2 * printer.out.len())?;
        at = conversion.range.end;
    }
    printer.out.extend_from_slice(&format[at..]);
    if !is_numbered {
        printer.extras.use_up(printer.call, index)?;
    }
    printer.call.charge(printer.out.len() as u64);
    Ok((printer.out, printer.clearance))
}

struct Printer<'a, 'b> {
    call: &'a mut NativeCall<'b>,
    first: Extras,
    /// Which of the numbered arguments take two slots.
    long_doubles: Vec<usize>,
    extras: Extras,
    out: Vec<u8>,
    destination: u64,
    clearance: u64,
}

impl Printer<'_, '_> {
    fn note_source(&mut self, source: Value, size: usize) {
        let start = address(self.call, source);
        if size > 0 && start + size as u64 > self.destination {
            self.clearance = self.clearance.min(start.saturating_sub(self.destination));
        }
    }

    /// Makes the argument of this number the next.
    fn seek(&mut self, position: Option<usize>) {
        if let Some(number) = position {
            let wide = self.long_doubles.partition_point(|&it| it < number);
            self.extras = self.first.skipping(number - 1 + wide);
        }
    }

    fn convert(&mut self, conversion: &Conversion, text: &[u8]) -> Result<(), Stop> {
        let Some(class) = conversion.class() else { return self.no_conversion(conversion, text) };
        let field = self.field(conversion, text)?;
        self.seek(conversion.position);
        let size = conversion.length.integer_size(self.call.pointer_size());
        let integer = integer_scalar(size, class != Class::Unsigned);
        let passed_as = match class {
            Class::Signed | Class::Unsigned => integer,
            Class::Character => Scalar::I32,
            Class::Float => {
                let is_long = conversion.is_long_double();
                field.float(self.extras.next_real(self.call, is_long, text)?, &mut self.out);
                return Ok(());
            }
            Class::String | Class::Pointer | Class::Count => Scalar::Pointer,
        };
        let value = self.extras.next(self.call, passed_as, text)?;
        let (call, out) = (&mut *self.call, &mut self.out);
        let (wide, limit) =
            (conversion.length == Length::Long, field.precision.unwrap_or(usize::MAX));
        match class {
            Class::Signed => field.signed(integer.extend(value.bits), out),
            Class::Unsigned => field.unsigned(integer.extend(value.bits) as u64, out),
            Class::Float => {}
            Class::Pointer => field.pointer(address(call, value), out),
            Class::Character if wide => field.text(character(value).to_string().as_bytes(), out),
            Class::Character => field.text(&[value.bits as u8], out),
            Class::String if wide => field.text(wide_string(call, value, limit)?.as_bytes(), out),
            Class::String => {
                let length = call.string_length(value, limit as u64)?;
                call.require_room_to_copy(length)?;
                field.text(call.peek(value, length), out);
                self.note_source(value, limit.min(length + 1));
            }
            Class::Count => call.store(value, integer, Value::plain(out.len() as u64))?,
        }
        Ok(())
    }

    /// As in glibc, what is not a conversion is printed as it stands.
    fn no_conversion(&mut self, conversion: &Conversion, text: &[u8]) -> Result<(), Stop> {
        match conversion.letter {
            b'm' => {
                let (field, said) = (self.field(conversion, text)?, error_text(errno(self.call)?));
                let length = said.len().min(field.precision.unwrap_or(usize::MAX));
                field.text(&said.as_bytes()[..length], &mut self.out);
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
            Amount::Star(position) => {
                self.seek(position);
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

/// It exists only if the program names it, or has a literal that holds `%m`.
fn errno(call: &mut NativeCall) -> Result<i64, Stop> {
    let (program, name) = (call.program, call.program.find_name("errno"));
    let mut named = program.statics().iter().filter(|it| name.is_some() && it.name == name);
    let Some(variable) = named.find(|it| program.sources.get(it.span.source).built_in) else {
        let message =
            "`%m` is not supported in a format that is put together while the program runs.";
        return Err(Diagnostic::new(ErrorKind::Unsupported, message).into());
    };
    Ok(Scalar::I32.extend(call.load(Value::plain(variable.address.into()), Scalar::I32)?.bits))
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
