//! Running a cell: its code and line commands in order, within what its cell commands ask.

mod comparing;
mod directing;
mod files;
mod lesson;
mod looking;
mod looking_back;
mod made_files;
mod memory;
mod missing;
mod patterns;
mod rules;
mod settings;
mod sharing;

use std::time::Duration;

use stackbook_pictures::Figure;
use stackbook_session::{By, Code, Failure, Finished, Session, Stage, StoredInput, end_slice};
use stackbook_snapshot::{Report, Style};
use stackbook_source::{Diagnostic, ErrorKind, Language, Span};

use crate::command::{Options, Order};
use crate::outlet::Outlet;
use crate::syntax::Piece;
use crate::syntax::cell::{Part, Reader, Script};
use crate::{FileLister, limits};

pub struct Runner<'a> {
    session: &'a mut Session,
    pub outlet: Outlet<'a>,
    /// What C's `main` receives.
    arguments: Vec<String>,
    /// The status that the program last exited with.
    exit: Option<i32>,
    /// What `main` last returned.
    status: i32,
    /// Whether exiting ends all that follows, as it does in a file that is run as a program.
    stops_at_exit: bool,
    /// The files that the command line names.
    program_files: Vec<String>,
    list: FileLister,
}

/// What a cell hands down to its parts, and to the files that it loads.
#[derive(Clone, Copy)]
struct Context {
    language: Language,
    unchecked: bool,
    is_trial: bool,
    expects_leak: bool,
    /// Whether this is the last code of the outermost cell, which gives that cell its value.
    gives_value: bool,
    /// Whether the cell ends with a stepper or a quiz, which is then what its `%save` means.
    saves_last: bool,
    /// How many `%load`s it lies within.
    depth: usize,
}

type Outcome<T = ()> = Result<T, Failure>;

