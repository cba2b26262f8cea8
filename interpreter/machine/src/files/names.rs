//! Finding, making and removing files by name.

use std::rc::Rc;

use super::paths::{TEMPORARY_FOLDER, normal, writable_folder};
use super::{
    Attempt, Contents, FileError, FileId, Files, HostFile, MOST_FILES, Node, Permissions, Target,
};
use crate::Stream;

/// Past this many of the host's answers, they are dropped and asked for again when needed.
const MOST_FETCHED: usize = 4096;

/// What opening does about a file that is, or is not, there.
#[derive(Clone, Copy, Default)]
pub struct Creation {
    pub creates: bool,
    pub empties: bool,
    pub must_be_new: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// With its length.
    File(u64),
    Folder,
    Device,
}

impl Files {
    /// Gives the lowest descriptor that is free.
    pub fn open(&mut self, path: &str, may: Permissions, how: Creation) -> Attempt<usize> {
        let path = normal(path)?;
        self.free_descriptor()?;
        if let Some(device) = device(&path) {
            return self.add_opening(device, may);
        }
        if may.write || how.creates {
            self.require_folder_for(&path)?;
        }
        // What the host has does not matter to a file that starts empty.
        let replaces = how.creates && how.empties && !how.must_be_new;
        let node = match self.look_up(&path) {
            Err(FileError::NeedsHost(_) | FileError::Refused(_)) if replaces => Node::Missing,
            node => node?,
        };
        let id = match node {
            Node::File(_) | Node::Folder if how.must_be_new => return Err(FileError::Exists),
            Node::Folder if may.write => return Err(FileError::IsFolder),
            Node::Folder => return self.add_opening(Target::Folder, may),
            Node::File(id) if may.write => {
                self.name(&path, node)?;
                if how.empties {
                    self.resized(id, 0)?;
                }
                id
            }
            Node::File(id) => id,
            _ if how.creates => self.create(&path, Contents::default())?,
            _ => return Err(FileError::Missing),
        };
        self.add_opening(Target::File(id), may)
    }

    /// Opens a file that has no name, and ends when it is closed.
    pub fn open_temporary(&mut self, may: Permissions) -> Attempt<usize> {
        self.free_descriptor()?;
        let id = self.add_file(Contents::default(), false);
        self.add_opening(Target::File(id), may)
    }

    /// Makes or replaces a whole file, and the folders that it lies in.
    pub fn put(&mut self, path: &str, bytes: Vec<u8>) -> Attempt {
        let path = normal(path)?;
        writable_folder(&path)?;
        if self.look_up(&path) == Ok(Node::Folder) {
            return Err(FileError::IsFolder);
        }
        let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        for folder in folders.filter(|_| !path.starts_with('/')) {
            if let Ok(Node::File(_)) = self.look_up(folder) {
                return Err(FileError::IsNotFolder);
            }
            self.name(folder, Node::Folder)?;
        }
        self.make_room(0, bytes.len() as u64)?;
        self.create(&path, bytes.into()).map(drop)
    }

    pub fn status(&self, path: &str) -> Attempt<Status> {
        let path = normal(path)?;
        if device(&path).is_some() {
            return Ok(Status::Device);
        }
        match self.look_up(&path)? {
            Node::File(id) => Ok(self.status_of(Target::File(id))),
            Node::Folder => Ok(Status::Folder),
            _ => Err(FileError::Missing),
        }
    }

    pub fn status_of(&self, target: Target) -> Status {
        match target {
            Target::File(id) => Status::File(self.contents(id).len() as u64),
            Target::Folder => Status::Folder,
            _ => Status::Device,
        }
    }

    pub fn make_folder(&mut self, path: &str) -> Attempt {
        let path = normal(path)?;
        self.require_folder_for(&path)?;
        if self.look_up(&path)? != Node::Missing {
            return Err(FileError::Exists);
        }
        self.name(&path, Node::Folder)
    }

    /// Removes a file, or an empty folder that a program made.
    pub fn remove(&mut self, path: &str) -> Attempt {
        let path = normal(path)?;
        writable_folder(&path)?;
        let node = self.look_up(&path)?;
        let inside = format!("{path}/");
        let is_inside =
            |(name, node): (&Rc<str>, &Node)| name.starts_with(&inside) && *node != Node::Missing;
        match node {
            Node::Missing => return Err(FileError::Missing),
            Node::Folder if !self.own.contains_key(&*path) || self.own.iter().any(is_inside) => {
                return Err(FileError::IsNotEmpty);
            }
            _ => {}
        }
        let is_hidden = self.hides_a_file_of_the_host(&path)?;
        self.name(&path, Node::Missing)?;
        if !is_hidden {
            self.own.remove(&*path);
        }
        Ok(())
    }

