//! The picture of memory, for one snapshot or for a whole run of them.

use std::collections::{BTreeMap, BTreeSet};

use stackbook_snapshot::{Owner, Snapshot, Style, View};
use stackbook_source::counted;

use super::panels::{self, Panel};
use super::placing::Placed;
use super::plan::Plan;
use super::router::Router;
use super::wires::{self, MOST_ARROWS, Wiring};
use super::{
    Border, Fill, GRID, Item, LINE, Label, Point, Rect, Row, Run, SMALL_COLUMN, Scene, Table,
    arrows, blocks, forest, legend, registers,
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

/// A picture with no words around it. Outside the machine view, its blocks have labels only if it
/// mentions one itself, or has a leak, whose warning does.
pub fn picture_alone(snapshot: &Snapshot) -> Scene {
    let Style { view, is_pickable, keeps_labels, .. } = snapshot.style;
    let is_named = is_pickable || keeps_labels || snapshot.heap.iter().any(|block| block.leaked);
    if view == View::Machine || is_named || snapshot.heap.is_empty() {
        return picture(snapshot);
    }
    let mentions_one = |item: &Item| {
        let Item::Table(table) = item else { return false };
        let mut runs = table.rows.iter().flat_map(Row::all_cells).flat_map(|cell| &cell.runs);
        runs.any(|run| blocks::has_label(&run.text))
    };
    let bare = drawn(&[snapshot], true).pop().filter(|it| !it.items.iter().any(mentions_one));
    bare.unwrap_or_else(|| picture(snapshot))
}

/// Scenes of one size, in which whatever stays in memory stays in its place.
pub fn pictures(snapshots: &[&Snapshot]) -> Vec<Scene> {
    drawn(snapshots, false)
}

fn drawn(snapshots: &[&Snapshot], hides_labels: bool) -> Vec<Scene> {
    let (snapshots, mut across) = panels::viewed(snapshots);
    across.hides_labels = hides_labels;
    let Some(first) = snapshots.first() else { return Vec::new() };
    let steps: Vec<_> = snapshots.iter().map(|it| panels::panels(it, &across)).collect();
    let mut headings = BTreeMap::new();
    for (snapshot, panels) in snapshots.iter().zip(&steps) {
        for zone in panels::zones(snapshot, panels) {
            let width = Label::new(Point::default(), zone.heading(snapshot, panels)).bounds().width;
            headings.insert(zone, width);
        }
    }
    let (epochs, mut drawings) = (forest::epochs(&steps), Vec::new());
    for &gap in &GAPS[usize::from(first.style.view == View::Machine)..] {
        let plans = Plan::each(&steps, &epochs, &headings, gap, panels::is_flipped(first));
        let mut router = Router::default();
        let each =
            epochs.iter().zip(&plans).flat_map(|(it, plan)| it.clone().map(move |at| (at, plan)));
        drawings =
            each.map(|(at, plan)| draw(&snapshots[at], &steps[at], plan, &mut router)).collect();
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
    let placed = plan.place(panels);
    let mut tables: Vec<_> = panels.iter().zip(&placed).map(|(it, at)| at.tables(it)).collect();
    let heading = |(zone, &at): (&panels::Zone, &Point)| {
        Item::Label(Label::new(at, zone.heading(snapshot, panels)))
    };
    let headings: Vec<_> = plan.headings.iter().map(heading).collect();
    let registers = registers::items(snapshot, panels, &placed);
    let all_ties: Vec<_> = tables.iter().flat_map(|it| ties(it)).collect();
    let others = headings.iter().chain(&registers).chain(&all_ties).map(Item::bounds);
    let obstacles: Vec<_> = tables.iter().flatten().map(Table::bounds).chain(others).collect();
    let Wiring { mut wires, mut edges, upward } =
        wires::wiring(panels, &placed, &obstacles, panels::is_falling(snapshot));
    let most = MOST_ARROWS * snapshot.style.limits.scale();
    let too_many = (edges.len() + wires.len()).saturating_sub(most);
    edges.truncate(most);
    wires.truncate(most - edges.len());
    let routed = router.route(&obstacles, wires);
    let found = routed.iter().filter(|(_, route)| route.is_some()).map(|(wire, _)| wire.source);
    let drawn: BTreeSet<_> = found.chain(edges.iter().map(|(source, _)| *source)).collect();
    for (index, (panel, placed)) in panels.iter().zip(&placed).enumerate() {
        for (line, link) in panel.links().filter(|(at, it)| !drawn.contains(&(index, *at, it.cell)))
        {
            let sign = if upward.contains(&(index, line, link.cell)) { "↑" } else { "→" };
            let width = placed.value(panel, line, link.cell).width;
            name_target(&mut tables[index], (line, link.cell), sign, width);
        }
    }
    let unrouted = routed.len() + edges.len() - drawn.len();
    let mut items = Vec::new();
    let mut tables = panels.iter().zip(tables).peekable();
    for (&zone, heading) in plan.headings.keys().zip(headings) {
        items.push(heading);
        while let Some((_, tables)) = tables.next_if(|(panel, _)| panel.section() == zone) {
            items.extend(ties(&tables));
            items.extend(tables.into_iter().map(Item::Table));
        }
    }
    let arrows = edges.into_iter().map(|(_, edge)| edge).chain(arrows::arrows(routed));
    items.extend(registers.into_iter().chain(arrows.map(Item::Arrow)));
    let (focus, remark) = (focus(panels, &placed), blocks::remark(snapshot));
    Drawing { items, focus, remark, unrouted, too_many }
}

/// A line down the side shows that the pieces of an opened table belong together.
fn ties(tables: &[Table]) -> impl Iterator<Item = Item> {
    tables.windows(2).map(|pair| {
        let (upper, lower) = (pair[0].bounds(), pair[1].bounds());
        let at = Point { x: upper.x, y: upper.bottom() };
        Item::Outline(Rect::new(at, 1, lower.y - at.y), Border::Solid)
    })
}

/// Writes the target of a pointer that has no arrow in the cell that was left for one.
fn name_target(tables: &mut [Table], (line, cell): (usize, Option<usize>), sign: &str, width: i32) {
    let width = width - if cell.is_some() { 0 } else { GRID };
    let row = tables.iter_mut().flat_map(|table| &mut table.rows).nth(line);
    let cell = row.and_then(|row| match cell {
        Some(index) => row.strip.as_mut()?.cells.get_mut(index),
        None => row.cells.last_mut(),
    });
    let Some(cell) = cell else { return };
    if cell.spoken.is_empty() {
        cell.runs.iter_mut().for_each(|run| run.text = run.text.replacen('→', sign, 1));
    } else {
        let target = Run::joined(&cell.runs) + &std::mem::take(&mut cell.spoken);
        let text = clip(&target.replacen("→ ", sign, 1), (width / SMALL_COLUMN) as usize);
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
