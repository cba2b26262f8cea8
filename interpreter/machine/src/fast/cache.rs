//! The translations made so far. They follow from the program, so they are not machine state.

use super::raw::Verified;
use super::translate::translate;
use crate::{Identity, Program};

#[derive(Default)]
pub(crate) struct FastCode {
    /// The program that was translated.
    identity: Identity,
    translated: Vec<bool>,
    pub(super) verified: Verified,
}

impl Clone for FastCode {
    fn clone(&self) -> FastCode {
        FastCode::default()
    }
}

impl FastCode {
    /// Starts afresh if this is another program, or one that has lost functions.
    pub(super) fn follow(&mut self, program: &Program) {
        if !self.identity.is(&program.identity) {
            *self = FastCode { identity: program.identity.share(), ..FastCode::default() };
        }
        self.translated.resize(program.functions().len(), false);
    }

    #[inline]
    pub(super) fn translate_function_at(&mut self, program: &Program, pc: u32) {
        let id = program.origin(pc).function;
        if !std::mem::replace(&mut self.translated[id.0 as usize], true) {
            let accepted = self.verified.add(translate(program, program.function(id)));
            debug_assert!(accepted, "the verifier refused a translation");
        }
    }
}
