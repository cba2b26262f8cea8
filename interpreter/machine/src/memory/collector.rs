//! Non-moving mark and sweep. One pass serves three ends: freeing unreachable collected blocks,
//! recycling table entries that no pointer names, and finding leaks. Under other rules, the first
//! is left to [`super::copying`] or [`super::counting`].

use std::collections::HashMap;
use std::ops::Range;

use stackbook_ir::{BlockId, Collector, Home, PLAIN_BYTE, Program, Value};

use super::room::ENTRY_BYTES;
use super::{BlockKind, HEAP_START, Memory};
use crate::{Collection, Frame, Machine};

/// The collector leaves a heap smaller than this alone, so that garbage stays visible.
const SMALLEST_COLLECTED_HEAP: u32 = 1 << 20;
/// Dead table entries are not worth a sweep until there are this many.
const FEWEST_RECYCLED: u32 = 4096;
/// The bytes that are passed over at once where they hold no pointer.
const STRETCH: usize = 64;
/// Blanks are dropped when a cell ends, which an interrupt must not wait long for.
const LARGEST_TABLE_WITH_BLANKS: usize = 1 << 21;

/// A pointer in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reference {
    /// Where the pointer is stored.
    pub address: u32,
    pub block: BlockId,
}

/// The blocks that were reached.
pub struct Marks {
    reached: Vec<bool>,
    pending: Vec<BlockId>,
    scanned: u64,
}

impl Marks {
    pub fn contains(&self, id: BlockId) -> bool {
        self.reached.get(id.0 as usize) == Some(&true)
    }

    #[inline]
    fn add(&mut self, id: BlockId) {
        if let Some(reached @ false) = self.reached.get_mut(id.0 as usize) {
            *reached = true;
            self.pending.push(id);
        }
    }
}

impl Memory {
    /// The pointers stored in a range of addresses. Some may name views or dead blocks.
    #[inline]
    pub fn references(&self, range: Range<u32>) -> impl Iterator<Item = Reference> {
        self.aligned_references(range.clone()).chain(self.packed_references(range))
    }

    /// The pointers that straddle two words, as in a packed struct. The halves of two neighbours
    /// may spell a block by chance, but then their data is not an address near it.
    #[inline]
    fn packed_references(&self, range: Range<u32>) -> impl Iterator<Item = Reference> {
        let state = self.bytes(range.start, range.len() as u32).1;
        let first_border = 4 - range.start % 4;
        let borders = state.get(first_border as usize - 1..).unwrap_or_default().chunks(4);
        (borders.zip((range.start.saturating_add(first_border)..range.end).step_by(4)))
            .filter(|(bytes, _)| bytes[0] > PLAIN_BYTE && bytes[1] > PLAIN_BYTE)
            .flat_map(|(_, border)| border - 3..border)
            .filter(move |&address| range.start <= address && address + 4 <= range.end)
            .filter_map(|address| {
                let pointer = self.read(address, 4);
                self.owner(pointer).filter(|(_, block)| block.is_near(pointer))?;
                Some(Reference { address, block: pointer.block()? })
            })
    }

    #[inline]
    fn aligned_references(&self, range: Range<u32>) -> impl Iterator<Item = Reference> {
        let start = range.start.checked_next_multiple_of(4).unwrap_or(range.end);
        let state = self.bytes(start, range.end.saturating_sub(start)).1;
        (state.as_chunks().0.iter().zip((start..range.end).step_by(4))).filter_map(
            |(&word, address)| {
                Some(Reference { address, block: BlockId::from_state(u32::from_le_bytes(word))? })
            },
        )
    }

    #[inline(always)]
    fn scan(&self, range: Range<u32>, marks: &mut Marks) {
        marks.scanned += range.len() as u64;
        if range.len() > 4 * STRETCH {
            return self.scan_stretches(range, marks);
        }
        self.references(range).for_each(|reference| marks.add(reference.block));
    }

    /// A large range is mostly numbers or text. No pointer touches a stretch that is all plain or unset.
    #[inline(never)]
    fn scan_stretches(&self, range: Range<u32>, marks: &mut Marks) {
        let stretches = self.bytes(range.start, range.len() as u32).1.as_chunks::<STRETCH>().0;
        let mut first = range.start;
        let mut scan = |run| self.references(run).for_each(|it| marks.add(it.block));
        for (stretch, start) in stretches.iter().zip(range.clone().step_by(STRETCH)) {
            if stretch.iter().fold(0, |all, state| all | state) <= PLAIN_BYTE {
                if first < start {
                    scan(first..start);
                }
                first = start + STRETCH as u32;
            }
        }
        scan(first..range.end);
    }

