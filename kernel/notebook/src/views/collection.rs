//! `%gc`: what a collection is about to do, one pointer and one block at a time.

use std::collections::HashSet;

use stackbook_inspect::{Inspector, Options, Reached};
use stackbook_snapshot::{Block, BlockState, Collection, Snapshot, Step, Stepper};
use stackbook_source::counted;

use super::listed;

/// Blocks and their bytes, over the whole heap and not only the part that is drawn.
#[derive(Clone, Copy, Default)]
struct Tally {
    blocks: u64,
    bytes: u64,
}

struct Story {
    /// The picture as the next step will show it.
    now: Snapshot,
    steps: Vec<Step>,
}

pub fn collection(look: Inspector<'_>) -> Stepper {
    let [mut kept, mut swept, mut leaked, mut stranded] = [Tally::default(); 4];
    let now = look.capture(&Options { thorough: true, ..Options::default() });
    let mut unswept: HashSet<u64> = now.heap.iter().map(|block| block.number).collect();
    for (block, state) in look.heap_blocks() {
        let tally = match state {
            BlockState::Live => &mut kept,
            BlockState::Garbage if block.is_leak() => &mut leaked,
            BlockState::Garbage if !block.kind.is_collected() => &mut stranded,
            BlockState::Garbage => {
                unswept.remove(&block.number.into());
                &mut swept
            }
            BlockState::Freed => continue,
        };
        tally.blocks += 1;
        tally.bytes += u64::from(block.size);
    }
    let garbage = swept.blocks + leaked.blocks + stranded.blocks;
    let mut story = Story { now, steps: Vec::new() };
    if kept.blocks + garbage == 0 {
        story.tell("The heap is empty, so there is nothing to collect.".into());
    } else {
        let before = story.now.heap.clone();
        let folded_garbage = std::mem::take(&mut story.now.folded_garbage);
        story.mark(look, kept);
        story.now.folded_garbage = folded_garbage;
        story.find_garbage(&before, garbage);
        story.sweep(swept, &unswept);
        story.tell(ending(kept, swept, leaked, stranded));
    }
    Stepper { total: story.steps.len() as u64, steps: story.steps, ..Stepper::default() }
}

impl Story {
    fn mark(&mut self, look: Inspector<'_>, kept: Tally) {
        let live = self.now.heap.iter().filter(|block| block.state == BlockState::Live);
        let mut unmarked: HashSet<u32> = live.map(|block| block.number as u32).collect();
        // Until marking is over, the collector cannot tell garbage from the rest.
        for block in self.now.heap.iter_mut().filter(|block| block.state == BlockState::Garbage) {
            (block.state, block.leaked) = (BlockState::Live, false);
        }
        let globals = look.globals();
        let roots = listed(globals.iter().map(|it| format!("`{}`", it.name)), globals.len());
        self.tell(match globals.len() {
            0 => "The roots are the variables in scope, and there are none.".into(),
            _ => format!("No block is marked yet. The roots are the variables in scope: {roots}."),
        });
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
            self.now.folded_blocks = self.now.folded_blocks.saturating_sub(others);
            self.now.folded_garbage = self.now.folded_garbage.saturating_sub(others);
            self.tell(format!("Sweep {} in the same way.", counted(others, "more block")));
        }
        self.now.heap.retain(|block| !is_swept(block));
        self.now.heap.iter_mut().for_each(|block| block.collection = None);
    }

    fn set(&mut self, number: u64, collection: Collection) {
        for block in self.now.heap.iter_mut().filter(|block| block.number == number) {
            block.collection = Some(collection);
        }
    }

    fn tell(&mut self, sentence: String) {
        self.steps.push(Step { sentence, snapshot: self.now.clone(), ..Step::default() });
    }
}

fn ending(kept: Tally, swept: Tally, leaked: Tally, stranded: Tally) -> String {
    let words =
        |it: Tally| format!("{} ({})", counted(it.blocks, "block"), counted(it.bytes, "byte"));
    let mut text = format!("Done: swept {} and kept {}.", words(swept), words(kept));
    if leaked.blocks > 0 {
        text += &format!(
            " Only `free` gives back what `malloc` made, so this leaves {} leaked.",
            words(leaked)
        );
    }
    if stranded.blocks > 0 {
        text += &format!(
            " It also leaves {} that the program had no chance to give back.",
            words(stranded)
        );
    }
    text
}
