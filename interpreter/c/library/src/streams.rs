//! Which stream a call names, and moving bytes through it.
//!
//! Nothing is buffered, so a stream's position is that of its descriptor.

use stackbook_ir::{Scalar, Value};
use stackbook_machine::{NativeCall, OpenStream, Stop, Stream, StreamId, Target};
use stackbook_source::{Diagnostic, ErrorKind, quoted};

use crate::file_errors::settle;
use crate::{address, descriptors};

/// Where the members of a `FILE` lie, as `stdio.h` declares them.
pub const MODE_OFFSET: usize = 28;
pub const POSITION_OFFSET: usize = 32;
pub const FILE_SIZE: u64 = 40;

/// The open stream that an argument points to.
#[inline(always)]
pub fn stream(call: &mut NativeCall, index: usize) -> Result<StreamId, Stop> {
    let pointer = call.value(index);
    let address = address(call, pointer);
    if let Some(id) = standard_at(address) {
        return standard(call, id);
    }
    // A closed stream's address may have gone to a new one.
    let is_meant = |stream: &OpenStream| {
        pointer.block().is_none() || pointer.block() == stream.block.and_then(|it| it.block())
    };
    match call.files().stream_at(address) {
        Some((id, stream)) if is_meant(stream) => Ok(id),
        _ => Err(no_stream(call, pointer)),
    }
}

/// `stdio.h` gives the standard streams the addresses 1, 2 and 3.
pub fn standard_at(address: u64) -> Option<StreamId> {
    (1..=3).contains(&address).then(|| StreamId(address as usize - 1))
}

#[inline]
pub fn standard(call: &NativeCall, id: StreamId) -> Result<StreamId, Stop> {
    let is_open = call.files().is_untouched(id) || call.files().stream(id).is_some();
    if is_open { Ok(id) } else { Err(closed(call, id)) }
}

#[cold]
fn closed(call: &NativeCall, id: StreamId) -> Stop {
    let name = StreamId::STANDARD_NAMES[id.0];
    let message = format!("{} uses `{name}`, which has been closed.", call.subject());
    let help = "It stays closed until `freopen` opens it, or until a run of `main` starts or ends.";
    Diagnostic::new(ErrorKind::UseAfterFree, message).help(help).into()
}

#[cold]
fn no_stream(call: &mut NativeCall, pointer: Value) -> Stop {
    let subject = call.subject();
    if address(call, pointer) == 0 {
        let message = format!("{subject} is given `NULL` in place of a stream.");
        let help = "`fopen` gives `NULL` when it cannot open a file. Check for that, and let \
            `perror` say why.";
        return Diagnostic::new(ErrorKind::NullPointer, message).help(help).into();
    }
    call.require_readable(pointer, 1).err().unwrap_or_else(|| {
        let message = format!("{subject} is given a pointer to something that is not a stream.");
        let help = "It needs `stdin`, `stdout`, `stderr` or what `fopen` gave.";
        Diagnostic::new(ErrorKind::TypeError, message).help(help).into()
    })
}

/// For a stream that is known to be open.
pub trait StreamAccess: Copy {
    fn descriptor(self, call: &NativeCall) -> usize;
    fn target(self, call: &NativeCall) -> Option<Target>;
    fn change(self, call: &mut NativeCall, change: impl FnOnce(&mut OpenStream));
    /// The bytes that are ready. There may be more, so they may stop in the middle of a word.
    fn unread<'a>(self, call: &'a NativeCall) -> &'a [u8];
    /// Makes more bytes ready, or gives false if there are none. It may stop the call for input.
    fn read_more(self, call: &mut NativeCall) -> Result<bool, Stop>;
    fn consume(self, call: &mut NativeCall, count: usize) -> Result<(), Stop>;
    /// Gives whether it succeeded.
    fn write(self, call: &mut NativeCall, bytes: &[u8]) -> Result<bool, Stop>;
    /// As `write`, for bytes that an earlier call has checked.
    fn write_memory(self, call: &mut NativeCall, from: Value, size: usize) -> Result<bool, Stop>;
    /// As `lseek`, and drops what `ungetc` put back.
    fn seek(self, call: &mut NativeCall, offset: i64, whence: i64) -> Result<Option<u64>, Stop>;
    /// Copies the position to the `FILE` block, for pictures.
    fn show_position(self, call: &mut NativeCall) -> Result<(), Stop>;
}

impl StreamAccess for StreamId {
    #[inline]
    fn descriptor(self, call: &NativeCall) -> usize {
        call.files().stream(self).map_or(usize::MAX, |stream| stream.descriptor)
    }

    #[inline]
    fn target(self, call: &NativeCall) -> Option<Target> {
        match self {
            StreamId::INPUT if call.files().is_untouched(self) => Some(Target::Input),
            StreamId::OUTPUT if call.files().is_untouched(self) => {
                Some(Target::Console(Stream::Output))
            }
            _ => call.files().opening(self.descriptor(call)).ok().map(|opening| opening.target),
        }
    }

    fn change(self, call: &mut NativeCall, change: impl FnOnce(&mut OpenStream)) {
        call.files_mut().stream_mut(self).map(change);
    }

