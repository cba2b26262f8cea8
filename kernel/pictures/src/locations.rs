//! Memory as a language's semantics has it: numbered locations that each hold one value. A
//! variable stands for a location, and a record is a map from its fields to locations.

use std::collections::HashMap;

use stackbook_snapshot::{
    Address, Aim, Block, BlockState, Content, Owner, Pointer, Role, Shape, Slot, Snapshot,
};

/// The numbers of locations, from 1. A location keeps its number from step to step.
#[derive(Debug, Default)]
pub struct Locations {
    numbers: HashMap<(Owner, Address), usize>,
}

pub struct Location<'a> {
    pub label: String,
    pub slot: &'a Slot,
    /// `x`, `H1.next`.
    pub name: String,
    pub block: Option<&'a Block>,
}

impl Locations {
    /// Numbers the locations that are new in this step, those of variables first. What a closure
    /// keeps follows the location that holds it, so that two closures' arrows need not cross.
    pub fn add(&mut self, snapshot: &Snapshot) {
        let target = |slot: &Slot| slot.pointer().map(|it| (it.owner, it.address));
        let placed = slots(snapshot).into_iter().filter_map(|(owner, slot, _)| {
            let cell = target(slot).filter(|_| slot.indirect.is_some());
            Some((cell.or(slot.address.map(|address| (owner, address)))?, slot))
        });
        let placed: Vec<_> = placed.collect();
        for &(place, slot) in &placed {
            let closure = slot.pointer().and_then(|it| block(snapshot, it.owner));
            let captured =
                closure.into_iter().filter(|it| it.is_closure()).flat_map(|it| &it.slots);
            let kept = captured.filter_map(target).filter(|it| placed.iter().any(|at| at.0 == *it));
            for place in std::iter::once(place).chain(kept) {
                let next = self.numbers.len() + 1;
                self.numbers.entry(place).or_insert(next);
            }
        }
    }

    /// Those of one step, in order.
    pub fn all<'a>(&self, snapshot: &'a Snapshot) -> Vec<Location<'a>> {
        let holders = slots(snapshot).into_iter().filter(|(_, slot, _)| slot.indirect.is_none());
        let mut all: Vec<_> = holders
            .filter_map(|(owner, slot, name)| {
                let number = *self.numbers.get(&(owner, slot.address?))?;
                let (label, block) = (format!("L{number}"), block(snapshot, owner));
                Some((number, Location { label, slot, name, block }))
            })
            .collect();
        all.sort_by_key(|&(number, _)| number);
        all.into_iter().map(|(_, location)| location).collect()
    }

    /// A variable's location, or those of its parts.
    pub fn place(&self, snapshot: &Snapshot, owner: Owner, slot: &Slot) -> String {
        match &slot.content {
            Content::Pointer(cell) if slot.indirect.is_some() => self.referent(snapshot, cell),
            Content::Group { shape: Shape::Struct | Shape::Union, slots, .. } => {
                map(slots, |field| self.place(snapshot, owner, field))
            }
            Content::Group { slots, .. } => {
                let places: Vec<_> =
                    slots.iter().map(|it| self.place(snapshot, owner, it)).collect();
                format!("[{}]", places.join(", "))
            }
            _ => (slot.address.and_then(|address| self.label(owner, address)))
                .filter(|_| !slot.is_fold())
                .unwrap_or_else(|| "…".into()),
        }
    }

    /// The value that a pointer is: a location, a map of them, or a closure.
    pub fn referent(&self, snapshot: &Snapshot, pointer: &Pointer) -> String {
        let place = |slot: &Slot| self.place(snapshot, pointer.owner, slot);
        match block(snapshot, pointer.owner).filter(|_| pointer.aim == Aim::Whole) {
            _ if pointer.dangling => format!("{} (dangling)", pointer.target),
            Some(block) if block.is_closure() => {
                let cells =
                    map(block.slots.get(1..).unwrap_or_default(), |slot| self.held(snapshot, slot));
                format!("{} {cells}", block.type_name)
            }
            Some(block) if block.type_name == "record" => map(&block.slots, place),
            Some(block) if block.type_name == "array" => block.slots.iter().map(place).collect(),
            _ if pointer.aim == Aim::PastEnd => pointer.target.clone(),
            _ => {
                self.label(pointer.owner, pointer.address).unwrap_or_else(|| pointer.target.clone())
            }
        }
    }

    /// What a slot of a closure holds. Another closure is only named, since they may hold each other.
    pub fn held(&self, snapshot: &Snapshot, slot: &Slot) -> String {
        match &slot.content {
            Content::Pointer(it) if block(snapshot, it.owner).is_some_and(Block::is_closure) => {
                it.target.clone()
            }
            Content::Pointer(cell) => self.referent(snapshot, cell),
            Content::Value(remembered) => remembered.clone(),
            Content::Uninitialized => "?".into(),
            _ => "…".into(),
        }
    }

    fn label(&self, owner: Owner, address: Address) -> Option<String> {
        self.numbers.get(&(owner, address)).map(|number| format!("L{number}"))
    }
}

/// Whether the program can name this variable now.
pub fn is_bound(slot: &Slot) -> bool {
    !(slot.role.is_machinery() || slot.out_of_scope || slot.undeclared)
}

pub fn block(snapshot: &Snapshot, owner: Owner) -> Option<&Block> {
    snapshot.heap.iter().find(|block| owner == Owner::Block(block.number))
}

/// Every slot that holds one value, under its whole name. A closure is a value, so it has none.
fn slots(snapshot: &Snapshot) -> Vec<(Owner, &Slot, String)> {
    fn add<'a>(
        owner: Owner,
        holder: &str,
        slots: &'a [Slot],
        all: &mut Vec<(Owner, &'a Slot, String)>,
    ) {
        for slot in slots.iter().filter(|slot| is_bound(slot)) {
            let dot = if slot.role == Role::Field && !slot.name.is_empty() { "." } else { "" };
            let name = format!("{holder}{dot}{}", slot.name);
            match &slot.content {
                Content::Group { slots, .. } => add(owner, &name, slots, all),
                Content::Padding | Content::Folded(_) | Content::Outside => {}
                _ => all.push((owner, slot, name)),
            }
        }
    }
    let mut all = Vec::new();
    for (owner, slots) in snapshot.tables() {
        let block = block(snapshot, owner);
        if !block.is_some_and(|block| block.is_closure() || block.state == BlockState::Freed) {
            add(owner, &block.map(Block::label).unwrap_or_default(), slots, &mut all);
        }
    }
    all
}

/// `{x ↦ L1, y ↦ L2}`.
fn map(fields: &[Slot], place: impl Fn(&Slot) -> String) -> String {
    let entry = |field: &Slot| match field.name.as_str() {
        "" => place(field),
        name => format!("{name} ↦ {}", place(field)),
    };
    let fields = fields.iter().filter(|field| field.content != Content::Padding);
    format!("{{{}}}", fields.map(entry).collect::<Vec<_>>().join(", "))
}
