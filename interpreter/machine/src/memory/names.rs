//! What pictures and reports call a block.

use stackbook_ir::{LocalId, Program, Shape, StaticId};

use crate::{Block, BlockKind};

impl Block {
    /// What pictures call a block: `H1`, or a variable's name. `None` if it has neither.
    pub fn name(&self, program: &Program) -> Option<String> {
        let name = match self.kind {
            BlockKind::Static | BlockKind::Literal => program.static_(StaticId(self.number)).name,
            BlockKind::Local => program.function_at(self.born).local(LocalId(self.number)).name,
            BlockKind::Unused | BlockKind::View | BlockKind::Text => None,
            _ => return Some(format!("H{}", self.number)),
        };
        name.map(|name| program.name(name).to_owned())
    }

    pub(crate) fn lies_in_union(&self, program: &Program, address: u32) -> bool {
        let offset = address.wrapping_sub(self.start);
        let mut part = (self.ty, offset.checked_rem(program.ty(self.ty).size).unwrap_or(offset));
        while !matches!(program.ty(part.0).shape, Shape::Union(_)) {
            let Some((_, ty, offset)) = program.step_within(part.0, part.1) else { return false };
            part = (ty, offset);
        }
        true
    }

    /// The steps, such as `[1].next`, from a block to its part of `size` bytes at `address`.
    pub fn path_to(&self, program: &Program, address: u32, size: u32) -> String {
        let (offset, stride) = (address.wrapping_sub(self.start), program.ty(self.ty).size);
        let repeats = self.kind == BlockKind::Array
            || (self.kind.is_on_heap() && stride > 0 && self.size >= 2 * stride);
        if repeats && stride > 0 {
            return format!(
                "[{}]{}",
                offset / stride,
                program.path_within(self.ty, offset % stride, size)
            );
        }
        // A record with one field is as large as that field, and is still not the same thing.
        let size = if self.kind == BlockKind::Record { 1 } else { size };
        program.path_within(self.ty, offset, size)
    }
}
