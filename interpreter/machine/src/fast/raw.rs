//! The only `unsafe` code in Stackbook: fetching instructions and reaching frame slots without a
//! bounds check each time. `docs/performance.md` gives what that gains.
//!
//! It rests on two invariants, both kept in this file.
//!
//! 1. [`Verified::add`] admits a function only if every slot lies within its stated reach, every
//!    jump stays inside it, and its last instruction cannot fall through.
//! 2. A [`Core`] comes to an instruction only through [`Core::move_to`], which checks that the
//!    whole reach of that function lies inside both planes of the stack.
//!
//! Whatever a program writes over its return address or saved FP, it can therefore reach only the
//! guest's own stack. The rest of the fast loop must pass only slots of the current instruction.
#![allow(unsafe_code)]

use std::ptr::copy_nonoverlapping;

use super::codes::Code;
use super::instruction::{Instruction, Resume, Slot, Translation};
use crate::memory::Planes;
use crate::value::PLAIN;
use crate::{Machine, Program, Value};

/// The state bytes below a callee's header that a call clears.
pub(super) const CLEARED_BY_CALL: u32 = 32;

#[derive(Default)]
pub(super) struct Verified {
    instructions: Vec<Instruction>,
    resume_at: Vec<Resume>,
    /// By `pc`.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    index: u32,
    /// `u32::MAX`, which no stack satisfies, where there is no way in.
    below: u32,
    above: u32,
    /// After a call, the slot for the result. At a function's start, its signature.
    result_or_signature: i32,
    is_function: bool,
}

const NO_ENTRY: Entry =
    Entry { index: 0, below: u32::MAX, above: 0, result_or_signature: 0, is_function: false };

impl Verified {
    /// Returns false, adding nothing, if the function breaks the first invariant.
    pub fn add(&mut self, function: Translation) -> bool {
        let Translation { instructions, below, above, .. } = &function;
        let reach = i64::from(CLEARED_BY_CALL) - i64::from(*below)..=i64::from(*above) - 16;
        let is_inside = |slot: &Slot| reach.contains(&slot.0.into());
        let is_sound = instructions.last().is_some_and(|last| last.code == Code::General)
            && function.resume_at.len() == instructions.len()
            && function.results.iter().chain([&Slot(0)]).all(is_inside)
            && function.starts.iter().flatten().all(|&start| start < instructions.len())
            && instructions.iter().enumerate().all(|(at, it)| {
                let target = at.checked_add_signed(it.jump as isize);
                [it.dst, it.a, it.b].iter().all(is_inside)
                    && target.is_some_and(|to| to < instructions.len())
            });
        if !is_sound {
            return false;
        }
        let (base, first) = (self.instructions.len(), function.first_pc as usize);
        let entry = |start: usize, result_or_signature, is_function| Entry {
            index: (base + start) as u32,
            below: *below,
            above: *above,
            result_or_signature,
            is_function,
        };
        self.entries.resize(self.entries.len().max(first + function.starts.len()), NO_ENTRY);
        for (at, (start, result)) in function.starts.iter().zip(&function.results).enumerate() {
            self.entries[first + at] =
                start.map_or(NO_ENTRY, |start| entry(start, result.0, false));
        }
        if let Some(signature) = function.signature {
            self.entries[first] = entry(0, signature as i32, true);
        }
        self.instructions.extend(function.instructions);
        self.resume_at.extend(function.resume_at);
        true
    }
}

/// The machine, with its hottest registers held apart.
pub(super) struct Core<'a> {
    machine: &'a mut Machine,
    pub program: &'a Program,
    code: &'a Verified,
    instruction: *const Instruction,
    /// FP, as an address and in each plane.
    fp: u32,
    data: *mut u8,
    state: *mut u8,
    /// Ticks until the deadline; more than zero.
    fuel: u64,
}

