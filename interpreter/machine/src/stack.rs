//! The call stack, as the program's own saved frame pointers and return addresses describe it.

use std::ops::Range;

use stackbook_ir::{FunctionId, Growth, Op, Program, Value};

use crate::{Block, Machine};

/// Where a stack that grows down, and one that grows up, begin.
pub(crate) const TOP: u32 = 0x8000_0000;
const BOTTOM: u32 = 0x7000_0000;
/// The bytes just past every frame's extent that hold nothing, and may be used as scratch space.
pub(crate) const SLACK: u32 = 64;
/// The part of the stack that is mapped from the start and keeps its leftovers between cells.
const FIRST_PART: u32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub function: FunctionId,
    /// What FP is, or will be, in this frame's body.
    pub fp: u32,
    /// The next instruction of the innermost frame; in the others, the call under way.
    pub pc: u32,
    pub in_call: bool,
}

/// What a call remembers outside its frame, in a layout that lacks a slot for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub function: FunctionId,
    pub return_pc: u32,
    pub caller_fp: u32,
}

impl Machine {
    /// The frames from the innermost to the cell's own. A corrupt frame ends the walk.
    pub fn frames<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = Frame> + 'a {
        let registers = &self.registers;
        let mut in_transit = self.is_running && self.is_in_transit(program);
        let innermost = self.is_running.then(|| Frame {
            function: program.origin(registers.pc).function,
            fp: if in_transit { registers.transit_fp } else { registers.fp },
            pc: registers.pc,
            in_call: false,
        });
        let mut links = self.links.iter().rev();
        std::iter::successors(innermost, move |frame| {
            let function = program.function(frame.function);
            if function.is_cell {
                return None;
            }
            let slot = |offset: i32| {
                self.memory
                    .read(frame.fp.wrapping_add_signed(offset), program.layout.pointer_size)
                    .bits
            };
            let link = if program.layout.uses_links() { Some(links.next()?) } else { None };
            let return_pc = match link {
                Some(link) => link.return_pc,
                None => program.pc_at(slot(function.frame.return_address?))?,
            };
            let fp = match (std::mem::take(&mut in_transit), link) {
                (_, Some(link)) => link.caller_fp,
                (true, None) => registers.fp,
                (false, None) => u32::try_from(slot(function.frame.saved_fp?))
                    .ok()
                    .filter(|&fp| fp > frame.fp)?,
            };
            let pc =
                return_pc.checked_sub(1).filter(|&pc| matches!(program.op(pc), Op::Call(_)))?;
            Some(Frame { function: program.origin(pc).function, fp, pc, in_call: true })
        })
    }

    /// The link stack, oldest first. Empty in a layout whose frames hold all they need.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    pub fn pc(&self) -> u32 {
        self.registers.pc
    }

    pub fn fp(&self) -> u32 {
        self.registers.fp
    }

    /// Where the innermost frame ends. It is not stored, because it follows from FP and from how
    /// far the prologue or epilogue has come.
    pub fn sp(&self, program: &Program) -> u32 {
        let Some(frame) = self.frames(program).next() else { return Machine::stack_start(program) };
        let shape = &program.function(frame.function).frame;
        let origin = frame.fp.wrapping_add_signed(shape.origin);
        let distance = match program.op(frame.pc) {
            Op::SaveFp | Op::Leave => shape.entered,
            Op::SetFp | Op::Reserve | Op::RestoreFp => shape.linked,
            _ => {
                return self
                    .end_of_pushed_arrays(program)
                    .unwrap_or(origin.wrapping_add_signed(program.layout.onwards(shape.size)));
            }
        };
        origin.wrapping_add_signed(program.layout.onwards(distance))
    }

    pub fn stack_start(program: &Program) -> u32 {
        if program.layout.growth == Growth::Down { TOP } else { BOTTOM }
    }

    /// The address that SP may not pass.
    pub fn stack_limit(&self, program: &Program) -> u32 {
        Machine::stack_start(program)
            .wrapping_add_signed(program.layout.onwards(self.settings.stack_limit))
    }

    /// The value that a function in its epilogue is returning.
    pub fn returning(&self, program: &Program) -> Option<Value> {
        let pc = self.registers.pc;
        (self.is_running && pc >= program.function_at(pc).body.end)
            .then_some(self.registers.carried)
    }

    /// The instruction of the user's own that is running: in built-in code, the call into it.
    #[inline]
    pub fn site(&self, program: &Program) -> u32 {
        let pc = self.registers.pc;
        if !program.function_at(pc).built_in {
            return pc;
        }
        self.frames(program)
            .find(|frame| !program.function(frame.function).built_in)
            .map_or(pc, |frame| frame.pc)
    }

    /// The closure being entered or the result being returned, which no slot holds.
    pub fn value_in_transit(&self, program: &Program) -> Option<Value> {
        let pc = self.registers.pc;
        (self.is_running && !program.function_at(pc).body.contains(&pc))
            .then_some(self.registers.carried)
    }

    /// The live variable-length arrays, oldest first.
    pub fn pushed_arrays(&self) -> impl DoubleEndedIterator<Item = &Block> {
        self.scoped.iter().filter(|it| it.is_pushed).filter_map(|it| self.memory.block(it.block))
    }

    pub(crate) fn pushed_in_frame(&self) -> impl Iterator<Item = &Block> {
        let in_frame = self.scoped.iter().rev().take_while(|it| it.fp == self.registers.fp);
        in_frame.filter(|it| it.is_pushed).filter_map(|it| self.memory.block(it.block))
    }

    /// Where the innermost frame's variable-length arrays end, if it has any.
    pub(crate) fn end_of_pushed_arrays(&self, program: &Program) -> Option<u32> {
        if program.layout.growth == Growth::Down {
            self.pushed_in_frame().map(|block| block.start).min()
        } else {
            self.pushed_in_frame().map(|block| block.end().next_multiple_of(8)).max()
        }
    }

    /// Whether FP still, or again, belongs to the caller.
    fn is_in_transit(&self, program: &Program) -> bool {
        matches!(program.op(self.registers.pc), Op::SaveFp | Op::SetFp | Op::Leave)
    }

    /// Makes room for a frame that starts at `origin`, is `size` bytes long and may write as far as
    /// `extent`. Returns false if that would pass the limit.
    pub(crate) fn reserve_stack(
        &mut self,
        program: &Program,
        origin: u32,
        size: u32,
        extent: u32,
    ) -> bool {
        let start = Machine::stack_start(program);
        let used =
            if start == TOP { start.wrapping_sub(origin) } else { origin.wrapping_sub(start) };
        if used.saturating_add(size) > self.settings.stack_limit {
            return false;
        }
        let mapped = self.memory.stack.data.len() as u32 - 2 * SLACK;
        if used + extent > mapped {
            let wanted = (used + extent).max((mapped * 4).min(self.settings.stack_limit));
            self.memory.stack = self
                .memory
                .stack
                .remapped(stack_addresses(program, wanted.next_multiple_of(FIRST_PART)));
        }
        true
    }

    pub(crate) fn shrink_stack(&mut self, program: &Program) {
        let addresses = stack_addresses(program, FIRST_PART);
        if (self.memory.stack.base..self.memory.stack.end()) != addresses {
            self.memory.stack = self.memory.stack.remapped(addresses);
        }
    }
}

fn stack_addresses(program: &Program, size: u32) -> Range<u32> {
    if program.layout.growth == Growth::Down {
        TOP - size - SLACK..TOP + SLACK
    } else {
        BOTTOM - SLACK..BOTTOM + size + SLACK
    }
}
