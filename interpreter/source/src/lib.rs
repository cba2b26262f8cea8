//! Source text, positions in it, and the one diagnostic type that every layer reports with.

mod allowance;
mod characters;
mod diagnostic;
mod files;
mod text;
mod wording;

pub use allowance::*;
pub use characters::*;
pub use diagnostic::*;
pub use files::{FileKind, is_translation_unit};
pub use text::{Language, Source, SourceId, Sources, Span};
pub use wording::{counted, listed, quoted, with_commas};
