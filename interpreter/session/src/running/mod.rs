//! Compiling code, running it, and recording what it did.

mod live;

use stackbook_machine::{Compiled, Machine, Mode, Pause, Program, Request};
use stackbook_source::{Diagnostic, ErrorKind, Language, Span};

use crate::failure::warning;
use crate::history::Change;
use crate::languages::Languages;
use crate::record::{Ending, Run, Start};
use crate::world::World;
use crate::{Failure, Host, Session, leaks};
pub(crate) use live::Live;

/// The most work for code that nobody can interrupt, such as an expression being inspected.
const QUIET_FUEL: u64 = 1_000_000;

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
        let run = Live::run(machine, program, start, host);
        let outcome = outcome(&run, code.is_file, machine, program);
        // What the frames still hold at `exit` is not the program's mistake.
        let lost_at_exit =
            matches!(run.ending, Ending::Exited(_)).then(|| machine.take_leaks(program));
        machine.end(program);
        machine.settings.unchecked = false;
        let delta = machine.seal();

        let could_have_leaked = leaks::could_have_leaked(&delta, machine);
        let matters = true;
        let definition = compiled.defines.then_some((code.language, code.span));
        let names_before = self.world.adopt(languages, definition);
        self.history.record(Change::memory(delta, names_before), Some(run), matters);

        let World { machine, program, .. } = &mut self.world;
        let lost = if could_have_leaked { machine.take_leaks(program) } else { Vec::new() };
        if outcome.is_ok()
            && let Some(report) =
                leaks::report(lost_at_exit.as_ref().unwrap_or(&lost), machine, program)
        {
            host.warn(report);
        }
        if !lost.is_empty() {
            // The blocks are now marked as reported, and that too has to be undone with the cell.
            self.change(|_, _| ());
        }
        outcome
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

/// Runs code to its end with no host, for at most `fuel` ticks, and leaves its frame in place.
pub(crate) fn run_quietly(
    machine: &mut Machine,
    program: &Program,
    compiled: &Compiled,
    fuel: u64,
) -> Result<(), Failure> {
    let fail =
        |kind, message: &str| Failure::rejected(&Diagnostic::new(kind, message), &program.sources);
    let mut pause = machine
        .begin(program, compiled.function, program.size().statics)
        .map_or_else(Pause::Fault, |()| Pause::OutOfFuel);
    loop {
        machine.take_output();
        let left = fuel.saturating_sub(machine.moment().ticks).min(QUIET_FUEL);
        pause = match pause {
            Pause::Finished => return Ok(()),
            Pause::Fault(fault) => return Err(Failure::faulted(&fault, machine, program)),
            Pause::OutOfFuel | Pause::Show if left > 0 => machine.run(program, left),
            Pause::OutOfFuel | Pause::Show => {
                let message = "This takes too long to work out here. Run it in a cell.";
                return Err(fail(ErrorKind::LimitExceeded, message));
            }
            Pause::NeedsInput | Pause::NeedsClock | Pause::Exited(_) => {
                let message = "Only a cell can read input, read the clock or exit.";
                return Err(fail(ErrorKind::Unsupported, message));
            }
        };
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
fn outcome(
    run: &Run,
    is_file: bool,
    machine: &Machine,
    program: &Program,
) -> Result<Finished, Failure> {
    match &run.ending {
        Ending::Fault(fault) | Ending::Interrupted(fault) => {
            Err(Failure::faulted(fault, machine, program))
        }
        &Ending::Exited(status) => Ok(Finished { value: None, exit: Some(status) }),
        Ending::Finished => {
            let result = run.start.result.map(|id| program.function(run.start.function).local(id));
            let read = |local: &stackbook_machine::Local| {
                machine
                    .memory
                    .read(machine.fp().wrapping_add_signed(local.offset), local.size.min(8))
            };
            let is_dynamic =
                |local: &&stackbook_machine::Local| local.ty == stackbook_machine::TypeId::DYNAMIC;
            let status = result.filter(|local| is_file && !is_dynamic(local)).map(read);
            let value = result.filter(|_| status.is_none()).and_then(|local| match read(local) {
                value if !is_dynamic(&local) => Some((value.bits as i32).to_string()),
                value if value.tag() == stackbook_machine::Tag::Unit => None,
                value => Some(machine.display(program, value, 10_000)),
            });
            Ok(Finished { value, exit: status.map(|value| value.bits as i32) })
        }
    }
}
