//! The picture of memory, for one snapshot or for a whole run of them.

use std::collections::{BTreeMap, HashSet};

use stackbook_snapshot::{Owner, Snapshot, View};
use stackbook_source::counted;

use super::panels::{self, Panel};
use super::placing::Placed;
use super::plan::Plan;
use super::router::Router;
use super::wires::{self, MOST_ARROWS};
use super::{
    Border, Fill, GRID, Item, LINE, Label, Point, Rect, Run, SMALL_COLUMN, Scene, arrows, blocks,
    legend, registers,
};
use crate::words::clip;

/// The room between tables that is tried in turn, until every arrow finds a way. Only the simple
/// view starts with the first.
const GAPS: [i32; 4] = [4 * GRID, 6 * GRID, 9 * GRID, 13 * GRID];

pub fn picture(snapshot: &Snapshot) -> Scene {
    let picture = pictures(&[snapshot]).pop().filter(|scene| !scene.items.is_empty());
    picture.unwrap_or_else(|| {
        let mut scene = Scene::default();
        scene.push(Item::Label(Label::new(Point::default(), vec![Run::dim(legend::EMPTY)])));
        scene
    })
}

/// Scenes of one size, in which whatever stays in memory stays in its place.
pub fn pictures(snapshots: &[&Snapshot]) -> Vec<Scene> {
    let (snapshots, across) = panels::viewed(snapshots);
    let Some(first) = snapshots.first() else { return Vec::new() };
    let steps: Vec<_> = snapshots.iter().map(|it| panels::panels(it, &across)).collect();
    let mut headings = BTreeMap::new();
    for (snapshot, panels) in snapshots.iter().zip(&steps) {
        for zone in panels::zones(snapshot, panels) {
            let width = Label::new(Point::default(), zone.heading(snapshot, panels)).bounds().width;
            headings.insert(zone, width);
        }
    }
    let mut drawings = Vec::new();
    for &gap in &GAPS[usize::from(first.style.view == View::Machine)..] {
        let plan = Plan::new(&steps, &headings, gap, panels::is_flipped(first));
        let mut router = Router::default();
        let each = snapshots.iter().zip(&steps);
        drawings =
            each.map(|(snapshot, panels)| draw(snapshot, panels, &plan, &mut router)).collect();
        if router.is_exhausted() || drawings.iter().all(|drawing| drawing.unrouted == 0) {
            break;
        }
    }
    finish(drawings, &steps)
}

struct Drawing {
    items: Vec<Item>,
    focus: Option<Rect>,
    remark: Option<String>,
    unrouted: usize,
    too_many: usize,
}

fn draw(snapshot: &Snapshot, panels: &[Panel], plan: &Plan, router: &mut Router) -> Drawing {
    let mut placed = plan.place(panels);
    let mut wires = wires::wires(panels, &placed, panels::is_falling(snapshot));
    let too_many = wires.len().saturating_sub(MOST_ARROWS * snapshot.style.limits.scale());
    wires.truncate(wires.len() - too_many);
    let heading = |(zone, &at): (&panels::Zone, &Point)| {
        Item::Label(Label::new(at, zone.heading(snapshot, panels)))
    };
    let headings: Vec<_> = plan.headings.iter().map(heading).collect();
    let registers = registers::items(snapshot, panels, &placed);
    let tables = placed.iter().flat_map(|it| &it.tables).map(|table| table.bounds());
    let others = headings.iter().chain(&registers).cloned().chain(placed.iter().flat_map(ties));
    let obstacles: Vec<_> = tables.chain(others.map(|item| item.bounds())).collect();
    let routed = router.route(&obstacles, wires);
    let drawn: HashSet<_> =
        routed.iter().filter(|(_, route)| route.is_some()).map(|(wire, _)| wire.source).collect();
    for (index, (panel, placed)) in panels.iter().zip(&mut placed).enumerate() {
        for (line, link) in panel.links().filter(|(at, it)| !drawn.contains(&(index, *at, it.cell)))
        {
            name_target(panel, placed, line, link.cell);
        }
    }
    let focus = focus(panels, &placed);
    let mut items = Vec::new();
    let mut placed = panels.iter().zip(placed).peekable();
    for (&zone, heading) in plan.headings.keys().zip(headings) {
        items.push(heading);
        while let Some((_, placed)) = placed.next_if(|(panel, _)| panel.section() == zone) {
            items.extend(ties(&placed));
            items.extend(placed.tables.into_iter().map(Item::Table));
        }
    }
    items.extend(registers.into_iter().chain(arrows::arrows(routed).into_iter().map(Item::Arrow)));
    let remark = blocks::remark(snapshot);
    Drawing { items, focus, remark, unrouted: routed.len() - drawn.len(), too_many }
}

