//! Places heap blocks so that a list reads as a chain and a tree as a tree.

use std::collections::BTreeMap;

use stackbook_snapshot::Address;

use super::fields::Branch;
use super::forest::{Edge, Forest};
use super::forms::Form;
use super::panels::Panel;
use super::placing::Placed;
use super::{GRID, Point, ROW, Rect, snap};

/// Up to this many structures that variables point at, or links with little room, get a line each.
const OWN_LINES: usize = 6;

/// A tree is spread no wider than this.
const SPREAD: i32 = 420;

pub struct HeapLayout<'a> {
    pub forest: &'a Forest,
    pub measures: &'a BTreeMap<u64, Measures>,
    /// The room for arrows between neighbours.
    pub gap: i32,
}

/// A block's size and landmarks, from its own corner.
#[derive(Default)]
pub struct Measures {
    /// The largest that it is at any step.
    size: Point,
    /// The middle of its top, and the level at which an arrow best reaches its left side.
    door: Point,
    /// The middle of each pointer, by address.
    exits: BTreeMap<Address, Point>,
    form: Form,
    is_node: bool,
}

/// A block that a variable points at, and the level of that pointer.
#[derive(Clone, Copy)]
pub struct Entry {
    pub block: u64,
    pub level: i32,
    pub is_bucket: bool,
}

impl Measures {
    pub fn include(&mut self, panel: &Panel, placed: &Placed) {
        let bounds = placed.rows.iter().copied().fold(Rect::default(), Rect::union);
        self.size = Point { x: bounds.width, y: self.size.y.max(bounds.height) };
        self.door = match panel.is_labelled_before() {
            true => placed.value(panel, panel.lines.len() - 1, None).centre(),
            false => Point { x: bounds.width / 2, y: ROW / 2 },
        };
        (self.form, self.is_node) = (panel.form, panel.is_node);
        for (line, link) in panel.links() {
            let exit = placed.value(panel, line, link.cell).centre();
            self.exits.insert(link.slot.address.unwrap_or_default(), exit);
        }
    }
}

/// Blocks placed relative to each other. The first is the one that the others hang from.
#[derive(Clone, Debug, Default)]
pub struct Shape(pub Vec<(u64, Rect)>);

/// Puts shapes left to right and, like a typewriter, starts a new line when one is full.
struct Shelves {
    whole: Shape,
    next: Point,
    width: i32,
    gap: i32,
}

