//! Finds room on the heap. The last small block freed is the first one reused, as in real
//! allocators; neighbouring gaps are joined only when the heap would otherwise grow.

use stackbook_ir::{BlockId, TypeId};

use super::blanks::{Blanks, MOST_BLANK_BYTES};
use super::room::ENTRY_BYTES;
use super::{Block, BlockKind, HEAP_END, HEAP_START, Journaled, Memory};

/// Blocks start at, and take up, multiples of this.
pub(super) const GRANULE: u32 = 16;
/// Each size up to this has its own free list. Larger sizes have one for each power of two.
pub(super) const LARGEST_SMALL: u32 = 256;
pub(super) const SMALL_LISTS: usize = (LARGEST_SMALL / GRANULE) as usize;
const LISTS: usize = list_for(HEAP_END - HEAP_START) + 1;
/// How many gaps of about its own size a large block looks through before it splits a larger one.
const GAPS_TRIED: usize = 16;
/// A freed block leaves its table entry behind until a sweep. So that its gap can still be used when
/// memory is full, entries for that may pass the limit by this much.
const GRACE_BYTES: usize = 4 << 20;

#[derive(Clone)]
pub(crate) struct Allocator {
    pub counts: Counts,
    /// Free ranges, as address and size.
    pub gaps: [Journaled<(u32, u32)>; LISTS],
}

impl Default for Allocator {
    fn default() -> Allocator {
        Allocator { counts: Counts::default(), gaps: std::array::from_fn(|_| Journaled::default()) }
    }
}

