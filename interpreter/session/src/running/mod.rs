//! Compiling code, running it, and recording what it did.

mod files;
mod live;
mod recording;

use stackbook_inspect::{Inspector, Lens};
use stackbook_ir::{Compiled, Mode, Op, Program, Request};
use stackbook_machine::{Machine, Stream};
use stackbook_snapshot::Report;
use stackbook_source::{Diagnostic, Language, Span};

use crate::budget::Steward;
use crate::debugging::run_debugged;
use crate::evaluation::run_quietly;
use crate::failure::warning;
use crate::grading::skipped_by_exit;
use crate::history::Change;
use crate::host::Includes;
use crate::languages::Languages;
use crate::record::{Ending, InputSource, Run, Start};
use crate::world::{Definition, Included, World};
use crate::{Failure, Grader, Host, Session, StoredInput};
pub(crate) use live::Live;

/// Draws what running code has to show, since a session draws nothing, and gives it to the host.
pub trait Presenter {
    fn host(&mut self) -> &mut dyn Host;

    /// What the program printed.
    fn write(&mut self, stream: Stream, bytes: &[u8]) {
        self.host().write(stream, bytes);
    }

    /// A warning from the compiler or the machine, or a leak.
    fn warn(&mut self, warning: Report);

    /// Something worth one quiet line, such as what was compiled again.
    fn remark(&mut self, _line: &str) {}

    /// The input that the running cell brings with it, if it does.
    fn stored_input(&mut self) -> Option<&mut StoredInput> {
        None
    }

    /// How pictures are to be drawn while a debugger has the cell stopped.
    fn lens(&self) -> Lens {
        Lens::default()
    }

    /// The program called `show()`.
    fn show(&mut self, machine: &Machine, program: &Program);
}

/// A cell, or its part between two commands.
#[derive(Clone, Copy, Debug)]
pub struct Code<'a> {
    pub language: Language,
    /// All or part of what [`Session::add_source`] gave.
    pub span: Span,
    /// If it is the first part of a cell, the others. It can call the functions that they define.
    pub later: &'a [Span],
    /// A whole source file with no cells, which ends when its `main` returns.
    pub is_file: bool,
    /// Memory faults become warnings.
    pub unchecked: bool,
    /// Its cell will be taken back, so there must be room for that.
    pub is_trial: bool,
    /// A leak stops it, as a fault does.
    pub expects_leak: bool,
    /// What `main` receives, starting with the program's name.
    pub arguments: &'a [String],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Finished {
    /// The value of the last expression, as text.
    pub value: Option<String>,
    /// The status given to `exit`, or returned from a file's `main`.
    pub exit: Option<i32>,
    /// What a cell's `main` returned. Later cells still run.
    pub status: Option<i32>,
    /// A `return` at the top level has ended the cell.
    pub has_returned: bool,
}

impl Code<'_> {
    pub fn cell(language: Language, span: Span) -> Self {
        Code {
            language,
            span,
            later: &[],
            is_file: false,
            unchecked: false,
            is_trial: false,
            expects_leak: false,
            arguments: &[],
        }
    }

    fn mode(&self) -> Mode<'static> {
        if self.is_file { Mode::File } else { Mode::Cell }
    }
}

impl Session {
    /// Whether these pieces of code would compile, one after another. Nothing changes.
    pub fn check(&mut self, pieces: &[Code], host: &mut dyn Host) -> Result<(), Failure> {
        let checked = self.with_room_to_compile(host, |world, host| {
            let mut languages = (*world.names.languages).clone();
            pieces.iter().try_for_each(|code| {
                world.compile(&mut languages, code, host, &mut Vec::new()).map(drop)
            })
        });
        self.world.trim();
        checked
    }

    /// Compiles and runs code as a part of the current cell. If it does not compile, the whole
    /// cell is taken back. If it faults, what it did until then stays.
    pub async fn run(
        &mut self,
        code: Code<'_>,
        presenter: &mut dyn Presenter,
    ) -> Result<Finished, Failure> {
        self.history.name_cell(code.span.source);
        let mut remarks = Vec::new();
        let compiled = self.with_room_to_compile(presenter.host(), |world, host| {
            let mut languages = (*world.names.languages).clone();
            remarks.clear();
            Ok((world.compile(&mut languages, &code, host, &mut remarks)?, languages))
        });
        remarks.iter().for_each(|line| presenter.host().write(Stream::Error, line.as_bytes()));
        let ((compiled, included), mut languages) = compiled.inspect_err(|_| self.recover())?;
        if self.world.follow_built_ins(&mut languages).inspect_err(|_| self.recover())? {
            let change = Change::memory(self.world.machine.seal(), self.world.names.clone());
            self.history.record(change, None, false);
        }
        let is_first_run = self.history.runs_among(self.history.current_cell()).is_empty();
        let World { machine, program, .. } = &mut self.world;
        let steward = match Steward::new(&mut self.history, machine, program, code.is_trial) {
            Ok(steward) => steward,
            Err(refusal) => {
                let failure = Failure::rejected(&refusal, &program.sources);
                self.recover();
                return Err(failure);
            }
        };
        for diagnostic in &compiled.warnings {
            warn(diagnostic, program, presenter);
        }
        if let Some(line) = &compiled.remark {
            presenter.remark(line);
        }
        let holds_blocks = machine.holds_blocks(program, &compiled.redeclared);
        let input = match presenter.stored_input() {
            Some(stored) => {
                InputSource::Stored { goes_on: std::mem::replace(&mut stored.is_in_use, true) }
            }
            None => InputSource::Host {
                goes_on: !is_first_run || presenter.host().medium().keeps_unread_input(),
            },
        };
        let start = Start {
            function: compiled.function,
            result: compiled.result,
            status: compiled.status,
            opens_scopes: compiled.opens_scopes,
            starts_program: compiled.starts_program,
            statics: program.size().statics,
            redeclared: if holds_blocks { &compiled.redeclared[..] } else { &[] }.into(),
            is_first_of_cell: is_first_run,
            most_bytes: steward.for_program,
            unchecked: code.unchecked,
            rules: machine.settings.rules,
            input,
            time: presenter.host().now(),
        };
        let last_label = machine.memory.last_label();
        let drive = async |live: &mut Live| match live.presenter.host().debugger() {
            Some(_) => run_debugged(live, &languages, code.language).await,
            None => live.run_to_end().await,
        };
        let run = Live::run(machine, program, start, steward, presenter, drive).await;
        let look = Inspector::new(program, machine).through(&self.lens);
        let outcome = outcome(&run, &code, presenter.host().grader(), look);
        let counts_unfreed = presenter.host().grader().is_some_and(|it| it.refuses_leaks);
        let leaks = recording::end_run(&run, machine, program, last_label, counts_unfreed);
        let Code { language, span, later, .. } = code;
        let definition = || Definition { language, span, later: later.into(), included };
        self.record(run, languages, compiled.defines.then(definition), presenter);
        self.tell_of_leaks(leaks, outcome, code.expects_leak, presenter)
    }
}

