//! `%env`: the two maps of a language's semantics, from names to locations and from locations to
//! values. A record is then a map from its fields to locations.

use stackbook_inspect::{Inspector, Options};
use stackbook_pictures::{Column, Document, Locations, Table, Tone};
use stackbook_snapshot::{BlockState, Content, Owner, Snapshot};
use stackbook_source::counted;

use super::listed;

pub fn environment(look: Inspector<'_>) -> Document {
    let snapshot = look.capture(&Options { thorough: true, ..Options::default() });
    let mut locations = Locations::default();
    locations.add(&snapshot);
    let mut document = Document::default().heading("Environment");
    document = if snapshot.statics.is_empty() {
        document.paragraph("No variable is defined at the top level.")
    } else {
        document.table(names_table(&snapshot, &locations))
    };
    let functions = look.top_level_functions();
    if !functions.is_empty() {
        let names = functions.iter().map(|&id| format!("`{}`", look.function_name(id)));
        document = document.paragraph(format!("Functions: {}.", listed(names, functions.len())));
    }
    document = document.heading("Memory");
    if locations.all(&snapshot).is_empty() {
        return document.paragraph("No location is in use.");
    }
    document.table(values_table(&snapshot, &locations))
}

fn names_table(snapshot: &Snapshot, locations: &Locations) -> Table {
    let mut table = Table::new([Column::code("name"), Column::code("location")]);
    for slot in &snapshot.statics {
        match slot.content {
            Content::Folded(count) => table.section(format!("… {}", counted(count, "more name"))),
            _ => table.row([slot.name.clone(), locations.place(snapshot, Owner::Static, slot)]),
        }
    }
    table
}

fn values_table(snapshot: &Snapshot, locations: &Locations) -> Table {
    let mut table = Table::new([
        Column::code("location"),
        Column::code("value"),
        Column::code("address"),
        Column::prose("what it is"),
    ]);
    for location in locations.all(snapshot) {
        let is_garbage = location.block.is_some_and(|block| block.state == BlockState::Garbage);
        let (tone, remark) = if is_garbage { (Tone::Dim, ", garbage") } else { (Tone::Plain, "") };
        let value = match &location.slot.content {
            Content::Value(text) => text.clone(),
            Content::Pointer(pointer) => locations.referent(snapshot, pointer),
            _ => "?".into(),
        };
        let address = snapshot.layout.show(location.slot.address.unwrap_or_default());
        table.toned_row(
            tone,
            [location.label, value, address, format!("`{}`{remark}", location.name)],
        );
    }
    if snapshot.folded_blocks > 0 {
        table.section(format!("… {}", counted(snapshot.folded_blocks, "more heap block")));
    }
    table
}
