//! A call whose callee takes over the caller's frame.

use stackbook_ir::{Call, FunctionId, LocalId, Program, Reg, Value};

use crate::faults::CallFault;
use crate::{Machine, Stop};

impl Machine {
    /// Whether the latest call took over its caller's frame.
    pub fn has_reused_frame(&self) -> bool {
        self.registers.reuses > 0
    }

    /// A frame must stay for as long as something may point into it.
    pub(crate) fn can_give_up_frame(&self) -> bool {
        self.scoped.last().is_none_or(|newest| newest.fp != self.registers.fp)
    }

    /// Leaves the machine as if the caller's caller had made the call.
    pub(crate) fn tail_call(
        &mut self,
        program: &Program,
        call: &Call,
        counter: LocalId,
        (id, procedure): (FunctionId, Value),
    ) -> Result<(), Stop> {
        let (caller, callee) = (program.function_at(self.registers.pc), program.function(id));
        let (fp, word, shape) = (self.registers.fp, program.layout.pointer_size, &callee.frame);
        let origin = fp.wrapping_add_signed(caller.frame.origin);
        if !self.reserve_stack(program, origin, shape.size, shape.extent) {
            return Err(CallFault::TooManyFrames { callee: id }.into());
        }
        let reuses = self.register(Reg(caller.local(counter).offset), 8).bits as i64;
        let [return_address, saved_fp] = [caller.frame.return_address, caller.frame.saved_fp]
            .map(|slot| slot.map(|slot| self.register(Reg(slot), word)));
        let parameters = callee.locals.iter().take_while(|local| local.is_parameter);
        let read = |slot: i32| (slot, self.register(Reg(call.origin - shape.origin + slot), 8));
        let arguments: Vec<_> = parameters.map(|parameter| read(parameter.arrival)).collect();

        self.drop_arguments(program, caller, fp);
        let callee_fp = origin.wrapping_add_signed(-shape.origin);
        for (slot, argument) in arguments {
            self.memory.write(callee_fp.wrapping_add_signed(slot), 8, argument);
        }
        if let (Some(slot), Some(address)) = (shape.return_address, return_address) {
            self.memory.write(callee_fp.wrapping_add_signed(slot), word, address);
        }
        self.registers.fp = match self.links.last_mut() {
            Some(link) => {
                link.function = id;
                link.caller_fp
            }
            None => saved_fp.map_or(fp, |saved| saved.bits as u32),
        };
        self.registers.reuses = reuses.saturating_add(1);
        self.registers.transit_fp = callee_fp;
        self.registers.carried = procedure;
        self.registers.pc = callee.code.start;
        self.ticks += 1;
        Ok(())
    }
}
