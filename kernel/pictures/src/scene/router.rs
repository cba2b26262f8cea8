//! Routes arrows along a grid, by A* search, around tables and each other.
//!
//! Every cell has a level track and an upright track, and each track belongs to at most one
//! target. So arrows may cross at right angles, but run together only towards the same target.

use super::frontier::{Candidate, Frontier};
use super::plan::MARGIN;
use super::{Direction, GRID, Point, Rect};

/// What things cost, where running along a track that already leads to the target costs 1.
const STEP: u32 = 2;
const BEND: u32 = 18;
const CROSSING: u32 = 20;
const HUGGING: u32 = 2;
/// Joining another arrow so late that the dot touches its head. It is not worth a bend.
const LATE_JOIN: u32 = 12;

/// A cell that is more steps than this from the goal is made to look dearer than it is. A search
/// then need not try every cell of a large picture to prove that a long arrow has no better way.
const FAR: u32 = 64;

/// How many cells a router's searches may visit in all. Past that it starts no more of them, so
/// that no tangle of pointers, at however many steps, keeps the kernel from answering.
const MOST_VISITS: usize = 3_000_000;

/// One arrow that is wanted.
#[derive(Clone, Debug)]
pub struct Wire {
    /// The panel, the line and the cell of a strip that it leaves from.
    pub source: (usize, usize, Option<usize>),
    pub exits: Vec<Port>,
    pub entries: Vec<Port>,
    pub target: usize,
    pub dangling: bool,
}

/// A cell that touches a table, where an arrow may leave or arrive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Port {
    pub cell: Point,
    pub outward: Direction,
    pub cost: u32,
    /// The cell inside the table at which the arrow starts, if it starts with a dot.
    pub dot: Option<Point>,
}

/// Remembers the routes of the step before, so that an arrow whose ends stay put stays put.
#[derive(Default)]
pub struct Router {
    previous: Vec<(Wire, Option<Route>)>,
    obstacles: Vec<Rect>,
    search: Search,
}

/// Every cell from port to port.
pub type Route = Vec<Point>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ground {
    Open,
    /// Passable, but a little close to a table.
    Near,
    /// In a table or touching it: only for ports.
    Edge,
}

struct Grid {
    width: i32,
    height: i32,
    ground: Vec<Ground>,
    /// For each cell's level and upright track, one more than the target that it belongs to, or 0.
    tracks: Vec<[u16; 2]>,
}

/// The search's records, for each cell and heading, kept from arrow to arrow to save allocating.
#[derive(Default)]
struct Search {
    cost: Vec<u32>,
    /// The heading one cell earlier; none at the start.
    came: Vec<Option<Direction>>,
    touched: Vec<usize>,
    frontier: Frontier,
    visits: usize,
}

impl Router {
    pub fn is_exhausted(&self) -> bool {
        self.search.visits > MOST_VISITS
    }

    /// Each wire with its route, if there is a way.
    pub fn route(&mut self, obstacles: &[Rect], wires: Vec<Wire>) -> &[(Wire, Option<Route>)] {
        if wires.is_empty() {
            return &[];
        }
        let is_unmoved = self.obstacles == obstacles
            && self.previous.len() == wires.len()
            && self
                .previous
                .iter()
                .zip(&wires)
                .all(|((old, _), new)| old.target == new.target && old.has_ends_of(new));
        if is_unmoved {
            self.previous.iter_mut().zip(wires).for_each(|((old, _), new)| *old = new);
            return &self.previous;
        }
        self.obstacles = obstacles.to_vec();
        let mut grid = Grid::new(obstacles);
        grid.reserve(&wires);
        let mut routes = vec![None; wires.len()];
        let mut wanted = Vec::new();
        for (index, wire) in wires.iter().enumerate() {
            match self.previous.iter().find(|(old, _)| old.has_ends_of(wire)) {
                Some((_, Some(route))) if grid.allows(route, wire) => {
                    grid.claim(route, wire);
                    routes[index] = Some(route.clone());
                }
                // A search that fails visits every cell, so it is not repeated at each step.
                Some((_, None)) => {}
                _ => wanted.push(index),
            }
        }
        // Short arrows go first: they make the chains and trees, and the long ones can go round.
        wanted.sort_by_key(|&index| estimate(wires[index].exits[0].cell, goal(&wires[index])));
        for index in wanted {
            if self.is_exhausted() {
                break;
            }
            routes[index] = self.search.run(&grid, &wires[index]);
            routes[index].iter().for_each(|route| grid.claim(route, &wires[index]));
        }
        self.previous = wires.into_iter().zip(routes).collect();
        &self.previous
    }
}

