//! Slots as rows of address, name and value.

use stackbook_snapshot::{Address, Content, Layout, Owner, Pointer, Role, Shape, Slot, View};
use stackbook_source::counted;

use super::across::Across;
use super::forms::Form;
use super::{CAPTION, Cell, Fill, Ink, Row, Run, fields, strips};
use crate::words::{self, clip};

pub const NAME_COLUMNS: usize = 32;
const TYPE_COLUMNS: usize = 20;
pub const VALUE_COLUMNS: usize = 56;

/// A row, with what arrows and the stack registers need to know about it.
#[derive(Clone, Debug, Default)]
pub struct Line<'a> {
    pub row: Row,
    /// The slot that this row shows or heads.
    pub slot: Option<&'a Slot>,
    /// The memory that an arrow can point at here.
    pub places: Vec<Place>,
    /// The pointers whose arrows leave from here.
    pub links: Vec<Link<'a>>,
    /// The table breaks after this row, so that arrows can reach its strip from below.
    pub open_below: bool,
    /// How many rows over its strip are its indices and captions, on which arrows may come down.
    pub captions: usize,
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

#[derive(Clone, Copy, Debug)]
pub struct Link<'a> {
    pub slot: &'a Slot,
    pub pointer: &'a Pointer,
    /// Which cell of the row's strip, if not the whole row.
    pub cell: Option<usize>,
}

/// Turns the slots of one owner into lines.
#[derive(Clone, Copy)]
pub struct Rows<'s> {
    pub layout: &'s Layout,
    pub view: View,
    pub across: &'s Across,
    pub owner: Owner,
    /// Addresses fall down the page, so the parts of a slot are listed last first.
    pub falling: bool,
    /// That of the block that they are in.
    pub form: Form,
}

