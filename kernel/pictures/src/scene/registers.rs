//! SP and FP beside the rows that they point at, and the chain of saved FPs.

use stackbook_snapshot::{Address, Growth, Owner, Role, Snapshot};

use super::panels::{self, Panel, Zone};
use super::placing::Placed;
use super::rows::{Line, Place};
use super::{Arrow, Border, Cell, Fill, GRID, Ink, Item, Label, Point, Run};

/// How far the chain stands out from the left of the stack.
const CHAIN: i32 = 2 * GRID;

/// Notes in their rows where the registers point.
pub fn mark(snapshot: &Snapshot, panels: &mut [Panel]) {
    let [fp, sp] = [snapshot.fp, snapshot.sp].map(|register| stack_row(panels, register?));
    let marks = [(fp, "FP ►"), (sp, if fp == sp { "FP SP ►" } else { "SP ►" })];
    for (row, text) in marks {
        if let Some((panel, line)) = row {
            panels[panel].lines[line].row.registers = text;
        }
    }
}

/// The registers' labels, and an arrow from each saved FP to the row whose address it holds.
pub fn items(snapshot: &Snapshot, panels: &[Panel], placed: &[Placed]) -> Vec<Item> {
    let mut items = Vec::new();
    for (panel, place) in panels.iter().zip(placed).filter(|(it, _)| it.zone == Zone::Stack) {
        let frame = snapshot.frames().find(|it| panel.owner == Owner::Frame(it.depth));
        let callers = frame.and_then(|frame| stack_row(panels, frame.saved_fp?));
        for (line, row) in panel.lines.iter().zip(&place.rows) {
            let is_saved_fp = line.slot.is_some_and(|slot| slot.role == Role::SavedFp);
            let to = callers.filter(|_| is_saved_fp).map(|(at, line)| placed[at].rows[line]);
            let to = to.filter(|to| to != row);
            if let Some(to) = to {
                // Each link leaves and arrives off the middle, so that it is apart from the next.
                let lean = (to.y - row.y).signum() * 4;
                let (start, end) = (row.centre().y + 1 + lean, to.centre().y + 1 - lean);
                let corners = [(0, start), (CHAIN, start), (CHAIN, end), (0, end)];
                let points = corners.map(|(out, y)| Point { x: row.x - out, y }).into();
                let target = usize::MAX - items.len();
                let (dots, ink) = (Vec::new(), Ink::Dim);
                items.push(Item::Arrow(Arrow { points, dots, ink, has_head: true, target }));
            }
            if !line.row.registers.is_empty() {
                let label = Label::new(row.corner(), vec![Run::plain(line.row.registers).bold()]);
                let clear = if to.is_some() { CHAIN } else { 0 } + 5;
                let by = Point { x: -label.bounds().width - clear, y: (row.height - 17) / 2 };
                items.push(Item::Label(Label { is_unspoken: true, ..label }).moved(by));
            }
        }
    }
    items
}

/// What lies past the newest frame: the place that SP points at if no slot is there, and the limit.
pub fn stack_end<'a>(snapshot: &Snapshot, panels: &[Panel]) -> Option<Panel<'a>> {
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
    if panels::is_flipped(snapshot) {
        lines.reverse();
    }
    let panel = Panel { border: Border::Dotted, ..Panel::new(Zone::Stack, Owner::Nowhere, lines) };
    (!panel.lines.is_empty()).then_some(panel)
}

/// The innermost row of the stack that holds an address. Of two alike, the newer frame's wins.
fn stack_row(panels: &[Panel], address: Address) -> Option<(usize, usize)> {
    let holding = stack_places(panels).filter(|(_, place)| place.holds(address));
    let newest = |(panel, line): (usize, usize)| std::cmp::Reverse((panels[panel].owner, line));
    holding.min_by_key(|&(row, place)| (place.size, newest(row))).map(|(row, _)| row)
}

fn stack_places(panels: &[Panel]) -> impl Iterator<Item = ((usize, usize), Place)> {
    let stack = panels.iter().enumerate().filter(|(_, panel)| panel.zone == Zone::Stack);
    stack.flat_map(|(at, panel)| {
        let lines = panel.lines.iter().enumerate();
        lines.flat_map(move |(row, line)| line.places.iter().map(move |&place| ((at, row), place)))
    })
}
