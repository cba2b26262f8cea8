//! Dynamically typed values: arithmetic, comparison, strings and new objects.

use std::mem::offset_of;

use stackbook_codegen::{Binary as Ir, Type, Val};
use stackbook_ir::{
    Binary, Comparison, Op, Operand, Program, Reg, Scalar, StaticId, Tag, TypeId, Unary, Value,
};

use super::Lowering;
use super::memory::{Area, Datum, Target};
use super::transfers::MOST_BYTES;
use crate::jit::Subject;
use crate::jit::context::Context;
use crate::jit::helpers::{self, Allocate, OBJECTS, Sum};
use crate::jit::profile::{Case, IDENTITY_TAGS};
use crate::{Block, BlockKind, Segment};

impl Lowering<'_> {
    fn tag(&mut self, state: Val) -> Val {
        self.ir.with(Ir::ShiftRightUnsigned, state, 56)
    }

    pub(super) fn guard_tag(&mut self, state: Val, tag: Tag) {
        let found = self.tag(state);
        self.ir.guard_that(found, Ir::Equal, tag as i64);
    }

    /// The data of a value that has this tag and points nowhere.
    fn simple(&mut self, operand: Operand, tag: Tag) -> Val {
        let state = self.state(operand, Scalar::Dynamic);
        self.ir.guard_that(state, Ir::Equal, tag.state() as i64);
        if tag == Tag::Float {
            self.float(operand, Scalar::F64)
        } else {
            self.integer(operand, Scalar::I64)
        }
    }

    pub(super) fn dynamic_integer(&mut self, operand: Operand) -> Val {
        self.simple(operand, Tag::Integer)
    }

    pub(super) fn boolean(&mut self, operand: Operand) -> Val {
        let bits = self.simple(operand, Tag::Boolean);
        self.ir.with(Ir::NotEqual, bits, 0)
    }

    fn numbers(&mut self, operands: [Operand; 2], are_floats: [bool; 2]) -> [Val; 2] {
        [0, 1].map(|at| {
            self.simple(operands[at], if are_floats[at] { Tag::Float } else { Tag::Integer })
        })
    }

    pub(super) fn dynamic_unary(&mut self, op: Unary, a: Operand, case: Case) -> Option<Datum> {
        let (tag, bits) = match (op, case, a) {
            (Unary::Negate, Case::Numbers([true, _]), _) => {
                let a = self.simple(a, Tag::Float);
                (Tag::Float, self.ir.negate(a))
            }
            (Unary::Negate, Case::Numbers([false, _]), _) => {
                return self.dynamic_binary(Binary::Subtract, [Value::integer(0).into(), a], case);
            }
            (Unary::IsZero, Case::Numbers(_), _) => {
                let zero = if case == Case::Numbers([true; 2]) {
                    Value::float(0.0)
                } else {
                    Value::integer(0)
                };
                (Tag::Boolean, self.dynamic_compare(Comparison::Equal, [a, zero.into()], case)?)
            }
            (Unary::Not, ..) => {
                let a = self.simple(a, Tag::Boolean);
                (Tag::Boolean, self.ir.with(Ir::Equal, a, 0))
            }
            (Unary::Length, Case::Array, Operand::Reg(array)) => {
                let array = self.pointer_with(array, Tag::Array);
                let entry = self.entry(array.state);
                for (field, wanted) in [
                    (offset_of!(Block, kind), BlockKind::Array as i64),
                    (offset_of!(Block, live), 1),
                ] {
                    let found = self.of_block(entry, field, 1);
                    self.ir.guard_that(found, Ir::Equal, wanted);
                }
                let size = self.of_block(entry, offset_of!(Block, size), 4);
                (Tag::Integer, self.ir.with(Ir::ShiftRightUnsigned, size, 3))
            }
            (Unary::Length, Case::ShortText | Case::LongAsciiText, _) => {
                (Tag::Integer, self.ascii_text(a, case).1)
            }
            _ => return None,
        };
        Some(self.tagged(tag, bits))
    }

    pub(super) fn dynamic_binary(
        &mut self,
        op: Binary,
        operands: [Operand; 2],
        case: Case,
    ) -> Option<Datum> {
        use Binary::*;
        if case == Case::Other && op == Add {
            self.operate::<Sum>(&operands.map(|operand| (Scalar::Dynamic, operand)))?;
            return Some(self.result(Scalar::Dynamic));
        }
        let (Case::Numbers(are_floats), Add | Subtract | Multiply | Divide | Remainder) =
            (case, op)
        else {
            return None;
        };
        let operands = self.numbers(operands, are_floats);
        if are_floats == [false; 2] {
            let result = self.on_integers(op, Scalar::I64, operands);
            return Some(self.tagged(Tag::Integer, result));
        }
        let operands = operands.map(|it| self.ir.convert(it, Type::Double));
        let is_safe =
            self.ir.known_bits(operands[1]).is_some_and(|bits| f64::from_bits(bits as u64) != 0.0);
        if op == Divide && !is_safe {
            let zero = self.ir.constant_of(Type::Double, 0);
            let is_safe = self.ir.binary(Ir::NotEqual, operands[1], zero);
            self.ir.guard(is_safe);
        }
        let result = self.on_floats(op, operands)?;
        Some(self.tagged(Tag::Float, result))
    }

    pub(super) fn dynamic_compare(
        &mut self,
        op: Comparison,
        operands: [Operand; 2],
        case: Case,
    ) -> Option<Val> {
        let operands = match case {
            Case::Numbers([false, false]) => self.numbers(operands, [false; 2]),
            Case::Numbers(are_floats) => {
                self.numbers(operands, are_floats).map(|it| self.exact_float(it))
            }
            Case::ShortText => operands.map(|operand| self.simple(operand, Tag::Text)),
            Case::Identity(side) => {
                let states = operands.map(|operand| self.state(operand, Scalar::Dynamic));
                let tag = self.tag(states[usize::from(side)]);
                let number = self.ir.with(Ir::Subtract, tag, Tag::Integer as i64);
                self.ir.guard_that(number, Ir::Below, 16);
                let tags = self.ir.constant(IDENTITY_TAGS.into());
                let tags = self.ir.binary(Ir::ShiftRightUnsigned, tags, number);
                let has_identity = self.ir.with(Ir::And, tags, 1);
                self.ir.guard(has_identity);
                let bits = operands.map(|operand| self.integer(operand, Scalar::I64));
                let [states, bits] = [states, bits].map(|[a, b]| self.ir.binary(Ir::Xor, a, b));
                [self.ir.binary(Ir::Or, states, bits), self.ir.constant(0)]
            }
            _ => {
                self.operate::<helpers::Comparison>(
                    &operands.map(|operand| (Scalar::Dynamic, operand)),
                )?;
                let holds = self.result(Scalar::I64).bits;
                return Some(self.ir.with(Ir::NotEqual, holds, 0));
            }
        };
        Some(self.ordered(op, operands, false))
    }

    /// A float, or an integer that converting does not round.
    fn exact_float(&mut self, number: Val) -> Val {
        if self.ir.type_of(number) == Type::Integer {
            let raised = self.ir.plus(number, 1 << f64::MANTISSA_DIGITS);
            self.ir.guard_that(raised, Ir::BelowOrEqual, 2 << f64::MANTISSA_DIGITS);
        }
        self.ir.convert(number, Type::Double)
    }

    /// The data and the length of a string whose characters are all one byte.
    fn ascii_text(&mut self, text: Operand, case: Case) -> (Val, Val) {
        if case == Case::ShortText {
            let bits = self.simple(text, Tag::Text);
            // No byte has its top bit set, and the last is at most 7.
            let odd = self.ir.with(Ir::And, bits, 0xF880_8080_8080_8080_u64 as i64);
            self.ir.guard_that(odd, Ir::Equal, 0);
            return (bits, self.ir.with(Ir::ShiftRightUnsigned, bits, 56));
        }
        let (state, bits) = (self.state(text, Scalar::Dynamic), self.integer(text, Scalar::I64));
        self.guard_tag(state, Tag::Text);
        self.ir.guard_that(state, Ir::NotEqual, Tag::Text.state() as i64);
        self.ir.guard_that(bits, Ir::Less, 0);
        let upper = self.ir.with(Ir::ShiftRightUnsigned, bits, 32);
        (bits, self.ir.with(Ir::And, upper, i32::MAX.into()))
    }

    pub(super) fn character(&mut self, text: Reg, index: Operand, case: Case) -> Datum {
        let ((bits, length), index) =
            (self.ascii_text(text.into(), case), self.dynamic_integer(index));
        let is_within = self.ir.binary(Ir::Below, index, length);
        self.ir.guard(is_within);
        let byte = if case == Case::ShortText {
            let count = self.ir.with(Ir::Multiply, index, 8);
            self.ir.binary(Ir::ShiftRightUnsigned, bits, count)
        } else {
            let start = self.ir.extend(bits, 4, false);
            let (segment, end) = (self.segment_of(start), self.ir.binary(Ir::Add, start, length));
            let mapped = [offset_of!(Context, starts), offset_of!(Context, ends)]
                .map(|it| self.of_segment(it, segment));
            for (a, b) in [(mapped[0], start), (end, mapped[1])] {
                let is_mapped = self.ir.binary(Ir::LessOrEqual, a, b);
                self.ir.guard(is_mapped);
            }
            let address = self.ir.binary(Ir::Add, start, index);
            let bases = self.bases(segment, address);
            let source = Target {
                area: Area::Anywhere,
                index: Some(address),
                offset: 0,
                reach: None,
                bases,
            };
            self.read_bits(source, 1, Scalar::U8)
        };
        let byte = self.ir.extend(byte, 1, false);
        let bits = self.ir.with(Ir::Or, byte, 1 << 56);
        self.tagged(Tag::Text, bits)
    }

    pub(super) fn text(&mut self, dst: Reg, literal: StaticId, ascii: bool) -> Option<()> {
        let (block, text) = (
            self.block_of_static(literal)?,
            self.machine.literal_text(self.program, literal, ascii),
        );
        let text = Datum {
            bits: self.ir.constant(text.bits as i64),
            state: self.within(block, text.state, 8),
        };
        self.set(dst, Scalar::Dynamic, text);
        Some(())
    }

    pub(super) fn new_object(&mut self, op: &Op) -> Option<()> {
        let any = TypeId::DYNAMIC;
        let (kind, tag, ty, dst, values) = match *op {
            Op::NewRecord { dst, ty, ref values } => {
                (BlockKind::Record, Tag::Record, ty, dst, &values[..])
            }
            Op::NewArray { dst, ref values } => {
                (BlockKind::Array, Tag::Array, any, dst, &values[..])
            }
            Op::NewCell { dst, ref value, .. } => {
                (BlockKind::Cell, Tag::Pointer, any, dst, std::slice::from_ref(value))
            }
            Op::NewClosure { dst, ref captures, .. } => {
                (BlockKind::Closure, Tag::Procedure, any, dst, &captures[..])
            }
            _ => return None,
        };
        let size = 8 * values.len() as u32;
        ((1..=MOST_BYTES).contains(&size) && !self.frame().function.built_in).then_some(())?;
        if let Subject::Writes { .. } = self.subject {
            let one = self.ir.constant(1);
            self.leave_if_counting_last(one);
        }
        let kind = OBJECTS.iter().position(|&it| it == kind)? as i64;
        let made = self.help_with::<Allocate>(i64::from(ty.0) << 32 | i64::from(size) << 8 | kind);
        self.leave_if_failed(made);
        let (start, block) =
            (self.ir.extend(made, 4, false), self.ir.with(Ir::ShiftRightUnsigned, made, 32));
        self.is_watched_write = self.is_watched(start, size);
        let bases = self.bases_in(Segment::Heap, start);
        let object = Target { area: Area::Heap, index: Some(start), offset: 0, reach: None, bases };
        for (&value, offset) in values.iter().zip((0..).step_by(8)) {
            let value = self.operand(value, Scalar::Dynamic);
            self.write(object.at(offset), 8, value);
        }
        let bits = match *op {
            Op::NewClosure { function, .. } => self
                .ir
                .constant(Program::address_of(self.program.function(function).code.start).into()),
            _ => start,
        };
        let state = self.within(block, tag.state(), 8);
        self.set(dst, Scalar::Dynamic, Datum { bits, state });
        Some(())
    }
}
