//! One spelling for each path, and which paths may be written.

use super::{Attempt, FileError};

const LONGEST: usize = 1024;
/// Its files may be written, as those of the working directory may.
pub(super) const TEMPORARY_FOLDER: &str = "/tmp";

/// Without `.`, doubled separators, or any `..` but at the start. The working directory is `.`.
pub(super) fn normal(path: &str) -> Attempt<String> {
    match path.as_bytes() {
        [] => return Err(FileError::Missing),
        bytes if bytes.len() > LONGEST => return Err(FileError::NameTooLong),
        // A path on a Windows drive has folders that exist nowhere else, so all of it is one name.
        [drive, b':', ..] if drive.is_ascii_alphabetic() => return Ok(path.replace('/', "\\")),
        _ => {}
    }
    let root = if path.starts_with(['/', '\\']) { "/" } else { "" };
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let normal = root.to_owned() + &parts.join("/");
    Ok(if normal.is_empty() { ".".into() } else { normal })
}

/// The folder of a normal path that may be written.
pub(super) fn writable_folder(path: &str) -> Attempt<&str> {
    let folder = path.rsplit_once('/').map_or(".", |(folder, _)| folder);
    let leaves = matches!(path.split('/').next(), Some("" | ".."));
    if leaves && folder != TEMPORARY_FOLDER { Err(FileError::Outside) } else { Ok(folder) }
}
