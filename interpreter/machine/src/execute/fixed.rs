//! Watches a machine with no stack, to explain why its recursion goes wrong. The watching changes
//! nothing: the program reads and overwrites its one frame per function all the same.

use std::collections::HashMap;

use stackbook_ir::{FunctionId, Local, Program, Shape, Value};
use stackbook_source::{ErrorKind, Span};

use crate::{Fault, Machine, Stop};

/// How often a function may return to a place that did not call it before the machine gives up.
const STRAY_RETURNS: u32 = 3;
const OVERWRITES_REPORTED: usize = 4;
const DEEPEST: usize = 100_000;

#[derive(Clone, Default)]
pub(crate) struct FixedWatch {
    /// The first calls that overwrote a frame in use, each with a sentence on what it destroyed.
    overwrites: Vec<(Span, String)>,
    stray_returns: u32,
    /// How many of each function's calls have yet to return.
    open_calls: HashMap<FunctionId, u32>,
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
            let message = format!(
                "`{}` has been called {DEEPEST} times over, and none of the calls has returned.",
                function.name
            );
            return Err(self.never_returns(message).into());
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
        let (mut arguments, mut slots) = (Vec::new(), Vec::new());
        for parameter in function.locals.iter().take_while(|local| local.is_parameter) {
            let new = read(arguments_at, parameter);
            if let Some(name) = parameter.name {
                slots.push(format!(
                    "`{}` ({} became {new})",
                    program.name(name),
                    read(fp, parameter)
                ));
            }
            arguments.push(new);
        }
        let span = program.origin(self.registers.pc).span;
        let old = self.memory.read(
            fp.wrapping_add_signed(function.frame.return_address.unwrap_or(0)),
            program.layout.pointer_size,
        );
        let old = program.pc_at(old.bits).map_or("nowhere".into(), |pc| {
            program.sources.describe(program.origin(pc.saturating_sub(1)).span)
        });
        let new = program.sources.describe(span);
        if old != new || slots.is_empty() {
            slots.push(format!("the return address (to {old}; now to {new})"));
        }
        let sentence = format!(
            "`{}({})` overwrote {}.",
            function.name,
            arguments.join(", "),
            slots.join(" and ")
        );
        self.fixed.overwrites.push((span, sentence));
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
        let (name, into) = (&program.function(id).name, program.function_at(pc));
        let into = if into.name == *name { "itself".into() } else { format!("`{}`", into.name) };
        let message = format!(
            "`{name}` keeps returning into {into}, because the address of its first caller was overwritten."
        );
        Err(self.never_returns(message).here("it keeps returning from here").into())
    }

    fn never_returns(&self, message: String) -> Fault {
        let mut fault = Fault::new(ErrorKind::NeverReturns, message);
        for (span, sentence) in &self.fixed.overwrites {
            if !fault.diagnostic.labels.iter().any(|label| label.span == *span) {
                fault = fault.label(*span, "this call overwrote a frame that was in use");
            }
            fault = fault.help(sentence);
        }
        fault.help("With one fixed frame per function, a second call destroys the first. Recursion needs a stack.")
    }

    fn brief(&self, program: &Program, local: &Local, value: Value) -> String {
        match program.ty(local.ty).shape {
            Shape::Dynamic => self.display(program, value, 16),
            Shape::Number(scalar) if scalar.is_float() => f64::from_bits(
                super::arithmetic::convert(scalar, stackbook_ir::Scalar::F64, value).bits,
            )
            .to_string(),
            Shape::Number(scalar) | Shape::Character(scalar) | Shape::Enum { scalar, .. } => {
                scalar.extend(value.bits).to_string()
            }
            Shape::Boolean => (value.bits != 0).to_string(),
            Shape::Pointer(_) => format!("{:#x}", value.bits),
            _ => "…".into(),
        }
    }
}
