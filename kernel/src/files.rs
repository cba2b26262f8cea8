//! Reading files, and keeping `%load`, `#include` and running programs to the folders that they may read.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use stackbook_notebook::{FILE_BYTES, HostFile, Limits, limits};

/// Reads a file that a program names. It must be a regular file that lies, once links are
/// followed, under one of `folders`. The error is a sentence for the user.
pub fn read_within(folders: &[&Path], path: &str) -> Result<String, String> {
    let real = resolve_within(folders, path).map_err(|why| why.sentence(path))?;
    require_regular(&real, path)?;
    read_source(&real, path)
}

/// What a running program finds at a path, under the same rule as [`read_within`].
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
    let bytes = require_regular(&real, path).and_then(|()| read_bytes(&real, path, FILE_BYTES));
    bytes.map_or_else(HostFile::Refused, |bytes| HostFile::File(bytes.into()))
}

/// What a folder under the working directory holds, but for hidden files. Folders end in `/`.
pub fn list(folder: &str) -> Vec<String> {
    let real = resolve_within(&[Path::new(".")], if folder.is_empty() { "." } else { folder });
    let entries = real.ok().and_then(|real| real.read_dir().ok()).into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| {
        let name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
        Some(if entry.path().is_dir() { name + "/" } else { name })
    });
    names.collect()
}

/// Reads a file as text whose lines all end in `\n`. `name` is what the error calls it.
pub fn read_source(path: &Path, name: &str) -> Result<String, String> {
    let bytes = read_bytes(path, name, Limits::default().source_bytes)?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if malformed {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        return Err(format!("`{name}` is not UTF-8 text (see line {line}). Save it as UTF-8."));
    }
    Ok(text)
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

/// Opening a pipe would wait for ever, so the kind of file is checked first.
fn require_regular(real: &Path, name: &str) -> Result<(), String> {
    if real.is_file() { Ok(()) } else { Err(format!("`{name}` is not a regular file.")) }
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

    fn read_saved(bytes: &[u8]) -> Result<String, String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.c");
        fs::write(&path, bytes).unwrap();
        read_source(&path, "a.c")
    }

    #[test]
    fn marked_encodings_give_the_same_text() {
        let utf16: Vec<u8> = "\u{feff}합 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in ["합 1".as_bytes(), "\u{feff}합 1".as_bytes(), &utf16] {
            assert_eq!(read_saved(bytes).unwrap(), "합 1");
        }
    }

    #[test]
    fn a_legacy_encoding_is_named_with_its_line() {
        let error = read_saved(b"int x;\n// \xc7\xd5\n").unwrap_err();
        assert_eq!(error, "`a.c` is not UTF-8 text (see line 2). Save it as UTF-8.");
    }

    #[test]
    fn size_is_bounded() {
        assert!(read_saved(&vec![b' '; 8 << 20]).is_ok());
        assert!(read_saved(&vec![b' '; (8 << 20) + 1]).unwrap_err().contains("8 MiB"));
    }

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
        let read = |name: &str| read_within(&[&inner], inner.join(name).to_str().unwrap());

        for name in ["week/in.h", "in.h", "week/../in.h"] {
            assert_eq!(read(name).unwrap(), "in");
        }
        for name in ["../course.h", "out.h", "../absent.h"] {
            assert!(read(name).unwrap_err().contains("not a file under the working directory"));
        }
        for name in ["week", "socket"] {
            assert!(read(name).unwrap_err().contains("not a regular file"));
        }
    }
}
