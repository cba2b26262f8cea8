//! The sweep: what was not reached gives up its entry, and a collected block its room too.

use stackbook_ir::BlockId;

use super::blanks::{BATCH, Blanks, blanks_for};
use super::heap::footprint;
use super::{Block, BlockKind, Blocks, Memory};

impl Memory {
    /// It goes from the top, so that the lowest entries and addresses are reused first. If
    /// `leaves_blanks`, a small block's entry and room stay together as a blank.
    pub(super) fn discard_unreached(&mut self, reached: &[bool], leaves_blanks: bool) {
        let Memory { allocator, blocks: Blocks { table, recycled, by_address }, .. } = self;
        let (mut bytes, mut labelled) = (0, 0);
        for (number, reached) in reached.chunks(BATCH as usize).enumerate().rev() {
            let lowest = number * BATCH as usize;
            let entries = lowest..lowest + reached.len();
            // A page that stays as it is must not be saved in the journal.
            if reached.iter().fold(true, |all, &it| all & it)
                || !table[entries.clone()].iter().zip(reached).any(|(it, &is)| goes(it, is))
            {
                continue;
            }
            let (blocks, mut batches) = (table.range(entries.clone()), Blanks::default());
            for ((block, &is_reached), index) in blocks.iter_mut().zip(reached).zip(entries).rev() {
                if is_reached {
                    continue;
                } else if block.kind.is_collected() && block.live {
                    labelled += u32::from(block.kind != BlockKind::Text);
                    if let Some((list, room)) =
                        blanks_for(block.size.into()).filter(|_| leaves_blanks)
                    {
                        let next = std::mem::replace(&mut batches[list], index as u32 + 1);
                        *block = Block { start: block.start, number: next, ..Block::default() };
                        bytes += room;
                        continue;
                    }
                    let room = footprint(block.kind, block.size);
                    allocator.make_available(block.start, room);
                    bytes += room;
                } else if !goes(block, is_reached) {
                    continue;
                }
                *block = Block::default();
                recycled.push(BlockId(index as u32));
            }
            for (first, later) in batches.into_iter().zip(&mut allocator.counts.batches) {
                if first > 0 {
                    blocks[first as usize - 1 - lowest].born = std::mem::replace(later, first);
                }
            }
        }
        allocator.counts.dismiss(bytes, labelled);
        if bytes > 0 {
            *by_address = None;
        }
    }
}

#[inline(always)]
fn goes(block: &Block, is_reached: bool) -> bool {
    !is_reached
        && match block.kind {
            BlockKind::Unused | BlockKind::Static | BlockKind::Literal => false,
            BlockKind::Local => !block.live,
            _ => true,
        }
}
