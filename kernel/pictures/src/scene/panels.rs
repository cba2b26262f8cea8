//! A snapshot as panels: the tables of a picture, before they have places.

use stackbook_snapshot::{
    Address, Block, BlockState, Collection, Frame, Ghost, Growth, Owner, Slot, Snapshot, StackEntry,
};
use stackbook_source::counted;

use super::rows::{Aims, Line, Place, Rows};
use super::{Border, Cell, Fill, Ink, Run, listing};
use crate::words::{self, clip};

/// The number under which the heap's fold is placed as if it were a block.
pub const HEAP_FOLD: u64 = u64::MAX;
const TITLE_COLUMNS: usize = 44;

#[derive(Clone, Debug)]
pub struct Panel<'a> {
    pub zone: Zone,
    /// Pointers with this owner lead here.
    pub owner: Owner,
    /// It stands for the frames or blocks that are left out.
    pub is_fold: bool,
    pub lines: Vec<Line<'a>>,
    pub border: Border,
}

/// The parts of a picture, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Zone {
    Code,
    Static,
    Literals,
    Stack,
    Ghosts,
    Link,
    Heap,
}

/// SP, FP or both, and the row that they point at.
pub struct Marker {
    pub panel: usize,
    pub line: usize,
    pub text: &'static str,
}

/// In reading order.
pub fn panels<'a>(snapshot: &'a Snapshot, aims: &Aims) -> Vec<Panel<'a>> {
    let rows = |owner| {
        let on_stack = matches!(owner, Owner::TopLevel | Owner::Frame(_) | Owner::Ghost(_));
        let falling = on_stack && snapshot.layout.growth == Growth::Down;
        Rows { layout: &snapshot.layout, aims, owner, falling }
    };
    let bare = |zone, owner, slots: &'a [Slot]| Panel::new(zone, owner, rows(owner).lines(slots));
    let mut panels = vec![code(snapshot), bare(Zone::Static, Owner::Static, &snapshot.statics)];
    let literals = snapshot.literals.chunks(1);
    panels.extend(literals.map(|literal| bare(Zone::Literals, Owner::Literal, literal)));
    let top_level = snapshot.top_level.iter().filter(|frame| !frame.slots.is_empty());
    panels.extend(top_level.map(|top| frame(top, rows(Owner::TopLevel))));
    let first_call = panels.len();
    panels.extend(snapshot.stack.iter().map(|entry| match entry {
        StackEntry::Frame(call) => frame(call, rows(Owner::Frame(call.depth))),
        StackEntry::Folded { count, function } => {
            let text = words::folded_frames(*count, function.as_deref());
            fold(Zone::Stack, Owner::Nowhere, &text)
        }
    }));
    if snapshot.layout.growth == Growth::Fixed {
        panels.extend(snapshot.idle_frames.iter().map(|frame| idle(frame, rows(Owner::Nowhere))));
        let address = |panel: &Panel| panel.lines.iter().find_map(|line| line.slot?.address);
        panels[first_call..].sort_by_key(address);
    }
    panels.extend(stack_end(snapshot, &panels));
    panels.extend(snapshot.ghosts.iter().map(|left| ghost(left, rows(Owner::Ghost(left.number)))));
    panels.push(bare(Zone::Link, Owner::Nowhere, &snapshot.link_stack));
    panels.extend(snapshot.heap.iter().map(|heap| block(heap, rows(Owner::Block(heap.number)))));
    if snapshot.folded_blocks > 0 {
        let text = words::folded(snapshot.folded_blocks, "block");
        panels.push(fold(Zone::Heap, Owner::Block(HEAP_FOLD), &text));
    }
    panels.retain(|panel| !panel.lines.is_empty());
    panels
}

/// The zones that get a heading. With the code segment, all four segments do, even if empty.
pub fn zones(snapshot: &Snapshot, panels: &[Panel]) -> Vec<Zone> {
    let mut zones: Vec<_> = panels.iter().map(|panel| panel.zone).collect();
    if !snapshot.code.is_empty() {
        zones.extend([Zone::Static, Zone::Stack, Zone::Heap]);
    }
    zones.sort();
    zones.dedup();
    zones
}

