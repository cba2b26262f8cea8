//! The source files that the command line names, and C's options for compiling them.

use std::path::Path;

use clap::Args;
use clap::error::ErrorKind;
use stackbook_notebook::{DecodedSource, FileKind, Language, Lesson, is_translation_unit};

use crate::files;

#[derive(Args)]
pub struct SourceOptions {
    /// The source file or notebook, or all the files of a C program
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
    /// Also look for C's headers in this folder
    #[arg(short = 'I', value_name = "DIR")]
    pub include_folders: Vec<String>,
    /// Define a C macro in every file, as 1 unless a value is given
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    pub definitions: Vec<String>,
}

impl SourceOptions {
    /// Refuses several files unless they make one C program.
    pub fn check(&self) -> Result<(), clap::Error> {
        let is_c = |path: &&String| FileKind::of(path).is_some_and(|it| it != FileKind::Mini);
        let message = match self.files.iter().find(|path| !is_c(path)) {
            Some(path) if self.files.len() > 1 => format!(
                "`{}` is not a C file, and only those can be run together. \
                A program's own arguments go after `--`.\n",
                path.escape_debug()
            ),
            _ => return Ok(()),
        };
        Err(clap::Error::raw(ErrorKind::InvalidValue, message))
    }

    /// The files to compile, of which there is at least one. As with gcc, naming a header beside
    /// them adds nothing to the program.
    pub fn compiled(&self) -> Vec<&str> {
        let mut units = Vec::new();
        for path in self.files.iter().filter(|path| is_translation_unit(path)) {
            if !units.iter().any(|unit| Path::new(unit) == Path::new(path)) {
                units.push(path.as_str());
            }
        }
        if units.is_empty() { vec![&self.files[0]] } else { units }
    }

    pub fn language(&self) -> Language {
        FileKind::of(self.compiled()[0]).map_or(Language::Mini, FileKind::language)
    }

    /// The texts of the files, or else the saved notebook. The error is a sentence for the user.
    pub fn read(&self) -> Result<(Vec<DecodedSource>, Option<Lesson>), String> {
        let paths = self.compiled();
        if Path::new(paths[0]).extension().is_some_and(|it| it.eq_ignore_ascii_case("ipynb")) {
            return Ok((Vec::new(), Some(files::read_notebook(paths[0])?)));
        }
        let sources = paths.into_iter().map(|path| files::read_source(Path::new(path), path));
        Ok((sources.collect::<Result<_, _>>()?, None))
    }

    /// Where the program may read: the working directory, and every folder that is named here.
    pub fn folders(&self) -> Vec<&Path> {
        let of_files = self.files.iter().filter_map(|path| Path::new(path).parent());
        let named = of_files.chain(self.include_folders.iter().map(Path::new));
        let mut folders: Vec<_> = named.chain([Path::new(".")]).collect();
        folders.sort_unstable();
        folders.dedup();
        folders
    }

    /// Whether a path leads to one of the files, which nothing may overwrite.
    pub fn names(&self, path: &Path) -> bool {
        let is_named =
            |real| self.files.iter().flat_map(std::fs::canonicalize).any(|it| it == real);
        path.canonicalize().is_ok_and(is_named)
    }
}
