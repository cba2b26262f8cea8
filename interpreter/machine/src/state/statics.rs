//! The beginning and the end of what lies in static data.

use stackbook_ir::{FunctionId, Initial, Program, Static, StaticId, StaticRole, Value};

use crate::{Block, BlockKind, Machine, Memory};

impl Machine {
    /// Puts the library's state back to what a program starts with. Call it after `begin`.
    pub fn start_program(&mut self, program: &Program) {
        let loaded = program.statics().iter().take(self.memory.static_blocks.len());
        let is_library = |it: &&Static| {
            it.role == StaticRole::Hidden && program.sources.get(it.span.source).built_in
        };
        loaded.filter(is_library).for_each(|it| self.memory.give_initial_value(it));
        self.start_process(program);
    }

    /// The definition that a call through a pointer to this function would run.
    pub fn newest_definition(&self, program: &Program, id: FunctionId) -> FunctionId {
        let link = program.function(id).link.map(|link| program.static_(link).address);
        let newest =
            link.and_then(|link| program.function_starting_at(self.memory.read(link, 8).bits));
        newest.unwrap_or(id)
    }

    pub(super) fn load_statics(&mut self, program: &Program, count: usize) {
        let memory = &mut self.memory;
        for (index, new) in
            program.statics().iter().enumerate().take(count).skip(memory.static_blocks.len())
        {
            memory.statics.grow_to(new.end());
            memory.give_initial_value(new);
            let (kind, size) = match new.role {
                StaticRole::Literal => (BlockKind::Literal, new.size),
                // The variables in a fixed frame have blocks of their own.
                StaticRole::Frame => (BlockKind::Static, 0),
                _ => (BlockKind::Static, new.size),
            };
            if let StaticRole::EndOf(ended) = new.role {
                memory.blocks.kill(memory.static_blocks[ended.0 as usize], 0);
            }
            let block = Block::new(kind, new.address, size, new.ty, index as u32, 0);
            let block = memory.blocks.add(Block { read_only: new.is_constant, ..block });
            memory.static_blocks.push(block);
        }
    }
}

impl Memory {
    /// The statics that have been loaded and have not ended, oldest first.
    pub fn living_statics<'a>(
        &'a self,
        program: &'a Program,
    ) -> impl DoubleEndedIterator<Item = (StaticId, &'a Static)> {
        let loaded = program.statics().iter().zip(self.static_blocks()).enumerate();
        loaded
            .filter(|(_, (_, block))| self.block(**block).is_some_and(|block| block.live))
            .map(|(index, (it, _))| (StaticId(index as u32), it))
    }

    fn give_initial_value(&mut self, it: &Static) {
        match &it.initial {
            Initial::Unset => self.forget(it.address, it.size),
            Initial::Undefined => self.write(it.address, 8, Value::UNDEFINED),
            Initial::Zero => self.fill(it.address, it.size, 0),
            Initial::Bytes(bytes) => {
                self.fill(it.address, it.size, 0);
                self.write_bytes(it.address, &bytes[..bytes.len().min(it.size as usize)]);
            }
        }
    }
}