impl HeapLayout<'_> {
    /// Each structure is moved down towards its entry as far as `height` leaves room for, and a
    /// bucket's chain all the way.
    pub fn arrange(&self, entries: &[Entry], width: i32, height: i32) -> Shape {
        if self.measures.values().any(|it| it.form == Form::Turned) {
            return self.half_reversed(entries);
        }
        let (roots, lodgers) = self.roots();
        let mut shapes: Vec<_> = roots
            .into_iter()
            .map(|root| {
                let at_root = entries.iter().find(|entry| entry.block == root);
                let shape = match at_root {
                    Some(entry) if entry.is_bucket => self.beside_bucket(root, width),
                    _ => self.shape(root, width),
                };
                let holds = |block: u64| shape.0.iter().any(|&(number, _)| number == block);
                let within = || entries.iter().find(|entry| holds(entry.block));
                let entry =
                    at_root.copied().or_else(|| Some(Entry { is_bucket: false, ..*within()? }));
                (entry, shape)
            })
            .collect();
        shapes.sort_by_key(|(entry, _)| entry.map_or(i32::MAX, |entry| entry.level));
        let entered =
            shapes.iter().filter(|(entry, _)| entry.is_some_and(|it| !it.is_bucket)).count();
        let mut to_come: i32 = shapes.iter().map(|(_, shape)| shape.size().y + self.gap).sum();
        let mut shelves = Shelves::new(width, self.gap);
        for (entry, shape) in shapes {
            let needs = shape.size().y + self.gap;
            let own_line = entry.filter(|entry| entry.is_bucket || entered <= OWN_LINES);
            if let Some(Entry { level, is_bucket, .. }) = own_line {
                shelves.new_line();
                let wanted = self.top_for(&shape, level);
                shelves.next.y = match is_bucket {
                    true => wanted.max(shelves.next.y - self.gap + 2 * GRID).max(0),
                    // A straight arrow is worth a little more height.
                    false if wanted <= shelves.next.y + ROW => shelves.next.y.max(wanted),
                    false => shelves.next.y.max(wanted.min(snap(height + self.gap - to_come))),
                };
            }
            shelves.put(shape);
            if own_line.is_some() {
                shelves.new_line();
            }
            to_come -= needs;
        }
        let mut whole = shelves.whole;
        let homes: BTreeMap<_, _> = whole.0.iter().copied().collect();
        whole.0.extend(lodgers.into_iter().map(|(lodger, host)| (lodger, homes[&host])));
        whole
    }

    /// The nodes stay in their old order, under the variables that point at them.
    fn half_reversed(&self, entries: &[Entry]) -> Shape {
        let mut shelves = Shelves::new(i32::MAX, self.gap);
        shelves.next.y = snap(entries.iter().map(|entry| entry.level).fold(0, i32::max) + ROW);
        self.measures.keys().for_each(|&number| shelves.put(self.alone(number)));
        shelves.whole
    }

    /// The roots that need a place, and those that take over the place of a lone block that has
    /// gone before they come, so that a loop that allocates and frees does not fill the page.
    fn roots(&self) -> (Vec<u64>, Vec<(u64, u64)>) {
        let (mut roots, mut lodgers) = (Vec::new(), Vec::new());
        let mut last_used: Vec<(u64, usize)> = Vec::new();
        for (&number, node) in self.forest.nodes.iter().filter(|(_, node)| node.parent.is_none()) {
            let size = self.size(number);
            let vacant = last_used.iter_mut().find(|(host, until)| {
                let room = self.size(*host);
                until < node.steps.start() && size.x <= room.x && size.y <= room.y
            });
            match vacant {
                _ if !node.children.is_empty() => roots.push(number),
                Some((host, until)) => {
                    lodgers.push((number, *host));
                    *until = *node.steps.end();
                }
                None => {
                    roots.push(number);
                    last_used.push((number, *node.steps.end()));
                }
            }
        }
        (roots, lodgers)
    }

    /// Where the top of a shape must be for an arrow at `level` to run straight to its first block.
    fn top_for(&self, shape: &Shape, level: i32) -> i32 {
        let door = shape.0.first().map_or(0, |(first, rect)| rect.y + self.measures[first].door.y);
        (level.div_euclid(GRID) - door / GRID) * GRID
    }

    /// A bucket's chain stays on the bucket's line, even if the picture must then scroll.
    fn beside_bucket(&self, root: u64, width: i32) -> Shape {
        self.shape(root, width.max(4 * (self.size(root).x + self.gap)))
    }

    fn size(&self, number: u64) -> Point {
        self.measures[&number].size
    }

    /// The room between a block and one under it, for an arrow to turn in.
    fn drop(&self) -> i32 {
        (self.gap - GRID).max(5 * GRID)
    }

    pub fn shape(&self, root: u64, width: i32) -> Shape {
        if self.forest.is_tree(root) {
            // An edge shows its side by its slant, so a tree spreads out if there is room.
            let levels = self.levels(root, width);
            let mut tree = self.tree(root, &levels, width, 6 * GRID);
            if tree.size().x > width.min(SPREAD) {
                tree = self.tree(root, &levels, width, self.gap - 2 * GRID);
            }
            // A tree is worth a little scrolling; past that, it lies on its side if that is narrower.
            // The links of a node are at its foot, so that stays upright for longer.
            let spare = if self.measures[&root].is_node { width } else { width / 10 };
            if tree.size().x <= width + spare {
                return tree;
            }
            return std::cmp::min_by_key(tree, self.sideways(root), |shape| shape.size().x);
        }
        match self.next_in_chain(root) {
            Some(_) => self.chain(root, width),
            None => self.fan(root, width),
        }
    }

    fn alone(&self, number: u64) -> Shape {
        let size = self.size(number);
        Shape(vec![(number, Rect::new(Point::default(), size.x, size.y))])
    }

    fn children(&self, number: u64) -> &[Edge] {
        &self.forest.nodes[&number].children
    }

    fn next_in_chain(&self, number: u64) -> Option<u64> {
        let parent = self.forest.nodes[&number].parent;
        let in_list = parent.is_some_and(|it| self.forest.kin(it).any(|edge| edge.child == number));
        let next = match self.children(number) {
            [only] if !in_list && only.branch != Branch::Below => Some(only),
            _ => self.forest.kin(number).next(),
        };
        next.map(|edge| edge.child).filter(|&next| !self.forest.is_tree(next))
    }

    /// Links side by side. What else a link points at, such as its name, hangs under it.
    fn chain(&self, first: u64, width: i32) -> Shape {
        let links: Vec<_> =
            std::iter::successors(Some(first), |&link| self.next_in_chain(link)).collect();
        // Lines of only two links zigzag, so a short chain is then better off as one column.
        let three: i32 = links.iter().take(3).map(|link| self.size(*link).x + self.gap).sum();
        let is_column = three - self.gap > width && links.len() <= OWN_LINES;
        let Measures { form, is_node, size, .. } = self.measures[&first];
        let width = match form {
            // Each break in these would send several arrows across the page.
            Form::TwoWay | Form::Tower => {
                width.max(if is_node { OWN_LINES as i32 } else { 4 } * (size.x + self.gap))
            }
            _ if is_column => 0,
            _ => width,
        };
        let mut shelves = Shelves::new(width, self.gap);
        for link in links {
            let next = self.next_in_chain(link);
            let mut unit = self.alone(link);
            for edge in self.children(link).iter().filter(|edge| Some(edge.child) != next) {
                let below = Point { x: 0, y: unit.size().y + self.drop() };
                unit.add(self.shape(edge.child, width), below);
            }
            shelves.put(unit);
            // A straight arrow from what holds a list is worth a little more height.
            if let (true, [edge]) =
                (link == first && self.forest.kin(link).next().is_none(), self.children(link))
            {
                let exit = self.measures[&link].exits.get(&edge.address).map_or(0, |it| it.y);
                let top = self.top_for(&self.alone(edge.child), exit);
                shelves.next.y = if (0..=ROW).contains(&top) { top } else { 0 };
            }
        }
        shelves.whole
    }

    /// Children in a column: to the right, each level with its pointer as a hash table's chains
    /// are, or else indented below.
    fn fan(&self, parent: u64, width: i32) -> Shape {
        let mut whole = self.alone(parent);
        let (size, children) = (whole.size(), self.children(parent));
        let winding = children.iter().filter(|edge| edge.branch != Branch::Below).count();
        let channel = self.gap + GRID * (winding as i32 - 1).clamp(0, 8);
        let widest = children.iter().map(|edge| self.size(edge.child).x).max().unwrap_or(0);
        let is_over_tree = matches!(children, [only] if self.forest.is_tree(only.child));
        let mut at = match size.x + channel {
            _ if is_over_tree => Point { x: 0, y: size.y + self.gap },
            beside if beside + widest <= width || winding == 0 => Point { x: beside, y: 0 },
            _ => Point { x: channel, y: size.y + self.gap },
        };
        // The last pointer of a node leaves by its end, and the earlier ones pass under that.
        let mut children: Vec<_> = children.iter().collect();
        if self.measures[&parent].is_node {
            children.reverse();
        }
        for edge in children {
            if edge.branch == Branch::Below {
                let chain = self.beside_bucket(edge.child, width - at.x);
                let exit = self.measures[&parent].exits.get(&edge.address);
                at.y = at.y.max(exit.map_or(0, |exit| self.top_for(&chain, exit.y)));
                whole.add_and_descend(chain, &mut at, 2 * GRID);
            } else {
                whole.add_and_descend(
                    self.shape(edge.child, width - at.x),
                    &mut at,
                    self.gap - GRID,
                );
            }
        }
        whole
    }

    /// A tree with its root on the left.
    fn sideways(&self, parent: u64) -> Shape {
        let (mut beside, mut tops) = (Shape::default(), Vec::new());
        let mut at = Point { x: self.size(parent).x + self.gap, y: 0 };
        for edge in self.children(parent) {
            let child = self.sideways(edge.child);
            tops.extend(child.0.first().map(|(_, root)| at.y + root.y));
            beside.add_and_descend(child, &mut at, (self.gap - 4 * GRID).max(2 * GRID));
        }
        let middle = tops.first().zip(tops.last()).map_or(0, |(first, last)| (first + last) / 2);
        let mut whole = Shape::default();
        whole.add(self.alone(parent), Point { x: 0, y: snap(middle) });
        whole.add(beside, Point::default());
        whole
    }

    /// The height of a tree's tallest node at each depth.
    fn levels(&self, root: u64, width: i32) -> Vec<i32> {
        let below = |level: &Vec<u64>| {
            let kin = level.iter().flat_map(|&node| self.forest.kin(node));
            Some(kin.map(|edge| edge.child).collect())
        };
        let levels = std::iter::successors(Some(vec![root]), below);
        levels
            .map_while(|level| {
                level.iter().map(|&node| self.with_belongings(node, width).size().y).max()
            })
            .collect()
    }

    /// A tree's node, and beside it what else it points at, such as its name. In rows, a node's
    /// edges leave by its sides, so there those hang among its children.
    fn with_belongings(&self, node: u64, width: i32) -> Shape {
        let (mut whole, measures) = (self.alone(node), &self.measures[&node]);
        let mut at = Point { x: measures.size.x + self.gap, y: 0 };
        for edge in self.children(node).iter().rev().filter(|it| !self.hangs(node, it)) {
            let shape = self.shape(edge.child, width);
            let exit = measures.exits.get(&edge.address);
            at.y = at.y.max(exit.map_or(0, |exit| self.top_for(&shape, exit.y)));
            whole.add_and_descend(shape, &mut at, 2 * GRID);
        }
        whole
    }

    fn hangs(&self, parent: u64, edge: &Edge) -> bool {
        !self.measures[&parent].is_node || self.forest.is_kin(parent, edge)
    }

    /// A parent centred over its children, whose subtrees are as close as their outlines allow.
    fn tree(&self, parent: u64, levels: &[i32], width: i32, apart: i32) -> Shape {
        let (mut below, mut centres) = (Shape::default(), Vec::new());
        let children: Vec<_> =
            self.children(parent).iter().filter(|it| self.hangs(parent, it)).collect();
        for edge in &children {
            let is_kin = self.forest.is_kin(parent, edge);
            let child = if is_kin {
                self.tree(edge.child, &levels[1..], width, apart)
            } else {
                self.shape(edge.child, width)
            };
            let middle = child.0.first().map_or(0, |(top, it)| it.x + self.measures[top].door.x);
            let mut x = below.clearance(&child, apart);
            // Halfway between the first and the last must be a place on the grid.
            x += centres.first().map_or(0, |first| (x + middle - first) / GRID % 2 * GRID);
            centres.push(x + middle);
            below.add(child, Point { x, y: 0 });
        }
        let Measures { size, door, exits, is_node, .. } = &self.measures[&parent];
        let lean = snap((size.x + apart) / 2);
        let centre = match (children.as_slice(), centres.as_slice()) {
            ([only], [centre]) => match only.branch {
                Branch::Left => centre + lean,
                Branch::Right => centre - lean,
                Branch::None if !is_node => centre - lean,
                Branch::None | Branch::Below => {
                    centre
                        + lean
                            * ((door.x - exits.get(&only.address).unwrap_or(door).x) / GRID)
                                .signum()
                }
            },
            (_, [first, .., last]) => (first + last) / 2,
            _ => door.x,
        };
        let left = (centre - door.x + GRID / 2).div_euclid(GRID) * GRID;
        let mut whole = Shape::default();
        whole.add(self.with_belongings(parent, width), Point { x: left.max(0), y: 0 });
        whole.add(below, Point { x: (-left).max(0), y: levels[0] + self.drop() });
        whole
    }
}

