//! Calls of natives, which are cheaper the more their [`Nature`] tells.

use std::mem::offset_of;
use std::ops::Range;

use stackbook_codegen::{Binary, Unary, Val};
use stackbook_ir::{NativeId, Operand, Reg, Scalar, Value};

use super::Lowering;
use super::memory::{Area, Datum};
use crate::Nature;
use crate::jit::context::{Context, MARGIN, host_address};
use crate::jit::helpers::Native;

/// What a `char` of either kind can be.
const CHARACTERS: Range<i64> = -128..256;

type Arguments = [(Scalar, Operand)];

impl Lowering<'_> {
    pub(super) fn native(
        &mut self,
        native: NativeId,
        arguments: &Arguments,
        dst: Option<(Scalar, Reg)>,
    ) -> Option<()> {
        let Some((scalar, dst)) = dst else { return self.run_native::<true>(native, arguments) };
        let result = if let Some(bits) = self.work_out(native, arguments, scalar) {
            self.ir.spend(1);
            self.plain(bits, self.size(scalar))
        } else if let Some(value) = self.pass_check(native, arguments) {
            self.ir.spend(1);
            value
        } else if let Nature::Reading = self.machine.natives[native.0 as usize].nature {
            self.answer(native, arguments, scalar)?
        } else {
            self.run_native::<true>(native, arguments)?;
            self.result(scalar)
        };
        self.set(dst, scalar, result);
        Some(())
    }

    fn run_native<const WRITES: bool>(
        &mut self,
        native: NativeId,
        arguments: &Arguments,
    ) -> Option<()> {
        self.can_operate(arguments).then_some(())?;
        for (field, value) in [
            (offset_of!(Context, native), native.0),
            (offset_of!(Context, operand_count), arguments.len() as u32),
        ] {
            let value = self.ir.constant(value.into());
            self.set_field(field, 4, value);
        }
        self.operate::<Native<WRITES>>(arguments)
    }

    /// The result of a native that needs no call.
    fn work_out(&mut self, native: NativeId, arguments: &Arguments, result: Scalar) -> Option<Val> {
        let &[(scalar, operand)] = arguments else { return None };
        (scalar == result).then_some(())?;
        Some(match (self.machine.natives[native.0 as usize].nature, scalar) {
            (Nature::OfCharacter(function), Scalar::I32) => {
                let table = self.profile.character_tables.entry(native.0);
                let table =
                    table.or_insert_with(|| CHARACTERS.map(|c| function(c) as i32).collect());
                let (table, c) = (host_address(table.as_ptr()), self.integer(operand, scalar));
                let index = self.ir.plus(c, -CHARACTERS.start);
                self.ir.guard_that(index, Binary::Below, CHARACTERS.end - CHARACTERS.start);
                let offset = self.ir.with(Binary::Multiply, index, size_of::<i32>() as i64);
                let entry = self.ir.plus(offset, table);
                self.host_load(Area::Fixed, entry, 0, 4)
            }
            (Nature::IntegerMagnitude, Scalar::I32 | Scalar::I64) => {
                let number = self.integer(operand, scalar);
                let sign = self.ir.with(Binary::ShiftRight, number, 63);
                let flipped = self.ir.binary(Binary::Xor, number, sign);
                let magnitude = self.ir.binary(Binary::Subtract, flipped, sign);
                let most = i64::MAX >> (64 - 8 * self.size(scalar));
                self.ir.guard_that(magnitude, Binary::BelowOrEqual, most);
                magnitude
            }
            (Nature::RealMagnitude, Scalar::F32 | Scalar::F64) => {
                self.number(Unary::Magnitude, operand, scalar)
            }
            (Nature::SquareRoot, Scalar::F32 | Scalar::F64) => {
                self.number(Unary::SquareRoot, operand, scalar)
            }
            _ => return None,
        })
    }

    /// The result of a native that only checks a dynamic value.
    fn pass_check(&mut self, native: NativeId, arguments: &Arguments) -> Option<Datum> {
        let &(Scalar::Dynamic, first) = arguments.first()? else { return None };
        let result = match self.machine.natives[native.0 as usize].nature {
            Nature::Expecting(tag) => {
                self.simple(first, tag);
                first
            }
            Nature::Asserting => {
                let holds = self.boolean(first);
                self.ir.guard(holds);
                Value::UNIT.into()
            }
            _ => return None,
        };
        Some(self.operand(result, Scalar::Dynamic))
    }

    fn number(&mut self, op: Unary, operand: Operand, scalar: Scalar) -> Val {
        let operand = self.float(operand, scalar);
        let result = self.ir.of_float(op, operand);
        let is_number = self.ir.binary(Binary::LessOrEqual, result, result);
        self.ir.guard(is_number);
        result
    }

    /// The result of a native that only reads. Asked the same again, as in `i < strlen(s)`, it is
    /// not called, but takes its ticks.
    fn answer(&mut self, native: NativeId, arguments: &Arguments, scalar: Scalar) -> Option<Datum> {
        let mut question = Vec::new();
        for &(scalar, operand) in arguments {
            question.extend([self.integer(operand, scalar), self.state(operand, scalar)]);
        }
        let (site, before) = (self.ir.constant(self.pc.into()), self.ir.fuel());
        let cell = |at: usize| Area::Answers.cell(Some(site), 8 * at as i64, 8);
        let known: Option<Vec<_>> =
            (0..question.len() + 3).map(|at| self.ir.recall(cell(at))).collect();
        if let Some(&[bits, state, ticks]) =
            known.as_ref().and_then(|it| it.strip_prefix(&*question))
        {
            let fuel = self.ir.binary(Binary::Subtract, before, ticks);
            self.ir.set_doubtful_fuel(fuel, MARGIN);
            return Some(Datum { bits, state });
        }
        self.run_native::<false>(native, arguments)?;
        let (result, after) = (self.result(scalar), self.ir.fuel());
        // An unchecked call may read any byte at all.
        if self.machine.settings.unchecked {
            return Some(result);
        }
        question.extend([
            result.bits,
            result.state,
            self.ir.binary(Binary::Subtract, before, after),
        ]);
        self.ir.forget(|other| Area::Answers.holds(other) && other.index == Some(site));
        question.into_iter().enumerate().for_each(|(at, value)| self.ir.remember(cell(at), value));
        Some(result)
    }
}
