//! A session with a scripted host.

use std::collections::VecDeque;
use std::task::Poll;
use std::time::Duration;

use stackbook_inspect::{Inspector, Options};
use stackbook_ir::{Layout, Program};
use stackbook_machine::{Machine, Stream};
use stackbook_session::{
    By, Code, Debugger, Failure, Finished, Host, Input, Presenter, Session, complete,
};
use stackbook_snapshot::{Content, Report, Slot, Snapshot, Stepper};
use stackbook_source::Language;

pub const FACTORIAL: &str = "function factorial(n) {
  var rest = 1;
  if (n > 1) rest = factorial(n - 1);
  return n * rest;
}";

#[derive(Default)]
pub struct Script {
    pub input: VecDeque<&'static str>,
    /// It interrupts when it has been asked this many times, and then forgets.
    pub interrupt_after: Option<u32>,
    pub debugger: Option<Box<dyn Debugger>>,
    pub output: String,
    pub warnings: Vec<Report>,
    pub shown: Vec<Snapshot>,
    readings: std::cell::Cell<u64>,
}

pub struct Notebook {
    pub session: Session,
    pub host: Script,
    pub language: Language,
    cells: u32,
}

impl Notebook {
    pub fn new(language: Language, layout: &'static Layout) -> Notebook {
        Notebook { session: Session::new(layout), host: Script::default(), language, cells: 0 }
    }

    pub fn mini(cells: &[&str]) -> Notebook {
        Notebook::new(Language::Mini, Layout::DEFAULT).after(cells)
    }

    pub fn c(cells: &[&str]) -> Notebook {
        Notebook::new(Language::C, Layout::DEFAULT).after(cells)
    }

    pub fn after(mut self, cells: &[&str]) -> Notebook {
        cells.iter().for_each(|cell| drop(self.value(cell)));
        self
    }

    pub fn run(&mut self, text: &str) -> Result<Finished, Failure> {
        self.session.begin_cell();
        self.cells += 1;
        self.run_part(text)
    }

    /// Runs more code in the current cell.
    pub fn run_part(&mut self, text: &str) -> Result<Finished, Failure> {
        let span = self.session.add_source(format!("cell {}", self.cells), text);
        complete(self.session.run(Code::cell(self.language, span), &mut self.host))
    }

    /// The value of a cell that must succeed, or an empty text.
    #[track_caller]
    pub fn value(&mut self, text: &str) -> String {
        match self.run(text) {
            Ok(finished) => finished.value.unwrap_or_default(),
            Err(failure) => panic!("{text}\n{}: {}", failure.kind, failure.report.message),
        }
    }

    #[track_caller]
    pub fn error(&mut self, text: &str) -> &'static str {
        self.run(text).expect_err("the cell must fail").kind.name()
    }

    /// The names of the cells that were undone.
    pub fn undo(&mut self, count: usize) -> Vec<String> {
        self.session.begin_cell();
        self.session.undo(count).cells
    }

    pub fn trace(&mut self, by: By) -> Stepper {
        complete(self.session.trace_cell(by, &mut self.host)).expect("a cell has run")
    }

    pub fn memory(&self) -> Snapshot {
        picture(self.session.machine(), self.session.program())
    }
}

impl Presenter for Script {
    fn host(&mut self) -> &mut dyn Host {
        self
    }

    fn warn(&mut self, warning: Report) {
        self.warnings.push(warning);
    }

    fn show(&mut self, machine: &Machine, program: &Program) {
        self.shown.push(picture(machine, program));
    }
}

impl Host for Script {
    fn write(&mut self, _: Stream, bytes: &[u8]) {
        self.output += &String::from_utf8_lossy(bytes);
    }

    fn read_input(&mut self) -> Poll<Input> {
        self.input.pop_front().map_or(Input::Unavailable, |line| Input::Bytes(line.into())).into()
    }

    fn interrupted(&mut self) -> bool {
        let is_due = self.interrupt_after == Some(0);
        self.interrupt_after = self.interrupt_after.and_then(|left| left.checked_sub(1));
        is_due
    }

    /// Each reading is a second later than the last.
    fn now(&self) -> Duration {
        self.readings.set(self.readings.get() + 1);
        Duration::from_secs(self.readings.get())
    }

    fn debugger(&mut self) -> Option<&mut dyn Debugger> {
        self.debugger.as_deref_mut().map(|debugger| debugger as _)
    }
}

pub fn picture(machine: &Machine, program: &Program) -> Snapshot {
    Inspector::new(program, machine).capture(&Options::default())
}

pub fn titles(snapshot: &Snapshot) -> Vec<&str> {
    snapshot.frames().map(|frame| frame.title.as_str()).collect()
}

/// What the slot of this name holds, as text.
pub fn held<'a>(slots: &'a [Slot], name: &str) -> &'a str {
    match slots.iter().find(|slot| slot.name == name).map(|slot| &slot.content) {
        Some(Content::Value(text)) => text,
        Some(Content::Pointer(pointer)) => &pointer.target,
        Some(_) => "?",
        None => "(absent)",
    }
}

/// Each step as `highlighted source | sentence`.
pub fn story(stepper: &Stepper) -> Vec<String> {
    let tell = |step: &stackbook_snapshot::Step| {
        let source = step.highlight.as_ref().map(|it| &it.source.text[it.range.clone()]);
        format!("{} | {}", source.unwrap_or_default(), step.sentence)
    };
    stepper.steps.iter().map(tell).collect()
}
