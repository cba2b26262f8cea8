//! Chooses the pointers that give the heap its shape: each block hangs from at most one other.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;

use stackbook_snapshot::{Address, Owner, Role};

use super::fields::{self, Branch};
use super::panels::{HEAP_FOLD, Panel, Zone};
use super::rows::Link;

/// Every block of any step, by number.
#[derive(Debug, Default)]
pub struct Forest {
    pub nodes: BTreeMap<u64, Node>,
}

#[derive(Debug)]
pub struct Node {
    /// The first and last step at which it exists.
    pub steps: RangeInclusive<usize>,
    kind: String,
    pub parent: Option<u64>,
    /// In the order of their fields.
    pub children: Vec<Edge>,
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub child: u64,
    /// Where the pointer lies.
    pub address: Address,
    pub branch: Branch,
}

/// A pointer into the heap: its line of its panel, and the block or fold that it leads to.
#[derive(Clone, Copy)]
pub struct Lead<'a> {
    pub line: usize,
    pub link: Link<'a>,
    pub block: u64,
}

impl Forest {
    pub fn new(steps: &[Vec<Panel>]) -> Forest {
        let mut forest = Forest::default();
        for (step, panels) in steps.iter().enumerate() {
            for (number, panel) in blocks(panels) {
                let node = forest.nodes.entry(number).or_insert_with(|| Node {
                    steps: step..=step,
                    kind: String::new(),
                    parent: None,
                    children: Vec::new(),
                });
                node.steps = *node.steps.start()..=step;
                node.kind = panel.block.map(fields::kind).unwrap_or_default();
            }
        }
        // The step with the most links shows the structure best, so it chooses first.
        let mut by_links: Vec<_> = steps.iter().collect();
        by_links.sort_by_cached_key(|panels| {
            let links = blocks(panels).flat_map(|(_, panel)| leads(panel, panels));
            std::cmp::Reverse(links.count())
        });
        by_links.into_iter().for_each(|panels| forest.link(panels));
        forest.nodes.values_mut().for_each(|node| {
            node.children.sort_by_key(|edge| (edge.branch != Branch::Left, edge.address));
        });
        forest
    }

    /// The children that are of the same kind as their parent, as a list's next node is.
    pub fn kin(&self, number: u64) -> impl Iterator<Item = &Edge> {
        let node = &self.nodes[&number];
        node.children.iter().filter(move |edge| {
            [number, edge.child].contains(&HEAP_FOLD) || self.nodes[&edge.child].kind == node.kind
        })
    }

    /// Whether its kin branch, or could, anywhere below it.
    pub fn is_tree(&self, mut number: u64) -> bool {
        loop {
            let mut kin = self.kin(number);
            let Some(edge) = kin.next() else { return false };
            if kin.next().is_some() || (edge.branch != Branch::None && edge.child != HEAP_FOLD) {
                return true;
            }
            number = edge.child;
        }
    }

    /// Adopts blocks breadth first: from each variable in turn, and then from the garbage.
    fn link(&mut self, panels: &[Panel]) {
        let all: BTreeMap<_, _> = blocks(panels).collect();
        let mut unvisited = all.clone();
        let into_fold = blocks(panels).flat_map(|(_, panel)| leads(panel, panels));
        // A list with its middle folded leads into the fold, out again, and back in at its end.
        let ends = 1 + all.get(&HEAP_FOLD).map_or(0, |fold| leads(fold, panels).count());
        let fold_is_shared = into_fold.filter(|lead| lead.block == HEAP_FOLD).count() > ends;
        let variables = panels.iter().filter(|panel| panel.zone != Zone::Heap);
        let roots = variables.flat_map(|panel| leads(panel, panels)).map(|lead| lead.block);
        for start in roots.chain(blocks(panels).map(|(number, _)| number)) {
            let mut queue = VecDeque::from([start]);
            while let Some(parent) = queue.pop_front() {
                let Some(panel) = unvisited.remove(&parent) else { continue };
                for Lead { link, block: child, .. } in leads(panel, panels) {
                    let is_answered = || leads(all[&child], panels).any(|it| it.block == parent);
                    let is_backward = fields::leads_back(&link.slot.name) && is_answered();
                    if !(is_backward || child == HEAP_FOLD && fold_is_shared) {
                        let branch =
                            panel.block.map_or(Branch::None, |it| fields::branch(it, link.slot));
                        let address = link.slot.address.unwrap_or(child);
                        self.adopt(parent, Edge { child, address, branch });
                        queue.push_back(child);
                    }
                }
            }
        }
    }

    fn adopt(&mut self, parent: u64, edge: Edge) {
        let mut ancestors = std::iter::successors(Some(parent), |above| self.nodes[above].parent);
        let children = &self.nodes[&parent].children;
        let rival = children.iter().find(|other| other.address == edge.address).copied();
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
            node.children.retain(|other| other.address != edge.address);
            node.children.push(edge);
        });
        self.nodes.entry(edge.child).and_modify(|node| node.parent = Some(parent));
    }
}

impl Lead<'_> {
    /// Whether it is one row of an array of pointers, as the buckets of a hash table are.
    pub fn is_bucket(&self) -> bool {
        self.link.slot.role == Role::Element && self.link.cell.is_none()
    }
}

pub fn blocks<'p, 'a>(panels: &'p [Panel<'a>]) -> impl Iterator<Item = (u64, &'p Panel<'a>)> {
    panels.iter().filter_map(|panel| match panel.owner {
        Owner::Block(number) => Some((number, panel)),
        _ => None,
    })
}

pub fn leads<'a>(panel: &Panel<'a>, panels: &[Panel]) -> impl Iterator<Item = Lead<'a>> {
    panel.links().filter_map(|(line, link)| {
        let Owner::Block(wanted) = link.pointer.owner else { return None };
        // The fold comes last, so it is found only if the block is not.
        let found = blocks(panels).find(|&(number, _)| number == wanted || number == HEAP_FOLD);
        Some(Lead { line, link, block: found?.0 })
    })
}
