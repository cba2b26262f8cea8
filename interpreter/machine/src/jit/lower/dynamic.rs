//! Dynamically typed values: arithmetic and comparison.

use std::mem::offset_of;

use stackbook_codegen::{Binary as Ir, Type, Val};
use stackbook_ir::{Binary, Comparison, Operand, Scalar, Tag, Unary, Value};

use super::Lowering;
use super::memory::Datum;
use crate::jit::cases::{Case, IDENTITY_TAGS};
use crate::jit::helpers::{self, Characters, Sum};
use crate::{Block, BlockKind};

impl Lowering<'_> {
    fn tag(&mut self, state: Val) -> Val {
        self.ir.with(Ir::ShiftRightUnsigned, state, 56)
    }

    pub(super) fn guard_tag(&mut self, state: Val, tag: Tag) {
        let found = self.tag(state);
        self.ir.guard_that(found, Ir::Equal, tag as i64);
    }

    /// The data of a value that has this tag and points nowhere.
    pub(super) fn simple(&mut self, operand: Operand, tag: Tag) -> Val {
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
                let (_, entry) = self.pointer_with(array, Tag::Array);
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
            (Unary::Length, Case::WideText, _) => return self.of_text::<Characters<true>>(&[a]),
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
        match (op, case) {
            (Add, Case::Joining(addition, joined)) => return self.join(operands, addition, joined),
            (Add, Case::Other) => {
                self.operate::<Sum>(&operands.map(|operand| (Scalar::Dynamic, operand)))?;
                return Some(self.result(Scalar::Dynamic));
            }
            _ => {}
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
            Case::Characters => operands.map(|operand| {
                let bits = self.simple(operand, Tag::Text);
                let byte = self.ir.with(Ir::Subtract, bits, 1 << 56);
                self.ir.guard_that(byte, Ir::Below, 256);
                byte
            }),
            Case::Prefixes(are_short) => self.first_difference(operands, are_short),
            Case::PlainText => {
                let state = self.state(operands[1], Scalar::Dynamic);
                self.guard_tag(state, Tag::Text);
                let [bits, whole] = self.differences(operands);
                let (is_same, upper) = (
                    self.ir.with(Ir::Equal, whole, 0),
                    self.ir.with(Ir::ShiftRightUnsigned, bits, 32),
                );
                let is_plain = self.ir.binary(Ir::Or, is_same, upper);
                self.ir.guard_that(is_plain, Ir::NotEqual, 0);
                [whole, self.ir.constant(0)]
            }
            Case::Identity(side) => {
                let state = self.state(operands[usize::from(side)], Scalar::Dynamic);
                let tag = self.tag(state);
                let number = self.ir.with(Ir::Subtract, tag, Tag::Integer as i64);
                self.ir.guard_that(number, Ir::Below, 16);
                let tags = self.ir.constant(IDENTITY_TAGS.into());
                let tags = self.ir.binary(Ir::ShiftRightUnsigned, tags, number);
                let has_identity = self.ir.with(Ir::And, tags, 1);
                self.ir.guard(has_identity);
                [self.differences(operands)[1], self.ir.constant(0)]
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

    /// The bits that differ in two values' data, and in either their data or their states.
    fn differences(&mut self, operands: [Operand; 2]) -> [Val; 2] {
        let states = operands.map(|operand| self.state(operand, Scalar::Dynamic));
        let bits = operands.map(|operand| self.integer(operand, Scalar::I64));
        let [states, bits] = [states, bits].map(|[a, b]| self.ir.binary(Ir::Xor, a, b));
        [bits, self.ir.binary(Ir::Or, states, bits)]
    }

    /// A float, or an integer that converting does not round.
    fn exact_float(&mut self, number: Val) -> Val {
        if self.ir.type_of(number) == Type::Integer {
            let raised = self.ir.plus(number, 1 << f64::MANTISSA_DIGITS);
            self.ir.guard_that(raised, Ir::BelowOrEqual, 2 << f64::MANTISSA_DIGITS);
        }
        self.ir.convert(number, Type::Double)
    }
}
