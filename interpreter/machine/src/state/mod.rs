//! The whole state of a running program, as one cloneable value.
//!
//! A cell's life is [`Machine::begin`], [`Machine::run`] until it is over, [`Machine::end`] and
//! [`Machine::seal`]. Given the same input and clock, it always goes through the same states.

mod arguments;
mod checkpoint;
mod io;
mod statics;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

pub(crate) use arguments::Note;
pub use checkpoint::Delta;
pub use io::Stream;
use stackbook_ir::{BlockId, Collector, FunctionId, LocalId, Program, Value};
use stackbook_source::{Diagnostic, Language};

use crate::execute::{FixedWatch, RecentViews};
use crate::faults::{CallFault, Interruption};
use crate::jit::{Cache, Jit};
use crate::memory::Counting;
use crate::mini::{CharacterCounts, FieldCache};
use crate::process::Process;
use crate::{Fault, Library, Link, Memory, NativeFunction, Stop};

#[derive(Clone)]
pub struct Machine {
    pub memory: Memory,
    /// Part of the state: undo restores it.
    pub settings: Settings,
    pub(crate) registers: Registers,
    pub(crate) is_running: bool,
    pub(crate) links: Vec<Link>,
    /// The blocks of the variables that are in scope, oldest first.
    pub(crate) scoped: Vec<Scoped>,
    pub(crate) fixed: FixedWatch,
    /// The one that the running cell answers to. C's code has nothing to move or count.
    pub(crate) collector: Collector,
    pub(crate) counting: Counting,
    pub(crate) arguments: arguments::Arguments,
    /// What the latest `show` was passed.
    pub(crate) shown: Vec<Value>,
    pub(crate) io: io::Io,
    pub(crate) process: Process,
    /// Work done in this cell: one tick for each call and jump taken, and more for long operations.
    pub(crate) ticks: u64,
    pub(crate) deadline: u64,
    /// An unchecked write may have overwritten a frame's links, so only the general path may run.
    pub(crate) is_trampled: bool,
    /// The instructions that have given their warning.
    pub(crate) warned: Arc<BTreeSet<u32>>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) fields: FieldCache,
    /// These three start afresh with each cell, since ticks depend on them.
    pub(crate) characters: CharacterCounts,
    pub(crate) copied_by_realloc: u64,
    pub(crate) recent_views: RecentViews,
    pub(crate) library: Library,
    /// By [`stackbook_ir::NativeId`].
    pub(crate) natives: Vec<&'static NativeFunction>,
    compiled: Cache,
    pub(crate) refusal_to_compile: Option<String>,
    sealed: checkpoint::Unjournaled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub rules: stackbook_ir::Rules,
    /// At most [`Settings::LARGEST_STACK`].
    pub stack_limit: u32,
    /// At most [`Settings::LARGEST_HEAP`].
    pub heap_limit: u32,
    pub collection: Collection,
    /// Memory faults become warnings, and the program sees what memory holds.
    pub unchecked: bool,
    /// How often code runs before it is compiled. With `None`, it never is. Tests compare the two.
    pub hot_after: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collection {
    Automatic,
    Manual,
    /// For tests: a missed root shows at once.
    AtEveryAllocation,
}

/// Why the machine handed control back.
#[derive(Clone, Debug)]
pub enum Pause {
    /// The cell reached its end. Its frame is still there.
    Finished,
    /// The program called `exit`.
    Exited(i32),
    /// The frames are as they were at the instruction that faulted.
    Fault(Box<Fault>),
    /// Also given early when there is much output to take.
    OutOfFuel,
    /// Call [`Machine::give_input`] and go on.
    NeedsInput,
    /// Call [`Machine::give_clock`] and go on.
    NeedsClock,
    /// Call [`Machine::give_file`] for this path and go on.
    NeedsFile(std::rc::Rc<str>),
    /// The instruction before `pc` asked for a picture.
    Show,
}

