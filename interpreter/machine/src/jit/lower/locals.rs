//! The blocks of local variables. Asking the machine for one takes a call, so the answer is kept
//! for as long as the variable lasts.

use std::ops::Range;

use stackbook_codegen::{Binary, Cell, Val};
use stackbook_ir::{Base, LocalId, Op, Place};

use super::memory::Area;
use super::{FP, Lowering};
use crate::jit::cases::Case;
use crate::jit::helpers::{BlockOfLocal, EndOfArrays, EndScope, FindBlock};
use crate::jit::profile::Seen;

/// Whether taking an address all but always finds that the variable has its block.
fn finds_block(seen: &Seen) -> bool {
    seen.cases_to_compile() == [Case::InBlock]
}

impl Lowering<'_> {
    /// It holds a variable's block, or a negative number while it has none. The one after the
    /// last variable's holds where the pushed arrays end.
    fn cell_of(&self, local: LocalId) -> Cell {
        Area::Scoped.cell(None, (i64::from(self.frame().offset) << 32) + 8 * i64::from(local.0), 8)
    }

    pub(super) fn block_of_local(&mut self, local: LocalId) -> Val {
        if finds_block(&self.seen) {
            let block = self.find_block(local);
            let is_missing = self.ir.with(Binary::Less, block, 0);
            self.ir.escape_if(is_missing, true);
            return block;
        }
        let cell = self.cell_of(local);
        self.ir.recall(cell).filter(|&it| self.ir.limits(it).0 >= 0).unwrap_or_else(|| {
            let block = self.help_with::<BlockOfLocal>(local.0.into());
            self.leave_if_failed(block);
            self.ir.forget(|other| other == cell);
            self.ir.remember(cell, block);
            block
        })
    }

    fn find_block(&mut self, local: LocalId) -> Val {
        let cell = self.cell_of(local);
        self.ir.recall(cell).unwrap_or_else(|| {
            let block = self.help_with::<FindBlock>(local.0.into());
            self.ir.remember(cell, block);
            block
        })
    }

    /// Before a loop, finds the blocks that it will want of the variables that outlast it.
    pub(super) fn find_blocks_for(&mut self, range: Range<u32>) {
        for pc in range.clone() {
            if let Op::AddressOf { place: Place { base: Base::Local(id), .. }, .. } =
                *self.program.op(pc)
                && self.frame().function.local(id).declared < range.start
                && self.profile.seen(pc).is_some_and(finds_block)
            {
                self.find_block(id);
            }
        }
    }

    /// Where a callee's frame starts, in a function that may have pushed arrays.
    pub(super) fn past_arrays(&mut self, arguments_at: i32) -> Val {
        let cell = self.cell_of(LocalId(self.frame().function.locals.len() as u32));
        let end = self.ir.recall(cell).unwrap_or_else(|| {
            let end = self.help_with::<EndOfArrays>(0);
            self.ir.remember(cell, end);
            end
        });
        let (has_any, usual) =
            (self.ir.with(Binary::NotEqual, end, 0), self.ir.plus(FP, arguments_at.into()));
        self.ir.select(has_any, end, usual)
    }

    /// Ends the blocks of the frame's variables: all of them, or those not in scope at `next`.
    pub(super) fn end_scope(&mut self, next: Option<u32>) {
        self.help_with::<EndScope>(next.map_or(-1, i64::from));
        let (first, locals) = (self.cell_of(LocalId(0)), &self.frame().function.locals);
        let lasts = |cell: Cell| {
            let local = locals.get((cell.offset - first.offset) as usize / 8);
            cell.offset >> 32 != first.offset >> 32
                || local.zip(next).is_some_and(|(it, pc)| it.scope.contains(&pc))
        };
        self.ir.forget(|cell| Area::Scoped.holds(cell) && !lasts(cell));
        // Those bytes can now be written with no regard for what pointers have seen of them.
        self.ir.forget(|cell| Area::Exposed.holds(cell) || Area::Anywhere.holds(cell));
    }
}
