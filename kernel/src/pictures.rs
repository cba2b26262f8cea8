//! Writing pictures to files, without ever replacing anything else.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use stackbook_notebook::PictureFile;

/// How much of a file's start must show that it is a picture.
const LOOKED_AT: u64 = 4096;
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// Writes all the files or, if one may not be written, none. With a `folder`, each must lie under
/// it once links are followed. The error is a sentence for the user.
pub fn save(folder: Option<&Path>, files: &[PictureFile]) -> Result<(), String> {
    let failed =
        |name: &str, error: io::Error| format!("`{name}` cannot be written: {}.", error.kind());
    let mut places = Vec::new();
    for (name, _) in files {
        let path = folder.unwrap_or(Path::new(".")).join(name);
        let parent = path.parent().unwrap_or(&path);
        let existing = parent.ancestors().find_map(|it| it.canonicalize().ok()).unwrap_or_default();
        if folder.is_some_and(|it| !it.canonicalize().is_ok_and(|it| existing.starts_with(it))) {
            return Err(format!("`{name}` is not under the working directory."));
        }
        let parent =
            parent.canonicalize().map_err(|_| format!("The folder of `{name}` does not exist."))?;
        let path = parent.join(path.file_name().unwrap_or_default());
        if path.symlink_metadata().is_ok_and(|it| !(it.is_file() && is_picture(&path))) {
            return Err(format!("`{name}` exists and is not a picture, so it is not replaced."));
        }
        places.push((parent, path));
    }
    for ((name, bytes), (parent, path)) in files.iter().zip(places) {
        replace(&parent, &path, bytes).map_err(|error| failed(name, error))?;
    }
    Ok(())
}

/// The old picture stays until the new one is whole.
fn replace(parent: &Path, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = parent.join(format!(".stackbook-{}.part", std::process::id()));
    let mut file = File::create_new(&draft)?;
    let written = file.write_all(bytes).and_then(|()| fs::rename(&draft, path));
    written.inspect_err(|_| _ = fs::remove_file(&draft))
}

fn is_picture(path: &Path) -> bool {
    let mut start = Vec::new();
    let is_read =
        File::open(path).and_then(|file| file.take(LOOKED_AT).read_to_end(&mut start)).is_ok();
    // An SVG's first element is `<svg`, after any declarations and comments.
    let text = String::from_utf8_lossy(&start);
    let mut pieces = text.trim_start_matches('\u{feff}').split('<');
    let is_markup = pieces.next().is_some_and(|before| before.trim().is_empty());
    let is_svg =
        pieces.find(|it| !it.starts_with(['?', '!'])).is_some_and(|it| it.starts_with("svg"));
    is_read && (start.starts_with(PNG_SIGNATURE) || (is_markup && is_svg))
}
