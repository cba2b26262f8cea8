//! Small blocks that are ready to be handed out, so that making a Mini object takes a few loads and
//! stores, and compiled code can do it by itself.
//!
//! A blank is an unused table entry that has been given an address. A batch is a list of blanks of
//! one size, linked by `number`. Those that a sweep leaves wait in a list of batches, linked by their
//! first blanks' `born`. The batch in use needs no saving in the journal, so none outlasts its cell.

use stackbook_ir::{BlockId, TypeId};

use super::heap::{GRANULE, LARGEST_SMALL, SMALL_LISTS};
use super::room::ENTRY_BYTES;
use super::{Block, BlockKind, Counts, Memory};

/// The most in a batch.
pub(super) const BATCH: u32 = 256;
/// The most of the heap that the batches in use can take.
pub(super) const MOST_BLANK_BYTES: u32 = BATCH * LARGEST_SMALL * SMALL_LISTS as u32;
/// Until the table is this long they are made one by one, so that a lecture's blocks are neighbours.
const SMALLEST_BATCHED_TABLE: usize = 4096;

/// For each size, the index of a blank plus one, or 0.
pub(crate) type Blanks = [u32; SMALL_LISTS];

/// Which list an object of this size comes from, and the room that it takes. `None` if it is large.
#[inline(always)]
pub(crate) fn blanks_for(size: u64) -> Option<(usize, u32)> {
    let list = size.saturating_sub(1) / u64::from(GRANULE);
    (list < SMALL_LISTS as u64).then(|| (list as usize, room_in(list as usize)))
}

#[inline(always)]
fn room_in(list: usize) -> u32 {
    (list as u32 + 1) * GRANULE
}

impl Memory {
    /// Makes a block of the first blank in a list that has one. The caller must write or forget its
    /// bytes.
    #[inline(always)]
    pub(crate) fn fill_in_blank(
        &mut self,
        list: usize,
        (kind, ty, size): (BlockKind, TypeId, u32),
        pc: u32,
    ) -> (BlockId, u32) {
        let counts = &mut self.allocator.counts;
        let id = BlockId(counts.blanks[list] - 1);
        let block = self.blocks.at(id);
        counts.blanks[list] = block.number;
        *block = Block::new(kind, block.start, size, ty, counts.admit(kind, room_in(list)), pc);
        (id, block.start)
    }

    /// Whether the program is past a lecture's size, and far from the end of memory.
    pub(super) fn can_afford_batches(&self, entries: usize) -> bool {
        self.blocks.table.len() >= SMALLEST_BATCHED_TABLE
            && self.excess(entries * (2 * LARGEST_SMALL as usize + ENTRY_BYTES)) == 0
    }

    /// Stocks an empty list, unless [`Memory::allocate`] would refuse a block of this size.
    pub(crate) fn make_blanks(&mut self, size: u32, limit: u32) -> Option<()> {
        let ((list, room), left) = (blanks_for(size.into())?, self.heap_left(size.into(), limit)?);
        let first = match self.allocator.counts.batches[list] {
            0 => {
                let is_roomy = left >= MOST_BLANK_BYTES && self.can_afford_batches(BATCH as usize);
                self.new_batch(list, if is_roomy { BATCH } else { 1 })?
            }
            first => {
                self.allocator.counts.batches[list] = self.blocks.table[first as usize - 1].born;
                first
            }
        };
        (self.allocator.counts.blanks[list], self.blocks.by_address) = (first, None);
        let (mut next, sealed) = (first, self.heap.sealed_end());
        while let Some(index) = next.checked_sub(1).filter(|_| sealed > self.heap.base) {
            let blank = &self.blocks.table[index as usize];
            if blank.start < sealed {
                // Which saves its page.
                self.heap.bytes_mut(blank.start, room);
            }
            next = blank.number;
        }
        Some(())
    }

