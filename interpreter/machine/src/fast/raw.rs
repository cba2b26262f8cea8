//! The only `unsafe` code in Stackbook: fetching instructions and reaching frame slots without a
//! bounds check each time. `docs/performance.md` gives what that gains.
//!
//! It rests on two invariants.
//!
//! 1. The [`super::verifier`] admits a function only if every slot lies within its stated reach, every
//!    jump stays inside it, and its last instruction cannot fall through.
//! 2. Control comes into a function only through [`Core::move_to`], which checks that the whole
//!    reach of that function lies inside both planes of the stack.
//!
//! Whatever a program writes over its return address or saved FP, it can therefore reach only the
//! guest's own stack. An [`Action`] must pass only slots of the instruction that it is running.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ptr::copy_nonoverlapping;

use super::codes::Code;
use super::instruction::{Instruction, Resume, Slot, Translation};
use crate::memory::Planes;
use crate::{Machine, Stop};
use stackbook_ir::{PLAIN, Program, Value};

/// The state bytes below a callee's header that a call clears.
pub(super) const CLEARED_BY_CALL: u32 = 32;

/// Each handler ends by calling the next, which an optimised build turns into a jump. So that no
/// build can overflow the host's stack, a chain returns after this many.
const LONGEST_CHAIN: u32 = if cfg!(debug_assertions) { 32 } else { 1024 };

