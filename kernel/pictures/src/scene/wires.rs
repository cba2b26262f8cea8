//! Finds the row or cell that each pointer leads to, and where its arrow may leave and arrive.

use stackbook_snapshot::{Aim, Owner, Pointer};

use super::forms::Form;
use super::panels::{Panel, Zone};
use super::placing::Placed;
use super::router::{Port, Wire};
use super::rows::{Line, Link};
use super::{Arrow, Cell, Direction, GRID, Point, Rect, direct, fields};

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

/// The panel, the line and the cell of a strip that a pointer is in.
type Source = (usize, usize, Option<usize>);

/// How each pointer whose target is drawn is shown, in reading order.
#[derive(Default)]
pub struct Wiring {
    /// Those that need a route.
    pub wires: Vec<Wire>,
    pub edges: Vec<(Source, Arrow)>,
    /// Those that only lead back up an edge, and so need no arrow.
    pub upward: Vec<Source>,
}

pub fn wiring(panels: &[Panel], placed: &[Placed], obstacles: &[Rect], falling: bool) -> Wiring {
    let (mut wiring, mut targets) = (Wiring::default(), Vec::new());
    for (index, (panel, place)) in panels.iter().zip(placed).enumerate() {
        for (line, link) in panel.links() {
            let Some(target) = find(link.pointer, panels) else { continue };
            let known = targets.iter().position(|other| *other == target);
            let (source, number) = ((index, line, link.cell), known.unwrap_or(targets.len()));
            targets.extend(known.is_none().then_some(target));
            let (to, to_place) = (&panels[target.panel], &placed[target.panel]);
            let is_whole = target.part == Landing::Whole && to.zone == Zone::Heap;
            if is_whole && panel.form == Form::Tree && !target.dangling {
                let is_down = |it: Link| !fields::leads_back(&it.slot.name);
                let is_answer = |(_, it): (_, Link)| is_down(it) && it.pointer.owner == panel.owner;
                if !is_down(link) && to.links().any(is_answer) {
                    wiring.upward.push(source);
                    continue;
                }
                let edge = direct::edge((panel, place), (line, link), to_place.rows[0], obstacles);
                if let Some(edge) = edge.filter(|_| is_down(link) && !to.is_fold) {
                    wiring.edges.push((source, Arrow { target: number, ..edge }));
                    continue;
                }
            }
            if [panel.zone, to.zone].contains(&Zone::Memory)
                && !target.dangling
                && let Some(arrow) =
                    direct::across(place.rows[line], to_place.rows[target.line], obstacles)
            {
                wiring.edges.push((source, Arrow { target: number, ..arrow }));
                continue;
            }
            let mut wire = Wire {
                source,
                exits: exits(panel, place, line, link),
                entries: entries(target, to, to_place, falling),
                target: number,
                dangling: target.dangling,
            };
            if is_whole
                && panel.form == to.form
                && (to.form == Form::TwoWay || to.form == Form::Tower && to.is_node)
            {
                keep_level(&mut wire, (panel, place), link, (to, to_place), obstacles);
            }
            wiring.wires.push(wire);
        }
    }
    // The top of a child is its edge's.
    for wire in &mut wiring.wires {
        if wiring.edges.iter().any(|(_, edge)| edge.target == wire.target) {
            wire.entries
                .iter_mut()
                .filter(|it| it.outward == Direction::Up)
                .for_each(|it| it.cost += 90);
        }
    }
    wiring
}

/// Between the nodes of a doubly linked list or a skip list, each link has a level of its own. Of
/// those that close a ring, the one back goes underneath, and the one forward over the top if
/// there is a heading there to end on.
fn keep_level(
    wire: &mut Wire,
    (panel, placed): (&Panel, &Placed),
    link: Link,
    (to, to_placed): (&Panel, &Placed),
    obstacles: &[Rect],
) {
    let (line, name) = (wire.source.1, &link.slot.name);
    let is_back = fields::is_previous(name);
    let has_dot = panel.lines[line].row.value(link.cell).is_some_and(Cell::has_dot);
    let is_link = is_back || fields::is_next(name) || panel.form == Form::Tower;
    let Some(&beside) = to_placed.rows.get(line).filter(|_| is_link && has_dot == to.is_node)
    else {
        return;
    };
    let track = -i32::from(panel.is_node && panel.form == Form::TwoWay && !is_back);
    let exit = sides(placed.rows[line], track, 0)[usize::from(is_back)];
    let middle = placed.value(panel, line, link.cell).centre().x / GRID;
    wire.exits = vec![Port { dot: has_dot.then_some(Point { x: middle, ..exit.cell }), ..exit }];
    let from = placed.rows[line];
    if is_back && is_bare(panel) {
        let cell = Point { x: middle, y: from.bottom() / GRID };
        wire.exits.push(Port { cell, outward: Direction::Down, cost: 1, ..wire.exits[0] });
    }
    let is_under = is_bare(to) && beside.y == from.y;
    let round = if is_back || is_under { Direction::Down } else { Direction::Up };
    let is_closing = if is_back {
        beside.x >= from.x && beside.y >= from.y && (to.has_bands() || is_under)
    } else {
        beside.x <= from.x
    };
    // The gap between two nodes has room only for the links between those two.
    let level = obstacles.iter().filter(|it| it.holds(Point { x: it.x, ..beside.centre() }));
    let facing = level.filter(|it| if is_back { it.x > beside.x } else { it.x < beside.x });
    let neighbour = facing.min_by_key(|it| it.x.abs_diff(beside.x));
    let is_taken = neighbour.is_some_and(|it| !it.holds(from.centre()));
    if is_taken && !is_closing && to.is_node && to.form == Form::TwoWay {
        let is_sideways = |it: &&mut Port| matches!(it.outward, Direction::Left | Direction::Right);
        wire.entries.iter_mut().filter(is_sideways).for_each(|it| it.cost += 90);
        return;
    }
    for entry in wire.entries.iter_mut().filter(|it| !(is_closing && it.outward == round)) {
        entry.cost += 90;
    }
    wire.entries.extend((!is_closing).then(|| sides(beside, track, 0)[usize::from(!is_back)]));
}