    #[inline]
    fn unread<'a>(self, call: &'a NativeCall) -> &'a [u8] {
        if self == StreamId::INPUT && call.files().is_untouched(self) {
            return call.input();
        }
        match ahead(self, call) {
            [] => descriptors::unread(call, self.descriptor(call)),
            ahead => ahead,
        }
    }

    fn read_more(self, call: &mut NativeCall) -> Result<bool, Stop> {
        let descriptor = self.descriptor(call);
        let rest = descriptors::unread(call, descriptor);
        let more = rest[..rest.len().min(ahead(self, call).len())].to_vec();
        if !more.is_empty() {
            descriptors::consume(call, descriptor, more.len());
            self.change(call, |stream| stream.ahead.extend(more));
            return Ok(true);
        }
        if descriptors::run_into_end(call, descriptor)? {
            self.change(call, |stream| stream.has_ended = true);
        } else {
            fail(self, call, false);
        }
        Ok(false)
    }

    #[inline]
    fn consume(self, call: &mut NativeCall, count: usize) -> Result<(), Stop> {
        if self == StreamId::INPUT && call.files().is_untouched(self) {
            call.consume_input(count);
            return Ok(());
        }
        if ahead(self, call).is_empty() {
            descriptors::consume(call, self.descriptor(call), count);
        } else {
            self.change(call, |stream| drop(stream.ahead.drain(..count)));
        }
        self.show_position(call)
    }

    #[inline]
    fn write(self, call: &mut NativeCall, bytes: &[u8]) -> Result<bool, Stop> {
        if self == StreamId::OUTPUT && call.files().is_untouched(self) {
            call.print(Stream::Output, bytes);
            return Ok(true);
        }
        write_to_descriptor(self, call, bytes)
    }

    #[inline]
    fn write_memory(self, call: &mut NativeCall, from: Value, size: usize) -> Result<bool, Stop> {
        call.require_room_to_copy(size)?;
        if let (StreamId::OUTPUT, Some(Target::Console(stream))) = (self, self.target(call)) {
            call.print_memory(stream, from, size);
            return Ok(true);
        }
        let bytes = call.peek(from, size).to_vec();
        self.write(call, &bytes)
    }

    fn seek(self, call: &mut NativeCall, offset: i64, whence: i64) -> Result<Option<u64>, Stop> {
        let behind = if whence == 1 { ahead(self, call).len() as i64 } else { 0 };
        let offset = offset.saturating_sub(behind);
        let position = descriptors::seek(call, self.descriptor(call), offset, whence)?;
        if position.is_some() {
            self.change(call, |stream| (stream.ahead, stream.has_ended) = (Vec::new(), false));
            self.show_position(call)?;
        }
        Ok(position)
    }

    #[inline]
    fn show_position(self, call: &mut NativeCall) -> Result<(), Stop> {
        show_at(self, call, position(self, call).unwrap_or(0))
    }
}

/// [`StreamAccess::show_position`], where that is known.
#[inline(always)]
pub fn show_at(id: StreamId, call: &mut NativeCall, position: u64) -> Result<(), Stop> {
    let Some(block) = call.files().stream(id).and_then(|stream| stream.block) else {
        return Ok(());
    };
    call.store(block.offset(POSITION_OFFSET as i64), Scalar::I64, Value::plain(position))
}

#[inline(never)]
fn write_to_descriptor(id: StreamId, call: &mut NativeCall, bytes: &[u8]) -> Result<bool, Stop> {
    if !ahead(id, call).is_empty() {
        id.seek(call, 0, 1)?;
    }
    let written = descriptors::write(call, id.descriptor(call), bytes);
    if settle(call, written)?.is_none() {
        fail(id, call, true);
        return Ok(false);
    }
    id.show_position(call).and(Ok(true))
}

/// `None` if it is not in a file.
#[inline]
pub fn position(id: StreamId, call: &NativeCall) -> Option<u64> {
    let opening = call.files().opening(id.descriptor(call)).ok()?;
    let is_in_file = !matches!(opening.target, Target::Input | Target::Console(_));
    is_in_file.then(|| opening.position.saturating_sub(ahead(id, call).len() as u64))
}

#[inline]
fn ahead<'a>(id: StreamId, call: &'a NativeCall) -> &'a [u8] {
    call.files().stream(id).map_or(&[], |stream| &stream.ahead)
}

/// Few programs look at `ferror`, so using a stream the wrong way also warns.
#[cold]
fn fail(id: StreamId, call: &mut NativeCall, is_writing: bool) {
    id.change(call, |stream| stream.has_failed = true);
    let files = call.files();
    let Some((stream, opening)) = files.stream(id).zip(files.opening(id.descriptor(call)).ok())
    else {
        return;
    };
    let purpose = match is_writing {
        true if !opening.may.write => "reading",
        false if !opening.may.read => "writing",
        _ => return,
    };
    let (subject, name) = (call.subject(), quoted(&stream.name));
    let message = format!("{subject} fails, because {name} is open only for {purpose}.");
    let help =
        "The mode \"r\" reads, \"w\" and \"a\" write, and a `+` after any of them does both.";
    call.warn(Diagnostic::new(ErrorKind::TypeError, message).help(help));
}
