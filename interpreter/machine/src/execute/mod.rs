//! What each instruction means, faults included.

mod access;
mod allocation;
mod arithmetic;
mod calls;
mod display;
mod dynamic;
mod faults;
mod fixed;
mod places;
mod text;

pub(crate) use access::Access;
pub(crate) use faults::Interruption;
pub use faults::{Fault, Stop};
pub(crate) use fixed::FixedWatch;
pub(crate) use places::FieldCache;

use stackbook_ir::{Label, NativeId, Op, Operand, Program, Reg, Scalar, Tag, TypeId, Value};
use stackbook_source::ErrorKind;

use crate::{BlockKind, Machine, NativeCall};

impl Machine {
    /// Runs the instruction at `pc`. If it stops the machine, `pc` stays on it.
    pub(crate) fn execute(&mut self, program: &Program) -> Result<(), Stop> {
        let word = program.layout.pointer_size;
        let (dst, scalar, value) = match *program.op(self.registers.pc) {
            Op::Move { scalar, dst, src } => (dst, scalar, self.operand(src, scalar.size(word))),
            Op::Load { scalar, dst, ref place, raw } => {
                (dst, scalar, self.load(program, place, scalar, raw)?)
            }
            Op::AddressOf { scalar, dst, ref place } => {
                (dst, scalar, self.address_of(program, place, scalar)?)
            }
            Op::Offset { dst, pointer, index, scalar, stride } => {
                let index = scalar.extend(self.operand(index, scalar.size(word)).bits);
                (
                    dst,
                    Scalar::Pointer,
                    self.register(pointer, word).offset(index.wrapping_mul(stride.into())),
                )
            }
            Op::Narrow { dst, pointer, size } => {
                (dst, Scalar::Pointer, self.narrow(program, self.register(pointer, word), size))
            }
            Op::Unary { op, scalar, dst, a } => {
                (dst, scalar, self.unary(program, op, scalar, self.operand(a, scalar.size(word)))?)
            }
            Op::Binary { op, scalar, dst, a, b } => {
                let (a, b) =
                    (self.operand(a, scalar.size(word)), self.operand(b, scalar.size(word)));
                (dst, scalar, self.binary(program, op, scalar, a, b)?)
            }
            Op::Compare { op, scalar, dst, a, b } => {
                let holds = self.compare(program, op, scalar, a, b)?;
                let value = if scalar == Scalar::Dynamic {
                    Value::boolean(holds)
                } else {
                    Value::plain(holds.into())
                };
                (dst, scalar.of_comparison(), value)
            }
            Op::Convert { from, to, dst, src } => {
                (dst, to, self.convert(from, to, word, self.operand(src, from.size(word))))
            }
            Op::Function { scalar, dst, function } => {
                let value = Value::plain(
                    Program::address_of(self.defined(program, function)?.code.start).into(),
                );
                (
                    dst,
                    scalar,
                    if scalar == Scalar::Dynamic { value.with_tag(Tag::Procedure) } else { value },
                )
            }
            Op::Text { dst, literal, ascii } => {
                (dst, Scalar::Dynamic, self.literal_text(program, literal, ascii))
            }
            Op::NewRecord { dst, ty, ref values } => (
                dst,
                Scalar::Dynamic,
                self.new_object(program, BlockKind::Record, ty, values)?.with_tag(Tag::Record),
            ),
            Op::NewArray { dst, ref values } => (
                dst,
                Scalar::Dynamic,
                self.new_object(program, BlockKind::Array, TypeId::DYNAMIC, values)?
                    .with_tag(Tag::Array),
            ),
            Op::NewCell { dst, value, .. } => (
                dst,
                Scalar::Dynamic,
                self.new_object(program, BlockKind::Cell, TypeId::DYNAMIC, &[value])?
                    .with_tag(Tag::Pointer),
            ),
            Op::NewClosure { dst, function, ref captures } => {
                let closure =
                    self.new_object(program, BlockKind::Closure, TypeId::DYNAMIC, captures)?;
                let bits = Program::address_of(program.function(function).code.start).into();
                (dst, Scalar::Dynamic, Value { bits, ..closure }.with_tag(Tag::Procedure))
            }
            ref op => return self.execute_for_effect(program, op),
        };
        self.set_register(dst, scalar.size(word), value);
        self.registers.pc += 1;
        Ok(())
    }

