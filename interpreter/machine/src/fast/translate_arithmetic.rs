//! Chooses fast instructions for arithmetic, conversions and comparisons.

use stackbook_ir::{Binary, Comparison, Operand, Scalar, Tag, Unary, Value};

use super::codes::Code::{self, *};
use super::instruction::{Instruction, Slot};
use super::translate::{Translator, by_size, with_constant};
use crate::execute::can_hold_address;

/// The codes for one type, in the order of [`Binary`]: with a slot, and with a constant.
fn binary_codes(scalar: Scalar) -> &'static [(Code, Code)] {
    match scalar {
        Scalar::I32 => &[
            (AddI32, AddI32K),
            (SubtractI32, SubtractI32K),
            (MultiplyI32, MultiplyI32K),
            (DivideI32, DivideI32K),
            (RemainderI32, RemainderI32K),
            (And4, And4K),
            (Or4, Or4K),
            (Xor4, Xor4K),
            (ShiftLeft4, ShiftLeft4K),
            (ShiftRightI32, ShiftRightI32K),
        ],
        Scalar::U32 => &[
            (AddU32, AddU32K),
            (SubtractU32, SubtractU32K),
            (MultiplyU32, MultiplyU32K),
            (DivideU32, DivideU32K),
            (RemainderU32, RemainderU32K),
            (And4, And4K),
            (Or4, Or4K),
            (Xor4, Xor4K),
            (ShiftLeft4, ShiftLeft4K),
            (ShiftRightU32, ShiftRightU32K),
        ],
        Scalar::I64 => &[
            (AddI64, AddI64K),
            (SubtractI64, SubtractI64K),
            (MultiplyI64, MultiplyI64K),
            (DivideI64, DivideI64K),
            (RemainderI64, RemainderI64K),
            (And8, And8K),
            (Or8, Or8K),
            (Xor8, Xor8K),
            (ShiftLeft8, ShiftLeft8K),
            (ShiftRightI64, ShiftRightI64K),
        ],
        Scalar::U64 => &[
            (AddU64, AddU64K),
            (SubtractU64, SubtractU64K),
            (MultiplyU64, MultiplyU64K),
            (DivideU64, DivideU64K),
            (RemainderU64, RemainderU64K),
            (And8, And8K),
            (Or8, Or8K),
            (Xor8, Xor8K),
            (ShiftLeft8, ShiftLeft8K),
            (ShiftRightU64, ShiftRightU64K),
        ],
        Scalar::F32 => &[
            (AddF32, General),
            (SubtractF32, General),
            (MultiplyF32, General),
            (DivideF32, General),
        ],
        Scalar::F64 => &[
            (AddF64, AddF64K),
            (SubtractF64, SubtractF64K),
            (MultiplyF64, MultiplyF64K),
            (DivideF64, DivideF64K),
        ],
        Scalar::Dynamic => &[
            (Add, AddK),
            (Subtract, SubtractK),
            (Multiply, MultiplyK),
            (Divide, DivideK),
            (Remainder, RemainderK),
        ],
        _ => &[],
    }
}

