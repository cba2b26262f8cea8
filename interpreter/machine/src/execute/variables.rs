//! The blocks of a frame's variables, from when an address is first taken until the scope ends.

use stackbook_ir::{BlockId, Growth, Home, Local, LocalId, Program, Reg, Tag, TypeId, Value};
use stackbook_source::{Diagnostic, ErrorKind};

use crate::faults::CallFault;
use crate::stack::SLACK;
use crate::state::Scoped;
use crate::{Block, BlockKind, Frame, Machine, Stop};

/// Each call from a frame looks through them all.
const MOST_PUSHED: usize = 2000;

impl Machine {
    /// The block of a variable of the innermost frame, or else its place among those that have one.
    #[inline(always)]
    pub(crate) fn block_of_local(&self, local: LocalId) -> Result<BlockId, usize> {
        let position = self.position_among_scoped(local);
        let found = self.scoped.get(position).filter(|it| it.local == local && !it.is_pushed);
        found.map(|it| it.block).ok_or(position)
    }

    /// Where a variable of the innermost frame is, or belongs: each frame's are in order.
    #[inline(always)]
    fn position_among_scoped(&self, local: LocalId) -> usize {
        const NEAR: usize = 8;
        let is_before = |it: &Scoped| it.fp != self.registers.fp || it.local < local;
        let mut rest = &self.scoped[..];
        while let [earlier @ .., last] = rest
            && !is_before(last)
        {
            if self.scoped.len() - rest.len() == NEAR {
                return earlier.partition_point(is_before);
            }
            rest = earlier;
        }
        rest.len()
    }

    /// A variable gets its block when its address is first taken.
    pub(crate) fn pointer_to_local(&mut self, program: &Program, local: LocalId) -> Value {
        let block = self.block_of_local(local).unwrap_or_else(|position| {
            self.recycle_if_due(program);
            self.add_block_of_local(program, local, position)
        });
        Value::pointer(block, self.local_block(program, local).start)
    }

    #[inline(always)]
    pub(crate) fn add_block_of_local(
        &mut self,
        program: &Program,
        local: LocalId,
        position: usize,
    ) -> BlockId {
        let block = self.memory.blocks.add(self.local_block(program, local));
        let scoped = Scoped { fp: self.registers.fp, local, block, is_pushed: false };
        self.scoped.insert(position, scoped);
        block
    }

    /// A pointer to a variable of a paused call, for a debugger's expression to use. It may add a
    /// block, so call it only on a clone.
    pub fn pointer_to_variable(&mut self, program: &Program, frame: Frame, id: LocalId) -> Value {
        let local = program.function(frame.function).local(id);
        let start = frame.fp.wrapping_add_signed(local.offset);
        if local.home != Home::Frame {
            return self.memory.read(start, local.size);
        }
        let known = self.scoped.iter().rev().find(|it| it.fp == frame.fp && it.local == id);
        let block = known
            .map(|it| it.block)
            .unwrap_or_else(|| self.memory.blocks.add(block_for(local, id, frame.fp, frame.pc)));
        let pointer = Value::pointer(block, start);
        if local.ty == TypeId::DYNAMIC { pointer.with_tag(Tag::Pointer) } else { pointer }
    }

    #[inline(always)]
    pub(crate) fn local_block(&self, program: &Program, id: LocalId) -> Block {
        let local = program.function_at(self.registers.pc).local(id);
        block_for(local, id, self.registers.fp, self.registers.pc)
    }

    /// Ends the innermost frame's blocks: all of them, or those not in scope at `next`.
    #[inline(always)]
    pub(crate) fn end_scope(&mut self, program: &Program, next: Option<u32>) {
        let Some(next) = next else { return self.end_blocks(|_| true) };
        let locals = &program.function_at(self.registers.pc).locals;
        self.end_blocks(|scoped| {
            locals.get(scoped.local.0 as usize).is_none_or(|local| !local.scope.contains(&next))
        });
    }

    #[inline(always)]
    fn end_blocks(&mut self, mut has_ended: impl FnMut(&Scoped) -> bool) {
        let mut index = self.scoped.len();
        while index > 0 && self.scoped[index - 1].fp == self.registers.fp {
            index -= 1;
            if has_ended(&self.scoped[index]) {
                self.memory.kill(self.scoped[index].block, self.registers.pc);
                if index + 1 == self.scoped.len() {
                    self.scoped.pop();
                } else {
                    self.scoped.remove(index);
                }
            }
        }
    }

    pub(crate) fn push_array(
        &mut self,
        program: &Program,
        local: LocalId,
        size: u64,
    ) -> Result<(), Stop> {
        let (pc, fp) = (self.registers.pc, self.registers.fp);
        let function = program.function_at(pc);
        if function.frame.fixed_fp.is_some() {
            return Err(CallFault::ArrayWithoutStack.into());
        }
        if (size as i64) < 0 {
            return Err(CallFault::NegativeLength.into());
        }
        if function.local(local).ty != TypeId::UNKNOWN {
            if size == 0 && function.local(local).name.is_some() {
                self.warn(program, CallFault::EmptyArray);
            }
            self.end_blocks(|scoped| scoped.local == local);
        } else if self.pushed_in_frame().count() >= MOST_PUSHED {
            let message = format!("A frame can have at most {MOST_PUSHED} blocks from `alloca`.");
            return Err(Diagnostic::new(ErrorKind::LimitExceeded, message).into());
        }
        let layout = program.layout;
        let reach = function.frame.extent.next_multiple_of(8) + SLACK;
        let past_frame = fp.wrapping_add_signed(function.frame.origin + layout.onwards(reach));
        let from = self.end_of_pushed_arrays(program).unwrap_or(past_frame);
        let align = program.ty(function.local(local).ty).align.max(layout.stack_alignment).max(8);
        let room = size.min(1 << 30).next_multiple_of(8) as u32;
        if !self.reserve_stack(program, from, room + align - 8, room + align) {
            return Err(CallFault::FrameTooLarge.into());
        }
        let start = match (layout.growth, align) {
            (Growth::Down, 8) => from - room,
            (Growth::Down, _) => (from - room) / align * align,
            (_, 8) => from,
            _ => from.next_multiple_of(align),
        };
        self.memory.forget(start, room);
        self.charge_bytes(size);
        self.recycle_if_due(program);
        let variable = function.local(local);
        let block = self.memory.blocks.add(Block::new(
            BlockKind::Local,
            start,
            size as u32,
            variable.ty,
            local.0,
            pc,
        ));
        self.scoped.insert(
            self.position_among_scoped(local),
            Scoped { fp, local, block, is_pushed: true },
        );
        self.set_register(Reg(variable.offset), layout.pointer_size, Value::pointer(block, start));
        Ok(())
    }
}

#[inline]
fn block_for(local: &Local, id: LocalId, fp: u32, born: u32) -> Block {
    let start = fp.wrapping_add_signed(local.offset);
    let block = Block::new(BlockKind::Local, start, local.size, local.ty, id.0, born);
    Block { read_only: local.is_constant, ..block }
}
