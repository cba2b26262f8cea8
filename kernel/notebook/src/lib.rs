//! A cell in, outputs out. The Jupyter kernel and `stackbook run` both drive a [`Notebook`].
//!
//! This crate does no I/O and reads no clock: whatever it needs of the world, it asks of a
//! [`Host`]. Running a cell gives a future, which that host [resumes](resume) until it is done.

mod assist;
mod bounded_output;
mod command;
pub mod debug;
mod drawn;
mod help;
pub mod jupyter;
pub mod limits;
mod link;
mod notebook;
mod outlet;
mod output;
mod running;
mod side;
mod syntax;
mod views;

pub use assist::Completions;
pub use bounded_output::{BoundedOutput, Output};
pub use command::Saving;
pub use drawn::PictureFile;
pub use link::{Link, Script};
pub use notebook::{Arrival, Build, Cell, FileLister, Notebook, SourceFile};
pub use output::ErrorOutput;
pub use stackbook_ir::{Choice, Completeness, Layout, Rule, Rules};
pub use stackbook_machine::{FILE_BYTES, HostFile, Stream};
pub use stackbook_pictures::{FontFile, FontFinder, Image};
pub use stackbook_session::{
    Bundle, DecodedSource, Grader, Host, Input, Leak, LeakKind, Limits, Medium, Stage, complete,
    resume,
};
pub use stackbook_snapshot::{Highlight, Style, View};
pub use stackbook_source::{ErrorKind, Language};
pub use stackbook_source::{FileKind, is_translation_unit};
pub use syntax::colouring::{Colouring, Hue};
pub use syntax::lesson::{CellKind, Lesson, LessonCell};
