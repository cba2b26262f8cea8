//! Copying what the roots point at, and then scanning the copies.

use std::collections::{HashMap, VecDeque};

use stackbook_inspect::Inspector;
use stackbook_snapshot::{
    Address, Block, BlockState, Collection, Content, Owner, Pointer, Role, Slot, Space,
};
use stackbook_source::counted;

use super::{Story, Tally, about_roots, block_pointed_at, listed, survey};

/// Past this many steps, the rest of the copying is one.
const MOST_STEPS: usize = 60;

struct Copying<'a> {
    story: &'a mut Story,
    /// Where the survivors are afterwards.
    destinations: HashMap<u64, Address>,
    unscanned: VecDeque<u64>,
    copied: u64,
}

pub(super) fn tell(story: &mut Story, after: Inspector<'_>) {
    let (census, destinations) = survey(after, &story.now);
    let garbage = story.before.garbage.without(census.garbage);
    let mut survivors = Tally::default();
    let blocks = after.heap_blocks().into_iter().map(|(block, _)| block);
    blocks.filter(|it| it.live && it.kind.is_collected()).for_each(|it| survivors.add(it));
    let dead = story.addresses.keys().filter(|it| !destinations.contains_key(it));
    let dead: Vec<u64> = dead.copied().filter(|&it| is_drawn(story, it)).collect();
    let free_garbage = |story: &mut Story| {
        story.now.heap.retain(|block| !dead.contains(&block.number));
        story.forget_folded(garbage.blocks - dead.len() as u64);
    };
    if destinations.iter().any(|(number, address)| story.addresses[number] == *address) {
        free_garbage(story);
        return story.tell(census.ending(format!(
            "There is no room for a copy of {survivors}, so nothing moves. Swept {garbage} in place."
        )));
    }

    let before = story.now.heap.clone();
    story.now.has_spaces = true;
    for block in story.now.heap.iter_mut().filter(|it| story.addresses.contains_key(&it.number)) {
        block.space = Some(Space::From);
    }
    let folded_garbage = std::mem::take(&mut story.now.folded_garbage);
    story.hide_garbage();
    let mut copying = Copying { story, destinations, unscanned: VecDeque::new(), copied: 0 };
    copying.tell(about_roots(after, "To-space is empty."));
    copying.scan(Owner::Static);
    while let Some(copy) = copying.unscanned.pop_front() {
        copying.scan(Owner::Block(copy));
    }
    copying.finish(survivors.blocks);

    story.now.folded_garbage = folded_garbage;
    for old in before.iter().filter(|block| block.state == BlockState::Garbage) {
        if let Some(block) = story.block(old.number) {
            (block.state, block.leaked) = (old.state, old.leaked);
        }
    }
    let labels = before.iter().filter(|block| dead.contains(&block.number)).map(Block::label);
    let labels = listed(labels, garbage.blocks as usize);
    story.tell(match garbage.blocks {
        0 => "Every copy has been scanned, and every block was copied: there is no garbage.".into(),
        1 => format!("Every copy has been scanned. Nothing led to {labels}, so it is garbage."),
        _ => format!("Every copy has been scanned. Nothing led to {labels}, so they are garbage."),
    });
    free_garbage(story);
    story.now.heap.retain(|block| block.space != Some(Space::From));
    story.tell(census.ending(format!(
        "Done: copied {survivors} and left {garbage} behind. From-space is free, and the copies take over the labels."
    )));
}

fn is_drawn(story: &Story, number: u64) -> bool {
    story.now.heap.iter().any(|block| block.number == number)
}

