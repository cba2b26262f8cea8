//! Marking from the roots, and then sweeping what has no mark.

use std::collections::HashSet;

use stackbook_inspect::{Inspector, Reached};
use stackbook_snapshot::{Block, BlockState, Collection};
use stackbook_source::counted;

use super::{Census, Story, Tally, about_roots, listed};

pub(super) fn tell(story: &mut Story, look: Inspector<'_>, census: Census) {
    let Census { kept, garbage, leaked, stranded } = census;
    let before = story.now.heap.clone();
    let is_kept = |it: &&Block| it.state != BlockState::Garbage || !story.is_collected(it.number);
    let unswept = before.iter().filter(is_kept).map(|block| block.number).collect();
    let folded_garbage = std::mem::take(&mut story.now.folded_garbage);
    story.mark(look, kept);
    story.now.folded_garbage = folded_garbage;
    story.find_garbage(&before, garbage.blocks + leaked.blocks + stranded.blocks);
    story.sweep(garbage, &unswept);
    story.tell(census.ending(format!("Done: swept {garbage} and kept {kept}.")));
}

impl Story {
    fn mark(&mut self, look: Inspector<'_>, kept: Tally) {
        let live = self.now.heap.iter().filter(|block| block.state == BlockState::Live);
        let mut unmarked: HashSet<u32> = live.map(|block| block.number as u32).collect();
        self.hide_garbage();
        self.tell(about_roots(look, "No block is marked yet."));
        let order = look.marking_order(&unmarked);
        for Reached { number, through, is_from_root } in &order {
            unmarked.remove(number);
            self.set(u64::from(*number), Collection::Marked);
            self.tell(match through {
                Some(name) if *is_from_root => {
                    format!("Mark H{number}: the root `{name}` points at it.")
                }
                Some(name) => format!("Mark H{number}: `{name}`, in a marked block, points at it."),
                None => format!("Mark H{number}: a root with no name points at it."),
            });
        }
        if let Some(others @ 1..) = kept.blocks.checked_sub(order.len() as u64) {
            unmarked.into_iter().for_each(|number| self.set(number.into(), Collection::Marked));
            self.tell(format!("Mark {} in the same way.", counted(others, "more block")));
        }
    }

    fn find_garbage(&mut self, before: &[Block], total: u64) {
        for (block, before) in self.now.heap.iter_mut().zip(before) {
            (block.state, block.leaked) = (before.state, before.leaked);
        }
        let garbage = before.iter().filter(|block| block.state == BlockState::Garbage);
        let labels = listed(garbage.map(Block::label), total as usize);
        self.tell(match total {
            0 => "No pointer is left to follow, and every block is marked: there is no garbage."
                .into(),
            1 => format!("No pointer is left to follow. {labels} is not marked, so it is garbage."),
            _ => format!(
                "No pointer is left to follow. {labels} are not marked, so they are garbage."
            ),
        });
    }

    fn sweep(&mut self, swept: Tally, unswept: &HashSet<u64>) {
        let is_swept = |block: &Block| !unswept.contains(&block.number);
        let drawn: Vec<_> =
            self.now.heap.iter().filter(|it| is_swept(it)).map(|it| (it.number, it.size)).collect();
        for &(number, size) in &drawn {
            self.set(number, Collection::Swept);
            self.tell(format!("Sweep H{number}, which gives back {}.", counted(size, "byte")));
        }
        if let Some(others @ 1..) = swept.blocks.checked_sub(drawn.len() as u64) {
            self.forget_folded(others);
            self.tell(format!("Sweep {} in the same way.", counted(others, "more block")));
        }
        self.now.heap.retain(|block| !is_swept(block));
        self.now.heap.iter_mut().for_each(|block| block.collection = None);
    }
}
