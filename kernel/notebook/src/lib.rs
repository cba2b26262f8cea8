//! A cell in, outputs out. The Jupyter kernel and `stackbook run` both drive a [`Notebook`].
//!
//! This crate does no I/O and reads no clock: whatever it needs of the world, it asks of a
//! [`Frontend`].

mod assist;
mod command;
pub mod debug;
mod frontend;
mod help;
pub mod limits;
mod notebook;
mod outlet;
mod output;
mod running;
mod syntax;
mod views;

pub use assist::{Completeness, Completions};
pub use frontend::{Frontend, Medium};
pub use notebook::{Cell, FileLister, Notebook, SourceFile};
pub use output::{Bundle, Failure};
pub use stackbook_ir::Layout;
pub use stackbook_machine::Stream;
pub use stackbook_pictures::{FontFile, FontFinder, Png};
pub use stackbook_session::{Input, Stage};
pub use stackbook_source::{ErrorKind, Language};
