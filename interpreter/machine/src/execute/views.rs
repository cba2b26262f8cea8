//! Table entries for views. A hot loop must not take a new one on every turn, so old ones serve again.

use stackbook_ir::{BlockId, Op, Program};

use crate::{Block, BlockKind, Machine};

/// Primes, so that the members of an array's elements each get a place.
const BY_ADDRESS: usize = 8191;
const BY_INSTRUCTION: usize = 251;

/// The last view that was made at each of many addresses, and then the last that each of many
/// instructions lent. Any of them may have been recycled.
#[derive(Clone, Default)]
pub(crate) struct RecentViews(Vec<BlockId>);

impl Machine {
    /// `owner` is the whole object, and `row_length` is 0 unless it is stated.
    #[inline(always)]
    pub(super) fn add_view(
        &mut self,
        program: &Program,
        owner: BlockId,
        bounds: Block,
        row_length: u32,
    ) -> BlockId {
        let view = Block { died: row_length, ..self.view(owner, bounds) };
        let identity = |it: &Block| (it.start, it.size, it.ty, it.number, it.died);
        let place = view.start as usize % BY_ADDRESS;
        let is_lent = |it: &Block| matches!(program.op(it.born), Op::Narrow { is_lent: true, .. });
        self.recent_view(place, |it| identity(it) == identity(&view) && !is_lent(it))
            .unwrap_or_else(|| self.new_view(program, place, view))
    }

    /// No pointer names the view that this instruction lent before, so it is written over.
    #[inline(always)]
    pub(super) fn lend_view(
        &mut self,
        program: &Program,
        owner: BlockId,
        bounds: Block,
    ) -> BlockId {
        let view = self.view(owner, bounds);
        let place = BY_ADDRESS + view.born as usize % BY_INSTRUCTION;
        let Some(id) = self.recent_view(place, |it| it.born == view.born) else {
            return self.new_view(program, place, view);
        };
        *self.memory.blocks.at(id) = view;
        id
    }

    #[inline(always)]
    fn view(&self, owner: BlockId, Block { start, size, ty, .. }: Block) -> Block {
        Block::new(BlockKind::View, start, size, ty, owner.0, self.registers.pc)
    }

    #[inline(always)]
    fn recent_view(&self, place: usize, serves: impl Fn(&Block) -> bool) -> Option<BlockId> {
        let id = *self.recent_views.0.get(place)?;
        self.memory.block(id).filter(|it| it.kind == BlockKind::View && serves(it)).and(Some(id))
    }

    fn new_view(&mut self, program: &Program, place: usize, view: Block) -> BlockId {
        self.recycle_if_due(program);
        self.memory.allocator.counts.disposable += 1;
        self.recent_views.0.resize(BY_ADDRESS + BY_INSTRUCTION, BlockId(0));
        self.recent_views.0[place] = self.memory.blocks.add(view);
        self.recent_views.0[place]
    }
}
