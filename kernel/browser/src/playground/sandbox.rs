//! The playground's host. Its input is given and its clock counts work, so the same link always
//! makes the same run, and a line of input is given by running again with that line added.

use std::cell::Cell;
use std::str::Lines;
use std::task::Poll;
use std::time::Duration;

use serde_json::{Value, json};
use stackbook_notebook::{
    BoundedOutput, Bundle, Host, Input, Limits, Medium, Output, Script, Stream, jupyter,
};
use stackbook_pictures::{Colour, traceback};
use stackbook_snapshot::{Report, Severity};

use super::places::place;
use crate::port::Port;

/// A run is cut short after this many slices, and each "Run longer" allows ten times as many.
const SLICES: u64 = 400;
const TIME_OF_SLICE: Duration = Duration::from_millis(1);
const TIME_OF_READING: Duration = Duration::from_micros(1);
/// All of it is put in the page again at each keystroke.
const HEAD_BYTES: usize = 64 << 10;
const TAIL_BYTES: usize = 8 << 10;
const HEAD_PICTURES: usize = 20;
const MOST_UNDERLINED: usize = 100;

/// Why a run was stopped from outside.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Halt {
    NeedsInput,
    TooLong,
    Stopped,
    Superseded,
}

pub struct Sandbox<'a> {
    port: &'a Port,
    input: Lines<'a>,
    slices_left: u64,
    /// Sleeping takes no time here, so its slices are not work.
    has_slept: bool,
    time: Cell<Duration>,
    output: BoundedOutput,
    pub halt: Option<Halt>,
    pub problems: Vec<Value>,
    pub error: Option<String>,
}

impl<'a> Sandbox<'a> {
    pub fn new(port: &'a Port, script: &'a Script) -> Sandbox<'a> {
        Sandbox {
            input: script.input.lines(),
            slices_left: SLICES.saturating_mul(10_u64.saturating_pow(script.longer.into())),
            time: Duration::from_secs(script.time.unwrap_or_default().into()).into(),
            ..Sandbox::for_replay(port)
        }
    }

    pub fn for_replay(port: &'a Port) -> Sandbox<'a> {
        let (head_bytes, tail_bytes, head_pictures) = (HEAD_BYTES, TAIL_BYTES, HEAD_PICTURES);
        let limits = Limits { head_bytes, tail_bytes, head_pictures, ..crate::limits() };
        Sandbox {
            port,
            input: "".lines(),
            slices_left: u64::MAX,
            has_slept: false,
            time: Cell::default(),
            output: BoundedOutput::new(limits),
            halt: None,
            problems: Vec::new(),
            error: None,
        }
    }

    pub fn transcript(&mut self) -> Value {
        self.output.release();
        let item = |output| match output {
            Output::Text(Stream::Output, text) => json!({"kind": "printed", "text": text}),
            Output::Text(Stream::Error, text) => json!({"kind": "warned", "text": text}),
            Output::Display(bundle) => match bundle.html() {
                Some(html) => json!({"kind": "drawn", "text": html}),
                None => json!({"kind": "noted", "text": bundle.text().unwrap_or_default()}),
            },
        };
        self.output.take_ready().into_iter().map(item).collect()
    }
}

impl Host for Sandbox<'_> {
    fn medium(&self) -> Medium {
        Medium::Page
    }

    fn write(&mut self, stream: Stream, bytes: &[u8]) {
        self.output.write(stream, bytes);
    }

    fn report(&mut self, report: &Report) {
        let is_error = report.severity == Severity::Error;
        if is_error && self.halt.is_some() {
            return;
        }
        if is_error {
            self.error = Some(traceback(report, Colour::Plain));
        }
        let mut places = report.excerpts.iter().filter_map(|excerpt| place(&excerpt.highlight));
        if (is_error || self.problems.len() < MOST_UNDERLINED)
            && let Some(mut problem) = places.next()
        {
            problem["severity"] = if is_error { "error" } else { "warning" }.into();
            problem["message"] = report.message.as_str().into();
            self.problems.push(problem);
        }
    }

    fn wants_picture(&mut self) -> bool {
        self.output.wants_picture()
    }

    /// The slider reaches every picture that a notebook would draw by itself.
    fn display(&mut self, bundle: Bundle) {
        if !bundle.automatic || bundle.html().is_none() {
            self.output.display(bundle);
        }
    }

    fn result(&mut self, bundle: Bundle) {
        self.output.display(bundle);
    }

    fn read_input(&mut self) -> Poll<Input> {
        let Some(line) = self.input.next() else {
            self.halt = Some(Halt::NeedsInput);
            return Poll::Ready(Input::Interrupted);
        };
        self.output.write(Stream::Output, format!("{line}\n").as_bytes());
        Poll::Ready(jupyter::typed(line))
    }

    fn interrupted(&mut self) -> bool {
        if !std::mem::take(&mut self.has_slept) {
            self.slices_left = self.slices_left.saturating_sub(1);
            *self.time.get_mut() += TIME_OF_SLICE;
        }
        let halt = match () {
            () if self.port.has("ask") => Some(Halt::Superseded),
            () if self.port.take("stop").is_some() => Some(Halt::Stopped),
            () => (self.slices_left == 0).then_some(Halt::TooLong),
        };
        self.halt = halt.or(self.halt);
        self.halt.is_some()
    }

    fn now(&self) -> Duration {
        self.time.replace(self.time.get() + TIME_OF_READING)
    }

    fn wait(&mut self, time: Duration) -> Poll<()> {
        // A loop that sleeps for ever is still cut short: a second of sleep counts as a slice.
        let before = self.time.replace(self.time.get() + time);
        self.has_slept = before.as_secs() == self.time.get().as_secs();
        Poll::Ready(())
    }
}
