//! Checkpoints between cells. Each holds only the pages that its cell changed, so a trivial cell
//! pays nothing for a large heap.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::io::{Input, Io};
use crate::memory::{Counts, HEAP_START, PAGE, Patch, Planes, PlanesPatch};
use crate::process::Process;
use crate::{Block, Files, Machine, Memory, Segment, Settings};
use stackbook_ir::{BlockId, STATIC_START, Value};

/// What turns the machine into the state on the other side of one cell.
#[derive(Clone)]
pub struct Delta {
    statics: PlanesPatch,
    heap: PlanesPatch,
    table: Patch<Block>,
    recycled: Patch<BlockId>,
    static_blocks: Patch<BlockId>,
    reference_counts: Patch<u32>,
    gaps: Vec<Patch<(u32, u32)>>,
    rest: Unjournaled,
    /// What the files on the other side take, beyond those on this one.
    file_bytes: usize,
    /// [`Machine::bytes`] before its cell and after it.
    sizes: [usize; 2],
}

/// The state that is small enough to copy whole.
#[derive(Clone, Default)]
pub(crate) struct Unjournaled {
    settings: Settings,
    counts: Counts,
    stack: Planes,
    input: Input,
    process: Process,
    warned: Arc<BTreeSet<u32>>,
    bytes: usize,
}

impl Machine {
    /// Between cells: makes now the point that [`Machine::rewind`] returns to, and gives the delta
    /// that leads back to the previous such point.
    pub fn seal(&mut self) -> Delta {
        self.memory.drop_blanks();
        let file_bytes = self.sealed.process.bytes_apart_from(&self.process);
        let sizes = [self.sealed.bytes, self.bytes()];
        let memory = &mut self.memory;
        memory.room.with_journal = None;
        let now = Unjournaled {
            settings: self.settings,
            counts: memory.allocator.counts,
            stack: memory.stack.clone(),
            input: self.io.input.clone(),
            process: self.process.clone(),
            warned: self.warned.clone(),
            bytes: sizes[1],
        };
        Delta {
            statics: memory.statics.seal(),
            heap: memory.heap.seal(),
            table: memory.blocks.table.seal(),
            recycled: memory.blocks.recycled.seal(),
            static_blocks: memory.static_blocks.seal(),
            reference_counts: memory.reference_counts.seal(),
            gaps: memory.allocator.gaps.iter_mut().map(|list| list.seal()).collect(),
            file_bytes,
            sizes,
            rest: std::mem::replace(&mut self.sealed, now),
        }
    }

    /// Drops everything since the last seal, a cell in progress included.
    pub fn rewind(&mut self) {
        let memory = &mut self.memory;
        memory.statics.rewind();
        memory.heap.rewind();
        memory.blocks.table.rewind();
        memory.blocks.recycled.rewind();
        memory.static_blocks.rewind();
        memory.reference_counts.rewind();
        memory.allocator.gaps.iter_mut().for_each(|list| list.rewind());

        memory.room.with_journal = None;
        memory.blocks.by_address = None;
        self.restore_unjournaled();
    }

    /// Moves a sealed machine across a delta, and gives the delta that moves it back. The machine
    /// is sealed again afterwards.
    pub fn apply(&mut self, delta: Delta) -> Delta {
        let memory = &mut self.memory;
        memory.blocks.by_address = None;
        let gaps = memory.allocator.gaps.iter_mut().zip(delta.gaps);
        let reverse = Delta {
            statics: memory.statics.apply(delta.statics),
            heap: memory.heap.apply(delta.heap),
            table: memory.blocks.table.apply(delta.table),
            recycled: memory.blocks.recycled.apply(delta.recycled),
            static_blocks: memory.static_blocks.apply(delta.static_blocks),
            reference_counts: memory.reference_counts.apply(delta.reference_counts),
            gaps: gaps.map(|(list, patch)| list.apply(patch)).collect(),
            file_bytes: self.sealed.process.bytes_apart_from(&delta.rest.process),
            sizes: delta.sizes,
            rest: std::mem::replace(&mut self.sealed, delta.rest),
        };
        self.restore_unjournaled();
        reverse
    }

    /// As [`Machine::apply`] with a delta that leads back, but for good, which takes no memory.
    pub fn revert(&mut self, delta: Delta) {
        let memory = &mut self.memory;
        memory.blocks.by_address = None;
        memory.statics.revert(delta.statics);
        memory.heap.revert(delta.heap);
        memory.blocks.table.revert(delta.table);
        memory.blocks.recycled.revert(delta.recycled);
        memory.static_blocks.revert(delta.static_blocks);
        memory.reference_counts.revert(delta.reference_counts);
        let gaps = memory.allocator.gaps.iter_mut().zip(delta.gaps);
        gaps.for_each(|(list, patch)| list.revert(patch));
        self.sealed = delta.rest;
        self.restore_unjournaled();
    }

