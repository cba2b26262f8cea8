//! Arrows that run straight wherever nothing is in their way: a tree's edges, and those between
//! closures and locations.

use super::panels::Panel;
use super::placing::Placed;
use super::rows::Link;
use super::{Arrow, GRID, HEAD, Ink, Point, Rect};

/// How far inside a child the point lies that its edge is aimed at.
const AIM: i32 = 10;

/// The edge from a link to the heading of its `child`, under it or else to its right.
pub fn edge(
    (panel, placed): (&Panel, &Placed),
    (line, link): (usize, Link),
    child: Rect,
    obstacles: &[Rect],
) -> Option<Arrow> {
    let (row, cell) = (placed.rows[line], placed.value(panel, line, link.cell));
    let has_dot = panel.lines[line].row.value(link.cell)?.has_dot();
    let (is_below, middle) = (child.y >= row.bottom() + 3 * GRID, child.centre());
    let is_at_foot = link.cell.is_some() && line + 1 == panel.lines.len() && is_below;
    let start = match has_dot {
        true if is_at_foot => cell.centre(),
        false if is_at_foot => Point { y: cell.bottom(), ..cell.centre() },
        false if link.cell.is_none() && middle.x < row.x => Point { x: row.x, ..row.centre() },
        false if link.cell.is_none() => Point { x: row.right(), ..row.centre() },
        _ => return None,
    };
    let tip = if is_at_foot || is_below && child.x < row.right() + 4 * GRID {
        let x = middle.x + (start.x - middle.x) * AIM / (child.y + AIM - start.y);
        let x = x.clamp(child.x + HEAD / 2, child.right() - HEAD / 2);
        // From a row's end it must lead away from its table, and not along it.
        let x = match start.x == row.x {
            _ if is_at_foot => x,
            true => x.min(start.x - 3 * GRID),
            false => x.max(start.x + 3 * GRID),
        };
        Point { x, y: child.y }
    } else {
        Point { x: child.x, y: middle.y }
    };
    let is_own = |it: &Rect| is_at_foot && it.holds(cell.centre());
    let is_clear = |it: &Rect| is_own(it) || !it.grown(-1).is_crossed_by(start, tip);
    (child.holds(tip) && obstacles.iter().all(is_clear)).then(|| arrow(start, tip, has_dot))
}

/// From the end of one row to the end of another that faces it, unless that is so steep that its
/// head would lie along the border.
pub fn across(from: Rect, to: Rect, obstacles: &[Rect]) -> Option<Arrow> {
    let (start, tip) = if from.x < to.x { (from.right(), to.x) } else { (from.x, to.right()) };
    let (start, tip) =
        (Point { x: start, y: from.centre().y + 1 }, Point { x: tip, y: to.centre().y + 1 });
    let is_clear = obstacles.iter().all(|it| !it.grown(-1).is_crossed_by(start, tip));
    (is_clear && 3 * start.y.abs_diff(tip.y) <= 4 * start.x.abs_diff(tip.x))
        .then(|| arrow(start, tip, false))
}

fn arrow(start: Point, tip: Point, has_dot: bool) -> Arrow {
    let dots = has_dot.then_some(start).into_iter().collect();
    Arrow { points: vec![start, tip], dots, ink: Ink::Blue, has_head: true, target: 0 }
}
