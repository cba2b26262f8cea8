//! The heap blocks that no drawn pointer leads to, but that matter: what changed deep in a
//! structure, what only a temporary holds, and recent garbage.

use std::collections::HashSet;

use stackbook_ir::{BlockId, Value};
use stackbook_machine::Block;
use stackbook_snapshot::{Aim, BlockState, Content, Owner, Pointer, Role, Slot};

use super::{Capture, Changes, Moment};
use crate::names::is_labelled;

/// Up to this many unreachable blocks are drawn. More are only counted, unless they were asked for.
const GARBAGE_BLOCKS: usize = 8;
/// Of many leaks, these few show what they are like.
const LEAKED_BLOCKS: usize = 3;
/// The garbage that is looked at to find the newest.
const GARBAGE_CONSIDERED: usize = 4096;
const CHANGED_BLOCKS: usize = 4;
/// The pointers among the roots that are checked for having no name.
const ROOTS_CONSIDERED: usize = 64;

#[derive(Default)]
pub(super) struct Garbage {
    /// Newest first.
    pub drawn: Vec<BlockId>,
    pub total: usize,
    pub left_over: usize,
}

impl Moment<'_> {
    pub(super) fn find_garbage(&self) -> Garbage {
        let (memory, walk) = (self.look.memory(), &self.walk);
        if !(self.is_whole() && walk.may_miss_some(memory.heap_blocks())) {
            return Garbage::default();
        }
        let mut all =
            memory.blocks().filter(|&(id, it)| it.live && is_labelled(it) && walk.misses(id));
        let mut some: Vec<_> = all.by_ref().take(GARBAGE_CONSIDERED).collect();
        let considered = some.len();
        let total = match walk.reached() {
            Some(reached) => memory.heap_blocks() as usize - reached,
            None => considered + all.count(),
        };
        some.retain(|(_, block)| self.options.thorough || !memory.is_left_over(block));
        let left_over = considered - some.len();
        some.sort_unstable_by_key(|(_, block)| std::cmp::Reverse(block.number));
        let room = self.look.style().limits.blocks;
        match self.options.changes {
            _ if self.options.thorough && memory.heap_blocks() as usize <= room => {}
            _ if self.options.thorough => some.truncate(GARBAGE_BLOCKS),
            _ if some.len() <= GARBAGE_BLOCKS => {}
            Changes::After(previous) => {
                let live = previous.heap.iter().filter(|block| block.state == BlockState::Live);
                let live: HashSet<_> = live.map(|block| block.number).collect();
                some.retain(|(_, block)| live.contains(&block.number.into()));
                some.truncate(GARBAGE_BLOCKS);
            }
            _ => {
                some.retain(|(_, block)| !block.kind.is_collected());
                some.truncate(LEAKED_BLOCKS);
            }
        }
        Garbage { drawn: some.into_iter().map(|(id, _)| id).collect(), total, left_over }
    }

    /// Some of the older blocks that were written to, and that may still be reached.
    pub(super) fn changed_blocks(&self) -> Vec<BlockId> {
        let (memory, written) = (self.look.memory(), self.options.written);
        let is_on_heap = |range: &std::ops::Range<u32>| {
            stackbook_machine::Segment::of(range.start) == stackbook_machine::Segment::Heap
        };
        if !(self.is_whole() && self.touched.iter().chain(written).any(is_on_heap)) {
            return Vec::new();
        }
        let has_changed = |block: &Block| match self.options.changes {
            Changes::Since(delta) => {
                block.number <= delta.last_label()
                    && self
                        .look
                        .first_change(delta, &self.touched, block.start..block.end())
                        .is_some()
            }
            _ => written.iter().any(|it| (block.start..block.end()).contains(&it.start)),
        };
        let live =
            memory.blocks().filter(|&(id, it)| it.live && is_labelled(it) && !self.walk.misses(id));
        live.filter(|(_, block)| has_changed(block))
            .map(|(id, _)| id)
            .take(CHANGED_BLOCKS)
            .collect()
    }

    /// The blocks that only a temporary, or something else with no name, holds.
    pub(super) fn held_without_a_name(&self) -> impl Iterator<Item = BlockId> {
        let roots = self.walk.edges.iter().take_while(|edge| edge.from.is_none());
        let roots = roots.take(ROOTS_CONSIDERED);
        roots.filter(|edge| self.look.holder_name(edge).is_none()).map(|edge| edge.to)
    }
}

impl Capture<'_> {
    /// Gives each of these blocks that is drawn, but that no drawn pointer reaches, an arrow from
    /// the fold.
    pub(super) fn tether(&mut self, blocks: impl IntoIterator<Item = BlockId>) {
        for id in blocks {
            let Some((_, block)) = self.look.memory().owner(Value::pointer(id, 0)) else {
                continue;
            };
            let (number, walk) = (u64::from(block.number), &self.moment.walk);
            let is_live = |it: &stackbook_snapshot::Block| {
                it.number == number && it.state == BlockState::Live
            };
            if !is_labelled(block)
                || !self.snapshot.heap.iter().any(is_live)
                || self.reaches(number)
            {
                continue;
            }
            let name = match walk.edges.iter().find(|edge| edge.to == id) {
                Some(edge) => self.look.holder_name(edge),
                None => Some(String::new()),
            };
            let pointer = Pointer {
                target: format!("H{number}"),
                owner: Owner::Block(number),
                address: block.start.into(),
                size: block.size.into(),
                aim: Aim::Whole,
                dangling: false,
            };
            let slot = name.map(|name| Slot::new(name, Role::Field, Content::Pointer(pointer)));
            self.snapshot.folded_pointers.extend(slot);
        }
    }

    /// Whether arrows lead to a block from the variables, or from the fold.
    fn reaches(&self, number: u64) -> bool {
        let snapshot = &self.snapshot;
        let variables = snapshot.tables().filter(|(owner, _)| !matches!(owner, Owner::Block(_)));
        let mut waiting: Vec<_> = variables.map(|(_, slots)| slots).collect();
        waiting.push(&snapshot.folded_pointers);
        let mut seen = HashSet::new();
        while let Some(slots) = waiting.pop() {
            for pointer in slots.iter().flat_map(Slot::leaves).filter_map(Slot::pointer) {
                if seen.insert(pointer.owner) {
                    let block =
                        snapshot.heap.iter().find(|it| pointer.owner == Owner::Block(it.number));
                    waiting.extend(block.map(|block| &block.slots[..]));
                }
            }
        }
        seen.contains(&Owner::Block(number))
    }
}
