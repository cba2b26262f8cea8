//! Variable-length arrays of arrays, whose rows have lengths that only their frames know.

use stackbook_ir::{Length, LocalId, Shape};
use stackbook_machine::{Block, BlockKind};

use crate::variable::Form;
use crate::{Inspector, Variable};

impl Inspector<'_> {
    /// [`Form::Rows`] if the block is such an array.
    pub(crate) fn form_of(self, block: &Block) -> Form {
        self.row_sizes(block).map_or(Form::One, Form::Rows)
    }

    fn row_sizes(self, block: &Block) -> Option<[u32; 3]> {
        (block.kind == BlockKind::Local && block.live).then_some(())?;
        let (function, id) = (self.program.origin(block.born).function, LocalId(block.number));
        let lengths = &self.program.function(function).locals.get(id.0 as usize)?.lengths;
        (1..=3).contains(&lengths.len()).then_some(())?;
        let Shape::Array { element, .. } = self.program.ty(block.ty).shape else { return None };
        let mut frames = self.machine.frames(self.program).filter(|it| it.function == function);
        let held = |frame, id| self.value(&self.slot_of_local(frame, id)).bits as u32;
        let frame = frames.find(|&frame| held(frame, id) == block.start)?;
        let (mut sizes, mut size) = ([0; 3], self.program.ty(element).size);
        for (row, length) in sizes.iter_mut().zip(lengths).rev() {
            let length = match *length {
                Length::Known(length) => length,
                Length::HeldIn(id) => held(frame, id),
            };
            size = size.checked_mul(length).filter(|size| (1..=block.size).contains(size))?;
            *row = size;
        }
        Some(sizes)
    }

    /// `[2][3]`.
    pub(crate) fn lengths(self, array: &Variable) -> String {
        let row = self.parts(array, 0..1).pop().filter(|_| matches!(array.form, Form::Rows(_)));
        let inner = row.map(|row| self.lengths(&row)).unwrap_or_default();
        format!("[{}]{inner}", self.part_count(array))
    }

    /// The indices of the part of `size` bytes at `offset`.
    pub(crate) fn path_in_rows(
        self,
        block: &Block,
        rows: [u32; 3],
        mut offset: u32,
        size: u32,
    ) -> String {
        let mut path = String::new();
        for row in rows.into_iter().filter(|&row| row > 0 && size < block.size) {
            path += &format!("[{}]", offset / row);
            offset %= row;
            if size >= row {
                return path;
            }
        }
        if size < block.size {
            path + &self.program.path_within(block.ty, offset, size)
        } else {
            path
        }
    }
}