    fn follow(&self, marks: &mut Marks) {
        while let Some(id) = self.follow_objects(marks) {
            let block = &self.blocks.table[id.0 as usize];
            match block.kind {
                BlockKind::View => marks.add(BlockId(block.number)),
                kind if kind.is_given_back_by_hand() && block.live => {
                    self.scan(block.start..block.end(), marks)
                }
                _ => {}
            }
        }
    }

    /// Follows Mini's objects, which hold whole values, until it comes to a block of another kind.
    fn follow_objects(&self, marks: &mut Marks) -> Option<BlockId> {
        let (table, reached) = (&*self.blocks.table, &mut *marks.reached);
        let values = self.heap.state.as_chunks::<8>().0;
        let (mut pending, mut scanned) = (std::mem::take(&mut marks.pending), 0);
        // The newest stays out of the list, so that a chain is followed without it.
        let mut next = pending.pop();
        while let Some(block) =
            next.map(|id| &table[id.0 as usize]).filter(|it| it.kind.is_collected())
        {
            next = None;
            if block.live && block.kind != BlockKind::Text {
                scanned += u64::from(block.size);
                let first = (block.start - HEAP_START) as usize / 8;
                for &state in &values[first..first + block.size as usize / 8] {
                    let index = Value { bits: 0, state: u64::from_le_bytes(state) }.table_index();
                    if let Some(reached @ false) = reached.get_mut(index) {
                        *reached = true;
                        if let Some(earlier) = next.replace(BlockId(index as u32)) {
                            pending.push(earlier);
                        }
                    }
                }
            }
            next = next.or_else(|| pending.pop());
        }
        (marks.pending, marks.scanned) = (pending, marks.scanned + scanned);
        next
    }
}

impl Frame {
    /// The offset and size of each visible variable and live temporary.
    pub(super) fn slots_in_use(self, program: &Program) -> impl Iterator<Item = (i32, u32)> {
        let (function, pc) = (program.function(self.function), self.pc);
        let locals = function.locals.iter().filter(move |local| {
            local.is_visible_at(pc) && (local.home != Home::Outer || pc >= function.body.start)
        });
        let temporaries = function.frame.live_temporaries(pc, self.in_call);
        (locals.map(move |local| (function.offset_at(local, pc), local.size)))
            .chain(temporaries.map(|it| (it.offset, it.scalar.size(program.layout.pointer_size))))
    }
}

impl Machine {
    /// Calls `visit` with each range of addresses where reachability starts: static data, and each
    /// frame's visible variables and live temporaries, innermost first.
    pub fn roots(&self, program: &Program, mut visit: impl FnMut(Range<u32>)) {
        for (_, root) in self.memory.living_statics(program) {
            if !matches!(
                root.role,
                stackbook_ir::StaticRole::Literal | stackbook_ir::StaticRole::Frame
            ) {
                visit(root.address..root.end());
            }
        }
        let mut slots_at: HashMap<(u32, bool), Vec<(i32, u32)>> = HashMap::new();
        for frame in self.frames(program) {
            let slots = slots_at.entry((frame.pc, frame.in_call));
            let slots = slots.or_insert_with(|| frame.slots_in_use(program).collect());
            for &(offset, size) in slots.iter() {
                let start = frame.fp.wrapping_add_signed(offset);
                visit(start..start.saturating_add(size));
            }
        }
        for block in self.pushed_arrays() {
            visit(block.start..block.end());
        }
    }

    /// Everything that the program can still reach, dead blocks included.
    pub fn reachable(&self, program: &Program) -> Marks {
        self.reachable_from(program, |_| true)
    }

    /// What can be reached from the roots whose first address is wanted.
    pub(super) fn reachable_from(
        &self,
        program: &Program,
        is_wanted: impl Fn(u32) -> bool,
    ) -> Marks {
        let memory = &self.memory;
        let mut marks = Marks {
            reached: vec![false; memory.blocks.table.len()],
            pending: Vec::new(),
            scanned: 0,
        };
        self.roots(program, |range| {
            if is_wanted(range.start) {
                memory.scan(range, &mut marks);
            }
        });
        self.value_in_transit(program)
            .and_then(|value| value.block())
            .into_iter()
            .for_each(|id| marks.add(id));
        memory.scrambled_blocks().for_each(|id| marks.add(id));
        memory.follow(&mut marks);
        marks
    }

    /// Frees the garbage that `malloc` did not make, as far as the collector can find it.
    pub fn collect(&mut self, program: &Program) {
        self.collect_holding(program, &mut []);
    }

