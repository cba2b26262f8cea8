//! Copying and clearing stretches of bytes: a short one word by word, and a long one by the host.

use stackbook_codegen::Val;
use stackbook_ir::{PLAIN_BYTE, Place, Scalar};

use super::memory::{DATA, Datum, STATE, Target, low_bytes};
use super::{GENERAL_WORK, Lowering};
use crate::Machine;
use crate::jit::cases::Case;
use crate::jit::raw::addresses_of_move_and_fill;
use crate::memory::Access;

/// The most that is worth writing word by word.
pub(super) const LONGEST_SHORT: u32 = 128;
/// A write takes a guard for each page. Beside more bytes, the general path costs next to nothing.
const LONGEST_COMPILED: u32 = 8 << 10;

/// The offsets and sizes of the words that make up so many bytes.
fn pieces(size: u32) -> impl Iterator<Item = (u32, u8)> {
    let piece = move |at: u32| (at < size).then(|| (at, 1u8 << (size - at).ilog2().min(3)));
    std::iter::successors(piece(0), move |&(at, taken)| piece(at + u32::from(taken)))
}

pub(super) fn ticks_for(size: u32) -> u32 {
    size / Machine::BYTES_IN_TICK as u32
}

impl Lowering<'_> {
    pub(super) fn copy(&mut self, to: &Place, from: &Place, size: u32) -> Option<()> {
        (1..=LONGEST_COMPILED).contains(&size).then_some(())?;
        let from = self.resolve(from, size, Access::Read, false, Case::Usual)?;
        let to = self.resolve(to, size, Access::Write, false, Case::Usual)?;
        self.afford(2 * ticks_for(size));
        self.copy_bytes(to, from, size);
        Some(())
    }

    /// They may overlap, so all are read before any is written.
    pub(super) fn copy_bytes(&mut self, to: Target, from: Target, size: u32) {
        if size > LONGEST_SHORT {
            let [move_bytes, _] = addresses_of_move_and_fill();
            for plane in [DATA, STATE] {
                let from = self.ir.plus(from.bases[plane], from.offset);
                self.write_by_host(move_bytes, to, plane, from, size);
            }
            return;
        }
        let read = |(at, size)| {
            let bits = self.read_bits(from.at(at), size, Scalar::U64);
            Datum { bits, state: self.read_state(from.at(at), size) }
        };
        let values: Vec<_> = pieces(size).map(read).collect();
        for ((at, size), value) in pieces(size).zip(values) {
            self.write(to.at(at), size, value);
        }
    }

    /// Makes bytes zero, or else unset.
    pub(super) fn clear(&mut self, place: &Place, size: u32, to_zero: bool) -> Option<()> {
        let is_simple =
            (1..=LONGEST_COMPILED).contains(&size) && self.program.checked_global(place).is_none();
        let target =
            is_simple.then(|| self.resolve(place, size, Access::Write, false, Case::Usual))??;
        self.afford(ticks_for(size));
        if to_zero {
            self.fill(target, DATA, 0, size);
            self.fill(target, STATE, PLAIN_BYTE, size);
        } else {
            // The data stays, so it does not count as a write.
            self.is_watched_write = None;
            self.unset(target, size);
        }
        Some(())
    }

    pub(super) fn unset(&mut self, target: Target, size: u32) {
        self.fill(target, STATE, 0, size);
    }

    fn fill(&mut self, target: Target, plane: usize, byte: u8, size: u32) {
        if size > LONGEST_SHORT {
            let ([_, fill_bytes], byte) =
                (addresses_of_move_and_fill(), self.ir.constant(byte.into()));
            return self.write_by_host(fill_bytes, target, plane, byte, size);
        }
        for (at, size) in pieces(size) {
            let word = self.ir.constant(low_bytes(u64::from_le_bytes([byte; 8]), size));
            self.write_plane(target.at(at), plane, size, word);
        }
    }

    fn write_by_host(&mut self, function: i64, to: Target, plane: usize, source: Val, size: u32) {
        self.work += GENERAL_WORK;
        self.forget_stretch(to, plane, size);
        let [function, size] = [function, size.into()].map(|it| self.ir.constant(it));
        let to = self.ir.plus(to.bases[plane], to.offset);
        self.ir.call(function, [to, source, size]);
    }
}