pub fn markers(snapshot: &Snapshot, panels: &[Panel]) -> Vec<Marker> {
    let row = |register: Option<Address>| stack_row(panels, register?);
    let marker = |(panel, line), text| Marker { panel, line, text };
    match (row(snapshot.fp), row(snapshot.sp)) {
        (Some(fp), Some(sp)) if fp == sp => vec![marker(fp, "FP SP ►")],
        (fp, sp) => {
            let each = [fp.map(|fp| marker(fp, "FP ►")), sp.map(|sp| marker(sp, "SP ►"))];
            each.into_iter().flatten().collect()
        }
    }
}

impl<'a> Panel<'a> {
    fn new(zone: Zone, owner: Owner, lines: Vec<Line<'a>>) -> Panel<'a> {
        Panel { zone, owner, is_fold: false, lines, border: Border::Solid }
    }
}

impl Zone {
    /// Its name, and a remark that goes beside it.
    pub fn heading(self, snapshot: &Snapshot, panels: &[Panel]) -> Vec<Run> {
        let (name, remark) = match (self, snapshot.layout.growth) {
            (Zone::Code, _) => ("Code", ""),
            (Zone::Static, _) => ("Static data", ""),
            (Zone::Literals, _) => ("String literals", "read-only"),
            (Zone::Stack, Growth::Down) => ("Stack", "grows to lower addresses ↓"),
            (Zone::Stack, Growth::Up) => ("Stack", "grows to higher addresses ↓"),
            (Zone::Stack, Growth::Fixed) => ("Frames", "one per function, at fixed addresses"),
            (Zone::Ghosts, _) => ("No longer on the stack", ""),
            (Zone::Link, _) => ("Link stack", ""),
            (Zone::Heap, _) => ("Heap", ""),
        };
        let remark = if panels.iter().any(|panel| panel.zone == self) { remark } else { "empty" };
        let remark = (!remark.is_empty()).then(|| Run::dim(format!("  {remark}")));
        std::iter::once(Run::plain(name).bold()).chain(remark).collect()
    }
}

fn heading<'a>(runs: Vec<Run>, fill: Fill) -> Line<'a> {
    let mut line = Line::across(runs, Some(fill));
    line.row.heading = true;
    line
}

fn fold<'a>(zone: Zone, owner: Owner, text: &str) -> Panel<'a> {
    let line =
        Line::across(listing::prose(&clip(text, 2 * TITLE_COLUMNS), usize::MAX).concat(), None);
    Panel { is_fold: true, border: Border::Dotted, ..Panel::new(zone, owner, vec![line]) }
}

fn code<'a>(snapshot: &Snapshot) -> Panel<'a> {
    let lines = snapshot.code.iter().map(|function| {
        let address = function.addresses.start;
        let size = function.addresses.end.saturating_sub(address);
        let cells = [
            Run::dim(snapshot.layout.show(address)),
            Run::plain(clip(&function.name, TITLE_COLUMNS)),
            Run::dim(counted(size, "byte")),
        ];
        Line {
            places: vec![Place { address, size, cell: None, past_end: false }],
            ..Line::of(cells.map(|run| Cell::new(vec![run])))
        }
    });
    Panel::new(Zone::Code, Owner::Code, lines.collect())
}

fn frame<'a>(frame: &'a Frame, rows: Rows) -> Panel<'a> {
    let names = [&frame.title, &frame.function];
    let title = names.into_iter().find(|name| !name.is_empty()).map_or("top level", |name| name);
    let mut runs = vec![Run::plain(clip(title, TITLE_COLUMNS)).bold()];
    if let Some(result) = &frame.returning {
        let result = Run::plain(format!("returns {}", clip(result, TITLE_COLUMNS)));
        runs.extend([Run::plain("  "), Run { mark: Some(Fill::Changed), ..result }]);
    }
    let mut lines = vec![heading(runs, Fill::Stack)];
    lines.extend(rows.lines(&frame.slots));
    Panel::new(Zone::Stack, rows.owner, lines)
}

fn idle<'a>(frame: &'a Frame, rows: Rows) -> Panel<'a> {
    let title = Run::dim(clip(&frame.function, TITLE_COLUMNS)).bold();
    let mut lines = vec![heading(vec![title, Run::dim("  not running")], Fill::Grey)];
    lines.extend(rows.lines(&frame.slots));
    Panel::new(Zone::Stack, rows.owner, lines)
}

