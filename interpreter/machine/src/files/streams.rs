//! What C's `FILE` adds to a descriptor.

use std::rc::Rc;

use stackbook_ir::Value;

use super::{ALL_FILE_BYTES, Contents, FILE_BYTES, Files, Opening, Permissions, Target, put_at};
use crate::Stream;

/// The standard streams are the first three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StreamId(pub usize);

impl StreamId {
    pub const INPUT: StreamId = StreamId(0);
    pub const OUTPUT: StreamId = StreamId(1);
    pub const STANDARD_NAMES: [&str; 3] = ["stdin", "stdout", "stderr"];
}

#[derive(Clone, Debug, Default)]
pub struct OpenStream {
    pub name: Rc<str>,
    /// The pointer to its `FILE` block. A standard stream has none.
    pub block: Option<Value>,
    pub descriptor: usize,
    pub has_ended: bool,
    pub has_failed: bool,
    /// It has been found left open.
    pub is_reported: bool,
    /// Bytes that come before the descriptor's position, since `ungetc` put others than were read.
    pub ahead: Vec<u8>,
}

impl Files {
    #[inline]
    pub fn stream(&self, id: StreamId) -> Option<&OpenStream> {
        self.streams.get(id.0)?.as_ref()
    }

    /// Whether a standard stream surely leads where it did at first. It spares most calls of
    /// `printf` and `scanf` the way through the tables.
    #[inline]
    pub fn is_untouched(&self, id: StreamId) -> bool {
        !self.is_redirected && id.0 < STANDARD_TARGETS.len()
    }

    #[inline]
    pub fn stream_mut(&mut self, id: StreamId) -> Option<&mut OpenStream> {
        self.streams.get_mut(id.0)?.as_mut()
    }

    pub fn streams(&self) -> impl DoubleEndedIterator<Item = (StreamId, &OpenStream)> {
        let slots = self.streams.iter().enumerate();
        slots.filter_map(|(index, stream)| Some((StreamId(index), stream.as_ref()?)))
    }

    /// The stream whose `FILE` block starts at an address.
    #[inline]
    pub fn stream_at(&self, address: u64) -> Option<(StreamId, &OpenStream)> {
        self.streams().rfind(|(_, stream)| stream.block.is_some_and(|it| it.bits == address))
    }

    /// The opening of a stream that is in a file and has nothing put back, with the file's bytes.
    #[inline(always)]
    fn plain_stream(&mut self, id: StreamId) -> Option<(&mut Opening, &mut Contents)> {
        let descriptor = self.stream(id).filter(|it| it.ahead.is_empty())?.descriptor;
        let opening = self.openings[(*self.descriptors.get(descriptor)?)?].as_mut()?;
        let Target::File(file) = opening.target else { return None };
        Some((opening, &mut self.files[file.0].as_mut()?.contents))
    }

    /// The usual case of `fgetc`. Gives the byte and the new position, or changes nothing.
    #[inline]
    pub fn take_byte(&mut self, id: StreamId) -> Option<(u8, u64)> {
        let (opening, contents) = self.plain_stream(id).filter(|it| it.0.may.read)?;
        let byte = *contents.get(usize::try_from(opening.position).ok()?)?;
        opening.position += 1;
        Some((byte, opening.position))
    }

    /// The usual case of `fputc`, at a file's end. Gives the new position, or changes nothing.
    #[inline]
    pub fn append_byte(&mut self, id: StreamId, byte: u8) -> Option<u64> {
        let has_room = self.total < ALL_FILE_BYTES.min(self.room);
        let (opening, contents) = self.plain_stream(id).filter(|it| it.0.may.write && has_room)?;
        let length = contents.len();
        (opening.position == length as u64 && length < FILE_BYTES).then_some(())?;
        Rc::make_mut(contents).push(byte);
        opening.position += 1;
        self.total += 1;
        Some(length as u64 + 1)
    }

    /// `place` is that of the stream which it replaces.
    pub fn add_stream(&mut self, stream: OpenStream, place: Option<StreamId>) -> StreamId {
        let is_free = |&id: &StreamId| self.stream(id).is_none();
        let mut places = (StreamId::STANDARD_NAMES.len()..).map(StreamId);
        let id = place.or_else(|| places.find(is_free)).unwrap_or(StreamId(self.streams.len()));
        put_at(&mut self.streams, id.0, stream);
        id
    }

    /// Closes its descriptor too.
    pub fn close_stream(&mut self, id: StreamId) -> Option<OpenStream> {
        let stream = self.streams.get_mut(id.0)?.take()?;
        self.release(stream.descriptor);
        Some(stream)
    }

    /// Closes what `open` opened and no stream uses.
    pub(crate) fn close_bare_descriptors(&mut self) {
        for descriptor in StreamId::STANDARD_NAMES.len()..self.descriptors.len() {
            if !self.streams().any(|(_, stream)| stream.descriptor == descriptor) {
                self.release(descriptor);
            }
        }
    }

    /// Whether nothing is open but the standard streams, as they are at first.
    pub(crate) fn is_as_at_start(&self) -> bool {
        let is_standard = |(index, target): (usize, Target)| {
            self.opening(index).is_ok_and(|it| it.target == target)
                && (self.stream(StreamId(index)))
                    .is_some_and(|it| it.descriptor == index && !it.has_ended && !it.has_failed)
        };
        STANDARD_TARGETS.into_iter().enumerate().all(is_standard)
            && self.descriptors.iter().flatten().count() == STANDARD_TARGETS.len()
    }

    pub(crate) fn restore_standard_streams(&mut self) {
        for (descriptor, target) in STANDARD_TARGETS.into_iter().enumerate() {
            let read = target == Target::Input;
            self.open_at(
                descriptor,
                target,
                Permissions { read, write: !read, only_append: false },
            );
            let name = StreamId::STANDARD_NAMES[descriptor].into();
            let stream = OpenStream { name, descriptor, ..OpenStream::default() };
            put_at(&mut self.streams, descriptor, stream);
        }
        self.is_redirected = false;
    }
}

const STANDARD_TARGETS: [Target; 3] =
    [Target::Input, Target::Console(Stream::Output), Target::Console(Stream::Error)];
