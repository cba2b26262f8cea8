//! SP and FP beside the rows that they point at, the chain of saved FPs, and the gaps in frames.

use stackbook_snapshot::{Address, Frame, Growth, Owner, Role, Snapshot};
use stackbook_source::counted;

use super::panels::{self, Panel, Zone};
use super::placing::Placed;
use super::rows::{Line, Place};
use super::{Arrow, Border, CAPTION, Cell, Fill, GRID, Ink, Item, Label, Point, Rect, Run};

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

/// The chain of saved FPs, and outside it the names of the registers.
pub fn items(snapshot: &Snapshot, panels: &[Panel], placed: &[Placed]) -> Vec<Item> {
    let chain = chain(snapshot, panels, placed);
    let apart = if chain.is_empty() { 5 } else { CHAIN + 3 };
    let rows = panels.iter().zip(placed).flat_map(|(panel, at)| panel.lines.iter().zip(&at.rows));
    let label = |(line, row): (&Line, &Rect)| {
        let label = Label::new(row.corner(), vec![Run::plain(line.row.registers).bold()]);
        let by = Point { x: -label.bounds().width - apart, y: (row.height - 17) / 2 };
        Item::Label(Label { is_unspoken: true, ..label }).moved(by)
    };
    let labels = rows.filter(|(line, _)| !line.row.registers.is_empty()).map(label);
    labels.chain(chain.into_iter().map(Item::Arrow)).collect()
}

/// An arrow from each saved FP to the row whose address it is.
fn chain(snapshot: &Snapshot, panels: &[Panel], placed: &[Placed]) -> Vec<Arrow> {
    let link = |(index, panel): (usize, &Panel)| {
        let frame = snapshot.frames().find(|it| panel.owner == Owner::Frame(it.depth))?;
        let line =
            panel.lines.iter().position(|it| it.slot.is_some_and(|it| it.role == Role::SavedFp))?;
        let (to, to_line) = stack_row(panels, frame.saved_fp?).filter(|&it| it != (index, line))?;
        let (from, to) = (placed[index].rows[line], placed[to].rows[to_line]);
        // Each link leaves by one half of its row, and the one before arrives at the other.
        let (start, end) = match to.y < from.y {
            true => (from.y + 5, to.bottom() - 6),
            false => (from.bottom() - 4, to.y + 7),
        };
        let corners = [(0, start), (CHAIN, start), (CHAIN, end), (0, end)];
        let points = corners.map(|(out, y)| Point { x: from.x - out, y }).into();
        let dots = vec![Point { x: from.x, y: start }];
        Some(Arrow { points, dots, ink: Ink::Dim, has_head: true, target: usize::MAX - index })
    };
    panels.iter().enumerate().filter(|(_, it)| it.zone == Zone::Stack).filter_map(link).collect()
}

/// `lines` has those of each of a frame's slots. This puts a thin one wherever the next slot, or
/// the next frame, does not start where a slot ends.
pub fn mark_gaps(snapshot: &Snapshot, owner: Owner, frame: &Frame, lines: &mut Vec<Vec<Line>>) {
    if snapshot.fp.is_none()
        || frame.slots.iter().any(|slot| slot.address.is_none() || slot.size == 0)
    {
        return;
    }
    let depth = if owner == Owner::TopLevel { 0 } else { frame.depth + 1 };
    let called = snapshot.frames().find(|it| it.depth == depth).and_then(|it| it.slots.first());
    for (at, slot) in frame.slots.iter().enumerate().rev() {
        let Some(next) = frame.slots.get(at + 1).or(called) else { continue };
        let (low, high) =
            if snapshot.layout.growth == Growth::Down { (next, slot) } else { (slot, next) };
        let gap =
            high.address.zip(low.address).and_then(|(high, at)| high.checked_sub(at + low.size));
        if let Some(gap @ 1..) = gap {
            let mut line = Line::across(
                vec![Run::dim(format!("gap of {}", counted(gap, "byte"))).small()],
                Some(Fill::Grey),
            );
            line.row.height = CAPTION;
            lines.insert(at + 1, vec![line]);
        }
    }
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
