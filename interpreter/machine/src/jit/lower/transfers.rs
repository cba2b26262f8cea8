//! Loads and stores, and the guards that a value is set.

use stackbook_codegen::{Binary, Val};
use stackbook_ir::{Base, LocalId, Operand, PLAIN, Place, Scalar, Tag};

use super::Lowering;
use super::memory::{Datum, low_bytes};
use crate::jit::cases::Case;
use crate::jit::profile::Loaded;
use crate::memory::Access;

impl Lowering<'_> {
    pub(super) fn require(&mut self, scalar: Scalar, local: LocalId) {
        let slot = self.slot(self.frame().function.local(local).offset);
        let state = self.read_state(slot, self.size(scalar));
        self.guard_loaded(state, scalar);
    }

    pub(super) fn load(
        &mut self,
        place: &Place,
        scalar: Scalar,
        raw: bool,
        case: Case,
    ) -> Option<Datum> {
        if let (
            Base::Element(text, index),
            Case::ShortText | Case::LongAsciiText | Case::WideText,
        ) = (place.base, case)
        {
            return self.character(text, index, case);
        }
        let (size, is_whole) = (self.size(scalar), !raw && place.bits.is_none());
        let source = self.resolve(place, size.into(), Access::Read, is_whole, case)?;
        let state = self.read_state(source, size);
        if place.mask.is_some() {
            self.ir.guard_that(state, Binary::Equal, low_bytes(PLAIN, size));
        }
        if is_whole {
            self.guard_loaded(state, scalar);
            if scalar == Scalar::Dynamic {
                self.guard_any_tag(state);
            }
            return Some(self.read(source, scalar));
        }
        if let Some((lowest, width)) = place.bits.filter(|_| !raw) {
            let (first, end) = (lowest / 8, (lowest + width).div_ceil(8));
            let mask = low_bytes(u64::MAX << (8 * first), end.clamp(1, size));
            let state = self.ir.with(Binary::And, state, mask);
            self.ir.guard_that(state, Binary::Equal, PLAIN as i64 & mask);
        }
        let bits = self.read_bits(source, size, scalar);
        Some(self.plain(bits, size))
    }

    /// A value that has always had one state is guessed to have it again, which spares later checks.
    fn guard_loaded(&mut self, state: Val, scalar: Scalar) {
        let size = self.size(scalar);
        match self.seen.loaded {
            Loaded::Always(last)
                if scalar != Scalar::Pointer && self.ir.known_bits(state).is_none() =>
            {
                let guess = PLAIN >> 8 | u64::from(last) << 56;
                self.ir.guard_that(state, Binary::Equal, low_bytes(guess, size));
            }
            _ => {}
        }
        self.guard_set(state, size);
    }

    /// The usual test for a zero byte in a word.
    pub(super) fn guard_set(&mut self, state: Val, size: u8) {
        let borrowed = self.ir.with(Binary::Subtract, state, low_bytes(PLAIN, size));
        let inverse = self.ir.with(Binary::Xor, state, -1);
        let zeros = self.ir.binary(Binary::And, borrowed, inverse);
        let zeros = self.ir.with(Binary::And, zeros, low_bytes(PLAIN << 7, size));
        self.ir.guard_that(zeros, Binary::Equal, 0);
    }

    /// That the upper half of a state, which is known to be set, is just what some tag's is.
    fn guard_any_tag(&mut self, state: Val) {
        let lowered = self.ir.with(Binary::Subtract, state, PLAIN as i64);
        let upper = self.ir.with(Binary::ShiftRightUnsigned, lowered, 32);
        let tag = self.ir.with(Binary::RotateRight, upper, 24);
        let number = self.ir.with(Binary::Subtract, tag, Tag::Integer as i64 - 1);
        self.ir.guard_that(
            number,
            Binary::BelowOrEqual,
            Tag::Procedure as i64 - Tag::Integer as i64,
        );
    }

    pub(super) fn guard_plain(&mut self, operand: Operand, scalar: Scalar) {
        let state = self.state(operand, scalar);
        self.ir.guard_that(state, Binary::Equal, low_bytes(PLAIN, self.size(scalar)));
    }

    pub(super) fn store(
        &mut self,
        place: &Place,
        scalar: Scalar,
        src: Operand,
        case: Case,
    ) -> Option<()> {
        let size = self.size(scalar);
        let target = self.resolve(place, size.into(), Access::Write, place.bits.is_none(), case)?;
        if self.program.checked_global(place).is_some() {
            (size == 8).then_some(())?;
            self.guard_defined(target);
        }
        let mut value = self.operand(src, scalar);
        if place.bits.is_some() {
            self.guard_plain(src, scalar);
            value = self.plain(value.bits, size);
        }
        if place.bits.is_some() || place.mask.is_some() {
            let old = self.read_state(target, size);
            self.ir.guard_that(old, Binary::Equal, low_bytes(PLAIN, size));
        }
        self.write(target, size, value);
        Some(())
    }
}
