//! Chooses the pointers that give the heap its shape: each block hangs from at most one other.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;

use stackbook_snapshot::{Content, Owner};

use super::panels::{HEAP_FOLD, Panel, Zone};

/// Fields that by custom lead back to where one came from, and so shape nothing.
const BACKWARD: [&str; 7] = ["prev", "previous", "pred", "parent", "back", "up", "before"];

/// Every block of any step, by number.
#[derive(Debug, Default)]
pub struct Forest {
    pub nodes: BTreeMap<u64, Node>,
}

#[derive(Debug)]
pub struct Node {
    /// The first and last step at which it exists.
    pub steps: RangeInclusive<usize>,
    /// The names of its fields. Blocks with the same are of one kind.
    pub fields: Vec<String>,
    pub parent: Option<u64>,
    /// In the order of their rows.
    pub children: Vec<Edge>,
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub child: u64,
    pub row: usize,
    /// A later row is a link too, so this one is the left of a pair.
    pub leans_left: bool,
}

impl Forest {
    pub fn new(steps: &[Vec<Panel>]) -> Forest {
        let mut forest = Forest::default();
        for (step, panels) in steps.iter().enumerate() {
            for (number, panel) in blocks(panels) {
                let slots = panel.lines.iter().filter_map(|line| line.slot);
                let node = forest.nodes.entry(number).or_insert_with(|| Node {
                    steps: step..=step,
                    fields: Vec::new(),
                    parent: None,
                    children: Vec::new(),
                });
                node.steps = *node.steps.start()..=step;
                if panel.lines.len() > node.fields.len() {
                    node.fields = slots.map(|slot| slot.name.clone()).collect();
                }
            }
        }
        // The step with the most links shows the structure best, so it chooses first.
        let mut by_links: Vec<_> = steps.iter().collect();
        by_links.sort_by_cached_key(|panels| {
            let links = blocks(panels).flat_map(|(_, panel)| targets(panel, panels));
            std::cmp::Reverse(links.count())
        });
        by_links.into_iter().for_each(|panels| forest.link(panels));
        forest.nodes.values_mut().for_each(|node| node.children.sort_by_key(|edge| edge.row));
        forest
    }

    /// The children that are of the same kind as their parent, as a list's next node is.
    pub fn kin(&self, number: u64) -> impl Iterator<Item = &Edge> {
        let node = &self.nodes[&number];
        node.children
            .iter()
            .filter(|edge| edge.child == HEAP_FOLD || self.nodes[&edge.child].fields == node.fields)
    }

    /// Whether its kin branch, or hang from different fields, anywhere below it.
    pub fn is_tree(&self, mut number: u64) -> bool {
        let mut row = None;
        loop {
            let mut kin = self.kin(number);
            let Some(edge) = kin.next() else { return false };
            if kin.next().is_some() || *row.get_or_insert(edge.row) != edge.row {
                return true;
            }
            number = edge.child;
        }
    }

    /// Adopts blocks breadth first: from each variable in turn, and then from the garbage.
    fn link(&mut self, panels: &[Panel]) {
        let mut unvisited: BTreeMap<_, _> = blocks(panels).collect();
        let into_fold = blocks(panels).flat_map(|(_, panel)| targets(panel, panels));
        let fold_is_shared = into_fold.filter(|&(_, target)| target == HEAP_FOLD).count() > 1;
        let variables = panels.iter().filter(|panel| panel.zone != Zone::Heap);
        let roots = variables.flat_map(|panel| targets(panel, panels)).map(|(_, target)| target);
        for start in roots.chain(blocks(panels).map(|(number, _)| number)) {
            let mut queue = VecDeque::from([start]);
            while let Some(parent) = queue.pop_front() {
                let Some(panel) = unvisited.remove(&parent) else { continue };
                for (row, child) in targets(panel, panels) {
                    let name = panel.lines[row].slot.map(|slot| slot.name.to_lowercase());
                    let backward = name.is_some_and(|name| BACKWARD.contains(&name.as_str()));
                    let answered =
                        blocks(panels).filter(|&(number, _)| number == child).any(|(_, other)| {
                            targets(other, panels).any(|(_, target)| target == parent)
                        });
                    if !(backward && answered || child == HEAP_FOLD && fold_is_shared) {
                        let leans_left = has_link_after(panel, row);
                        self.adopt(parent, Edge { child, row, leans_left });
                        queue.push_back(child);
                    }
                }
            }
        }
    }

    fn adopt(&mut self, parent: u64, edge: Edge) {
        let mut ancestors = std::iter::successors(Some(parent), |above| self.nodes[above].parent);
        let rival =
            self.nodes[&parent].children.iter().find(|other| other.row == edge.row).copied();
        if self.nodes[&edge.child].parent.is_some()
            || rival.is_some_and(|rival| rival.child != HEAP_FOLD)
            || ancestors.any(|ancestor| ancestor == edge.child)
        {
            return;
        }
        // A block that is folded away only at some steps has the better claim to its place.
        if rival.is_some() {
            self.nodes.entry(HEAP_FOLD).and_modify(|fold| fold.parent = None);
        }
        self.nodes.entry(parent).and_modify(|node| {
            node.children.retain(|other| other.row != edge.row);
            node.children.push(edge);
        });
        self.nodes.entry(edge.child).and_modify(|node| node.parent = Some(parent));
    }
}

pub fn blocks<'p, 'a>(panels: &'p [Panel<'a>]) -> impl Iterator<Item = (u64, &'p Panel<'a>)> {
    panels.iter().filter_map(|panel| match panel.owner {
        Owner::Block(number) => Some((number, panel)),
        _ => None,
    })
}

/// The rows of a panel that point into the heap, each with the block or fold that it leads to.
pub fn targets(panel: &Panel, panels: &[Panel]) -> impl Iterator<Item = (usize, u64)> {
    panel.lines.iter().enumerate().filter_map(|(row, line)| {
        let Owner::Block(wanted) = line.pointer()?.owner else { return None };
        // The fold comes last, so it is found only if the block is not.
        let found = blocks(panels).find(|&(number, _)| number == wanted || number == HEAP_FOLD);
        Some((row, found?.0))
    })
}

fn has_link_after(panel: &Panel, row: usize) -> bool {
    let mut later = panel.lines[row + 1..].iter().filter_map(|line| line.slot);
    later.any(|slot| match &slot.content {
        _ if BACKWARD.contains(&slot.name.as_str()) => false,
        Content::Pointer(_) => true,
        Content::Value(text) => ["NULL", "null", "()", "{}"].contains(&text.as_str()),
        _ => false,
    })
}