impl Shape {
    pub fn size(&self) -> Point {
        let bounds = self.0.iter().fold(Rect::default(), |bounds, &(_, rect)| bounds.union(rect));
        Point { x: bounds.right(), y: bounds.bottom() }
    }

    fn add(&mut self, other: Shape, at: Point) {
        self.0.extend(other.0.into_iter().map(|(number, rect)| (number, rect.moved(at))));
    }

    fn add_and_descend(&mut self, other: Shape, at: &mut Point, gap: i32) {
        let height = other.size().y;
        self.add(other, *at);
        at.y += height + gap;
    }

    /// How far right `other` must move to be clear of this shape at every height.
    fn clearance(&self, other: &Shape, apart: i32) -> i32 {
        let pairs = self.0.iter().flat_map(|left| other.0.iter().map(|right| (left.1, right.1)));
        let level =
            pairs.filter(|(a, b)| a.y < b.bottom() + 2 * GRID && b.y < a.bottom() + 2 * GRID);
        level.map(|(left, right)| left.right() + apart - right.x).fold(0, i32::max)
    }
}

impl Shelves {
    fn new(width: i32, gap: i32) -> Shelves {
        Shelves { whole: Shape::default(), next: Point::default(), width, gap }
    }

    fn new_line(&mut self) {
        if self.next.x > 0 {
            self.next = Point { x: 0, y: self.whole.size().y + self.gap };
        }
    }

    fn put(&mut self, shape: Shape) {
        let width = shape.size().x;
        if self.next.x + width > self.width {
            self.new_line();
        }
        self.whole.add(shape, self.next);
        self.next.x += width + self.gap;
    }
}
