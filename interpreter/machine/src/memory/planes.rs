//! The bytes of one segment: a plane of data and a plane of state, at the same offsets.

use std::ops::Range;

use super::{Journaled, PAGE, Patch};
use stackbook_ir::{PLAIN, PLAIN_BYTE, Value};

#[derive(Clone, Default)]
pub(crate) struct Planes {
    /// The address of the first byte.
    pub base: u32,
    pub data: Journaled<u8>,
    pub state: Journaled<u8>,
}

/// Both planes are always written together, so they have the same pages.
#[derive(Clone, Default)]
pub(crate) struct PlanesPatch {
    pub data: Patch<u8>,
    pub state: Patch<u8>,
}

impl Planes {
    pub fn at(base: u32) -> Planes {
        Planes { base, ..Planes::default() }
    }

    pub fn end(&self) -> u32 {
        self.base + self.data.len() as u32
    }

    /// Only the pages below this address may have to be saved before they are written.
    pub fn sealed_end(&self) -> u32 {
        self.base + (self.data.unsaved().len() * PAGE) as u32
    }

    #[inline(always)]
    pub fn bytes(&self, address: u32, size: u32) -> Option<(&[u8], &[u8])> {
        let range = self.offsets(address, size)?;
        Some((self.data.get(range.clone())?, self.state.get(range)?))
    }

    #[inline(always)]
    pub fn bytes_mut(&mut self, address: u32, size: u32) -> Option<(&mut [u8], &mut [u8])> {
        let range = self.offsets(address, size)?;
        Some((self.data.range(range.clone()), self.state.range(range)))
    }

    pub fn copy_within(&mut self, to: u32, from: u32, size: u32) {
        if let (Some(to), Some(from)) = (self.offsets(to, size), self.offsets(from, size)) {
            self.data.copy_within(from.clone(), to.start);
            self.state.copy_within(from, to.start);
        }
    }

    /// Maps whole pages up to `end`.
    pub fn grow_to(&mut self, end: u32) {
        if end > self.end() {
            let len = ((end - self.base) as usize).next_multiple_of(PAGE);
            self.data.resize(len);
            self.state.resize(len);
        }
    }

    /// A copy that maps just these addresses, and has no journal.
    pub fn remapped(&self, addresses: Range<u32>) -> Planes {
        let kept = addresses.start.max(self.base)..addresses.end.min(self.end());
        let old = self.bytes(kept.start, kept.len() as u32).unwrap_or_default();
        let plane = |old: &[u8]| {
            let mut new = vec![0; addresses.len()];
            if !old.is_empty() {
                new[(kept.start - addresses.start) as usize..][..old.len()].copy_from_slice(old);
            }
            Journaled::from(new)
        };
        Planes { base: addresses.start, data: plane(old.0), state: plane(old.1) }
    }

    pub fn seal(&mut self) -> PlanesPatch {
        PlanesPatch { data: self.data.seal(), state: self.state.seal() }
    }

    pub fn apply(&mut self, patch: PlanesPatch) -> PlanesPatch {
        PlanesPatch { data: self.data.apply(patch.data), state: self.state.apply(patch.state) }
    }

    pub fn revert(&mut self, patch: PlanesPatch) {
        self.data.revert(patch.data);
        self.state.revert(patch.state);
    }

    /// Whether a pointer that an earlier state plane has is gone or different now.
    pub fn has_dropped_pointers(&self, earlier: &Patch<u8>) -> bool {
        earlier.pages().any(|(page, old)| {
            let new = self.state.get(page * PAGE..).unwrap_or_default();
            let pairs = old.iter().zip(new);
            pairs.fold(false, |any, (old, new)| any | (*old > PLAIN_BYTE && old != new))
        })
    }

    pub fn rewind(&mut self) {
        self.data.rewind();
        self.state.rewind();
    }

    #[inline(always)]
    fn offsets(&self, address: u32, size: u32) -> Option<Range<usize>> {
        let start = address.wrapping_sub(self.base) as usize;
        let end = start.checked_add(size as usize)?;
        (end <= self.data.len()).then_some(start..end)
    }
}

/// A value narrower than eight bytes is padded with plain zeros.
#[inline(always)]
pub(crate) fn value_of(data: &[u8], state: &[u8]) -> Value {
    if data.is_empty() {
        return Value::UNINITIALIZED;
    }
    Value { bits: word(data, 0), state: word(state, PLAIN) }
}

#[inline(always)]
fn word(bytes: &[u8], padding: u64) -> u64 {
    if let Some(&eight) = bytes.first_chunk() {
        u64::from_le_bytes(eight)
    } else if let Ok(four) = bytes.try_into() {
        u64::from(u32::from_le_bytes(four)) | padding << 32
    } else {
        bytes.iter().rev().fold(padding, |word, &byte| word << 8 | u64::from(byte))
    }
}

#[inline(always)]
pub(crate) fn put_value(data: &mut [u8], state: &mut [u8], value: Value) {
    put_word(data, value.bits);
    put_word(state, value.state);
}

#[inline(always)]
fn put_word(bytes: &mut [u8], word: u64) {
    if let Some(eight) = bytes.first_chunk_mut() {
        *eight = word.to_le_bytes();
    } else if let Ok(four) = <&mut [u8; 4]>::try_from(&mut *bytes) {
        *four = (word as u32).to_le_bytes();
    } else {
        bytes.iter_mut().zip(word.to_le_bytes()).for_each(|(byte, new)| *byte = new);
    }
}
