//! The segments of memory and what they hold.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use crate::{Owner, Slot, Style};

pub type Address = u64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub layout: Layout,
    pub style: Style,
    /// Absent when there is no stack, or nothing on it.
    pub sp: Option<Address>,
    pub fp: Option<Address>,
    /// Given only when it should be drawn, as on overflow.
    pub stack_limit: Option<Address>,
    /// The functions of the code segment. Given only when it should be drawn, as in `%memory`.
    pub code: Vec<Function>,
    /// The source of the procedures that values refer to, by address, if the view draws it.
    pub sources: BTreeMap<Address, String>,
    /// What the picture was asked to show, if that is not a variable: `p->next`, `pool as long[4]`.
    pub expressions: Vec<Slot>,
    /// Top-level variables and C's `static` locals.
    pub statics: Vec<Slot>,
    /// String literals that something points at: read-only static data.
    pub literals: Vec<Slot>,
    /// The cell's own frame, which holds its `let … in` names. It is drawn, but is not a call.
    pub top_level: Option<Frame>,
    /// Calls, outermost first.
    pub stack: Vec<StackEntry>,
    /// In a layout with no stack, the frames of functions that are not running.
    pub idle_frames: Vec<Frame>,
    /// The return addresses of a layout that keeps them apart from its frames, oldest first.
    pub link_stack: Vec<Slot>,
    /// What is left of popped frames and closed scopes that something still points into.
    pub ghosts: Vec<Ghost>,
    /// In order of label. A freed block is here only while something points at it.
    pub heap: Vec<Block>,
    /// How many more blocks the heap holds.
    pub folded_blocks: u64,
    /// How many of those are known to be unreachable, and how many earlier cells left so.
    pub folded_garbage: u64,
    pub left_over: u64,
    /// For each drawn block that only a folded pointer leads to, that pointer.
    pub folded_pointers: Vec<Slot>,
    /// The highest label given so far, whether or not its block is here.
    pub last_label: u64,
    /// The heap is drawn as a copying collector's two spaces.
    pub has_spaces: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// `x86-64`, `upward`, …
    pub name: String,
    pub growth: Growth,
    /// Without it, all addresses are shown in hex.
    pub decimal: Option<Decimal>,
}

