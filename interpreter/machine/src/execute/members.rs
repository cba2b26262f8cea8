//! Bounds inside a larger object: an array that is a member of a struct.

use stackbook_ir::{BlockId, Measure, Program, Shape, Type, TypeId, Value};

use super::rows::row_length;
use crate::memory::Access;
use crate::{Block, BlockKind, Machine};

impl Machine {
    /// Bounds a pointer to the array of type `ty` that it points at.
    #[inline]
    pub(crate) fn narrow(
        &mut self,
        program: &Program,
        pointer: Value,
        ty: TypeId,
        is_lent: bool,
    ) -> Value {
        let size = program.ty(ty).size;
        let room = self.memory.blocks.room(pointer, Access::Read);
        let Some((owner, block)) = self.memory.owner(pointer) else { return pointer };
        // A member that fills its struct needs no bounds of its own, unless it has rows.
        let is_whole = room <= size && u64::from(block.start) == pointer.bits;
        // A pointer that is already bad keeps the provenance that will explain why.
        if room == 0 || (is_whole && row_length(program, ty, false).is_none()) {
            return pointer;
        }
        let is_in_first = pointer.bits - u64::from(block.start) < program.ty(block.ty).size.into();
        if is_in_first && block.tail(program).is_some_and(|it| pointer.bits == it.0.into()) {
            return pointer;
        }
        let bounds = Block { start: pointer.bits as u32, size: size.min(room), ty, ..*block };
        pointer.within(match is_lent {
            true => self.lend_view(program, owner, bounds),
            false => self.add_view(program, owner, bounds, 0),
        })
    }

    /// Whether `pointer` is at this index of a [`Block::tail`], whose declared length is `count`.
    #[cold]
    pub(super) fn is_in_tail(
        &self,
        program: &Program,
        pointer: Value,
        (index, count): (i64, u32),
    ) -> bool {
        let tail = self.memory.owner(pointer).and_then(|(_, block)| block.tail(program));
        tail.is_some_and(|(start, array)| {
            let offset = pointer.bits.checked_sub(start.into());
            let stride = array.size.checked_div(count).map(u64::from);
            offset.zip(stride).and_then(|(offset, it)| offset.checked_div(it)) == Some(index as u64)
        })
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

    pub(super) fn view_of(&self, pointer: Value) -> Option<&Block> {
        self.memory.block(pointer.block()?).filter(|block| block.kind == BlockKind::View)
    }
}

impl Block {
    /// The address and type of the array that ends a struct, if `malloc` was asked for room past
    /// it. The call says so, if it measures the struct. Otherwise a block that is as large as several
    /// structs is an array of them, unless the program adds to that size somewhere.
    #[inline]
    pub fn tail<'a>(&self, program: &'a Program) -> Option<(u32, &'a Type)> {
        let whole = program.ty(self.ty);
        if self.kind != BlockKind::Malloc || self.size <= whole.size {
            return None;
        }
        let (mut start, mut part) = (self.start, whole);
        while let Some(last) = part.fields().last() {
            (start, part) = (start + last.offset, program.ty(last.ty));
        }
        if !matches!(part.shape, Shape::Array { .. }) || whole.fields().is_empty() {
            return None;
        }
        let (size, stretched) = (whole.size, Measure::Stretched(whole.size));
        let in_call = |measure| program.measures_in(self.born).any(|it| it.1 == measure);
        let is_counted = in_call(Measure::Several(size)) || in_call(Measure::Struct(size));
        let mut anywhere = program.functions().iter().flat_map(|it| &it.measures);
        let runs_on = match is_counted {
            true => in_call(stretched),
            false => !self.size.is_multiple_of(size) || anywhere.any(|it| it.1 == stretched),
        };
        runs_on.then_some((start, part))
    }
}

fn innermost_element(program: &Program, ty: TypeId) -> &Type {
    match program.ty(ty) {
        &Type { shape: Shape::Array { element, .. }, .. } => innermost_element(program, element),
        element => element,
    }
}
