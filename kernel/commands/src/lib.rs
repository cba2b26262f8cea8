//! A cell in, outputs out. The Jupyter kernel and `stackbook run` both drive a [`Notebook`].
//!
//! This crate does no I/O and reads no clock: whatever it needs of the world, it asks of a
//! [`Frontend`].

mod frontend;
mod notebook;
mod output;

pub use frontend::{Frontend, Input, Medium, Stream};
pub use notebook::{Cell, Completeness, Completions, LAYOUT_NAMES, Notebook, SourceFile};
pub use output::{Bundle, Failure, Png, Stage};
pub use stackbook_source::{ErrorKind, Language};