impl Copying<'_> {
    /// Follows each pointer of the roots, or of one copy.
    fn scan(&mut self, owner: Owner) {
        let now = &self.story.now;
        let holder = now.heap.iter().find(|block| owner == Owner::Block(block.number));
        let (holder, label) = (holder.map(|it| it.number), holder.map(Block::label));
        let slots = now.tables().filter(|it| it.0 == owner).flat_map(|(_, slots)| slots);
        let pointers: Vec<_> = (slots.flat_map(Slot::leaves))
            .filter_map(|slot| {
                let target = block_pointed_at(slot).filter(|it| self.destinations.contains_key(it));
                let dot = if slot.role == Role::Field && !slot.name.is_empty() { "." } else { "" };
                let name = format!("`{}{dot}{}`", label.as_deref().unwrap_or(""), slot.name);
                Some((name, slot.address, target?))
            })
            .collect();
        for (name, address, target) in pointers {
            if self.story.steps.len() >= MOST_STEPS || !is_drawn(self.story, target) {
                continue;
            }
            let is_new = self.copy(target);
            self.redirect(|holder, slot| holder == owner && slot.address == address);
            let to = self.story.now.layout.show(self.destinations[&target]);
            self.tell(match is_new {
                true => format!(
                    "{name} leads to H{target}. Copy it to {to}, leave that address behind, and update {name}."
                ),
                false => format!(
                    "{name} leads to H{target}, which has moved already. Its forwarding address says where to."
                ),
            });
        }
        if let Some((number, label)) = holder.zip(label) {
            let is_waiting = |slot: &Slot| {
                block_pointed_at(slot).is_some_and(|it| self.destinations.contains_key(&it))
            };
            let Some(copy) = self.story.block(number) else { return };
            if !copy.slots.iter().flat_map(Slot::leaves).any(is_waiting) {
                copy.collection = None;
                if self.story.steps.len() < MOST_STEPS {
                    self.tell(format!("{label} has no pointer into from-space, so it is scanned."));
                }
            }
        }
    }

    /// Does at once whatever has not been told.
    fn finish(&mut self, survivors: u64) {
        let others = survivors - self.copied;
        let waiting: Vec<_> = self.destinations.keys().copied().collect();
        waiting.into_iter().for_each(|number| _ = self.copy(number));
        self.redirect(|_, _| true);
        let copies = self.story.now.heap.iter_mut().filter(|it| it.space == Some(Space::To));
        copies.for_each(|copy| copy.collection = None);
        if others > 0 {
            self.tell(format!("Copy {} in the same way.", counted(others, "more block")));
        }
        self.story.now.change_slots(|_, slot| slot.changed = false);
    }

    /// False if the block has moved already, or is not drawn.
    fn copy(&mut self, number: u64) -> bool {
        let (from, to) = (self.story.addresses[&number], self.destinations[&number]);
        let Some(old) = self.story.block(number).filter(|it| it.collection.is_none()) else {
            return false;
        };
        let mut copy = Block {
            number: number + Block::COPY,
            address: to,
            space: Some(Space::To),
            collection: Some(Collection::Unscanned),
            ..old.clone()
        };
        let shift = &mut |slot: &mut Slot| slot.address = slot.address.map(|it| it - from + to);
        copy.slots.iter_mut().for_each(|slot| slot.change(shift));
        let forwarding = Pointer {
            target: copy.label(),
            owner: Owner::Block(copy.number),
            address: to,
            size: copy.size,
            ..Pointer::default()
        };
        let forwarding = Slot::new("forward", Role::Field, Content::Pointer(forwarding));
        old.slots = vec![Slot { changed: true, ..forwarding.at(from, 8) }];
        old.collection = Some(Collection::Forwarded);
        self.unscanned.push_back(copy.number);
        self.story.now.heap.push(copy);
        self.copied += 1;
        true
    }

    fn redirect(&mut self, is_wanted: impl Fn(Owner, &Slot) -> bool) {
        let Copying { story, destinations, .. } = self;
        let drawn: Vec<_> = story.now.heap.iter().map(|block| block.number).collect();
        // Garbage is never scanned, so its pointers stay as they were.
        let is_garbage = |owner| match owner {
            Owner::Block(it) => {
                story.addresses.contains_key(&it) && !destinations.contains_key(&it)
            }
            _ => false,
        };
        let update = |owner, slot: &mut Slot| {
            let target = block_pointed_at(slot).filter(|it| destinations.contains_key(it));
            let target = target.filter(|_| is_wanted(owner, slot) && !is_garbage(owner));
            let (Some(number), Content::Pointer(pointer)) = (target, &mut slot.content) else {
                return;
            };
            pointer.address = pointer.address - story.addresses[&number] + destinations[&number];
            if drawn.contains(&number) {
                pointer.owner = Owner::Block(number + Block::COPY);
                pointer.target =
                    pointer.target.replacen(&format!("H{number}"), &format!("H{number}'"), 1);
            }
            slot.changed = true;
        };
        let mut folded = std::mem::take(&mut story.now.folded_pointers);
        folded.iter_mut().for_each(|slot| update(Owner::Nowhere, slot));
        story.now.folded_pointers = folded;
        story.now.change_slots(update);
    }

    fn tell(&mut self, sentence: String) {
        let heap = &mut self.story.now.heap;
        heap.sort_by_key(|block| (block.space.is_none(), block.space, block.address));
        self.story.tell(sentence);
        self.story.now.change_slots(|_, slot| slot.changed = false);
    }
}
