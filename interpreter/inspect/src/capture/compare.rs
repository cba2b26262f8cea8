//! Marks the slots that differ from those of the previous step.

use std::collections::{HashMap, HashSet};

use stackbook_snapshot::{Address, Content, Owner, Role, Slot, Snapshot, StackEntry};

/// The leaves of the previous step.
#[derive(Default)]
struct Before<'a> {
    contents: HashMap<(Owner, Option<Address>, &'a str), &'a Content>,
    /// The tables in which something was folded, so that a missing slot need not be new.
    incomplete: HashSet<Owner>,
}

pub(super) fn mark_changes(snapshot: &mut Snapshot, previous: &Snapshot) {
    let mut before = Before::default();
    before.note(Owner::Static, &previous.statics);
    previous.top_level.iter().for_each(|frame| before.note(Owner::TopLevel, &frame.slots));
    previous.frames().for_each(|frame| before.note(Owner::Frame(frame.depth), &frame.slots));
    previous.heap.iter().for_each(|block| before.note(Owner::Block(block.number), &block.slots));

    before.mark(Owner::Static, &mut snapshot.statics, true);
    if let Some(frame) = &mut snapshot.top_level {
        before.mark(Owner::TopLevel, &mut frame.slots, true);
    }
    let depth = previous.frames().next_back().map_or(0, |frame| frame.depth + 1);
    for entry in &mut snapshot.stack {
        if let StackEntry::Frame(frame) = entry {
            let was_folded =
                frame.depth < depth && previous.frames().all(|it| it.depth != frame.depth);
            before.mark(Owner::Frame(frame.depth), &mut frame.slots, !was_folded);
        }
    }
    for block in &mut snapshot.heap {
        before.mark(Owner::Block(block.number), &mut block.slots, false);
    }
}

impl<'a> Before<'a> {
    fn note(&mut self, owner: Owner, slots: &'a [Slot]) {
        for slot in slots {
            match &slot.content {
                Content::Group { slots, .. } => self.note(owner, slots),
                Content::Folded(_) => _ = self.incomplete.insert(owner),
                content => _ = self.contents.insert((owner, slot.address, &slot.name), content),
            }
        }
    }

    /// `may_be_new` if a slot that was not there has just been written.
    fn mark(&self, owner: Owner, slots: &mut [Slot], may_be_new: bool) {
        for slot in slots {
            let old = self.contents.get(&(owner, slot.address, slot.name.as_str())).copied();
            slot.changed = match (&mut slot.content, old) {
                (Content::Group { slots, .. }, _) => {
                    self.mark(owner, slots, may_be_new);
                    false
                }
                (Content::Pointer(new), Some(Content::Pointer(old))) => {
                    // Its target's death changes how a pointer is drawn, but not the pointer.
                    new.address != old.address || (new.owner != old.owner && !new.dangling)
                }
                (Content::Value(new), Some(Content::Value(old))) => new != old,
                (Content::Value(_) | Content::Pointer(_), Some(_)) => true,
                (Content::Value(_) | Content::Pointer(_), None) => {
                    may_be_new && !(slot.role == Role::Element && self.incomplete.contains(&owner))
                }
                _ => false,
            };
        }
    }
}
