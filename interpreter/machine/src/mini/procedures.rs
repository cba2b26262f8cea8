//! The procedures that memory holds between cells.

use stackbook_ir::{FunctionId, Program, Tag, TypeId, Value};

use crate::{Block, BlockKind, Machine};

impl Machine {
    /// Shows `choose` each stored procedure, with its block if it has one, and makes it run the
    /// function that `choose` gives, if any.
    pub fn redirect_procedures(
        &mut self,
        program: &Program,
        mut choose: impl FnMut(FunctionId, Option<&Block>, &Machine) -> Option<FunctionId>,
    ) {
        let holds_values = |block: &Block| match block.kind {
            BlockKind::Static => block.ty == TypeId::DYNAMIC,
            BlockKind::Cell | BlockKind::Record | BlockKind::Array | BlockKind::Closure => true,
            _ => false,
        };
        let blocks = self.memory.blocks().filter(|(_, block)| block.live && holds_values(block));
        let ranges: Vec<_> = blocks.map(|(_, block)| block.start..block.end()).collect();
        for address in ranges.into_iter().flat_map(|range| range.step_by(8)) {
            let value = self.memory.read(address, 8);
            if value.tag() == Tag::Procedure
                && let Some(old) = program.function_starting_at(value.bits)
                && let Some(new) = choose(old, self.memory.owner(value).map(|it| it.1), self)
            {
                let bits = Program::address_of(program.function(new).code.start).into();
                self.memory.write(address, 8, Value { bits, ..value });
            }
        }
    }
}
