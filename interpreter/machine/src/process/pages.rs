//! The memory that `sbrk` and `mmap` give. Each piece is one block on the heap.

use stackbook_ir::Value;

use crate::{BlockKind, NativeCall, Stop};

pub const PAGE_SIZE: u32 = 4096;
/// The break can move only while its block is the last on the heap. So it starts this far along,
/// and leaves the room before it to `malloc`.
const ROOM_FOR_MALLOC: u32 = 4 << 20;

impl NativeCall<'_> {
    /// Gives the old break, or `None` if it cannot move so far. New bytes are zeros.
    pub fn move_break(&mut self, increment: i64) -> Option<Value> {
        let start = self.own_heap(increment >= 0)?;
        let machine = &mut *self.machine;
        let (id, old) = machine.memory.owner(start).map(|(id, block)| (id, block.size))?;
        let new = u32::try_from(increment.checked_add(old.into())?).ok()?;
        machine.resize_in_place(id, new)?;
        if new > old {
            machine.memory.fill(start.bits as u32 + old, new - old, 0);
            self.charge((new - old).into());
        }
        Some(start.offset(old.into()))
    }

    /// Zeros at the start of a page, or `None` if there is no room.
    pub fn map_pages(&mut self, size: u64) -> Option<Value> {
        let pages = self.allocate_aligned(BlockKind::Pages, size, PAGE_SIZE.into())?;
        self.machine.memory.fill(pages.bits as u32, size as u32, 0);
        Some(pages)
    }

    /// A block cannot be split, so a mapping stays until one call covers all of it.
    pub fn unmap_pages(&mut self, pointer: Value, size: u64) -> Result<(), Stop> {
        let pointer = self.machine.with_provenance(pointer);
        let is_part = self.machine.memory.owner(pointer).is_some_and(|(_, block)| {
            let covers = u64::from(block.start) == pointer.bits
                && size.saturating_add(PAGE_SIZE.into()) > block.size.into();
            block.kind == BlockKind::Pages && block.live && !covers
        });
        if is_part {
            return Ok(());
        }
        self.machine.process.own_heap.take_if(|own| own.bits == pointer.bits);
        self.machine.free(self.program, pointer, BlockKind::Pages)
    }

    /// As with glibc, once `malloc` has taken the room after the break, it goes on from elsewhere.
    fn own_heap(&mut self, must_grow: bool) -> Option<Value> {
        let memory = &mut self.machine.memory;
        let is_usable = |own: &Value| {
            memory.owner(*own).is_some_and(|(_, block)| !must_grow || memory.is_last(block))
        };
        if let Some(own) = self.machine.process.own_heap.filter(is_usable) {
            return Some(own);
        }
        memory.place_next_last(ROOM_FOR_MALLOC, PAGE_SIZE)?;
        self.machine.process.own_heap = self.allocate(BlockKind::Pages, 0);
        self.machine.process.own_heap
    }
}
