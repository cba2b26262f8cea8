//! Read-only views of a machine: its variables, their values as text, and snapshots for pictures.
//!
//! Two rules hold throughout. Memory may be corrupt, since an unchecked program can write anywhere,
//! so no address or pointer found in it is trusted. And a snapshot costs what it shows, not what
//! memory holds: large things are folded without being read.

mod calls;
mod capture;
mod changes;
mod names;
mod reach;
mod storage;
mod target;
mod text;
mod variable;

pub use calls::CallStack;
pub use capture::{Changes, Options};
pub use reach::Reached;
use stackbook_ir::{Program, Value};
use stackbook_machine::{Machine, Memory};
pub use storage::Placement;
pub use variable::{Declaration, Variable};

/// A machine, idle or paused, with the program that gives its bytes their meaning.
#[derive(Clone, Copy)]
pub struct Inspector<'a> {
    pub program: &'a Program,
    pub machine: &'a Machine,
}

impl<'a> Inspector<'a> {
    pub fn new(program: &'a Program, machine: &'a Machine) -> Inspector<'a> {
        Inspector { program, machine }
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
