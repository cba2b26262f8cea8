//! Compiles hot code. It is an accelerator for [`crate::execute`], which alone defines what a
//! program means.
//!
//! The general path runs first, and keeps a [`profile`]. Where a loop or a function gets hot, the
//! region that starts there is [lowered](lower) for the cases that have been seen. Compiled code
//! makes every check and explains none: if a guard fails, it leaves before the instruction has
//! changed anything, and the general path runs that instruction. It also writes every byte that the
//! general path would, and stops short of the deadline. So the two pass through the same states,
//! pause at the same moments, and can change places at any instruction.

mod cases;
mod context;
mod helpers;
mod lower;
mod profile;
mod raw;
mod watch;

use stackbook_ir::{Collector, Identity, Op, Program, ProgramSize};

use self::context::{Exit, MARGIN, Reason};
use self::profile::Profile;
use self::raw::{Backend, Shared};
pub use self::watch::{Subject, Tally, Watch};
use crate::{Machine, Stop};

/// What arriving at the top of a loop or a function adds to its heat. Other ways in add one, since
/// they are seldom needed once those have been compiled.
const USUAL_WARMTH: u32 = 4;
/// One call of [`Machine::run`] ends early after the work of this many general instructions, so that
/// an interrupt is not kept waiting by compiling, or by long code that counts few ticks.
const MOST_EFFORT: usize = 1 << 20;
/// The work of going through a region that hands on to the next, and of compiling an IR instruction.
const REGION_EFFORT: usize = 50;
const COMPILING_EFFORT: usize = 250;
/// Compiled code counts only ticks, so it gets fewer of those if they would let it run more
/// instructions than this.
const MOST_COMPILED_WORK: u32 = 1 << 23;
/// A cell compiles no more than about 16 MiB of code. A small region still takes a page.
const MOST_COMPILED: usize = 1 << 20;
const LEAST_COUNTED: usize = 256;

/// Compiled code follows from the program, so it is not machine state and a clone has none.
#[derive(Default)]
pub(crate) struct Cache(pub Option<Box<Jit>>);

impl Clone for Cache {
    fn clone(&self) -> Cache {
        Cache::default()
    }
}

#[derive(Default)]
pub(crate) struct Jit {
    identity: Identity,
    premises: Premises,
    profile: Profile,
    context: Shared,
    backend: Backend,
    effort: usize,
    /// The IR instructions that this cell has compiled.
    compiled: usize,
    /// How many instructions had given their one warning by then. Going back in time undoes that.
    warned: usize,
    /// The most work that any of it does between two ticks.
    heaviest_tick: u32,
}

/// What compiled code takes for granted. None of it changes during a cell, and each new cell
/// starts afresh.
#[derive(Default, PartialEq)]
struct Premises {
    program: ProgramSize,
    statics_loaded: usize,
    /// Where the host keeps their data and their state.
    statics: [i64; 2],
    /// Where the journaled parts of static data and of the heap end.
    sealed: [u32; 2],
    unchecked: bool,
}

impl Jit {
    /// Runs until the deadline, or until the watch is due, in which case it gives true.
    pub fn run(&mut self, machine: &mut Machine, program: &Program) -> Result<bool, Stop> {
        self.follow(machine, program);
        self.shorten_slice(machine);
        let can_compile = program.layout.has_stack() && machine.collector == Collector::MarkSweep;
        let hot_after = machine.settings.hot_after.filter(|_| can_compile);
        let (mut warmth, mut has_just_left) = (1, false);
        while machine.ticks < machine.deadline {
            let pc = machine.registers.pc;
            if self.context.watching.is_due(program, pc) {
                return Ok(true);
            }
            self.effort += 1;
            if self.effort > MOST_EFFORT {
                break;
            }
            // Most cells are over before anything could get hot, and pay for no profile.
            let Some(hot_after) = hot_after.filter(|&it| machine.ticks >= u64::from(it / 4)) else {
                self.context.watching.execute(machine, program)?;
                continue;
            };
            if warmth > 0 && self.is_compiled(machine, program, warmth, hot_after) {
                let reason = self.enter(machine, program, hot_after)?;
                self.effort += REGION_EFFORT;
                has_just_left = !reason.is_arrival();
                warmth = u32::from(reason.is_arrival());
                continue;
            }
            self.profile.observe(machine, program, pc);
            self.context.watching.execute(machine, program)?;
            self.profile.observe_result(machine, program, pc);
            warmth = match program.op(pc) {
                Op::Reserve => USUAL_WARMTH,
                Op::Leave => 1,
                _ if machine.registers.pc <= pc => USUAL_WARMTH,
                _ => u32::from(has_just_left || hot_after == 0),
            };
            has_just_left = false;
        }
        Ok(false)
    }