/// What one fast instruction does. `None` hands over to the general path.
pub(super) trait Action {
    fn run(core: &mut Core<'_>) -> Option<()>;
}

/// The arguments are a [`Core`], taken apart so that they stay in registers. The result is where
/// the chain stopped, and whether it can simply go on.
#[derive(Clone, Copy)]
pub(super) struct Handler(
    unsafe fn(&mut Machine, *const Linked, *mut u8, *mut u8, &Context<'_>, u32) -> Stopped,
);

type Stopped = (*const Linked, bool);

/// Tells the optimiser which way a branch seldom goes.
#[cold]
fn rarely() {}

impl Handler {
    /// An action is compiled twice. The hasty copy knows only the commonest case, which keeps it
    /// small enough to need no spills. When it gives up, the patient copy tries.
    pub fn of<A: Action, const PATIENT: bool>() -> Handler {
        Handler(|machine, now, data, state, context, chain| {
            let mut core = Core { machine, now, data, state, context, is_patient: PATIENT };
            if A::run(&mut core).is_none() {
                rarely();
                if PATIENT || context.fuel.get() <= 0 {
                    return (core.now, false);
                }
                let patient = core.linked().patient;
                return core.dispatch(patient, chain);
            }
            let chain = chain - 1;
            if chain == 0 {
                rarely();
                return (core.now, true);
            }
            let hasty = core.linked().hasty;
            core.dispatch(hasty, chain)
        })
    }
}

struct Linked {
    hasty: Handler,
    patient: Handler,
    /// Where it may jump, in bytes from itself.
    jump: isize,
    /// For a call, the address that it last called and the way in there. The processor can run on
    /// into the callee while it checks the guess, which looking the address up does not allow.
    last_callee: Cell<(u64, Entry)>,
    instruction: Instruction,
}

#[derive(Default)]
pub(super) struct Verified {
    instructions: Vec<Linked>,
    resume_at: Vec<Resume>,
    /// By `pc`.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    /// In bytes, from the first instruction.
    offset: usize,
    /// The reach. Where there is no way in, it is more than any stack has.
    below: usize,
    above: u32,
    /// After a call, the slot for the result.
    result: Slot,
    /// Only a call with this signature may come in here.
    signature: u32,
}

const NOT_A_FUNCTION: u32 = u32::MAX;
const NO_ENTRY: Entry =
    Entry { offset: 0, below: 1 << 30, above: 0, result: Slot(0), signature: NOT_A_FUNCTION };

impl Verified {
    /// Returns false, adding nothing, if the function breaks the first invariant.
    pub fn add(&mut self, function: Translation) -> bool {
        if !super::verifier::is_sound(&function) {
            return false;
        }
        let Translation { instructions, below, above, .. } = &function;
        let (base, first) = (self.instructions.len(), function.first_pc as usize);
        let entry = |start: usize, result, signature| Entry {
            offset: (base + start) * size_of::<Linked>(),
            below: *below as usize,
            above: *above,
            result,
            signature,
        };
        self.entries.resize(self.entries.len().max(first + function.starts.len()), NO_ENTRY);
        for (at, (start, &result)) in function.starts.iter().zip(&function.results).enumerate() {
            self.entries[first + at] =
                start.map_or(NO_ENTRY, |start| entry(start, result, NOT_A_FUNCTION));
        }
        if let Some(signature) = function.signature {
            self.entries[first] = entry(0, Slot(0), signature);
        }
        let fusable = |it: &Instruction| if it.is_wary { Code::General } else { it.code };
        let codes: Vec<_> = instructions.iter().map(fusable).collect();
        self.instructions.extend(function.instructions.into_iter().enumerate().map(
            |(at, instruction)| Linked {
                hasty: match instruction.is_wary {
                    true => instruction.code.handler::<true>(),
                    false => super::sequences::handler(&codes[at..]),
                },
                patient: instruction.code.handler::<true>(),
                last_callee: Cell::new((0, NO_ENTRY)),
                jump: instruction.jump as isize * size_of::<Linked>() as isize,
                instruction,
            },
        ));
        self.resume_at.extend(function.resume_at);
        true
    }

    /// Runs from the machine's `pc` until an instruction gives up or the deadline comes, and gives
    /// the reason if one stopped the machine. Does nothing if that `pc` has no fast form, or the
    /// frame is too near the stack's end.
    #[inline]
    pub fn run(&self, machine: &mut Machine, program: &Program) -> Option<Stop> {
        let entry = self
            .entries
            .get(machine.registers.pc as usize)
            .filter(|entry| entry.signature == NOT_A_FUNCTION)?;
        let fuel =
            machine.deadline.checked_sub(machine.ticks).filter(|&fuel| fuel > 0)?.min(1 << 62);
        let stack = &mut machine.memory.stack;
        let context = Context {
            program,
            code: self,
            entries: &self.entries,
            first: self.instructions.as_ptr(),
            fuel: Cell::new(fuel as i64),
            deadline: machine.ticks + fuel,
            stop: Cell::new(None),
            stack: Stack::of(stack),
            limit: crate::stack::TOP
                .saturating_sub(machine.settings.stack_limit)
                .saturating_sub(stack.base) as usize,
        };
        let (fp, plane) = (machine.registers.fp, std::ptr::null_mut());
        let mut core = Core {
            machine,
            now: context.first,
            data: plane,
            state: plane,
            context: &context,
            is_patient: false,
        };
        core.move_to(entry, fp, 0)?;
        loop {
            let (can_go_on, hasty);
            hasty = core.linked().hasty;
            (core.now, can_go_on) =
                Core { machine: core.machine, ..core }.dispatch(hasty, LONGEST_CHAIN);
            if !can_go_on {
                break;
            }
            core.set_planes(core.fp().wrapping_sub(context.stack.base) as usize);
        }
        let resume = core.resume();
        machine.registers.pc = resume.pc;
        machine.counted = machine.counted.wrapping_sub(resume.overcount as u64);
        machine.ticks = context.ticks();
        context.stop.take()
    }
}

struct Stack {
    base: u32,
    len: usize,
    data: *mut u8,
    state: *mut u8,
}

impl Stack {
    #[inline(always)]
    fn of(planes: &mut Planes) -> Stack {
        let len = planes.data.len().min(planes.state.len());
        Stack {
            base: planes.base,
            len,
            data: planes.data.as_mut_ptr(),
            state: planes.state.as_mut_ptr(),
        }
    }
}

/// What stays the same while the fast loop runs, and its fuel.
struct Context<'a> {
    program: &'a Program,
    code: &'a Verified,
    entries: &'a [Entry],
    first: *const Linked,
    /// Ticks until the deadline.
    fuel: Cell<i64>,
    deadline: u64,
    stop: Cell<Option<Stop>>,
    stack: Stack,
    /// The stack's limit, as an offset in its planes.
    limit: usize,
}

impl Context<'_> {
    #[inline(always)]
    fn ticks(&self) -> u64 {
        self.deadline.wrapping_sub(self.fuel.get() as u64)
    }
}

