//! The files that a program sees, and those that it has open.
//!
//! They are part of the machine's state, so undo and replay cover them. A name that is not known
//! here is asked of the host, whose files are only ever copied in.

mod descriptors;
mod names;
mod paths;
mod streams;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use descriptors::{Opening, Permissions, Target};
pub use names::{Creation, Status};
pub use streams::{OpenStream, StreamId};

/// The most bytes in one file, and in all the files in memory.
pub const FILE_BYTES: usize = 64 << 20;
pub const ALL_FILE_BYTES: usize = 128 << 20;
/// The most files and folders that can be made.
pub const MOST_FILES: usize = 4096;
/// The most descriptors that can be open, the three standard ones included.
pub const MOST_OPEN_FILES: usize = 1024;

/// Shared with checkpoints, until a cell writes to the file.
pub type Contents = Rc<Vec<u8>>;

#[derive(Clone)]
pub struct Files {
    /// What programs and `%%file` have made or removed. It hides what the host has.
    own: BTreeMap<Rc<str>, Node>,
    /// The host's answers. They last for one run, so that the next sees a file that was edited.
    fetched: BTreeMap<Rc<str>, Node>,
    newest_fetched: Option<FileId>,
    files: Vec<Option<File>>,
    /// The bytes in all of `files`.
    total: usize,
    /// What the memory budget lets `total` grow to.
    pub(crate) room: usize,
    openings: Vec<Option<Opening>>,
    /// For each descriptor, an index into `openings`.
    descriptors: Vec<Option<usize>>,
    streams: Vec<Option<OpenStream>>,
    /// False only while the standard streams surely lead where they did at first.
    is_redirected: bool,
}

