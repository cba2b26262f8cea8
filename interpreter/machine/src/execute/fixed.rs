//! Watches a machine with no stack, to explain why its recursion goes wrong. The watching changes
//! nothing: the program reads and overwrites its one frame per function all the same.

use std::collections::HashMap;

use stackbook_ir::{FunctionId, Local, Program, Scalar, Shape, Value};

use crate::faults::CallFault;
use crate::{Machine, Stop};

/// How often a function may return to a place that did not call it before the machine gives up.
const STRAY_RETURNS: u32 = 3;
const OVERWRITES_REPORTED: usize = 4;
const DEEPEST: usize = 100_000;

#[derive(Clone, Default)]
pub(crate) struct FixedWatch {
    /// The first calls that overwrote a frame in use.
    pub overwrites: Vec<Overwrite>,
    stray_returns: u32,
    /// How many of each function's calls have yet to return.
    open_calls: HashMap<FunctionId, u32>,
}

#[derive(Clone)]
pub(crate) struct Overwrite {
    pub callee: FunctionId,
    /// The `pc` of the call, and of the one whose return address it destroyed.
    pub call: u32,
    pub earlier_call: Option<u32>,
    /// Each one's old and new value, as they read at the time.
    pub parameters: Vec<[String; 2]>,
}

impl FixedWatch {
    /// Whether the function's newest call found its frame in use.
    pub fn is_reentered(&self, id: FunctionId) -> bool {
        self.open_calls.get(&id).is_some_and(|&calls| calls > 1)
    }
}

impl Machine {
    /// Call before the arguments at `arguments_at` are copied into the callee's frame.
    pub(crate) fn watch_fixed_call(
        &mut self,
        program: &Program,
        id: FunctionId,
        arguments_at: u32,
    ) -> Result<(), Stop> {
        let function = program.function(id);
        if self.links.len() >= DEEPEST {
            return Err(CallFault::EndlessCalls { callee: id, calls: DEEPEST }.into());
        }
        *self.fixed.open_calls.entry(id).or_default() += 1;
        if self.fixed.overwrites.len() >= OVERWRITES_REPORTED || !self.fixed.is_reentered(id) {
            return Ok(());
        }
        let fp = function.frame.fixed_fp.unwrap_or_default();
        let read = |frame: u32, local: &Local| {
            self.brief(
                program,
                local,
                self.memory.read(frame.wrapping_add_signed(local.offset), local.size.min(8)),
            )
        };
        let parameters = function.locals.iter().take_while(|local| local.is_parameter);
        let parameters = parameters.map(|it| [read(fp, it), read(arguments_at, it)]).collect();
        let slot = fp.wrapping_add_signed(function.frame.return_address.unwrap_or(0));
        let return_pc = program.pc_at(self.memory.read(slot, program.layout.pointer_size).bits);
        let (call, earlier_call) = (self.registers.pc, return_pc.map(|pc| pc.saturating_sub(1)));
        self.fixed.overwrites.push(Overwrite { callee: id, call, earlier_call, parameters });
        Ok(())
    }

    /// Call as a function is about to go back to `pc`.
    pub(crate) fn watch_fixed_return(&mut self, program: &Program, pc: u32) -> Result<(), Stop> {
        let id = program.origin(self.registers.pc).function;
        if let Some(link) = self.links.last()
            && link.function == id
            && (link.return_pc == pc || self.fixed.is_reentered(id))
        {
            self.links.pop();
            self.fixed.open_calls.entry(id).and_modify(|calls| *calls -= 1);
            return Ok(());
        }
        self.fixed.stray_returns += 1;
        if self.fixed.stray_returns < STRAY_RETURNS {
            return Ok(());
        }
        Err(CallFault::EndlessReturns { into: program.origin(pc).function }.into())
    }

    fn brief(&self, program: &Program, local: &Local, value: Value) -> String {
        match program.ty(local.ty).shape {
            Shape::Dynamic => self.display(program, value, 16),
            Shape::Number(scalar) if scalar.is_float() => {
                f64::from_bits(super::arithmetic::convert(scalar, Scalar::F64, value).bits)
                    .to_string()
            }
            Shape::Number(scalar) | Shape::Character(scalar) | Shape::Enum { scalar, .. } => {
                scalar.extend(value.bits).to_string()
            }
            Shape::Boolean => (value.bits != 0).to_string(),
            Shape::Pointer(_) => format!("{:#x}", value.bits),
            _ => "…".into(),
        }
    }
}
