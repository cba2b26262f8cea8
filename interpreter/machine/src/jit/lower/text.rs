//! Mini's strings, which [`stackbook_ir::Value`] holds as short or long.

use std::mem::offset_of;

use stackbook_codegen::{Binary as Ir, Val};
use stackbook_ir::{Operand, PLAIN, Reg, Scalar, StaticId, Tag};

use super::Lowering;
use super::memory::{Area, Datum, Target, low_bytes};
use crate::Machine;
use crate::jit::cases::Case;
use crate::jit::context::Context;
use crate::jit::helpers::{Characters, Operation};

/// The top bit of each byte of a short string.
const WIDE: i64 = 0x0080_8080_8080_8080;

impl Lowering<'_> {
    /// The data and the size of a string of one kind.
    pub(super) fn sized_text(&mut self, text: Operand, is_short: bool) -> (Val, Val) {
        if is_short {
            let bits = self.simple(text, Tag::Text);
            let size = self.ir.with(Ir::ShiftRightUnsigned, bits, 56);
            self.ir.guard_that(size, Ir::Below, 8);
            return (bits, size);
        }
        let (state, bits) = (self.state(text, Scalar::Dynamic), self.integer(text, Scalar::I64));
        self.guard_tag(state, Tag::Text);
        self.ir.guard_that(state, Ir::NotEqual, Tag::Text.state() as i64);
        let upper = self.ir.with(Ir::ShiftRightUnsigned, bits, 32);
        (bits, self.ir.with(Ir::And, upper, i32::MAX.into()))
    }

    pub(super) fn is_ascii(&mut self, bits: Val, is_short: bool) -> Val {
        if is_short {
            let wide = self.ir.with(Ir::And, bits, WIDE);
            self.ir.with(Ir::Equal, wide, 0)
        } else {
            self.ir.with(Ir::Less, bits, 0)
        }
    }

    /// The data and the length of a string whose characters are all one byte.
    pub(super) fn ascii_text(&mut self, text: Operand, case: Case) -> (Val, Val) {
        let (bits, size) = self.sized_text(text, case == Case::ShortText);
        let is_ascii = self.is_ascii(bits, case == Case::ShortText);
        self.ir.guard(is_ascii);
        (bits, size)
    }

    /// The bytes of a long string, from an offset that is within it.
    pub(super) fn bytes_of_text(&mut self, bits: Val, size: Val, offset: Val) -> Target {
        let start = self.ir.extend(bits, 4, false);
        let (segment, end) = (self.segment_of(start), self.ir.binary(Ir::Add, start, size));
        let mapped = [offset_of!(Context, starts), offset_of!(Context, ends)]
            .map(|it| self.of_segment(it, segment));
        for (a, b) in [(mapped[0], start), (end, mapped[1])] {
            let is_mapped = self.ir.binary(Ir::LessOrEqual, a, b);
            self.ir.guard(is_mapped);
        }
        let address = self.ir.binary(Ir::Add, start, offset);
        let bases = self.bases(segment, address);
        Target { area: Area::Anywhere, index: Some(address), offset: 0, reach: None, bases }
    }

    /// Two numbers that are in the order of two strings, which must differ in their first seven bytes.
    pub(super) fn first_difference(
        &mut self,
        texts: [Operand; 2],
        are_short: [bool; 2],
    ) -> [Val; 2] {
        let [a, b] = [0, 1].map(|at| {
            let (mut bits, size) = self.sized_text(texts[at], are_short[at]);
            if !are_short[at] {
                let (more, start) = (self.ir.plus(size, -8), self.ir.constant(0));
                self.ir.guard_that(more, Ir::Below, Machine::BYTES_IN_TICK as i64 - 8);
                let bytes = self.bytes_of_text(bits, size, start);
                bits = self.read_bits(bytes, 8, Scalar::U64);
            }
            let bits = self.ir.extend(bits, 8, false);
            self.ir.with(Ir::And, bits, low_bytes(u64::MAX, 7))
        });
        let differences = self.ir.binary(Ir::Xor, a, b);
        self.ir.guard_that(differences, Ir::NotEqual, 0);
        // A bit for each byte that comes before the first difference, and then a mask of one more.
        let (below, others) =
            (self.ir.plus(differences, -1), self.ir.with(Ir::Xor, differences, -1));
        let same = self.ir.binary(Ir::And, below, others);
        let same = self.ir.with(Ir::And, same, (PLAIN << 7) as i64);
        let mask = self.ir.with(Ir::Multiply, same, 2 * 0xFF);
        let mask = self.ir.with(Ir::Or, mask, 0xFF);
        [a, b].map(|it| self.ir.binary(Ir::And, it, mask))
    }

    /// Has the machine work on a string, which is the first operand.
    pub(super) fn of_text<O: Operation>(&mut self, operands: &[Operand]) -> Option<Datum> {
        let state = self.state(operands[0], Scalar::Dynamic);
        self.guard_tag(state, Tag::Text);
        self.operate::<O>(&Vec::from_iter(operands.iter().map(|&it| (Scalar::Dynamic, it))))?;
        Some(self.result(Scalar::Dynamic))
    }

    pub(super) fn character(&mut self, text: Reg, index: Operand, case: Case) -> Option<Datum> {
        if case == Case::WideText {
            return self.of_text::<Characters<false>>(&[text.into(), index]);
        }
        let ((bits, length), index) =
            (self.ascii_text(text.into(), case), self.dynamic_integer(index));
        let is_within = self.ir.binary(Ir::Below, index, length);
        self.ir.guard(is_within);
        let byte = if case == Case::ShortText {
            let count = self.ir.with(Ir::Multiply, index, 8);
            self.ir.binary(Ir::ShiftRightUnsigned, bits, count)
        } else {
            let source = self.bytes_of_text(bits, length, index);
            self.read_bits(source, 1, Scalar::U8)
        };
        let byte = self.ir.extend(byte, 1, false);
        let bits = self.ir.with(Ir::Or, byte, 1 << 56);
        Some(self.tagged(Tag::Text, bits))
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
}
