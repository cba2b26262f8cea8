//! One set of places for the panels of all steps, so that nothing moves between steps, unless
//! a tree changes its shape.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use stackbook_snapshot::Owner;

use super::forest::{self, Forest, Lead};
use super::forms::Form;
use super::heap::{Entry, HeapLayout, Measures};
use super::panels::{Panel, Zone};
use super::placing::{Columns, Heights, Placed};
use super::{GRID, Point, ROW, Rect, snap};

/// Where the heap wraps: shrunk to the smallest type, this fits JupyterLab beside its file browser.
const WIDEST: i32 = 810;
/// Shrunk to the smallest type, this fits a phone.
const PHONE: i32 = 536;
/// Room around everything for markers and arrows. What they leave unused is cropped.
pub const MARGIN: i32 = 12 * GRID;
/// From the top of a zone's heading to the top of its first table.
const HEADING: i32 = ROW;
/// A bucket's row grows to the height of its chain, up to this.
const TALLEST_BUCKET: i32 = 19 * GRID;
/// Up to this, the empty buckets grow too.
const TALLEST_EVEN: i32 = 7 * GRID;
/// Up to this, a tree's nodes are all as wide as the widest.
const EVEN_NODE: i32 = 8 * GRID;
/// The zones that stand one under another on the left.
const COLUMN: [Zone; 6] =
    [Zone::Code, Zone::Static, Zone::Expressions, Zone::Literals, Zone::Stack, Zone::Ghosts];

#[derive(Clone, Default)]
pub struct Plan {
    /// Where each zone's heading goes.
    pub headings: BTreeMap<Zone, Point>,
    /// The room that each zone but the heap takes at its largest, its heading included.
    sizes: BTreeMap<Zone, Point>,
    columns: BTreeMap<Zone, Columns>,
    blocks: BTreeMap<u64, (Point, Columns)>,
    heights: Heights,
    gap: i32,
    is_flipped: bool,
}

impl Plan {
    /// A plan for each of the `epochs`. They differ only in the heap.
    ///
    /// `headings` has the zones of all steps, each with its heading's width. `gap` is the room
    /// for arrows between neighbouring tables.
    pub fn each(
        steps: &[Vec<Panel>],
        epochs: &[Range<usize>],
        headings: &BTreeMap<Zone, i32>,
        gap: i32,
        is_flipped: bool,
    ) -> Vec<Plan> {
        let heights = Heights { opening: (gap - GRID).max(4 * GRID), ..Heights::default() };
        let mut plan = Plan { heights, gap, is_flipped, ..Plan::default() };
        for panel in steps.iter().flatten() {
            match panel.owner {
                Owner::Block(number) => plan.blocks.entry(number).or_default().1.widen(panel),
                _ => plan.columns.entry(panel.zone).or_default().widen(panel),
            }
        }
        let blocks = steps.iter().flat_map(|panels| forest::blocks(panels));
        let nodes: BTreeSet<_> =
            blocks.filter(|(_, it)| it.is_node && it.form == Form::Tree).map(|it| it.0).collect();
        let widest = nodes.iter().map(|it| plan.blocks[it].1.width()).max().unwrap_or(0);
        for (_, (_, columns)) in plan.blocks.iter_mut().filter(|(it, _)| nodes.contains(it)) {
            columns.centre(widest.min(EVEN_NODE));
        }
        let forests: Vec<_> = epochs.iter().map(|it| Forest::new(&steps[it.clone()])).collect();
        for (epoch, forest) in epochs.iter().zip(&forests) {
            plan.stretch_buckets(&steps[epoch.clone()], forest);
        }
        for (&zone, &heading) in headings.iter().filter(|(zone, _)| **zone < Zone::FromSpace) {
            let width = plan.columns.get(&zone).map_or(0, |columns| columns.width());
            let height = steps.iter().map(|panels| plan.zone_height(zone, panels)).max();
            plan.sizes.insert(zone, Point { x: width.max(snap(heading)), y: height.unwrap_or(0) });
        }
        let room = plan.place_zones(steps);
        let with_heap = |(epoch, forest): (&Range<usize>, &Forest)| {
            let mut plan = plan.clone();
            if headings.contains_key(&Zone::ToSpace) {
                plan.place_spaces(room.corner(), steps, headings);
            } else if headings.contains_key(&Zone::Heap) {
                plan.place_heap(room, &steps[epoch.clone()], forest);
            }
            plan
        };
        epochs.iter().zip(&forests).map(with_heap).collect()
    }

    /// The panels of one step in their places, in the same order.
    pub fn place(&self, panels: &[Panel]) -> Vec<Placed> {
        let mut next = self.headings.clone();
        // A stack that grows up the page stands on its foot.
        if let Some(top) = next.get_mut(&Zone::Stack).filter(|_| self.is_flipped) {
            top.y += self.sizes[&Zone::Stack].y - self.zone_height(Zone::Stack, panels);
        }
        let place = |panel: &Panel| {
            if let Owner::Block(number) = panel.owner {
                let (at, columns) = self.blocks[&number];
                return Placed::new(panel, at, columns, &self.heights);
            }
            let top = next.entry(panel.zone).or_default();
            let at = Point { y: top.y + HEADING, ..*top };
            top.y += self.heights.panel(panel) + self.heights.space_after(panel);
            Placed::new(panel, at, self.columns[&panel.zone], &self.heights)
        };
        panels.iter().map(place).collect()
    }

