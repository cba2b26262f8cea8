//! `setjmp` and `longjmp`. A jump runs the epilogue of each frame that it passes, so the frames
//! go just as they do on a return.

use stackbook_ir::{Op, Program, Scalar, Value};
use stackbook_source::{Diagnostic, ErrorKind};

use crate::{Machine, NativeCall, Stop};

/// A jump that is under way.
#[derive(Clone, Copy)]
pub(crate) struct Unwinding {
    /// The frame that called `setjmp`, and that call.
    fp: u32,
    pc: u32,
    result: i32,
}

impl NativeCall<'_> {
    /// Stores where this call is. `marker` points at a variable that lasts as long as its frame.
    pub fn mark_return(&mut self, buffer: Value, marker: Value) -> Result<(), Stop> {
        let place = Value::plain(Program::address_of(self.machine.pc()).into());
        self.store(buffer, Scalar::Pointer, marker)?;
        self.store(buffer.offset(self.pointer_size().into()), Scalar::Pointer, place)
    }

    /// From the next return on, frames are popped until the marked call gives `result`.
    pub fn unwind_to(&mut self, buffer: Value, result: i32) -> Result<(), Stop> {
        let marker = self.load(buffer, Scalar::Pointer)?;
        let place = self.load(buffer.offset(self.pointer_size().into()), Scalar::Pointer)?;
        let (program, machine) = (self.program, &mut *self.machine);
        let marked = machine.memory.owner(marker).zip(program.pc_at(place.bits));
        let is_whole = |&((_, block), pc): &((_, &crate::Block), u32)| {
            matches!(program.op(pc), Op::Native { .. })
                && program.function_at(pc).code.contains(&block.born)
        };
        let Some(((id, _), pc)) = marked.filter(is_whole) else {
            let message = "`longjmp` is given a `jmp_buf` that `setjmp` has not filled in.";
            return Err(Diagnostic::new(ErrorKind::Uninitialized, message).into());
        };
        let Some(scoped) = machine.scoped.iter().rfind(|scoped| scoped.block == id) else {
            let function = program.function_at(pc);
            let message = match function.is_cell {
                true => "`longjmp` goes back to a cell that has ended.".into(),
                false => format!("`longjmp` goes back to `{}`, which has returned.", function.name),
            };
            let help = "A `jmp_buf` is of use only while the call that ran `setjmp` has its frame.";
            let fault = Diagnostic::new(ErrorKind::DanglingPointer, message).help(help);
            return Err(fault.label(program.origin(pc).span, "the place was marked here").into());
        };
        machine.io.unwinding = Some(Unwinding { fp: scoped.fp, pc, result });
        Ok(())
    }
}

impl Machine {
    /// Whether `longjmp` is popping frames.
    #[inline]
    pub fn is_unwinding(&self) -> bool {
        self.io.unwinding.is_some()
    }

    /// Takes the place of a return to `return_pc`, in the frame that FP has gone back to.
    #[cold]
    pub(crate) fn unwind(
        &mut self,
        program: &Program,
        jump: Unwinding,
        return_pc: u32,
    ) -> Result<(), Stop> {
        let caller = program.function_at(return_pc);
        if self.registers.fp == jump.fp && caller.code.contains(&jump.pc) {
            (self.io.unwinding, self.registers.pc) = (None, jump.pc);
            self.end_scope(program, Some(jump.pc));
            if let Op::Native { dst: Some((scalar, dst)), .. } = *program.op(jump.pc) {
                let size = scalar.size(program.layout.pointer_size);
                self.set_register(dst, size, Value::i64(jump.result.into()));
            }
            self.registers.pc += 1;
        } else if caller.is_cell {
            let message = "`longjmp` does not find the frame that it goes back to.";
            return Err(Diagnostic::new(ErrorKind::DanglingPointer, message).into());
        } else {
            (self.registers.carried, self.registers.pc) = (Value::UNINITIALIZED, caller.body.end);
        }
        Ok(())
    }
}
