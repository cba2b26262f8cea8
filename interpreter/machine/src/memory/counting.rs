//! Reference counting. A block's count is the number of pointers to it in static data, in live heap
//! blocks, and in the variables and temporaries that frames can still use.
//!
//! It goes round each instruction, which knows nothing of it: it looks at the place that is about to
//! be written, and afterwards at the frames that have changed.

use std::ops::{Range, RangeBounds};

use stackbook_ir::{Binary, BlockId, Op, Program, Value};

use super::{Access, BlockKind, Memory};
use crate::{Collection, Frame, Machine, Stop};

/// After a return, the first frame that is as it was is the third from the end.
const CHANGED_BY_RETURN: usize = 3;

/// What has been counted for the running cell. The counts themselves are a part of [`Memory`].
#[derive(Clone, Default)]
pub(crate) struct Counting {
    /// Oldest first.
    holders: Vec<Holder>,
    /// Blocks that are new, or whose count has been zero since the last were freed.
    doubtful: Vec<BlockId>,
    /// The block that the current instruction has made.
    pub new_block: Option<BlockId>,
}

/// A frame, as it was when its pointers were counted.
#[derive(Clone)]
struct Holder {
    frame: Frame,
    blocks: Vec<BlockId>,
}

impl Memory {
    /// `None` unless the block is one that reference counting looks after.
    pub fn reference_count(&self, id: BlockId) -> Option<u32> {
        self.reference_counts.get(id.0 as usize).copied().filter(|_| self.is_counted(id))
    }

    fn is_counted(&self, id: BlockId) -> bool {
        self.block(id).is_some_and(|block| block.live && block.kind.is_collected())
    }

    /// The block that the value at an address counts towards.
    fn counted_at(&self, address: u32) -> Option<BlockId> {
        self.read(address, 4).block().filter(|&id| self.is_counted(id))
    }

    fn counted_in(&self, range: Range<u32>) -> impl Iterator<Item = BlockId> {
        range.step_by(8).filter_map(|address| self.counted_at(address))
    }

    fn count_mut(&mut self, id: BlockId) -> &mut u32 {
        if self.reference_counts.len() <= id.0 as usize {
            self.reference_counts.resize(id.0 as usize + 1);
        }
        self.reference_counts.at(id.0 as usize)
    }

    /// [`Memory::counted_in`], for changing counts on the way.
    fn visit_counted(&mut self, range: Range<u32>, mut each: impl FnMut(&mut Memory, BlockId)) {
        for address in range.step_by(8) {
            self.counted_at(address).into_iter().for_each(|id| each(self, id));
        }
    }

    fn retain(&mut self, id: BlockId) {
        let count = self.count_mut(id);
        *count = count.saturating_add(1);
    }

    fn let_go(&mut self, id: BlockId, doubtful: &mut Vec<BlockId>) {
        if self.reference_count(id).is_some_and(|count| count > 0) {
            let count = self.count_mut(id);
            *count -= 1;
            doubtful.extend((*count == 0).then_some(id));
        }
    }
}

impl Machine {
    /// Between cells: counts every pointer afresh.
    pub(super) fn start_counting(&mut self, program: &Program) {
        let mut holding = Vec::new();
        self.roots(program, |range| holding.push(range));
        let memory = &mut self.memory;
        memory.reference_counts.resize(memory.blocks.table.len());
        holding.into_iter().for_each(|range| memory.visit_counted(range, Memory::retain));
        for index in 0..memory.blocks.table.len() {
            let block = memory.blocks.table[index];
            if block.live && block.kind.is_on_heap() {
                memory.visit_counted(block.start..block.end(), Memory::retain);
            }
        }
    }

    /// Frees the blocks with a count of zero that had to wait.
    pub(super) fn collect_by_counting(&mut self, program: &Program) {
        self.recount_frames(program, 0);
        self.free_all_unheld();
    }

