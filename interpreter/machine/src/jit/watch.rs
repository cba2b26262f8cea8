//! Counting what a run does, and stopping it at a chosen point, at nearly full speed. The debugger
//! and replays use it to step only where they must.

use std::ops::Range;

use stackbook_ir::{BlockId, Collector, Op, Program};

use super::Jit;
use crate::{Machine, Pause, Stop};

#[derive(Clone, Debug, Default)]
pub enum Subject {
    #[default]
    Nothing,
    /// Stops before each marked instruction. They are indexed by `pc`.
    Breakpoints(Vec<bool>),
    /// Counts the marked instructions that complete.
    Instructions(Vec<bool>),
    /// Counts calls of the user's functions. Each is under way from its `Reserve` to its `Release`,
    /// and the run stops before one that would take the depth out of bounds.
    Calls,
    /// Counts the instructions that write to these addresses, which are not on the stack. The run
    /// stops once the count is at its most. They are at an offset in a block, which is followed if
    /// the collector moves it.
    Writes { addresses: Range<u32>, block: BlockId, offset: u32 },
}

#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub count: i64,
    pub most: i64,
    pub depth: i64,
    pub shallowest: i64,
    pub deepest: i64,
    /// A tail call is counted, but is no deeper. This also stops before one at the shallowest depth.
    pub stops_at_reuse: bool,
    pub has_reused_frame: bool,
}

impl Default for Tally {
    fn default() -> Tally {
        Tally {
            count: 0,
            most: i64::MAX,
            depth: 0,
            shallowest: i64::MIN,
            deepest: i64::MAX,
            stops_at_reuse: false,
            has_reused_frame: false,
        }
    }
}

/// It holds code that is compiled for its subject, so keep it for as long as that is of interest.
pub struct Watch {
    pub tally: Tally,
    jit: Jit,
}

impl Watch {
    pub fn new(subject: Subject) -> Watch {
        let mut jit = Jit::default();
        jit.context.watching.subject = subject;
        Watch { tally: Tally::default(), jit }
    }

    /// Whether it would stop the run before this instruction.
    pub fn is_due(&self, program: &Program, pc: u32) -> bool {
        self.jit.context.watching.subject.is_due(&self.tally, program, pc)
    }

    /// Counts an instruction that [`Machine::step`] has just completed.
    pub fn note_step(&mut self, machine: &Machine, program: &Program, pc: u32) {
        self.jit.context.watching.subject.note(&mut self.tally, machine, program, pc);
    }
}

impl Machine {
    /// As [`Machine::run`]. `None` means that the watch has stopped it, as it will again until a
    /// step takes it further.
    pub fn run_watched(
        &mut self,
        program: &Program,
        watch: &mut Watch,
        fuel: u64,
    ) -> Option<Pause> {
        watch.jit.context.watching.tally = watch.tally;
        let pause = self.run_with(program, &mut watch.jit, fuel);
        watch.tally = watch.jit.context.watching.tally;
        pause
    }
}

#[derive(Default)]
pub(super) struct Watching {
    pub subject: Subject,
    pub tally: Tally,
}

impl Watching {
    #[inline]
    pub fn is_due(&self, program: &Program, pc: u32) -> bool {
        self.subject.is_due(&self.tally, program, pc)
    }

    /// Runs one instruction by the general path.
    #[inline]
    pub fn execute(&mut self, machine: &mut Machine, program: &Program) -> Result<(), Stop> {
        match self.subject {
            Subject::Nothing => return machine.advance(program),
            Subject::Writes { .. } => machine.memory.writes.get_or_insert_default().clear(),
            _ => {}
        }
        let pc = machine.registers.pc;
        machine.advance(program)?;
        self.subject.note(&mut self.tally, machine, program, pc);
        Ok(())
    }
}

impl Subject {
    #[inline]
    fn is_due(&self, tally: &Tally, program: &Program, pc: u32) -> bool {
        let Tally { count, most, depth, shallowest, deepest, .. } = *tally;
        match self {
            Subject::Nothing | Subject::Instructions(_) => false,
            Subject::Breakpoints(_) => self.stops_at(pc),
            Subject::Calls => match self.effect(program, pc).1 {
                1 if tally.has_reused_frame => tally.stops_at_reuse && depth == shallowest,
                1 => depth >= deepest,
                -1 => depth <= shallowest,
                _ => false,
            },
            Subject::Writes { .. } => count >= most,
        }
    }

    pub(super) fn stops_at(&self, pc: u32) -> bool {
        matches!(self, Subject::Breakpoints(marked) if marked.get(pc as usize) == Some(&true))
    }

    /// What completing an instruction adds to the count and to the depth, whatever it writes.
    pub(super) fn effect(&self, program: &Program, pc: u32) -> (i64, i64) {
        match (self, program.op(pc)) {
            (Subject::Instructions(marked), _) => {
                ((marked.get(pc as usize) == Some(&true)).into(), 0)
            }
            (Subject::Calls, Op::Reserve) if !program.function_at(pc).built_in => (1, 1),
            (Subject::Calls, Op::Release) if !program.function_at(pc).built_in => (0, -1),
            _ => (0, 0),
        }
    }

    fn note(&self, tally: &mut Tally, machine: &Machine, program: &Program, pc: u32) {
        let (count, depth) = self.effect(program, pc);
        tally.has_reused_frame = machine.has_reused_frame();
        let depth = if tally.has_reused_frame { depth.min(0) } else { depth };
        (tally.count, tally.depth) = (tally.count + count, tally.depth + depth);
        if let Subject::Writes { ref addresses, block, offset } = *self {
            let moved =
                machine.memory.block(block).filter(|_| machine.collector == Collector::Copying);
            let start = moved.map_or(addresses.start, |block| block.start + offset);
            let watched = start..start.saturating_add(addresses.len() as u32);
            let overlaps =
                |write: &Range<u32>| write.start < watched.end && watched.start < write.end;
            tally.count += i64::from(machine.writes().iter().any(overlaps));
        }
    }
}
