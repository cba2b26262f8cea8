//! Open files, by the numbers that `read` and `write` take.

use super::{
    Attempt, FileError, FileId, Files, MOST_OPEN_FILES, StreamId, put_at, put_in_first_gap,
};
use crate::Stream;

/// One opening of a file. Descriptors that `dup` made share it.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    pub target: Target,
    pub may: Permissions,
    pub position: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// What the user types, and sees.
    Input,
    Console(Stream),
    File(FileId),
    Folder,
    /// `/dev/null` and `/dev/zero`.
    Nothing,
    Zeros,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Permissions {
    pub read: bool,
    pub write: bool,
    /// Every write goes to the end.
    pub only_append: bool,
}

impl Files {
    #[inline]
    pub fn opening(&self, descriptor: usize) -> Attempt<&Opening> {
        let index = self.descriptors.get(descriptor).copied().flatten();
        index.and_then(|index| self.openings[index].as_ref()).ok_or(FileError::BadDescriptor)
    }

    pub fn close(&mut self, descriptor: usize) -> Attempt {
        self.opening(descriptor)?;
        self.release(descriptor);
        Ok(())
    }

    /// Makes another descriptor for an opening: `wanted`, or else the lowest that is free.
    pub fn duplicate(&mut self, descriptor: usize, wanted: Option<usize>) -> Attempt<usize> {
        self.opening(descriptor)?;
        let new = wanted.map_or_else(|| self.free_descriptor(), Ok)?;
        if new >= MOST_OPEN_FILES {
            return Err(FileError::BadDescriptor);
        }
        if let Some(index) = self.descriptors[descriptor].filter(|_| new != descriptor) {
            self.release(new);
            put_at(&mut self.descriptors, new, index);
        }
        Ok(new)
    }

    /// The bytes of a file from an opening's position on.
    #[inline]
    pub fn unread(&self, opening: &Opening) -> &[u8] {
        let Target::File(id) = opening.target else { return &[] };
        let position = usize::try_from(opening.position).unwrap_or(usize::MAX);
        self.contents(id).get(position..).unwrap_or_default()
    }

    #[inline]
    pub fn seek(&mut self, descriptor: usize, position: u64) -> Attempt {
        let index = self.descriptors.get(descriptor).copied().flatten();
        match index.and_then(|index| self.openings[index].as_mut()) {
            Some(Opening { target: Target::Input | Target::Console(_), .. }) => {
                Err(FileError::CannotSeek)
            }
            Some(opening) => {
                opening.position = position;
                Ok(())
            }
            None => Err(FileError::BadDescriptor),
        }
    }

    /// Writes all of the bytes to a file, or none.
    pub fn write(&mut self, descriptor: usize, bytes: &[u8]) -> Attempt {
        let Opening { target, may, position } = *self.opening(descriptor)?;
        let (Target::File(id), false) = (target, bytes.is_empty()) else { return Ok(()) };
        let length = self.contents(id).len() as u64;
        let start = if may.only_append { length } else { position };
        let end = start.saturating_add(bytes.len() as u64);
        self.resized(id, end.max(length))?[start as usize..end as usize].copy_from_slice(bytes);
        self.seek(descriptor, end)
    }

    /// Cuts a file, or fills it with zeros, to this length.
    pub fn set_length(&mut self, descriptor: usize, length: u64) -> Attempt {
        match *self.opening(descriptor)? {
            Opening { target: Target::File(id), may, .. } if may.write => {
                self.resized(id, length).map(drop)
            }
            _ => Err(FileError::BadDescriptor),
        }
    }

    pub(super) fn free_descriptor(&self) -> Attempt<usize> {
        let is_free = |&descriptor: &usize| self.opening(descriptor).is_err();
        (0..MOST_OPEN_FILES).find(is_free).ok_or(FileError::TooManyOpen)
    }

    pub(super) fn add_opening(&mut self, target: Target, may: Permissions) -> Attempt<usize> {
        let descriptor = self.free_descriptor()?;
        self.open_at(descriptor, target, may);
        Ok(descriptor)
    }

    pub(super) fn open_at(&mut self, descriptor: usize, target: Target, may: Permissions) {
        self.release(descriptor);
        let index = put_in_first_gap(&mut self.openings, Opening { target, may, position: 0 });
        put_at(&mut self.descriptors, descriptor, index);
    }

    /// Closes a descriptor, if it is open.
    pub(super) fn release(&mut self, descriptor: usize) {
        self.is_redirected |= descriptor < StreamId::STANDARD_NAMES.len();
        let Some(index) = self.descriptors.get_mut(descriptor).and_then(Option::take) else {
            return;
        };
        if !self.descriptors.contains(&Some(index))
            && let Some(Opening { target: Target::File(id), .. }) = self.openings[index].take()
        {
            self.drop_if_unused(id);
        }
    }
}