/// The machine, with its hottest registers held apart.
pub(super) struct Core<'a> {
    machine: &'a mut Machine,
    now: *const Linked,
    /// FP in each plane.
    data: *mut u8,
    state: *mut u8,
    context: &'a Context<'a>,
    is_patient: bool,
}

impl<'a> Core<'a> {
    #[inline(always)]
    fn dispatch(self, handler: Handler, chain: u32) -> Stopped {
        // SAFETY: the arguments are those of a `Core`, so both invariants hold for them.
        unsafe { (handler.0)(self.machine, self.now, self.data, self.state, self.context, chain) }
    }

    /// The second invariant. The function's reach must also stay above offset `floor`.
    #[inline(always)]
    fn move_to(&mut self, entry: &Entry, fp: u32, floor: usize) -> Option<()> {
        let offset = fp.wrapping_sub(self.context.stack.base) as usize;
        (offset >= entry.below + floor
            && offset as u64 + u64::from(entry.above) <= self.context.stack.len as u64)
            .then_some(())?;
        self.machine.registers.fp = fp;
        self.set_planes(offset);
        self.now = self.context.first.wrapping_byte_add(entry.offset);
        Some(())
    }

    #[inline(always)]
    fn set_planes(&mut self, offset: usize) {
        self.data = self.context.stack.data.wrapping_add(offset);
        self.state = self.context.stack.state.wrapping_add(offset);
    }

