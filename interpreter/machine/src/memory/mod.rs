//! One 32-bit address space of data bytes, with a state byte beside each (see [`stackbook_ir::Value`]).
//!
//! Nothing here checks a program's right to an address. An address that is not mapped reads as
//! uninitialised and ignores writes, so that no corrupt frame can harm the host.

mod bit_fields;
mod blanks;
mod blocks;
mod collector;
mod copying;
mod counting;
mod heap;
mod journal;
mod losses;
mod names;
mod planes;
mod room;
mod sweeping;

use std::ops::Range;

pub(crate) use blanks::blanks_for;
pub(crate) use blocks::{Access, Blocks};
pub use blocks::{Block, BlockKind};
pub use collector::{Marks, Reference};
pub(crate) use counting::Counting;
pub(crate) use heap::{Allocator, Counts};
pub(crate) use journal::{Journal, Journaled, PAGE, Patch};
pub use losses::Loss;
pub(crate) use planes::{Planes, PlanesPatch, value_of};

use stackbook_ir::{BlockId, PLAIN_BYTE, STATIC_START, Value};

pub(crate) const HEAP_START: u32 = 0x4000_0000;
pub(crate) const HEAP_END: u32 = 0x6000_0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Segment {
    Code,
    Static,
    Heap,
    Stack,
}

impl Segment {
    #[inline]
    pub fn of(address: u32) -> Segment {
        match address {
            HEAP_END.. => Segment::Stack,
            HEAP_START.. => Segment::Heap,
            STATIC_START.. => Segment::Static,
            _ => Segment::Code,
        }
    }
}

#[derive(Clone)]
pub struct Memory {
    pub(crate) statics: Planes,
    pub(crate) heap: Planes,
    /// Not journaled: between cells it holds only leftovers.
    pub(crate) stack: Planes,
    pub(crate) blocks: Blocks,
    pub(crate) allocator: Allocator,
    /// The block of each static that has been loaded.
    pub(crate) static_blocks: Journaled<BlockId>,
    /// By [`BlockId`]. Empty unless the collector counts references.
    pub(crate) reference_counts: Journaled<u32>,
    pub(crate) room: room::Room,
    /// What the current instruction wrote, while the machine is being stepped.
    pub(crate) writes: Option<Vec<Range<u32>>>,
}

impl Memory {
    pub(crate) fn new() -> Memory {
        Memory {
            statics: Planes::at(STATIC_START),
            heap: Planes::at(HEAP_START),
            stack: Planes::at(HEAP_END),
            blocks: Blocks::default(),
            allocator: Allocator::default(),
            static_blocks: Journaled::default(),
            reference_counts: Journaled::default(),
            room: room::Room::default(),
            writes: None,
        }
    }

    /// Up to eight bytes, with no check.
    #[inline(always)]
    pub fn read(&self, address: u32, size: u32) -> Value {
        let (data, state) = self.bytes(address, size);
        planes::value_of(data, state)
    }

    /// Data and state bytes, or none if they are not all mapped.
    #[inline(always)]
    pub fn bytes(&self, address: u32, size: u32) -> (&[u8], &[u8]) {
        self.planes(address).bytes(address, size).unwrap_or_default()
    }

    pub fn block(&self, id: BlockId) -> Option<&Block> {
        self.blocks.get(id)
    }

    /// The block that a pointer belongs to, live or not, looking through a narrowed view.
    pub fn owner(&self, pointer: Value) -> Option<(BlockId, &Block)> {
        self.blocks.owner(pointer.block()?)
    }

    /// Every block, live or dead but remembered, in no useful order.
    pub fn blocks(&self) -> impl Iterator<Item = (BlockId, &Block)> {
        self.blocks.iter()
    }

    /// The live heap block that holds an address. The table is mostly in order of address, so the
    /// search spreads out from where the block would then be.
    pub fn heap_block_at(&self, address: u32) -> Option<&Block> {
        let table = &self.blocks.table;
        let (before, after) = table.split_at(table.partition_point(|it| it.start <= address));
        let (mut before, mut after) = (before.iter().rev(), after.iter());
        let pairs = (0..table.len()).flat_map(|_| [before.next(), after.next()]);
        pairs.flatten().find(|block| {
            block.live && block.kind.is_on_heap() && (block.start..block.end()).contains(&address)
        })
    }

    /// The blocks of the statics that have been loaded, by [`stackbook_ir::StaticId`].
    pub fn static_blocks(&self) -> &[BlockId] {
        &self.static_blocks
    }

    /// The bytes that live heap blocks take, each rounded up to the room that it is given.
    pub fn heap_bytes(&self) -> u32 {
        self.allocator.counts.live_bytes
    }

    /// How many live heap blocks have a label. Strings have none.
    pub fn heap_blocks(&self) -> u32 {
        self.allocator.counts.live_labelled
    }

    /// The highest label given so far.
    pub fn last_label(&self) -> u32 {
        self.allocator.counts.last_label
    }

    #[inline]
    pub fn is_mapped(&self, address: u32, size: u32) -> bool {
        self.planes(address).bytes(address, size).is_some()
    }

