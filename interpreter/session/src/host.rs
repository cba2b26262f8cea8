//! What a session needs from the world around it.

use std::time::Duration;

use stackbook_ir::Program;
use stackbook_machine::{Machine, Stream};
use stackbook_snapshot::Report;

use crate::Debugger;

pub trait Host {
    /// What the program printed. It need not be UTF-8.
    fn write(&mut self, stream: Stream, bytes: &[u8]);

    /// A warning from the compiler or the machine, or a leak.
    fn warn(&mut self, warning: Report);

    /// The program called `show()`.
    fn show(&mut self, machine: &Machine, program: &Program);

    /// Waits for more of standard input.
    fn read_input(&mut self) -> Input;

    /// Whether the user has asked to stop. It is asked every few milliseconds of work.
    fn interrupted(&mut self) -> bool;

    /// The time since 1970.
    fn now(&self) -> Duration;

    /// The text of an included file, or a sentence that says why it cannot be read.
    fn read_file(&mut self, path: &str) -> Result<String, String>;

    /// Whether input that one cell leaves unread is there for the next, as it is with a pipe. At a
    /// prompt it is not: the rest of an old answer would be taken for a new one.
    fn keeps_unread_input(&self) -> bool {
        false
    }

    /// The debugger, while one is attached.
    fn debugger(&mut self) -> Option<&mut dyn Debugger> {
        None
    }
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