    fn execute_for_effect(&mut self, program: &Program, op: &Op) -> Result<(), Stop> {
        let word = program.layout.pointer_size;
        match *op {
            Op::Require { scalar, local } => self.require(program, local, scalar)?,
            Op::Store { scalar, ref place, src } => {
                let size = scalar.size(word);
                let (address, _) = self.resolve(program, place, size, Access::Write)?;
                if let Some(id) = program.checked_global(place)
                    && self.memory.read(address, 8) == Value::UNDEFINED
                {
                    return Err(self.undefined(program, id).into());
                }
                self.memory.write(address, size, self.operand(src, size));
            }
            Op::Copy { size, ref to, ref from } => {
                let (from, _) = self.resolve(program, from, size, Access::Read)?;
                let (to, _) = self.resolve(program, to, size, Access::Write)?;
                self.memory.copy(to, from, size);
            }
            Op::Zero { size, ref place } => {
                let (address, _) = self.resolve(program, place, size, Access::Write)?;
                self.memory.fill(address, size, 0);
            }
            Op::Forget { size, ref place } => {
                let (address, _) = self.resolve(program, place, size, Access::Write)?;
                self.memory.forget(address, size);
                if program.checked_global(place).is_some() {
                    self.protect(program, place.base, false)?;
                }
            }
            Op::Protect { ref place } => self.protect(program, place.base, true)?,
            Op::Adopt { pointer, ty } => self.adopt(self.register(pointer, word), ty),
            Op::PushArray { local, size } => {
                self.push_array(program, local, self.operand(size, 8).bits)?
            }
            Op::EndScope => self.end_scope(program, Some(self.registers.pc + 1)),
            Op::Native { native, ref arguments, dst } => {
                self.call_native(program, native, arguments, dst)?;
            }
            Op::Fail(ref diagnostic) => return Err(diagnostic.as_ref().clone().into()),
            Op::Jump { target } => return self.jump(Some(target)),
            Op::Branch { op, scalar, a, b, when, target } => {
                let holds = self.compare(program, op, scalar, a, b)?;
                return self.jump((holds == when).then_some(target));
            }
            Op::Test { value, when, target } => {
                let value = self.operand(value, 8);
                if value.tag() != Tag::Boolean {
                    let message = format!(
                        "A condition must be `true` or `false`, but this is {}.",
                        value.tag().noun()
                    );
                    return Err(Fault::new(ErrorKind::TypeError, message)
                        .help("Compare it with something, as in `n != 0` or `p != null`.")
                        .into());
                }
                return self.jump(((value.bits != 0) == when).then_some(target));
            }
            Op::Switch { scalar, value, ref cases, default } => {
                let value = scalar.extend(self.operand(value, scalar.size(word)).bits);
                let found = cases.binary_search_by_key(&value, |&(case, _)| case);
                return self.jump(Some(found.map_or(default, |index| cases[index].1)));
            }
            Op::Call(ref call) => return self.call(program, call),
            Op::Return { value } => return self.start_return(program, value),
            Op::Leave => return self.leave(program),
            _ => self.step_frame(program, op)?,
        }
        self.registers.pc += 1;
        Ok(())
    }

    #[inline]
    fn jump(&mut self, target: Option<Label>) -> Result<(), Stop> {
        self.ticks += u64::from(target.is_some());
        self.registers.pc = target.map_or(self.registers.pc + 1, |label| label.0);
        Ok(())
    }

    fn call_native(
        &mut self,
        program: &Program,
        native: NativeId,
        operands: &[(Scalar, Operand)],
        dst: Option<(Scalar, Reg)>,
    ) -> Result<(), Stop> {
        let word = program.layout.pointer_size;
        let read = |&(scalar, operand): &(Scalar, Operand)| {
            (scalar, self.operand(operand, scalar.size(word)))
        };
        let arguments: Vec<_> = operands.iter().map(read).collect();
        let value = self.run_native(program, native, &arguments)?;
        if let Some((scalar, dst)) = dst {
            self.set_register(dst, scalar.size(word), value);
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn run_native(
        &mut self,
        program: &Program,
        native: NativeId,
        arguments: &[(Scalar, Value)],
    ) -> Result<Value, Stop> {
        let ticks = self.ticks;
        let run = self.natives[native.0 as usize].run;
        let result = run(&mut NativeCall { program, arguments, machine: self });
        // A native that will run again must leave no trace, or replay would count differently.
        self.ticks = if result.is_ok() { self.ticks + 1 } else { ticks };
        result
    }

    /// What an operand of the innermost frame holds.
    #[inline(always)]
    pub fn operand(&self, operand: Operand, size: u32) -> Value {
        match operand {
            Operand::Reg(reg) => self.register(reg, size),
            Operand::Const(value) if size < 8 => {
                Value { bits: value.bits & ((1 << (8 * size)) - 1), ..value }
            }
            Operand::Const(value) => value,
        }
    }

    #[inline(always)]
    pub(crate) fn register(&self, reg: Reg, size: u32) -> Value {
        self.memory.read(self.registers.fp.wrapping_add_signed(reg.0), size)
    }

    #[inline(always)]
    pub(crate) fn set_register(&mut self, reg: Reg, size: u32, value: Value) {
        self.memory.write(self.registers.fp.wrapping_add_signed(reg.0), size, value);
    }
}