    /// Makes each row of an array of pointers as tall as what hangs from it.
    fn stretch_buckets(&mut self, steps: &[Vec<Panel>], forest: &Forest) {
        let measures = self.measure(steps);
        let layout = HeapLayout { forest, measures: &measures, gap: self.gap };
        for panels in steps {
            for panel in panels {
                let holder = panel.block.map(|block| block.number);
                let hangs_here =
                    |it: &Lead| it.is_bucket() && forest.nodes[&it.block].parent == holder;
                let mut buckets: Vec<_> = forest::leads(panel, panels).filter(hangs_here).collect();
                buckets.retain(|lead| lead.block != super::panels::HEAP_FOLD);
                let is_table = buckets.len() > 1 && !holder.is_some_and(|it| forest.is_tree(it));
                for Lead { link, block, .. } in buckets.into_iter().filter(|_| is_table) {
                    let row = (panel.owner, link.slot.address.unwrap_or_default());
                    let height = *self.heights.buckets.entry(row).or_insert_with(|| {
                        let tracks = layout.shape(block, WIDEST).size().y / GRID + 2;
                        ((tracks | 1) * GRID).min(TALLEST_BUCKET)
                    });
                    if height <= TALLEST_EVEN {
                        let even = self.heights.even.entry(panel.owner).or_default();
                        *even = height.max(*even);
                    }
                }
            }
        }
    }

    fn measure(&self, steps: &[Vec<Panel>]) -> BTreeMap<u64, Measures> {
        let mut all: BTreeMap<u64, Measures> = BTreeMap::new();
        for (number, panel) in steps.iter().flat_map(|panels| forest::blocks(panels)) {
            let placed =
                Placed::new(panel, Point::default(), self.blocks[&number].1, &self.heights);
            all.entry(number).or_default().include(panel, &placed);
        }
        all
    }

    /// Places all zones but the heap, and returns the room that is left for it: to the right of
    /// the stack, and of all that points into the heap.
    fn place_zones(&mut self, steps: &[Vec<Panel>]) -> Rect {
        let between = (self.gap - 2 * GRID).max(3 * GRID);
        let leads = |panels: &[Panel], zone| -> Vec<bool> {
            let variables = panels.iter().filter(|panel| panel.zone == zone);
            variables.flat_map(|it| forest::leads(it, panels)).map(|it| it.is_bucket()).collect()
        };
        let is_neighbour = |zone| {
            zone == Zone::Stack && self.columns.contains_key(&zone)
                || steps.iter().any(|panels| !leads(panels, zone).is_empty())
        };
        let column: Vec<_> = COLUMN.into_iter().filter(|it| self.sizes.contains_key(it)).collect();
        let first_neighbour = column.iter().position(|&zone| is_neighbour(zone)).unwrap_or(0);
        let mut at = Point { x: MARGIN, y: MARGIN };
        let mut left = Rect::new(at, 0, 0);
        for (index, &zone) in column.iter().enumerate() {
            let rect = Rect::new(at, self.sizes[&zone].x, self.sizes[&zone].y);
            left = if index == first_neighbour { rect } else { left.union(rect) };
            self.headings.insert(zone, at);
            at.y = rect.bottom() + if self.columns.contains_key(&zone) { between } else { GRID };
        }
        if let Some(&size) = self.sizes.get(&Zone::Memory) {
            let at = Point { x: left.right() + between, y: left.y };
            self.headings.insert(Zone::Memory, at);
            left = left.union(Rect::new(at, size.x, size.y));
        }
        let winding = |panels: &Vec<Panel>| {
            let all = COLUMN.into_iter().chain([Zone::Memory]).flat_map(|zone| leads(panels, zone));
            // A closure's arrows lead back to the locations that it keeps.
            let closures =
                forest::blocks(panels).filter(|_| self.sizes.contains_key(&Zone::Memory));
            all.filter(|&is_bucket| !is_bucket).count()
                + closures.flat_map(|it| it.1.links()).count()
        };
        let pointers = steps.iter().map(winding).max().unwrap_or(0).min(6) as i32;
        // Slanted arrows need more room than routed ones.
        let each = if self.sizes.contains_key(&Zone::Memory) { 2 * GRID } else { GRID };
        let channel = if left.width == 0 { 0 } else { self.gap + each * pointers };
        let mut room = Point { x: left.right() + channel, y: left.y };
        if let Some(link) = self.sizes.get(&Zone::Link) {
            // No arrow leads to it, so it stands close, under the end of the stack's long heading.
            let right =
                MARGIN + self.columns.get(&Zone::Stack).map_or(0, |it| it.width()) + 4 * GRID;
            let is_alone = column.get(first_neighbour..) == Some(&[Zone::Stack]);
            let at = match is_alone && pointers == 0 && right < left.right() {
                true => Point { x: right, y: room.y + HEADING },
                false => room,
            };
            self.headings.insert(Zone::Link, at);
            room.y = at.y + link.y + between;
        }
        Rect::new(room, MARGIN + WIDEST - 8 * GRID - room.x, left.bottom() - room.y)
    }

