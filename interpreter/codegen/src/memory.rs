//! Loads and stores. Every store happens, unless memory is known to hold that value already, so a
//! guard that fails has nothing to write back.

use crate::folding::Bounds;
use crate::function::{Expression, Instruction};
use crate::{Builder, Type, Val};

/// Each cell that is remembered makes every store and every branch slower to compile.
const MOST_REMEMBERED: usize = 96;

/// Some bytes of memory, named in a way that tells which others they may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Cells of different areas are taken to be apart. Where they are not, the caller must
    /// [forget](Builder::forget).
    pub area: u8,
    /// It is at this plus the offset. Without one it is a variable, and worth keeping in a register.
    pub index: Option<Val>,
    pub offset: i64,
    pub size: u8,
    /// The offsets between which it lies, whatever the index.
    pub reach: (i64, i64),
}

#[derive(Clone, Copy, Debug)]
pub struct Location {
    pub cell: Cell,
    /// A host address, or at most 32 KiB below one.
    pub base: Val,
    pub offset: i32,
}

impl Cell {
    pub(crate) fn is(self, other: Cell) -> bool {
        (self.offset, self.area, self.size, self.index)
            == (other.offset, other.area, other.size, other.index)
    }

    fn end(self) -> i64 {
        self.offset + i64::from(self.size)
    }

    fn may_overlap(self, other: Cell) -> bool {
        self.area == other.area
            && if self.index == other.index {
                self.offset < other.end() && other.offset < self.end()
            } else {
                self.reach.0 < other.reach.1 && other.reach.0 < self.reach.1
            }
    }
}

impl Builder {
    /// The type and sign are how to load it if need be. What is remembered may be of any type, and
    /// have any bytes beyond the cell's.
    pub fn load(&mut self, from: Location, ty: Type, is_signed: bool) -> Val {
        let Location { cell: cell @ Cell { size, .. }, base, offset } = from;
        self.recall(cell).unwrap_or_else(|| {
            let bounds =
                if ty == Type::Integer { Bounds::of_size(size, is_signed) } else { Bounds::ANY };
            let value = self.define(Expression::Load { base, offset, size, is_signed }, ty, bounds);
            self.remember(cell, value);
            value
        })
    }

    pub fn load_unsigned(&mut self, from: Location) -> Val {
        let value = self.load(from, Type::Integer, false);
        self.extend(value, from.cell.size, false)
    }

    pub fn store(&mut self, to: Location, value: Val) {
        let (Location { cell, base, offset }, value) = (to, self.simplest(value));
        self.escape = None;
        if self.recall(cell) != Some(value) {
            self.forget(|other| other.may_overlap(cell));
            self.remember(cell, value);
            self.push(Instruction::Store { base, offset, size: cell.size, value });
        }
    }

    pub fn forget(&mut self, mut may_have_changed: impl FnMut(Cell) -> bool) {
        self.known.memory.retain(|&(cell, _)| !may_have_changed(cell));
    }

    /// As [`Builder::forget`], but for the constants, which take no register to remember.
    pub fn forget_variables(&mut self, mut is_unwanted: impl FnMut(Cell) -> bool) {
        let mut memory = std::mem::take(&mut self.known.memory);
        memory.retain(|&(cell, value)| !is_unwanted(cell) || self.known_bits(value).is_some());
        self.known.memory = memory;
    }

    pub fn remember(&mut self, cell: Cell, value: Val) {
        if self.known.memory.len() == MOST_REMEMBERED {
            self.known.memory.remove(0);
        }
        self.known.memory.push((cell, value));
    }

    pub fn recall(&mut self, cell: Cell) -> Option<Val> {
        if let Some(value) = self.known.held_in(cell) {
            return Some(self.simplest(value));
        }
        let part = self.known.memory.iter().find_map(|&(whole, value)| {
            let is_inside = (whole.area, whole.index) == (cell.area, cell.index)
                && whole.offset <= cell.offset
                && cell.end() <= whole.end();
            Some(is_inside.then(|| self.known_bits(value))?? >> (8 * (cell.offset - whole.offset)))
        })?;
        Some(self.constant(part & (u64::MAX >> (64 - 8 * cell.size)) as i64))
    }
}