    /// Whether any block can have gone out of reach since the last seal. Finding out which visits
    /// the whole heap.
    pub fn may_have_lost_blocks(&self) -> bool {
        let (memory, before) = (&self.memory, &self.sealed.counts);
        let drops_pointers = |planes: &Planes| planes.has_dropped_pointers(planes.state.changes());
        (before.last_label, before.live_labelled) != (memory.last_label(), memory.heap_blocks())
            || self.has_abandoned_journal()
            || drops_pointers(&memory.statics)
            || drops_pointers(&memory.heap)
    }

    fn restore_unjournaled(&mut self) {
        let sealed = self.sealed.clone();
        self.settings = sealed.settings;
        self.memory.allocator.counts = sealed.counts;
        self.memory.stack = sealed.stack;
        self.io = Io { input: sealed.input, ..Io::default() };
        self.process = sealed.process;
        self.warned = sealed.warned;
        self.warnings.clear();
        self.forget_run();
    }
}

impl Delta {
    /// About how much of the host's memory it takes.
    pub fn bytes(&self) -> usize {
        let planes =
            self.statics.data.bytes() + self.heap.data.bytes() + self.rest.stack.data.len();
        let lists =
            self.gaps.iter().map(Patch::bytes).sum::<usize>() + self.reference_counts.bytes();
        let tables = self.table.bytes() + self.recycled.bytes() + self.static_blocks.bytes();
        2 * planes + lists + tables + self.rest.input.unread().len() + self.file_bytes + 2048
    }

    /// How much its cell added to [`Machine::bytes`], which running that cell again adds again.
    pub fn growth(&self) -> usize {
        self.sizes[1].saturating_sub(self.sizes[0])
    }

    /// The most memory that going back across it adds, for as long as it can be crossed again.
    pub fn bytes_to_cross(&self) -> usize {
        self.growth().min(self.sizes[0])
    }

    /// What up to eight bytes of static data or heap hold on the other side. `now` is this side.
    pub fn read(&self, now: &Memory, address: u32, size: u32) -> Value {
        let Some((patch, base)) = self.patch_for(address) else { return now.read(address, size) };
        let (mut data, mut state) = (Vec::new(), Vec::new());
        for address in address..address + size {
            let offset = (address - base) as usize;
            let saved = |patch: &Patch<u8>| patch.page(offset / PAGE)?.get(offset % PAGE).copied();
            let current =
                if offset < patch.data.len { now.read(address, 1) } else { Value::UNINITIALIZED };
            data.push(saved(&patch.data).unwrap_or(current.bits as u8));
            state.push(saved(&patch.state).unwrap_or(current.state as u8));
        }
        crate::memory::value_of(&data, &state)
    }

    /// The ranges of static data and heap that may differ across the delta, in order. Everything
    /// else is the same on both sides.
    pub fn touched(&self, now: &Memory) -> impl Iterator<Item = Range<u32>> {
        [(&self.statics, &now.statics), (&self.heap, &now.heap)].into_iter().flat_map(
            |(patch, planes)| {
                let address = |offset: usize| planes.base + offset as u32;
                let grown = address(patch.data.len)..planes.end();
                let pages = patch
                    .data
                    .pages()
                    .map(move |(page, _)| address(page * PAGE)..address((page + 1) * PAGE));
                pages.chain((!grown.is_empty()).then_some(grown))
            },
        )
    }

    /// A table entry as it is on the other side. `now` is this side.
    pub fn block(&self, now: &Memory, id: BlockId) -> Option<Block> {
        let index = id.0 as usize;
        let block = match self.table.page(index / PAGE) {
            Some(page) => page.get(index % PAGE),
            None => now.blocks.table.get(index).filter(|_| index < self.table.len),
        };
        block.copied().filter(|block| *block != Block::default())
    }

    /// Whether any block began, ended or was given a type.
    pub fn touches_blocks(&self, now: &Memory) -> bool {
        self.table.pages().next().is_some() || self.table.len != now.blocks.table.len()
    }

    /// [`Memory::last_label`] on the other side.
    pub fn last_label(&self) -> u32 {
        self.rest.counts.last_label
    }

    /// [`Memory::heap_blocks`] on the other side.
    pub fn heap_blocks(&self) -> u32 {
        self.rest.counts.live_labelled
    }

    /// The files on the other side, unless they are surely as they are `now`.
    pub fn other_files(&self, now: &Machine) -> Option<&Files> {
        Some(&*self.rest.process.files).filter(|&other| !std::ptr::eq(other, now.files()))
    }

    /// The settings on the other side.
    pub fn settings(&self) -> Settings {
        self.rest.settings
    }

    /// Whether a pointer that exists on the other side is gone or different on this one.
    pub fn drops_pointers(&self, now: &Memory) -> bool {
        now.statics.has_dropped_pointers(&self.statics.state)
            || now.heap.has_dropped_pointers(&self.heap.state)
    }

    fn patch_for(&self, address: u32) -> Option<(&PlanesPatch, u32)> {
        match Segment::of(address) {
            Segment::Static => Some((&self.statics, STATIC_START)),
            Segment::Heap => Some((&self.heap, HEAP_START)),
            Segment::Code | Segment::Stack => None,
        }
    }
}
