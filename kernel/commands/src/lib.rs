//! A cell in, outputs out. The Jupyter kernel and `stackbook run` both drive a [`Notebook`].
//!
//! This crate does no I/O and reads no clock: whatever it needs of the world, it asks of a
//! [`Frontend`].

mod assist;
mod command;
mod frontend;
mod help;
pub mod limits;
mod notebook;
mod outlet;
mod output;
mod running;
mod syntax;
mod views {
    use stackbook_inspect::{Inspector, Variable};
    use stackbook_pictures::Document;
    use stackbook_source::{Diagnostic, ErrorKind};

    const ABSENT: &str = "This view is not built in.";

    pub fn heap(_: Inspector) -> Document {
        Document::default().paragraph(ABSENT)
    }
    pub use heap as environment;
    pub fn bytes(look: Inspector, _: &Variable) -> Document {
        heap(look)
    }
    pub fn storage<T>(_: Inspector, _: T) -> Result<Document, Diagnostic> {
        Err(Diagnostic::new(ErrorKind::Unsupported, ABSENT))
    }
    pub use storage as code;
    pub fn collection(_: Inspector) -> stackbook_snapshot::Stepper {
        Default::default()
    }
}

pub use assist::{Completeness, Completions};
pub use frontend::{Frontend, Medium};
pub use notebook::{Cell, Notebook, SourceFile};
pub use output::{Bundle, Failure};
pub use stackbook_machine::{Layout, Stream};
pub use stackbook_pictures::{FontFile, FontFinder, Png};
pub use stackbook_session::{Input, Stage};
pub use stackbook_source::{ErrorKind, Language};
