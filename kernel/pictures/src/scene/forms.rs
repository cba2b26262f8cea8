//! Tells from their links what structure each kind of block is a node of.

use std::collections::{BTreeMap, BTreeSet};

use stackbook_snapshot::{Address, Aim, Block, Owner, Role, Slot, Snapshot};

use super::fields::{self, Branch};

/// A longer list does not fit on one line.
const MOST_TURNED: usize = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Plain,
    /// Of the part of a list whose links a reversal has turned so far.
    Turned,
    /// Of a doubly linked list.
    TwoWay,
    /// Of a skip list.
    Tower,
    Tree,
}

/// What the steps of a run have shown of each kind of block.
#[derive(Debug, Default)]
pub struct Forms {
    kinds: BTreeMap<String, Kind>,
    /// The arrays that are blocks of their own, and hold a node's children.
    broods: BTreeSet<u64>,
    /// What stands for null: both children of some node, and a child of another too.
    sentinels: BTreeSet<(Owner, Address)>,
    turned: BTreeSet<u64>,
    pub most_blocks: usize,
    /// For each block, the highest index of an array's link that leaves it or reaches it.
    levels: BTreeMap<u64, usize>,
}

#[derive(Debug, Default)]
struct Kind {
    /// The fields that lead on to another node.
    links: BTreeSet<String>,
    branches: bool,
    skips: bool,
}

/// A pointer from one node to another, in one of the first's fields.
struct Onward<'a> {
    field: &'a Slot,
    link: &'a Slot,
    /// Where the other is in the heap.
    to: usize,
}

impl Forms {
    pub fn add(&mut self, snapshot: &Snapshot) {
        let heap = &snapshot.heap;
        self.most_blocks = self.most_blocks.max(heap.len());
        let kinds: Vec<_> = heap.iter().map(fields::kind).collect();
        let target = |link: &Slot| {
            let owner = link.pointer().filter(|it| it.aim == Aim::Whole)?.owner;
            heap.iter().position(|block| owner == Owner::Block(block.number))
        };
        let onward = |from: usize| -> Vec<Onward> {
            let is_forward =
                |it: &&Slot| !(fields::is_array(&heap[from]) || fields::leads_back(&it.name));
            let forward = heap[from].slots.iter().filter(is_forward);
            let leaves = forward.flat_map(|field| field.leaves().map(move |link| (field, link)));
            let all =
                leaves.filter_map(|(field, link)| Some(Onward { field, link, to: target(link)? }));
            let is_record = |at: usize| heap[at].slots.iter().any(|it| !it.name.is_empty());
            let is_child = |it: &Onward| fields::is_side(&it.link.name) && is_record(it.to);
            all.filter(|it| kinds[it.to] == kinds[from] || is_child(it)).collect()
        };
        let onward: Vec<_> = (0..heap.len()).map(onward).collect();
        for (from, links) in onward.iter().enumerate() {
            let skips = skips(&onward, from);
            let is_fork = links.len() > 1 && !links.iter().any(|it| fields::is_next(&it.link.name));
            for Onward { field, link, to } in links {
                let kind = self.kind(&kinds[from]);
                kind.skips |= skips;
                if !kind.links.contains(&field.name) {
                    kind.links.insert(field.name.clone());
                }
                kind.branches =
                    kind.branches || is_fork || fields::branch(&heap[from], link) != Branch::None;
                // The leaves of an expression's tree may be of another kind.
                if kinds[*to] != kinds[from] {
                    self.kind(&kinds[*to]).branches = true;
                }
                if let Some(index) = fields::index(link) {
                    for end in [from, *to] {
                        let level = self.levels.entry(heap[end].number).or_default();
                        *level = index.max(*level);
                    }
                }
            }
        }
        for (block, kind) in heap.iter().zip(&kinds) {
            for (field, at) in block.slots.iter().filter_map(|it| Some((it, target(it)?))) {
                let [array] = &heap[at].slots[..] else { continue };
                let mut children = array.parts().iter().filter_map(target);
                if !field.name.is_empty() && children.any(|child| kinds[child] == *kind) {
                    let kind = self.kind(kind);
                    kind.branches = true;
                    kind.links.insert(field.name.clone());
                }
            }
        }
        for block in heap {
            let arrays = self.links(block).into_iter().filter_map(target).map(|at| &heap[at]);
            let arrays: Vec<_> =
                arrays.filter(|it| fields::is_array(it)).map(|it| it.number).collect();
            self.broods.extend(arrays);
        }
        self.find_sentinels(snapshot, &kinds);
    }

