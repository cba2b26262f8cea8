//! The picture of memory, for one snapshot or for a whole run of them.

use std::collections::BTreeMap;

use stackbook_snapshot::{Growth, Owner, Snapshot};
use stackbook_source::counted;

use super::panels::{self, Panel, Zone};
use super::plan::{Placed, Plan};
use super::router::Router;
use super::rows::Aims;
use super::{Border, Fill, GRID, Ink, Item, Label, Point, Rect, Run, Scene, legend, wires};

/// The room between tables that is tried in turn, until every arrow finds a way.
const GAPS: [i32; 3] = [6 * GRID, 9 * GRID, 13 * GRID];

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
    let aims = Aims::of(snapshots);
    let steps: Vec<_> = snapshots.iter().map(|snapshot| panels::panels(snapshot, &aims)).collect();
    let mut headings = BTreeMap::new();
    for (snapshot, panels) in snapshots.iter().zip(&steps) {
        for zone in panels::zones(snapshot, panels) {
            let width = Label::new(Point::default(), zone.heading(snapshot, panels)).bounds().width;
            headings.insert(zone, width);
        }
    }
    let mut drawings = Vec::new();
    for gap in GAPS {
        let (plan, mut router) = (Plan::new(&steps, &headings, gap), Router::default());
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
    unrouted: usize,
    too_many: usize,
}

fn draw(snapshot: &Snapshot, panels: &[Panel], plan: &Plan, router: &mut Router) -> Drawing {
    let placed = plan.place(panels);
    let falling = snapshot.layout.growth == Growth::Down;
    let (wires, too_many) = wires::wires(panels, &placed, falling);
    let mut markers: Vec<_> = panels::markers(snapshot, panels)
        .into_iter()
        .map(|marker| {
            let row = placed[marker.panel].rows[marker.line];
            let label = Label::new(row.corner(), vec![Run::plain(marker.text).bold()]);
            let by = Point { x: -label.bounds().width - 3, y: 2 };
            Item::Label(label).moved(by)
        })
        .collect();
    let focus = focus(panels, &placed);
    let mut items = Vec::new();
    let mut placed = panels.iter().zip(placed).peekable();
    for (&zone, &at) in &plan.headings {
        items.push(Item::Label(Label::new(at, zone.heading(snapshot, panels))));
        while let Some((_, Placed { tables, .. })) = placed.next_if(|(panel, _)| panel.zone == zone)
        {
            // A line down the side shows that the pieces of an opened table belong together.
            let ties = tables.windows(2).map(|pair| {
                let (upper, lower) = (pair[0].bounds(), pair[1].bounds());
                let at = Point { x: upper.x, y: upper.bottom() };
                Item::Outline(Rect::new(at, 1, lower.y - at.y), Border::Solid)
            });
            items.extend(ties);
            items.extend(tables.into_iter().map(Item::Table));
        }
        if zone == Zone::Stack {
            items.append(&mut markers);
        }
    }
    let wanted = wires.len();
    let arrows = router.route(&items.iter().map(Item::bounds).collect::<Vec<_>>(), wires);
    let unrouted = wanted - arrows.len();
    items.extend(arrows.into_iter().map(Item::Arrow));
    Drawing { items, focus, unrouted, too_many }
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

/// Crops all the drawings alike, and puts one legend under them.
fn finish(drawings: Vec<Drawing>, steps: &[Vec<Panel>]) -> Vec<Scene> {
    let everything = drawings.iter().flat_map(|drawing| &drawing.items);
    let bounds = everything.map(Item::bounds).reduce(Rect::union).unwrap_or_default();
    let mut legend = legend::legend(steps.iter().flatten(), bounds.width);
    let missing = drawings.iter().map(|drawing| drawing.unrouted + drawing.too_many).max();
    if let Some(missing @ 1..) = missing {
        let text = format!("No room for the arrows of {}.", counted(missing as u64, "pointer"));
        let at = Point { x: 0, y: legend.height };
        legend.push(Item::Label(Label::new(at, vec![Run::new(text, Ink::Dim)])));
    }
    let scene = |drawing: Drawing| {
        let by = Point { x: 1 - bounds.x, y: -bounds.y };
        let items = drawing.items.into_iter().map(|item| item.moved(by)).collect();
        let focus = drawing.focus.map(|focus| focus.moved(by));
        let mut scene = Scene { width: bounds.width + 3, height: bounds.height + 2, items, focus };
        if !legend.items.is_empty() {
            scene.add(legend.clone(), Point { x: 1, y: bounds.height + 2 * GRID });
        }
        scene
    };
    drawings.into_iter().map(scene).collect()
}
