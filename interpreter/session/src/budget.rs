//! Keeping everything within [`Limits::memory_bytes`].
//!
//! The program comes first. As it grows, older checkpoints are dropped, then the running cell's own,
//! and only then is it refused. Whatever else needs memory gets what is spare, or is refused.

use stackbook_ir::Program;
use stackbook_machine::Machine;
use stackbook_source::{Diagnostic, ErrorKind};

use crate::history::History;
use crate::world::World;
use crate::{Failure, Host, Limits, Presenter, Session};

/// For Stackbook itself, a cell's output and pictures, and what one slice of work can add.
const OWN_BYTES: usize = 48 << 20;
/// A byte of stack has its state, a copy while the stack grows, and the machine's notes on frames.
const PER_STACK_BYTE: usize = 4;
/// An instruction has its origin, its translation and its share of what the front end keeps.
const PER_INSTRUCTION: usize = 400;
/// A source is also kept by the host, and in part by the front end.
const PER_SOURCE_BYTE: usize = 3;
/// What the program leaves to history and the log of its input, if the host allows them so much.
const LEFT_TO_HISTORY: usize = 64 << 20;
/// How far past its limit a program may get by ways that cannot be refused, as by calling.
const OVERDRAFT: usize = 8 << 20;
/// However full memory is, a short cell must compile, if only to free some.
const LEFT_TO_COMPILER: usize = 24 << 20;
/// A source that is no longer than this is taken however much has run before it.
const SHORT_SOURCE: usize = 16 << 10;
/// Compiling this many instructions has used memory that is worth giving back.
const MUCH_CODE: usize = 10_000;

pub(crate) const NO_CHECKPOINT: &str = "There was no room for a checkpoint of all that this cell changed, so it \
    and the cells before it cannot be undone or replayed.";

/// Watches over one run.
pub(crate) struct Steward<'a> {
    history: &'a mut History,
    /// What the machine, its journal, the log and history may take together.
    for_data: usize,
    /// What the machine may grow to.
    pub for_program: usize,
    /// Where the run is stopped.
    ceiling: usize,
    /// The cell must be taken back, so its own checkpoint is never given up.
    is_trial: bool,
}

pub(crate) fn code_bytes(program: &Program) -> usize {
    program.size().code * PER_INSTRUCTION
}

/// What a machine's stack may come to.
pub(crate) fn stack_bytes(machine: &Machine) -> usize {
    machine.settings.stack_limit as usize * PER_STACK_BYTE
}

impl Limits {
    fn for_data(&self, machine: &Machine, program: &Program) -> usize {
        let code = code_bytes(program) + program.sources.bytes() * PER_SOURCE_BYTE;
        self.memory_bytes.saturating_sub(OWN_BYTES + stack_bytes(machine) + code)
    }

    fn left_to_history(&self) -> usize {
        self.history_bytes.min(LEFT_TO_HISTORY)
    }

    /// The refusal of something that does not fit, such as "Replaying this cell".
    pub(crate) fn too_much(&self, what: &str) -> Diagnostic {
        let most = self.memory_bytes >> 20;
        let message = format!(
            "{what} needs more memory than is left of the {most} MiB that Stackbook may use."
        );
        Diagnostic::new(ErrorKind::OutOfMemory, message)
            .help("Try it with less data, or start afresh with `%reset`.")
    }
}

impl History {
    /// What is left of the budget.
    pub fn spare(&self, machine: &Machine, program: &Program) -> usize {
        let taken = machine.bytes() + machine.journal_bytes() + self.bytes();
        self.limits.for_data(machine, program).saturating_sub(taken)
    }
}

impl Session {
    /// Ask before adding a cell or a file of so many bytes.
    pub fn admit_source(&self, bytes: usize) -> Result<(), Diagnostic> {
        let most = self.limits.all_source_bytes;
        if bytes <= SHORT_SOURCE || self.program().sources.bytes() + bytes <= most {
            return Ok(());
        }
        let message = format!(
            "With this, the cells and files that have run would come to more than {} MiB.",
            most >> 20
        );
        Err(Diagnostic::new(ErrorKind::LimitExceeded, message)
            .help("Short cells still run. For longer ones, restart the kernel."))
    }

