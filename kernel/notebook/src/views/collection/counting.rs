//! Freeing each block whose count is zero, and the garbage that never gets there.

use stackbook_inspect::Inspector;
use stackbook_snapshot::{Block, BlockState, Content, Slot};
use stackbook_source::counted;

use super::{Story, block_pointed_at, listed, survey};

pub(super) fn tell(story: &mut Story, after: Inspector<'_>) {
    let (census, staying) = survey(after, &story.now);
    let freed = story.before.garbage.without(census.garbage);
    story.tell(match freed.blocks {
        0 => "A block's count is the number of pointers to it. No count is 0, so there is nothing to free."
            .into(),
        _ => "A block's count is the number of pointers to it, so a count of 0 means garbage.".into(),
    });
    let mut told = 0;
    while let Some(block) = story.now.heap.iter().find(|block| block.count == Some(0)) {
        story.free(block.number);
        told += 1;
    }
    let gone: Vec<_> = story.addresses.keys().filter(|it| !staying.contains_key(it)).collect();
    let drawn = story.now.heap.len();
    story.now.heap.retain(|block| !gone.contains(&&block.number));
    story.forget_folded(freed.blocks - (drawn - story.now.heap.len()) as u64);
    for (id, block) in after.machine.memory.blocks().filter(|(_, it)| it.kind.is_collected()) {
        if staying.contains_key(&block.number.into())
            && let Some(drawn) = story.block(block.number.into())
        {
            drawn.count = after.machine.memory.reference_count(id);
        }
    }
    if let others @ 1.. = freed.blocks - told {
        story.tell(format!("Free {} in the same way.", counted(others, "more block")));
    }
    let is_stuck = |it: &&Block| it.state == BlockState::Garbage && it.count.is_some();
    let labels: Vec<_> = story.now.heap.iter().filter(is_stuck).map(Block::label).collect();
    let labels = listed(labels, census.garbage.blocks as usize);
    match census.garbage.blocks {
        0 => {}
        1 => story.tell(format!("No root reaches {labels}, but it points at itself, so it stays.")),
        _ => story.tell(format!(
            "No root reaches {labels}, but they form a cycle or hang from one, so they stay."
        )),
    }
    let mut ending = format!("Done: freed {freed} and kept {}.", census.kept);
    if census.garbage.blocks > 0 {
        ending += &format!(" Counting can never free the other {}.", census.garbage);
    }
    story.tell(census.ending(ending));
}

impl Story {
    fn free(&mut self, number: u64) {
        let Some(block) = self.block(number) else { return };
        let mut targets: Vec<_> =
            block.slots.iter().flat_map(Slot::leaves).filter_map(block_pointed_at).collect();
        (block.state, block.count) = (BlockState::Freed, None);
        let clear = &mut |slot: &mut Slot| {
            if slot.parts().is_empty() && !slot.is_fold() {
                slot.content = Content::Gone;
            }
        };
        block.slots.iter_mut().for_each(|slot| slot.change(clear));
        for &target in &targets {
            if let Some(count) = self.block(target).and_then(|block| block.count.as_mut()) {
                *count = count.saturating_sub(1);
            }
        }
        targets.sort_unstable();
        targets.dedup();
        let lowered = |target| Some(format!("H{target} to {}", self.block(target)?.count?));
        let lowered: Vec<_> = targets.into_iter().filter_map(lowered).collect();
        self.tell(match lowered.len() {
            0 => format!("Free H{number}, whose count is 0."),
            count => format!(
                "Free H{number}, whose count is 0. Its pointers go with it, which takes {}.",
                listed(lowered, count)
            ),
        });
    }
}