/// Addresses from `start` up are shown in decimal, counted from `zero`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    pub start: Address,
    pub zero: Address,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Growth {
    /// Newer frames have lower addresses.
    #[default]
    Down,
    Up,
    /// There is no stack: each function has one frame, at a fixed address.
    Fixed,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Function {
    pub name: String,
    pub addresses: Range<Address>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StackEntry {
    Frame(Frame),
    /// Frames left out, with their function's name if they all have the same.
    Folded {
        count: u64,
        function: Option<String>,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// How many calls lie under this one, folded ones included: 0 for the outermost.
    pub depth: u64,
    pub function: String,
    /// The call as it is headed, such as `factorial(3)`. If empty, the function's name is used.
    pub title: String,
    /// Oldest first: by falling address if the stack grows down, else by rising address.
    pub slots: Vec<Slot>,
    /// The value it is returning, between `return` and the pop, if no slot holds it.
    pub returning: Option<String>,
    /// What its saved FP holds.
    pub saved_fp: Option<Address>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ghost {
    /// What [`crate::Owner::Ghost`] calls it. The same ghost has the same number at every step.
    pub number: u64,
    /// The function whose frame held it.
    pub function: String,
    /// Their content is [`crate::Content::Gone`].
    pub slots: Vec<Slot>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Block {
    /// 3 for the block labelled `H3`. No two blocks of one run have the same.
    pub number: u64,
    /// `struct node`, `int[4]`, `record`, `closure adder`, `cell x`; empty if not yet known.
    pub type_name: String,
    pub address: Address,
    pub size: u64,
    pub state: BlockState,
    /// Garbage that no collector will take, since `malloc` made it.
    pub leaked: bool,
    /// Allocated since the previous picture.
    pub fresh: bool,
    /// Where it was allocated, in words: `cell 2, line 5`.
    pub site: String,
    pub collection: Option<Collection>,
    pub space: Option<Space>,
    /// How many pointers lead to it, if the collector counts them.
    pub count: Option<u32>,
    /// One slot per field of a record or struct; a closure has its code, then what it captured.
    /// An array or a single value is one slot with an empty name.
    pub slots: Vec<Slot>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BlockState {
    #[default]
    Live,
    Garbage,
    Freed,
}

/// What the collector has done to a block, in the steps of `%gc`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collection {
    Marked,
    Swept,
    /// It holds only the address of its copy.
    Forwarded,
    /// It is a copy, and its pointers have yet to be followed.
    Unscanned,
}

/// Where a block is while a copying collector runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Space {
    From,
    To,
}

impl Snapshot {
    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.code.is_empty()
            && self.expressions.is_empty()
            && self.statics.is_empty()
            && self.stack.is_empty()
            && self.heap.is_empty()
            && self.ghosts.is_empty()
            && self.folded_blocks == 0
            && self.top_level.as_ref().is_none_or(|frame| frame.slots.is_empty())
    }

    /// The calls that are not folded away, outermost first.
    pub fn frames(&self) -> impl DoubleEndedIterator<Item = &Frame> {
        self.stack.iter().filter_map(|entry| match entry {
            StackEntry::Frame(frame) => Some(frame),
            StackEntry::Folded { .. } => None,
        })
    }

    /// The slots of everything that holds values, variables before blocks.
    pub fn tables(&self) -> impl Iterator<Item = (Owner, &[Slot])> {
        let top_level = self.top_level.iter().map(|it| (Owner::TopLevel, &it.slots[..]));
        [(Owner::Expression, &self.expressions[..]), (Owner::Static, &self.statics[..])]
            .into_iter()
            .chain(top_level)
            .chain(self.frames().map(|it| (Owner::Frame(it.depth), &it.slots[..])))
            .chain(self.heap.iter().map(|it| (Owner::Block(it.number), &it.slots[..])))
    }

    pub fn tables_mut(&mut self) -> impl Iterator<Item = (Owner, &mut Vec<Slot>)> {
        let top_level = self.top_level.iter_mut().map(|it| (Owner::TopLevel, &mut it.slots));
        let frames = self.stack.iter_mut().filter_map(|entry| match entry {
            StackEntry::Frame(it) => Some((Owner::Frame(it.depth), &mut it.slots)),
            StackEntry::Folded { .. } => None,
        });
        [(Owner::Expression, &mut self.expressions), (Owner::Static, &mut self.statics)]
            .into_iter()
            .chain(top_level)
            .chain(frames)
            .chain(self.heap.iter_mut().map(|it| (Owner::Block(it.number), &mut it.slots)))
    }

    /// Every slot of those tables that has no parts.
    pub fn leaves(&self) -> impl Iterator<Item = &Slot> {
        self.tables().flat_map(|(_, slots)| slots).flat_map(Slot::leaves)
    }

    /// Visits every slot of those tables, each before its parts.
    pub fn change_slots(&mut self, mut change: impl FnMut(Owner, &mut Slot)) {
        for (owner, slots) in self.tables_mut() {
            slots.iter_mut().for_each(|slot| slot.change(&mut |slot| change(owner, slot)));
        }
    }
}

impl Layout {
    /// An address as users see it: `0x7fffffe8`, or `20`.
    pub fn show(&self, address: Address) -> String {
        if let Some(offset) = self.offset(address) {
            return offset.to_string();
        }
        // With room made first, since a picture has hundreds.
        let mut text = String::with_capacity(18);
        let _ = write!(text, "{address:#010x}");
        text
    }

    /// The number that [`Layout::show`] writes.
    pub fn number(&self, address: Address) -> i64 {
        self.offset(address).unwrap_or(address as i64)
    }

    fn offset(&self, address: Address) -> Option<i64> {
        let decimal = self.decimal.filter(|it| (it.start..1 << 32).contains(&address))?;
        Some(address as i64 - decimal.zero as i64)
    }
}

impl Block {
    /// Added to the number of a copy while its original is drawn too.
    pub const COPY: u64 = 1 << 32;

    pub fn label(&self) -> String {
        let prime = if self.number >= Block::COPY { "'" } else { "" };
        format!("H{}{prime}", self.number % Block::COPY)
    }

    pub fn is_closure(&self) -> bool {
        self.type_name.starts_with("closure ") || self.type_name.starts_with("thunk ")
    }
}

impl BlockState {
    pub fn name(self) -> &'static str {
        match self {
            BlockState::Live => "live",
            BlockState::Garbage => "garbage",
            BlockState::Freed => "freed",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_decimal_range_is_counted_from_its_zero() {
        let decimal = Some(Decimal { start: 0x7000_0000, zero: 0x7000_0008 });
        let layout = Layout { decimal, ..Layout::default() };
        assert_eq!(layout.show(0x7000_001c), "20");
        assert_eq!(layout.show(0x7000_0000), "-8");
        assert_eq!(layout.show(0x40_0040), "0x00400040");
    }
}