/// Whether it is a doubly linked node with nothing over its fields' names.
fn is_bare(panel: &Panel) -> bool {
    panel.form == Form::TwoWay && panel.is_node && !panel.lines[0].row.heading
}

/// An arrow leaves a row of text by either end. From a dot it must cross no other cell.
fn exits(panel: &Panel, placed: &Placed, at: usize, link: Link) -> Vec<Port> {
    let (line, row) = (&panel.lines[at], placed.rows[at]);
    let [right, left] = sides(row, 0, 0);
    if line.row.value(link.cell).is_none_or(|cell| cell.spoken.is_empty()) && link.cell.is_none() {
        // A frame's addresses and registers are on its left, and its values on its right.
        return vec![right, Port { cost: if panel.zone == Zone::Stack { 80 } else { 0 }, ..left }];
    }
    let cell = placed.value(panel, at, link.cell);
    let middle = if link.cell.is_some() { cell.centre().x } else { cell.x + 5 * GRID / 2 };
    let track = Point { x: middle / GRID, y: cell.centre().y / GRID };
    let has_dot = line.row.value(link.cell).is_some_and(Cell::has_dot);
    let dot = has_dot.then_some(track);
    let below = Point { y: row.bottom() / GRID, ..track };
    let down = Port { cell: below, outward: Direction::Down, cost: 0, dot };
    let is_over_boxes = panel.is_node && at + 1 < panel.lines.len();
    let is_first = panel.is_node && cell.x == row.x;
    let is_turned = panel.is_node && panel.form == Form::Turned;
    let ports = [
        (cell.right() == row.right() && !is_turned, Port { dot, ..right }),
        (
            line.open_below || link.cell.is_some() && cell.right() < row.right() && !is_over_boxes,
            down,
        ),
        (is_first, Port { dot, ..left }),
    ];
    let ports: Vec<_> =
        ports.into_iter().filter_map(|(is_open, it)| is_open.then_some(it)).collect();
    // Boxed in on all sides, it must cross its neighbour.
    if ports.is_empty() { vec![Port { dot, ..right }] } else { ports }
}

fn find(pointer: &Pointer, panels: &[Panel]) -> Option<Target> {
    let target = |panel, line, part| Target { panel, line, part, dangling: pointer.dangling };
    // In the environment view, every location is a row of one table.
    let is_location = |line: &Line| line.slot.is_some_and(|it| it.address == Some(pointer.address));
    let memory =
        panels.iter().position(|panel| panel.zone == Zone::Memory).filter(|_| !pointer.dangling);
    if let Some((at, line)) =
        memory.and_then(|at| Some((at, panels[at].lines.iter().position(is_location)?)))
    {
        return Some(target(at, line, Landing::Row));
    }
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
            let captions = panel.lines[target.line].captions;
            // In a pool, where it starts: its record starts there too, if it is the first.
            let cell = if captions > 1 { Rect { width: GRID, ..cell } } else { cell };
            let mut ports = along(cell, Direction::Down, 0);
            if captions > 1 || captions == target.line {
                let above = Rect { y: placed.rows[target.line - captions].y, ..cell };
                ports.extend(along(above, Direction::Up, 0));
            }
            ports
        }
    }
}

/// Around a block's heading. Structures read to the right and downwards, so arrows are best
/// coming that way. Where the heading is the names of a node's fields, only the node's left end
/// is no one field's.
fn heading(panel: &Panel, placed: &Placed) -> Vec<Port> {
    let top = placed.rows[0];
    let [right, left] = sides(top, 0, 0);
    let corner = |row: Rect| Rect { width: 0, ..row };
    if panel.is_labelled_before() {
        let last = panel.lines.len() - 1;
        let row = placed.rows[last];
        let width = placed.value(panel, last, None).x - row.x;
        let mut ports = vec![sides(row, 0, 0)[1], Port { cost: 2, ..left }];
        ports.extend(along(Rect { width, ..row }, Direction::Down, 6).iter().filter(|_| width > 0));
        ports.extend(along(Rect { width, ..top }, Direction::Up, 4));
        return ports;
    }
    let mut ports = match is_bare(panel) {
        true => [vec![left], along(corner(top), Direction::Up, 1)].concat(),
        false => [vec![Port { cost: 12, ..right }, left], along(top, Direction::Up, 1)].concat(),
    };
    // With no band along its foot, only its corner there is no one field's.
    let foot = placed.rows.last().filter(|_| panel.form == Form::TwoWay);
    let foot = foot.map(|&row| if panel.has_bands() { row } else { corner(row) });
    ports.extend(foot.into_iter().flat_map(|row| along(row, Direction::Down, 6)));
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