/// What the host has at a path.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HostFile {
    File(Contents),
    Folder,
    Missing,
    /// A sentence that says why a program may not read it.
    Refused(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileError {
    /// Nothing has changed. Ask the host about this path, and try again.
    NeedsHost(Rc<str>),
    /// The host's sentence.
    Refused(Rc<str>),
    /// It would be written outside the working directory.
    Outside,
    Missing,
    Exists,
    IsFolder,
    IsNotFolder,
    IsNotEmpty,
    NameTooLong,
    BadDescriptor,
    CannotSeek,
    TooManyOpen,
    TooManyFiles,
    TooLarge,
    NoRoom,
    NoMemory,
}

type Attempt<T = ()> = Result<T, FileError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileId(usize);

#[derive(Clone, PartialEq)]
enum Node {
    File(FileId),
    Folder,
    Missing,
    Refused(Rc<str>),
}

/// It lasts for as long as it has a name or is open.
#[derive(Clone)]
struct File {
    contents: Contents,
    has_name: bool,
}

impl Default for Files {
    fn default() -> Files {
        let (own, fetched, newest_fetched, files, total, openings, descriptors, streams) =
            Default::default();
        let mut new = Files {
            own,
            fetched,
            newest_fetched,
            files,
            total,
            room: usize::MAX,
            openings,
            descriptors,
            streams,
            is_redirected: true,
        };
        new.restore_standard_streams();
        new
    }
}

impl Files {
    /// The files that exist only in memory, in order of name.
    pub fn made(&self) -> impl Iterator<Item = (&str, &Contents)> {
        self.own.iter().filter_map(|(name, node)| Some((&**name, self.contents_of(node)?)))
    }

    /// The file of this name, if it exists only in memory.
    pub fn find_made(&self, path: &str) -> Option<&Contents> {
        self.contents_of(self.own.get(&*paths::normal(path).ok()?)?)
    }

    /// What a path means, unless that is for the host to say.
    pub fn own(&self, path: &str) -> Option<HostFile> {
        Some(match self.own.get(&*paths::normal(path).ok()?)? {
            Node::Folder => HostFile::Folder,
            node => self.contents_of(node).cloned().map_or(HostFile::Missing, HostFile::File),
        })
    }

    /// The names of the files that were written since `earlier`, and of the host's that were
    /// removed, each with whether it exists.
    pub fn changed_since<'a>(&'a self, earlier: &'a Files) -> Vec<(&'a str, bool)> {
        let change = |(name, node): (&'a Rc<str>, &Node)| {
            let before = earlier.own.get(name);
            let has_changed = match (self.contents_of(node), node) {
                (Some(now), _) => !before
                    .and_then(|it| earlier.contents_of(it))
                    .is_some_and(|it| Rc::ptr_eq(it, now)),
                (None, Node::Missing) => before != Some(node),
                (None, _) => false,
            };
            has_changed.then_some((&**name, *node != Node::Missing))
        };
        self.own.iter().filter_map(change).collect()
    }

    /// The same files, with none of them open.
    #[must_use]
    pub fn closed(&self) -> Files {
        let mut closed = self.clone();
        closed.streams.clear();
        for descriptor in 0..closed.descriptors.len() {
            closed.release(descriptor);
        }
        closed.restore_standard_streams();
        closed
    }

    /// About how much of the host's memory it takes.
    #[inline]
    pub fn bytes(&self) -> usize {
        self.total + self.table_bytes()
    }

    /// As [`Files::bytes`], without the contents that `other` shares.
    pub(crate) fn bytes_apart_from(&self, other: &Files) -> usize {
        let apart = self.files.iter().enumerate().filter_map(|(index, file)| {
            let (contents, theirs) = (&file.as_ref()?.contents, other.files.get(index));
            let is_shared = theirs
                .and_then(Option::as_ref)
                .is_some_and(|it| Rc::ptr_eq(&it.contents, contents));
            (!is_shared).then_some(contents.len())
        });
        apart.sum::<usize>() + self.table_bytes()
    }

    #[inline]
    fn table_bytes(&self) -> usize {
        const PER_ENTRY: usize = 128;
        (self.own.len() + self.fetched.len() + self.openings.len()) * PER_ENTRY
    }

    fn contents_of(&self, node: &Node) -> Option<&Contents> {
        let Node::File(id) = node else { return None };
        Some(&self.files[id.0].as_ref()?.contents)
    }

    fn contents(&self, id: FileId) -> &[u8] {
        self.files[id.0].as_ref().map_or(&[], |file| &file.contents)
    }

    fn add_file(&mut self, contents: Contents, has_name: bool) -> FileId {
        self.total += contents.len();
        FileId(put_in_first_gap(&mut self.files, File { contents, has_name }))
    }

    /// Checks that a file of `old` bytes may have `new`.
    fn make_room(&mut self, old: usize, new: u64) -> Attempt {
        if new > FILE_BYTES as u64 {
            return Err(FileError::TooLarge);
        }
        let after = |files: &Files| files.total - old + new as usize;
        if after(self) > ALL_FILE_BYTES.min(self.room) {
            // The newest stays, or a call that needs two files could ask for them for ever.
            self.forget_fetched_except(self.newest_fetched);
        }
        match after(self) {
            total if total > ALL_FILE_BYTES => Err(FileError::NoRoom),
            total if total > self.room => Err(FileError::NoMemory),
            _ => Ok(()),
        }
    }

    /// The bytes of a file for writing, cut or filled with zeros to this length.
    fn resized(&mut self, id: FileId, length: u64) -> Attempt<&mut [u8]> {
        let old = self.contents(id).len();
        if length > old as u64 {
            self.make_room(old, length)?;
        }
        let file = self.files[id.0].as_mut().ok_or(FileError::BadDescriptor)?;
        self.total = self.total - old + length as usize;
        if length == 0 {
            file.contents = Contents::default();
        }
        let bytes = Rc::make_mut(&mut file.contents);
        bytes.resize(length as usize, 0);
        if bytes.len() < old {
            bytes.shrink_to(2 * bytes.len());
        }
        Ok(bytes)
    }

    /// Call it when a name is taken from what it named.
    fn drop_name(&mut self, node: Option<Node>) {
        if let Some(Node::File(id)) = node
            && let Some(file) = &mut self.files[id.0]
        {
            file.has_name = false;
            self.drop_if_unused(id);
        }
    }

    fn drop_if_unused(&mut self, id: FileId) {
        let is_open = self.openings.iter().flatten().any(|it| it.target == Target::File(id));
        let unused = self.files[id.0].take_if(|file| !file.has_name && !is_open);
        self.total -= unused.map_or(0, |file| file.contents.len());
    }
}

fn put_in_first_gap<T>(slots: &mut Vec<Option<T>>, new: T) -> usize {
    let index = slots.iter().position(Option::is_none).unwrap_or(slots.len());
    put_at(slots, index, new);
    index
}

fn put_at<T>(slots: &mut Vec<Option<T>>, index: usize, new: T) {
    slots.resize_with(slots.len().max(index + 1), || None);
    slots[index] = Some(new);
}

#[cfg(test)]
mod tests;