impl<'a> Runner<'a> {
    pub fn new(session: &'a mut Session, outlet: Outlet<'a>, list: FileLister) -> Runner<'a> {
        Runner {
            session,
            outlet,
            arguments: Vec::new(),
            exit: None,
            status: 0,
            stops_at_exit: false,
            program_files: Vec::new(),
            list,
        }
    }

    pub async fn notebook_cell(&mut self, name: String, text: &str, language: Language) -> Outcome {
        self.named_cell(name, text, false, Context::outermost(language)).await
    }

    async fn named_cell(
        &mut self,
        name: String,
        text: &str,
        uncomments: bool,
        context: Context,
    ) -> Outcome {
        let largest = self.session.limits().source_bytes;
        if text.len() > largest {
            let largest = limits::bytes(largest);
            let message = format!("This cell is larger than the limit of {largest}.");
            return Err(self.reject(Diagnostic::new(ErrorKind::LimitExceeded, message)));
        }
        self.session.admit_source(text.len()).map_err(|why| self.reject(why))?;
        let span = self.session.add_source(name, text);
        self.cell(Piece { text, span }, uncomments, context).await
    }

    async fn cell(&mut self, cell: Piece<'_>, uncomments: bool, outer: Context) -> Outcome {
        let script = Reader::new(self.session, outer.language).uncommenting(uncomments).read(cell);
        let options = &script.options;
        let is_comparison = !options.variants.is_empty();
        let outer_rules = self.borrow_rules(if is_comparison { &[] } else { &options.rules })?;
        let preferences = self.outlet.preferences.clone();
        self.outlet.begin_cell();
        if let Some(viewing) = options.viewing {
            self.change_lens(|lens| viewing.apply(&mut lens.style));
        }
        if is_comparison {
            let outcome = Box::pin(self.compare(&script, outer.within(options))).await;
            *self.outlet.preferences = preferences;
            self.change_lens(|_| {});
            return outcome;
        }
        let before_quiz = (options.is_quiz && !self.outlet.is_holding()).then(|| self.begin_quiz());

        let started = self.outlet.host.now();
        let mut outcome = self.supplied_parts(&script, outer.within(options)).await;
        let taken = self.outlet.host.now().saturating_sub(started);
        if let Some(before) = before_quiz {
            self.end_quiz(&before, &outcome).await;
        } else if let Some(by) = options.trace {
            outcome = self.trace_cell(by, outcome).await;
        } else if outcome.is_ok() && outer.depth == 0 && script.leaves_memory_unseen() {
            self.draw_automatically().await;
        }

        let is_rejected = outcome.as_ref().is_err_and(|failure| failure.stage == Stage::Rejected);
        if options.is_timed && !is_rejected {
            self.outlet.note(format!("The cell took {}.", duration(taken)));
        }
        let mut outcome = self.meet_expectation(options.expected, outcome);
        if outcome.is_ok() && outer.within(options).saves_last {
            outcome = self.save_all(&script.parts).await.map_err(as_fault);
        }
        if options.viewing.is_some() {
            let Style { view, is_flipped, .. } = preferences.lens.style;
            self.change_lens(|lens| lens.style = Style { view, is_flipped, ..lens.style });
        }
        if is_rejected || options.is_trial {
            let step_kind = self.outlet.preferences.step_kind;
            *self.outlet.preferences = preferences;
            self.outlet.preferences.step_kind = step_kind;
            self.change_lens(|_| {});
        }
        if is_rejected {
            self.session.recover();
        } else if options.is_trial {
            self.session.take_back_cell();
        }
        outcome.and(self.borrow_rules(&outer_rules).map(drop).map_err(as_fault))
    }

    /// Runs the parts with the cell's own input and arguments, if it has any.
    async fn supplied_parts(&mut self, script: &Script, context: Context) -> Outcome {
        if let Some(mistake) = &script.mistake {
            return Err(self.reject(mistake.clone()));
        }
        let Options { input, arguments, .. } = &script.options;
        if !(script.runs_code() || (input.is_empty() && arguments.is_none())) {
            let message =
                "`%stdin` and `%args` last only for their own cell, and this one runs no code.";
            let error = Diagnostic::new(ErrorKind::UsageError, message);
            return Err(self.reject(error.help("Put them in the cell that runs the program.")));
        }
        let input = self.gather_input(input).await?;
        let outer_input = input.map(|input| self.outlet.stored_input.replace(input));
        let outer_arguments = arguments.as_ref().map(|words| {
            let name = self.arguments.first().map_or("main", String::as_str).to_owned();
            std::mem::replace(&mut self.arguments, [&[name], &words[..]].concat())
        });
        let outcome = self.parts(script, context).await;
        if let Some(mut input) = outer_input {
            input.iter_mut().for_each(StoredInput::resume);
            self.outlet.stored_input = input;
        }
        outer_arguments.into_iter().for_each(|arguments| self.arguments = arguments);
        outcome
    }

    async fn parts(&mut self, script: &Script, context: Context) -> Outcome {
        if script.options.trace.is_some() && !script.runs_code() {
            let error = Diagnostic::new(ErrorKind::UsageError, "`%%trace` needs code under it.");
            return Err(self.reject(error.help("To step through the last cell, type `%trace`.")));
        }
        self.check_quiz(script)?;
        self.check_ahead(script, context).map_err(|it| explain_rejection(it, script, 0))?;
        let mut is_first_code = true;
        let last_code = script.parts.iter().rposition(Part::runs_code);
        for (index, part) in script.parts.iter().enumerate() {
            let (Part::Code(span) | Part::Order(_, span)) = part;
            if self.skips(*span)? {
                continue;
            }
            let gives_value = context.gives_value && last_code == Some(index);
            let context = Context { gives_value, ..context };
            match part {
                Part::Code(span) => {
                    let is_first = std::mem::take(&mut is_first_code);
                    let later = if is_first {
                        settled_code(&script.parts[index + 1..])
                    } else {
                        Vec::new()
                    };
                    let outcome = self.code(*span, &later, false, context).await;
                    if outcome.map_err(|it| explain_rejection(it, script, index))?.has_returned {
                        break;
                    }
                }
                Part::Order(order, line) => {
                    self.stop_if_interrupted(*line).await?;
                    is_first_code |= order.changes_definitions();
                    let outcome = self.order(order, *line, context).await;
                    // A command that fails does not cost the cell what it has already done.
                    outcome.map_err(|it| if index > 0 { as_fault(it) } else { it })?;
                }
            }
        }
        Ok(())
    }

    /// Compiles a cell of several parts before any runs, so that it prints nothing if it is wrong.
    fn check_ahead(&mut self, script: &Script, context: Context) -> Outcome {
        let spans = settled_code(&script.parts);
        let mut pieces: Vec<_> =
            spans.iter().map(|&span| Code::cell(context.language, span)).collect();
        if let Some(first) = pieces.first_mut() {
            first.later = &spans[1..];
        }
        match (&pieces[..], script.parts.first()) {
            ([], _) | ([_], Some(Part::Code(_))) => Ok(()),
            _ => self.session.check(&pieces, self.outlet.host),
        }
    }

    async fn code(
        &mut self,
        span: Span,
        later: &[Span],
        is_file: bool,
        context: Context,
    ) -> Outcome<Finished> {
        let Context { language, unchecked, is_trial, expects_leak, .. } = context;
        let code = Code {
            language,
            span,
            later,
            is_file,
            unchecked,
            is_trial,
            expects_leak,
            arguments: &self.arguments,
        };
        self.outlet.preferences.step_kind = By::Line;
        self.outlet.last_drawn.is_outdated = true;
        let mut finished = self.session.run(code, &mut self.outlet).await?;
        self.exit = finished.exit;
        self.status = finished.status.unwrap_or(self.status);
        if let Some(status) = finished.exit.filter(|&status| status != 0 && !self.stops_at_exit) {
            self.outlet.note(format!("The program exited with status {status}."));
        }
        if let Some(value) = finished.value.take().filter(|_| context.gives_value) {
            self.outlet.value(value);
        }
        Ok(finished)
    }

    async fn order(&mut self, order: &Order, line: Span, context: Context) -> Outcome {
        let language = context.language;
        match order {
            Order::Memory(expressions) => self.memory(expressions, language)?,
            Order::Stack => self.stack().await?,
            Order::Heap => self.heap(),
            Order::Environment => self.environment(),
            Order::Bytes(expression) => self.bytes(expression, language)?,
            Order::Storage(function) => self.storage(function.as_deref(), line)?,
            Order::Code(function) => self.instructions(function, line)?,
            Order::Collect => self.collect(),
            Order::Help(topic) => self.help(topic.as_deref(), line, language)?,
            Order::Trace(steps, by) => self.trace(steps.clone(), *by).await?,
            Order::Calls => self.calls().await?,
            Order::Why(place) => self.why(place, language).await?,
            Order::Undo(count) => self.undo(*count),
            Order::Redo(count) => self.redo(*count),
            Order::Load(paths) => self.load(paths, line, context).await?,
            Order::MakeFile(name, text) => self.make_file(name, *text, line)?,
            Order::Files(name) => self.show_files(name.as_deref(), line).await?,
            Order::SetCollection(collection) => self.set_collection(*collection),
            Order::ListLayouts => self.list_layouts(),
            Order::SetLayout(layout) => self.set_layout(layout)?,
            Order::ListRules => self.list_rules(),
            Order::SetRules(choices) => self.set_rules(choices)?,
            Order::ListLimits => self.list_limits(),
            Order::View(None) => self.list_views(),
            Order::View(Some(viewing)) => self.change_lens(|lens| viewing.apply(&mut lens.style)),
            Order::Hide(names) => self.hide(names),
            Order::HideNothing => self.change_lens(|lens| lens.hidden.clear()),
            Order::Save(_) if context.saves_last => {}
            Order::Save(saving) => self.save(saving, line).await?,
            Order::SetLimits(changes, of_pictures) => {
                self.set_picture_limits(of_pictures);
                self.set_limits(changes);
            }
            Order::Show(automatic) => self.set_showing(*automatic),
            Order::Formats(formats) => self.set_formats(*formats),
            Order::Share(site) => self.share(site, line)?,
            Order::Reset => self.reset(),
        }
        Ok(())
    }

    async fn draw_automatically(&mut self) {
        if self.outlet.wants_automatic_picture() {
            let picture = self.session.automatic_picture(self.outlet.host).await;
            self.outlet.automatic_picture(picture, self.session.look());
        }
    }

    async fn trace_cell(&mut self, by: By, mut outcome: Outcome) -> Outcome {
        let has_no_steps =
            |it: &Failure| it.stage == Stage::Rejected || it.kind == ErrorKind::Interrupted;
        self.outlet.preferences.step_kind = by;
        if !outcome.as_ref().is_err_and(has_no_steps) {
            let stepper = self.session.trace_cell(by, self.outlet.host).await.map_err(as_fault)?;
            self.outlet.draw(Figure::Stepper(&stepper));
            if let Err(failure) = &mut outcome {
                // The stepper's last step is this picture.
                failure.report.snapshot = None;
            }
        }
        outcome
    }

    fn meet_expectation(&mut self, expected: Option<ErrorKind>, outcome: Outcome) -> Outcome {
        let Some(expected) = expected else { return outcome };
        let instead = match outcome {
            Ok(()) => "it ran to its end".to_owned(),
            Err(failure) if failure.kind == expected => {
                self.outlet.expected(&failure.report);
                return Ok(());
            }
            Err(failure) if failure.kind == ErrorKind::Interrupted => return Err(failure),
            Err(failure) => {
                self.outlet.expected(&failure.report);
                format!("it stopped with `{}`", failure.kind)
            }
        };
        let message = format!("This cell was expected to stop with `{expected}`, but {instead}.");
        Err(self.fault(Diagnostic::new(ErrorKind::AssertionFailed, message)))
    }

    async fn stop_if_interrupted(&mut self, at: Span) -> Outcome {
        if !end_slice(self.outlet.host).await {
            return Ok(());
        }
        let interruption = Diagnostic::new(ErrorKind::Interrupted, "The cell was interrupted.");
        Err(self.fault(interruption.label(at, "it had got this far")))
    }

    fn has_stopped(&self) -> bool {
        self.stops_at_exit && self.exit.is_some()
    }

    /// Whether an `exit` keeps this code from running, which is a failure if it holds checks.
    fn skips(&self, code: Span) -> Outcome<bool> {
        let Some(status) = self.exit.filter(|_| self.has_stopped()) else { return Ok(false) };
        self.session.skip_after_exit(status, code).and(Ok(true))
    }

    fn reject(&self, diagnostic: Diagnostic) -> Failure {
        let report = Box::new(Report::new(&diagnostic, &self.session.program().sources));
        Failure { stage: Stage::Rejected, kind: diagnostic.kind, report }
    }

    fn fault(&self, diagnostic: Diagnostic) -> Failure {
        as_fault(self.reject(diagnostic))
    }
}

