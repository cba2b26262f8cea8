//! Statically typed arithmetic, for operands and results that give no new warning.

use stackbook_codegen::{Binary as Ir, Type, Val};
use stackbook_ir::{Binary, Comparison, Operand, PLAIN, STATIC_START, Scalar, Tag, Unary, Value};

use super::Lowering;
use super::memory::{Datum, low_bytes, type_of};
use crate::execute::can_hold_address;
use crate::jit::cases::Case;

impl Lowering<'_> {
    pub(super) fn unary(
        &mut self,
        op: Unary,
        scalar: Scalar,
        a: Operand,
        case: Case,
    ) -> Option<Datum> {
        let bits = match (scalar, op) {
            (Scalar::Dynamic, _) => return self.dynamic_unary(op, a, case),
            (Scalar::F32 | Scalar::F64, _) => {
                let a = self.float(a, scalar);
                self.ir.negate(a)
            }
            (_, Unary::Negate) => {
                return self.binary(Binary::Subtract, scalar, [Value::i64(0).into(), a], case);
            }
            (_, Unary::Complement) => {
                let a = self.integer(a, scalar);
                self.ir.with(Ir::Xor, a, -1)
            }
            _ => return None,
        };
        Some(self.plain(bits, self.size(scalar)))
    }

    pub(super) fn binary(
        &mut self,
        op: Binary,
        scalar: Scalar,
        operands: [Operand; 2],
        case: Case,
    ) -> Option<Datum> {
        let bits = match (scalar, case) {
            (Scalar::Dynamic, _) => return self.dynamic_binary(op, operands, case),
            (Scalar::F32 | Scalar::F64, _) => {
                let operands = operands.map(|operand| self.float(operand, scalar));
                self.on_floats(op, operands)?
            }
            (
                Scalar::I32 | Scalar::U32 | Scalar::I64 | Scalar::U64,
                Case::Usual | Case::InBlock | Case::Address(_),
            ) => {
                if let Case::Address(which) = case {
                    self.guard_plain(operands[usize::from(1 - which)], scalar);
                } else if case == Case::InBlock {
                    let [a, b] = operands.map(|operand| self.state(operand, scalar));
                    let is_same_block = self.ir.binary(Ir::Equal, a, b);
                    self.ir.guard(is_same_block);
                } else if can_hold_address(scalar, self.word()) {
                    operands.into_iter().for_each(|operand| self.guard_plain(operand, scalar));
                }
                let integers = operands.map(|operand| self.integer(operand, scalar));
                let wraps = matches!(op, Binary::Add | Binary::Subtract | Binary::Multiply)
                    && !self.frame().function.built_in
                    && self.machine.has_warned_at(self.pc);
                let bits = self.on_integers(op, if wraps { Scalar::U64 } else { scalar }, integers);
                if let (Case::Address(which), false) = (case, op == Binary::Remainder) {
                    return Some(self.moved_address(operands[usize::from(which)], scalar, bits));
                }
                bits
            }
            _ => return None,
        };
        Some(self.plain(bits, self.size(scalar)))
    }

    pub(super) fn on_floats(&mut self, op: Binary, [a, b]: [Val; 2]) -> Option<Val> {
        let op = match op {
            Binary::Add => Ir::Add,
            Binary::Subtract => Ir::Subtract,
            Binary::Multiply => Ir::Multiply,
            Binary::Divide => Ir::Divide,
            _ => return None,
        };
        let result = self.ir.binary(op, a, b);
        // Of two NaNs the result is the first, and a back end may swap the operands.
        let is_number =
            |it| self.ir.known_bits(it).is_some_and(|bits| !is_nan(self.ir.type_of(it), bits));
        if matches!(op, Ir::Add | Ir::Multiply) && !is_number(a) && !is_number(b) {
            let is_number = self.ir.binary(Ir::LessOrEqual, result, result);
            self.ir.guard(is_number);
        }
        Some(result)
    }

    pub(super) fn on_integers(&mut self, op: Binary, scalar: Scalar, [a, b]: [Val; 2]) -> Val {
        let (size, is_signed) = (self.size(scalar), scalar.is_signed());
        let either = |signed, unsigned| if is_signed { signed } else { unsigned };
        let (computed, overflows) = match op {
            Binary::Add => (Ir::Add, Some(Ir::AddOverflows)),
            Binary::Subtract | Binary::Distance => (Ir::Subtract, Some(Ir::SubtractOverflows)),
            Binary::Multiply => (Ir::Multiply, Some(Ir::MultiplyOverflows)),
            Binary::Divide => (either(Ir::Divide, Ir::DivideUnsigned), None),
            Binary::Remainder => (either(Ir::Remainder, Ir::RemainderUnsigned), None),
            Binary::And => (Ir::And, None),
            Binary::Or => (Ir::Or, None),
            Binary::Xor => (Ir::Xor, None),
            Binary::ShiftLeft => (Ir::ShiftLeft, None),
            Binary::ShiftRight => (either(Ir::ShiftRight, Ir::ShiftRightUnsigned), None),
        };
        match op {
            Binary::Divide | Binary::Remainder if is_signed && !self.seen.has_negative => {
                for (operand, least) in [(a, 0), (b, 1)] {
                    let is_less = self.ir.with(Ir::Less, operand, least);
                    self.ir.escape_if(is_less, true);
                }
            }
            Binary::Divide | Binary::Remainder => {
                self.ir.guard_that(b, Ir::NotEqual, 0);
                if is_signed {
                    self.ir.guard_that(b, Ir::NotEqual, -1);
                }
            }
            Binary::ShiftLeft | Binary::ShiftRight => {
                self.ir.guard_that(b, Ir::Below, (8 * size).into())
            }
            // One comparison then bounds both the operand and the result.
            Binary::Add | Binary::Subtract
                if scalar == Scalar::I32
                    && let Some(constant) = self.ir.known_bits(b) =>
            {
                let step = if op == Binary::Add { constant } else { -constant };
                let limit = i64::from(if step < 0 { i32::MIN } else { i32::MAX }) - step;
                let limit = self.ir.constant(limit);
                let [low, high] = if step < 0 { [limit, a] } else { [a, limit] };
                let fits = self.ir.binary(Ir::LessOrEqual, low, high);
                self.ir.guard(fits);
            }
            _ => {}
        }
        if let (Some(overflows), Scalar::I64) = (overflows, scalar) {
            let overflows = self.ir.binary(overflows, a, b);
            self.ir.escape_if(overflows, true);
        }
        let result = self.ir.binary(computed, a, b);
        match (scalar, op) {
            (Scalar::I32, _) if overflows.is_some() => {
                let wrapped = self.ir.extend(result, 4, true);
                let fits = self.ir.binary(Ir::Equal, result, wrapped);
                self.ir.guard(fits);
            }
            // A shift may reach the sign bit, but may not lose bits past it.
            (Scalar::I32, Binary::ShiftLeft) => {
                let above_least = self.ir.plus(result, 1 << 31);
                self.ir.guard_that(above_least, Ir::Below, 3 << 31);
            }
            (Scalar::I64, Binary::ShiftLeft) => {
                let back = self.ir.binary(Ir::ShiftRight, result, b);
                let fits = self.ir.binary(Ir::Equal, back, a);
                self.ir.guard(fits);
            }
            _ => {}
        }
        result
    }

    pub(super) fn compare(
        &mut self,
        op: Comparison,
        scalar: Scalar,
        operands: [Operand; 2],
        case: Case,
    ) -> Option<Val> {
        let operands = match scalar {
            Scalar::Dynamic => return self.dynamic_compare(op, operands, case),
            Scalar::F32 | Scalar::F64 => operands.map(|operand| self.float(operand, scalar)),
            _ => operands.map(|operand| self.integer(operand, scalar)),
        };
        Some(self.ordered(op, operands, scalar == Scalar::U64))
    }

    pub(super) fn ordered(&mut self, op: Comparison, [a, b]: [Val; 2], is_unsigned: bool) -> Val {
        let test = match (op, is_unsigned) {
            (Comparison::Greater | Comparison::GreaterOrEqual, _) => {
                return self.ordered(op.mirrored(), [b, a], is_unsigned);
            }
            (Comparison::Equal, _) => Ir::Equal,
            (Comparison::NotEqual, _) => Ir::NotEqual,
            (Comparison::Less, false) => Ir::Less,
            (Comparison::Less, true) => Ir::Below,
            (Comparison::LessOrEqual, false) => Ir::LessOrEqual,
            (Comparison::LessOrEqual, true) => Ir::BelowOrEqual,
        };
        self.ir.binary(test, a, b)
    }

    /// What comparing two of these gives.
    pub(super) fn truth_value(&mut self, holds: Val, scalar: Scalar) -> Datum {
        if scalar == Scalar::Dynamic {
            self.tagged(Tag::Boolean, holds)
        } else {
            self.plain(holds, 4)
        }
    }

    pub(super) fn convert(
        &mut self,
        from: Scalar,
        to: Scalar,
        src: Operand,
        is_boolean: bool,
        case: Case,
    ) -> Option<Datum> {
        let size = self.size(to);
        if is_boolean {
            let bits = self.operand(src, from).bits;
            let bits = self.ir.extend(bits, self.size(from), false);
            self.ir.guard_that(bits, Ir::BelowOrEqual, 1);
        }
        let bits = match (from.is_float(), to.is_float()) {
            _ if case == Case::Other
                || (from.is_float() && (from == to || to == Scalar::Pointer)) =>
            {
                return None;
            }
            (true, true) => self.float(src, from),
            (true, false) => self.fitting_float(src, from, to),
            (false, true) => {
                let integer = self.integer(src, from);
                if from == Scalar::U64 {
                    self.ir.guard_that(integer, Ir::BelowOrEqual, i64::MAX);
                }
                integer
            }
            (false, false) => self.integer(src, from),
        };
        let bits = self.ir.convert(bits, type_of(to));
        let keeps_block = can_hold_address(from, self.word()) && can_hold_address(to, self.word());
        if keeps_block && case == Case::InBlock {
            let state = self.state(src, from);
            self.open_entry(state);
            let kept = if to == Scalar::Pointer { 4 } else { size.min(self.size(from)) };
            let state = self.ir.extend(state, kept, false);
            let padding = low_bytes(PLAIN, size) & !low_bytes(u64::MAX, kept);
            return Some(Datum { bits, state: self.ir.with(Ir::Or, state, padding) });
        }
        if keeps_block {
            self.guard_plain(src, from);
        }
        if to == Scalar::Pointer {
            // A larger number might be the address of some block.
            self.ir.guard_that(bits, Ir::Below, STATIC_START.into());
        }
        Some(self.plain(bits, size))
    }

    fn fitting_float(&mut self, src: Operand, from: Scalar, to: Scalar) -> Val {
        let real = self.float(src, from);
        let real = self.ir.convert(real, Type::Double);
        let magnitude = (8 * i32::from(self.size(to)) - i32::from(to.is_signed())).min(63);
        let above = 2f64.powi(magnitude);
        let below = if to.is_signed() { -above - 1.0 } else { -1.0 };
        let [below, above] =
            [below, above].map(|it| self.ir.constant_of(Type::Double, it.to_bits() as i64));
        for (a, b) in [(below, real), (real, above)] {
            let fits = self.ir.binary(Ir::Less, a, b);
            self.ir.guard(fits);
        }
        real
    }
}

fn is_nan(ty: Type, bits: i64) -> bool {
    if ty == Type::Single {
        f32::from_bits(bits as u32).is_nan()
    } else {
        f64::from_bits(bits as u64).is_nan()
    }
}
