//! A host that is the same every time, and interrupts whatever runs for long.

use std::task::Poll;
use std::time::Duration;

use stackbook_inspect::{Inspector, Options};
use stackbook_ir::Program;
use stackbook_machine::{Machine, Stream};
use stackbook_session::{Host, Input, Presenter};
use stackbook_snapshot::Report;

/// The session polls at least once for each ration of fuel, so this bounds a run.
const POLLS: u32 = 2;

#[derive(Default)]
pub struct ImpatientHost {
    pub printed: Vec<u8>,
    polls: u32,
    has_given_input: bool,
}

impl Presenter for ImpatientHost {
    fn host(&mut self) -> &mut dyn Host {
        self
    }

    fn warn(&mut self, _: Report) {}

    fn show(&mut self, machine: &Machine, program: &Program) {
        Inspector::new(program, machine).capture(&Options::default());
    }
}

impl Host for ImpatientHost {
    fn write(&mut self, _: Stream, bytes: &[u8]) {
        self.printed.extend(bytes);
    }

    fn read_input(&mut self) -> Poll<Input> {
        if std::mem::replace(&mut self.has_given_input, true) {
            return Input::EndOfFile.into();
        }
        Input::Bytes(b"3\n1 -2 0x1f\n2.5e3 word\n".to_vec()).into()
    }

    fn interrupted(&mut self) -> bool {
        self.polls += 1;
        self.polls >= POLLS
    }

    fn now(&self) -> Duration {
        Duration::from_secs(1_000_000_000)
    }
}
