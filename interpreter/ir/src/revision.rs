//! Taking a program back to what it was at an earlier size, and forward again.
//!
//! Cells mostly add to a program. The few changes to what it already holds go through
//! [`Program::edit`], which keeps what they replaced.

use std::collections::HashSet;
use std::mem::swap;

use crate::{Base, Function, Identity, Op, Origin, Program, Static, StaticId};

/// How much a program held at some time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ProgramSize {
    pub code: usize,
    pub functions: usize,
    pub statics: usize,
    edits: usize,
}

/// What was cut from the end of a program.
pub struct ProgramTail {
    code: Vec<Op>,
    origins: Vec<Origin>,
    functions: Vec<Function>,
    statics: Vec<Static>,
    edits: Vec<Edit>,
}

/// A part of a program, and what to exchange it for. Exchanging twice puts it back.
#[derive(Clone)]
pub enum Edit {
    Instruction { pc: u32, op: Op },
}

impl Program {
    pub fn size(&self) -> ProgramSize {
        ProgramSize {
            code: self.code.len(),
            functions: self.functions.len(),
            statics: self.statics.len(),
            edits: self.edits.len(),
        }
    }

    /// Earlier cells are replayed against the edited program, so they must still run as they did.
    pub fn edit(&mut self, mut edit: Edit) {
        self.exchange(&mut edit);
        self.edits.push(edit);
    }

    /// Drops the code, functions and statics added since, and reverses the edits. Sources, names
    /// and types stay.
    pub fn truncate(&mut self, size: ProgramSize) -> ProgramTail {
        if size != self.size() {
            self.identity = Identity::default();
        }
        let mut edits = self.edits.split_off(size.edits);
        edits.iter_mut().rev().for_each(|edit| self.exchange(edit));
        ProgramTail {
            code: self.code.drain(size.code..).collect(),
            origins: self.origins.drain(size.code..).collect(),
            functions: self.functions.drain(size.functions..).collect(),
            statics: self.statics.drain(size.statics..).collect(),
            edits,
        }
    }

    /// Reverses [`Program::truncate`]. The program must be of the size that it was cut to.
    pub fn restore(&mut self, tail: ProgramTail) {
        self.code.extend(tail.code);
        self.origins.extend(tail.origins);
        self.functions.extend(tail.functions);
        self.statics.extend(tail.statics);
        tail.edits.into_iter().for_each(|edit| self.edit(edit));
    }

    /// Makes the functions that write to these top-level variables check first that they may.
    pub fn guard_writes(&mut self, variables: &HashSet<StaticId>) {
        for pc in 0..self.code.len() as u32 {
            if let Op::Store { place, .. } | Op::Forget { place, .. } = self.op(pc)
                && let Base::Static(id) = place.base
                && variables.contains(&id)
                && !self.function_at(pc).is_cell
                && let mut op = self.op(pc).clone()
                && let Op::Store { place, .. } | Op::Forget { place, .. } = &mut op
            {
                place.base = Base::Guarded(id);
                self.edit(Edit::Instruction { pc, op });
            }
        }
    }

    fn exchange(&mut self, edit: &mut Edit) {
        match edit {
            Edit::Instruction { pc, op } => swap(&mut self.code[*pc as usize], op),
        }
        self.identity = Identity::default();
    }
}
