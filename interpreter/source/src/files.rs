//! What a file's name says about it.

use crate::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Mini,
    C,
    /// Courses that use Visual Studio save their C under such names, so it is read as C.
    CPlusPlus,
    Header,
}

impl FileKind {
    pub fn of(path: &str) -> Option<FileKind> {
        match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
            "mini" => Some(FileKind::Mini),
            "c" => Some(FileKind::C),
            "cpp" | "cc" | "cxx" => Some(FileKind::CPlusPlus),
            "h" => Some(FileKind::Header),
            _ => None,
        }
    }

    pub fn language(self) -> Language {
        if self == FileKind::Mini { Language::Mini } else { Language::C }
    }
}

/// Whether a C compiler would take the file by itself, with its own macros and `static`s.
pub fn is_translation_unit(path: &str) -> bool {
    matches!(FileKind::of(path), Some(FileKind::C | FileKind::CPlusPlus))
}
