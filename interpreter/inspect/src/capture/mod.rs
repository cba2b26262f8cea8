//! From a machine to the snapshot that a picture is drawn from.
//!
//! Static data and frames are read first, and then whatever their pointers lead to. If that is too
//! much, it is read again in less detail. If something was folded, it is read once more, now
//! knowing which of the folded parts are pointed at.

mod compare;
mod elements;
mod frames;
mod locals;
mod pointees;
mod slots;
mod subjects;
mod unfolded;

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet, VecDeque};
use std::ops::Range;

use stackbook_ir::{BlockId, Program, StaticId, StaticRole};
use stackbook_machine::{Delta, Fault};
use stackbook_snapshot::{Function, Limits, Role, Slot, Snapshot, caps};
use stackbook_source::ErrorKind;

use crate::calls::CallStack;
use crate::names::is_labelled;
use crate::reach::Walk;
use crate::{Declaration, Inspector, Subject, Variable};
pub use compare::mark_changes;
use subjects::Reach;
use unfolded::Garbage;

/// The slots that static data and frames leave to a heap that has blocks.
const HEAP_SLOTS: usize = 48;
/// A stepper has many pictures, so raised limits give each only this many times the usual slots.
const STEP_SCALE: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    pub changes: Changes<'a>,
    /// What has been written since the previous step, which must not be folded away.
    pub written: &'a [Range<u32>],
    /// If there are any, only these and what they reach.
    pub subjects: &'a [Subject],
    /// Its slot is marked and its block is drawn; for an overflow, so is the stack's limit.
    pub fault: Option<&'a Fault>,
    pub stack_only: bool,
    /// Draw the code segment too.
    pub code: bool,
    /// Draw even old garbage, and find it however large the heap is, at the price of reading it all.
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
    /// The elements of an array of pointers that are kept because they point somewhere.
    pointers: usize,
}

impl Detail {
    /// From the most detail that the limits allow to the least.
    fn levels(limits: Limits) -> [Detail; 4] {
        let fullest = Detail {
            frames: limits.frames,
            variables: caps::VARIABLES,
            elements: limits.elements,
            characters: limits.elements * caps::CHARACTERS / caps::ELEMENTS,
            rows: if limits.elements > caps::ELEMENTS {
                limits.elements
            } else {
                caps::ROWS.min(limits.elements)
            },
            depth: caps::DEPTH,
            pointers: limits.blocks,
        };
        let part =
            |twelfths: usize, all: usize, least: usize| (all * twelfths / 12).max(least.min(all));
        let less = |frames, variables, elements, characters, rows, depth| Detail {
            frames: part(frames, fullest.frames, 5),
            variables,
            elements: part(elements, fullest.elements, 3),
            characters: part(characters, fullest.characters, 4),
            rows: part(rows, fullest.rows, 2),
            depth,
            pointers: part(elements, fullest.pointers, 3),
        };
        [fullest, less(8, 24, 8, 6, 6, 4), less(6, 16, 4, 3, 5, 3), less(5, 10, 3, 2, 3, 2)]
    }
}

/// What every reading of one moment shares.
struct Moment<'a> {
    look: Inspector<'a>,
    options: Options<'a>,
    stack: &'a CallStack,
    statics: Vec<StaticId>,
    walk: Walk,
    garbage: Garbage,
    /// Given if the picture has subjects.
    reach: Option<Reach>,
    /// The most leaf slots that the snapshot may have.
    slots: usize,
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
    /// Whether a block was left out for want of room.
    is_full: bool,
    /// Where the pointers read so far lead.
    pointed_at: BTreeSet<u32>,
    /// The blocks that are drawn or waiting to be. What the cell changed goes first.
    known: HashSet<BlockId>,
    urgent: VecDeque<BlockId>,
    waiting: VecDeque<BlockId>,
}

