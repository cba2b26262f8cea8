//! Making and freeing heap blocks on a program's behalf.

use stackbook_ir::{BlockId, Program, TypeId, Value};

use crate::faults::MemoryFault;
use crate::{BlockKind, Machine, Stop};

/// `realloc` moves its block, so that stale pointers show, until it has copied this much in one cell.
/// From then on it may keep a large block, or growing an array item by item would take quadratic time.
const MOST_COPIED_EAGERLY: u64 = 16 << 20;

impl Machine {
    /// An uninitialised block, or `None` if there is no room.
    pub(crate) fn allocate(
        &mut self,
        program: &Program,
        kind: BlockKind,
        ty: TypeId,
        size: u64,
    ) -> Option<Value> {
        self.recycle_if_due(program);
        let (site, limit) = (self.site(program), self.settings.heap_limit);
        let (id, start) = self.memory.allocate(kind, ty, size, site, limit).or_else(|| {
            self.recycle_for_room(program, size)
                .then(|| self.memory.allocate(kind, ty, size, site, limit))?
        })?;
        self.memory.forget(start, size as u32);
        self.charge_bytes(size);
        Some(Value::pointer(id, start))
    }

    /// Changes a block's size without moving it. Only the heap's last block can grow.
    pub(crate) fn resize_in_place(&mut self, id: BlockId, size: u32) -> Option<()> {
        self.memory.resize_in_place(id, size, self.settings.heap_limit)
    }

    pub(crate) fn adopt(&mut self, program: &Program, pointer: Value, ty: TypeId) -> Value {
        if let Some((id, block)) = self.memory.owner(pointer)
            && matches!(block.kind, BlockKind::Malloc | BlockKind::Stream | BlockKind::Kept)
            && block.ty == TypeId::UNKNOWN
            && u64::from(block.start) == pointer.bits
        {
            self.memory.blocks.at(id).ty = ty;
        }
        self.widened(program, pointer, ty)
    }

    pub(crate) fn reallocate(
        &mut self,
        program: &Program,
        pointer: Value,
        size: u64,
    ) -> Result<Value, Stop> {
        let old = if pointer.bits == 0 {
            None
        } else {
            self.freeable(program, pointer, BlockKind::Malloc)?
        };
        if let (Some(id), Ok(size)) = (old, size.try_into())
            && self.copied_by_realloc > MOST_COPIED_EAGERLY
            && self.memory.resize_within_room(id, size).is_some()
        {
            return Ok(pointer);
        }
        let block = old.and_then(|id| self.memory.block(id)).copied().unwrap_or_default();
        // As in glibc, shrinking a block to nothing frees it.
        let new = if size == 0 && old.is_some() {
            Value::plain(0)
        } else {
            let Some(new) = self.allocate(program, BlockKind::Malloc, block.ty, size) else {
                return Ok(Value::plain(0));
            };
            self.memory.copy(new.bits as u32, block.start, block.size.min(size as u32));
            self.copied_by_realloc += size.min(block.size.into());
            new
        };
        if let Some(old) = old {
            self.memory.release(old, self.site(program));
        }
        Ok(new)
    }

    pub(crate) fn free(
        &mut self,
        program: &Program,
        pointer: Value,
        kind: BlockKind,
    ) -> Result<(), Stop> {
        if let Some(id) = self.freeable(program, pointer, kind)? {
            self.memory.release(id, self.site(program));
        }
        Ok(())
    }

    /// The live block of this kind that a pointer starts. `None` if an unchecked program was warned.
    fn freeable(
        &mut self,
        program: &Program,
        pointer: Value,
        kind: BlockKind,
    ) -> Result<Option<BlockId>, Stop> {
        let pointer = self.with_provenance(pointer);
        let fault = match self.memory.owner(pointer) {
            Some((id, block)) if block.kind == kind && u64::from(block.start) == pointer.bits => {
                if block.live {
                    return Ok(Some(id));
                }
                MemoryFault::DoubleFree((id, block).into())
            }
            Some(owner) => MemoryFault::InvalidFree(owner.into()),
            None => MemoryFault::NothingToFree { address: pointer.bits },
        };
        self.complain(program, fault).map(|()| None)
    }
}
