//! Slots as rows of address, name and value.

use std::collections::BTreeSet;

use stackbook_snapshot::{
    Address, Aim, Content, Layout, Owner, Pointer, Role, Shape, Slot, Snapshot,
};
use stackbook_source::counted;

use super::{Cell, Fill, Ink, Row, Run, strips};
use crate::words::{self, clip};

const NAME_COLUMNS: usize = 32;
const TYPE_COLUMNS: usize = 20;
const VALUE_COLUMNS: usize = 56;

/// A row, with what arrows and the stack registers need to know about it.
#[derive(Clone, Debug, Default)]
pub struct Line<'a> {
    pub row: Row,
    /// The slot that this row shows or heads.
    pub slot: Option<&'a Slot>,
    /// The memory that an arrow can point at here.
    pub places: Vec<Place>,
    /// The table breaks after this row, so that arrows can reach its strip from below.
    pub open_below: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub address: Address,
    pub size: u64,
    /// Which cell of the row's strip, if not the whole row.
    pub cell: Option<usize>,
    /// The empty cell that stands for the end of an array.
    pub past_end: bool,
}

/// Where pointers lead at any step, so that an array is drawn the same way at every step.
#[derive(Debug, Default)]
pub struct Aims(BTreeSet<(Owner, Address, u64, bool)>);

/// Turns the slots of one owner into lines.
#[derive(Clone, Copy)]
pub struct Rows<'s> {
    pub layout: &'s Layout,
    pub aims: &'s Aims,
    pub owner: Owner,
    /// Addresses fall down the page, so the parts of a slot are listed last first.
    pub falling: bool,
}

impl<'a> Line<'a> {
    /// A row with one cell across the table.
    pub fn across(runs: Vec<Run>, fill: Option<Fill>) -> Line<'a> {
        Line {
            row: Row { cells: vec![Cell::new(runs)], fill, ..Row::default() },
            ..Line::default()
        }
    }

    pub fn of(cells: [Cell; 3]) -> Line<'a> {
        Line { row: Row { cells: cells.into(), ..Row::default() }, ..Line::default() }
    }

    pub fn pointer(&self) -> Option<&'a Pointer> {
        match &self.slot?.content {
            Content::Pointer(pointer) => Some(pointer),
            _ => None,
        }
    }
}

impl Place {
    pub fn of(slot: &Slot, cell: Option<usize>) -> Option<Place> {
        Some(Place { address: slot.address?, size: slot.size, cell, past_end: false })
    }

    pub fn holds(self, address: Address) -> bool {
        address.checked_sub(self.address).is_some_and(|offset| offset < self.size)
    }
}

impl Aims {
    pub fn of(snapshots: &[&Snapshot]) -> Aims {
        let mut aims = Aims::default();
        for snapshot in snapshots {
            let frames = snapshot.top_level.iter().chain(snapshot.frames());
            frames.for_each(|frame| aims.collect(&frame.slots));
            snapshot.heap.iter().for_each(|block| aims.collect(&block.slots));
            aims.collect(&snapshot.statics);
        }
        aims
    }

    /// Whether a pointer leads to this slot or into it, rather than to something around it.
    pub fn lead_into(&self, owner: Owner, slot: &Slot) -> bool {
        let Some(start) = slot.address else { return false };
        let within = (owner, start, 0, false)..(owner, start + slot.size, 0, false);
        self.0.range(within).any(|&(.., size, past_end)| !past_end && size <= slot.size)
    }

    pub fn past_end(&self, owner: Owner, end: Address) -> bool {
        self.0.range((owner, end, 0, false)..=(owner, end, u64::MAX, true)).any(|aim| aim.3)
    }

    fn collect(&mut self, slots: &[Slot]) {
        for slot in slots {
            if let Content::Pointer(to) = &slot.content
                && !(to.aim == Aim::Whole && matches!(to.owner, Owner::Block(_)))
            {
                self.0.insert((to.owner, to.address, to.size, to.aim == Aim::PastEnd));
            }
            self.collect(slot.parts());
        }
    }
}

