//! Calls and returns, one step of the prologue or epilogue at a time.

use stackbook_ir::{
    Call, Callee, Function, FunctionId, Growth, LocalId, Op, Operand, Program, Reg, Tag, Value,
};
use stackbook_source::{ErrorKind, counted};

use super::Interruption;
use super::places::expect;
use crate::fast::SLACK;
use crate::state::Scoped;
use crate::{Block, BlockKind, Fault, Link, Machine, Stop};

impl Machine {
    pub(crate) fn call(&mut self, program: &Program, call: &Call) -> Result<(), Stop> {
        let (id, procedure) = self.callee(program, call)?;
        let function = program.function(id);
        if function.signature != call.signature {
            check_fit(program, call, function)?;
        }
        let (pc, fp, shape) = (self.registers.pc, self.registers.fp, &function.frame);
        let arguments_at = fp.wrapping_add_signed(call.origin);
        let origin = if let Some(fixed_fp) = shape.fixed_fp {
            self.watch_fixed_call(program, id, arguments_at)?;
            fixed_fp
        } else {
            let has_pushed = program.function_at(pc).frame.has_pushed_arrays;
            let origin = has_pushed
                .then(|| self.end_of_pushed_arrays(program))
                .flatten()
                .unwrap_or(arguments_at);
            if !self.reserve_stack(program, origin, shape.size, shape.extent) {
                return Err(self.stack_overflow(program, Some(function)).into());
            }
            origin
        };
        if origin != arguments_at {
            for parameter in function.locals.iter().take_while(|local| local.is_parameter) {
                let at = |origin: u32| origin.wrapping_add_signed(parameter.offset - shape.origin);
                self.memory.copy(at(origin), at(arguments_at), parameter.size);
            }
        }
        let callee_fp = origin.wrapping_add_signed(-shape.origin);
        if let Some(slot) = shape.return_address {
            let address = Value::plain(Program::address_of(pc + 1).into());
            self.memory.write(
                callee_fp.wrapping_add_signed(slot),
                program.layout.pointer_size,
                address,
            );
        }
        if program.layout.uses_links() {
            self.links.push(Link { function: id, return_pc: pc + 1, caller_fp: fp });
        }
        self.registers.transit_fp = callee_fp;
        self.registers.carried = procedure;
        self.registers.pc = function.code.start;
        self.ticks += 1;
        Ok(())
    }

    fn callee(&self, program: &Program, call: &Call) -> Result<(FunctionId, Value), Stop> {
        let procedure = match call.callee {
            Callee::Direct(id) => {
                Value::plain(Program::address_of(self.defined(program, id)?.code.start).into())
            }
            Callee::Pointer(reg) => self.register(reg, program.layout.pointer_size),
            Callee::Dynamic(reg) => callable(self.register(reg, 8))?,
            Callee::Static(id) => match self.memory.read(program.static_(id).address, 8) {
                Value::UNDEFINED => return Err(self.undefined(program, id).into()),
                value if !value.is_initialized() => {
                    return Err(Fault::new(
                        ErrorKind::Uninitialized,
                        "This calls a variable that has not been given a value.",
                    )
                    .into());
                }
                value => callable(value)?,
            },
        };
        let Some(id) = program.function_starting_at(procedure.bits) else {
            return Err(match procedure.bits {
                0 => Fault::new(ErrorKind::NullPointer, "This calls through a null pointer."),
                address => Fault::new(
                    ErrorKind::TypeError,
                    format!("This calls address {address:#x}, where no function starts."),
                ),
            }
            .into());
        };
        let twin = program.function(id).by_reference.filter(|_| call.by_reference);
        Ok((twin.unwrap_or(id), procedure))
    }

