//! The procedures that memory holds between cells.

use stackbook_ir::{FunctionId, Program, Tag, TypeId, Value};

use crate::{Block, BlockKind, Machine};

/// A procedure that lasting memory holds.
#[derive(Clone, Copy)]
pub struct StoredProcedure {
    address: u32,
    pub value: Value,
    pub function: FunctionId,
}

impl Machine {
    pub fn stored_procedures(&self, program: &Program) -> Vec<StoredProcedure> {
        let holds_values = |block: &Block| match block.kind {
            BlockKind::Static => block.ty == TypeId::DYNAMIC,
            BlockKind::Cell | BlockKind::Record | BlockKind::Array | BlockKind::Closure => true,
            _ => false,
        };
        let procedure_at = |address| {
            let value =
                Some(self.memory.read(address, 8)).filter(|it| it.tag() == Tag::Procedure)?;
            let function = program.function_starting_at(value.bits)?;
            Some(StoredProcedure { address, value, function })
        };
        (self.memory.blocks().filter(|(_, block)| block.live && holds_values(block)))
            .flat_map(|(_, block)| (block.start..block.end()).step_by(8))
            .filter_map(procedure_at)
            .collect()
    }

    /// Makes it run another function, with the variables that it has.
    pub fn redirect(&mut self, program: &Program, stored: StoredProcedure, to: FunctionId) {
        let bits = Program::address_of(program.function(to).code.start).into();
        self.memory.write(stored.address, 8, Value { bits, ..stored.value });
    }
}