/// A line down the side shows that the pieces of an opened table belong together.
fn ties(placed: &Placed) -> impl Iterator<Item = Item> {
    placed.tables.windows(2).map(|pair| {
        let (upper, lower) = (pair[0].bounds(), pair[1].bounds());
        let at = Point { x: upper.x, y: upper.bottom() };
        Item::Outline(Rect::new(at, 1, lower.y - at.y), Border::Solid)
    })
}

/// Writes a pointer's target in the cell that was left empty for its arrow, which has no way.
fn name_target(panel: &Panel, placed: &mut Placed, line: usize, cell: Option<usize>) {
    let width = placed.value(panel, line, cell).width - if cell.is_some() { 0 } else { GRID };
    let row = placed.tables.iter_mut().flat_map(|table| &mut table.rows).nth(line);
    let cell = row.and_then(|row| match cell {
        Some(index) => row.strip.as_mut()?.cells.get_mut(index),
        None => row.cells.last_mut(),
    });
    if let Some(cell) = cell.filter(|cell| !cell.spoken.is_empty()) {
        let target = std::mem::take(&mut cell.spoken).replacen("→ ", "→", 1);
        let text = clip(&target, (width / SMALL_COLUMN) as usize);
        cell.runs = vec![Run::new(text, super::Ink::Blue).small()];
    }
}

fn focus(panels: &[Panel], placed: &[Placed]) -> Option<Rect> {
    let each = || panels.iter().zip(placed);
    let filled = |fill| {
        let rows = each().flat_map(|(panel, placed)| panel.lines.iter().zip(&placed.rows));
        let rows = rows.filter(|(line, _)| line.row.fills().any(|it| it == fill));
        rows.map(|(_, &rect)| rect).reduce(Rect::union)
    };
    let is_frame = |panel: &Panel| matches!(panel.owner, Owner::Frame(_) | Owner::TopLevel);
    let newest = each().filter(|(panel, _)| is_frame(panel)).max_by_key(|(panel, _)| panel.owner);
    let newest = newest.and_then(|(_, placed)| placed.rows.iter().copied().reduce(Rect::union));
    filled(Fill::Fault).or_else(|| filled(Fill::Changed)).or(newest)
}

/// Crops all the drawings alike, and puts one legend under them, and then each one's remarks.
fn finish(drawings: Vec<Drawing>, steps: &[Vec<Panel>]) -> Vec<Scene> {
    let everything = drawings.iter().flat_map(|drawing| &drawing.items);
    let bounds = everything.map(Item::bounds).reduce(Rect::union).unwrap_or_default();
    let legend = legend::legend(steps.iter().flatten(), bounds.width);
    let scene = |drawing: Drawing| {
        let by = Point { x: 1 - bounds.x, y: -bounds.y };
        let items = drawing.items.into_iter().map(|item| item.moved(by)).collect();
        let focus = drawing.focus.map(|focus| focus.moved(by));
        let floor = bounds.height + 2;
        let mut scene = Scene { width: bounds.width + 3, height: floor, items, focus, floor };
        if !legend.items.is_empty() {
            scene.add(legend.clone(), Point { x: 1, y: bounds.height + 2 * GRID });
        }
        let missing = Some((drawing.unrouted + drawing.too_many) as u64).filter(|&it| it > 0);
        let missing =
            missing.map(|it| format!("No room for the arrows of {}.", counted(it, "pointer")));
        let top = scene.height + GRID;
        for (remark, y) in
            drawing.remark.into_iter().chain(missing).zip((top..).step_by(LINE as usize))
        {
            scene.push(Item::Label(Label::new(Point { x: 1, y }, vec![Run::dim(remark)])));
        }
        scene
    };
    let mut scenes: Vec<_> = drawings.into_iter().map(scene).collect();
    let largest = |side: fn(&Scene) -> i32| scenes.iter().map(side).max().unwrap_or(0);
    let size = (largest(|scene| scene.width), largest(|scene| scene.height));
    scenes.iter_mut().for_each(|scene| (scene.width, scene.height) = size);
    scenes
}