/// A point in a cell's run. No two points of one run have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub ticks: u64,
    pc: u32,
    fp: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Registers {
    pub pc: u32,
    pub fp: u32,
    /// The callee's FP while the prologue has yet to set it, or the epilogue has restored it.
    pub transit_fp: u32,
    /// The procedure during its prologue, and the result during its epilogue.
    pub carried: Value,
    /// The FP of the cell's own frame.
    pub cell_fp: u32,
    /// How many tail calls have taken over the frame of the latest call.
    pub reuses: i64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scoped {
    pub fp: u32,
    pub local: LocalId,
    pub block: BlockId,
    pub is_pushed: bool,
}

impl Settings {
    pub const LARGEST_STACK: u32 = 128 << 20;
    pub const LARGEST_HEAP: u32 = 448 << 20;
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            rules: Default::default(),
            stack_limit: 32 << 20,
            heap_limit: 320 << 20,
            collection: Collection::Automatic,
            unchecked: false,
            hot_after: Some(1000),
        }
    }
}

impl Machine {
    /// Work on this many bytes counts a tick.
    pub(crate) const BYTES_IN_TICK: u64 = 256;

    pub fn new(library: Library) -> Machine {
        Machine {
            memory: Memory::new(),
            settings: Settings::default(),
            registers: Registers::default(),
            is_running: false,
            links: Vec::new(),
            scoped: Vec::new(),
            fixed: FixedWatch::default(),
            collector: Collector::default(),
            counting: Counting::default(),
            arguments: arguments::Arguments::default(),
            shown: Vec::new(),
            io: io::Io::default(),
            process: Process::default(),
            ticks: 0,
            deadline: 0,
            is_trampled: false,
            warned: Arc::default(),
            warnings: Vec::new(),
            fields: FieldCache::default(),
            characters: CharacterCounts::default(),
            copied_by_realloc: 0,
            recent_views: RecentViews::default(),
            library,
            natives: Vec::new(),
            compiled: Cache::default(),
            refusal_to_compile: None,
            sealed: checkpoint::Unjournaled::default(),
        }
    }

    /// Loads the program's first `statics` statics and readies a cell to run.
    ///
    /// On a machine that is in the middle of a cell, the new one starts past the paused frames and
    /// can use pointers into them. Do that only to a clone: the paused cell cannot go on.
    pub fn begin(
        &mut self,
        program: &Program,
        cell: FunctionId,
        statics: usize,
    ) -> Result<(), Box<Fault>> {
        self.link_natives(program);
        self.load_statics(program, statics);
        let mut origin = Machine::stack_start(program);
        if self.is_running {
            let mapped = self.memory.stack.data.len() as u32;
            origin = origin.wrapping_add_signed(program.layout.onwards(mapped));
            let more = self.settings.stack_limit.clamp(1 << 20, Settings::default().stack_limit);
            self.settings.stack_limit = mapped + more;
            self.settings.collection = Collection::Manual;
            self.memory.allocator.counts.sweep_cost = u32::MAX;
        } else {
            self.shrink_stack(program);
        }
        let function = program.function(cell);
        self.registers = Registers {
            pc: function.code.start,
            fp: origin,
            cell_fp: origin,
            ..Registers::default()
        };
        (self.is_running, self.ticks) = (true, 0);
        (self.characters, self.copied_by_realloc, self.recent_views) = Default::default();
        self.links.clear();
        self.collector = match function.language {
            Language::Mini => self.settings.rules.collector,
            Language::C => Collector::default(),
        };
        (self.fixed, self.arguments) = Default::default();
        if !self.reserve_stack(program, origin, function.frame.size, function.frame.extent) {
            return Err(self.word(program, CallFault::FrameTooLarge.into()));
        }
        self.clear_locals(program, function);
        Ok(())
    }

    /// Runs for about `fuel` ticks.
    pub fn run(&mut self, program: &Program, fuel: u64) -> Pause {
        let mut jit = self.compiled.0.take().unwrap_or_default();
        let pause = self.run_with(program, &mut jit, fuel);
        self.compiled.0 = Some(jit);
        pause.unwrap_or(Pause::OutOfFuel)
    }

