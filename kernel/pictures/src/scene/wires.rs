//! Finds the row or cell that each pointer leads to, and where its arrow may leave and arrive.

use stackbook_snapshot::{Aim, Owner, Pointer};

use super::fields::{self, Branch};
use super::panels::{Panel, Zone};
use super::placing::Placed;
use super::router::{Port, Wire};
use super::rows::Link;
use super::{Direction, GRID, Point, Rect};

/// More arrows than this would be a thicket, and too many bytes. The rest are shown in words only.
pub const MOST_ARROWS: usize = 72;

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

/// A wire for each pointer whose target is drawn, in reading order.
pub fn wires(panels: &[Panel], placed: &[Placed], falling: bool) -> Vec<Wire> {
    let (mut wires, mut targets) = (Vec::new(), Vec::new());
    for (index, (panel, place)) in panels.iter().zip(placed).enumerate() {
        for (line, link) in panel.links() {
            let Some(target) = find(link.pointer, panels) else { continue };
            let known = targets.iter().position(|other| *other == target);
            let mut entries =
                entries(target, &panels[target.panel], &placed[target.panel], falling);
            // A child hangs by the middle of its top, unless its tree lies on its side.
            let hangs = placed[target.panel].rows[0].y > place.rows[line].bottom();
            if is_branch(panel, link)
                && target.part == Landing::Whole
                && hangs
                && panel.is_compact()
            {
                entries
                    .iter_mut()
                    .filter(|it| it.outward != Direction::Up || it.cost > 4)
                    .for_each(|it| it.cost += 90);
            }
            wires.push(Wire {
                source: (index, line, link.cell),
                exits: exits(panel, place, line, link),
                entries,
                target: known.unwrap_or(targets.len()),
                dangling: target.dangling,
            });
            targets.extend(known.is_none().then_some(target));
        }
    }
    wires
}

/// An arrow leaves a row of text by either end. From a dot it must cross no other cell.
fn exits(panel: &Panel, placed: &Placed, at: usize, link: Link) -> Vec<Port> {
    let (line, row) = (&panel.lines[at], placed.rows[at]);
    let [right, left] = sides(row, 0, 0);
    if line.row.value(link.cell).is_none_or(|cell| cell.spoken.is_empty()) && link.cell.is_none() {
        return vec![right, left];
    }
    let cell = placed.value(panel, at, link.cell);
    let middle = if link.cell.is_some() { cell.centre().x } else { cell.x + 5 * GRID / 2 };
    let track = Point { x: middle / GRID, y: cell.centre().y / GRID };
    let has_dot = line.row.value(link.cell).is_some_and(|cell| !cell.spoken.is_empty());
    let dot = has_dot.then_some(track);
    let below = Point { y: row.bottom() / GRID, ..track };
    let down = Port { cell: below, outward: Direction::Down, cost: 0, dot };
    // Both children of a node hang from its foot, so that a tree is symmetrical.
    let right =
        Port { dot, cost: if is_branch(panel, link) && line.open_below { 40 } else { 0 }, ..right };
    let ports = [
        (cell.right() == row.right(), right),
        (line.open_below || link.cell.is_some() && cell.right() < row.right(), down),
    ];
    ports.into_iter().filter_map(|(is_open, port)| is_open.then_some(port)).collect()
}

fn is_branch(panel: &Panel, link: Link) -> bool {
    panel.block.is_some_and(|block| fields::branch(block, link.slot) != Branch::None)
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
    let any_side = || [sides(row, 0, 0), sides(row, -1, 4), sides(row, 1, 4)].concat();
    match target.part {
        // At the far end of a strip, an arrow would seem to mean its last element.
        Landing::Row if panel.lines[target.line].row.strip.is_some() => {
            let dearer = |it: Port| Port {
                cost: it.cost + 60 * u32::from(it.outward == Direction::Right),
                ..it
            };
            any_side().into_iter().map(dearer).collect()
        }
        Landing::Row => any_side(),
        Landing::Whole if panel.zone != Zone::Heap => any_side(),
        Landing::Whole => heading(panel, placed),
        Landing::End => {
            let on_stack = matches!(panel.zone, Zone::Stack | Zone::Ghosts);
            sides(row, if falling && on_stack { -1 } else { 1 }, 0).into()
        }
        Landing::Cell(index) => {
            let cell = placed.value(panel, target.line, Some(index));
            if !panel.lines[target.line].is_under_indices {
                return along(cell, Direction::Down, 0);
            }
            // Where it starts, since that is where its record starts too, if it is the first.
            let start = Rect { width: GRID, ..cell };
            let above = Rect { y: placed.rows[target.line - 2].y, ..start };
            [along(start, Direction::Down, 0), along(above, Direction::Up, 0)].concat()
        }
    }
}

/// Around a block's heading. Structures read to the right and downwards, so arrows are best
/// coming that way.
fn heading(panel: &Panel, placed: &Placed) -> Vec<Port> {
    let top = placed.rows[0];
    let [right, left] = sides(top, 0, 0);
    let mut ports = vec![Port { cost: 12, ..right }];
    if panel.is_node() {
        let (row, fields) = (placed.rows[1], placed.value(panel, 1, None));
        ports.extend([sides(row, 0, 0)[1], Port { cost: 2, ..left }]);
        ports.extend(along(Rect { width: fields.x - row.x, ..row }, Direction::Down, 6));
        ports.extend(along(Rect { width: fields.x - row.x, ..top }, Direction::Up, 4));
        return ports;
    }
    ports.push(left);
    ports.extend(along(top, Direction::Up, 1));
    let later = placed.rows.iter().zip(&panel.lines).skip(1).filter(|(_, line)| line.row.heading);
    ports.extend(later.flat_map(|(row, _)| sides(*row, 0, 12)));
    ports
}

/// The two ends of a row's middle track, or of the one above or below that.
fn sides(row: Rect, track: i32, cost: u32) -> [Port; 2] {
    let y = row.centre().y / GRID + track;
    let port = |x, outward| Port { cell: Point { x, y }, outward, cost, dot: None };
    [port(row.right() / GRID, Direction::Right), port(row.x / GRID - 1, Direction::Left)]
}

/// Ports along the top or bottom of a box, best at its middle.
fn along(rect: Rect, outward: Direction, cost: u32) -> Vec<Port> {
    let y = if outward == Direction::Up { rect.y / GRID - 1 } else { rect.bottom() / GRID };
    let middle = rect.centre().x / GRID;
    let port = |x: i32| Port {
        cell: Point { x, y },
        outward,
        cost: cost + 3 * x.abs_diff(middle),
        dot: None,
    };
    ((rect.x / GRID + 1).min(middle)..(rect.right() / GRID - 1).max(middle + 1)).map(port).collect()
}
