//! Reading files, and keeping `%load`, `#include` and running programs to the folders that they may read.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use stackbook_notebook::{DecodedSource, FILE_BYTES, HostFile, Lesson, Limits, limits};

/// What a program finds at a path. Only a regular file is read, and only if it lies, once links are
/// followed, under one of `folders`.
pub fn fetch_within(folders: &[&Path], path: &str) -> HostFile {
    let real = match resolve_within(folders, path) {
        Ok(real) => real,
        Err(Unreachable::Failed(error)) if error.kind() != io::ErrorKind::PermissionDenied => {
            return HostFile::Missing;
        }
        Err(unreachable) => return HostFile::Refused(unreachable.sentence(path)),
    };
    if real.is_dir() {
        return HostFile::Folder;
    }
    // Opening a pipe would wait for ever.
    if !real.is_file() {
        return HostFile::Refused(format!("`{path}` is not a regular file."));
    }
    let bytes = read_bytes(&real, path, FILE_BYTES);
    bytes.map_or_else(HostFile::Refused, |bytes| HostFile::File(bytes.into()))
}

/// What a folder under the working directory holds, but for hidden files. Folders end in `/`.
pub fn list(folder: &str) -> Vec<String> {
    let real = resolve_within(&[Path::new(".")], if folder.is_empty() { "." } else { folder });
    real.map(|real| entries(&real)).unwrap_or_default()
}

/// As [`list`], of any folder. What it holds must still pass [`fetch_within`] to be read or named.
pub fn list_anywhere(folder: &str) -> Vec<String> {
    entries(&Path::new(".").join(folder))
}

fn entries(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| {
        let name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
        Some(if entry.path().is_dir() { name + "/" } else { name })
    });
    names.collect()
}

/// Reads the file that the command line names. `name` is what the error calls it.
pub fn read_source(path: &Path, name: &str) -> Result<DecodedSource, String> {
    let largest = Limits::default().source_bytes;
    DecodedSource::new(name, &read_bytes(path, name, largest)?, largest)
}

pub fn read_notebook(path: &str) -> Result<Lesson, String> {
    // Most of a saved notebook is its outputs, so it may be larger than a source.
    const LARGEST: usize = 128 << 20;
    let bytes = read_bytes(Path::new(path), path, LARGEST)?;
    Lesson::from_notebook(&bytes).map_err(|why| format!("`{path}` {why}"))
}

fn read_bytes(path: &Path, name: &str, largest: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(largest as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| unreadable(name, &error))?;
    if bytes.len() > largest {
        return Err(format!("`{name}` is larger than the limit of {}.", limits::bytes(largest)));
    }
    Ok(bytes)
}

enum Unreachable {
    /// One answer whether or not it exists, so that a program learns nothing of other folders.
    Outside,
    Failed(io::Error),
}

impl Unreachable {
    fn sentence(&self, path: &str) -> String {
        match self {
            Unreachable::Outside => format!(
                "`{path}` is not a file under the working directory, and only those can be read."
            ),
            Unreachable::Failed(error) => unreadable(path, error),
        }
    }
}

fn resolve_within(folders: &[&Path], path: &str) -> Result<PathBuf, Unreachable> {
    let is_allowed = |real: &Path| {
        folders.iter().filter_map(|folder| folder.canonicalize().ok()).any(|f| real.starts_with(f))
    };
    let path = Path::new(".").join(path);
    let leads_inside = || {
        let existing = path.ancestors().find(|it| it.symlink_metadata().is_ok());
        existing.and_then(|it| it.canonicalize().ok()).is_some_and(|real| is_allowed(&real))
    };
    match path.canonicalize() {
        Ok(real) if is_allowed(&real) => Ok(real),
        Err(error) if leads_inside() => Err(Unreachable::Failed(error)),
        _ => Err(Unreachable::Outside),
    }
}

fn unreadable(name: &str, error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => format!("There is no file `{name}`."),
        kind => format!("`{name}` cannot be read: {kind}."),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[cfg(unix)]
    #[test]
    fn only_regular_files_inside_the_folder_are_read() {
        let outer = tempfile::tempdir().unwrap();
        let inner = outer.path().join("course");
        fs::create_dir_all(inner.join("week")).unwrap();
        fs::write(inner.join("week/in.h"), "in").unwrap();
        fs::write(outer.path().join("course.h"), "out").unwrap();
        std::os::unix::fs::symlink("../course.h", inner.join("out.h")).unwrap();
        std::os::unix::fs::symlink("week/in.h", inner.join("in.h")).unwrap();
        let _socket = std::os::unix::net::UnixListener::bind(inner.join("socket")).unwrap();
        let read = |name: &str| fetch_within(&[&inner], inner.join(name).to_str().unwrap());
        let is_refused =
            |name, reason| matches!(read(name), HostFile::Refused(why) if why.contains(reason));

        for name in ["week/in.h", "in.h", "week/../in.h"] {
            assert_eq!(read(name), HostFile::File(b"in".to_vec().into()));
        }
        for name in ["../course.h", "out.h", "../absent.h"] {
            assert!(is_refused(name, "not a file under the working directory"), "{name}");
        }
        assert!(is_refused("socket", "not a regular file"));
        assert_eq!([read("week"), read("week/absent.h")], [HostFile::Folder, HostFile::Missing]);
    }
}