    pub fn rename(&mut self, from: &str, to: &str) -> Attempt {
        let (from, to) = (normal(from)?, normal(to)?);
        self.require_folder_for(&to)?;
        let id = match (self.look_up(&from)?, self.look_up(&to)) {
            (Node::File(_), _) if from == to => return Ok(()),
            (Node::Folder, _) | (_, Ok(Node::Folder)) => return Err(FileError::IsFolder),
            (Node::File(id), _) => id,
            _ => return Err(FileError::Missing),
        };
        // The name that is left behind may take an entry too.
        if self.own.len() + 2 > MOST_FILES {
            return Err(FileError::TooManyFiles);
        }
        // Held open, the file outlives the moment in which it has no name.
        let held = self.add_opening(Target::File(id), Permissions::default())?;
        let moved = self.remove(&from).and_then(|()| self.name(&to, Node::File(id)));
        self.release(held);
        moved
    }

    /// Keeps the host's answer to [`FileError::NeedsHost`].
    pub(crate) fn receive(&mut self, path: &str, answer: HostFile) {
        if self.fetched.len() >= MOST_FETCHED {
            self.forget_fetched_except(None);
        }
        let node = match answer {
            HostFile::File(contents) if self.make_room(0, contents.len() as u64).is_ok() => {
                let id = self.add_file(contents, true);
                self.newest_fetched = Some(id);
                Node::File(id)
            }
            HostFile::File(_) => {
                Node::Refused(format!("There is no room in memory for `{path}`.").into())
            }
            HostFile::Folder => Node::Folder,
            HostFile::Missing => Node::Missing,
            // A program's `/tmp` starts empty, so that it can make any name there.
            HostFile::Refused(_) if writable_folder(path) == Ok(TEMPORARY_FOLDER) => Node::Missing,
            HostFile::Refused(sentence) => Node::Refused(sentence.into()),
        };
        let earlier = self.fetched.insert(path.into(), node);
        self.drop_name(earlier);
    }

    pub(crate) fn has_fetched(&self) -> bool {
        !self.fetched.is_empty()
    }

    pub(crate) fn forget_fetched_except(&mut self, kept: Option<FileId>) {
        for (path, node) in std::mem::take(&mut self.fetched) {
            if Some(&node) == kept.map(Node::File).as_ref() {
                self.fetched.insert(path, node);
            } else {
                self.drop_name(Some(node));
            }
        }
    }

    fn look_up(&self, path: &str) -> Attempt<Node> {
        match self.own.get(path).or_else(|| self.fetched.get(path)) {
            _ if path == "." || path == TEMPORARY_FOLDER => Ok(Node::Folder),
            Some(Node::Refused(sentence)) => Err(FileError::Refused(sentence.clone())),
            Some(node) => Ok(node.clone()),
            None => Err(FileError::NeedsHost(path.into())),
        }
    }

    /// Whether removing a name must leave a mark, so that the host's file does not show through.
    fn hides_a_file_of_the_host(&self, path: &str) -> Attempt<bool> {
        match self.fetched.get(path) {
            Some(node) => Ok(matches!(node, Node::File(_))),
            None => Err(FileError::NeedsHost(path.into())),
        }
    }

    fn require_folder_for(&self, path: &str) -> Attempt {
        match self.look_up(writable_folder(path)?) {
            Ok(Node::Folder) => Ok(()),
            Ok(Node::File(_)) => Err(FileError::IsNotFolder),
            Ok(_) => Err(FileError::Missing),
            Err(FileError::Refused(_)) => Err(FileError::Outside),
            Err(other) => Err(other),
        }
    }

    fn create(&mut self, path: &str, contents: Contents) -> Attempt<FileId> {
        self.name(path, Node::Missing)?;
        let id = self.add_file(contents, true);
        self.name(path, Node::File(id)).and(Ok(id))
    }

    /// Makes a name the program's own, whatever it meant before.
    fn name(&mut self, path: &str, node: Node) -> Attempt {
        if self.own.len() >= MOST_FILES && !self.own.contains_key(path) {
            return Err(FileError::TooManyFiles);
        }
        let fetched = match self.fetched.get(path) {
            Some(Node::File(_)) => self.fetched.remove(path),
            _ => None,
        };
        for earlier in [self.own.insert(path.into(), node.clone()), fetched] {
            self.drop_name(earlier.filter(|earlier| *earlier != node));
        }
        if let Node::File(id) = node
            && let Some(file) = &mut self.files[id.0]
        {
            file.has_name = true;
        }
        Ok(())
    }
}

fn device(path: &str) -> Option<Target> {
    Some(match path {
        "/dev/null" => Target::Nothing,
        "/dev/zero" => Target::Zeros,
        "/dev/stdin" => Target::Input,
        "/dev/stdout" => Target::Console(Stream::Output),
        "/dev/stderr" => Target::Console(Stream::Error),
        _ => return None,
    })
}