fn ghost<'a>(ghost: &'a Ghost, rows: Rows) -> Panel<'a> {
    let name = if ghost.function.is_empty() { "top level" } else { &ghost.function };
    let title = vec![Run::dim(clip(name, TITLE_COLUMNS)).bold(), Run::new(" gone", Ink::Red)];
    let mut lines = vec![heading(title, Fill::Grey)];
    lines.extend(rows.lines(&ghost.slots));
    Panel { border: Border::Dotted, ..Panel::new(Zone::Ghosts, rows.owner, lines) }
}

fn block<'a>(block: &'a Block, rows: Rows) -> Panel<'a> {
    let (status, border, fill) = match (block.collection, block.state) {
        (Some(Collection::Marked), _) => (Run::plain("✓ marked"), Border::Heavy, Fill::Heap),
        (Some(Collection::Swept), _) => (Run::new("swept", Ink::Red), Border::Dotted, Fill::Fault),
        (_, BlockState::Freed) => (Run::new("freed", Ink::Red), Border::Dotted, Fill::Fault),
        _ if block.leaked => (Run::new("leaked", Ink::Red), Border::Dashed, Fill::Grey),
        (_, BlockState::Garbage) => (Run::plain("garbage"), Border::Dashed, Fill::Grey),
        _ if block.fresh => (Run::plain("new"), Border::Solid, Fill::Changed),
        _ => (Run::default(), Border::Solid, Fill::Heap),
    };
    let size = counted(block.size, "byte");
    let kind =
        clip(if block.type_name.is_empty() { &size } else { &block.type_name }, TITLE_COLUMNS);
    let title = vec![Run::plain(block.label()).bold(), Run::plain(format!(" {kind}"))];
    let mut address = vec![Run::dim(rows.layout.show(block.address))];
    if !status.text.is_empty() {
        address.push(Run { text: format!(" {}", status.text), ..status }.bold());
    }
    let mut lines = vec![heading(title, fill), heading(address, fill)];
    lines[1].row.joined = true;
    lines.extend(rows.lines(&block.slots));
    Panel { border, ..Panel::new(Zone::Heap, rows.owner, lines) }
}

/// What lies past the newest frame: the place that SP points at if no slot is there, and the limit.
fn stack_end<'a>(snapshot: &Snapshot, panels: &[Panel]) -> Option<Panel<'a>> {
    let line = |address, what: Run| {
        let shown = Cell::new(vec![Run::dim(snapshot.layout.show(address))]);
        Line {
            places: vec![Place { address, size: 1, cell: None, past_end: false }],
            ..Line::of([shown, Cell::new(vec![what]), Cell::default()])
        }
    };
    let mut lines = Vec::new();
    let places = || stack_places(panels).map(|(_, place)| place);
    let beyond = snapshot.sp.filter(|_| places().next().is_some()).and_then(|sp| {
        match snapshot.layout.growth {
            Growth::Down if places().all(|place| place.address > sp) => Some((sp, "top of stack")),
            Growth::Up if places().all(|place| place.address + place.size <= sp) => {
                Some((sp, "free"))
            }
            _ => None,
        }
    });
    lines.extend(beyond.map(|(sp, what)| line(sp, Run::dim(what))));
    if let Some(limit) = snapshot.stack_limit {
        let mut limit = line(limit, Run::new("stack limit", Ink::Red).bold());
        limit.row.fill = Some(Fill::Fault);
        limit.places.clear();
        lines.push(limit);
    }
    let panel = Panel { border: Border::Dotted, ..Panel::new(Zone::Stack, Owner::Nowhere, lines) };
    (!panel.lines.is_empty()).then_some(panel)
}

/// The innermost row of the stack that holds an address. Of two alike, the newer frame's wins.
fn stack_row(panels: &[Panel], address: Address) -> Option<(usize, usize)> {
    let holding = stack_places(panels).filter(|(_, place)| place.holds(address));
    holding.min_by_key(|&(row, place)| (place.size, std::cmp::Reverse(row))).map(|(row, _)| row)
}

fn stack_places(panels: &[Panel]) -> impl Iterator<Item = ((usize, usize), Place)> {
    let stack = panels.iter().enumerate().filter(|(_, panel)| panel.zone == Zone::Stack);
    stack.flat_map(|(at, panel)| {
        let lines = panel.lines.iter().enumerate();
        lines.flat_map(move |(row, line)| line.places.iter().map(move |&place| ((at, row), place)))
    })
}
