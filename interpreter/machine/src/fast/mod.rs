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
mod translate;
mod translate_arithmetic;
mod translate_places;
mod typed;

pub(crate) use cache::FastCode;

use crate::{Machine, Program, Stop};

/// How far past a frame's extent the fast loop may write: scratch slots and cleared state.
pub(crate) const SLACK: u32 = 64;

impl Machine {
    /// Runs until the deadline, taking the general path only where it must.
    pub(crate) fn run_fast(&mut self, program: &Program, code: &mut FastCode) -> Result<(), Stop> {
        code.follow(program);
        while self.ticks < self.deadline {
            code.translate_function_at(program, self.registers.pc);
            if let Some(core) = raw::Core::enter(self, program, &code.verified) {
                codes::run(core)?;
            }
            if self.ticks < self.deadline {
                self.execute(program)?;
            }
        }
        Ok(())
    }
}