    #[inline(always)]
    fn linked(&self) -> &'a Linked {
        // SAFETY: by both invariants it points into the verified code, which is borrowed for 'a.
        unsafe { &*self.now }
    }

    #[inline(always)]
    pub fn now(&self) -> &'a Instruction {
        &self.linked().instruction
    }

    /// The original instruction that the current one is part of.
    #[inline(always)]
    pub fn resume(&self) -> Resume {
        self.context.code.resume_at
            [(self.now.addr() - self.context.first.addr()) / size_of::<Linked>()]
    }

    /// Not for `Code::General`, which is how every function ends.
    #[inline(always)]
    pub fn next(&mut self) -> Option<()> {
        self.now = self.now.wrapping_add(1);
        Some(())
    }

    #[inline(always)]
    pub fn jump(&mut self) -> Option<()> {
        self.now = self.now.wrapping_byte_offset(self.linked().jump);
        self.tick()
    }

    /// Goes on by `count` instructions, but not past where this one would jump.
    #[inline(always)]
    pub fn skip(&mut self, count: u64) {
        let furthest = self.now().jump.max(0) as u64;
        self.now = self.now.wrapping_add(count.min(furthest) as usize);
    }

    /// `None`, for an instruction that has finished, once the fuel is gone.
    #[inline(always)]
    fn tick(&mut self) -> Option<()> {
        self.context.fuel.update(|fuel| fuel - 1);
        (self.context.fuel.get() != 0).then_some(())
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
    /// `b` the end of its header, `x` the signature and `y` the return address; `flag` calls
    /// by reference. Near the stack's
    /// limit, the general path decides whether the frame fits.
    #[inline(always)]
    pub fn call(&mut self, address: u64) -> Option<()> {
        let (call, fp) = (self.now(), self.fp());
        let (guess, mut entry) = self.linked().last_callee.get();
        if guess != address {
            self.patiently()?;
            let program = self.context.program;
            let twin = call
                .flag
                .then(|| program.function(program.function_starting_at(address)?).by_reference)
                .flatten();
            let pc = twin.map_or(Program::index_of(address), |twin| {
                Some(program.function(twin).code.start as usize)
            })?;
            entry = *self.context.entries.get(pc).filter(|entry| entry.signature == call.x)?;
            self.linked().last_callee.set((address, entry));
        }
        let header_end = self.state.wrapping_offset(call.b.0 as isize);
        self.move_to(&entry, fp.wrapping_add_signed(call.a.0), self.context.limit)?;
        // Only now that the call is certain: the procedure may lie in these bytes, and the general
        // path would need it.
        // SAFETY: the verifier leaves this much room below every slot of the caller.
        unsafe {
            header_end.sub(CLEARED_BY_CALL as usize).write_bytes(0, CLEARED_BY_CALL as usize)
        };
        // The verifier leaves sixteen bytes above FP.
        self.set(Slot(0), 8, Value::plain(fp.into()));
        self.set(Slot(8), 8, Value::plain(call.y.into()));
        self.tick()
    }

    /// Returns through the frame's return address and saved FP, in the default layout.
    #[inline(always)]
    pub fn leave(&mut self, result: Value, size: usize) -> Option<()> {
        let entry = self.context.entries.get(Program::index_of(self.bits(Slot(8), 8))?)?;
        self.move_to(entry, self.bits(Slot(0), 4) as u32, 0)?;
        self.set(entry.result, size, result);
        Some(())
    }

    /// `None` in the hasty copy of an action: call it before anything but the commonest case.
    #[inline(always)]
    pub fn patiently(&self) -> Option<()> {
        self.is_patient.then_some(())
    }

    /// See [`Instruction::is_wary`]. It costs the hasty copy nothing.
    #[inline(always)]
    pub fn is_wary(&self) -> bool {
        self.is_patient && self.now().is_wary
    }

    #[inline(always)]
    pub fn fp(&self) -> u32 {
        self.machine.registers.fp
    }

    #[inline(always)]
    pub fn program(&self) -> &'a Program {
        self.context.program
    }

    #[inline(always)]
    pub fn machine(&self) -> &Machine {
        self.machine
    }

    /// Lets the general path do the work of the instruction `z`, which neither jumps nor grows the
    /// stack. Follow it with [`Core::carry_on`].
    #[inline(always)]
    pub fn delegate<T>(
        &mut self,
        action: impl FnOnce(&mut Machine, &Program) -> Result<T, Stop>,
    ) -> Option<T> {
        self.patiently()?;
        let context = self.context;
        (self.machine.registers.pc, self.machine.ticks) = (self.now().z, context.ticks());
        let outcome = self.with_machine(
            #[inline(always)]
            |machine| action(machine, context.program),
        );
        context.fuel.set(context.deadline.wrapping_sub(self.machine.ticks) as i64);
        outcome.map_err(|stop| context.stop.set(Some(stop))).ok()
    }

    #[inline(always)]
    pub fn carry_on(&mut self) -> Option<()> {
        self.next();
        (self.context.fuel.get() > 0 && self.machine.deadline > 0).then_some(())
    }

    /// For an action that leaves FP and the extent of the stack alone, and needs no ticks or `pc`.
    /// The check costs nothing where the compiler can see that.
    #[inline(always)]
    pub fn with_machine<T>(&mut self, action: impl FnOnce(&mut Machine) -> T) -> T {
        let frame = |machine: &mut Machine| {
            let Planes { base, data, state } = &mut machine.memory.stack;
            (
                machine.registers.fp,
                *base,
                data.as_mut_ptr(),
                data.len(),
                state.as_mut_ptr(),
                state.len(),
            )
        };
        let before = frame(self.machine);
        let result = action(self.machine);
        assert!(frame(self.machine) == before, "the stack moved under the fast loop");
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
