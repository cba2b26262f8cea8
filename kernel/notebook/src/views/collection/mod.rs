//! `%gc`: what a collection does, one pointer and one block at a time.

mod copying;
mod counting;
mod mark_sweep;

use std::collections::{HashMap, HashSet};
use std::fmt;

use stackbook_inspect::{Inspector, Options};
use stackbook_ir::Collector;
use stackbook_machine::Block;
use stackbook_snapshot::{
    Address, BlockState, Collection, Owner, Slot, Snapshot, Step, Stepper, View,
};
use stackbook_source::counted;

use super::listed;

/// Blocks and their bytes, over the whole heap and not only the part that is drawn.
#[derive(Clone, Copy, Default)]
struct Tally {
    blocks: u64,
    bytes: u64,
}

#[derive(Clone, Copy, Default)]
struct Census {
    /// What the program can reach.
    kept: Tally,
    /// What it cannot: Mini's blocks, and those that only `free` or the library gives back.
    garbage: Tally,
    leaked: Tally,
    stranded: Tally,
}

pub struct Story {
    /// The picture as the next step will show it.
    now: Snapshot,
    steps: Vec<Step>,
    before: Census,
    /// Where the collector's blocks were, of those that the picture draws or points at.
    addresses: HashMap<u64, Address>,
}

/// Call it before the collection, and [`Story::finish`] afterwards.
pub fn collection(look: Inspector<'_>) -> Story {
    let collector = look.machine.settings.rules.collector;
    let mut lens = look.lens().cloned().unwrap_or_default();
    if collector == Collector::Copying {
        // Each block may be drawn twice.
        lens.style.limits.blocks = lens.style.limits.blocks.div_ceil(2);
    }
    if collector != Collector::MarkSweep && lens.style.view == View::Environment {
        // Its locations have no addresses to move, and no blocks to count for.
        lens.style.view = View::Machine;
    }
    let now = look.through(&lens).capture(&Options { thorough: true, ..Options::default() });
    let (before, addresses) = survey(look, &now);
    let mut story = Story { now, steps: Vec::new(), before, addresses };
    if look.machine.memory.heap_blocks() == 0 {
        story.tell("The heap is empty, so there is nothing to collect.".into());
    } else if collector == Collector::MarkSweep {
        mark_sweep::tell(&mut story, look, before);
    }
    story
}

impl Story {
    /// Where blocks have moved to, and which counts have reached zero, is read from the result.
    pub fn finish(mut self, after: Inspector<'_>) -> Stepper {
        match after.machine.settings.rules.collector {
            Collector::Copying if self.steps.is_empty() => copying::tell(&mut self, after),
            Collector::Counting if self.steps.is_empty() => counting::tell(&mut self, after),
            _ => {}
        }
        Stepper { total: self.steps.len() as u64, steps: self.steps, ..Stepper::default() }
    }

    fn is_collected(&self, number: u64) -> bool {
        self.addresses.contains_key(&number)
    }

    /// Until it has followed every pointer, a collector cannot tell garbage from the rest.
    fn hide_garbage(&mut self) {
        for block in self.now.heap.iter_mut().filter(|block| block.state == BlockState::Garbage) {
            (block.state, block.leaked) = (BlockState::Live, false);
        }
    }

    fn block(&mut self, number: u64) -> Option<&mut stackbook_snapshot::Block> {
        self.now.heap.iter_mut().find(|block| block.number == number)
    }

    fn set(&mut self, number: u64, collection: Collection) {
        self.block(number).into_iter().for_each(|block| block.collection = Some(collection));
    }

    /// Takes blocks that were never drawn out of the picture's count of them.
    fn forget_folded(&mut self, blocks: u64) {
        self.now.folded_blocks = self.now.folded_blocks.saturating_sub(blocks);
        self.now.folded_garbage = self.now.folded_garbage.saturating_sub(blocks);
    }

    fn tell(&mut self, sentence: String) {
        self.steps.push(Step { sentence, snapshot: self.now.clone(), ..Step::default() });
    }
}

/// The whole heap, and where the collector's blocks are that a picture draws or points at.
fn survey(look: Inspector<'_>, picture: &Snapshot) -> (Census, HashMap<u64, Address>) {
    let mut wanted: HashSet<u64> = picture.leaves().filter_map(block_pointed_at).collect();
    wanted.extend(picture.heap.iter().map(|block| block.number));
    let (mut census, mut addresses) = (Census::default(), HashMap::new());
    for (block, state) in look.heap_blocks() {
        match state {
            BlockState::Live => census.kept.add(block),
            BlockState::Garbage if block.is_leak() => census.leaked.add(block),
            BlockState::Garbage if !block.kind.is_collected() => census.stranded.add(block),
            BlockState::Garbage => census.garbage.add(block),
            BlockState::Freed => continue,
        }
        if block.kind.is_collected() && wanted.contains(&block.number.into()) {
            addresses.insert(block.number.into(), block.start.into());
        }
    }
    (census, addresses)
}

fn block_pointed_at(slot: &Slot) -> Option<u64> {
    match slot.pointer()?.owner {
        Owner::Block(number) => Some(number),
        _ => None,
    }
}

fn about_roots(look: Inspector<'_>, opening: &str) -> String {
    let globals = look.globals();
    let roots = listed(globals.iter().map(|it| format!("`{}`", it.name)), globals.len());
    match globals.len() {
        0 => "The roots are the variables in scope, and there are none.".into(),
        _ => format!("{opening} The roots are the variables in scope: {roots}."),
    }
}

impl Tally {
    fn add(&mut self, block: &Block) {
        self.blocks += 1;
        self.bytes += u64::from(block.size);
    }

    fn without(self, part: Tally) -> Tally {
        Tally { blocks: self.blocks - part.blocks, bytes: self.bytes - part.bytes }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} ({})", counted(self.blocks, "block"), counted(self.bytes, "byte"))
    }
}

impl Census {
    /// Adds what no collector can give back.
    fn ending(self, mut text: String) -> String {
        let Census { leaked, stranded, .. } = self;
        if leaked.blocks > 0 {
            text += &format!(
                " Only `free` gives back what `malloc` made, so this leaves {leaked} leaked."
            );
        }
        if stranded.blocks > 0 {
            text +=
                &format!(" It also leaves {stranded} that the program had no chance to give back.");
        }
        text
    }
}
