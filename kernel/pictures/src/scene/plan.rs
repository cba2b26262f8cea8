//! One set of places for the panels of all steps, so that nothing moves between steps.

use std::collections::BTreeMap;

use stackbook_snapshot::Owner;

use super::forest::{self, Forest};
use super::heap::HeapLayout;
use super::panels::{Panel, Zone};
use super::{GRID, PAGE, Point, ROW, Rect, Table, snap};

/// Room around everything for markers and arrows. What they leave unused is cropped.
pub const MARGIN: i32 = 12 * GRID;
/// From the top of a zone's heading to the top of its first table.
const HEADING: i32 = ROW;

pub struct Plan {
    /// Where each zone's heading goes.
    pub headings: BTreeMap<Zone, Point>,
    columns: BTreeMap<Zone, Columns>,
    blocks: BTreeMap<u64, (Point, Columns)>,
    gap: i32,
}

/// A panel in its place: one table, or several if it is open below some rows.
pub struct Placed {
    pub tables: Vec<Table>,
    /// One for each of its lines.
    pub rows: Vec<Rect>,
}

/// The widths that address, name and value need, and that rows across all three need.
#[derive(Clone, Copy, Debug, Default)]
struct Columns {
    each: [i32; 3],
    across: i32,
}

impl Plan {
    /// `headings` has the zones of all steps, each with its heading's width. `gap` is the room
    /// for arrows between neighbouring tables.
    pub fn new(steps: &[Vec<Panel>], headings: &BTreeMap<Zone, i32>, gap: i32) -> Plan {
        let mut plan = Plan {
            headings: BTreeMap::new(),
            columns: BTreeMap::new(),
            blocks: BTreeMap::new(),
            gap,
        };
        for panel in steps.iter().flatten() {
            match panel.owner {
                Owner::Block(number) => plan.blocks.entry(number).or_default().1.widen(panel),
                _ => plan.columns.entry(panel.zone).or_default().widen(panel),
            }
        }
        let mut sizes = BTreeMap::new();
        for (&zone, &heading) in headings.iter().filter(|(zone, _)| **zone != Zone::Heap) {
            let width = plan.columns.get(&zone).map_or(0, |columns| columns.width());
            let height = steps.iter().map(|panels| plan.zone_height(zone, panels)).max();
            sizes.insert(zone, Point { x: width.max(snap(heading)), y: height.unwrap_or(0) });
        }
        let room = plan.place_zones(&sizes, steps);
        if headings.contains_key(&Zone::Heap) {
            plan.place_heap(room, steps);
        }
        plan
    }

    /// The panels of one step in their places, in the same order.
    pub fn place(&self, panels: &[Panel]) -> Vec<Placed> {
        let mut next = self.headings.clone();
        let place = |panel: &Panel| {
            if let Owner::Block(number) = panel.owner {
                let (at, columns) = self.blocks[&number];
                return self.tables(panel, at, columns);
            }
            let top = next.entry(panel.zone).or_default();
            let at = Point { y: top.y + HEADING, ..*top };
            top.y += self.height(panel) + self.space_after(panel);
            self.tables(panel, at, self.columns[&panel.zone])
        };
        panels.iter().map(place).collect()
    }

    /// Places all zones but the heap, and returns the room that is left for it.
    fn place_zones(&mut self, sizes: &BTreeMap<Zone, Point>, steps: &[Vec<Panel>]) -> Rect {
        let corner = Point { x: MARGIN, y: MARGIN };
        let has_stack = self.columns.contains_key(&Zone::Stack);
        let sized = |zones: &[Zone]| {
            zones.iter().filter_map(|zone| Some((*zone, *sizes.get(zone)?))).collect::<Vec<_>>()
        };
        let (band, column) = if has_stack {
            (
                sized(&[Zone::Code, Zone::Static, Zone::Literals]),
                sized(&[Zone::Stack, Zone::Ghosts]),
            )
        } else {
            (
                Vec::new(),
                sized(&[Zone::Code, Zone::Static, Zone::Literals, Zone::Stack, Zone::Ghosts]),
            )
        };
        let between = self.gap - 2 * GRID;
        let (mut at, mut top) = (corner, corner.y);
        for (zone, size) in band {
            if at.x > corner.x && at.x + size.x > corner.x + PAGE {
                at = Point { x: corner.x, y: top };
            }
            self.headings.insert(zone, at);
            at.x += size.x + self.gap + GRID;
            top = top.max(at.y + size.y + between);
        }
        let mut left = Rect::new(Point { x: corner.x, y: top }, 0, 0);
        at = left.corner();
        for (zone, size) in column {
            self.headings.insert(zone, at);
            left = left.union(Rect::new(at, size.x, size.y));
            at.y += size.y + between;
        }
        let outside_heap = |panels: &Vec<Panel>| {
            let variables = panels.iter().filter(|panel| panel.zone != Zone::Heap);
            variables.flat_map(|panel| &panel.lines).filter(|line| line.pointer().is_some()).count()
        };
        let pointers = steps.iter().map(outside_heap).max().unwrap_or(0).min(6) as i32;
        let channel = if left.width == 0 { 0 } else { self.gap + GRID * pointers };
        let mut room = Point { x: left.right() + channel, y: top };
        if let Some(link) = sizes.get(&Zone::Link) {
            self.headings.insert(Zone::Link, room);
            room.y += link.y + between;
        }
        let markers = if has_stack { 5 * GRID } else { 4 * GRID };
        Rect::new(room, corner.x + PAGE - markers - room.x, left.bottom() - room.y)
    }

