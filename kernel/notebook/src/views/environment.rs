//! `%env`: the two maps of a language's semantics, from names to locations and from locations to
//! values. A record is then a map from its fields to locations.

use std::collections::HashMap;

use stackbook_inspect::{Inspector, Options};
use stackbook_pictures::{Column, Document, Table, Tone};
use stackbook_snapshot::{
    Address, Aim, Block, BlockState, Content, Owner, Pointer, Role, Shape, Slot, Snapshot,
};
use stackbook_source::counted;

use super::listed;

/// Every slot that holds one value, numbered from 1.
struct Locations<'a> {
    snapshot: &'a Snapshot,
    all: Vec<Location<'a>>,
    numbers: HashMap<(Owner, Address), usize>,
}

struct Location<'a> {
    slot: &'a Slot,
    address: Address,
    /// `x`, `H1.next`.
    name: String,
    is_garbage: bool,
}

pub fn environment(look: Inspector<'_>) -> Document {
    let snapshot = look.capture(&Options::default());
    let locations = Locations::new(&snapshot);
    let mut document = Document::default().heading("Environment");
    document = if snapshot.statics.is_empty() {
        document.paragraph("No variable is defined at the top level.")
    } else {
        document.table(locations.names_table())
    };
    let functions = look.top_level_functions();
    if !functions.is_empty() {
        let names = functions.iter().map(|&id| format!("`{}`", look.function_name(id)));
        document = document.paragraph(format!("Functions: {}.", listed(names, functions.len())));
    }
    document = document.heading("Memory");
    if locations.all.is_empty() {
        return document.paragraph("No location is in use.");
    }
    document.table(locations.values_table())
}

impl<'a> Locations<'a> {
    fn new(snapshot: &'a Snapshot) -> Locations<'a> {
        let mut locations = Locations { snapshot, all: Vec::new(), numbers: HashMap::new() };
        locations.add(Owner::Static, "", &snapshot.statics, false);
        for block in snapshot.heap.iter().filter(|block| block.state != BlockState::Freed) {
            // A closure is a value, which is written where it is held.
            if !is_closure(block) {
                let is_garbage = block.state == BlockState::Garbage;
                locations.add(Owner::Block(block.number), &block.label(), &block.slots, is_garbage);
            }
        }
        locations
    }

    fn add(&mut self, owner: Owner, holder: &str, slots: &'a [Slot], is_garbage: bool) {
        for slot in slots {
            let dot = if slot.role == Role::Field && !slot.name.is_empty() { "." } else { "" };
            let name = format!("{holder}{dot}{}", slot.name);
            match (&slot.content, slot.address) {
                (Content::Group { slots, .. }, _) => self.add(owner, &name, slots, is_garbage),
                (Content::Padding | Content::Folded(_), _) | (_, None) => {}
                (_, Some(address)) => {
                    self.all.push(Location { slot, address, name, is_garbage });
                    self.numbers.entry((owner, address)).or_insert(self.all.len());
                }
            }
        }
    }

    fn names_table(&self) -> Table {
        let mut table = Table::new([Column::code("name"), Column::code("location")]);
        for slot in &self.snapshot.statics {
            match slot.content {
                Content::Folded(count) => {
                    table.section(format!("… {}", counted(count, "more name")))
                }
                _ => table.row([slot.name.clone(), self.place(Owner::Static, slot)]),
            }
        }
        table
    }

    fn values_table(&self) -> Table {
        let mut table = Table::new([
            Column::code("location"),
            Column::code("value"),
            Column::code("address"),
            Column::prose("what it is"),
        ]);
        for (location, number) in self.all.iter().zip(1..) {
            let (tone, remark) =
                if location.is_garbage { (Tone::Dim, ", garbage") } else { (Tone::Plain, "") };
            let value = match &location.slot.content {
                Content::Value(text) => text.clone(),
                Content::Pointer(pointer) => self.referent(pointer),
                _ => "?".into(),
            };
            let address = self.snapshot.layout.show(location.address);
            table.toned_row(
                tone,
                [format!("L{number}"), value, address, format!("`{}`{remark}", location.name)],
            );
        }
        if self.snapshot.folded_blocks > 0 {
            table.section(format!("… {}", counted(self.snapshot.folded_blocks, "more heap block")));
        }
        table
    }

    /// A slot's location, or those of its parts.
    fn place(&self, owner: Owner, slot: &Slot) -> String {
        match &slot.content {
            Content::Group { shape: Shape::Struct | Shape::Union, slots, .. } => {
                map(slots, |field| self.place(owner, field))
            }
            Content::Group { slots, .. } => {
                let places: Vec<_> = slots.iter().map(|slot| self.place(owner, slot)).collect();
                format!("[{}]", places.join(", "))
            }
            _ => (slot.address.and_then(|address| self.label(owner, address)))
                .filter(|_| !matches!(slot.content, Content::Folded(_)))
                .unwrap_or_else(|| "…".into()),
        }
    }

    fn referent(&self, pointer: &Pointer) -> String {
        let block = self.snapshot.heap.iter().find(|it| pointer.owner == Owner::Block(it.number));
        match block.filter(|_| pointer.aim == Aim::Whole) {
            _ if pointer.dangling => format!("{} (dangling)", pointer.target),
            Some(block) if is_closure(block) => {
                let cells =
                    map(block.slots.get(1..).unwrap_or_default(), |slot| match &slot.content {
                        Content::Pointer(cell) => self.referent(cell),
                        _ => "…".into(),
                    });
                format!("{} {cells}", block.type_name)
            }
            Some(block) if block.type_name == "record" => {
                map(&block.slots, |field| self.place(pointer.owner, field))
            }
            Some(block) if block.type_name == "array" => {
                block.slots.iter().map(|slot| self.place(pointer.owner, slot)).collect()
            }
            _ if pointer.aim == Aim::PastEnd => pointer.target.clone(),
            _ => {
                self.label(pointer.owner, pointer.address).unwrap_or_else(|| pointer.target.clone())
            }
        }
    }

    fn label(&self, owner: Owner, address: Address) -> Option<String> {
        self.numbers.get(&(owner, address)).map(|number| format!("L{number}"))
    }
}

fn is_closure(block: &Block) -> bool {
    block.type_name.starts_with("closure ")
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