impl Translator<'_> {
    pub fn unary(&mut self, op: Unary, scalar: Scalar, dst: Slot, a: Operand) -> Option<()> {
        let code = match (scalar, op) {
            (Scalar::Dynamic, Unary::Negate) => Negate,
            (Scalar::Dynamic, Unary::Not) => Not,
            (Scalar::Dynamic, Unary::Length) => Length,
            (Scalar::Dynamic, _) => {
                // Subtracting zero gives up on anything but a number.
                let number = self.scratch()?;
                self.binary(Binary::Subtract, scalar, number, a, Value::integer(0).into())?;
                return self.compare(
                    Comparison::Equal,
                    scalar,
                    dst,
                    stackbook_ir::Reg(number.0).into(),
                    Value::integer(0).into(),
                );
            }
            (Scalar::F32, _) => {
                return self.binary(Binary::Xor, Scalar::U32, dst, a, Value::plain(1 << 31).into());
            }
            (Scalar::F64, _) => {
                return self.binary(Binary::Xor, Scalar::U64, dst, a, Value::plain(1 << 63).into());
            }
            (_, Unary::Negate) => {
                return self.binary(Binary::Subtract, scalar, dst, Value::i64(0).into(), a);
            }
            _ => return self.binary(Binary::Xor, scalar, dst, a, Value::i64(-1).into()),
        };
        let a = self.slot(a)?;
        self.emit(Instruction { dst, a, ..Instruction::new(code) })
    }

    pub fn binary(
        &mut self,
        op: Binary,
        scalar: Scalar,
        dst: Slot,
        mut a: Operand,
        mut b: Operand,
    ) -> Option<()> {
        let op = if op == Binary::Distance { Binary::Subtract } else { op };
        let codes = *binary_codes(scalar).get(op as usize)?;
        let commutes =
            matches!(op, Binary::Add | Binary::Multiply | Binary::And | Binary::Or | Binary::Xor);
        if commutes && immediate(scalar, a).is_some() {
            (a, b) = (b, a);
        }
        let instruction = self.with_operands(codes, scalar, a, b)?;
        let is_wary = self.size(scalar) == 4 && self.can_hold_address(scalar);
        self.emit(Instruction { dst, z: self.pc, flag: scalar.is_signed(), is_wary, ..instruction })
    }

    fn with_operands(
        &mut self,
        (with_slot, with_k): (Code, Code),
        scalar: Scalar,
        a: Operand,
        b: Operand,
    ) -> Option<Instruction> {
        let a = self.slot(a)?;
        Some(match immediate(scalar, b).filter(|_| with_k != General) {
            Some(k) => Instruction { a, k, ..Instruction::new(with_k) },
            None => Instruction { a, b: self.slot(b)?, ..Instruction::new(with_slot) },
        })
    }

    pub fn convert(
        &mut self,
        from: Scalar,
        to: Scalar,
        dst: Slot,
        src: Operand,
        is_boolean: bool,
    ) -> Option<()> {
        use Scalar::*;
        let keeps_block = self.can_hold_address(from) && self.can_hold_address(to);
        let code = match (from, to) {
            (_, Pointer) => return None,
            _ if keeps_block && self.size(from) == self.size(to) => {
                return self.shift(dst, src, self.size(to));
            }
            (I32, F64) => I32ToF64,
            (I64, F64) => I64ToF64,
            (I32, F32) => I32ToF32,
            (F32, F64) => F32ToF64,
            (F64, F32) => F64ToF32,
            (F64, I32) => F64ToI32,
            _ if from.is_float() || to.is_float() => return None,
            _ if self.size(to) <= self.size(from) && !is_boolean => {
                by_size(self.size(to), [Low1, Low2, Low4, Low8])?
            }
            (I8, I32 | U32) => I8ToI32,
            (U8, I32 | U32) => U8ToI32,
            (I16, I32 | U32) => I16ToI32,
            (U16, I32 | U32) => U16ToI32,
            (I8, I64 | U64) => I8ToI64,
            (U8, I64 | U64) => U8ToI64,
            (I16, I64 | U64) => I16ToI64,
            (U16, I64 | U64) => U16ToI64,
            (I32, I64 | U64) => I32ToI64,
            (U32 | Pointer, I64 | U64) => U32ToI64,
            _ => return None,
        };
        let (a, k) = (self.slot(src)?, if is_boolean { 1 } else { u8::MAX.into() });
        self.emit(Instruction { dst, a, k, is_wary: keeps_block, ..Instruction::new(code) })
    }

    /// Makes a value plain, whatever its state was.
    pub fn wash(&mut self, slot: Slot, size: u32) -> Option<()> {
        let code = by_size(size, [Low1, Low2, Low4, Low8])?;
        self.emit(Instruction { dst: slot, a: slot, ..Instruction::new(code) })
    }

    fn can_hold_address(&self, scalar: Scalar) -> bool {
        can_hold_address(scalar, self.program.layout.pointer_size)
    }

    pub fn compare(
        &mut self,
        comparison: Comparison,
        scalar: Scalar,
        dst: Slot,
        a: Operand,
        b: Operand,
    ) -> Option<()> {
        let code = match self.as_number(scalar) {
            Scalar::I32 => CompareI32,
            Scalar::U32 => CompareU32,
            Scalar::I64 => CompareI64,
            Scalar::U64 => CompareU64,
            Scalar::F64 => CompareF64,
            Scalar::Dynamic => Compare,
            _ => return None,
        };
        let instruction = self.with_operands((code, General), scalar, a, b)?;
        self.emit(Instruction { dst, comparison, ..instruction })
    }

    /// A branch with no target yet.
    pub fn branch(
        &mut self,
        mut comparison: Comparison,
        scalar: Scalar,
        mut a: Operand,
        mut b: Operand,
        when: bool,
    ) -> Option<Instruction> {
        use Comparison as C;
        let scalar = self.as_number(scalar);
        if matches!(a, Operand::Const(_)) {
            (a, b, comparison) = (b, a, comparison.mirrored());
        }
        let is_equality = matches!(comparison, C::Equal | C::NotEqual);
        // Each comparison is one of three, or the opposite of one.
        let mut is_opposite = matches!(comparison, C::NotEqual | C::GreaterOrEqual | C::Greater);
        let is_inclusive = matches!(comparison, C::LessOrEqual | C::Greater);
        let codes = match scalar {
            Scalar::F32 | Scalar::F64 => {
                is_opposite = false;
                (if scalar == Scalar::F32 { BranchF32 } else { BranchF64 }, General)
            }
            Scalar::Dynamic if is_equality => {
                if let Operand::Const(value) = b
                    && !matches!(value.tag(), Tag::Integer | Tag::Float)
                {
                    return Some(Instruction {
                        a: self.slot(a)?,
                        flag: when != is_opposite,
                        x: also_equal(value.tag()),
                        ..with_constant(Is, value)?
                    });
                }
                (Equal, EqualK)
            }
            Scalar::Dynamic if is_inclusive => (AtMost, AtMostK),
            Scalar::Dynamic => (Less, LessK),
            Scalar::I8 | Scalar::U8 if is_equality => (General, Equal1K),
            Scalar::I32 | Scalar::U32 if is_equality => (Equal4, Equal4K),
            Scalar::I64 | Scalar::U64 if is_equality => (Equal8, Equal8K),
            Scalar::I32 => (LessI32, LessI32K),
            Scalar::U32 => (LessU32, LessU32K),
            Scalar::I64 => (LessI64, LessI64K),
            Scalar::U64 => (LessU64, LessU64K),
            _ => return None,
        };
        if is_inclusive && scalar != Scalar::Dynamic && !scalar.is_float() {
            // `a <= k` is `a < k + 1`, and `a <= b` is the opposite of `b < a`.
            match immediate(scalar, b)
                .map(|k| scalar.extend(k))
                .filter(|k| (0..i32::MAX.into()).contains(k))
            {
                Some(k) => b = Value::i64(k + 1).into(),
                None => (a, b, is_opposite) = (b, a, !is_opposite),
            }
        }
        let instruction =
            self.with_operands(codes, scalar, a, b).filter(|it| it.code != General)?;
        Some(Instruction {
            comparison,
            flag: when != is_opposite,
            x: is_opposite.into(),
            ..instruction
        })
    }

    fn as_number(&self, scalar: Scalar) -> Scalar {
        match (scalar, self.size(scalar)) {
            (Scalar::Pointer, 8) => Scalar::U64,
            (Scalar::Pointer, _) => Scalar::U32,
            _ => scalar,
        }
    }
}

/// A constant that fits a `K` code.
fn immediate(scalar: Scalar, operand: Operand) -> Option<u64> {
    let Operand::Const(value) = operand else { return None };
    (scalar != Scalar::Dynamic || value.tag() == Tag::Integer).then_some(value.bits)
}

/// `()` and `{}` equal each other.
fn also_equal(tag: Tag) -> u32 {
    match tag {
        Tag::Unit => Tag::Empty as u32,
        Tag::Empty => Tag::Unit as u32,
        _ => u32::MAX,
    }
}
