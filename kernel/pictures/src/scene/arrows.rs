//! Routes as arrows: their corners, one head for each tip, and a dot wherever two join.

use std::collections::{BTreeMap, BTreeSet};

use super::router::{Route, Wire};
use super::{Arrow, Direction, GRID, Ink, Point, Rect};

pub fn arrows(routed: &[(Wire, Option<Route>)]) -> Vec<Arrow> {
    let routed = routed.iter().filter_map(|(wire, route)| Some((wire, route.as_ref()?)));
    let routed: Vec<_> = routed.map(|(wire, route)| (wire, route, corners(route))).collect();
    let mut to_each: BTreeMap<usize, Vec<Rect>> = BTreeMap::new();
    for (wire, _, corners) in &routed {
        to_each.entry(wire.target).or_default().extend(corners.windows(2).map(Rect::around));
    }
    let mut undrawn: BTreeMap<_, _> = to_each.iter().map(|(&to, legs)| (to, joins(legs))).collect();
    let mut tips = BTreeSet::new();
    let arrow = |(wire, route, corners): &(&Wire, &Route, Vec<Point>)| {
        let dot = wire.exits.iter().find(|exit| exit.cell == route[0]).and_then(|exit| exit.dot);
        let is_passed =
            |&mut at: &mut Point| corners.windows(2).any(|it| is_on(Rect::around(it), at));
        let joins = undrawn.entry(wire.target).or_default().extract_if(.., is_passed);
        let dots = dot.into_iter().chain(joins).map(centre).collect();
        let tip = edge(route[route.len() - 1], route[route.len() - 2]);
        let mut points = vec![dot.map_or(edge(route[0], route[1]), centre)];
        points.extend(corners[1..corners.len() - 1].iter().copied().map(centre).chain([tip]));
        let ink = if wire.dangling { Ink::Red } else { Ink::Blue };
        Arrow { points, dots, ink, has_head: tips.insert(tip), target: wire.target }
    };
    routed.iter().map(arrow).collect()
}

/// Its two ends, and the cells between them at which it turns.
fn corners(route: &Route) -> Vec<Point> {
    let turns = route.windows(3).filter(|it| it[0].x != it[2].x && it[0].y != it[2].y);
    [route[0]].into_iter().chain(turns.map(|it| it[1])).chain(route.last().copied()).collect()
}

/// The cells from which the legs to one target lead three ways or four.
fn joins(legs: &[Rect]) -> Vec<Point> {
    let mut ways: BTreeMap<Point, u8> = BTreeMap::new();
    for level in legs.iter().filter(|leg| leg.height == 0) {
        for upright in legs.iter().filter(|leg| leg.width == 0) {
            let at = Point { x: upright.x, y: level.y };
            if is_on(*level, at) && is_on(*upright, at) {
                let leads = [
                    level.x < at.x,
                    at.x < level.right(),
                    upright.y < at.y,
                    at.y < upright.bottom(),
                ];
                *ways.entry(at).or_default() |=
                    leads.into_iter().fold(0, |all, it| all << 1 | u8::from(it));
            }
        }
    }
    ways.into_iter().filter(|(_, ways)| ways.count_ones() > 2).map(|(at, _)| at).collect()
}

fn is_on(leg: Rect, at: Point) -> bool {
    (leg.x..=leg.right()).contains(&at.x) && (leg.y..=leg.bottom()).contains(&at.y)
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
