//! `--save-files`: copying the files that a run made into a folder, and nowhere else.

use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path};

use anyhow::{Context, Result, bail, ensure};

use super::SourceOptions;
use crate::system;

/// Saves every file that it can, and fails if there was one that it could not. The files being
/// run are never replaced.
pub fn save<'a>(
    folder: &Path,
    files: impl Iterator<Item = (&'a str, &'a [u8])>,
    sources: &SourceOptions,
) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let mut are_all_saved = true;
    // A program's temporary files have absolute names, and are no part of its result.
    for (name, bytes) in files.filter(|(name, _)| !name.starts_with('/')) {
        if let Err(error) = save_one(folder, name, bytes, sources) {
            system::log(format_args!("cannot save {}: {error:#}", name.escape_debug()));
            are_all_saved = false;
        }
    }
    ensure!(are_all_saved, "not every file was saved in {}", folder.display());
    Ok(())
}

fn save_one(folder: &Path, name: &str, bytes: &[u8], sources: &SourceOptions) -> Result<()> {
    let mut path = folder.to_owned();
    let mut parts = Path::new(name).components().peekable();
    while let Some(part) = parts.next() {
        let Component::Normal(part) = part else { bail!("it lies outside the folder") };
        path.push(part);
        let kind = match path.symlink_metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            found => Some(found?.file_type()),
        };
        match (kind, parts.peek().is_some()) {
            (None, true) => fs::create_dir(&path)?,
            (None, false) => {}
            (Some(kind), true) if kind.is_dir() => {}
            (Some(kind), false) if kind.is_file() => {
                ensure!(!sources.names(&path), "it is a file being run");
                // Writing into it would also change whatever it is a hard link to.
                fs::remove_file(&path)?;
            }
            (Some(kind), _) if kind.is_symlink() => bail!("{} is a link", path.display()),
            (Some(_), _) => bail!("{} is in the way", path.display()),
        }
    }
    Ok(fs::File::create_new(&path)?.write_all(bytes)?)
}
