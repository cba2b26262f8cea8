//! From a machine to the snapshot that a picture is drawn from.
//!
//! Static data and frames are read first, and then whatever their pointers lead to. If that is too
//! much, it is read again in less detail. If something was folded, it is read once more, now
//! knowing which of the folded parts are pointed at.

mod compare;
mod frames;
mod pointees;
mod slots;

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet, VecDeque};
use std::ops::Range;

use stackbook_ir::{BlockId, Program, StaticId};
use stackbook_machine::{Delta, Fault};
use stackbook_snapshot::{Function, Role, Snapshot, caps};
use stackbook_source::ErrorKind;

use crate::calls::CallStack;
use crate::names::is_labelled;
use crate::reach::Walk;
use crate::{Declaration, Inspector, Variable};

/// The slots that static data and frames leave to a heap that has blocks.
const HEAP_SLOTS: usize = 48;

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    pub changes: Changes<'a>,
    /// If there are any, only these top-level variables and what they reach.
    pub reach: &'a [Variable],
    /// Its slot is marked and its block is drawn; for an overflow, so is the stack's limit.
    pub fault: Option<&'a Fault>,
    pub stack_only: bool,
    /// Draw the code segment too.
    pub code: bool,
    /// Find garbage however large the heap is, at the price of reading all of it.
    pub thorough: bool,
    /// The cell left the heap as it was. If that is large, only what frames and changed variables
    /// point at is drawn.
    pub heap_is_unchanged: bool,
    /// The call stack, if it has been read already.
    pub calls: Option<&'a CallStack>,
}

/// What slots are compared with, to mark those that changed.
#[derive(Clone, Copy, Default)]
pub enum Changes<'a> {
    #[default]
    None,
    /// The other side of a delta.
    Since(&'a Delta),
    /// The previous step of the same run.
    After(&'a Snapshot),
}

/// How many of each thing are shown before the rest are folded.
#[derive(Clone, Copy)]
struct Detail {
    frames: usize,
    variables: usize,
    elements: usize,
    characters: usize,
    rows: usize,
    depth: usize,
}

const DETAILS: [Detail; 4] = [
    Detail {
        frames: caps::FRAMES,
        variables: caps::VARIABLES,
        elements: caps::ELEMENTS,
        characters: caps::CHARACTERS,
        rows: caps::ROWS,
        depth: caps::DEPTH,
    },
    Detail { frames: 8, variables: 24, elements: 8, characters: 12, rows: 4, depth: 4 },
    Detail { frames: 6, variables: 16, elements: 4, characters: 6, rows: 3, depth: 3 },
    Detail { frames: 5, variables: 10, elements: 3, characters: 4, rows: 2, depth: 2 },
];

/// What every reading of one moment shares.
struct Moment<'a> {
    look: Inspector<'a>,
    options: Options<'a>,
    stack: &'a CallStack,
    statics: Vec<StaticId>,
    walk: Walk,
    /// What the cell wrote to, if changes are counted from before it.
    touched: Vec<Range<u32>>,
}

/// One reading.
struct Capture<'a> {
    look: Inspector<'a>,
    moment: &'a Moment<'a>,
    detail: Detail,
    /// Addresses that must not be folded away.
    wanted: &'a BTreeSet<u32>,
    snapshot: Snapshot,
    leaves: usize,
    has_left_out: bool,
    /// Where the pointers read so far lead.
    pointed_at: BTreeSet<u32>,
    /// The blocks that are drawn or waiting to be. What the cell changed goes first.
    known: HashSet<BlockId>,
    urgent: VecDeque<BlockId>,
    waiting: VecDeque<BlockId>,
}

impl Inspector<'_> {
    pub fn capture(self, options: &Options<'_>) -> Snapshot {
        let read = LazyCell::new(|| match options.reach {
            [] => self.call_stack(),
            _ => CallStack::default(),
        });
        let moment = Moment::new(self, *options, options.calls.unwrap_or_else(|| &read));
        let fault_address = options.fault.and_then(|fault| fault.address);
        let mut wanted = BTreeSet::from_iter(fault_address);
        let first = moment.read(&wanted);
        let (mut snapshot, pointed_at) = (first.snapshot, first.pointed_at);
        if first.has_left_out && !pointed_at.is_empty() {
            wanted.extend(pointed_at);
            snapshot = moment.read(&wanted).snapshot;
        }
        if let Changes::After(previous) = options.changes {
            compare::mark_changes(&mut snapshot, previous);
        }
        if options.code {
            snapshot.code = self.code_segment();
        }
        let has_overflowed = |fault: &Fault| fault.diagnostic.kind == ErrorKind::StackOverflow;
        if options.fault.is_some_and(has_overflowed) {
            snapshot.stack_limit = Some(self.machine.stack_limit(self.program).into());
        }
        snapshot
    }

    fn code_segment(self) -> Vec<Function> {
        let ids = self.functions();
        let function = |&id| {
            let code = &self.program.function(id).code;
            let address = |pc| u64::from(Program::address_of(pc));
            Function {
                name: self.function_name(id).into(),
                addresses: address(code.start)..address(code.end),
            }
        };
        ids[ids.len().saturating_sub(caps::EXTRAS)..].iter().map(function).collect()
    }
}

