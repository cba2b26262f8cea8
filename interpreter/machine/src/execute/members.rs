//! Bounds inside a larger object: an array that is a member of a struct.

use stackbook_ir::{BlockId, Program, Shape, Type, TypeId, Value};

use super::rows::row_length;
use crate::memory::Access;
use crate::{Block, BlockKind, Machine};

impl Machine {
    /// Bounds a pointer to the array of type `ty` that it points at.
    pub(crate) fn narrow(&mut self, program: &Program, pointer: Value, ty: TypeId) -> Value {
        let size = program.ty(ty).size;
        let room = self.memory.blocks.room(pointer, Access::Read);
        let Some((owner, block)) = self.memory.owner(pointer) else { return pointer };
        // A member that fills its struct needs no bounds of its own, unless it has rows.
        let is_whole = room <= size && u64::from(block.start) == pointer.bits;
        // A pointer that is already bad keeps the provenance that will explain why.
        if room == 0 || (is_whole && row_length(program, ty, false).is_none()) {
            return pointer;
        }
        let bounds = Block { start: pointer.bits as u32, size: size.min(room), ty, ..*block };
        pointer.within(self.add_view(program, owner, bounds))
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

    /// `owner` is the whole object.
    pub(super) fn add_view(&mut self, program: &Program, owner: BlockId, bounds: Block) -> BlockId {
        self.recycle_if_due(program);
        self.memory.allocator.counts.disposable += 1;
        let Block { start, size, ty, .. } = bounds;
        self.memory.blocks.add(Block::new(
            BlockKind::View,
            start,
            size,
            ty,
            owner.0,
            self.registers.pc,
        ))
    }

    pub(super) fn view_of(&self, pointer: Value) -> Option<&Block> {
        self.memory.block(pointer.block()?).filter(|block| block.kind == BlockKind::View)
    }
}

fn innermost_element(program: &Program, ty: TypeId) -> &Type {
    match program.ty(ty) {
        &Type { shape: Shape::Array { element, .. }, .. } => innermost_element(program, element),
        element => element,
    }
}
