//! Routes as arrows: their corners, one head for each tip, and a dot wherever two join.

use std::collections::{BTreeMap, BTreeSet};

use super::router::{Route, Wire};
use super::{Arrow, Direction, GRID, Ink, Point};

pub fn arrows(routed: &[(Wire, Option<Route>)]) -> Vec<Arrow> {
    let routed = || routed.iter().filter_map(|(wire, route)| Some((wire, route.as_ref()?)));
    // The ways out of each cell that the arrows to each target take. Three make a join.
    let mut ways: BTreeMap<(usize, Point), u8> = BTreeMap::new();
    let is_shared = |wire: &Wire| routed().filter(|(it, _)| it.target == wire.target).count() > 1;
    for (wire, route) in routed().filter(|(wire, _)| is_shared(wire)) {
        for (from, to) in route.windows(2).flat_map(|it| [(it[0], it[1]), (it[1], it[0])]) {
            *ways.entry((wire.target, from)).or_default() |=
                1 << Direction::between(from, to) as u8;
        }
    }
    let mut tips = BTreeSet::new();
    let arrow = |(wire, route): (&Wire, &Route)| {
        let dot = wire.exits.iter().find(|exit| exit.cell == route[0]).and_then(|exit| exit.dot);
        let is_join = |&&cell: &&Point| {
            ways.remove(&(wire.target, cell)).is_some_and(|it| it.count_ones() > 2)
        };
        let dots =
            dot.into_iter().chain(route.iter().filter(is_join).copied()).map(centre).collect();
        let turns = route.windows(3).filter(|cells| {
            Direction::between(cells[0], cells[1]) != Direction::between(cells[1], cells[2])
        });
        let tip = edge(route[route.len() - 1], route[route.len() - 2]);
        let mut points = vec![dot.map_or(edge(route[0], route[1]), centre)];
        points.extend(turns.map(|cells| centre(cells[1])).chain([tip]));
        let ink = if wire.dangling { Ink::Red } else { Ink::Blue };
        Arrow { points, dots, ink, has_head: tips.insert(tip), target: wire.target }
    };
    routed().map(arrow).collect()
}

fn centre(cell: Point) -> Point {
    Point { x: cell.x * GRID + 4, y: cell.y * GRID + 4 }
}

/// Where a route's first or last cell touches its table.
fn edge(port: Point, doorstep: Point) -> Point {
    match Direction::between(doorstep, port) {
        inward @ (Direction::Right | Direction::Down) => centre(port).step(inward, GRID - 4),
        inward => centre(port).step(inward, 4),
    }
}