    /// `None` means that a watch is due.
    pub(crate) fn run_with(
        &mut self,
        program: &Program,
        jit: &mut Jit,
        fuel: u64,
    ) -> Option<Pause> {
        self.memory.writes = None;
        self.deadline = self.ticks.saturating_add(fuel);
        let outcome = jit.run(self, program);
        let is_due = matches!(outcome, Ok(true));
        self.pause_after(program, outcome.map(drop)).or((!is_due).then_some(Pause::OutOfFuel))
    }

    /// Runs one instruction, noting what it writes. `None` means that it can go straight on.
    #[inline]
    pub fn step(&mut self, program: &Program) -> Option<Pause> {
        self.memory.writes.get_or_insert_default().clear();
        let outcome = self.advance(program);
        self.pause_after(program, outcome)
    }

    /// One instruction by the general path, and what the collector does around it.
    #[inline]
    pub(crate) fn advance(&mut self, program: &Program) -> Result<(), Stop> {
        match self.collector {
            Collector::Counting => self.execute_and_count(program),
            Collector::MarkSweep | Collector::Copying => self.execute(program),
        }
    }

    /// The addresses that the last [`Machine::step`] wrote, temporaries included.
    pub fn writes(&self) -> &[Range<u32>] {
        self.memory.writes.as_deref().unwrap_or_default()
    }

    pub fn moment(&self) -> Moment {
        Moment { ticks: self.ticks, pc: self.registers.pc, fp: self.registers.fp }
    }

    /// Goes towards a later moment of this run, for at most about `fuel` ticks. `None` means that
    /// it is there.
    pub fn run_to(&mut self, program: &Program, moment: Moment, fuel: u64) -> Option<Pause> {
        let safely = moment.ticks.saturating_sub(self.ticks + 1);
        if safely > 0 {
            return Some(self.run(program, safely.min(fuel)));
        }
        while self.moment() != moment && self.ticks <= moment.ticks {
            if let Some(pause) = self.step(program) {
                return Some(pause);
            }
        }
        None
    }

    /// Why the general path has been running alone since some code would not compile.
    pub fn refusal_to_compile(&self) -> Option<&str> {
        self.refusal_to_compile.as_deref()
    }

    /// Whether there are frames: between `begin` and `end`.
    pub fn is_running(&self) -> bool {
        self.is_running
    }

    /// Pops every frame, however the cell stopped.
    pub fn end(&mut self, program: &Program) {
        while let Some(scoped) = self.scoped.pop() {
            self.memory.kill(scoped.block, self.registers.pc);
        }
        self.end_process();
        if self.collector == Collector::Counting {
            self.finish_counting();
        }
        self.forget_run();
        self.shrink_stack(program);
    }

    /// Warnings since the last call. Each instruction gives at most one, ever.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }

    /// Lets every instruction give its warning again.
    pub fn forget_warnings(&mut self) {
        self.warned = Arc::default();
    }

    #[inline]
    pub(crate) fn charge_bytes(&mut self, bytes: u64) {
        self.ticks += bytes / Machine::BYTES_IN_TICK;
    }

    fn forget_run(&mut self) {
        self.is_running = false;
        self.links = Vec::new();
        self.scoped = Vec::new();
        (self.collector, self.counting) = Default::default();
        (self.fixed, self.is_trampled) = Default::default();
        self.memory.writes = None;
    }

    #[inline]
    fn pause_after(&mut self, program: &Program, outcome: Result<(), Stop>) -> Option<Pause> {
        match outcome {
            Ok(()) => std::mem::take(&mut self.io.show).then_some(Pause::Show),
            Err(stop) => Some(self.pause_for(program, stop)),
        }
    }

    #[cold]
    fn pause_for(&mut self, program: &Program, stop: Stop) -> Pause {
        match *stop.0 {
            Interruption::Fault(cause) => Pause::Fault(self.word(program, cause)),
            Interruption::Finished => Pause::Finished,
            Interruption::Exit(status) => Pause::Exited(status),
            Interruption::NeedsInput => Pause::NeedsInput,
            Interruption::NeedsClock => Pause::NeedsClock,
            Interruption::NeedsFile(path) => Pause::NeedsFile(path),
        }
    }
}
