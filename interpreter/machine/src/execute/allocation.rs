//! Making and freeing heap blocks on a program's behalf.

use stackbook_ir::{BlockId, Operand, Program, Tag, TypeId, Value};
use stackbook_source::{ErrorKind, counted};

use super::Access;
use crate::{BlockKind, Collection, Fault, Machine, Stop};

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
        let (id, start) =
            self.memory.allocate(kind, ty, size, self.site(program), self.settings.heap_limit)?;
        self.memory.forget(start, size as u32);
        self.charge_bytes(size);
        Some(Value::pointer(id, start))
    }

    /// A block that the collector looks after. It may collect first.
    pub(crate) fn allocate_managed(
        &mut self,
        program: &Program,
        kind: BlockKind,
        ty: TypeId,
        size: u64,
    ) -> Result<Value, Stop> {
        let collected = self.is_collection_due();
        if collected {
            self.collect(program);
        }
        let mut block = self.allocate(program, kind, ty, size);
        let limit = self.settings.heap_limit;
        if block.is_none()
            && !collected
            && self.settings.collection != Collection::Manual
            && size <= limit.into()
        {
            self.collect(program);
            // With a heap all but full, going on would mean collecting at every allocation.
            if self.memory.heap_bytes() <= limit - limit / 64 {
                block = self.allocate(program, kind, ty, size);
            }
        }
        block.ok_or_else(|| {
            let message = format!("The heap has no room for {} more.", counted(size, "byte"));
            let used = format!(
                "{} of its {} are in use.",
                self.memory.heap_bytes(),
                counted(limit.into(), "byte")
            );
            Fault::new(ErrorKind::OutOfMemory, message).help(used).into()
        })
    }

    pub(crate) fn new_object(
        &mut self,
        program: &Program,
        kind: BlockKind,
        ty: TypeId,
        values: &[Operand],
    ) -> Result<Value, Stop> {
        let object = self.allocate_managed(program, kind, ty, values.len() as u64 * 8)?;
        for (&value, address) in values.iter().zip((object.bits as u32..).step_by(8)) {
            self.memory.write(address, 8, self.operand(value, 8));
        }
        Ok(object)
    }

    pub(crate) fn adopt(&mut self, pointer: Value, ty: TypeId) {
        if let Some((id, block)) = self.memory.owner(pointer)
            && block.kind == BlockKind::Malloc
            && block.ty == TypeId::UNKNOWN
            && u64::from(block.start) == pointer.bits
        {
            self.memory.blocks.at(id).ty = ty;
        }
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
        let block = old.and_then(|id| self.memory.block(id)).copied().unwrap_or_default();
        // As in glibc, shrinking a block to nothing frees it.
        let new = if size == 0 && old.is_some() {
            Value::plain(0)
        } else {
            let Some(new) = self.allocate(program, BlockKind::Malloc, block.ty, size) else {
                return Ok(Value::plain(0));
            };
            self.memory.copy(new.bits as u32, block.start, block.size.min(size as u32));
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

    pub(crate) fn free_dynamic(&mut self, program: &Program, value: Value) -> Result<(), Stop> {
        let kind = match value.tag() {
            Tag::Pointer => BlockKind::Cell,
            Tag::Record => BlockKind::Record,
            Tag::Array => BlockKind::Array,
            tag => {
                let message = format!(
                    "Only a heap cell, a record or an array can be freed, but this is {}.",
                    tag.noun()
                );
                return self.complain(program, Fault::new(ErrorKind::InvalidFree, message));
            }
        };
        self.free(program, value, kind)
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
                let message = format!("{} is freed a second time.", block.describe(program, None));
                Fault::new(ErrorKind::DoubleFree, message)
                    .here("freed again here")
                    .about(program, id, block)
            }
            Some((id, block)) => {
                let name = block.describe(program, None);
                let message = match block.kind {
                    BlockKind::Local => {
                        format!("{name} lives in a frame, not on the heap, so it cannot be freed.")
                    }
                    BlockKind::Static | BlockKind::Literal => format!(
                        "This points at {name}, which is static data, not on the heap, so it cannot be freed."
                    ),
                    _ => format!(
                        "This points at a part of {name}, and only a whole block can be freed."
                    ),
                };
                Fault::new(ErrorKind::InvalidFree, message)
                    .here("freed here")
                    .about(program, id, block)
            }
            None => Fault::new(
                ErrorKind::InvalidFree,
                format!("There is no heap block at address {:#x} to free.", pointer.bits),
            ),
        };
        self.complain(program, fault).map(|()| None)
    }

    pub(crate) fn length(&mut self, program: &Program, value: Value) -> Result<i64, Stop> {
        if value.tag() == Tag::Text {
            return Ok(self.text_length(value));
        }
        let array =
            super::places::expect(value, Tag::Array, || "`len` needs an array or a string".into())?;
        let Some((id, block)) = self.memory.owner(array) else { return Ok(0) };
        let length = i64::from(block.size / 8);
        if !block.live {
            let action = format!("{} {}", self.subject(program), Access::Read.verb());
            self.complain(
                program,
                self.dead_block(program, &action, id, block).here(Access::Read.label()),
            )?;
        }
        Ok(length)
    }
}
