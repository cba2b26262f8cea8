//! `scanf` and its kin: what the format matched goes to the arguments.

use stackbook_c_headers::format::scanning::{Item, Match, Scan, scan};
use stackbook_c_headers::format::{Class, Expected, Length, quoted};
use stackbook_ir::{Scalar, Value};
use stackbook_machine::{NativeCall, NativeFunction, Stop, StreamId, Target};
use stackbook_source::{Diagnostic, ErrorKind, wide_text_advice};

use crate::arguments::Extras;
use crate::bounds::check_stated_size;
use crate::errors::Errno;
use crate::streams::{StreamAccess, standard, stream};
use crate::wide::store_real;
use crate::{Outcome, function, integer_scalar, write_string};

pub const NATIVES: &[NativeFunction] = &[
    function("scanf", scan_input::<false, false>),
    function("vscanf", scan_input::<true, false>),
    function("scanf_s", scan_input::<false, true>),
    function("vscanf_s", scan_input::<true, true>),
    function("fscanf", scan_file::<false, false>),
    function("vfscanf", scan_file::<true, false>),
    function("fscanf_s", scan_file::<false, true>),
    function("vfscanf_s", scan_file::<true, true>),
    function("sscanf", scan_string::<false, false>),
    function("vsscanf", scan_string::<true, false>),
    function("sscanf_s", scan_string::<false, true>),
    function("vsscanf_s", scan_string::<true, true>),
];

/// The arguments after a format. If `is_sized`, each place for text is followed by its size.
struct Places {
    extras: Extras,
    is_sized: bool,
}

fn scan_input<const LISTED: bool, const SIZED: bool>(call: &mut NativeCall) -> Outcome {
    let places = Places { extras: Extras::after::<LISTED>(call, 0)?, is_sized: SIZED };
    scan_stream(call, standard(call, StreamId::INPUT)?, 0, places)
}

fn scan_file<const LISTED: bool, const SIZED: bool>(call: &mut NativeCall) -> Outcome {
    let places = Places { extras: Extras::after::<LISTED>(call, 1)?, is_sized: SIZED };
    stream(call, 0).and_then(|from| scan_stream(call, from, 1, places))
}

fn scan_stream(call: &mut NativeCall, from: StreamId, index: usize, places: Places) -> Outcome {
    let format = call.string(call.value(index))?.to_vec();
    let scan = loop {
        let scan = checked_scan(call, &format, from.unread(call))?;
        if !(scan.reached_end && from.read_more(call)?) {
            break scan;
        }
    };
    let (result, consumed) = places.store_all(call, &format, scan)?;
    from.consume(call, consumed)?;
    if from.target(call) == Some(Target::Input) {
        call.note_scan();
    }
    Ok(result)
}

fn scan_string<const LISTED: bool, const SIZED: bool>(call: &mut NativeCall) -> Outcome {
    let format = call.string(call.value(1))?.to_vec();
    let length = call.string_length(call.value(0), u64::MAX)?;
    call.require_room_to_copy(length)?;
    let scan = checked_scan(call, &format, call.peek(call.value(0), length))?;
    let places = Places { extras: Extras::after::<LISTED>(call, 1)?, is_sized: SIZED };
    Ok(places.store_all(call, &format, scan)?.0)
}

fn checked_scan(call: &NativeCall, format: &[u8], input: &[u8]) -> Result<Scan, Stop> {
    let scan = scan(format, input, call.pointer_size());
    scan.map_err(|why| Diagnostic::new(ErrorKind::TypeError, why).into())
}

impl Places {
    /// Gives the call's result, and how much of the input it took.
    fn store_all(
        mut self,
        call: &mut NativeCall,
        format: &[u8],
        scan: Scan,
    ) -> Result<(Value, usize), Stop> {
        if scan.out_of_range {
            Errno::Range.set(call);
        }
        let (mut stored, first) = (0, self.extras);
        for Match { expected, position, allocates, item, end } in scan.items {
            if let Some(number) = position {
                self.extras = first.skipping(number - 1);
            }
            let conversion = &format[expected.range.clone()];
            let place = self.extras.next(call, Scalar::Pointer, conversion)?;
            if let (true, Item::Text(text)) = (self.is_sized, &item) {
                let needed = text.len() as u64 + u64::from(expected.class == Class::String);
                if !self.has_room(call, place, needed, conversion)? {
                    if let Some(advice) = wide_text_advice(&String::from_utf8_lossy(text)) {
                        let subject = call.subject();
                        let message = format!(
                            "{subject} drops text that needs {needed} bytes, which is more than its size argument."
                        );
                        call.warn(Diagnostic::new(ErrorKind::OutOfBounds, message).help(advice));
                    }
                    return Ok((Value::i64(stored), end));
                }
            }
            stored += i64::from(expected.class != Class::Count);
            store(call, place, &expected, allocates, item)?;
        }
        Ok((Value::i64(scan.result), scan.consumed))
    }

    /// As in Visual Studio, text that is too long for its size is dropped, and the call stops.
    fn has_room(
        &mut self,
        call: &mut NativeCall,
        place: Value,
        needed: u64,
        conversion: &[u8],
    ) -> Result<bool, Stop> {
        let is_pointer =
            matches!(self.extras, Extras::Passed(at) if call.value(at).block().is_some());
        if is_pointer || self.extras.is_used_up(call) {
            let message = format!(
                "{} needs a size after the argument for {}.",
                call.subject(),
                quoted(conversion)
            );
            let help = "Write `name, (unsigned)sizeof name` for an array, or `&letter, 1` for a \
                character. Visual Studio takes whatever comes next for the size.";
            let missing = Diagnostic::new(ErrorKind::TypeError, message).help(help);
            // With nothing after it to be mistaken, such a call often gets by there.
            return if is_pointer {
                Err(missing.into())
            } else {
                call.warn(missing);
                Ok(true)
            };
        }
        let stated = u64::from(self.extras.next(call, Scalar::U32, conversion)?.bits as u32);
        check_stated_size(call, place, stated);
        if needed > stated {
            call.fill(place, 0, stated.min(1))?;
            Errno::NoMemory.set(call);
        }
        Ok(needed <= stated)
    }
}

fn store(
    call: &mut NativeCall,
    place: Value,
    expected: &Expected,
    allocates: bool,
    item: Item,
) -> Result<(), Stop> {
    let Expected { class, length, .. } = *expected;
    let integer = match class {
        Class::Pointer => Scalar::Pointer,
        _ => integer_scalar(length.integer_size(call.pointer_size()), false),
    };
    match item {
        Item::Integer(value) => call.store(place, integer, Value::plain(value)),
        Item::Float(value) => store_real(call, place, value),
        Item::Text(mut text) => {
            let is_string = class == Class::String;
            if length == Length::Long {
                let letters = String::from_utf8_lossy(&text) + if is_string { "\0" } else { "" };
                text = letters.chars().flat_map(|it| u32::from(it).to_le_bytes()).collect();
            }
            let needs_end = is_string && length != Length::Long;
            let mut to = place;
            if allocates {
                to = call.malloc(text.len() as u64 + u64::from(needs_end));
                call.store(place, Scalar::Pointer, to)?;
            }
            if needs_end { write_string(call, to, text) } else { call.write_bytes(to, &text) }
        }
    }
}