    fn place_heap(&mut self, room: Rect, steps: &[Vec<Panel>]) {
        let mut sizes: BTreeMap<u64, Point> = BTreeMap::new();
        let mut entries = BTreeMap::new();
        for panels in steps {
            for (number, panel) in forest::blocks(panels) {
                let size = sizes.entry(number).or_default();
                *size =
                    Point { x: self.blocks[&number].1.width(), y: size.y.max(self.height(panel)) };
            }
            let variables = &panels[..panels.partition_point(|panel| panel.zone != Zone::Heap)];
            for (panel, placed) in variables.iter().zip(self.place(variables)) {
                for (row, block) in forest::targets(panel, panels) {
                    entries.entry(block).or_insert(placed.rows[row].y - room.y - HEADING);
                }
            }
        }
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|&(_, height)| height);
        let layout = HeapLayout { forest: &Forest::new(steps), sizes: &sizes, gap: self.gap };
        let mut at = room.corner();
        let mut shape = layout.arrange(&entries, room.width, room.height - HEADING);
        // With no stack to stand beside, the heap may have the whole width under the static data.
        if !self.columns.contains_key(&Zone::Stack) && room.height > 0 {
            let under = layout.arrange(&entries, PAGE - 3 * GRID, 0);
            let (wide, narrow) = (under.size(), shape.size());
            let fits_better = narrow.x > room.width && MARGIN + wide.x < room.x + narrow.x;
            if fits_better || room.height + self.gap + wide.y < narrow.y {
                at = Point { x: MARGIN, y: room.bottom() + self.gap - 2 * GRID };
                shape = under;
            }
        }
        let top = shape.0.iter().map(|(_, rect)| rect.y).min().unwrap_or(0);
        self.headings.insert(Zone::Heap, Point { y: at.y + top, ..at });
        at.y += HEADING;
        for (number, rect) in shape.0 {
            self.blocks.entry(number).or_default().0 = rect.corner().plus(at);
        }
    }

    fn zone_height(&self, zone: Zone, panels: &[Panel]) -> i32 {
        let panels = panels.iter().filter(|panel| panel.zone == zone);
        HEADING + panels.map(|panel| self.height(panel) + self.space_after(panel)).sum::<i32>()
            - GRID
    }

    fn height(&self, panel: &Panel) -> i32 {
        let openings = panel.lines.iter().rev().skip(1).filter(|line| line.open_below).count();
        panel.lines.len() as i32 * ROW + openings as i32 * self.opening()
    }

    fn space_after(&self, panel: &Panel) -> i32 {
        if panel.lines.last().is_some_and(|line| line.open_below) { self.opening() } else { GRID }
    }

    fn opening(&self) -> i32 {
        self.gap - GRID
    }

    fn tables(&self, panel: &Panel, mut at: Point, columns: Columns) -> Placed {
        let widths = columns.widths();
        let mut placed = Placed { tables: Vec::new(), rows: Vec::new() };
        for piece in panel.lines.split_inclusive(|line| line.open_below) {
            let used = widths.into_iter().filter(|&width| width > 0).collect();
            let mut table = Table { at, columns: used, rows: Vec::new(), border: panel.border };
            for line in piece {
                let mut row = line.row.clone();
                if row.cells.len() > 1 {
                    let mut widths = widths.iter();
                    row.cells.retain(|_| widths.next() != Some(&0));
                }
                table.rows.push(row);
                placed.rows.push(Rect::new(at, columns.width(), ROW));
                at.y += ROW;
            }
            placed.tables.push(table);
            at.y += self.opening();
        }
        placed
    }
}

impl Columns {
    fn widen(&mut self, panel: &Panel) {
        for row in panel.lines.iter().map(|line| &line.row) {
            if let [cell] = row.cells.as_slice() {
                self.across = self.across.max(snap(cell.width()));
                continue;
            }
            for (width, cell) in self.each.iter_mut().zip(&row.cells) {
                *width = snap(cell.width()).max(*width);
            }
            let strip = row.strip.as_ref().map_or(0, |strip| strip.pitch * strip.shares as i32);
            self.each[2] = self.each[2].max(strip);
        }
    }

    fn widths(self) -> [i32; 3] {
        let [address, name, value] = self.each;
        [address, name, value.max(self.across - address - name).max(6 * GRID)]
    }

    fn width(self) -> i32 {
        self.widths().iter().sum()
    }
}