impl Wire {
    fn has_ends_of(&self, other: &Wire) -> bool {
        self.exits == other.exits && self.entries == other.entries
    }
}

impl Port {
    /// The first cell out from the table at which an arrow may turn.
    fn doorstep(self) -> Point {
        self.cell.step(self.outward, 1)
    }
}

impl Grid {
    fn new(obstacles: &[Rect]) -> Grid {
        let bounds = obstacles.iter().copied().fold(Rect::default(), Rect::union);
        let (width, height) = ((bounds.right() + MARGIN) / GRID, (bounds.bottom() + MARGIN) / GRID);
        let cells = (width * height) as usize;
        let mut ground = vec![Ground::Open; cells];
        for (by, kind) in [(2, Ground::Near), (1, Ground::Edge)] {
            for obstacle in obstacles {
                let rect = obstacle.grown(by * GRID);
                let (left, right) = (rect.x.max(0) / GRID, (rect.right() + GRID - 1) / GRID);
                for y in rect.y.max(0) / GRID..(rect.bottom() + GRID - 1) / GRID {
                    ground[(y * width + left) as usize..(y * width + right) as usize].fill(kind);
                }
            }
        }
        Grid { width, height, ground, tracks: vec![[0; 2]; cells] }
    }

    fn index(&self, cell: Point) -> usize {
        (cell.y * self.width + cell.x) as usize
    }

    fn is_passable(&self, cell: Point) -> bool {
        (0..self.width).contains(&cell.x)
            && (0..self.height).contains(&cell.y)
            && self.ground[self.index(cell)] < Ground::Edge
    }

    fn track(&self, cell: Point, heading: Direction) -> Option<u16> {
        self.tracks[self.index(cell)][heading as usize % 2].checked_sub(1)
    }

    fn is_free(&self, cell: Point, heading: Direction, wire: &Wire) -> bool {
        self.track(cell, heading).is_none_or(|target| usize::from(target) == wire.target)
    }

    fn is_usable(&self, port: Port, wire: &Wire) -> bool {
        self.is_passable(port.doorstep())
            && [port.cell, port.doorstep()]
                .iter()
                .all(|&cell| self.is_free(cell, port.outward, wire))
    }

    /// Whether another arrow to the same target comes to a port's doorstep from another side.
    fn joins_at(&self, port: Port, heading: Direction, wire: &Wire) -> bool {
        let is_other = |side: &Direction| ![heading, port.outward].contains(&side.opposite());
        Direction::ALL.into_iter().filter(is_other).any(|side| {
            let cell = port.doorstep().step(side, 1);
            self.is_passable(cell) && self.track(cell, side).map(usize::from) == Some(wire.target)
        })
    }

    /// Keeps the best ports of every wire clear of the arrows that are routed before it.
    fn reserve(&mut self, wires: &[Wire]) {
        let exits = wires.iter().map(|wire| (wire, &wire.exits));
        for (wire, ports) in exits.chain(wires.iter().map(|wire| (wire, &wire.entries))) {
            let usable: Vec<_> = ports.iter().filter(|&&port| self.is_usable(port, wire)).collect();
            let least = usable.iter().map(|port| port.cost).min();
            for port in usable.into_iter().filter(|port| Some(port.cost) == least) {
                self.claim(&[port.cell, port.doorstep()], wire);
            }
        }
    }

    fn allows(&self, route: &[Point], wire: &Wire) -> bool {
        route[1..route.len() - 1].iter().all(|&cell| self.is_passable(cell))
            && tracks(route).all(|(cell, heading)| self.is_free(cell, heading, wire))
    }

    fn claim(&mut self, route: &[Point], wire: &Wire) {
        for (cell, heading) in tracks(route) {
            let index = self.index(cell);
            self.tracks[index][heading as usize % 2] = wire.target as u16 + 1;
        }
    }

