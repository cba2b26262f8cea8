//! Noting which blocks have gone out of reach, how, and in which cell.

use std::collections::HashSet;

use stackbook_ir::{BlockId, Program, StaticId, Value};

use super::{Block, BlockKind, Marks, Memory};
use crate::Machine;

/// Garbage is noted only for the sake of pictures, so in a heap with no `malloc` block that can
/// leak, it is not worth a walk through more than this.
const MOST_ENTRIES_FOR_GARBAGE: usize = 1 << 17;
const MOST_BYTES_FOR_GARBAGE: u32 = 2 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// The program let go of it. For a `malloc` block, that is a leak.
    Dropped,
    /// A fault, an interrupt or `exit` took away its holder, or that was declared again.
    Stranded,
    /// Its address is kept where it cannot be followed, so it counts as in reach until it is freed.
    Scrambled,
}

impl Block {
    pub fn is_lost(&self) -> bool {
        matches!(self.loss, Some(Loss::Dropped | Loss::Stranded))
    }

    /// Whether it counts as leaked, given that nothing reaches it.
    pub fn is_leak(&self) -> bool {
        self.kind == BlockKind::Malloc && self.loss != Some(Loss::Stranded)
    }
}

impl Memory {
    /// Whether a block is a leftover of earlier cells: they lost it, or left it to a variable that
    /// this cell declares again. In the second case it may still be within reach.
    pub fn is_left_over(&self, block: &Block) -> bool {
        block.live && block.is_lost() && block.died != self.allocator.counts.cells
    }

    /// The live blocks that count as in reach whatever points to them.
    pub fn scrambled_blocks(&self) -> impl Iterator<Item = BlockId> {
        let blocks = self.allocator.counts.has_scrambled.then(|| self.blocks.iter());
        let blocks = blocks.into_iter().flatten();
        blocks.filter(|(_, it)| it.live && it.loss == Some(Loss::Scrambled)).map(|(id, _)| id)
    }
}

impl Machine {
    /// Call it before the first run of each cell.
    pub fn count_cell(&mut self) {
        let cells = &mut self.memory.allocator.counts.cells;
        *cells = cells.wrapping_add(1);
    }

    /// Call it when a value lives on without its block.
    pub(crate) fn note_scrambled(&mut self, value: Value) {
        if let Some((id, block)) = self.memory.owner(value)
            && (block.live && block.kind == BlockKind::Malloc)
            && block.loss != Some(Loss::Scrambled)
        {
            self.memory.blocks.at(id).loss = Some(Loss::Scrambled);
            self.memory.allocator.counts.has_scrambled = true;
        }
    }

    /// Whether any of these statics holds a pointer.
    pub fn holds_blocks(&self, program: &Program, statics: &[StaticId]) -> bool {
        let mut statics = statics.iter().map(|&id| program.static_(id));
        statics.any(|it| self.memory.references(it.address..it.end()).next().is_some())
    }

    /// Before a run that declares these statics again: strands the blocks that only they hold.
    /// [`Machine::note_losses`] takes that back for those that the run has kept hold of.
    pub fn strand_blocks_of(&mut self, program: &Program, statics: &[StaticId]) {
        if self.is_worth_walking() {
            let living = self.memory.static_blocks();
            let is_living = |id: &&StaticId| {
                let block = living.get(id.0 as usize).and_then(|&block| self.memory.block(block));
                block.is_some_and(|block| block.live)
            };
            let starts: HashSet<u32> =
                statics.iter().filter(is_living).map(|&id| program.static_(id).address).collect();
            let marks = self.reachable_from(program, |start| !starts.contains(&start));
            let earlier = self.memory.allocator.counts.cells.wrapping_sub(1);
            self.mark_unreached(&marks, Loss::Stranded, earlier, |_| {});
        }
    }

    /// Marks the blocks that nothing reaches, and shows `visit` those that had no mark yet.
    pub fn note_losses(&mut self, program: &Program, loss: Loss, visit: impl FnMut(&Block)) {
        if self.is_worth_walking() {
            let marks = self.reachable(program);
            self.mark_unreached(&marks, loss, self.memory.allocator.counts.cells, visit);
        }
    }

    fn mark_unreached(
        &mut self,
        marks: &Marks,
        loss: Loss,
        cell: u32,
        mut visit: impl FnMut(&Block),
    ) {
        let blocks = &mut self.memory.blocks;
        for index in 0..blocks.table.len() {
            let (id, block) = (BlockId(index as u32), &blocks.table[index]);
            let has_label = block.live && block.kind.is_on_heap() && block.kind != BlockKind::Text;
            if has_label && marks.contains(id) == block.is_lost() {
                let block = blocks.at(id);
                if block.loss.take().is_none() {
                    (block.loss, block.died) = (Some(loss), cell);
                    visit(block);
                }
            }
        }
    }

    fn is_worth_walking(&self) -> bool {
        let counts = &self.memory.allocator.counts;
        let is_small = self.memory.blocks.table.len() <= MOST_ENTRIES_FOR_GARBAGE
            && counts.live_bytes <= MOST_BYTES_FOR_GARBAGE;
        counts.live_mallocs + counts.live_for_library > 0 || (counts.live_labelled > 0 && is_small)
    }
}