impl Rows<'_> {
    pub fn lines<'a>(self, slots: &'a [Slot]) -> Vec<Line<'a>> {
        let mut lines = Vec::new();
        slots.iter().for_each(|slot| self.add(slot, "", &mut lines));
        lines
    }

    /// A block's heading gives its address and type, so its rows stay narrow without them.
    pub fn address(self, slot: &Slot) -> Cell {
        let shown = slot.address.filter(|_| !self.in_block());
        Cell::new(shown.iter().map(|&address| Run::dim(self.layout.show(address))).collect())
    }

    pub fn name(self, slot: &Slot, indent: &str) -> Cell {
        let by_role = match slot.role {
            Role::Temporary if slot.content == Content::Padding => "spare room",
            _ if slot.content == Content::Padding => "padding",
            Role::ReturnAddress => "return address",
            Role::SavedFp => "saved FP",
            Role::Result => "result",
            Role::Temporary => "temporary",
            _ => "",
        };
        let dim = slot.out_of_scope || !by_role.is_empty();
        let name = if slot.name.is_empty() { by_role } else { &slot.name };
        let dot = if slot.role == Role::Field && !indent.is_empty() && !dim { "." } else { "" };
        let text = format!("{indent}{dot}{}", clip(name, NAME_COLUMNS));
        let mut runs = vec![Run::new(text, if dim { Ink::Dim } else { Ink::Plain })];
        let is_group = matches!(slot.content, Content::Group { .. });
        let typed = if self.in_block() { is_group } else { slot.role != Role::Element };
        if typed && !slot.name.is_empty() && !slot.type_name.is_empty() {
            runs.push(Run::dim(format!(": {}", clip(&slot.type_name, TYPE_COLUMNS))));
        }
        Cell::new(runs)
    }

    fn in_block(self) -> bool {
        matches!(self.owner, Owner::Block(_))
    }

    fn add<'a>(self, slot: &'a Slot, indent: &str, lines: &mut Vec<Line<'a>>) {
        if strips::add(self, slot, indent, lines) {
            return;
        }
        let mut line = Line::of([self.address(slot), self.name(slot, indent), value(slot)]);
        line.slot = Some(slot);
        line.places.extend(Place::of(slot, None));
        let Content::Group { slots: parts, .. } = &slot.content else {
            return lines.push(line);
        };
        let mut indent = indent.to_owned();
        if !(slot.name.is_empty() && self.in_block()) {
            line.row.cells[0] = Cell::default();
            line.row.fill = Some(Fill::Grey);
            lines.push(line);
            indent.push(' ');
        }
        let mut parts: Vec<_> = parts.iter().collect();
        if self.falling {
            parts.reverse();
        }
        parts.into_iter().for_each(|part| self.add(part, &indent, lines));
    }
}

/// A slot's value, with what is to be said about it.
pub fn value(slot: &Slot) -> Cell {
    let mut cell = bare_value(slot);
    let dangling = matches!(&slot.content, Content::Pointer(pointer) if pointer.dangling);
    let notes = [
        (dangling, "(dangling)", Ink::Red),
        (!slot.note.is_empty(), &slot.note, Ink::Dim),
        (slot.out_of_scope, "out of scope", Ink::Dim),
        (slot.faulting, "✗ fault", Ink::Red),
    ];
    for (_, note, ink) in notes.into_iter().filter(|&(applies, ..)| applies) {
        cell.runs.push(Run::new(format!(" {}", clip(note, VALUE_COLUMNS)), ink));
    }
    cell
}

pub fn bare_value(slot: &Slot) -> Cell {
    let mut run = match &slot.content {
        Content::Uninitialized => Run::dim("?"),
        Content::Gone => Run::dim("—"),
        Content::Value(text) => Run::plain(clip(text, VALUE_COLUMNS)),
        Content::Pointer(pointer) => {
            let ink = match pointer.dangling {
                true => Ink::Red,
                false if slot.changed => Ink::Plain,
                false => Ink::Blue,
            };
            Run::new(format!("→ {}", clip(&pointer.target, VALUE_COLUMNS)), ink)
        }
        Content::Group { shape: Shape::Union, .. } => Run::dim("shared bytes"),
        Content::Group { slots, summary, .. } if slots.is_empty() => {
            Run::plain(clip(summary, VALUE_COLUMNS))
        }
        Content::Group { .. } => Run::default(),
        Content::Padding => Run::dim(counted(slot.size, "byte")),
        Content::Folded(count) => Run::dim(words::folded(
            *count,
            match slot.role {
                Role::Element => "element",
                Role::Field => "field",
                Role::ReturnAddress => "call",
                _ => "variable",
            },
        )),
    };
    if slot.out_of_scope {
        run.ink = Ink::Dim;
    }
    let fill = match slot.content {
        _ if slot.faulting => Some(Fill::Fault),
        Content::Group { .. } => None,
        _ if slot.changed => Some(Fill::Changed),
        Content::Uninitialized | Content::Padding => Some(Fill::Grey),
        _ => None,
    };
    run.bold = matches!(fill, Some(Fill::Changed | Fill::Fault));
    Cell { runs: vec![run], fill }
}
