//! Finds the row or cell that each pointer leads to, and where its arrow may leave and arrive.

use stackbook_snapshot::{Aim, Owner, Pointer};

use super::panels::{Panel, Zone};
use super::plan::Placed;
use super::router::{Port, Wire};
use super::{Direction, GRID, Point, ROW, Rect};

/// More arrows than this would be a thicket, and too many bytes. The rest are shown in words only.
const MOST_ARROWS: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Target {
    panel: usize,
    line: usize,
    part: Landing,
    dangling: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Landing {
    /// The panel as a whole, by its first row.
    Whole,
    Row,
    Cell(usize),
    /// The edge of the row that faces the higher addresses.
    End,
}

/// The wires to route, and how many pointers are left without one for want of room.
pub fn wires(panels: &[Panel], placed: &[Placed], falling: bool) -> (Vec<Wire>, usize) {
    let (mut wires, mut targets) = (Vec::new(), Vec::new());
    for (panel, place) in panels.iter().zip(placed) {
        for (line, row) in panel.lines.iter().zip(&place.rows) {
            let Some(target) = line.pointer().and_then(|pointer| find(pointer, panels)) else {
                continue;
            };
            let known = targets.iter().position(|other| *other == target);
            wires.push(Wire {
                exits: sides(*row, 1, 0).into(),
                entries: entries(target, &panels[target.panel], &placed[target.panel], falling),
                target: known.unwrap_or(targets.len()),
                dangling: target.dangling,
            });
            targets.extend(known.is_none().then_some(target));
        }
    }
    let left_out = wires.len().saturating_sub(MOST_ARROWS);
    wires.truncate(MOST_ARROWS);
    (wires, left_out)
}

fn find(pointer: &Pointer, panels: &[Panel]) -> Option<Target> {
    let target = |panel, line, part| Target { panel, line, part, dangling: pointer.dangling };
    let owned = || panels.iter().enumerate().filter(|(_, panel)| panel.owner == pointer.owner);
    let places = || {
        owned().flat_map(|(at, panel)| {
            let lines = panel.lines.iter().enumerate();
            lines
                .flat_map(move |(row, line)| line.places.iter().map(move |place| (at, row, *place)))
        })
    };
    let slot = match (pointer.owner, pointer.aim) {
        (Owner::Nowhere, _) => return None,
        (Owner::Block(_), Aim::Whole) => None,
        (_, Aim::PastEnd) => {
            let ending = places().filter(|(.., place)| {
                place.address + place.size == pointer.address
                    && (place.past_end || place.cell.is_none())
            });
            let innermost = ending.min_by_key(|(.., place)| place.size);
            innermost.map(|(at, row, place)| {
                target(at, row, place.cell.map_or(Landing::End, Landing::Cell))
            })
        }
        _ => {
            let holding = places().filter(|(.., place)| place.holds(pointer.address));
            let best = holding.min_by_key(|(.., place)| {
                let exact = (place.address, place.size) == (pointer.address, pointer.size);
                (!exact, place.size, place.cell.is_none())
            });
            best.map(|(at, row, place)| {
                let cell = place.cell.filter(|_| panels[at].lines[row].open_below);
                target(at, row, cell.map_or(Landing::Row, Landing::Cell))
            })
        }
    };
    let zone = match pointer.owner {
        Owner::Block(_) => Zone::Heap,
        Owner::Frame(_) => Zone::Stack,
        Owner::TopLevel | Owner::Ghost(_) => Zone::Ghosts,
        _ => return slot,
    };
    let fold = || panels.iter().position(|panel| panel.is_fold && panel.zone == zone);
    slot.or_else(|| {
        Some(target(owned().next().map(|(at, _)| at).or_else(fold)?, 0, Landing::Whole))
    })
}

fn entries(target: Target, panel: &Panel, placed: &Placed, falling: bool) -> Vec<Port> {
    let row = placed.rows[target.line];
    let any_side = || [sides(row, 1, 0), sides(row, 0, 4), sides(row, 2, 4)].concat();
    match target.part {
        Landing::Row => any_side(),
        Landing::Whole if panel.zone != Zone::Heap => any_side(),
        Landing::Whole => {
            // Structures read to the right and downwards, so arrows are best coming that way.
            let [right, left] = sides(row, 1, 0);
            let mut ports = vec![left, Port { cost: 20, ..right }];
            ports.extend(along(row, Direction::Up, 1));
            let headings = placed.rows.iter().zip(&panel.lines).filter(|(_, line)| line.row.joined);
            ports.extend(headings.flat_map(|(row, _)| sides(*row, 1, 24)));
            // From below, an arrow would seem to mean one element of a strip.
            let last = placed.rows.last().zip(panel.lines.last());
            let last = last.filter(|(_, line)| line.row.strip.is_none());
            ports.extend(last.into_iter().flat_map(|(row, _)| along(*row, Direction::Down, 16)));
            ports
        }
        Landing::End => {
            let on_stack = matches!(panel.zone, Zone::Stack | Zone::Ghosts);
            sides(row, if falling && on_stack { 0 } else { 2 }, 0).into()
        }
        Landing::Cell(index) => {
            let width =
                placed.tables.first().and_then(|table| table.columns.last()).map_or(0, |&it| it);
            let column = Rect { x: row.right() - width, width, ..row };
            let strip = panel.lines[target.line].row.strip.as_ref();
            along(strip.map_or(column, |strip| strip.cell(index, column)), Direction::Down, 0)
        }
    }
}

/// The two ends of one of a row's three tracks.
fn sides(row: Rect, track: i32, cost: u32) -> [Port; 2] {
    let y = row.y / GRID + track;
    [
        Port { cell: Point { x: row.right() / GRID, y }, outward: Direction::Right, cost },
        Port { cell: Point { x: row.x / GRID - 1, y }, outward: Direction::Left, cost },
    ]
}

/// Ports along the top or bottom of a box, best at its middle.
fn along(rect: Rect, outward: Direction, cost: u32) -> Vec<Port> {
    let y = if outward == Direction::Up { rect.y / GRID - 1 } else { (rect.y + ROW) / GRID };
    let middle = (rect.x + rect.width / 2) / GRID;
    let port = |x: i32| Port { cell: Point { x, y }, outward, cost: cost + 3 * x.abs_diff(middle) };
    (rect.x / GRID + 1..rect.right() / GRID - 1).map(port).collect()
}
