//! Chooses the pointers that give the heap its shape: each block hangs from at most one other.

use std::collections::{BTreeMap, VecDeque};
use std::ops::{Range, RangeInclusive};

use stackbook_snapshot::{Address, BlockState, Owner, Role};

use super::fields::{self, Branch};
use super::forms::Form;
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
    /// `None` for a table, which is no node of a list or a tree.
    kind: Option<String>,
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
    /// Both ends are nodes of a tree, whatever their kinds.
    is_in_tree: bool,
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
                    kind: None,
                    parent: None,
                    children: Vec::new(),
                });
                node.steps = *node.steps.start()..=step;
                node.kind = panel.block.filter(|it| !fields::is_table(it)).map(fields::kind);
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
        self.nodes[&number].children.iter().filter(move |edge| self.is_kin(number, edge))
    }

    /// Whether its kin branch, or could, anywhere below it.
    pub fn is_tree(&self, mut number: u64) -> bool {
        loop {
            let mut kin = self.kin(number);
            let Some(edge) = kin.next() else { return false };
            if kin.next().is_some() || edge.is_in_tree {
                return true;
            }
            number = edge.child;
        }
    }

    /// Adopts blocks breadth first: from each variable in turn, and then from the garbage. The nodes
    /// of a list are each other's before they are those of whatever else points at them.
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
            let (mut queue, mut others) = (VecDeque::from([start]), VecDeque::new());
            loop {
                let Some(parent) = queue.pop_front() else {
                    let Some((parent, edge)) = others.pop_front() else { break };
                    self.adopt(parent, edge);
                    queue.push_back(edge.child);
                    continue;
                };
                let Some(panel) = unvisited.remove(&parent) else { continue };
                let mut own: Vec<_> = leads(panel, panels).collect();
                own.sort_by_key(|lead| fields::is_last(&lead.link.slot.name));
                for Lead { link, block: child, .. } in own {
                    let is_answered = || leads(all[&child], panels).any(|it| it.block == parent);
                    let is_backward = fields::leads_back(&link.slot.name)
                        && (panel.form == Form::Tree || is_answered());
                    let is_tower = panel.form == Form::Tower && link.slot.role == Role::Element;
                    let is_short_cut = is_tower && fields::index(link.slot) != Some(0);
                    if is_backward || is_short_cut || child == HEAP_FOLD && fold_is_shared {
                        continue;
                    }
                    let holder = panel.block.filter(|_| !is_tower);
                    let edge = Edge {
                        child,
                        address: link.slot.address.unwrap_or(child),
                        branch: holder.map_or(Branch::None, |it| fields::branch(it, link.slot)),
                        is_in_tree: panel.form == Form::Tree && all[&child].form == Form::Tree,
                    };
                    if self.is_kin(parent, &edge) {
                        self.adopt(parent, edge);
                        queue.push_back(child);
                    } else {
                        others.push_back((parent, edge));
                    }
                }
            }
        }
    }

    pub fn is_kin(&self, parent: u64, edge: &Edge) -> bool {
        let kind = &self.nodes[&parent].kind;
        edge.is_in_tree
            || [parent, edge.child].contains(&HEAP_FOLD)
            || kind.is_some() && self.nodes[&edge.child].kind == *kind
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

/// The steps in runs, through each of which the trees can keep their places. A new one starts when
/// a node has a new parent, as after a rotation, and no node has two.
pub fn epochs(steps: &[Vec<Panel>]) -> Vec<Range<usize>> {
    let (mut starts, mut known) = (vec![0], BTreeMap::new());
    for (step, panels) in steps.iter().enumerate() {
        let nodes = blocks(panels).filter(|(_, panel)| panel.form == Form::Tree);
        let live = nodes.filter(|(_, it)| it.block.is_some_and(|it| it.state == BlockState::Live));
        let edges =
            live.flat_map(|(number, panel)| leads(panel, panels).map(move |it| (number, it)));
        let is_down = |it: &Lead| !fields::leads_back(&it.link.slot.name) && it.block != HEAP_FOLD;
        let edges: Vec<_> = edges
            .filter(|(_, lead)| is_down(lead))
            .map(|(parent, lead)| (lead.block, (parent, lead.link.slot.address)))
            .collect();
        let parents: BTreeMap<_, _> = edges.iter().copied().collect();
        let ancestors = |of| std::iter::successors(Some(of), |it| parents.get(it).map(|it| it.0));
        let is_in_ring = |&node: &u64| ancestors(node).nth(parents.len() + 1).is_some();
        if parents.len() < edges.len() || parents.keys().any(is_in_ring) {
            continue;
        }
        let has_moved = |(child, place): (&u64, &(u64, _))| {
            known.iter().any(|(other, old)| (other == child) != (old == place))
                || known.get(&place.0).is_some_and(|old: &(u64, _)| old.0 == *child)
        };
        if parents.iter().any(has_moved) {
            starts.push(step);
            known.clear();
        }
        known.extend(parents);
    }
    starts.push(steps.len());
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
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
