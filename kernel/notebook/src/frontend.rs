//! What a notebook needs from whoever runs it.

use std::time::Duration;

use crate::debug::Debugger;
use crate::{Bundle, Input, Stream};

pub trait Frontend {
    /// Where the outputs end up, which decides what is worth drawing.
    fn medium(&self) -> Medium;

    /// The next cell of a source file is about to run. Only `Notebook::run_file` calls this.
    fn begin_cell(&mut self, _code: &str) {}

    /// The next cell of a source file is Markdown or raw text, which does not run.
    fn prose(&mut self, _text: &str) {}

    /// What a program printed. The bytes need not be UTF-8, nor end on a whole character.
    /// The frontend buffers and bounds them, so small writes are cheap. Warnings and leak reports
    /// come here too, on the error stream.
    fn write(&mut self, stream: Stream, bytes: &[u8]);

    /// Whether a picture shown now would reach the user. It turns false once a cell has shown
    /// too many, so that `show()` in an endless loop need not draw each. A picture that is
    /// skipped for this reason is counted as left out.
    fn wants_picture(&mut self) -> bool {
        true
    }

    /// A picture, table or page of help.
    fn display(&mut self, bundle: Bundle);

    /// The value of a cell.
    fn result(&mut self, bundle: Bundle);

    /// Waits for more of standard input, after showing everything written so far.
    fn read_input(&mut self) -> Input;

    /// Whether the user has asked to stop. It is cheap, and it is also when the frontend passes on
    /// buffered output, so ask every few milliseconds of work.
    fn interrupted(&mut self) -> bool;

    /// The time since 1970. Within one process it never goes backwards.
    fn now(&self) -> Duration;

    /// The text of a file for `%load` or `#include "…"`. A relative path starts at the working
    /// directory. The error is a sentence that names the file and the cause.
    fn read_file(&mut self, path: &str) -> Result<String, String>;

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