impl Context {
    fn outermost(language: Language) -> Context {
        Context {
            language,
            unchecked: false,
            is_trial: false,
            expects_leak: false,
            gives_value: true,
            saves_last: false,
            depth: 0,
        }
    }

    fn within(self, options: &Options) -> Context {
        Context {
            language: options.language.unwrap_or(self.language),
            unchecked: self.unchecked || options.unchecked,
            is_trial: self.is_trial || options.is_trial,
            expects_leak: self.expects_leak || options.expected == Some(ErrorKind::Leak),
            saves_last: options.is_quiz || options.trace.is_some(),
            ..self
        }
    }
}

/// The code that comes before any command that changes which names are defined.
fn settled_code(parts: &[Part]) -> Vec<Span> {
    let is_settled =
        |part: &&Part| !matches!(part, Part::Order(order, _) if order.changes_definitions());
    let code = |part: &Part| match part {
        Part::Code(span) => Some(*span),
        Part::Order(..) => None,
    };
    parts.iter().take_while(is_settled).filter_map(code).collect()
}

/// Adds what the compiler cannot know, since it knows nothing of commands. `done` parts have run.
fn explain_rejection(mut failure: Failure, script: &Script, done: usize) -> Failure {
    if failure.stage != Stage::Rejected {
        return failure;
    }
    let Report { excerpts, help, .. } = &mut *failure.report;
    let place = excerpts.first().map(|excerpt| &excerpt.highlight);
    let is_on_its_line =
        |span: &Span| place.is_some_and(|place| place.source.line_of(span.start) == place.line());
    if script.buried.iter().any(is_on_its_line) {
        help.push(
            "A command must stand at the top level of its cell, outside all brackets.".into(),
        );
        help.push("To draw memory from inside a function or loop, call `show()`.".into());
    }
    if done > 0 {
        help.push("What this cell did before this point has been taken back.".into());
    }
    failure
}

fn as_fault(failure: Failure) -> Failure {
    Failure { stage: Stage::Faulted, ..failure }
}

fn duration(taken: Duration) -> String {
    match taken.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.2} s"),
        seconds => format!("{:.2} ms", seconds * 1e3),
    }
}
