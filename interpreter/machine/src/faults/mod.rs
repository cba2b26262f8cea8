//! How execution stops. An instruction gives a typed [`Cause`], and [`wording`] alone turns that
//! into sentences.

mod cause;
mod wording;

use std::sync::Arc;

pub(crate) use cause::*;
use stackbook_ir::{BlockId, Program};
use stackbook_source::Diagnostic;

use crate::Machine;

/// A fault in words.
#[derive(Clone, Debug)]
pub struct Fault {
    pub diagnostic: Diagnostic,
    /// The byte and the block that the program was after, for the picture to point out.
    pub address: Option<u32>,
    pub block: Option<BlockId>,
}

/// Why an instruction did not complete. It is one word wide, so that success stays cheap.
#[derive(Debug)]
pub struct Stop(pub(crate) Box<Interruption>);

#[derive(Debug)]
pub(crate) enum Interruption {
    Fault(Cause),
    Finished,
    Exit(i32),
    NeedsInput,
    NeedsClock,
    NeedsFile(std::rc::Rc<str>),
}

impl From<Interruption> for Stop {
    #[cold]
    fn from(interruption: Interruption) -> Stop {
        Stop(Box::new(interruption))
    }
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Fault {
        Fault { diagnostic, address: None, block: None }
    }
}

impl Machine {
    /// Each of the user's instructions warns only once, of itself or of the library code it calls.
    #[cold]
    pub(crate) fn warn(&mut self, program: &Program, cause: impl Into<Cause>) {
        let site = self.site(program);
        if !self.has_warned_at(site) {
            Arc::make_mut(&mut self.warned).insert(site);
            self.warnings.push(self.word(program, cause.into()).diagnostic);
        }
    }

    pub(crate) fn has_warned_at(&self, pc: u32) -> bool {
        self.warned.contains(&pc)
    }

    /// A memory fault: it stops a checked program, and only warns an unchecked one.
    #[cold]
    pub(crate) fn complain(
        &mut self,
        program: &Program,
        cause: impl Into<Cause>,
    ) -> Result<(), Stop> {
        if !self.settings.unchecked {
            return Err(Interruption::Fault(cause.into()).into());
        }
        self.warn(program, cause);
        Ok(())
    }
}