impl Inspector<'_> {
    pub fn capture(self, options: &Options<'_>) -> Snapshot {
        let read = LazyCell::new(|| self.call_stack());
        let moment = Moment::new(self, *options, options.calls.unwrap_or_else(|| &read));
        let written = options.written.iter().map(|range| range.start);
        let mut wanted: BTreeSet<_> =
            written.chain(options.fault.and_then(|it| it.address)).collect();
        let first = moment.read(&wanted, &[]);
        let changed =
            if first.is_full || first.has_left_out { moment.changed_blocks() } else { Vec::new() };
        let is_all_drawn = changed.iter().all(|id| first.known.contains(id));
        let Capture { mut snapshot, pointed_at, has_left_out, .. } = first;
        if (has_left_out && !pointed_at.is_empty()) || !is_all_drawn {
            let changed = if is_all_drawn { &[][..] } else { &changed };
            let holders = moment.walk.edges.iter().filter(|edge| changed.contains(&edge.to));
            wanted.extend(pointed_at.into_iter().chain(holders.map(|edge| edge.address)));
            snapshot = moment.read(&wanted, changed).snapshot;
        }
        if let Changes::After(previous) = options.changes {
            mark_changes(&mut snapshot, previous, options.written);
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
        let named = options.subjects.iter().filter_map(|subject| match subject {
            Subject::Variable(Variable { declaration: Some(Declaration::Static(id)), .. }) => {
                Some(id.0)
            }
            _ => None,
        });
        let is_shown = |&id: &StaticId| !look.hides("", &look.static_variable(id).name);
        let statics = match (options.stack_only, options.subjects.is_empty()) {
            (true, _) => Vec::new(),
            (false, true) if !look.hides_any() => look.current_statics(),
            (false, true) => look.current_statics().into_iter().filter(is_shown).collect(),
            (false, false) => BTreeSet::from_iter(named).into_iter().map(StaticId).collect(),
        };
        let touched = match options.changes {
            Changes::Since(delta) => delta.touched(look.memory()).collect(),
            _ => Vec::new(),
        };
        let reach = (!options.subjects.is_empty()).then(|| Reach::of(look, options.subjects));
        let (walk, garbage) = Default::default();
        let most =
            if matches!(options.changes, Changes::After(_)) { STEP_SCALE } else { usize::MAX };
        let slots = caps::SLOTS * look.style().limits.scale().pow(2).min(most);
        let mut moment =
            Moment { look, options, stack, statics, walk, garbage, reach, slots, touched };
        if moment.is_whole() {
            moment.walk = look.walk(options.thorough);
            moment.garbage = moment.find_garbage();
        }
        moment
    }

    fn is_whole(&self) -> bool {
        !self.options.stack_only && self.reach.is_none() && !self.sets_heap_aside()
    }

    fn sets_heap_aside(&self) -> bool {
        self.options.heap_is_unchanged && self.look.memory().heap_blocks() > caps::REDRAWN_HEAP
    }

    /// Reads in the most detail that fits. The `changed` blocks are drawn, however far away they are.
    fn read(&'a self, wanted: &'a BTreeSet<u32>, changed: &[BlockId]) -> Capture<'a> {
        let has_heap = !self.options.stack_only && self.look.memory().heap_blocks() > 0;
        let details = Detail::levels(self.look.style().limits);
        let room = self.slots - if has_heap { HEAP_SLOTS } else { 0 };
        let mut capture = self.read_roots(details[0], wanted);
        for &detail in &details[1..] {
            if capture.leaves <= room {
                break;
            }
            capture = self.read_roots(detail, wanted);
        }
        changed.iter().for_each(|&id| capture.visit_later(id, true));
        capture.read_pointees();
        capture.tether(
            self.options
                .fault
                .and_then(|fault| fault.block)
                .into_iter()
                .chain(changed.iter().copied()),
        );
        capture
    }

    fn read_roots(&'a self, detail: Detail, wanted: &'a BTreeSet<u32>) -> Capture<'a> {
        let last_label = self.look.memory().last_label().into();
        let mut capture = Capture {
            look: self.look,
            moment: self,
            detail,
            wanted,
            snapshot: Snapshot {
                layout: self.look.layout(),
                style: self.look.style(),
                last_label,
                ..Snapshot::default()
            },
            leaves: 0,
            has_left_out: false,
            is_full: false,
            pointed_at: BTreeSet::new(),
            known: HashSet::new(),
            urgent: VecDeque::new(),
            waiting: VecDeque::new(),
        };
        if let Some(block) = self.options.fault.and_then(|fault| fault.block) {
            capture.visit_later(block, true);
        }
        capture.read_expressions();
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
    /// Of too many variables, the most relevant are kept, and then the newest.
    fn read_statics(&mut self) {
        let (look, ids) = (self.look, &self.moment.statics);
        let relevance = |index: u32| {
            let it = look.program.static_(ids[index as usize]);
            self.relevance(it.address..it.end())
        };
        let mut kept: Vec<u32> = (0..ids.len() as u32).rev().collect();
        if kept.len() > self.detail.variables {
            kept.sort_by_cached_key(|&index| relevance(index));
            kept.truncate(self.detail.variables - 1);
        }
        kept.sort_unstable();
        for &index in &kept {
            let id = ids[index as usize];
            self.known.insert(look.memory().static_blocks()[id.0 as usize]);
            let slots = self.object(&look.static_variable(id), Role::Global, slots::Reading::LIVE);
            let it = look.program.static_(id);
            let running = self.moment.stack.calls.last().or(self.moment.stack.cell.as_ref());
            let shadowed = matches!(it.role, StaticRole::Global(_))
                && running.is_some_and(|frame| {
                    locals::binding(look.program.function(frame.function), it.name, frame.pc)
                        .is_some()
                });
            self.snapshot.statics.extend(slots.into_iter().map(|it| Slot { shadowed, ..it }));
        }
        if kept.len() < ids.len() {
            let fold = self.fold(Role::Global, ids.len() - kept.len());
            self.snapshot.statics.insert(0, fold);
        }
    }

    fn relevance(&self, range: Range<u32>) -> Relevance {
        /// Whether a large object holds pointers is judged by its start.
        const SEARCHED: u32 = 1 << 12;
        let start = range.start..range.end.min(range.start.saturating_add(SEARCHED));
        if self.wanted.range(range.clone()).next().or(self.first_change(range).as_ref()).is_some() {
            Relevance::Wanted
        } else if self.look.pointers_in(start).next().is_some() {
            Relevance::Pointing
        } else {
            Relevance::Other
        }
    }

    /// The first address in a range that the cell changed.
    fn first_change(&self, range: Range<u32>) -> Option<u32> {
        match self.moment.options.changes {
            Changes::Since(delta) => self.look.first_change(delta, &self.moment.touched, range),
            _ => None,
        }
    }
}

/// The claim that a variable or field has to be drawn, strongest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Relevance {
    /// It changed, is faulting or is pointed at.
    Wanted,
    Pointing,
    Other,
}