    fn find_sentinels(&mut self, snapshot: &Snapshot, kinds: &[String]) {
        let children = |block: &Block| -> Vec<_> {
            let sides = block.slots.iter().filter(|it| fields::is_side(&it.name));
            sides
                .filter_map(Slot::pointer)
                .filter(|it| !it.dangling)
                .map(|it| (it.owner, it.address))
                .collect()
        };
        let variables =
            || snapshot.tables().filter(|it| !matches!(it.0, Owner::Block(_))).flat_map(|it| it.1);
        // With no arrows from the tree, a block would float unless a variable pointed at it.
        let can_stand_apart = |owner: Owner, kind: &String| {
            let at = snapshot.heap.iter().position(|it| owner == Owner::Block(it.number));
            let is_named = || {
                variables()
                    .flat_map(Slot::leaves)
                    .filter_map(Slot::pointer)
                    .any(|it| it.owner == owner)
            };
            owner == Owner::Static || at.is_some_and(|at| kinds[at] == *kind) && is_named()
        };
        let each: Vec<_> = snapshot.heap.iter().map(children).collect();
        for (children, kind) in each.iter().zip(kinds) {
            if let [left, right] = children[..]
                && left == right
                && each.iter().filter(|it| it.contains(&left)).count() > 1
                && can_stand_apart(left.0, kind)
            {
                self.sentinels.insert(left);
            }
        }
    }

    /// Finds a heap that is one short list halfway through its reversal: in the order in which
    /// they were made, the first nodes each point at the one before and the rest at the one after.
    /// It takes a link each way, or a list that grows at its head would pass for one.
    pub fn find_turned(&mut self, snapshot: &Snapshot) {
        let heap = &snapshot.heap;
        let leads = |from: usize, to: Option<&Block>| {
            let (fields, last) = (&heap[from].slots, heap[from].slots.last());
            fields
                .iter()
                .filter_map(Slot::pointer)
                .map(|it| it.owner)
                .eq(to.map(|it| Owner::Block(it.number)))
                && last.is_some_and(|it| fields::is_next(&it.name))
                && fields::kind(&heap[from]) == fields::kind(&heap[0])
        };
        let back = |&at: &usize| leads(at, at.checked_sub(1).map(|it| &heap[it]));
        let turned = (0..heap.len()).take_while(back).count();
        if (2..heap.len().saturating_sub(1)).contains(&turned)
            && heap.len() <= MOST_TURNED
            && (turned..heap.len()).all(|at| leads(at, heap.get(at + 1)))
        {
            self.turned.extend(heap[..turned].iter().map(|block| block.number));
        }
    }

    pub fn is_to_sentinel(&self, link: &Slot) -> bool {
        link.pointer()
            .is_some_and(|it| !it.dangling && self.sentinels.contains(&(it.owner, it.address)))
    }

    pub fn of(&self, block: &Block) -> Form {
        let has = |is_named: fn(&str) -> bool| block.slots.iter().any(|it| is_named(&it.name));
        match self.kinds.get(&fields::kind(block)) {
            _ if self.broods.contains(&block.number) => Form::Tree,
            Some(kind) if kind.skips => Form::Tower,
            Some(kind) if kind.branches => Form::Tree,
            _ if has(fields::is_previous) && has(fields::is_next) => Form::TwoWay,
            _ if self.turned.contains(&block.number) => Form::Turned,
            _ => Form::Plain,
        }
    }

    /// The fields that hold a node's children, whether or not it has any.
    pub fn links<'a>(&self, block: &'a Block) -> Vec<&'a Slot> {
        if self.broods.contains(&block.number) {
            return block.slots.iter().collect();
        }
        let Some(kind) = self.kinds.get(&fields::kind(block)) else { return Vec::new() };
        let used = || block.slots.iter().filter(|field| kind.links.contains(&field.name));
        let is_like = |field: &Slot, link: &Slot| match link.type_name.as_str() {
            "" => field.name == link.name || fields::is_side(&field.name),
            name => field.type_name == name && !fields::leads_back(&field.name),
        };
        block.slots.iter().filter(|field| used().any(|link| is_like(field, link))).collect()
    }

    /// Whether more than one kind of node has children, so that no one key would do for all.
    pub fn has_several_trees(&self) -> bool {
        self.kinds.values().filter(|it| it.branches && !it.links.is_empty()).count() > 1
    }

    pub fn highest_level(&self, block: &Block) -> usize {
        self.levels.get(&block.number).copied().unwrap_or(0)
    }

    fn kind(&mut self, name: &str) -> &mut Kind {
        self.kinds.entry(name.to_owned()).or_default()
    }
}

/// Whether a node has an array of links that are all short cuts along the list of first links.
fn skips(onward: &[Vec<Onward>], from: usize) -> bool {
    let first = |&at: &usize| {
        onward[at].first().filter(|it| fields::index(it.link) == Some(0)).map(|it| it.to)
    };
    let list = || std::iter::successors(first(&from), first).take(onward.len());
    let is_ahead = |it: &Onward| it.link.role == Role::Element && list().any(|at| at == it.to);
    onward[from].len() > 1 && onward[from].iter().all(is_ahead) && list().count() < onward.len()
}
