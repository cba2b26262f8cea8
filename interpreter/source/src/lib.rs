//! Source text, positions in it, and the one diagnostic type that every layer reports with.

mod characters;
mod diagnostic;
mod text;

pub use characters::{is_in_name, is_space, starts_name, stray_character};
pub use diagnostic::{Diagnostic, ErrorKind, Label, nearest_name};
pub use text::{Language, Source, SourceId, Sources, Span};