    /// What it costs to move on from `cell`, if that is allowed.
    fn toll(&self, cell: Point, heading: Direction, wire: &Wire) -> Option<u32> {
        let next = cell.step(heading, 1);
        if !(self.is_passable(next)
            && [cell, next].iter().all(|&at| self.is_free(at, heading, wire)))
        {
            return None;
        }
        if self.track(next, heading).is_some() {
            return Some(1);
        }
        let across = heading.turned();
        // Having met an arrow to the same target, it is better to join it than to go on alone.
        let joins = |at| self.track(at, across).map(|target| usize::from(target) == wire.target);
        let is_open = self.ground[self.index(cell)] == Ground::Open;
        let crosses = joins(next) == Some(false) || is_open && joins(cell) == Some(true);
        let crossing = if crosses { CROSSING } else { 0 };
        let hugging = if self.ground[self.index(next)] == Ground::Near { HUGGING } else { 0 };
        Some(STEP + crossing + hugging)
    }
}

impl Search {
    fn run(&mut self, grid: &Grid, wire: &Wire) -> Option<Route> {
        self.touched.drain(..).for_each(|state| self.cost[state] = u32::MAX);
        self.cost.resize(grid.ground.len() * 4, u32::MAX);
        self.came.resize(grid.ground.len() * 4, None);
        let state = |cell, heading: Direction| grid.index(cell) * 4 + heading as usize;
        let usable = |port: &&Port| grid.is_usable(**port, wire);
        let entries: Vec<_> = wire.entries.iter().filter(usable).collect();
        if entries.is_empty() {
            return None;
        }
        let goal = goal(wire);
        self.frontier.clear();
        for exit in wire.exits.iter().filter(usable) {
            let start = state(exit.doorstep(), exit.outward);
            self.improves(start, exit.cost, None);
            let promise = estimate(exit.doorstep(), goal);
            self.frontier.push(Candidate { promise, cost: exit.cost, state: start });
        }
        let mut best: Option<(u32, Port, Direction)> = None;
        while let Some(Candidate { promise, cost, state: at }) = self.frontier.pop() {
            if best.is_some_and(|(least, ..)| least <= promise) {
                break;
            }
            if cost > self.cost[at] {
                continue;
            }
            self.visits += 1;
            let (index, heading) = ((at / 4) as i32, Direction::ALL[at % 4]);
            let cell = Point { x: index % grid.width, y: index / grid.width };
            let turning = |to: Direction| cost + if to == heading { 0 } else { BEND };
            if grid.ground[at / 4] == Ground::Near {
                for port in entries.iter().filter(|port| port.doorstep() == cell) {
                    let late = if grid.joins_at(**port, heading, wire) { LATE_JOIN } else { 0 };
                    let total = turning(port.outward.opposite()) + port.cost + late;
                    if heading != port.outward && best.is_none_or(|(least, ..)| total < least) {
                        best = Some((total, **port, heading));
                    }
                }
            }
            for onward in Direction::ALL.into_iter().filter(|&to| to != heading.opposite()) {
                let Some(toll) = grid.toll(cell, onward, wire) else { continue };
                let (next, cost) = (cell.step(onward, 1), turning(onward) + toll);
                if self.improves(state(next, onward), cost, Some(heading)) {
                    let promise = cost + estimate(next, goal);
                    self.frontier.push(Candidate { promise, cost, state: state(next, onward) });
                }
            }
        }
        let (_, port, heading) = best?;
        let (mut route, mut cell, mut came) = (vec![port.cell], port.doorstep(), Some(heading));
        while let Some(heading) = came {
            route.push(cell);
            came = self.came[state(cell, heading)];
            cell = cell.step(heading, -1);
        }
        route.push(cell);
        route.reverse();
        Some(route)
    }

    fn improves(&mut self, state: usize, cost: u32, came: Option<Direction>) -> bool {
        let improves = cost < self.cost[state];
        if improves {
            (self.cost[state], self.came[state]) = (cost, came);
            self.touched.push(state);
        }
        improves
    }
}

/// The tracks that a route takes up. At a corner it takes both.
fn tracks(route: &[Point]) -> impl Iterator<Item = (Point, Direction)> {
    route.windows(2).flat_map(|pair| {
        let heading = Direction::between(pair[0], pair[1]);
        [(pair[0], heading), (pair[1], heading)]
    })
}

fn goal(wire: &Wire) -> Rect {
    Rect::around(&wire.entries.iter().map(|port| port.doorstep()).collect::<Vec<_>>())
}

fn estimate(from: Point, goal: Rect) -> u32 {
    let across = (goal.x - from.x).max(from.x - goal.right()).max(0) as u32;
    let down = (goal.y - from.y).max(from.y - goal.bottom()).max(0) as u32;
    let bend = if across > 0 && down > 0 { BEND } else { 0 };
    STEP * (across + down) + bend + (across + down).saturating_sub(FAR)
}
