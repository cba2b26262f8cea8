//! What the general path has seen each instruction do. It only decides which cases are worth
//! compiling: whatever is guessed from it is guarded.

use std::collections::BTreeMap;
use std::ops::Range;

use stackbook_ir::{Base, Binary, Op, PLAIN, Place, Program, Reg, Value};

use super::cases::{Case, case_of};
use super::raw::Entry;
use crate::{BlockKind, Machine, Segment};

const SITES_IN_PAGE: usize = 128;
/// An instruction with more cases than this leaves the others to the general path.
const MOST_CASES: usize = 12;
/// [`Case::Other`] is left to the general path if it comes in fewer than one of so many runs. Its
/// helper would make all the code around it forget what it knows.
const RARITY: u32 = 64;
/// After this many failures that no new case explains, an instruction is compiled to expect them.
const MOST_SURPRISES: u8 = 16;

#[derive(Default)]
pub(super) struct Profile {
    /// A page never moves, since compiled calls look into it.
    pages: Vec<Option<Box<[Site; SITES_IN_PAGE]>>>,
    /// How many regions have been compiled.
    generation: u32,
    /// Tables that compiled code looks into.
    pub character_tables: BTreeMap<u32, Box<[i32]>>,
}

#[derive(Default)]
pub(super) struct Site {
    pub entry: Entry,
    pub heat: u32,
    pub seen: Seen,
    /// The generation in which `seen` last changed.
    changed: u32,
    surprises: u8,
    recompilations: u8,
    is_seldom: Option<bool>,
}

#[derive(Clone, Default)]
pub(super) struct Seen {
    /// How often the general path has run it, and how often that was for [`Case::Other`].
    runs: u32,
    others: u32,
    /// Its guards often fail, so it calls the general path and goes on, where others leave.
    pub is_wary: bool,
    pub cases: Vec<Case>,
    /// It has divided a number that is negative, or by one.
    pub has_negative: bool,
    /// For the pointer that it reads through, and for the one that it writes through.
    pub reach: [Reach; 2],
    pub loaded: Loaded,
}

impl Seen {
    /// In the order in which to try them.
    pub fn cases_to_compile(&self) -> Vec<Case> {
        let mut cases = self.cases.clone();
        cases.retain(|&case| case != Case::Other);
        if cases.len() < self.cases.len() && !self.is_other_rare() {
            cases.push(Case::Other);
        }
        if cases.is_empty() { vec![Case::Usual] } else { cases }
    }

    fn is_other_rare(&self) -> bool {
        self.others < self.runs / RARITY
    }

    /// Gives whether it is news.
    fn note(&mut self, case: Case) -> bool {
        let was_rare = case == Case::Other && self.is_other_rare();
        self.others = self.others.saturating_add((case == Case::Other).into());
        for known in &mut self.cases {
            if let Some(wider) = known.with(case) {
                return std::mem::replace(known, wider) != wider || was_rare;
            }
        }
        if self.cases.len() >= MOST_CASES && case != Case::Other {
            return self.note(Case::Other);
        }
        self.cases.push(case);
        true
    }
}

/// What pointers have led to, as flags.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Reach(u8);

impl Reach {
    pub const STATICS: Reach = Reach(1);
    pub const HEAP: Reach = Reach(2);
    pub const STACK: Reach = Reach(4);
    /// Not the start of its block.
    pub const INTERIOR: Reach = Reach(8);
    /// A block from an earlier cell.
    pub const JOURNALED: Reach = Reach(16);
    pub const VIEW: Reach = Reach(32);

    /// Where nothing has been seen, anything but a view is expected.
    pub fn has(self, flag: Reach) -> bool {
        flag.0 & if self.0 == 0 { !Reach::VIEW.0 } else { self.0 } != 0
    }

    pub fn only_segment(self) -> Option<Segment> {
        let flags = [Reach::STATICS, Reach::HEAP, Reach::STACK];
        let at = flags.iter().position(|flag| self.0 & 7 == flag.0)?;
        Some([Segment::Static, Segment::Heap, Segment::Stack][at])
    }

    fn of(machine: &Machine, pointer: Value) -> Reach {
        let Some(block) = machine.memory.blocks.table.get(pointer.table_index()) else {
            return Reach::default();
        };
        let segment = Segment::of(block.start);
        let flags = [
            (Reach::STATICS, segment == Segment::Static),
            (Reach::HEAP, segment == Segment::Heap),
            (Reach::STACK, segment == Segment::Stack),
            (Reach::INTERIOR, pointer.bits != block.start.into()),
            (Reach::JOURNALED, block.start < machine.memory.planes_of(segment).sealed_end()),
            (Reach::VIEW, block.kind == BlockKind::View),
        ];
        Reach(flags.into_iter().map(|(flag, holds)| flag.0 * u8::from(holds)).sum())
    }
}

/// The states of the values that an instruction has loaded.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Loaded {
    #[default]
    Nothing,
    /// Plain, but for this last byte.
    Always(u8),
    Various,
}

impl Profile {
    pub fn seen(&self, pc: u32) -> Option<&Seen> {
        let page = self.pages.get(pc as usize / SITES_IN_PAGE)?.as_ref()?;
        Some(&page[pc as usize % SITES_IN_PAGE].seen).filter(|seen| seen.runs > 0)
    }