    pub(crate) fn defined<'a>(
        &self,
        program: &'a Program,
        id: FunctionId,
    ) -> Result<&'a Function, Stop> {
        let function = program.function(id);
        if !function.is_defined() {
            return Err(Fault::new(
                ErrorKind::NameError,
                "This function is declared but has no definition.",
            )
            .into());
        }
        Ok(function)
    }

    /// `callee` is the function that did not fit, if it was a call that failed.
    #[cold]
    pub(crate) fn stack_overflow(&self, program: &Program, callee: Option<&Function>) -> Fault {
        let calls =
            self.frames(program).filter(|frame| !program.function(frame.function).is_cell).count();
        let room = counted(self.settings.stack_limit.into(), "byte");
        let Some(callee) =
            callee.filter(|callee| callee.frame.size <= self.settings.stack_limit / 2)
        else {
            return Fault::new(
                ErrorKind::StackOverflow,
                format!("These variables do not fit on the stack, which has {room}."),
            )
            .help("Very large arrays belong on the heap or in static data.");
        };
        let message = format!(
            "The stack is full: after {} there is no room for a frame of `{}`.",
            counted(calls as u64, "nested call"),
            callee.name
        );
        Fault::new(ErrorKind::StackOverflow, message)
            .here("this call did not fit")
            .help(format!("The stack has {room}, and each call keeps its frame until it returns. Does the recursion reach a base case?"))
    }

    /// The prologue, and the epilogue up to its last step.
    pub(crate) fn step_frame(&mut self, program: &Program, op: &Op) -> Result<(), Stop> {
        let function = program.function_at(self.registers.pc);
        let word = program.layout.pointer_size;
        let registers = self.registers;
        match (op, function.frame.saved_fp) {
            (Op::SaveFp, Some(slot)) => {
                self.memory.write(
                    registers.transit_fp.wrapping_add_signed(slot),
                    word,
                    Value::plain(registers.fp.into()),
                );
            }
            (Op::SetFp, _) => self.registers.fp = registers.transit_fp,
            (Op::Reserve, _) => {
                self.clear_locals(program, function);
                let closure =
                    self.memory.owner(registers.carried).map_or(0, |(_, block)| block.start);
                for (&slot, address) in function.frame.captures.iter().zip((closure..).step_by(8)) {
                    self.set_register(Reg(slot), 8, self.memory.read(address, 8));
                }
            }
            (Op::Release, _) if function.frame.has_blocks => self.end_scope(program, None),
            (Op::RestoreFp, saved_fp) => {
                self.registers.fp = match saved_fp {
                    Some(slot) => self.register(Reg(slot), word).bits as u32,
                    None if program.layout.has_stack() => {
                        self.links.last().map_or(registers.cell_fp, |link| link.caller_fp)
                    }
                    None => {
                        let caller = program
                            .pc_at(self.return_address(program, registers.fp))
                            .map(|pc| program.function_at(pc));
                        caller.and_then(|caller| caller.frame.fixed_fp).unwrap_or(registers.cell_fp)
                    }
                };
                self.registers.transit_fp = registers.fp;
            }
            _ => {}
        }
        Ok(())
    }

    /// A fixed frame that is in use is not cleared: only the program's own writes change it.
    pub(crate) fn clear_locals(&mut self, program: &Program, function: &Function) {
        let shape = &function.frame;
        if self.fixed.is_reentered(program.origin(function.code.start).function) {
            return;
        }
        let origin = self.registers.fp.wrapping_add_signed(shape.origin);
        let start = if program.layout.growth == Growth::Down {
            origin.wrapping_sub(shape.size)
        } else {
            origin.wrapping_add(shape.header)
        };
        self.memory.forget(start, shape.size - shape.header);
        self.charge_bytes((shape.size - shape.header).into());
        if let (Some(slot), Some(result)) =
            (shape.result, program.signature(function.signature).result)
        {
            self.memory.forget(
                self.registers.fp.wrapping_add_signed(slot),
                result.size(program.layout.pointer_size),
            );
        }
    }

    pub(crate) fn start_return(
        &mut self,
        program: &Program,
        value: Option<Operand>,
    ) -> Result<(), Stop> {
        let function = program.function_at(self.registers.pc);
        if function.is_cell {
            return Err(Interruption::Finished.into());
        }
        let size = program
            .signature(function.signature)
            .result
            .map(|scalar| scalar.size(program.layout.pointer_size));
        self.registers.carried = Value::UNINITIALIZED;
        if let (Some(value), Some(size)) = (value, size) {
            self.registers.carried = self.operand(value, size);
            if let Some(slot) = function.frame.result {
                self.set_register(Reg(slot), size, self.registers.carried);
            }
        }
        self.registers.pc = function.body.end;
        Ok(())
    }

    fn return_address(&self, program: &Program, fp: u32) -> u64 {
        match program.function_at(self.registers.pc).frame.return_address {
            Some(slot) => {
                self.memory.read(fp.wrapping_add_signed(slot), program.layout.pointer_size).bits
            }
            None => self.links.last().map_or(0, |link| Program::address_of(link.return_pc).into()),
        }
    }

    pub(crate) fn leave(&mut self, program: &Program) -> Result<(), Stop> {
        let function = program.function_at(self.registers.pc);
        let address = self.return_address(program, self.registers.transit_fp);
        let Some(pc) = program.pc_at(address) else {
            let message = format!(
                "`{}` returns to address {address:#x}, where there is no code.",
                function.name
            );
            let help = "Something overwrote its return address, or the saved FP that leads to it. A real program would crash here.";
            return Err(Fault::new(ErrorKind::OutOfBounds, message).help(help).into());
        };
        if program.layout.has_stack() {
            self.links.pop();
        } else {
            self.watch_fixed_return(program, pc)?;
        }
        // Frames can return in a circle only if they are fixed or corrupt.
        self.ticks += u64::from(self.settings.unchecked || !program.layout.has_stack());
        if let Some(Op::Call(call)) = pc.checked_sub(1).map(|call| program.op(call))
            && let (Some(dst), Some(scalar)) = (call.dst, program.signature(call.signature).result)
        {
            let mut result = self.registers.carried;
            if !result.is_initialized() {
                self.registers.pc = pc - 1;
                let message = format!(
                    "`{}` ended without returning a value, but its result is used.",
                    function.name
                );
                let ending = program.origin(function.code.end - 1).span;
                self.complain(
                    program,
                    Fault::new(ErrorKind::Uninitialized, message)
                        .here("used here")
                        .label(ending, "it ended here"),
                )?;
                result = Value::plain(result.bits);
            }
            self.set_register(dst, scalar.size(program.layout.pointer_size), result);
        }
        self.registers.pc = pc;
        Ok(())
    }

    /// Ends the innermost frame's blocks: all of them, or those not in scope at `next`.
    pub(crate) fn end_scope(&mut self, program: &Program, next: Option<u32>) {
        let function = program.function_at(self.registers.pc);
        let in_scope = |local: LocalId| {
            next.zip(function.locals.get(local.0 as usize))
                .is_some_and(|(pc, local)| local.scope.contains(&pc))
        };
        self.end_blocks(|scoped| !in_scope(scoped.local));
    }

    #[inline]
    pub(crate) fn end_blocks(&mut self, mut has_ended: impl FnMut(&Scoped) -> bool) {
        let mut index = self.scoped.len();
        while index > 0 && self.scoped[index - 1].fp == self.registers.fp {
            index -= 1;
            if has_ended(&self.scoped[index]) {
                self.memory.kill(self.scoped.remove(index).block, self.registers.pc);
            }
        }
    }

    pub(crate) fn push_array(
        &mut self,
        program: &Program,
        local: LocalId,
        size: u64,
    ) -> Result<(), Stop> {
        let (pc, fp) = (self.registers.pc, self.registers.fp);
        let function = program.function_at(pc);
        if function.frame.fixed_fp.is_some() {
            let message = "A variable-length array needs a stack, and this layout has none.";
            return Err(Fault::new(ErrorKind::Unsupported, message).into());
        }
        if (size as i64) < 0 {
            return Err(Fault::new(
                ErrorKind::OutOfBounds,
                "The length of an array cannot be negative.",
            )
            .into());
        }
        self.end_blocks(|scoped| scoped.local == local);
        let layout = program.layout;
        // The fast loop keeps scratch values just past a frame's extent.
        let reach = function.frame.extent.next_multiple_of(8) + SLACK;
        let past_frame = fp.wrapping_add_signed(function.frame.origin + layout.onwards(reach));
        let from = self.end_of_pushed_arrays(program).unwrap_or(past_frame);
        let room = size.min(1 << 30).next_multiple_of(8) as u32;
        if !self.reserve_stack(program, from, room, room + 8) {
            return Err(self.stack_overflow(program, None).into());
        }
        let start = if layout.growth == Growth::Down { from - room } else { from };
        self.memory.forget(start, room);
        self.charge_bytes(size);
        self.recycle_if_due(program);
        let variable = function.local(local);
        let block = self.memory.blocks.add(Block::new(
            BlockKind::Local,
            start,
            size as u32,
            variable.ty,
            local.0,
            pc,
        ));
        self.scoped.insert(
            self.position_among_scoped(local),
            Scoped { fp, local, block, is_pushed: true },
        );
        self.set_register(Reg(variable.offset), layout.pointer_size, Value::pointer(block, start));
        Ok(())
    }
}

fn callable(value: Value) -> Result<Value, Stop> {
    expect(value, Tag::Procedure, || "Only a procedure can be called".into())
}

/// A call whose signature is not the callee's may still ignore the result.
#[cold]
fn check_fit(program: &Program, call: &Call, function: &Function) -> Result<(), Stop> {
    let (passed, taken) =
        (program.signature(call.signature), program.signature(function.signature));
    let name = &function.name;
    let message = if passed.parameters.len() != taken.parameters.len() {
        let taken = counted(taken.parameters.len() as u64, "argument");
        format!("`{name}` takes {taken}, but this call gives it {}.", passed.parameters.len())
    } else if passed.parameters != taken.parameters {
        format!("The arguments of this call are not of the types that `{name}` takes.")
    } else if call.dst.is_some() && passed.result.is_some() {
        format!("This call expects a result of another type than `{name}` gives.")
    } else {
        return Ok(());
    };
    let fault = Fault::new(ErrorKind::TypeError, message).here("called here");
    Err(if function.built_in {
        fault
    } else {
        fault.label(program.origin(function.code.start).span, "defined here")
    }
    .into())
}
