//! What a cell changed in static data and on the heap.

use std::ops::Range;

use stackbook_ir::StaticRole;
use stackbook_machine::{BlockKind, Delta, Segment};

use crate::Inspector;
use crate::names::is_labelled;

/// Of one object, no more than this many rewritten bytes are compared. So much writing is taken
/// to have changed something.
const BYTES_COMPARED: u32 = 1 << 14;
/// With more new strings than this, it is quicker to look at every block than to seek each one.
const STRINGS_SOUGHT: usize = 8;

impl Inspector<'_> {
    /// Whether a variable, or a block that is on the other side of `delta`, is different there.
    /// New blocks do not count: either one of those leads to them, or they are garbage.
    pub fn changed_lasting_memory(self, delta: &Delta) -> bool {
        let memory = self.memory();
        if delta.heap_blocks() > memory.heap_blocks() {
            return true;
        }
        let touched: Vec<_> = delta.touched(memory).collect();
        let touches = |segment| touched.iter().any(|range| Segment::of(range.start) == segment);
        let differs = |range| self.first_change(delta, &touched, range).is_some();
        let in_statics = || {
            self.current_statics().into_iter().any(|id| {
                let is_new = delta.block(memory, memory.static_blocks()[id.0 as usize]).is_none();
                let it = self.program.static_(id);
                is_new || differs(it.address..it.end())
            })
        };
        let on_heap = || {
            let mut old = (memory.blocks().map(|(_, block)| block)).filter(|block| {
                block.live && is_labelled(block) && block.number <= delta.last_label()
            });
            let mut unchanged = 0;
            old.any(|block| {
                unchanged += 1;
                differs(block.start..block.end())
            }) || unchanged < delta.heap_blocks()
        };
        let has_new_labels = memory.last_label() != delta.last_label();
        let may_be_on_heap = || has_new_labels || !self.wrote_only_strings(delta, &touched);
        ((touches(Segment::Static) || delta.touches_blocks(memory)) && in_statics())
            || (delta.heap_blocks() > 0 && may_be_on_heap() && on_heap())
    }

    /// Whether something that the library remembers, such as the seed of `rand`, is different on
    /// the other side of `delta`. Its variables start as zeros when they are first used.
    pub fn changed_library_state(self, delta: &Delta) -> bool {
        let (memory, sources) = (self.memory(), &self.program.sources);
        let touched = delta.touched(memory);
        let touched: Vec<_> =
            touched.take_while(|range| Segment::of(range.start) == Segment::Static).collect();
        let statics = self.program.statics().iter().zip(memory.static_blocks());
        !touched.is_empty()
            && statics
                .filter(|(it, _)| it.role == StaticRole::Hidden)
                .filter(|(it, _)| sources.get(it.span.source).built_in)
                .any(|(it, &block)| match delta.block(memory, block) {
                    Some(_) => self.first_change(delta, &touched, it.address..it.end()).is_some(),
                    None => memory.bytes(it.address, it.size).0.iter().any(|&byte| byte != 0),
                })
    }

    /// Whether the heap is surely the same across `delta`, and as much of it can be reached.
    pub fn left_heap_alone(self, delta: &Delta) -> bool {
        let memory = self.memory();
        (delta.heap_blocks(), delta.last_label()) == (memory.heap_blocks(), memory.last_label())
            && delta.touched(memory).all(|range| Segment::of(range.start) != Segment::Heap)
            && !delta.drops_pointers(memory)
    }

    /// The first few words of static data and of the heap that differ across `delta`.
    pub fn first_changes(self, delta: &Delta) -> Vec<Range<u32>> {
        const MOST: usize = 32;
        let touched: Vec<_> = delta.touched(self.memory()).collect();
        let from = |start| self.first_change(delta, &touched, start..u32::MAX).map(|it| it / 4 * 4);
        let lasting = |it: &u32| Segment::of(*it) != Segment::Stack;
        let changes = std::iter::successors(from(0), |&last| from(last + 4));
        changes.take(MOST).filter(lasting).map(|start| start..start + 4).collect()
    }

    /// Whether the heap differs in no more than a few strings, as it does after most printing.
    fn wrote_only_strings(self, delta: &Delta, touched: &[Range<u32>]) -> bool {
        let first = touched.iter().find(|range| Segment::of(range.start) == Segment::Heap);
        let Some(mut next) = first.map(|range| range.start) else { return true };
        for _ in 0..STRINGS_SOUGHT {
            let Some(address) = self.first_change(delta, touched, next..u32::MAX) else {
                return true;
            };
            match self.memory().heap_block_at(address) {
                Some(block) if block.kind == BlockKind::Text => next = block.end(),
                _ => return false,
            }
        }
        false
    }

    /// The first byte of `range` that differs across `delta`, which `touched` those ranges.
    pub(crate) fn first_change(
        self,
        delta: &Delta,
        touched: &[Range<u32>],
        range: Range<u32>,
    ) -> Option<u32> {
        let first = touched.partition_point(|it| it.end <= range.start);
        let overlaps = touched[first..].iter().take_while(|it| it.start < range.end);
        let mut compared = 0;
        for overlap in overlaps.map(|it| it.start.max(range.start)..it.end.min(range.end)) {
            for address in overlap.clone().step_by(8) {
                let size = (overlap.end - address).min(8);
                let old = delta.read(self.memory(), address, size);
                let new = self.memory().read(address, size);
                let difference = (old.bits ^ new.bits) | (old.state ^ new.state);
                if difference != 0 {
                    return Some(address + difference.trailing_zeros() / 8);
                }
                compared += size;
                if compared > BYTES_COMPARED {
                    return Some(address);
                }
            }
        }
        None
    }
}