    /// [`Machine::execute`], keeping the counts.
    pub(crate) fn execute_and_count(&mut self, program: &Program) -> Result<(), Stop> {
        let op = program.op(self.registers.pc);
        let place = self.place_written(program, op);
        let overwritten: Vec<_> =
            place.iter().flat_map(|(place, _)| self.memory.counted_in(place.clone())).collect();
        let given_to_free = self.given_to_free(program, op);
        let outcome = self.execute(program);

        let (memory, counting) = (&mut self.memory, &mut self.counting);
        if let Some(id) = counting.new_block.take() {
            *memory.count_mut(id) = 0;
            memory.visit_counted(contents(memory, id), Memory::retain);
            counting.doubtful.push(id);
        }
        if let Some(id) = given_to_free.filter(|&id| !memory.is_counted(id)) {
            let let_go = |memory: &mut Memory, id| memory.let_go(id, &mut counting.doubtful);
            memory.visit_counted(contents(memory, id), let_go);
        }
        match place {
            Some((place, true)) => {
                let holds_pointer = memory.counted_in(place.clone()).next().is_some();
                if holds_pointer || !overwritten.is_empty() {
                    self.recount_frames_around(program, place.start);
                }
            }
            Some((place, false)) => {
                memory.visit_counted(place, Memory::retain);
                overwritten.into_iter().for_each(|id| memory.let_go(id, &mut counting.doubtful));
            }
            None => {}
        }
        self.recount_frames(program, CHANGED_BY_RETURN);
        if outcome.is_ok() && !self.counting.doubtful.is_empty() {
            self.free_if_settled(program, matches!(op, Op::Leave));
        }
        outcome
    }

    /// The frames go, however the cell stopped.
    pub(crate) fn finish_counting(&mut self) {
        self.replace_holders(0.., Vec::new());
        if self.settings.collection == Collection::Manual {
            return;
        }
        match self.fixed.overwrites.is_empty() {
            true => self.free_doubtful(None),
            false => self.free_all_unheld(),
        }
    }

    /// And whether it is in a frame. Finding a place twice does no harm: a fault changes nothing,
    /// and a warning is given once.
    fn place_written(&mut self, program: &Program, op: &Op) -> Option<(Range<u32>, bool)> {
        let (place, size) = match *op {
            Op::Store { ref place, scalar, .. } => {
                (place, scalar.size(program.layout.pointer_size))
            }
            Op::Zero { ref place, size } | Op::Forget { ref place, size } => (place, size),
            Op::Copy { ref to, size, .. } => (&**to, size),
            _ => return None,
        };
        let (address, id) = self.resolve(program, place, size, Access::Write).ok()?;
        let block = id.and_then(|id| self.memory.block(id));
        let is_in_frame = block.is_none_or(|block| block.kind == BlockKind::Local);
        Some((address..address.saturating_add(size), is_in_frame))
    }

    fn given_to_free(&self, program: &Program, op: &Op) -> Option<BlockId> {
        let Op::Native { native, arguments, .. } = op else { return None };
        let &(_, argument) = arguments.first().filter(|_| program.native(*native).frees)?;
        self.operand(argument, 8).block().filter(|&id| self.memory.is_counted(id))
    }

    /// Counts again from the innermost frame out, as far as a caller that is among the `newest`
    /// holders as it is now.
    fn recount_frames(&mut self, program: &Program, newest: usize) {
        let holders = &self.counting.holders;
        let recent = holders.len().saturating_sub(newest);
        let (mut changed, mut kept) = (Vec::new(), 0);
        for frame in self.frames(program) {
            let same = holders[recent..].iter().rposition(|it| frame.in_call && it.frame == frame);
            if let Some(index) = same {
                kept = recent + index + 1;
                break;
            }
            changed.push(self.holder(program, frame));
        }
        changed.reverse();
        // Straight-line code takes no ticks, so a huge frame could keep an interrupt waiting.
        let slots = changed.iter().map(|it| program.function(it.frame.function));
        let slots: usize = slots.map(|it| it.locals.len() + it.frame.temporaries.len()).sum();
        self.charge_bytes(slots as u64);
        self.replace_holders(kept.., changed);
    }