    fn new_batch(&mut self, list: usize, most: u32) -> Option<u32> {
        let room = room_in(list);
        let found = match self.allocator.gaps[list].len() as u32 {
            0 => Some(self.find_room_for_some(room, most)?),
            // A program that frees each block before it makes the next gets whole batches too.
            few if few < most / 8 => self.find_room(most * room).map(|first| (first, most)),
            _ => None,
        };
        if let Some((first, count)) = found {
            let gaps = (0..count).rev().map(|index| (first + index * room, room));
            gaps.for_each(|gap| self.allocator.gaps[list].push(gap));
        }
        let Memory { allocator, blocks, .. } = self;
        let gaps = &mut allocator.gaps[list];
        let count = blocks.ready_entries(gaps.len().min(most as usize));
        let (gaps_left, entries_left) = (gaps.len() - count, blocks.recycled.len() - count);
        let mut first = 0;
        for (&(start, _), id) in gaps[gaps_left..].iter().zip(&blocks.recycled[entries_left..]) {
            let blank = blocks.table.at(id.0 as usize);
            (blank.start, blank.number, first) = (start, first, id.0 + 1);
        }
        gaps.resize(gaps_left);
        blocks.recycled.resize(entries_left);
        Some(first)
    }

    /// Gives back their entries and their room, and says whether there were any.
    pub(crate) fn drop_blanks(&mut self) -> bool {
        let Counts { blanks, batches, .. } = &mut self.allocator.counts;
        if [*blanks, *batches] == [Blanks::default(); 2] {
            return false;
        }
        let lists = std::mem::take(blanks).into_iter().zip(std::mem::take(batches));
        for (list, (mut next, mut later)) in lists.enumerate() {
            while next > 0 || later > 0 {
                if next == 0 {
                    (next, later) = (later, self.blocks.table[later as usize - 1].born);
                }
                let blank = self.blocks.table[next as usize - 1];
                self.allocator.make_available(blank.start, room_in(list));
                self.blocks.recycle(BlockId(next - 1));
                next = blank.number;
            }
        }
        true
    }

    /// [`super::Blocks::find`], whose index knows nothing of blanks that become blocks.
    pub(crate) fn block_at(&mut self, address: u64) -> Option<BlockId> {
        self.drop_blanks();
        self.blocks.find(address)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn make(memory: &mut Memory, size: u32, limit: u32) -> Option<u32> {
        let (list, _) = blanks_for(size.into())?;
        if memory.allocator.counts.blanks[list] == 0 {
            memory.make_blanks(size, limit)?;
        }
        Some(memory.fill_in_blank(list, (BlockKind::Array, TypeId::DYNAMIC, size), 0).1)
    }

    #[test]
    fn a_lecture_s_blocks_are_neighbours_whatever_their_sizes() {
        let mut memory = Memory::new();
        let starts = [16, 40, 8, 24].map(|size| make(&mut memory, size, 1 << 20).unwrap());
        assert_eq!(starts.map(|start| start - starts[0]), [0, 16, 64, 80]);
    }

    #[test]
    fn blocks_fill_the_limit_exactly_and_no_room_or_entry_is_lost() {
        const LIMIT: u32 = 3 << 20;
        let (mut memory, mut random) = (Memory::new(), fastrand::Rng::with_seed(1));
        for _ in 0..3 {
            let reached: Vec<_> = memory.blocks.table.iter().map(|_| random.u8(..4) == 0).collect();
            memory.discard_unreached(&reached, true);
            while make(&mut memory, GRANULE * random.u32(1..=16), LIMIT).is_some() {}
        }
        while make(&mut memory, GRANULE, LIMIT).is_some() {}
        assert_eq!(memory.heap_bytes(), LIMIT);
        let mut ranges = memory.taken();
        let entries = ranges.len() + memory.blocks.recycled.len();
        ranges.extend(memory.allocator.gaps.iter().flat_map(|list| list.iter()));
        ranges.sort_unstable();
        assert!(ranges.windows(2).all(|pair| pair[0].0 + pair[0].1 == pair[1].0));
        let ids = (0..memory.blocks.table.len() as u32).map(BlockId);
        assert_eq!(entries, ids.filter(|id| id.is_usable()).count());
    }
}