impl<'a> Core<'a> {
    /// `None` if the machine is at an instruction that has no fast form, or too near the stack's end.
    #[inline(always)]
    pub fn enter(
        machine: &'a mut Machine,
        program: &'a Program,
        code: &'a Verified,
    ) -> Option<Core<'a>> {
        let (instruction, plane) = (std::ptr::null(), std::ptr::null_mut());
        let mut core =
            Core { machine, program, code, instruction, fp: 0, data: plane, state: plane, fuel: 0 };
        core.reload()?;
        Some(core)
    }

    /// Lets `action` use the whole machine, then goes on from wherever that leaves it. `None` means
    /// that the fast loop cannot, and the machine is up to date.
    #[inline(always)]
    pub fn step_outside(
        mut self,
        action: impl FnOnce(&mut Machine, &Program) -> bool,
    ) -> Option<Core<'a>> {
        self.store_registers();
        action(self.machine, self.program).then_some(())?;
        self.reload()?;
        Some(self)
    }

    #[inline(always)]
    fn store_registers(&mut self) {
        let resume = self.resume();
        self.machine.registers.pc = resume.pc;
        self.machine.counted = self.machine.counted.wrapping_sub(resume.overcount as u64);
        self.machine.registers.fp = self.fp;
        self.machine.ticks = self.machine.deadline - self.fuel;
    }

    #[inline(always)]
    fn reload(&mut self) -> Option<()> {
        self.fuel =
            self.machine.deadline.checked_sub(self.machine.ticks).filter(|&fuel| fuel > 0)?;
        let entry = self
            .code
            .entries
            .get(self.machine.registers.pc as usize)
            .filter(|entry| !entry.is_function)?;
        let stack = &self.machine.memory.stack;
        (stack.data.len() == stack.state.len()).then_some(())?;
        self.move_to(entry, self.machine.registers.fp.into())
    }

    /// The second invariant.
    #[inline(always)]
    fn move_to(&mut self, entry: &Entry, fp: u64) -> Option<()> {
        let stack = &mut self.machine.memory.stack;
        let offset = u64::from(u32::try_from(fp).ok()?.wrapping_sub(stack.base));
        if offset < entry.below.into() || offset + u64::from(entry.above) > stack.data.len() as u64
        {
            return None;
        }
        self.fp = fp as u32;
        // SAFETY: `offset` is inside the planes, which `reload` saw to be equally long, and an
        // entry's index is that of a verified instruction.
        unsafe {
            self.data = stack.data.as_mut_ptr().add(offset as usize);
            self.state = stack.state.as_mut_ptr().add(offset as usize);
            self.instruction = self.code.instructions.as_ptr().add(entry.index as usize);
        }
        Some(())
    }

    #[inline(always)]
    pub fn now(&self) -> &'a Instruction {
        // SAFETY: it points into `code`, which is borrowed for 'a, by both invariants.
        unsafe { &*self.instruction }
    }

    /// The original instruction that the current one is part of.
    #[inline(always)]
    pub fn resume(&self) -> Resume {
        let offset = self.instruction.addr() - self.code.instructions.as_ptr().addr();
        self.code.resume_at[offset / size_of::<Instruction>()]
    }

    /// Not for [`Code::General`], which is how every function ends.
    #[inline(always)]
    pub fn next(&mut self) -> Option<()> {
        self.instruction = self.instruction.wrapping_add(1);
        Some(())
    }

    #[inline(always)]
    pub fn count(&mut self) -> Option<()> {
        self.machine.counted = self.machine.counted.wrapping_add(self.now().x.into());
        self.next()
    }

    #[inline(always)]
    pub fn jump(&mut self) -> Option<()> {
        self.instruction = self.instruction.wrapping_offset(self.now().jump as isize);
        self.tick()
    }

    /// `None`, for an instruction that has finished, once the fuel is gone.
    #[inline(always)]
    fn tick(&mut self) -> Option<()> {
        self.fuel -= 1;
        (self.fuel != 0).then_some(())
    }

    /// Up to eight data bytes, padded with zeros.
    #[inline(always)]
    pub fn bits(&self, slot: Slot, size: usize) -> u64 {
        // SAFETY: a verified slot lies within the reach that `move_to` checked.
        unsafe { load(self.data.offset(slot.0 as isize), size) }
    }

    /// The last state byte of a dynamic value.
    #[inline(always)]
    pub fn tag(&self, slot: Slot) -> u8 {
        // SAFETY: as for `bits`.
        unsafe { *self.state.offset(slot.0 as isize + 7) }
    }

    #[inline(always)]
    pub fn get(&self, slot: Slot, size: usize) -> Value {
        // SAFETY: as for `bits`.
        let state = unsafe { load(self.state.offset(slot.0 as isize), size) };
        Value {
            bits: self.bits(slot, size),
            state: state | PLAIN.checked_shl(8 * size as u32).unwrap_or(0),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, slot: Slot, size: usize, value: Value) {
        // SAFETY: as for `bits`.
        unsafe {
            store(self.data.offset(slot.0 as isize), size, value.bits);
            store(self.state.offset(slot.0 as isize), size, value.state);
        }
    }

    /// Calls the function at a code address, in the default layout. `a` is the callee's saved FP,
    /// `b` the end of its header, `x` the signature and `y` the return address.
    #[inline(always)]
    pub fn call(&mut self, address: u64) -> Option<()> {
        let call = self.now();
        let entry = self
            .code
            .entries
            .get(Program::index_of(address)?)
            .filter(|entry| entry.is_function && entry.result_or_signature as u32 == call.x)?;
        let fp = self.fp.wrapping_add_signed(call.a.0);
        // Near the limit, the general path decides whether the frame fits.
        (crate::stack::TOP.wrapping_sub(fp).wrapping_add(entry.below)
            <= self.machine.settings.stack_limit)
            .then_some(())?;
        self.set(call.a, 8, Value::plain(self.fp.into()));
        self.set(Slot(call.a.0 + 8), 8, Value::plain(call.y.into()));
        // SAFETY: the verifier leaves this much room below every slot, and sixteen bytes above.
        unsafe {
            self.state
                .offset(call.b.0 as isize)
                .sub(CLEARED_BY_CALL as usize)
                .write_bytes(0, CLEARED_BY_CALL as usize)
        };
        self.move_to(entry, fp.into())?;
        self.tick()
    }

    /// Returns through the frame's return address and saved FP, in the default layout.
    #[inline(always)]
    pub fn leave(&mut self, result: Value, size: usize) -> Option<()> {
        let entry = self
            .code
            .entries
            .get(Program::index_of(self.bits(Slot(8), 8))?)
            .filter(|entry| !entry.is_function)?;
        self.move_to(entry, self.bits(Slot(0), 8))?;
        self.set(Slot(entry.result_or_signature), size, result);
        Some(())
    }

    #[inline(always)]
    pub fn fp(&self) -> u32 {
        self.fp
    }

    #[inline(always)]
    pub fn machine(&self) -> &Machine {
        self.machine
    }

    /// For an action that does not move the stack, count ticks or walk the frames.
    #[inline(always)]
    pub fn with_machine<T>(&mut self, action: impl FnOnce(&mut Machine) -> T) -> T {
        let extent = |stack: &Planes| (stack.base, stack.data.len(), stack.state.len());
        let before = extent(&self.machine.memory.stack);
        let result = action(self.machine);
        let stack = &mut self.machine.memory.stack;
        assert!(extent(stack) == before, "the stack moved under the fast loop");
        let offset = self.fp.wrapping_sub(stack.base) as usize;
        self.data = stack.data.as_mut_ptr().wrapping_add(offset);
        self.state = stack.state.as_mut_ptr().wrapping_add(offset);
        result
    }
}

/// # Safety
/// Eight bytes at `from` must be readable.
#[inline(always)]
unsafe fn load(from: *const u8, size: usize) -> u64 {
    let mut bytes = [0; 8];
    // SAFETY: the caller's promise.
    unsafe { copy_nonoverlapping(from, bytes.as_mut_ptr(), size.min(8)) };
    u64::from_le_bytes(bytes)
}

/// # Safety
/// Eight bytes at `to` must be writable.
#[inline(always)]
unsafe fn store(to: *mut u8, size: usize, word: u64) {
    // SAFETY: the caller's promise.
    unsafe { copy_nonoverlapping(word.to_le_bytes().as_ptr(), to, size.min(8)) };
}
