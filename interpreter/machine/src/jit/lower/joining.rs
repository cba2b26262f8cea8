//! Adding a few bytes to a string. It leaves the bytes that [`crate::Machine::join`] would.

use std::mem::offset_of;

use stackbook_codegen::{Binary as Ir, Val};
use stackbook_ir::{Operand, Reg, Scalar, Tag, TypeId};

use super::Lowering;
use super::memory::{Area, Datum};
use crate::jit::cases::{Addition, Joined};
use crate::mini::SHORT_NUMBERS;
use crate::{Block, BlockKind};

struct Piece {
    /// With their offsets. They may overlap, and the last may go past the end.
    words: Vec<(Val, Val)>,
    size: Val,
    is_ascii: Val,
}

impl Lowering<'_> {
    pub(super) fn join(
        &mut self,
        [left, right]: [Operand; 2],
        addition: Addition,
        joined: Joined,
    ) -> Option<Datum> {
        (self.can_operate(&[]) && !self.frame().function.built_in).then_some(())?;
        let right = self.piece(right, addition);
        match (joined, left) {
            (Joined::Short | Joined::ShortOrNew, _) => self.join_to_short(left, &right, joined),
            (Joined::InPlace, Operand::Reg(left)) => Some(self.append(left, &right)),
            (Joined::InPlace, Operand::Const(_)) => None,
        }
    }

    fn piece(&mut self, operand: Operand, kind: Addition) -> Piece {
        let (first, is_short) = (self.ir.constant(0), kind != Addition::LongText);
        if kind == Addition::Number {
            let (bits, size) = self.digits(operand);
            return Piece { words: vec![(first, bits)], size, is_ascii: self.ir.constant(1) };
        }
        let (bits, size) = self.sized_text(operand, is_short);
        let mut words = vec![(first, bits)];
        if !is_short {
            let last = self.ir.plus(size, -8);
            self.ir.guard_that(last, Ir::BelowOrEqual, 8);
            words = Vec::from([first, last].map(|offset| {
                let source = self.bytes_of_text(bits, size, offset);
                (offset, self.read_bits(source, 8, Scalar::U64))
            }));
        }
        Piece { words, size, is_ascii: self.is_ascii(bits, is_short) }
    }

    /// The short string that a number prints as, and its size.
    fn digits(&mut self, number: Operand) -> (Val, Val) {
        let number = self.dynamic_integer(number);
        self.ir.guard_that(number, Ir::Below, SHORT_NUMBERS as i64);
        // Each step cuts every lane in two, its quotient and then its remainder, until eight lanes
        // hold a digit each. Multiplying and shifting divides all the lanes at once.
        let mut lanes = number;
        for (divisor, width, (factor, shift, mask)) in [
            (10_000, 32, (109_951_163, 40, 0x3FFF)),
            (100, 16, (10_486, 20, 0x7F_0000_007F)),
            (10, 8, (103, 10, 0x000F_000F_000F_000F)),
        ] {
            let scaled = self.ir.with(Ir::Multiply, lanes, factor);
            let shifted = self.ir.with(Ir::ShiftRightUnsigned, scaled, shift);
            let quotients = self.ir.with(Ir::And, shifted, mask);
            let whole = self.ir.with(Ir::Multiply, quotients, divisor);
            let remainders = self.ir.binary(Ir::Subtract, lanes, whole);
            let remainders = self.ir.with(Ir::ShiftLeft, remainders, width);
            lanes = self.ir.binary(Ir::Or, quotients, remainders);
        }
        // The top bit of each lane from the first that is not zero, and then how many those are.
        let [ones, tops] = [1, 0x80].map(|byte| i64::from_le_bytes([byte; 8]));
        let raised = self.ir.plus(lanes, !tops);
        let raised = self.ir.with(Ir::Or, raised, i64::MIN);
        let (marks, zero) = (self.ir.with(Ir::And, raised, tops), self.ir.constant(0));
        let onwards = self.ir.binary(Ir::Subtract, zero, marks);
        let mut size = self.ir.binary(Ir::Or, marks, onwards);
        for (op, constant) in [
            (Ir::ShiftRightUnsigned, 7),
            (Ir::And, ones),
            (Ir::Multiply, ones),
            (Ir::ShiftRightUnsigned, 56),
        ] {
            size = self.ir.with(op, size, constant);
        }
        let padded = self.ir.with(Ir::Or, lanes, i64::from_le_bytes([b'0'; 8]));
        let (used, all) = (self.ir.with(Ir::Multiply, size, 8), self.ir.constant(64));
        let unused = self.ir.binary(Ir::Subtract, all, used);
        let bytes = self.ir.binary(Ir::ShiftRightUnsigned, padded, unused);
        (self.with_size(bytes, size), size)
    }

    fn with_size(&mut self, bytes: Val, size: Val) -> Val {
        let size = self.ir.with(Ir::ShiftLeft, size, 56);
        self.ir.binary(Ir::Or, bytes, size)
    }

    fn join_to_short(&mut self, left: Operand, right: &Piece, joined: Joined) -> Option<Datum> {
        let left = self.piece(left, Addition::ShortText);
        let size = self.ir.binary(Ir::Add, left.size, right.size);
        if joined == Joined::Short {
            self.ir.guard_that(size, Ir::Below, 8);
            return Some(self.join_short(&left, right, size));
        }
        // Where the ways meet, each has left its result in these.
        let (cells, mut ways) = ([0, 1].map(|at| Area::Result.cell(None, at, 1)), Vec::new());
        for (too_many, room) in [(Some(8), 0), (Some(9), 16), (None, 32)] {
            let fits = too_many.map(|it| self.ir.with(Ir::Less, size, it));
            let longer = fits.and_then(|fits| self.ir.branch(fits, false, 0));
            let Datum { bits, state } = match room {
                0 => self.join_short(&left, right, size),
                _ => self.join_in_new(&left, right, room)?,
            };
            self.ir.forget(|cell| Area::Result.holds(cell));
            cells.into_iter().zip([bits, state]).for_each(|(cell, it)| self.ir.remember(cell, it));
            ways.extend(self.ir.jump());
            self.ir.join(longer.into_iter().collect());
        }
        self.ir.join(ways);
        let [bits, state] =
            cells.map(|cell| self.ir.recall(cell).expect("every way gives a result"));
        self.ir.forget(|cell| Area::Result.holds(cell));
        Some(Datum { bits, state })
    }

    fn join_short(&mut self, left: &Piece, right: &Piece, size: Val) -> Datum {
        let count = self.ir.with(Ir::Multiply, left.size, 8);
        let right = self.ir.binary(Ir::ShiftLeft, right.words[0].1, count);
        let bytes = self.ir.binary(Ir::Or, left.words[0].1, right);
        let bytes = self.ir.with(Ir::And, bytes, (1 << 56) - 1);
        let bits = self.with_size(bytes, size);
        self.tagged(Tag::Text, bits)
    }

    fn join_in_new(&mut self, left: &Piece, right: &Piece, room: u32) -> Option<Datum> {
        let (block, start) = self.fill_in_blank(BlockKind::Text, TypeId::UNKNOWN, room)?;
        let (whole, entry) = (self.in_heap(start), self.address_of_entry(block));
        self.unset(whole, room);
        self.put(left, start);
        let bits = self.finish_text(entry, start, (left.size, left.is_ascii), right);
        Some(Datum { bits, state: self.within(block, Tag::Text.state(), 8) })
    }

    /// The block must be of this cell, so that nothing needs saving in the journal.
    fn append(&mut self, left: Reg, right: &Piece) -> Datum {
        let (Datum { state, .. }, entry) = self.pointer_with(left, Tag::Text);
        let (left, before) = self.sized_text(left.into(), false);
        let kind = self.of_block(entry, offset_of!(Block, kind), 1);
        self.ir.guard_that(kind, Ir::Equal, BlockKind::Text as i64);
        let [start, open, room] =
            [offset_of!(Block, start), offset_of!(Block, open), offset_of!(Block, size)]
                .map(|field| self.of_block(entry, field, 4));
        let size = self.ir.binary(Ir::Add, before, right.size);
        let [word, needed, fresh] = [
            self.ir.constant(8),
            self.ir.plus(size, 8),
            self.ir.constant(self.machine.memory.heap.sealed_end().into()),
        ];
        for (a, op, b) in [
            (open, Ir::Equal, before),
            (word, Ir::LessOrEqual, size),
            (needed, Ir::LessOrEqual, room),
            (fresh, Ir::LessOrEqual, start),
        ] {
            let holds = self.ir.binary(op, a, b);
            self.ir.guard(holds);
        }
        let is_ascii = self.is_ascii(left, false);
        Datum { bits: self.finish_text(entry, start, (before, is_ascii), right), state }
    }

    /// Writes a piece after the bytes that a block has, and gives the data of the whole string.
    fn finish_text(
        &mut self,
        entry: Val,
        start: Val,
        (before, is_ascii): (Val, Val),
        last: &Piece,
    ) -> Val {
        let [end, size] = [start, last.size].map(|it| self.ir.binary(Ir::Add, it, before));
        self.put(last, end);
        self.host_store(Area::Moving, entry, offset_of!(Block, open), 4, size);
        let is_ascii = self.ir.binary(Ir::And, is_ascii, last.is_ascii);
        let [flag, size] =
            [(is_ascii, 63), (size, 32)].map(|(it, by)| self.ir.with(Ir::ShiftLeft, it, by));
        let upper = self.ir.binary(Ir::Or, flag, size);
        self.ir.binary(Ir::Or, start, upper)
    }

    fn put(&mut self, piece: &Piece, address: Val) {
        for &(offset, bits) in &piece.words {
            let address = self.ir.binary(Ir::Add, address, offset);
            let (target, word) = (self.in_heap(address), self.plain(bits, 8));
            self.write(target, 8, word);
        }
    }
}
