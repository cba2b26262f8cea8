//! The translations made so far. They follow from the program, so they are not machine state.

use stackbook_ir::{Identity, Program};

use super::raw::Verified;
use super::translate::translate;

#[derive(Default)]
pub(crate) struct FastCode {
    /// The program that was translated.
    identity: Identity,
    translated: Vec<bool>,
    /// The instructions to count, by `pc`.
    pub(super) marked: Vec<bool>,
    pub(super) verified: Verified,
}

impl Clone for FastCode {
    fn clone(&self) -> FastCode {
        FastCode::default()
    }
}

impl FastCode {
    pub(super) fn counting(marked: Vec<bool>) -> FastCode {
        FastCode { marked, ..FastCode::default() }
    }

    /// Starts afresh if this is another program, or one that has lost functions.
    pub(super) fn follow(&mut self, program: &Program) {
        if !self.identity.is(&program.identity) {
            self.identity = program.identity.share();
            self.translated.clear();
            self.verified = Verified::default();
        }
        self.translated.resize(program.functions().len(), false);
    }

    #[inline]
    pub(super) fn translate_function_at(&mut self, program: &Program, pc: u32) {
        let id = program.origin(pc).function;
        if !std::mem::replace(&mut self.translated[id.0 as usize], true) {
            let accepted =
                self.verified.add(translate(program, program.function(id), &self.marked));
            debug_assert!(accepted, "the verifier refused a translation");
        }
    }
}