    /// Collects garbage as a part of the current cell. False if that could cost the checkpoints of
    /// the cell's earlier parts, which may have to be taken back.
    pub fn collect(&mut self, presenter: &mut dyn Presenter) -> bool {
        let World { machine, program, .. } = &mut self.world;
        let (for_data, journal) =
            (self.limits.for_data(machine, program), machine.most_journal_bytes());
        let growth = machine.bytes_to_collect();
        let left = for_data.saturating_sub(machine.bytes() + growth + journal);
        self.history.shrink_to(left.max(self.limits.left_to_history()));
        machine.limit_bytes(for_data.saturating_sub(self.limits.left_to_history()));
        if self.history.current_cell().is_empty() {
            machine.limit_journal(for_data.saturating_sub(self.history.bytes()));
        } else if growth + journal > self.history.spare(machine, program) {
            return false;
        }
        machine.collect(program);
        if machine.has_abandoned_journal() {
            machine.seal();
            self.history.record_gap();
            presenter.remark(NO_CHECKPOINT);
        } else {
            self.change(|_, _| ());
        }
        true
    }

    pub(crate) fn give_compiler_what_is_spare(&mut self) {
        let World { machine, program, .. } = &mut self.world;
        program.sources.allowance.room =
            self.history.spare(machine, program).max(LEFT_TO_COMPILER) as u64;
    }

    /// If there is no room to compile, it drops the older checkpoints and tries again.
    pub(crate) fn with_room_to_compile<T>(
        &mut self,
        host: &mut dyn Host,
        mut compile: impl FnMut(&mut World, &mut dyn Host) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let code = self.program().size().code;
        self.give_compiler_what_is_spare();
        let mut compiled = compile(&mut self.world, host);
        let is_short = compiled.as_ref().is_err_and(|it| it.kind == ErrorKind::OutOfMemory);
        // Little history is no help, and is worth more than another try.
        if is_short && self.history.bytes() > LEFT_TO_COMPILER {
            self.world.trim();
            self.history.shrink_to(0);
            host.give_back_memory();
            self.give_compiler_what_is_spare();
            compiled = compile(&mut self.world, host);
        }
        if compiled.is_err() || self.program().size().code > code + MUCH_CODE {
            host.give_back_memory();
        }
        compiled
    }
}

impl<'a> Steward<'a> {
    /// For a run of what has just been compiled, unless that cannot even start.
    pub fn new(
        history: &'a mut History,
        machine: &Machine,
        program: &Program,
        is_trial: bool,
    ) -> Result<Steward<'a>, Diagnostic> {
        let limits = history.limits;
        let for_data = limits.for_data(machine, program);
        let mut for_program = for_data.saturating_sub(limits.left_to_history());
        let at_start = machine.bytes() + machine.bytes_to_load(program);
        if is_trial {
            let to_take_back = machine.most_journal_bytes() + history.current_cell_bytes();
            for_program = for_program.saturating_sub(to_take_back);
            if at_start > for_program {
                return Err(limits.too_much("Putting everything back after this cell"));
            }
        }
        // A cell with a few new variables must run however full memory is, if only to free some.
        if at_start > for_program.max(machine.bytes()) + OVERDRAFT
            || at_start > for_data + OVERDRAFT
        {
            return Err(limits.too_much("This cell"));
        }
        let ceiling = for_program.max(at_start) + OVERDRAFT;
        Ok(Steward { history, for_data, for_program, ceiling, is_trial })
    }

    pub fn limits(&self) -> &Limits {
        &self.history.limits
    }

    pub fn spare(&self, machine: &Machine, program: &Program) -> usize {
        self.history.spare(machine, program)
    }

    /// Makes room for all that the next slice of work could do: one instruction can fill the heap,
    /// or write to all of it. False if the run has taken more than it may.
    pub fn prepare_slice(
        &mut self,
        machine: &mut Machine,
        program: &Program,
        log_bytes: usize,
        host: &mut dyn Host,
    ) -> bool {
        let heap_left = machine.settings.heap_limit.saturating_sub(machine.memory.heap_bytes());
        let now = machine.bytes() + machine.bytes_to_load(program);
        let grown = (now + 2 * heap_left as usize).min(self.for_program).max(now);
        let left = self.for_data.saturating_sub(grown + machine.most_journal_bytes());
        let for_history = left.max(self.limits().left_to_history()).saturating_sub(log_bytes);
        let mut history_bytes = self.history.bytes();
        if history_bytes > for_history {
            self.history.shrink_to(for_history);
            if !self.is_trial && self.history.bytes() > for_history {
                self.history.forget_all();
            }
            if std::mem::replace(&mut history_bytes, self.history.bytes()) > history_bytes {
                host.give_back_memory();
            }
        }
        if !self.is_trial {
            let loading = now - machine.bytes();
            machine
                .limit_journal(self.for_data.saturating_sub(history_bytes + log_bytes + loading));
        }
        now <= self.ceiling
    }
}