    #[inline]
    pub fn site_mut(&mut self, pc: u32) -> &mut Site {
        let page = pc as usize / SITES_IN_PAGE;
        if page >= self.pages.len() {
            self.pages.resize_with(page + 1, || None);
        }
        let page = self.pages[page].get_or_insert_with(new_page);
        &mut page[pc as usize % SITES_IN_PAGE]
    }

    /// The instructions of an innermost loop that most turns pass by. The first answer stands, since
    /// the general path goes on to count only what compiled code leaves to it.
    pub fn seldom_in(&mut self, range: Range<u32>) -> Vec<u32> {
        let turns = self.site_mut(range.start).seen.runs;
        let is_seldom = |&pc: &u32| {
            let site = self.site_mut(pc);
            *site.is_seldom.get_or_insert(site.seen.runs <= turns / 2)
        };
        range.filter(is_seldom).collect()
    }

    /// For a region that has just been compiled.
    pub fn next_generation(&mut self) -> u32 {
        self.generation += 1;
        self.generation - 1
    }

    /// Call it before the general path runs the instruction.
    #[inline]
    pub fn observe(&mut self, machine: &Machine, program: &Program, pc: u32) {
        let (op, generation) = (program.op(pc), self.generation);
        let Site { seen, changed, .. } = self.site_mut(pc);
        let mut is_news = seen.runs == 0;
        seen.runs = seen.runs.saturating_add(1);
        is_news |= case_of(machine, program, op).is_some_and(|case| seen.note(case));
        if !seen.has_negative && divides_negative(machine, program, op) {
            (seen.has_negative, is_news) = (true, true);
        }
        let places = match op {
            Op::Load { place, .. } => [Some(place), None],
            Op::Store { place, .. } | Op::Zero { place, .. } | Op::Forget { place, .. } => {
                [None, Some(place)]
            }
            Op::Copy { to, from, .. } => [Some(&**from), Some(&**to)],
            _ => [None, None],
        };
        for (reach, place) in seen.reach.iter_mut().zip(places) {
            if let Some(pointer) = place.and_then(|place| pointer_of(machine, program, place)) {
                let wider = Reach(reach.0 | Reach::of(machine, pointer).0);
                is_news |= std::mem::replace(reach, wider) != wider;
            }
        }
        if is_news {
            *changed = generation;
        }
    }

    /// Call it once the general path has completed the instruction.
    #[inline]
    pub fn observe_result(&mut self, machine: &Machine, program: &Program, pc: u32) {
        let (scalar, slot) = match *program.op(pc) {
            Op::Load { scalar, dst, .. } => (scalar, dst),
            Op::Require { scalar, local } => {
                (scalar, Reg(program.function_at(pc).local(local).offset))
            }
            _ => return,
        };
        let state = machine.register(slot, scalar.size(program.layout.pointer_size)).state;
        let is_simple = state << 8 == PLAIN << 8;
        let now = if is_simple { Loaded::Always((state >> 56) as u8) } else { Loaded::Various };
        let generation = self.generation;
        let Site { seen: Seen { loaded, .. }, changed, .. } = self.site_mut(pc);
        if *loaded != now && *loaded != Loaded::Various {
            *loaded = if *loaded == Loaded::Nothing { now } else { Loaded::Various };
            *changed = generation;
        }
    }

    /// A region has given up at the machine's `pc`. If it does that often, it is dropped, to be
    /// compiled again with what has been seen since.
    pub fn blame(&mut self, start: u32, machine: &Machine, hot_after: u32) {
        let Site { entry, recompilations, .. } = self.site_mut(start);
        let Some(region) = entry.region() else { return };
        let generation = region.generation;
        region.failures.update(|failures| failures + 1);
        if u64::from(region.failures.get()) > u64::from(hot_after / 2 + 1) << *recompilations {
            (*entry, *recompilations) = (Entry::default(), (*recompilations + 1).min(20));
        }
        let now = self.generation;
        let site = self.site_mut(machine.registers.pc);
        if site.seen.runs > 0 && site.changed <= generation {
            site.surprises = site.surprises.saturating_add(1);
            if u32::from(site.surprises) > hot_after.min(MOST_SURPRISES.into()) {
                (site.seen.is_wary, site.changed) = (true, now);
            }
        }
    }
}

#[cold]
fn new_page() -> Box<[Site; SITES_IN_PAGE]> {
    Box::new(std::array::from_fn(|_| Site::default()))
}

#[inline]
fn divides_negative(machine: &Machine, program: &Program, op: &Op) -> bool {
    let Op::Binary { op: Binary::Divide | Binary::Remainder, scalar, a, b, .. } = *op else {
        return false;
    };
    let size = scalar.size(program.layout.pointer_size);
    [a, b].into_iter().any(|it| scalar.extend(machine.operand(it, size).bits) < 0)
}

fn pointer_of(machine: &Machine, program: &Program, place: &Place) -> Option<Value> {
    match place.base {
        Base::Pointer(reg) => Some(machine.register(reg, program.layout.pointer_size)),
        Base::Referent(reg) | Base::Field(reg, _) | Base::Element(reg, _) => {
            Some(machine.register(reg, 8))
        }
        _ => None,
    }
}