impl Allocator {
    #[inline(always)]
    pub(super) fn make_available(&mut self, start: u32, room: u32) {
        self.gaps[list_for(room)].push((start, room));
        if room > LARGEST_SMALL {
            self.counts.stocked |= 1 << list_for(room);
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    /// The bytes from the heap's start that have ever been handed out.
    pub top: u32,
    pub live_bytes: u32,
    pub live_labelled: u32,
    pub live_mallocs: u32,
    pub live_for_library: u32,
    pub last_label: u32,
    /// The blanks that are being handed out, and the batches of them that a sweep has left.
    pub blanks: Blanks,
    pub batches: Blanks,
    pub freed_since_joining: u32,
    /// One bit for each list of large gaps that may have any.
    pub stocked: u64,
    /// The live bytes that the last collection left.
    pub survivors: u32,
    /// Table entries that have died, or are views, since the last sweep; and how many may do so
    /// before another sweep is worth its cost.
    pub disposable: u32,
    pub sweep_cost: u32,
    /// How many cells have run code.
    pub cells: u32,
    /// Whether any block has been [`super::Loss::Scrambled`].
    pub has_scrambled: bool,
}

impl Counts {
    /// Counts a new block, and gives its label.
    #[inline(always)]
    pub(super) fn admit(&mut self, kind: BlockKind, room: u32) -> u32 {
        let labelled = u32::from(kind != BlockKind::Text);
        self.live_bytes += room;
        self.live_labelled += labelled;
        self.live_mallocs += u32::from(kind == BlockKind::Malloc);
        self.live_for_library += u32::from(kind.is_for_library());
        self.last_label = self.last_label.wrapping_add(labelled);
        self.last_label * labelled
    }

    #[inline(always)]
    pub(super) fn dismiss(&mut self, room: u32, labelled: u32) {
        self.live_bytes -= room;
        self.live_labelled -= labelled;
        self.freed_since_joining = self.freed_since_joining.saturating_add(room);
    }
}

/// A `malloc` block larger than this takes up to a sixteenth more, so that it has room to grow.
const LARGEST_TIGHT: u32 = 16 << 10;

#[inline(always)]
pub(super) fn footprint(kind: BlockKind, size: u32) -> u32 {
    if size > LARGEST_TIGHT && kind == BlockKind::Malloc {
        return size.next_multiple_of(1 << (size.ilog2() - 4));
    }
    (size.saturating_sub(1) | (GRANULE - 1)) + 1
}

#[inline(always)]
pub(super) const fn list_for(room: u32) -> usize {
    if room <= LARGEST_SMALL {
        (room / GRANULE - 1) as usize
    } else {
        SMALL_LISTS + (room / LARGEST_SMALL).ilog2() as usize
    }
}

impl Memory {
    /// A new block, whose bytes the caller must write or forget. `None` if the heap would pass
    /// `limit`.
    #[inline(always)]
    pub(crate) fn allocate(
        &mut self,
        kind: BlockKind,
        ty: TypeId,
        size: u64,
        pc: u32,
        limit: u32,
    ) -> Option<(BlockId, u32)> {
        self.heap_left(size, limit)?;
        let room = footprint(kind, size as u32);
        let reused =
            if room <= LARGEST_SMALL { self.allocator.gaps[list_for(room)].pop() } else { None };
        let start = match reused {
            Some((start, _)) => start,
            None => self.find_room(room)?,
        };
        let label = self.allocator.counts.admit(kind, room);
        Some((self.blocks.add(Block::new(kind, start, size as u32, ty, label, pc)), start))
    }

    /// What a new block would leave under the limit, if it may be made. Blanks are handed out with
    /// no question asked, so there are none where they could pass it.
    #[inline(always)]
    pub(super) fn heap_left(&mut self, size: u64, limit: u32) -> Option<u32> {
        let left = limit.checked_sub(self.allocator.counts.live_bytes);
        let left = left.and_then(|left| left.checked_sub(size.try_into().ok()?));
        if left < Some(MOST_BLANK_BYTES) {
            self.drop_blanks();
        }
        left.filter(|_| !self.blocks.recycled.is_empty() || self.excess(0) <= GRACE_BYTES)
    }

    /// Changes the size of a large block where it is, if the new size takes the same room.
    pub(crate) fn resize_within_room(&mut self, id: BlockId, size: u32) -> Option<()> {
        let old = self.blocks.table[id.0 as usize];
        let takes_same_room = (LARGEST_TIGHT + 1..HEAP_END - HEAP_START).contains(&size)
            && footprint(old.kind, size) == footprint(old.kind, old.size);
        takes_same_room.then(|| {
            self.forget(old.end(), size.saturating_sub(old.size));
            self.blocks.resize(id, size);
        })
    }

    /// Ends a live heap block and makes its room available. Its bytes stay as they are.
    #[inline(always)]
    pub(crate) fn release(&mut self, id: BlockId, pc: u32) {
        self.kill(id, pc);
        self.vacate(self.blocks.table[id.0 as usize]);
    }

    #[inline(always)]
    fn vacate(&mut self, Block { start, size, kind, .. }: Block) {
        let room = footprint(kind, size);
        let counts = &mut self.allocator.counts;
        counts.dismiss(room, (kind != BlockKind::Text).into());
        counts.live_mallocs -= u32::from(kind == BlockKind::Malloc);
        counts.live_for_library -= u32::from(kind.is_for_library());
        self.allocator.make_available(start, room);
    }

    /// Arranges for the next block of this size to start at a multiple of `alignment`.
    pub(crate) fn align_next(&mut self, size: u32, alignment: u32) -> Option<()> {
        let (room, slack) = (footprint(BlockKind::Malloc, size), alignment.saturating_sub(GRANULE));
        let start = self.find_room(room + slack)?;
        let before = start.next_multiple_of(alignment) - start;
        let aligned = start + before;
        for (start, room) in [(start, before), (aligned + room, slack - before), (aligned, room)] {
            if room > 0 {
                self.allocator.make_available(start, room);
            }
        }
        Some(())
    }

    /// Arranges for the next block of no size to be the heap's last, after a gap.
    pub(crate) fn place_next_last(&mut self, gap: u32, alignment: u32) -> Option<()> {
        let end = HEAP_START + self.allocator.counts.top;
        let start = (end + gap).next_multiple_of(alignment);
        self.set_end(start + GRANULE)?;
        self.allocator.make_available(end, start - end);
        self.allocator.make_available(start, GRANULE);
        Some(())
    }

    pub(crate) fn is_last(&self, block: &Block) -> bool {
        block.start + footprint(block.kind, block.size) == HEAP_START + self.allocator.counts.top
    }

    /// Changes a block's size without moving it. Only the heap's last block can grow.
    pub(crate) fn resize_in_place(&mut self, id: BlockId, size: u32, limit: u32) -> Option<()> {
        let block = *self.block(id).filter(|_| size <= limit)?;
        let (old, new) = (footprint(block.kind, block.size), footprint(block.kind, size));
        let live_bytes = self.allocator.counts.live_bytes - old + new;
        if new > old && (live_bytes > limit || !self.is_last(&block)) {
            return None;
        }
        if self.is_last(&block) {
            self.set_end(block.start + new)?;
        } else if new < old {
            self.allocator.make_available(block.start + new, old - new);
        }
        self.allocator.counts.live_bytes = live_bytes;
        self.blocks.resize(id, size);
        Some(())
    }

    #[inline]
    pub(super) fn set_end(&mut self, end: u32) -> Option<()> {
        let growth = 2 * end.saturating_sub(self.heap.end()) as usize;
        (end <= HEAP_END && (growth == 0 || self.make_room(growth))).then(|| {
            self.allocator.counts.top = end - HEAP_START;
            self.heap.grow_to(end);
        })
    }

    #[inline(always)]
    pub(crate) fn kill(&mut self, id: BlockId, pc: u32) {
        self.blocks.kill(id, pc);
        self.allocator.counts.disposable += 1;
    }

    /// Room for `most` blocks side by side, or else for one. Gives where it starts, and for how many.
    pub(super) fn find_room_for_some(&mut self, room: u32, most: u32) -> Option<(u32, u32)> {
        // Gaps that are too small for them all are used up before the heap grows.
        let all = match self.allocator.counts.stocked {
            _ if most == 1 => None,
            0 => self.find_room(most * room),
            _ => self.take_from_gaps(most * room, GAPS_TRIED),
        };
        all.map(|start| (start, most)).or_else(|| Some((self.find_room(room)?, 1)))
    }

    pub(super) fn find_room(&mut self, room: u32) -> Option<u32> {
        if self.blocks.recycled.is_empty() && self.excess(ENTRY_BYTES) > 0 {
            return None;
        }
        if let Some(start) = self.take_from_gaps(room, GAPS_TRIED) {
            return Some(start);
        }
        let counts = self.allocator.counts;
        let growth = 2 * (HEAP_START + counts.top + room).saturating_sub(self.heap.end()) as usize;
        let is_over_budget =
            growth > 0 && counts.freed_since_joining >= room && self.excess(growth) > 0;
        let is_full = counts.top + room > HEAP_END - HEAP_START || is_over_budget;
        let is_sparse = counts.top > (1 << 20) + 2 * counts.live_bytes
            && counts.freed_since_joining > counts.top / 2;
        if is_sparse || (is_full && counts.freed_since_joining > 0) {
            self.allocate_only_from(HEAP_START);
            if let Some(start) = self.take_from_gaps(room, usize::MAX) {
                return Some(start);
            }
        }
        let start = HEAP_START + self.allocator.counts.top;
        self.set_end(start + room)?;
        Some(start)
    }

    #[inline]
    fn take_from_gaps(&mut self, room: u32, tries: usize) -> Option<u32> {
        let own = list_for(room);
        let mut lists = self.allocator.counts.stocked >> own << own;
        while lists != 0 {
            let list = lists.trailing_zeros();
            lists &= lists - 1;
            let gaps = &mut self.allocator.gaps[list as usize];
            if let Some(index) = (0..gaps.len()).rev().take(tries).find(|&at| gaps[at].1 >= room) {
                let (start, size) = gaps[index];
                *gaps.at(index) = gaps[gaps.len() - 1];
                gaps.pop();
                if size > room {
                    self.allocator.make_available(start + room, size - room);
                }
                return Some(start);
            }
            self.allocator.counts.stocked &= !(u64::from(gaps.is_empty()) << list);
        }
        None
    }

    /// The address and room of each live block, in order.
    pub(super) fn taken(&self) -> Vec<(u32, u32)> {
        let live = self.blocks.iter().filter(|(_, block)| block.live && block.kind.is_on_heap());
        let mut taken: Vec<_> =
            live.map(|(_, block)| (block.start, footprint(block.kind, block.size))).collect();
        taken.sort_unstable();
        taken
    }

    /// Rebuilds the free lists from what is live, which joins neighbouring gaps. Those below
    /// `lowest` are left out until the heap is full or sparse.
    pub(super) fn allocate_only_from(&mut self, lowest: u32) {
        self.drop_blanks();
        self.allocator.gaps.iter_mut().for_each(|list| list.resize(0));
        let mut end = lowest;
        for (start, room) in self.taken().into_iter().filter(|&(start, _)| start >= lowest) {
            if start > end {
                self.allocator.make_available(end, start - end);
            }
            end = start + room;
        }
        let counts = &mut self.allocator.counts;
        counts.top = end - HEAP_START;
        counts.freed_since_joining = (lowest - HEAP_START) / 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allocate(memory: &mut Memory, size: u64) -> (BlockId, u32) {
        memory.allocate(BlockKind::Malloc, TypeId::UNKNOWN, size, 0, 64 << 20).unwrap()
    }

    #[test]
    fn a_freed_address_is_reused_at_once_by_a_new_block() {
        let mut memory = Memory::new();
        let (old, address) = allocate(&mut memory, 24);
        memory.release(old, 0);
        let (new, reused) = allocate(&mut memory, 20);
        assert_eq!(reused, address);
        assert_ne!(new, old);
    }

    #[test]
    fn small_freed_blocks_join_to_make_room_for_a_large_one() {
        let mut memory = Memory::new();
        let small: Vec<_> = (0..100_000).map(|_| allocate(&mut memory, 32).0).collect();
        let (_, last) = allocate(&mut memory, 32);
        small.into_iter().for_each(|id| memory.release(id, 0));
        let (_, large) = allocate(&mut memory, 3_000_000);
        assert!(large + 3_000_000 <= last);
    }

    #[test]
    fn mixed_sizes_neither_overlap_nor_spread() {
        let mut memory = Memory::new();
        let (mut live, mut random) = (Vec::new(), fastrand::Rng::with_seed(1));
        for _ in 0..20_000 {
            let limit = 1 << random.u32(..17);
            live.push(allocate(&mut memory, random.u64(..limit)).0);
            if live.len() > 200 {
                memory.release(live.swap_remove(random.usize(..200)), 0);
            }
        }
        let mut ranges: Vec<_> = live
            .iter()
            .map(|&id| memory.block(id).unwrap())
            .map(|it| (it.start, it.end()))
            .collect();
        ranges.sort_unstable();
        assert!(ranges.windows(2).all(|pair| pair[0].1 <= pair[1].0 && pair[0].0 < pair[1].0));
        assert!(memory.allocator.counts.top < 8 << 20);
    }
}
