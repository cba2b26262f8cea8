//! The simple view: memory as a program's author thinks of it, with the machine taken out.

use std::collections::HashMap;

use stackbook_snapshot::{
    Aim, BlockState, Content, Indirect, Owner, Pointer, Role, Shape, Slot, Snapshot, StackEntry,
};

use super::across::Across;

pub fn simplified(snapshot: &Snapshot, across: &Across) -> Snapshot {
    let mut simple = Snapshot { sp: None, fp: None, stack_limit: None, ..snapshot.clone() };
    simple.code.clear();
    simple.link_stack.clear();
    simple.idle_frames.clear();
    for entry in &mut simple.stack {
        if let StackEntry::Frame(frame) = entry {
            let result = frame.slots.iter().find(|slot| slot.role == Role::Result);
            let result = result.and_then(|slot| match &slot.content {
                Content::Value(text) => Some(text.clone()),
                Content::Pointer(pointer) => Some(pointer.target.clone()),
                _ => None,
            });
            (frame.returning, frame.saved_fp) =
                (frame.returning.take().or(result).filter(|it| it != "()"), None);
        }
    }
    bring_cells_home(&mut simple);
    spell_out_strings(&mut simple, across);
    simple.change_slots(|_, slot| {
        if let Some(function) = slot.pointer().filter(|pointer| pointer.owner == Owner::Code) {
            slot.content = Content::Value(function.target.clone());
        }
    });
    let is_shown = |slot: &Slot| {
        slot.faulting
            || !(slot.role.is_machinery() || slot.out_of_scope || slot.content == Content::Padding)
    };
    simple.tables_mut().for_each(|(_, slots)| slots.retain(is_shown));
    simple.change_slots(|_, slot| {
        if let Content::Group { slots, .. } = &mut slot.content {
            slots.retain(is_shown);
        }
    });
    simple.top_level.take_if(|frame| frame.slots.is_empty());
    simple
}

/// A variable that lives in a heap cell is drawn in its frame for as long as that lasts.
fn bring_cells_home(snapshot: &mut Snapshot) {
    let live = snapshot.heap.iter().filter(|block| block.state == BlockState::Live);
    let cells: HashMap<_, _> = live
        .filter_map(|block| Some((Owner::Block(block.number), block.slots.first()?.clone())))
        .collect();
    let mut homes = HashMap::new();
    snapshot.change_slots(|owner, slot| {
        let cell = slot.pointer().filter(|_| slot.indirect == Some(Indirect::OwnCell));
        if let Some((cell, held)) = cell.and_then(|it| cells.get_key_value(&it.owner)) {
            let home = Pointer {
                target: slot.name.clone(),
                owner,
                address: slot.address.unwrap_or_default(),
                size: slot.size,
                aim: Aim::Slot,
                dangling: false,
            };
            homes.insert(*cell, home);
            slot.changed |= held.changed;
            slot.faulting |= held.faulting;
            (slot.content, slot.indirect) = (held.content.clone(), None);
        }
    });
    snapshot.heap.retain(|block| !homes.contains_key(&Owner::Block(block.number)));
    snapshot.change_slots(|_, slot| {
        if let Some(home) = slot.pointer().and_then(|pointer| homes.get(&pointer.owner)) {
            slot.content = Content::Pointer(home.clone());
        }
    });
}

/// A string keeps its boxes only if one of them matters: it is pointed at, or faulting, or blank.
fn spell_out_strings(snapshot: &mut Snapshot, across: &Across) {
    let spell_out = |owner, slot: &mut Slot| {
        let Content::Group { shape: Shape::Characters, summary, slots } = &slot.content else {
            return;
        };
        let end = slot.address.unwrap_or_default() + slot.size;
        let is_opened = slots.iter().skip(1).any(|part| across.leads_into(owner, part))
            || slots.iter().any(|it| it.faulting || matches!(it.content, Content::Blank { .. }))
            || across.leads_past(owner, end);
        if summary.starts_with('"') && !is_opened {
            slot.changed = slots.iter().any(|part| part.changed);
            slot.content = Content::Value(summary.clone());
        }
    };
    snapshot.change_slots(spell_out);
    let mut literals = std::mem::take(&mut snapshot.literals);
    literals.iter_mut().for_each(|literal| spell_out(Owner::Literal, literal));
    snapshot.change_slots(|_, slot| {
        let Some(pointer) = slot.pointer().filter(|it| it.owner == Owner::Literal) else { return };
        match literals.iter().find(|literal| literal.address == Some(pointer.address)) {
            Some(literal) if literal.parts().is_empty() => slot.content = literal.content.clone(),
            None if pointer.target.ends_with('"') => {
                slot.content = Content::Value(pointer.target.clone());
            }
            _ => {}
        }
    });
    literals.retain(|literal| !literal.parts().is_empty());
    snapshot.literals = literals;
}