    /// After a write through a pointer. A slot may lie on either side of its frame's FP.
    fn recount_frames_around(&mut self, program: &Program, address: u32) {
        let holders = &self.counting.holders;
        let around = match program.layout.has_stack() {
            true => {
                let is_older =
                    |it: &Holder| (it.frame.fp > address) == (program.layout.onwards(1) < 0);
                let (older, newer) = holders.split_at(holders.partition_point(is_older));
                let share_fp = |a: &Holder, b: &Holder| a.frame.fp == b.frame.fp;
                let [before, after] =
                    [older.chunk_by(share_fp).next_back(), newer.chunk_by(share_fp).next()]
                        .map(|it| it.map_or(0, <[_]>::len));
                older.len() - before..older.len() + after
            }
            false if self.fixed.overwrites.is_empty() => 0..holders.len(),
            false => return,
        };
        let recounted = holders[around.clone()].iter().map(|it| self.holder(program, it.frame));
        self.replace_holders(around, recounted.collect());
    }

    fn holder(&self, program: &Program, frame: Frame) -> Holder {
        let in_transit = self.value_in_transit(program).and_then(Value::block);
        let in_transit = in_transit.filter(|&id| !frame.in_call && self.memory.is_counted(id));
        let held = |(offset, _)| self.memory.counted_at(frame.fp.wrapping_add_signed(offset));
        let in_slots = frame.slots_in_use(program).filter_map(held);
        Holder { frame, blocks: in_slots.chain(in_transit).collect() }
    }

    fn replace_holders(&mut self, range: impl RangeBounds<usize>, new: Vec<Holder>) {
        let (memory, Counting { holders, doubtful, .. }) = (&mut self.memory, &mut self.counting);
        new.iter().flat_map(|it| &it.blocks).for_each(|&id| memory.retain(id));
        let old = holders.splice(range, new);
        old.flat_map(|it| it.blocks).for_each(|id| memory.let_go(id, doubtful));
    }

    /// A value on its way into a new variable is in no root for an instruction or two. So blocks
    /// are freed only where every value has arrived: where any collector could run, where a
    /// statement starts, and on either side of a return.
    fn free_if_settled(&mut self, program: &Program, has_returned: bool) {
        let pc = self.registers.pc;
        let may_collect = matches!(
            program.op(pc),
            Op::Call(_)
                | Op::Native { .. }
                | Op::NewRecord { .. }
                | Op::NewArray { .. }
                | Op::NewCell { .. }
                | Op::NewClosure { .. }
                | Op::Binary { op: Binary::Add, .. }
        );
        let is_between_statements =
            program.origin(pc).statement.is_some() || matches!(program.op(pc), Op::Return { .. });
        // Once recursion has shared a fixed frame, the calls under way no longer own their slots.
        if self.settings.collection == Collection::Manual || !self.fixed.overwrites.is_empty() {
            self.counting.doubtful.clear();
        } else if may_collect || is_between_statements {
            self.free_doubtful(None);
        } else if has_returned {
            self.free_doubtful(self.registers.carried.block());
        }
    }

    fn free_all_unheld(&mut self) {
        let entries = self.memory.reference_counts.len() as u32;
        for id in (0..entries).map(BlockId) {
            if self.memory.reference_count(id) == Some(0) {
                self.counting.doubtful.push(id);
                self.free_doubtful(None);
            }
        }
        self.charge_bytes(u64::from(entries) * 32);
    }

    /// Frees those whose count is zero, and then whatever only they pointed at.
    fn free_doubtful(&mut self, spared: Option<BlockId>) {
        while let Some(id) = self.counting.doubtful.pop() {
            if self.memory.reference_count(id) != Some(0) || Some(id) == spared {
                continue;
            }
            let (memory, doubtful) = (&mut self.memory, &mut self.counting.doubtful);
            let block = memory.blocks.table[id.0 as usize];
            memory.release(id, if self.is_running { self.registers.pc } else { block.born });
            memory.visit_counted(contents(memory, id), |memory, id| memory.let_go(id, doubtful));
            self.characters.forget(block.start);
            self.charge_bytes(block.size.into());
        }
        self.counting.doubtful.extend(spared);
    }
}

/// Where a block may hold pointers.
fn contents(memory: &Memory, id: BlockId) -> Range<u32> {
    memory.block(id).filter(|it| it.kind != BlockKind::Text).map_or(0..0, |it| it.start..it.end())
}