    /// `held` are the caller's copies of values in roots. They follow their blocks if those move.
    pub(crate) fn collect_holding(&mut self, program: &Program, held: &mut [Value]) {
        match self.settings.rules.collector {
            Collector::MarkSweep => self.sweep(program, true),
            Collector::Copying => self.collect_by_copying(program, held),
            Collector::Counting => self.collect_by_counting(program),
        }
        self.memory.allocator.counts.survivors = self.memory.heap_bytes();
    }

    /// The most that a collection adds to [`Machine::bytes`].
    pub fn bytes_to_collect(&self) -> usize {
        match self.settings.rules.collector {
            Collector::Copying => 2 * self.memory.heap_bytes() as usize,
            _ => 0,
        }
    }

    /// Call it between cells, after changing the collector. It frees nothing.
    pub fn hand_heap_over(&mut self, program: &Program) {
        self.memory.reference_counts.resize(0);
        if self.settings.rules.collector == Collector::Counting {
            self.start_counting(program);
        }
    }

    #[inline]
    pub(crate) fn is_collection_due(&self) -> bool {
        let counts = &self.memory.allocator.counts;
        match self.settings.collection {
            Collection::Automatic => {
                counts.live_bytes > SMALLEST_COLLECTED_HEAP.max(2 * counts.survivors)
            }
            Collection::Manual => false,
            Collection::AtEveryAllocation => true,
        }
    }

    #[inline]
    pub(crate) fn is_recycling_due(&self) -> bool {
        let counts = &self.memory.allocator.counts;
        counts.disposable > FEWEST_RECYCLED.max(counts.sweep_cost)
    }

    /// Call before adding a block to the table.
    #[inline]
    pub(crate) fn recycle_if_due(&mut self, program: &Program) {
        if self.is_recycling_due() {
            self.sweep(program, false);
        }
    }

    /// After a refusal for want of room: recycles table entries if that is worth its cost, and
    /// gives whether it has.
    #[cold]
    pub(crate) fn recycle_for_room(&mut self, program: &Program, size: u64) -> bool {
        let (counts, entries) = (self.memory.allocator.counts, self.memory.blocks.table.len());
        let is_short = self.memory.excess(
            usize::try_from(size)
                .unwrap_or(usize::MAX)
                .saturating_mul(2)
                .saturating_add(ENTRY_BYTES),
        ) > 0;
        let sweeps =
            is_short && counts.disposable as usize > entries / 256 && counts.sweep_cost != u32::MAX;
        if sweeps {
            self.sweep(program, false);
        }
        let drops = is_short && self.memory.drop_blanks();
        if drops {
            self.memory.blocks.trim();
        }
        sweeps || drops
    }

    pub(super) fn sweep(&mut self, program: &Program, free_garbage: bool) {
        let mut marks = self.reachable(program);
        if free_garbage {
            self.characters = Default::default();
        }
        let memory = &mut self.memory;
        // Pointers in blocks that stay, reachable or not, keep their entries.
        let counts = memory.allocator.counts;
        if !free_garbage || counts.live_mallocs + counts.live_for_library > 0 {
            for (id, block) in memory.blocks.iter() {
                if block.live
                    && (block.kind.is_given_back_by_hand()
                        || (block.kind.is_collected() && !free_garbage))
                {
                    marks.add(id);
                }
            }
            memory.follow(&mut marks);
        }
        let leaves_blanks = self.settings.rules.collector == Collector::MarkSweep
            && marks.reached.len() <= LARGEST_TABLE_WITH_BLANKS
            && memory.can_afford_batches(marks.reached.len() / 8);
        if !leaves_blanks {
            memory.drop_blanks();
        }
        memory.discard_unreached(&marks.reached, leaves_blanks);
        // A call's noted arguments are no roots, and must not come to name other blocks.
        let is_recycled = |it: &&mut Value| it.block().is_some_and(|id| memory.block(id).is_none());
        self.arguments.values_mut().filter(is_recycled).for_each(|it| *it = Value::UNINITIALIZED);
        let table = marks.reached.len() as u64;
        let in_use = table - memory.blocks.recycled.len() as u64;
        // A large table is worth keeping for the next blocks, unless its room may be needed.
        if memory.excess(2 * self.settings.heap_limit as usize) > 0 {
            memory.blocks.trim();
        }
        let counts = &mut memory.allocator.counts;
        counts.disposable = 0;
        counts.sweep_cost = (in_use + marks.scanned / 64).max(table / 2).min(1 << 24) as u32;
        self.charge_bytes(marks.scanned + table * 32);
    }
}