    fn follow(&mut self, machine: &Machine, program: &Program) {
        let memory = &machine.memory;
        let premises = Premises {
            program: program.size(),
            statics_loaded: memory.static_blocks.len(),
            statics: memory.statics.host_addresses(),
            sealed: [memory.statics.sealed_end(), memory.heap.sealed_end()],
            unchecked: machine.settings.unchecked,
        };
        if !self.identity.is(&program.identity)
            || premises != self.premises
            || machine.warned.len() < self.warned
        {
            (self.identity, self.premises) = (program.identity.share(), premises);
            (self.profile, self.compiled, self.heaviest_tick, self.warned) = Default::default();
        }
        self.effort = 0;
    }

    fn shorten_slice(&self, machine: &mut Machine) {
        if let Some(ticks) = MOST_COMPILED_WORK.checked_div(self.heaviest_tick) {
            machine.deadline = machine.deadline.min(machine.ticks + u64::from(ticks + MARGIN));
        }
    }

    /// Whether compiled code can take over here, compiling it if it has just got hot.
    fn is_compiled(
        &mut self,
        machine: &mut Machine,
        program: &Program,
        warmth: u32,
        hot_after: u32,
    ) -> bool {
        let pc = machine.registers.pc;
        if machine.deadline - machine.ticks < MARGIN.into()
            || machine.is_trampled
            || machine.is_unwinding()
            || !program.function_at(pc).body.contains(&pc)
        {
            return false;
        }
        let site = self.profile.site_mut(pc);
        if site.entry.region().is_some() {
            return true;
        }
        site.heat = site.heat.saturating_add(warmth);
        site.heat / USUAL_WARMTH >= hot_after
            && self.compiled < MOST_COMPILED
            && machine.refusal_to_compile.is_none()
            && self.compile(machine, program, hot_after == 0)
    }

    #[cold]
    fn compile(&mut self, machine: &mut Machine, program: &Program, is_eager: bool) -> bool {
        let pc = machine.registers.pc;
        self.profile.observe(machine, program, pc);
        let (function, heaviest_tick) =
            lower::region(machine, program, &mut self.profile, &self.context, is_eager);
        self.warned = machine.warned.len();
        self.heaviest_tick = self.heaviest_tick.max(heaviest_tick);
        self.shorten_slice(machine);
        self.effort += function.size() * COMPILING_EFFORT;
        self.compiled += function.size().max(LEAST_COUNTED);
        match self.backend.compile(&function, self.profile.next_generation()) {
            Ok(entry) => self.profile.site_mut(pc).entry = entry,
            Err(refusal) => machine.refusal_to_compile = Some(refusal),
        }
        machine.refusal_to_compile.is_none()
    }

    fn enter(
        &mut self,
        machine: &mut Machine,
        program: &Program,
        hot_after: u32,
    ) -> Result<Reason, Stop> {
        let entry = &self.profile.site_mut(machine.registers.pc).entry;
        let Exit { reason, region } = self.context.enter(entry, machine, program)?;
        if matches!(reason, Reason::WrongGuess | Reason::Unseen) {
            self.profile.blame(region, machine, hot_after);
        } else if reason == Reason::Returning
            && matches!(self.context.watching.subject, Subject::Nothing)
        {
            // A deep recursion comes back through here at every level.
            machine.step_frame(program, &Op::RestoreFp);
            machine.registers.pc += 1;
            machine.leave(program)?;
            return Ok(Reason::Outside);
        }
        Ok(reason)
    }
}
