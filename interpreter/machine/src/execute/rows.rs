//! The rows of a `char` matrix. A pointer may walk from one to the next, but a string may not.

use stackbook_ir::{Program, Shape, TypeId, Value};

use crate::faults::Refusal;
use crate::memory::Access;
use crate::{Block, BlockKind, Machine, Stop};

impl Block {
    /// What [`stackbook_ir::Op::Rows`] said of a view. No view dies, so it is kept in that field.
    pub(crate) fn stated_row_length(&self) -> Option<u32> {
        (self.kind == BlockKind::View && self.died > 0).then_some(self.died)
    }
}

impl Machine {
    /// Refuses `size` bytes of a string that leave their row.
    #[inline(always)]
    pub(crate) fn require_row(
        &mut self,
        program: &Program,
        pointer: Value,
        size: u64,
        access: Access,
    ) -> Result<(), Stop> {
        let block = self.memory.blocks.table.get(pointer.table_index());
        let fits = |block: &Block| {
            let offset = (pointer.bits as u32).wrapping_sub(block.start);
            length_of_rows(program, block).is_none_or(|row| size <= (row - offset % row).into())
        };
        if block.is_none_or(fits) {
            return Ok(());
        }
        self.refuse_past_row(program, pointer, size, access)
    }

    #[cold]
    fn refuse_past_row(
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

    pub(super) fn in_rows_of(&mut self, program: &Program, pointer: Value, length: u32) -> Value {
        let bounds = pointer.block().and_then(|id| self.memory.block(id));
        let Some((&bounds, (owner, _))) = bounds.zip(self.memory.owner(pointer)) else {
            return pointer;
        };
        let length = if length == 0 { u32::MAX } else { length };
        if self.row_of(program, pointer).map_or(u32::MAX, |row| row.size) == length {
            return pointer;
        }
        pointer.within(self.add_view(program, owner, bounds, length))
    }

    #[inline]
    fn row_of(&self, program: &Program, pointer: Value) -> Option<Block> {
        let matrix = self.memory.block(pointer.block()?)?;
        let (size, stated) = (length_of_rows(program, matrix)?, matrix.stated_row_length());
        let offset = pointer.bits.wrapping_sub(matrix.start.into());
        (offset < matrix.size.into()).then(|| {
            let start = matrix.start + offset as u32 / size * size;
            Block { kind: BlockKind::View, start, size, died: stated.unwrap_or(0), ..*matrix }
        })
    }
}

/// `None` unless it has more than one.
#[inline(always)]
fn length_of_rows(program: &Program, block: &Block) -> Option<u32> {
    let typed = || row_length(program, block.ty, block.kind.is_on_heap());
    block.stated_row_length().or_else(typed).filter(|size| (1..block.size).contains(size))
}

/// `None` unless it is a matrix of `char`. A type that `is_repeated`, as on the heap, may be a row.
#[inline(always)]
pub(super) fn row_length(program: &Program, mut ty: TypeId, mut is_repeated: bool) -> Option<u32> {
    while let Shape::Array { element, .. } = program.ty(ty).shape {
        if let Shape::Character(_) = program.ty(element).shape {
            return is_repeated.then(|| program.ty(ty).size);
        }
        (ty, is_repeated) = (element, true);
    }
    None
}
