//! Compiling code, running it, and recording what it did.

mod live;

use stackbook_inspect::Inspector;
use stackbook_machine::{BlockId, Compiled, Mode, Program, Request, TypeId};
use stackbook_source::{Language, Span};

use crate::debugging::run_debugged;
use crate::evaluation::run_quietly;
use crate::failure::warning;
use crate::history::Change;
use crate::languages::Languages;
use crate::record::{Effect, Ending, Run, Start};
use crate::world::World;
use crate::{Failure, Host, Session, leaks};
pub(crate) use live::Live;

/// A cell, or its part between two commands.
#[derive(Clone, Copy, Debug)]
pub struct Code<'a> {
    pub language: Language,
    /// All or part of what [`Session::add_source`] gave.
    pub span: Span,
    /// A whole source file with no cells, whose `main` gives an exit status.
    pub is_file: bool,
    /// Memory faults become warnings.
    pub unchecked: bool,
    /// What `main` receives, starting with the program's name.
    pub arguments: &'a [String],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Finished {
    /// The value of the last expression, as text.
    pub value: Option<String>,
    /// The status given to `exit`, or returned from a file's `main`.
    pub exit: Option<i32>,
}

impl Code<'_> {
    pub fn cell(language: Language, span: Span) -> Self {
        Code { language, span, is_file: false, unchecked: false, arguments: &[] }
    }

    fn mode(&self) -> Mode<'static> {
        if self.is_file { Mode::File } else { Mode::Cell }
    }
}

impl Session {
    /// Whether these pieces of code would compile, one after another. Nothing changes.
    pub fn check(&mut self, pieces: &[Code], host: &mut dyn Host) -> Result<(), Failure> {
        let mut languages = (*self.world.names.languages).clone();
        let checked = pieces.iter().try_for_each(|code| {
            compile(&mut languages, &mut self.world.program, code, code.mode(), host).map(drop)
        });
        self.world.trim();
        checked
    }

    /// Compiles and runs code as a part of the current cell. If it does not compile, the whole
    /// cell is taken back. If it faults, what it did until then stays.
    pub fn run(&mut self, code: Code, host: &mut dyn Host) -> Result<Finished, Failure> {
        self.history.name_cell(code.span.source);
        let mut languages = (*self.world.names.languages).clone();
        let compiled = compile(&mut languages, &mut self.world.program, &code, code.mode(), host)
            .inspect_err(|_| self.recover())?;
        let World { machine, program, .. } = &mut self.world;
        for diagnostic in &compiled.warnings {
            host.warn(warning(diagnostic, &program.sources));
        }
        let is_first_run = self.history.runs_among(self.history.current_cell()).is_empty();
        let start = Start {
            function: compiled.function,
            result: compiled.result,
            opens_scopes: compiled.opens_scopes,
            statics: program.size().statics,
            unchecked: code.unchecked,
            discards_input: is_first_run && !host.keeps_unread_input(),
        };
        let run = Live::run(machine, program, start, host, |live| match live.host.debugger() {
            Some(_) => run_debugged(live, &languages, code.language),
            None => live.run_to_end(),
        });
        let outcome = outcome(&run, code.is_file, Inspector::new(program, machine));
        // What the frames still hold at `exit` is not the program's mistake.
        let has_exited = matches!(run.ending, Ending::Exited(_));
        let lost_before_exit = has_exited.then(|| machine.take_leaks(program));
        let lost =
            self.record(run, languages, compiled.defines.then_some((code.language, code.span)));
        let lost = lost_before_exit.unwrap_or(lost);
        if outcome.is_ok()
            && let Some(report) = leaks::report(&lost, self.machine(), self.program())
        {
            host.warn(report);
        }
        outcome
    }

    /// Pops the frames of a run, adds it to the history, and gives the blocks that it leaked.
    fn record(
        &mut self,
        run: Run,
        languages: Languages,
        definition: Option<(Language, Span)>,
    ) -> Vec<BlockId> {
        let World { machine, program, .. } = &mut self.world;
        machine.end(program);
        machine.settings.unchecked = false;
        let delta = machine.seal();
        let effect = Effect {
            changes_lasting_memory: Inspector::new(program, machine).changed_lasting_memory(&delta),
            changes_heap_blocks: delta.heap_blocks() != machine.memory.heap_blocks(),
        };
        let could_have_leaked = leaks::could_have_leaked(&delta, machine);
        let lost = if could_have_leaked { machine.take_leaks(program) } else { Vec::new() };
        // The blocks are now marked as reported, and that too has to be undone with the cell.
        let marking = (!lost.is_empty()).then(|| machine.seal());

        let matters =
            definition.is_some() || effect.changes_lasting_memory || effect.changes_heap_blocks;
        let names_before = self.world.adopt(languages, definition);
        self.history.record(
            Change::memory(delta, names_before),
            Some(Run { effect, ..run }),
            matters,
        );
        if let Some(delta) = marking {
            self.history.record(Change::memory(delta, self.world.names.clone()), None, false);
        }
        lost
    }
}

impl World {
    /// Defines what a piece of code once defined, without running its statements.
    pub(crate) fn define_again(
        &mut self,
        language: Language,
        span: Span,
        host: &mut dyn Host,
    ) -> Result<(), Failure> {
        let mut languages = (*self.names.languages).clone();
        let code = Code::cell(language, span);
        let defined = compile(&mut languages, &mut self.program, &code, Mode::Definitions, host)
            .and_then(|compiled| {
                run_quietly(&mut self.machine, &self.program, &compiled, u64::MAX)
            });
        if defined.is_ok() {
            self.machine.end(&self.program);
            self.machine.seal();
            self.adopt(languages, Some((language, span)));
        } else {
            self.machine.rewind();
            self.trim();
        }
        defined
    }
}

fn compile(
    languages: &mut Languages,
    program: &mut Program,
    code: &Code,
    mode: Mode,
    host: &mut dyn Host,
) -> Result<Compiled, Failure> {
    let read_file = &mut |path: &str| host.read_file(path);
    let request = Request { span: code.span, mode, read_file, arguments: code.arguments };
    let compiled = languages.compile(code.language, program, request);
    compiled.map_err(|diagnostic| Failure::rejected(&diagnostic, &program.sources))
}

/// Call it while the frames are still there.
fn outcome(run: &Run, is_file: bool, look: Inspector) -> Result<Finished, Failure> {
    let result = match &run.ending {
        Ending::Fault(fault) | Ending::Interrupted(fault) => {
            return Err(Failure::faulted(fault, look));
        }
        &Ending::Exited(status) => return Ok(Finished { value: None, exit: Some(status) }),
        Ending::Finished => look.machine.frames(look.program).next().zip(run.start.result),
    };
    let Some((frame, local)) = result else { return Ok(Finished::default()) };
    let variable = look.local(frame, local);
    Ok(if is_file && variable.ty != TypeId::DYNAMIC {
        Finished { value: None, exit: Some(look.value(&variable).bits as i32) }
    } else {
        Finished { value: look.cell_result(local), exit: None }
    })
}
