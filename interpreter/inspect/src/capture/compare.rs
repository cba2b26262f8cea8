//! Marks the slots that differ from those of the previous step.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use stackbook_snapshot::{Address, BlockState, Content, Owner, Role, Slot, Snapshot, StackEntry};

/// The leaves of the previous step.
#[derive(Default)]
struct Before<'a> {
    contents: HashMap<(Owner, Option<Address>, &'a str), &'a Content>,
    /// The tables in which something was folded, so that a missing slot need not be new.
    incomplete: HashSet<Owner>,
    /// The folds whose elements all held the same.
    runs: Vec<(Owner, &'a Slot)>,
    written: &'a [Range<u32>],
    last_label: u64,
}

/// `written` tells of the changes to slots that were folded away in the `previous` snapshot.
pub fn mark_changes(snapshot: &mut Snapshot, previous: &Snapshot, written: &[Range<u32>]) {
    let mut before = Before { written, last_label: previous.last_label, ..Before::default() };
    previous.tables().for_each(|(owner, slots)| before.note(owner, slots));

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
        block.fresh = block.number > previous.last_label && block.state != BlockState::Freed;
        before.mark(Owner::Block(block.number), &mut block.slots, false);
    }
}

impl<'a> Before<'a> {
    fn note(&mut self, owner: Owner, slots: &'a [Slot]) {
        for slot in slots {
            match &slot.content {
                Content::Group { slots, .. } => self.note(owner, slots),
                Content::Folded(_) => {
                    self.incomplete.insert(owner);
                    self.runs.extend((!slot.each.is_empty()).then_some((owner, slot)));
                }
                content => _ = self.contents.insert((owner, slot.address, &slot.name), content),
            }
        }
    }

    /// Whether an element, or a run of them, lay in a run that held something else.
    fn has_left_a_run(&self, owner: Owner, slot: &Slot) -> bool {
        let stride = |it: &Slot| match it.content {
            Content::Folded(count) => it.size / count.max(1),
            _ => it.size,
        };
        let holds = |run: &Slot| {
            let (start, at) = (run.address.unwrap_or_default(), slot.address.unwrap_or_default());
            stride(run) == stride(slot) && start <= at && at + slot.size <= start + run.size
        };
        let differs = |old: &str| match &slot.content {
            Content::Value(new) => new != old && !old.contains('…'),
            Content::Pointer(_) => ["NULL", "null", "?"].contains(&old),
            Content::Folded(_) => !["", "?", old].contains(&slot.each.as_str()),
            _ => false,
        };
        slot.role == Role::Element
            && self.runs.iter().any(|&(of, run)| of == owner && holds(run) && differs(&run.each))
    }

    /// `may_be_new` if a slot that was not there has just been written.
    fn mark(&self, owner: Owner, slots: &mut [Slot], may_be_new: bool) {
        for slot in slots {
            let old = self.contents.get(&(owner, slot.address, slot.name.as_str())).copied();
            let has_left_a_run = old.is_none() && self.has_left_a_run(owner, slot);
            slot.changed = match (&mut slot.content, old) {
                _ if has_left_a_run => true,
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
                    let address = slot.address.unwrap_or_default() as u32;
                    let was_folded = self.incomplete.contains(&owner) && slot.role == Role::Element;
                    let is_written = self.written.iter().any(|range| range.contains(&address));
                    let is_old_block =
                        !matches!(owner, Owner::Block(number) if number > self.last_label);
                    (may_be_new && !was_folded) || (is_written && is_old_block)
                }
                _ => false,
            };
        }
    }
}
