//! Which heap blocks the roots reach, found as the collector finds them but within a budget.

use std::collections::HashSet;
use std::ops::Range;

use stackbook_ir::{BlockId, Value};
use stackbook_machine::{Block, BlockKind, Marks};
use stackbook_snapshot::BlockState;

use crate::Inspector;
use crate::names::is_labelled;

/// A walk gives up after this many blocks, or bytes. It does not start on a deeper stack.
const BLOCKS: usize = 2048;
const BYTES: u32 = 2 << 20;
const FRAMES: usize = 4096;

/// A heap block, and the pointer through which it was first reached.
#[derive(Clone, Debug, PartialEq)]
pub struct Reached {
    /// 3 for `H3`.
    pub number: u32,
    /// `list`, `H1.next`. `None` if it has no name, as a temporary has none.
    pub through: Option<String>,
    pub is_from_root: bool,
}

/// The live blocks that a breadth-first walk came to.
#[derive(Default)]
pub(crate) struct Walk {
    pub edges: Vec<Edge>,
    /// By block id, and only as long as it has had to be.
    seen: Vec<bool>,
    scanned: u32,
    gave_up: bool,
    /// The collector's own answer, for a walk that gave up.
    marks: Option<Marks>,
}

#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub to: BlockId,
    /// The block that holds the pointer, unless a root does, and the pointer's address.
    pub from: Option<BlockId>,
    pub address: u32,
}

impl Walk {
    /// Whether a block is known to be out of reach.
    pub fn misses(&self, id: BlockId) -> bool {
        match &self.marks {
            Some(marks) => !marks.contains(id),
            None => !self.gave_up && self.seen.get(id.0 as usize) != Some(&true),
        }
    }

    /// Whether any of so many live blocks can be shown to be out of reach.
    pub fn may_miss_some(&self, live_blocks: u32) -> bool {
        self.marks.is_some() || (!self.gave_up && self.edges.len() < live_blocks as usize)
    }

    /// How many live blocks can be reached, if it came to them all.
    pub fn reached(&self) -> Option<usize> {
        (!self.gave_up).then_some(self.edges.len())
    }

    fn is_first_sight(&mut self, id: BlockId) -> bool {
        let index = id.0 as usize;
        self.seen.resize(self.seen.len().max(index + 1), false);
        !std::mem::replace(&mut self.seen[index], true)
    }
}

impl<'a> Inspector<'a> {
    /// Every heap block that has a label, in no useful order. A freed one is here only while
    /// something points at it. This reads the whole heap.
    pub fn heap_blocks(self) -> Vec<(&'a Block, BlockState)> {
        let marks = self.machine.reachable(self.program);
        let with_state = |(id, block): (BlockId, &'a Block)| match (block.live, marks.contains(id))
        {
            _ if !is_labelled(block) => None,
            (true, true) => Some((block, BlockState::Live)),
            (true, false) => Some((block, BlockState::Garbage)),
            (false, true) => Some((block, BlockState::Freed)),
            (false, false) => None,
        };
        self.memory().blocks().filter_map(with_state).collect()
    }

    /// The order in which a breadth-first collector marks those of these blocks that it reaches
    /// early, by number.
    pub fn marking_order(self, numbers: &HashSet<u32>) -> Vec<Reached> {
        let memory = self.memory();
        let reached = |edge: &Edge| {
            let number = memory.block(edge.to).filter(|it| numbers.contains(&it.number))?.number;
            Some(Reached {
                number,
                through: self.holder_name(edge),
                is_from_root: edge.from.is_none(),
            })
        };
        self.walk(false).edges.iter().filter_map(reached).collect()
    }

    /// How many blocks can be reached, unless they are too many to count quickly.
    pub fn count_reachable(self) -> Option<u64> {
        self.walk(false).reached().map(|count| count as u64)
    }

    /// What the pointer that an edge stands for is called.
    pub(crate) fn holder_name(self, edge: &Edge) -> Option<String> {
        let size = self.pointer_size();
        match edge.from.and_then(|id| self.memory().block(id)) {
            Some(holder) => Some(self.block_name(holder) + &self.path(holder, edge.address, size)),
            None => self.place_name(edge.address, size),
        }
    }

    /// The addresses in a range that hold pointers. A Mini string is not drawn as one.
    pub(crate) fn pointers_in(self, range: Range<u32>) -> impl Iterator<Item = u32> {
        let is_drawn = move |&address: &u32| {
            let value = self.read_word(address);
            let owner = self.memory().owner(value);
            owner.is_some_and(|(_, block)| block.kind != BlockKind::Text)
                && !(value.is_tagged() && value.tag() == stackbook_ir::Tag::Text)
        };
        self.memory().references(range).map(|reference| reference.address).filter(is_drawn)
    }

    /// A `thorough` walk that runs out of budget asks the collector, which reads the whole heap.
    pub(crate) fn walk(self, thorough: bool) -> Walk {
        let mut walk = Walk::default();
        if self.memory().heap_blocks() == 0 {
            return walk;
        }
        if self.machine.frames(self.program).nth(FRAMES).is_some() {
            walk.gave_up = true;
        } else {
            self.machine.roots(self.program, |range| self.scan(range, None, &mut walk));
        }
        let in_transit = self.machine.value_in_transit(self.program);
        let in_transit = in_transit.and_then(|value| value.block());
        for id in in_transit.into_iter().chain(self.memory().scrambled_blocks().take(BLOCKS)) {
            self.arrive(Edge { to: id, from: None, address: 0 }, &mut walk);
        }
        let mut next = 0;
        while let Some(&Edge { to, .. }) = walk.edges.get(next) {
            if let Some(block) = self.memory().block(to) {
                self.scan(block.start..block.end(), Some(to), &mut walk);
            }
            next += 1;
        }
        walk.marks = (thorough && walk.gave_up).then(|| self.machine.reachable(self.program));
        walk
    }

    fn scan(self, range: Range<u32>, from: Option<BlockId>, walk: &mut Walk) {
        if range.len() as u32 > BYTES - walk.scanned || walk.edges.len() >= BLOCKS {
            walk.gave_up = true;
            return;
        }
        walk.scanned += range.len() as u32;
        for reference in self.memory().references(range) {
            self.arrive(Edge { to: reference.block, from, address: reference.address }, walk);
            if walk.edges.len() >= BLOCKS {
                walk.gave_up = true;
                return;
            }
        }
    }

    fn arrive(self, edge: Edge, walk: &mut Walk) {
        if let Some((to, block)) = self.memory().owner(Value::pointer(edge.to, 0))
            && block.live
            && is_labelled(block)
            && walk.is_first_sight(to)
        {
            walk.edges.push(Edge { to, ..edge });
        }
    }
}
