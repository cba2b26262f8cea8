//! The fast loop: an accelerator for [`crate::execute`], which alone defines what a program means.
//!
//! When a function first runs, its instructions are translated to specialised ones that handle
//! only the ordinary case. They make every check, but explain none: on anything unusual they give
//! up before changing anything, and the general path runs the original instruction. So the two
//! paths pass through the same states and count the same ticks, and a run can switch at any point.

mod cache;
mod codes;
mod dynamic;
mod instruction;
mod places;
mod raw;
mod sequences;
mod translate;
mod translate_arithmetic;
mod translate_places;
mod typed;
mod verifier;

pub(crate) use cache::FastCode;

use stackbook_ir::Program;

use crate::{Machine, Pause, Stop};

/// Counts how many of some marked instructions complete, at nearly full speed.
pub struct Counter {
    pub count: u64,
    code: FastCode,
}

impl Counter {
    /// `marked` is indexed by `pc`.
    pub fn new(marked: Vec<bool>) -> Counter {
        Counter { count: 0, code: FastCode::counting(marked) }
    }
}

impl Machine {
    /// As [`Machine::run`].
    pub fn run_counting(&mut self, program: &Program, counter: &mut Counter, fuel: u64) -> Pause {
        self.counted = counter.count;
        let pause = self.run_with(program, &mut counter.code, fuel);
        counter.count = self.counted;
        pause
    }

    /// Runs until the deadline, taking the general path only where it must.
    pub(crate) fn run_to_deadline(
        &mut self,
        program: &Program,
        code: &mut FastCode,
    ) -> Result<(), Stop> {
        let is_fast =
            self.settings.fast_loop && !self.settings.unchecked && program.layout.has_stack();
        code.follow(program);
        while self.ticks < self.deadline {
            if is_fast && !self.is_unwinding() {
                code.translate_function_at(program, self.registers.pc);
                if let Some(stop) = code.verified.run(self, program) {
                    return Err(stop);
                }
            }
            self.execute_before_deadline(program, &code.marked)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn execute_before_deadline(&mut self, program: &Program, marked: &[bool]) -> Result<(), Stop> {
        if self.ticks >= self.deadline {
            return Ok(());
        }
        let pc = self.registers.pc;
        let outcome = self.execute(program);
        if marked.get(pc as usize) == Some(&true) && outcome.is_ok() {
            self.counted = self.counted.wrapping_add(1);
        }
        outcome
    }
}