impl<'a> Line<'a> {
    /// A row with one cell across the table.
    pub fn across(runs: Vec<Run>, fill: Option<Fill>) -> Line<'a> {
        Line {
            row: Row { cells: vec![Cell::new(runs)], fill, ..Row::default() },
            ..Line::default()
        }
    }

    pub fn heading(runs: Vec<Run>, fill: Fill) -> Line<'a> {
        let mut line = Line::across(runs, Some(fill));
        line.row.heading = true;
        line
    }

    pub fn of(cells: [Cell; 3]) -> Line<'a> {
        Line { row: Row { cells: cells.into(), ..Row::default() }, ..Line::default() }
    }

    /// Notes that a cell of its strip shows this slot.
    pub fn add_slot(&mut self, slot: &'a Slot, cell: usize) {
        self.places.extend(Place::of(slot, Some(cell)));
        self.links.extend(Link::of(slot, Some(cell)));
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

impl<'a> Link<'a> {
    pub fn of(slot: &'a Slot, cell: Option<usize>) -> Option<Link<'a>> {
        Some(Link { slot, pointer: slot.pointer()?, cell })
    }
}

impl Rows<'_> {
    pub fn lines<'a>(self, slots: impl IntoIterator<Item = &'a Slot>) -> Vec<Line<'a>> {
        let mut lines = Vec::new();
        slots.into_iter().for_each(|slot| self.add(slot, "", &mut lines));
        lines
    }

    pub fn shows_machine(self) -> bool {
        self.view == View::Machine
    }

    /// Whether parts go side by side, and a pointer is only a dot with an arrow.
    pub fn is_compact(self) -> bool {
        self.view == View::Simple && !self.across.is_text
    }

    pub fn in_block(self) -> bool {
        matches!(self.owner, Owner::Block(_))
    }

    /// A block's heading gives its address and type, so its rows stay narrow without them.
    pub fn address(self, slot: &Slot) -> Cell {
        let shown = slot.address.filter(|_| self.shows_machine() && !self.in_block());
        Cell::new(shown.iter().map(|&address| Run::dim(self.layout.show(address))).collect())
    }

    pub fn name(self, slot: &Slot, indent: &str) -> Cell {
        // Brackets tell the one-word roles from variables of the same name.
        let by_role = match (slot.role, &slot.content) {
            (Role::Temporary, Content::Padding) => "spare room",
            (_, Content::Padding) => "padding",
            (Role::ReturnAddress, _) => "return address",
            (Role::SavedFp, _) => "saved FP",
            (Role::Result, _) => "(result)",
            (Role::Temporary, _) => "(temporary)",
            (_, Content::Group { shape: Shape::Union, .. }) if slot.name.is_empty() => "union",
            _ => "",
        };
        let dim = slot.out_of_scope || slot.shadowed || !by_role.is_empty() || slot.is_fold();
        let name = if slot.name.is_empty() { by_role } else { &slot.name };
        let is_member = slot.role == Role::Field && !indent.is_empty() && !name.is_empty();
        let text =
            [indent, if is_member && !dim { "." } else { "" }, &clip(name, NAME_COLUMNS)].concat();
        let mut runs = vec![Run::new(text, if dim { Ink::Dim } else { Ink::Plain })];
        let is_group = matches!(slot.content, Content::Group { .. });
        let typed = if self.in_block() { is_group } else { slot.role != Role::Element };
        let is_spelled =
            slot.name.strip_suffix(&slot.type_name).is_some_and(|it| it.ends_with(" as "));
        if typed && self.shows_machine() && !(slot.name.is_empty() || is_spelled) {
            let type_name = Some(clip(&slot.type_name, TYPE_COLUMNS)).filter(|it| !it.is_empty());
            runs.extend(type_name.map(|it| Run::dim(format!(": {it}"))));
        }
        runs.extend(slot.shadowed.then(|| Run::dim(" (shadowed)").small()));
        Cell::new(runs)
    }

    /// A slot's value, with what is to be said about it.
    pub fn value(self, slot: &Slot) -> Cell {
        // The links of these leave by either end of their rows, and a dot would be in the way of one.
        let has_dot = self.is_compact() && !matches!(self.form, Form::Tree | Form::TwoWay);
        let mut cell = if has_dot { dotted_value(slot) } else { bare_value(slot) };
        if has_dot && slot.role == Role::Element && !slot.faulting {
            cell = struck(cell, slot);
        }
        cell.at = self.pickable(slot);
        if !cell.spoken.is_empty() {
            return cell;
        }
        for run in cell.runs.iter_mut().filter(|run| run.ink == Ink::Blue && self.across.is_crowded)
        {
            run.ink = Ink::Plain;
        }
        let number = self.number(slot).filter(|_| self.across.is_text || !self.in_block());
        cell.runs.splice(..0, number.map(|number| Run::dim(number + " ")));
        let when = |applies: bool, note| if applies { note } else { "" };
        let notes = [
            (when(slot.pointer().is_some_and(|pointer| pointer.dangling), "(dangling)"), Ink::Red),
            (slot.remark(), Ink::Dim),
            (when(!slot.stale.is_empty(), "stale"), Ink::Dim),
            (when(slot.out_of_scope, "out of scope"), Ink::Dim),
            (when(slot.faulting, "✗ fault"), Ink::Red),
        ];
        for (note, ink) in notes.into_iter().filter(|(note, _)| !note.is_empty()) {
            cell.runs.push(Run::new(format!(" {}", clip(note, VALUE_COLUMNS)), ink));
        }
        cell
    }

    pub fn pickable(self, slot: &Slot) -> Option<(Address, u64)> {
        let has_value = matches!(slot.content, Content::Value(_) | Content::Pointer(_));
        let is_living =
            !(slot.out_of_scope || matches!(self.owner, Owner::Ghost(_) | Owner::Literal));
        let is_pickable = self.across.is_pickable && has_value && is_living;
        slot.address.filter(|_| is_pickable && !slot.role.is_machinery()).map(|at| (at, slot.size))
    }

    /// The number that a pointer is.
    fn number(self, slot: &Slot) -> Option<String> {
        let pointer = slot.pointer().filter(|_| self.shows_machine() && slot.address.is_some())?;
        Some(self.layout.show(pointer.address))
    }

    fn add<'a>(self, slot: &'a Slot, indent: &str, lines: &mut Vec<Line<'a>>) {
        if strips::add(self, slot, indent, lines) {
            return;
        }
        let mut line = Line::of([self.address(slot), self.name(slot, indent), self.value(slot)]);
        line.slot = Some(slot);
        line.places.extend(Place::of(slot, None));
        line.links.extend(Link::of(slot, None));
        let Content::Group { slots: parts, shape, .. } = &slot.content else {
            lines.push(line);
            // Beside a node's pointer, its number would double the node's width.
            let is_field = self.shows_machine() && self.in_block() && slot.role != Role::Element;
            let has_room = !(self.across.is_text || self.across.is_crowded);
            // The rows of neighbours must be level, whichever of them are null.
            let is_level = self.form == Form::TwoWay
                && (fields::is_previous(&slot.name) || fields::is_next(&slot.name));
            if is_field
                && has_room
                && slot.address.is_some()
                && (is_level || self.across.ever_points(self.owner, slot))
            {
                let number = self.number(slot).map(|number| Run::dim(number).small());
                let fill = lines.last().and_then(|line| line.row.value(None)?.fill);
                let number = Cell { fill, ..Cell::new(number.into_iter().collect()) };
                let mut line = Line::of([Cell::default(), Cell::default(), number]);
                (line.row.joined, line.row.height) = (true, CAPTION);
                lines.push(line);
            }
            return;
        };
        let mut indent = indent.to_owned();
        if !slot.name.is_empty() || *shape == Shape::Union || !self.in_block() {
            line.row.cells[0] = Cell::default();
            if self.is_compact() && line.row.cells[2].width() == 0 {
                line.row.cells = vec![self.name(slot, &indent)];
            }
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

/// In a box, a null pointer is a stroke.
pub fn struck(cell: Cell, slot: &Slot) -> Cell {
    let text = if let Content::Value(text) = &slot.content { text } else { &slot.each };
    match text.as_str() {
        "NULL" | "null" => Cell { is_null: true, runs: Vec::new(), ..cell },
        _ => cell,
    }
}

/// As [`bare_value`], but a pointer's cell is left empty for the dot of its arrow, and a null is dim.
pub fn dotted_value(slot: &Slot) -> Cell {
    let mut cell = bare_value(slot);
    if fields::is_null(slot) && cell.fill.is_none() {
        cell.runs.iter_mut().for_each(|run| run.ink = Ink::Dim);
    }
    match slot.pointer() {
        Some(pointer) if !matches!(pointer.owner, Owner::Nowhere | Owner::Code) => {
            let dangling = if pointer.dangling { " (dangling)" } else { "" };
            Cell { spoken: Run::joined(&cell.runs) + dangling, runs: Vec::new(), ..cell }
        }
        _ => cell,
    }
}

pub fn bare_value(slot: &Slot) -> Cell {
    let mut run = match &slot.content {
        Content::Uninitialized if slot.stale.is_empty() => Run::dim("?"),
        Content::Uninitialized => Run::dim(format!("?{}", clip(&slot.stale, VALUE_COLUMNS))),
        Content::Gone => Run::dim("—"),
        Content::Outside => Run::new("outside", Ink::Red),
        Content::Value(text) => Run::plain(clip(text, VALUE_COLUMNS)),
        Content::Blank { answers, columns } => {
            let answers = answers.iter().map(|answer| words::clean(answer)).collect();
            return Cell { answers, ..Cell::new(vec![Run::plain("_".repeat(*columns))]) };
        }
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
        Content::Folded(_) if !slot.each.is_empty() => {
            Run::dim(format!("all {}", clip(&slot.each, VALUE_COLUMNS)))
        }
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
    Cell { fill, ..Cell::new(vec![run]) }
}
