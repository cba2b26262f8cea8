//! The copying collector, after Cheney: what can be reached moves, breadth first, to one stretch of
//! free heap. New blocks then follow it there, and the space that it left stays empty.
//!
//! A block keeps its entry in the table, and so its label. C's blocks stay where they are, and the
//! two spaces go round them.

use std::ops::Range;

use stackbook_ir::{BlockId, Program, Value};

use super::heap::footprint;
use super::{Block, HEAP_START, Memory};
use crate::Machine;

/// A space starts at a round address, so that a reader can tell which one a pointer is in.
const ALIGNMENT: u32 = 4096;
/// A smaller gap among the blocks of from-space counts as a part of it.
const SMALLEST_SPACE_WITHIN: u32 = 1 << 20;

impl Machine {
    /// `held` are values that no memory holds, and that must still be right afterwards. If there is
    /// no room for a second space, the garbage is freed and nothing moves.
    pub(super) fn collect_by_copying(&mut self, program: &Program, held: &mut [Value]) {
        // These writes are not the program's.
        let writes = self.memory.writes.take();
        let (order, moving) = self.survivors(program);
        let room = order.iter().map(|&id| room_of(self.memory.blocks.table[id.0 as usize])).sum();
        let to_space = self.memory.reserve_space(room);
        if let Some(start) = to_space {
            self.memory.copy_and_forward(&order, start);
            self.redirect_pointers(&moving, start..start + room, held);
            self.memory.take_up_new_addresses(&order);
        }
        self.sweep(program, true);
        to_space.into_iter().for_each(|start| self.memory.allocate_only_from(start));
        self.memory.writes = writes;
    }

    /// In the order that they are copied, and by entry. C's blocks are never collected, so they
    /// count as roots.
    fn survivors(&self, program: &Program) -> (Vec<BlockId>, Vec<bool>) {
        let memory = &self.memory;
        let (mut order, mut seen) = (Vec::new(), vec![false; memory.blocks.table.len()]);
        let mut reach = |id: BlockId, order: &mut Vec<BlockId>| {
            if let Some((id, block)) = memory.blocks.owner(id)
                && block.live
                && block.kind.is_collected()
                && !std::mem::replace(&mut seen[id.0 as usize], true)
            {
                order.push(id);
            }
        };
        let mut scan = |range: Range<u32>| {
            memory.references(range).for_each(|it| reach(it.block, &mut order));
        };
        self.roots(program, &mut scan);
        memory.blocks_of_c().for_each(scan);
        let in_transit = self.value_in_transit(program).and_then(Value::block);
        in_transit.into_iter().for_each(|id| reach(id, &mut order));
        let mut scanned = 0;
        while let Some(block) = order.get(scanned).and_then(|&id| memory.block(id)) {
            memory.references(block.start..block.end()).for_each(|it| reach(it.block, &mut order));
            scanned += 1;
        }
        (order, seen)
    }

    /// It takes in more than the roots, since pictures also show variables that are out of scope.
    fn redirect_pointers(&mut self, moving: &[bool], to_space: Range<u32>, held: &mut [Value]) {
        /// Pointers are listed for this many bytes at a time, which bounds the list.
        const STRETCH: u32 = 1 << 16;
        let memory = &mut self.memory;
        let whole = [&memory.statics, &memory.stack].map(|planes| planes.base..planes.end());
        let holding_any = |range: &Range<u32>| {
            let is_moving =
                |id| memory.blocks.owner(id).is_some_and(|(id, _)| moving[id.0 as usize]);
            memory.references(range.clone()).any(|it| is_moving(it.block))
        };
        let of_c: Vec<_> = memory.blocks_of_c().filter(holding_any).collect();
        let (mut pointers, mut scanned) = (Vec::new(), 0);
        for range in whole.into_iter().chain([to_space]).chain(of_c) {
            scanned += range.len() as u64;
            for start in range.clone().step_by(STRETCH as usize) {
                // A packed pointer may straddle the end of a stretch.
                let stretch = start..range.end.min(start + STRETCH + 4);
                pointers.extend(memory.references(stretch).map(|it| it.address));
                for address in pointers.drain(..) {
                    if let Some(pointer) = memory.forwarded(memory.read(address, 4), moving) {
                        memory.write(address, 4, pointer);
                    }
                }
            }
        }
        let outside_memory = [&mut self.registers.carried].into_iter().chain(held);
        for value in outside_memory.chain(self.arguments.values_mut()) {
            *value = memory.forwarded(*value, moving).unwrap_or(*value);
        }
        self.charge_bytes(scanned);
    }
}

fn room_of(block: Block) -> u32 {
    footprint(block.kind, block.size)
}

impl Memory {
    fn blocks_of_c(&self) -> impl Iterator<Item = Range<u32>> {
        let all = self.blocks.iter().map(|(_, block)| block);
        all.filter(|it| it.live && it.kind.is_given_back_by_hand()).map(|it| it.start..it.end())
    }

    /// The lowest address outside from-space that has so much room after it.
    fn reserve_space(&mut self, room: u32) -> Option<u32> {
        if room == 0 {
            return Some(HEAP_START);
        }
        let collected = self.blocks.iter().filter(|(_, it)| it.live && it.kind.is_collected());
        let ends = collected.map(|(_, block)| (block.start, block.start));
        let (first, last) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let mut free = HEAP_START;
        for (start, taken) in self.taken() {
            let is_within = first < start && start <= last && start - free < SMALLEST_SPACE_WITHIN;
            if !is_within && free.next_multiple_of(ALIGNMENT) + room <= start {
                return Some(free.next_multiple_of(ALIGNMENT));
            }
            free = start + taken;
        }
        let start = free.next_multiple_of(ALIGNMENT);
        self.set_end(start + room).map(|()| start)
    }

    /// Leaves the address of each block's copy in its first word.
    fn copy_and_forward(&mut self, order: &[BlockId], mut free: u32) {
        for &id in order {
            let block = self.blocks.table[id.0 as usize];
            self.forget(free, room_of(block));
            self.copy(free, block.start, block.size);
            self.write(block.start, 4, Value::plain(free.into()));
            free += room_of(block);
        }
    }

    /// `None` unless it holds an address in from-space. A closure names its block, but holds the
    /// address of its code.
    fn forwarded(&self, pointer: Value, moving: &[bool]) -> Option<Value> {
        let (_, old) = self.owner(pointer).filter(|(id, _)| moving[id.0 as usize])?;
        let distance = self.read(old.start, 4).bits as i64 - i64::from(old.start);
        let offset = (pointer.bits as u32).wrapping_sub(old.start);
        (offset < old.size.max(1)).then(|| pointer.offset(distance))
    }

    fn take_up_new_addresses(&mut self, order: &[BlockId]) {
        self.blocks.by_address = None;
        for &id in order {
            let old = self.blocks.table[id.0 as usize].start;
            self.blocks.at(id).start = self.read(old, 4).bits as u32;
        }
    }
}