impl World {
    /// Defines what a piece of code once defined, without running its statements.
    pub(crate) fn define_again(&mut self, definition: Definition) -> Result<(), Failure> {
        let mut languages = (*self.names.languages).clone();
        let Definition { language, span, ref later, ref included } = definition;
        let read_file = &mut |path: &str| {
            included.get(path).map(|text| text.to_string()).ok_or_else(String::new)
        };
        let request = Request { span, later, mode: Mode::Definitions, read_file, arguments: &[] };
        let defined = (languages.compile(language, &mut self.program, request))
            .map_err(|diagnostic| Failure::rejected(&diagnostic, &self.program.sources))
            .and_then(|compiled| {
                self.follow_built_ins(&mut languages)?;
                run_quietly(&mut self.machine, &self.program, &compiled, u64::MAX)
            });
        if defined.is_ok() {
            self.machine.end(&self.program);
            self.machine.seal();
            self.adopt(languages, Some(definition));
        } else {
            self.machine.rewind();
            self.trim();
        }
        defined
    }

    /// `remarks` gets a line for each included file that is not Unicode.
    fn compile(
        &mut self,
        languages: &mut Languages,
        code: &Code,
        host: &mut dyn Host,
        remarks: &mut Vec<String>,
    ) -> Result<(Compiled, Included), Failure> {
        let World { program, machine, definitions, .. } = self;
        if code.language == Language::C && program.sources.date_and_time.is_none() {
            program.sources.date_and_time =
                stackbook_c_library::date_and_time(host.now().as_secs());
        }
        let fetch = &mut |path: &str| host.fetch_file(path);
        let mut includes = Includes { files: machine.files(), fetch, remarks };
        let mut included = Included::new();
        let read_file = &mut |path: &str| {
            let text = includes.read(path)?;
            let last = definitions.iter().rev().find_map(|it| it.included.get(path));
            let unchanged = last.filter(|last| ***last == *text).cloned();
            included.insert(path.into(), unchanged.unwrap_or_else(|| text.as_str().into()));
            Ok(text)
        };
        let Code { span, later, arguments, .. } = *code;
        let request = Request { span, later, mode: code.mode(), read_file, arguments };
        match languages.compile(code.language, program, request) {
            Ok(compiled) => Ok((compiled, included)),
            Err(diagnostic) => Err(Failure::rejected(&diagnostic, &program.sources)),
        }
    }
}

fn warn(diagnostic: &Diagnostic, program: &Program, presenter: &mut dyn Presenter) {
    let report = warning(diagnostic, &program.sources);
    if let Some(grader) = presenter.host().grader() {
        grader.note(&report);
    }
    presenter.warn(report);
}

/// Call it while the frames are still there.
fn outcome(
    run: &Run,
    code: &Code,
    grader: Option<&mut Grader>,
    look: Inspector,
) -> Result<Finished, Failure> {
    let (is_file, machine, program) = (code.is_file, look.machine, look.program);
    let frame = match &run.ending {
        Ending::Fault(fault) | Ending::Interrupted(fault) => {
            return Err(Failure::faulted(fault, look));
        }
        // With `atexit`, the compiler's own call of `main` is followed by one of `exit`.
        &Ending::Exited(status)
            if program.sources.text(program.origin(machine.site(program)).span) == "main" =>
        {
            let status = Some(status);
            return Ok(Finished {
                exit: status.filter(|_| is_file),
                status,
                ..Finished::default()
            });
        }
        &Ending::Exited(status) => {
            let is_graded = grader.map(|grader| grader.has_exited = true).is_some();
            if let Some(fault) =
                skipped_by_exit(status, (code, &run.start), is_graded, machine, program)
            {
                return Err(Failure::faulted(&fault.into(), look));
            }
            return Ok(Finished { exit: Some(status), ..Finished::default() });
        }
        Ending::Finished => look.machine.frames(look.program).next(),
    };
    if let Op::Return { value: Some(status) } = *look.program.op(look.machine.pc()) {
        let status = Some(look.machine.operand(status, 4).bits as i32);
        return Ok(Finished { status, has_returned: true, ..Finished::default() });
    }
    let status = frame.zip(run.start.status);
    let status = status.map(|(frame, local)| look.value(&look.local(frame, local)).bits as i32);
    let value = run.start.result.and_then(|local| look.cell_result(local));
    Ok(Finished { value, exit: status.filter(|_| is_file), status, has_returned: false })
}
