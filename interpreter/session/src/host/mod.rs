//! What a notebook needs from whoever runs it: Jupyter, a terminal or a browser.

mod bundle;
mod limits;
mod resuming;
mod sources;
mod stored_input;

use std::task::Poll;
use std::time::Duration;

use stackbook_machine::{HostFile, Stream};

pub use self::bundle::Bundle;
pub use self::limits::Limits;
pub use self::resuming::{complete, end_slice, resume};
pub use self::sources::DecodedSource;
pub(crate) use self::sources::Includes;
pub use self::stored_input::StoredInput;
use crate::{Debugger, Grader};

/// No method has to wait. One that gives `Pending` suspends the cell, and is called again when the
/// host [resumes](resume) it.
pub trait Host {
    /// Where the outputs end up, which decides what is worth drawing.
    fn medium(&self) -> Medium {
        Medium::Notebook
    }

    /// The next cell of a source file is about to run.
    fn begin_cell(&mut self, _code: &str) {}

    /// What a program printed. The bytes need not be UTF-8, nor end on a whole character.
    /// The host buffers and bounds them, so small writes are cheap. Warnings and leak reports
    /// come here too, on the error stream.
    fn write(&mut self, stream: Stream, bytes: &[u8]);

    /// Whether a picture shown now would reach the user. It turns false once a cell has shown
    /// too many, so that `show()` in an endless loop need not draw each. A picture that is
    /// skipped for this reason is counted as left out.
    fn wants_picture(&mut self) -> bool {
        true
    }

    /// A picture, table or page of help.
    fn display(&mut self, _bundle: Bundle) {}

    /// A warning or an error, as it is made, for a host that marks its place in the code.
    fn report(&mut self, _report: &stackbook_snapshot::Report) {}

    /// The value of a cell.
    fn result(&mut self, _bundle: Bundle) {}

    /// More of standard input. The host first shows everything written so far.
    fn read_input(&mut self) -> Poll<Input>;

    /// Whether the user has asked to stop. It is asked after every slice of work, a few
    /// milliseconds, so it is also when a host can pass on buffered output.
    fn interrupted(&mut self) -> bool;

    /// The time since 1970. Within one process it never goes backwards.
    fn now(&self) -> Duration;

    /// Nothing calls it.
    fn read_file(&mut self, path: &str) -> Result<String, String> {
        Err(path.into())
    }

    /// What `%load`, `#include "…"` and running programs find at a path. A relative one starts at
    /// the working directory. Only a compiler cannot wait for the answer.
    fn fetch_file(&mut self, _path: &str) -> Poll<HostFile> {
        Poll::Ready(HostFile::Missing)
    }

    /// Whether it will copy the files that programs write out of memory.
    fn saves_files(&self) -> bool {
        false
    }

    /// Writes pictures under the working directory: all of these files, or none. It replaces
    /// nothing but a picture. The error is a sentence for the user.
    fn save_pictures(&mut self, _files: &[(String, Vec<u8>)]) -> Result<(), String> {
        Err("There is no working directory here to save a picture in.".into())
    }

    /// Lets a few milliseconds of a program's `sleep` pass.
    fn wait(&mut self, _time: Duration) -> Poll<()> {
        Poll::Ready(())
    }

    /// Much has just been freed, which the allocator should not hold on to.
    fn give_back_memory(&mut self) {}

    /// The rules and the record of a run that is being graded.
    fn grader(&mut self) -> Option<&mut Grader> {
        None
    }

    /// The debugger, while one is attached.
    fn debugger(&mut self) -> Option<&mut dyn Debugger> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// Jupyter: values, automatic pictures, and the renderings that `%formats` names.
    Notebook,
    /// `stackbook run`: only the pictures that the program asks for, and only as text.
    Terminal,
    /// `stackbook run --html`: what a notebook shows, as HTML and text.
    Page,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// At least one byte: usually one line, with its line break.
    Bytes(Vec<u8>),
    EndOfFile,
    /// The host cannot prompt, which is the fault `NoInput`.
    Unavailable,
    Interrupted,
}

impl Medium {
    /// Whether input that one cell leaves unread is there for the next, as it is with a pipe. At a
    /// prompt it is not: the rest of an old answer would be taken for a new one.
    pub(crate) fn keeps_unread_input(self) -> bool {
        self != Medium::Notebook
    }
}
