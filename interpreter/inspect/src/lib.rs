//! Read-only views of a machine: its variables, their values as text, and snapshots for pictures.
//!
//! Two rules hold throughout. Memory may be corrupt, since an unchecked program can write anywhere,
//! so no address or pointer found in it is trusted. And a snapshot costs what it shows, not what
//! memory holds: large things are folded without being read.

mod calls;
mod capture;
mod changes;
mod lens;
mod matrices;
mod names;
mod reach;
mod shown;
mod storage;
mod target;
mod text;
mod variable;

pub use calls::CallStack;
pub use capture::{Changes, Options, mark_changes};
pub use lens::{Lens, Subject};
pub use reach::Reached;
pub use shown::Request;
use stackbook_ir::{Program, Value};
use stackbook_machine::{Machine, Memory};
use stackbook_snapshot::Style;
pub use storage::Placement;
pub use variable::{Declaration, Variable};

/// A machine, idle or paused, with the program that gives its bytes their meaning.
#[derive(Clone, Copy)]
pub struct Inspector<'a> {
    pub program: &'a Program,
    pub machine: &'a Machine,
    lens: Option<&'a Lens>,
}

impl<'a> Inspector<'a> {
    pub fn new(program: &'a Program, machine: &'a Machine) -> Inspector<'a> {
        Inspector { program, machine, lens: None }
    }

    /// One whose snapshots are as the user has asked for them.
    #[must_use]
    pub fn through(self, lens: &'a Lens) -> Inspector<'a> {
        Inspector { lens: Some(lens), ..self }
    }

    pub fn lens(self) -> Option<&'a Lens> {
        self.lens
    }

    fn style(self) -> Style {
        self.lens.map(|lens| lens.style).unwrap_or_default()
    }

    fn hides_any(self) -> bool {
        self.lens.is_some_and(|lens| !lens.hidden.is_empty())
    }

    /// `function` is the one that a local variable belongs to.
    fn hides(self, function: &str, name: &str) -> bool {
        self.lens.is_some_and(|lens| lens.hides(function, name))
    }

    fn memory(self) -> &'a Memory {
        &self.machine.memory
    }

    fn pointer_size(self) -> u32 {
        self.program.layout.pointer_size
    }

    fn read_word(self, address: u32) -> Value {
        self.memory().read(address, self.pointer_size())
    }
}
