//! What each instruction means, faults included.

mod access;
mod allocation;
mod arithmetic;
mod calls;
mod fixed;
mod members;
mod places;
mod provenance;
mod rows;
mod variables;
mod views;

pub(crate) use fixed::{FixedWatch, Overwrite};
pub(crate) use provenance::{NUDGE, can_hold_address};
use stackbook_ir::{Label, NativeId, Op, Operand, Program, Reg, Scalar, Tag, TypeId, Value};
pub(crate) use views::RecentViews;

use crate::faults::{ArithmeticFault, Role};
use crate::mini::expect;
use crate::{BlockKind, Machine, NativeCall, Stop};

impl Machine {
    /// Runs the instruction at `pc`. If it stops the machine, `pc` stays on it.
    pub(crate) fn execute(&mut self, program: &Program) -> Result<(), Stop> {
        let word = program.layout.pointer_size;
        let read = |machine: &Machine, operand, scalar: Scalar| {
            machine.operand(operand, scalar.size(word))
        };
        let (dst, scalar, value) = match *program.op(self.registers.pc) {
            Op::Move { scalar, dst, src } => (dst, scalar, read(self, src, scalar)),
            Op::Require { scalar, local } => {
                return self.then_next(|it| it.require(program, local, scalar));
            }
            Op::Load { scalar, dst, ref place, raw } => {
                (dst, scalar, self.load(program, place, scalar, raw)?)
            }
            Op::Store { scalar, ref place, src } => {
                return self.then_next(|it| it.store(program, place, scalar, src));
            }
            Op::Copy { size, ref to, ref from } => {
                return self.then_next(|it| it.copy(program, to, from, size));
            }
            Op::Zero { size, ref place } => {
                return self.then_next(|it| it.zero(program, place, size));
            }
            Op::Forget { size, ref place } => {
                return self.then_next(|it| it.forget(program, place, size));
            }
            Op::Protect { ref place, on } => {
                return self.then_next(|it| it.protect(program, place.base, on));
            }

            Op::AddressOf { scalar, dst, ref place } => {
                (dst, scalar, self.address_of(program, place, scalar)?)
            }
            Op::Offset { dst, pointer, index, scalar, stride } => {
                let bytes =
                    scalar.extend(read(self, index, scalar).bits).wrapping_mul(stride.into());
                (dst, Scalar::Pointer, self.register(pointer, word).offset(bytes))
            }
            Op::Narrow { dst, pointer, ty, is_lent } => {
                let pointer = self.register(pointer, word);
                (dst, Scalar::Pointer, self.narrow(program, pointer, ty, is_lent))
            }
            Op::Rows { dst, pointer, length } => {
                let (pointer, length) = (self.register(pointer, word), self.operand(length, 4));
                (dst, Scalar::Pointer, self.in_rows_of(program, pointer, length.bits as u32))
            }
            Op::Adopt { dst, pointer, ty } => {
                let adopted = self.adopt(program, self.register(pointer, word), ty);
                // A stepper would tell of a write that changed nothing.
                if dst == pointer && adopted == self.register(pointer, word) {
                    return self.jump(None);
                }
                (dst, Scalar::Pointer, adopted)
            }
            Op::PushArray { local, size } => {
                return self
                    .then_next(|it| it.push_array(program, local, it.operand(size, 8).bits));
            }

            Op::Unary { op, scalar, dst, a } => {
                (dst, scalar, self.unary(program, op, scalar, read(self, a, scalar))?)
            }
            Op::Binary { op, scalar, dst, a, b } => {
                let (a, b) = (read(self, a, scalar), read(self, b, scalar));
                (dst, scalar, self.binary(program, op, scalar, a, b)?)
            }
            Op::Compare { op, scalar, dst, a, b } => {
                let holds =
                    self.compare(op, scalar, read(self, a, scalar), read(self, b, scalar))?;
                let value = match scalar {
                    Scalar::Dynamic => Value::boolean(holds),
                    _ => Value::plain(holds.into()),
                };
                (dst, scalar.of_comparison(), value)
            }
            Op::Convert { from, to, dst, src, is_boolean } => {
                let value = read(self, src, from);
                if is_boolean && value.bits > 1 {
                    self.warn(program, ArithmeticFault::NotBoolean(value.bits));
                }
                (dst, to, self.convert(program, from, to, value))
            }

            Op::Jump { target } => return self.jump(Some(target)),
            Op::Branch { op, scalar, a, b, when, target } => {
                let holds =
                    self.compare(op, scalar, read(self, a, scalar), read(self, b, scalar))?;
                return self.jump((holds == when).then_some(target));
            }
            Op::Test { value, when, target } => {
                let holds =
                    expect(self.operand(value, 8), Tag::Boolean, Role::Condition)?.bits != 0;
                return self.jump((holds == when).then_some(target));
            }
            Op::Switch { scalar, value, ref cases, default } => {
                let value = scalar.extend(read(self, value, scalar).bits);
                let found = cases.binary_search_by_key(&value, |&(case, _)| case);
                return self.jump(Some(found.map_or(default, |index| cases[index].1)));
            }
            Op::Call(ref call) => return self.call(program, call),
            Op::Native { native, ref arguments, dst } => {
                let arguments: Vec<_> = (arguments.iter())
                    .map(|&(scalar, argument)| (scalar, read(self, argument, scalar)))
                    .collect();
                let result = self.run_native(program, native, &arguments)?;
                let Some((scalar, dst)) = dst else { return self.jump(None) };
                (dst, scalar, result)
            }
            Op::Return { value } => return self.start_return(program, value),
            Op::Fail(ref diagnostic) => return Err(diagnostic.as_ref().clone().into()),

            Op::Function { scalar, dst, function } => {
                let address = calls::address_of_function(program, function)?;
                let is_dynamic = scalar == Scalar::Dynamic;
                (dst, scalar, if is_dynamic { address.with_tag(Tag::Procedure) } else { address })
            }
            Op::Text { dst, literal, ascii } => {
                (dst, Scalar::Dynamic, self.literal_text(program, literal, ascii))
            }
            Op::NewRecord { dst, ty, ref values } => {
                let record = self.new_object(program, BlockKind::Record, ty, values)?;
                (dst, Scalar::Dynamic, record.with_tag(Tag::Record))
            }
            Op::NewArray { dst, ref values } => {
                let array = self.new_object(program, BlockKind::Array, TypeId::DYNAMIC, values)?;
                (dst, Scalar::Dynamic, array.with_tag(Tag::Array))
            }
            Op::NewCell { dst, value, .. } => {
                let cell = self.new_object(program, BlockKind::Cell, TypeId::DYNAMIC, &[value])?;
                (dst, Scalar::Dynamic, cell.with_tag(Tag::Pointer))
            }
            Op::NewClosure { dst, function, ref captures } => {
                let closure =
                    self.new_object(program, BlockKind::Closure, TypeId::DYNAMIC, captures)?;
                let bits = Program::address_of(program.function(function).code.start).into();
                (dst, Scalar::Dynamic, Value { bits, ..closure }.with_tag(Tag::Procedure))
            }

            Op::EndScope => {
                self.end_scope(program, Some(self.registers.pc + 1));
                return self.jump(None);
            }
            ref op @ (Op::SaveFp | Op::SetFp | Op::Reserve | Op::Release | Op::RestoreFp) => {
                self.step_frame(program, op);
                return self.jump(None);
            }
            Op::Leave => return self.leave(program),
        };
        self.set_register(dst, scalar.size(word), value);
        self.jump(None)
    }

    #[inline]
    fn then_next(
        &mut self,
        act: impl FnOnce(&mut Machine) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        act(self)?;
        self.jump(None)
    }

    /// To a label, which counts a tick, or else to the next instruction.
    #[inline]
    fn jump(&mut self, target: Option<Label>) -> Result<(), Stop> {
        self.ticks += u64::from(target.is_some());
        self.registers.pc = target.map_or(self.registers.pc + 1, |label| label.0);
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