impl<'a> Moment<'a> {
    fn new(look: Inspector<'a>, options: Options<'a>, stack: &'a CallStack) -> Moment<'a> {
        let named = options.reach.iter().filter_map(|variable| match variable.declaration {
            Some(Declaration::Static(id)) => Some(id.0),
            _ => None,
        });
        let statics = match (options.stack_only, options.reach.is_empty()) {
            (true, _) => Vec::new(),
            (false, true) => look.current_statics(),
            (false, false) => BTreeSet::from_iter(named).into_iter().map(StaticId).collect(),
        };
        let touched = match options.changes {
            Changes::Since(delta) => delta.touched(look.memory()).collect(),
            _ => Vec::new(),
        };
        let mut moment = Moment { look, options, stack, statics, walk: Walk::default(), touched };
        if moment.is_whole() {
            moment.walk = look.walk(options.thorough);
        }
        moment
    }

    fn is_whole(&self) -> bool {
        !self.options.stack_only && self.options.reach.is_empty() && !self.sets_heap_aside()
    }

    fn sets_heap_aside(&self) -> bool {
        self.options.heap_is_unchanged && self.look.memory().heap_blocks() > caps::REDRAWN_HEAP
    }

    /// Reads in the most detail that fits.
    fn read(&'a self, wanted: &'a BTreeSet<u32>) -> Capture<'a> {
        let has_heap = !self.options.stack_only && self.look.memory().heap_blocks() > 0;
        let room = caps::SLOTS - if has_heap { HEAP_SLOTS } else { 0 };
        let mut capture = self.read_roots(DETAILS[0], wanted);
        for &detail in &DETAILS[1..] {
            if capture.leaves <= room {
                break;
            }
            capture = self.read_roots(detail, wanted);
        }
        capture.read_pointees();
        capture
    }

    fn read_roots(&'a self, detail: Detail, wanted: &'a BTreeSet<u32>) -> Capture<'a> {
        let last_label = self.look.memory().last_label().into();
        let mut capture = Capture {
            look: self.look,
            moment: self,
            detail,
            wanted,
            snapshot: Snapshot { layout: self.look.layout(), last_label, ..Snapshot::default() },
            leaves: 0,
            has_left_out: false,
            pointed_at: BTreeSet::new(),
            known: HashSet::new(),
            urgent: VecDeque::new(),
            waiting: VecDeque::new(),
        };
        if let Some(block) = self.options.fault.and_then(|fault| fault.block) {
            capture.visit_later(block, true);
        }
        capture.read_stack();
        let from_frames = capture.waiting.len();
        capture.read_statics();
        if self.sets_heap_aside() {
            let is_heap = |id| self.look.memory().block(id).is_some_and(is_labelled);
            let from_statics = capture.waiting.split_off(from_frames);
            capture.waiting.extend(from_statics.into_iter().filter(|&id| !is_heap(id)));
        }
        capture
    }
}

impl Capture<'_> {
    /// Of too many variables, those that changed or are pointed at are kept, and then the newest.
    fn read_statics(&mut self) {
        let (look, ids) = (self.look, &self.moment.statics);
        let is_wanted = |index: u32| {
            let it = look.program.static_(ids[index as usize]);
            self.wanted_in(it.address..it.end()).next().is_some()
        };
        let mut kept: Vec<u32> = (0..ids.len() as u32).rev().collect();
        if kept.len() > self.detail.variables {
            kept.sort_by_cached_key(|&index| !is_wanted(index));
            kept.truncate(self.detail.variables - 1);
        }
        kept.sort_unstable();
        for &index in &kept {
            let id = ids[index as usize];
            self.known.insert(look.memory().static_blocks()[id.0 as usize]);
            let slot = self.slot(&look.static_variable(id), Role::Global, slots::Reading::LIVE);
            self.snapshot.statics.push(slot);
        }
        if kept.len() < ids.len() {
            let fold = self.fold(Role::Global, ids.len() - kept.len());
            self.snapshot.statics.insert(0, fold);
        }
    }

    /// The addresses in a range that are pointed at or faulting, after the first that changed.
    fn wanted_in(&self, range: Range<u32>) -> impl Iterator<Item = u32> {
        let changed = match self.moment.options.changes {
            Changes::Since(delta) => {
                self.look.first_change(delta, &self.moment.touched, range.clone())
            }
            _ => None,
        };
        changed.into_iter().chain(self.wanted.range(range).copied())
    }
}
