//! Calls and returns, one step of the prologue or epilogue at a time.

use stackbook_ir::{
    Call, Callee, Function, FunctionId, Op, Operand, Program, Reg, TRAMPOLINE, Tag, Value,
};
use stackbook_source::{Diagnostic, ErrorKind};

use crate::faults::{CallFault, Interruption, MemoryFault, Role};
use crate::memory::Access;
use crate::mini::expect;
use crate::{Link, Machine, Stop};

impl Machine {
    pub(crate) fn call(&mut self, program: &Program, call: &Call) -> Result<(), Stop> {
        let (id, procedure) = match self.callee(program, call) {
            Ok(callee) => callee,
            Err(fault) => self.through_trampoline(program, call)?.ok_or(fault)?,
        };
        let function = program.function(id);
        if function.signature != call.signature {
            check_fit(program, call, id)?;
        }
        if let Some(counter) = call.tail.filter(|_| self.can_give_up_frame()) {
            return self.tail_call(program, call, counter, (id, procedure));
        }
        self.registers.reuses = 0;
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
                let is_large = shape.size > self.settings.stack_limit / 2;
                let too_many = CallFault::TooManyFrames { callee: id };
                return Err(if is_large { CallFault::FrameTooLarge } else { too_many }.into());
            }
            origin
        };
        if origin != arguments_at {
            for parameter in function.locals.iter().take_while(|local| local.is_parameter) {
                let at = |origin: u32| origin.wrapping_add_signed(parameter.arrival - shape.origin);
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

    /// See [`TRAMPOLINE`]. `None` if the call is not through one.
    #[cold]
    fn through_trampoline(
        &mut self,
        program: &Program,
        call: &Call,
    ) -> Result<Option<(FunctionId, Value)>, Stop> {
        let Callee::Pointer(reg) = call.callee else { return Ok(None) };
        let word = program.layout.pointer_size;
        let pointer = self.register(reg, word);
        let owner =
            self.memory.owner(pointer).filter(|(_, it)| program.ty(it.ty).name == TRAMPOLINE);
        let Some((_, block)) = owner else { return Ok(None) };
        if !block.live {
            let message = "This calls a nested function whose block has ended.";
            let fault = Diagnostic::new(ErrorKind::DanglingPointer, message)
                .help("The variables that it uses ended with that block.");
            return Err(fault.into());
        }
        let at = self.check(program, pointer, (2 * word).into(), Access::Read)?;
        let (code, holder) = (self.memory.read(at, word), self.memory.read(at + word, word));
        let holder = self.check(program, holder, word.into(), Access::Write)?;
        self.memory.write(holder, word, pointer);
        Ok(program.function_starting_at(code.bits).map(|id| (id, code)))
    }

    fn callee(&self, program: &Program, call: &Call) -> Result<(FunctionId, Value), Stop> {
        let callable = |value| expect(value, Tag::Procedure, Role::Callee);
        let named = |id| match self.memory.read(program.static_(id).address, 8) {
            Value::UNDEFINED => Err(Stop::from(MemoryFault::Undefined(id))),
            value if !value.is_initialized() => Err(CallFault::UnsetCallee.into()),
            value => Ok(callable(value)?),
        };
        let procedure = match call.callee {
            Callee::Direct(id) => address_of_function(program, id)?,
            Callee::Pointer(reg) => {
                let pointer = self.register(reg, program.layout.pointer_size);
                program.link_at(pointer.bits).map_or(Ok(pointer), named)?
            }
            Callee::Dynamic(reg) => callable(self.register(reg, 8))?,
            Callee::Static(id) => named(id)?,
        };
        let id = program.function_starting_at(procedure.bits).ok_or(match procedure.bits {
            0 => CallFault::NullCallee,
            address => CallFault::NoFunctionAt { address },
        })?;
        let twin = program.function(id).by_reference.filter(|_| call.by_reference);
        Ok((twin.unwrap_or(id), procedure))
    }

    /// The prologue, and the epilogue up to its last step.
    pub(crate) fn step_frame(&mut self, program: &Program, op: &Op) {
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
                for parameter in function.frame.spills.iter().map(|&id| function.local(id)) {
                    let at = |offset| registers.fp.wrapping_add_signed(offset);
                    self.memory.copy(at(parameter.offset), at(parameter.arrival), parameter.size);
                }
                self.clear_locals(program, function);
                self.note_arguments(program, function);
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
    }

    /// A fixed frame that is in use is not cleared: only the program's own writes change it.
    pub(crate) fn clear_locals(&mut self, program: &Program, function: &Function) {
        let shape = &function.frame;
        if self.fixed.is_reentered(program.origin(function.code.start).function) {
            return;
        }
        for &(offset, size) in &shape.cleared {
            self.memory.forget(self.registers.fp.wrapping_add_signed(offset), size);
            self.charge_bytes(size.into());
        }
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
        let callee = program.origin(self.registers.pc).function;
        let address = self.return_address(program, self.registers.transit_fp);
        let pc = program.pc_at(address).ok_or(CallFault::NoCodeAtReturn { address })?;
        if program.layout.has_stack() {
            self.links.pop();
            self.drop_arguments(program, program.function(callee), self.registers.transit_fp);
        } else {
            self.watch_fixed_return(program, pc)?;
        }
        // Frames can return in a circle only if they are fixed or corrupt.
        self.ticks += u64::from(self.settings.unchecked || !program.layout.has_stack());
        if let Some(jump) = self.io.unwinding {
            return self.unwind(program, jump, pc);
        }
        if let Some(Op::Call(call)) = pc.checked_sub(1).map(|call| program.op(call))
            && let (Some(dst), Some(scalar)) = (call.dst, program.signature(call.signature).result)
        {
            let mut result = self.registers.carried;
            if !result.is_initialized() {
                self.registers.pc = pc - 1;
                self.complain(program, CallFault::NoResult { callee })?;
                result = Value::plain(result.bits);
            }
            self.set_register(dst, scalar.size(program.layout.pointer_size), result);
        }
        self.registers.pc = pc;
        Ok(())
    }
}

pub(super) fn address_of_function(program: &Program, id: FunctionId) -> Result<Value, Stop> {
    let function = Some(program.function(id)).filter(|function| function.is_defined());
    let start = function.ok_or(CallFault::NoDefinition)?.code.start;
    Ok(Value::plain(Program::address_of(start).into()))
}

/// A call whose signature is not the callee's may still ignore the result.
#[cold]
fn check_fit(program: &Program, call: &Call, callee: FunctionId) -> Result<(), CallFault> {
    let [passed, taken] =
        [call.signature, program.function(callee).signature].map(|id| program.signature(id));
    if passed.rules != taken.rules {
        return Err(CallFault::OtherRules { callee });
    }
    // A function that only says why it cannot run takes any arguments.
    if matches!(program.op(program.function(callee).body.start), Op::Fail(_)) {
        Ok(())
    } else if passed.parameters.len() != taken.parameters.len() {
        Err(CallFault::ArgumentCount { callee, passed: call.signature })
    } else if passed.parameters != taken.parameters {
        Err(CallFault::ArgumentTypes { callee })
    } else if call.dst.is_some() && passed.result.is_some() {
        Err(CallFault::ResultType { callee })
    } else {
        Ok(())
    }
}