    #[inline(always)]
    pub(crate) fn write(&mut self, address: u32, size: u32, value: Value) {
        let (data, state) = self.bytes_mut(address, size);
        planes::put_value(data, state, value);
    }

    pub(crate) fn write_bytes(&mut self, address: u32, bytes: &[u8]) {
        let (data, state) = self.bytes_mut(address, bytes.len() as u32);
        data.copy_from_slice(&bytes[..data.len()]);
        state.fill(PLAIN_BYTE);
    }

    pub(crate) fn fill(&mut self, address: u32, size: u32, byte: u8) {
        let (data, state) = self.bytes_mut(address, size);
        data.fill(byte);
        state.fill(PLAIN_BYTE);
    }

    pub(crate) fn fill_values(&mut self, address: u32, size: u32, value: Value) {
        let (data, state) = self.bytes_mut(address, size);
        data.as_chunks_mut().0.fill(value.bits.to_le_bytes());
        state.as_chunks_mut().0.fill(value.state.to_le_bytes());
    }

    /// Writes eight to sixteen plain bytes in the heap, given the first eight and the last.
    #[inline(always)]
    pub(crate) fn write_ends(&mut self, address: u32, size: u32, ends: [[u8; 8]; 2]) {
        self.note_write(address, size);
        let Some((data, state)) = self.heap.bytes_mut(address, size) else { return };
        for (plane, [first, last]) in [(data, ends), (state, [[PLAIN_BYTE; 8]; 2])] {
            plane[..8].copy_from_slice(&first);
            plane[size as usize - 8..].copy_from_slice(&last);
        }
    }

    /// The data stays, as leftovers do in real memory. This does not count as a write.
    #[inline(always)]
    pub(crate) fn forget(&mut self, address: u32, size: u32) {
        self.planes_mut(address).bytes_mut(address, size).unwrap_or_default().1.fill(0);
    }

    #[inline(always)]
    pub(crate) fn copy(&mut self, to: u32, from: u32, size: u32) {
        match size {
            4..8 => _ = self.copy_ends::<4>(to, from, size),
            8..=16 => _ = self.copy_ends::<8>(to, from, size),
            _ => self.copy_any(to, from, size),
        }
    }

    /// Copies the first and the last `N` bytes, which takes no call.
    #[inline(always)]
    fn copy_ends<const N: usize>(&mut self, to: u32, from: u32, size: u32) -> Option<()> {
        let ends = |plane: &[u8]| Some((*plane.first_chunk::<N>()?, *plane.last_chunk::<N>()?));
        let (data, state) = self.bytes(from, size);
        let (data, state) = (ends(data)?, ends(state)?);
        let target = self.bytes_mut(to, size);
        (*target.0.first_chunk_mut()?, *target.0.last_chunk_mut()?) = data;
        (*target.1.first_chunk_mut()?, *target.1.last_chunk_mut()?) = state;
        Some(())
    }

    fn copy_any(&mut self, to: u32, from: u32, size: u32) {
        if !(self.is_mapped(to, size) && self.is_mapped(from, size)) {
            return;
        }
        self.note_write(to, size);
        let (target, source) = match (Segment::of(to), Segment::of(from)) {
            (a, b) if a == b => return self.planes_mut(to).copy_within(to, from, size),
            (Segment::Stack, Segment::Heap) => (&mut self.stack, &self.heap),
            (Segment::Stack, _) => (&mut self.stack, &self.statics),
            (Segment::Heap, Segment::Stack) => (&mut self.heap, &self.stack),
            (Segment::Heap, _) => (&mut self.heap, &self.statics),
            (_, Segment::Stack) => (&mut self.statics, &self.stack),
            _ => (&mut self.statics, &self.heap),
        };
        if let (Some(target), Some(source)) = (target.bytes_mut(to, size), source.bytes(from, size))
        {
            target.0.copy_from_slice(source.0);
            target.1.copy_from_slice(source.1);
        }
    }

    #[inline(always)]
    fn bytes_mut(&mut self, address: u32, size: u32) -> (&mut [u8], &mut [u8]) {
        self.note_write(address, size);
        self.planes_mut(address).bytes_mut(address, size).unwrap_or_default()
    }

    #[inline]
    fn note_write(&mut self, address: u32, size: u32) {
        if let Some(writes) = &mut self.writes {
            writes.push(address..address.saturating_add(size));
        }
    }

    #[inline]
    fn planes(&self, address: u32) -> &Planes {
        self.planes_of(Segment::of(address))
    }

    #[inline]
    pub(crate) fn planes_of(&self, segment: Segment) -> &Planes {
        match segment {
            Segment::Stack => &self.stack,
            Segment::Heap => &self.heap,
            Segment::Static | Segment::Code => &self.statics,
        }
    }

    #[inline]
    fn planes_mut(&mut self, address: u32) -> &mut Planes {
        self.planes_of_mut(Segment::of(address))
    }

    #[inline]
    pub(crate) fn planes_of_mut(&mut self, segment: Segment) -> &mut Planes {
        match segment {
            Segment::Stack => &mut self.stack,
            Segment::Heap => &mut self.heap,
            Segment::Static | Segment::Code => &mut self.statics,
        }
    }
}
