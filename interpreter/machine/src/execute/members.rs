//! Bounds inside a larger object: an array that is a member of a struct, and a row of text.

use stackbook_ir::{BlockId, Program, Shape, Type, TypeId, Value};

use crate::faults::Refusal;
use crate::memory::Access;
use crate::{Block, BlockKind, Machine, Stop};

impl Machine {
    /// Bounds a pointer to the array of type `ty` that it points at.
    pub(crate) fn narrow(&mut self, program: &Program, pointer: Value, ty: TypeId) -> Value {
        let size = program.ty(ty).size;
        let room = self.memory.blocks.room(pointer, Access::Read);
        let Some((owner, block)) = self.memory.owner(pointer) else { return pointer };
        // A pointer that is already bad keeps the provenance that will explain why.
        if room == 0 || (room <= size && u64::from(block.start) == pointer.bits) {
            return pointer;
        }
        self.recycle_if_due(program);
        self.memory.allocator.counts.disposable += 1;
        let (start, born) = (pointer.bits as u32, self.registers.pc);
        let view = Block::new(BlockKind::View, start, size.min(room), ty, owner.0, born);
        pointer.within(self.memory.blocks.add(view))
    }

    /// A pointer that is cast to a struct `ty`. At or before the start of its member, it is on its
    /// way to the struct around that member, or to a header.
    pub(super) fn widened(&self, program: &Program, pointer: Value, ty: TypeId) -> Value {
        let Some(view) = self.view_of(pointer) else { return pointer };
        let (target, element) = (program.ty(ty), innermost_element(program, view.ty));
        let is_first_element = pointer.bits == view.start.into()
            && (!element.fields().is_empty() && element.size == target.size);
        if target.fields().is_empty() || pointer.bits > view.start.into() || is_first_element {
            return pointer;
        }
        pointer.within(BlockId(view.number))
    }

    /// The pointer without its member's bounds, if this access is to a header before that member.
    /// One of the size of an element is more likely an index that has gone below zero.
    pub(super) fn reaching_header(
        &self,
        program: &Program,
        pointer: Value,
        size: u64,
    ) -> Option<Value> {
        let view = self.view_of(pointer)?;
        let (element, end) =
            (innermost_element(program, view.ty), pointer.bits.saturating_add(size));
        let is_header =
            end <= view.start.into() && element.fields().is_empty() && size != element.size.into();
        let is_whole_struct = pointer.bits < view.start.into() && end >= view.end().into();
        (is_header || is_whole_struct).then(|| pointer.within(BlockId(view.number)))
    }

    /// Refuses `size` bytes of a string that leave their row of a `char` matrix.
    #[inline]
    pub(crate) fn require_row(
        &mut self,
        program: &Program,
        pointer: Value,
        size: u64,
        access: Access,
    ) -> Result<(), Stop> {
        let Some(row) = self.row_of(program, pointer) else { return Ok(()) };
        let room = u64::from(row.end()) - pointer.bits;
        match self.object_of(pointer).filter(|object| size > room && object.block.live) {
            Some(object) => {
                let refusal = Refusal::Outside { object, bounds: row, address: pointer.bits, size };
                self.refuse(program, refusal, row.end().into(), size - room, access)
            }
            None => Ok(()),
        }
    }

    #[inline]
    fn row_of(&self, program: &Program, pointer: Value) -> Option<Block> {
        let matrix = self.memory.block(pointer.block()?)?;
        let (mut ty, mut is_repeated) = (program.ty(matrix.ty), matrix.kind.is_on_heap());
        let size = loop {
            (ty, is_repeated) = match &ty.shape {
                Shape::Array { element, .. } => match program.ty(*element) {
                    Type { shape: Shape::Character(_), .. } => break ty.size,
                    element => (element, true),
                },
                // A member that fills its struct has no view of its own.
                Shape::Struct(fields) if fields.len() == 1 => (program.ty(fields[0].ty), false),
                _ => return None,
            };
        };
        let offset = pointer.bits.wrapping_sub(matrix.start.into());
        (is_repeated && size > 0 && offset < matrix.size.into()).then(|| {
            let start = matrix.start + offset as u32 / size * size;
            Block { kind: BlockKind::View, start, size, ..*matrix }
        })
    }

    fn view_of(&self, pointer: Value) -> Option<&Block> {
        self.memory.block(pointer.block()?).filter(|block| block.kind == BlockKind::View)
    }
}

fn innermost_element(program: &Program, ty: TypeId) -> &Type {
    match program.ty(ty) {
        &Type { shape: Shape::Array { element, .. }, .. } => innermost_element(program, element),
        element => element,
    }
}