    fn place_heap(&mut self, room: Rect, steps: &[Vec<Panel>], forest: &Forest) {
        let mut entries = BTreeMap::new();
        for panels in steps {
            let variables = &panels[..panels.partition_point(|panel| panel.zone != Zone::Heap)];
            for (panel, placed) in variables.iter().zip(self.place(variables)) {
                for lead in forest::leads(panel, panels) {
                    let level = placed.rows[lead.line].centre().y - room.y - HEADING;
                    let entry = Entry { block: lead.block, level, is_bucket: lead.is_bucket() };
                    let known = entries.entry(lead.block).or_insert(entry);
                    if entry.is_bucket && !known.is_bucket {
                        *known = entry;
                    }
                }
            }
        }
        let mut entries: Vec<_> = entries.into_values().collect();
        entries.sort_by_key(|entry| entry.level);
        let measures = self.measure(steps);
        let layout = HeapLayout { forest, measures: &measures, gap: self.gap };
        let mut at = room.corner();
        let mut shape = layout.arrange(&entries, room.width, room.height - HEADING);
        // With no stack to stand beside, the heap may have the whole width under the static data.
        let has_buckets = entries.iter().any(|entry| entry.is_bucket);
        if !self.columns.contains_key(&Zone::Stack) && room.height > 0 && !has_buckets {
            let under = layout.arrange(&entries, WIDEST - 3 * GRID, 0);
            let (wide, narrow) = (under.size(), shape.size());
            let fits_better = narrow.x > room.width && MARGIN + wide.x < room.x + narrow.x;
            let beside = room.x - MARGIN + narrow.x;
            let fits_phone = beside > PHONE && wide.x + 3 * GRID <= PHONE.min(beside * 3 / 4);
            let fits_better = fits_better || fits_phone;
            // A map of all the segments is one column, in the order of their addresses.
            let empty_stack = self.headings.get_mut(&Zone::Stack);
            if empty_stack.is_some() || fits_better || room.height + self.gap + wide.y < narrow.y {
                let between = (self.gap - 2 * GRID).max(3 * GRID);
                at = Point { x: MARGIN, y: room.bottom() + between };
                if let Some(stack) = empty_stack {
                    let is_last = stack.y + HEADING >= room.bottom();
                    at.y = if is_last { stack.y } else { at.y };
                    let end = at.y + HEADING + if wide.y > 0 { wide.y + between } else { 0 };
                    stack.y = if is_last { end } else { stack.y };
                }
                shape = under;
            }
        }
        self.headings.insert(Zone::Heap, at);
        at.y += HEADING;
        for (number, rect) in shape.0 {
            self.blocks.entry(number).or_default().0 = rect.corner().plus(at);
        }
    }

    /// A column for each space, in order of address, and what is in neither under the first.
    fn place_spaces(&mut self, corner: Point, steps: &[Vec<Panel>], zones: &BTreeMap<Zone, i32>) {
        let mut extents: BTreeMap<_, Rect> = BTreeMap::new();
        for (number, panel) in steps.iter().flat_map(|panels| forest::blocks(panels)) {
            let placed =
                Placed::new(panel, Point::default(), self.blocks[&number].1, &self.heights);
            let address = panel.block.map_or(u64::MAX, |block| block.address);
            let extent = extents.entry((panel.section(), address, number)).or_default();
            *extent = placed.rows.into_iter().fold(*extent, Rect::union);
        }
        let (mut at, mut right) = (corner, corner.x);
        for zone in [Zone::FromSpace, Zone::Heap, Zone::ToSpace] {
            let Some(&heading) = zones.get(&zone) else { continue };
            if zone == Zone::ToSpace {
                at = Point { x: right + self.gap + 4 * GRID, y: corner.y };
            }
            self.headings.insert(zone, at);
            (at.y, right) = (at.y + HEADING, right.max(at.x + snap(heading)));
            for ((.., number), extent) in extents.iter().filter(|(key, _)| key.0 == zone) {
                self.blocks.entry(*number).or_default().0 = at;
                at.y += extent.height + self.gap - GRID;
                right = right.max(at.x + extent.width);
            }
        }
    }

    fn zone_height(&self, zone: Zone, panels: &[Panel]) -> i32 {
        let panels = panels.iter().filter(|panel| panel.zone == zone);
        let each = panels.map(|panel| self.heights.panel(panel) + self.heights.space_after(panel));
        HEADING + each.sum::<i32>() - GRID
    }
}
