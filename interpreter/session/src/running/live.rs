//! Code running for the first time, with the host at hand.

use std::future::poll_fn;
use std::time::Duration;

use stackbook_ir::Program;
use stackbook_machine::{Fault, Machine, Pause, Watch};
use stackbook_source::{Diagnostic, ErrorKind};

use crate::budget::Steward;
use crate::record::{Effect, Ending, FUEL, Log, LogPosition, Run, Start};
use crate::{Input, Presenter, end_slice};

/// A sleeping program is as quick to stop as a busy one.
const LONGEST_NAP: Duration = Duration::from_millis(20);

pub(crate) struct Live<'a> {
    pub machine: &'a mut Machine,
    pub program: &'a Program,
    pub presenter: &'a mut dyn Presenter,
    start: Start,
    log: Log,
    pub steward: Steward<'a>,
    position: LogPosition,
    /// What the program has given out, and what the host has received. The first is behind only
    /// after a debugger has gone back, and until it catches up the host is told nothing.
    made: Outputs,
    delivered: Outputs,
    /// The last tick that a grader allows.
    last_tick: Option<u64>,
}

#[derive(Clone, Copy, Default)]
struct Outputs {
    bytes: u64,
    warnings: u64,
    pictures: u64,
    microseconds_slept: u64,
}

impl<'a> Live<'a> {
    /// Runs until the code ends, faults or is interrupted, and leaves its frames in place.
    pub async fn run(
        machine: &'a mut Machine,
        program: &'a Program,
        start: Start,
        steward: Steward<'a>,
        presenter: &'a mut dyn Presenter,
        drive: impl AsyncFnOnce(&mut Live) -> Ending,
    ) -> Run {
        let (log, position, made, delivered) = Default::default();
        let last_tick = None;
        let mut live = Live {
            machine,
            program,
            presenter,
            start,
            log,
            steward,
            position,
            made,
            delivered,
            last_tick,
        };
        let begun = live.begin();
        let first_tick = live.machine.moment().ticks;
        let allowed = live.presenter.host().grader().and_then(|grader| grader.steps_left());
        live.last_tick = allowed.map(|steps| first_tick.saturating_add(steps));
        let ending = match begun {
            Ok(()) => drive(&mut live).await,
            Err(ending) => ending,
        };
        let last_moment = live.machine.moment();
        if let Some(grader) = live.presenter.host().grader() {
            grader.steps += last_moment.ticks - first_tick;
        }
        Run { start: live.start, log: live.log, ending, last_moment, effect: Effect::default() }
    }

    pub async fn run_to_end(&mut self) -> Ending {
        loop {
            if let Err(ending) = self.run_for_a_while(None).await {
                return ending;
            }
        }
    }

    /// Runs at full speed for a few milliseconds, or until a watch is due. An error means that the
    /// run is over.
    pub async fn run_for_a_while(&mut self, mut watch: Option<&mut Watch>) -> Result<(), Ending> {
        let too_late = self.last_tick.map_or(u64::MAX, |last| last.saturating_add(1));
        let deadline = (self.machine.moment().ticks + FUEL).min(too_late);
        loop {
            let fuel = deadline.saturating_sub(self.machine.moment().ticks);
            let pause = match &mut watch {
                Some(watch) => self.machine.run_watched(self.program, watch, fuel),
                None => Some(self.machine.run(self.program, fuel)),
            };
            let pause = pause.unwrap_or(Pause::OutOfFuel);
            let is_done = matches!(pause, Pause::OutOfFuel);
            self.serve(pause).await?;
            if is_done {
                return Ok(());
            }
        }
    }

    pub fn can_restart(&self) -> bool {
        !self.log.is_incomplete && !self.machine.has_abandoned_journal()
    }

    /// Goes back to the start of the run.
    pub fn restart(&mut self) -> Result<(), Ending> {
        if self.machine.has_abandoned_journal() {
            return Err(self.out_of_memory());
        }
        self.machine.rewind();
        (self.position, self.made) = Default::default();
        self.begin()
    }

    /// Passes on output and deals with a pause. An error means that the run is over.
    pub async fn serve(&mut self, pause: Pause) -> Result<(), Ending> {
        self.deliver_output();
        match pause {
            Pause::Finished => return Err(Ending::Finished),
            Pause::Exited(status) => return Err(Ending::Exited(status)),
            Pause::Fault(fault) => return Err(Ending::Fault(fault)),
            Pause::OutOfFuel => {}
            Pause::Show => {
                if advance(&mut self.made.pictures, &mut self.delivered.pictures, 1) > 0 {
                    self.presenter.show(self.machine, self.program);
                }
            }
            Pause::NeedsInput | Pause::NeedsClock | Pause::NeedsFile(_) => {
                while !self.log.answer(&mut self.position, &pause, self.machine) {
                    self.ask_host(&pause).await?;
                }
                // The instruction is half done, so this is no moment to stop at.
                return Ok(());
            }
        }
        if self.last_tick.is_some_and(|last| self.machine.moment().ticks > last)
            && let Some(refusal) = self.presenter.host().grader().map(|it| it.too_many_steps())
        {
            return Err(Ending::Interrupted(self.fault_here(refusal, "it had got this far")));
        }
        if !self.prepare_slice() {
            return Err(self.out_of_memory());
        }
        let asked = self.machine.take_sleep().as_micros() as u64;
        let (made, delivered) = (&mut self.made, &mut self.delivered);
        let new = advance(&mut made.microseconds_slept, &mut delivered.microseconds_slept, asked);
        // Time asleep takes no steps, so it would be a way round their limit.
        let mut left = Duration::from_micros(if self.last_tick.is_some() { 0 } else { new });
        loop {
            let nap = left.min(LONGEST_NAP);
            if !nap.is_zero() {
                poll_fn(|_| self.presenter.host().wait(nap)).await;
                left -= nap;
            }
            if end_slice(self.presenter.host()).await {
                return Err(Ending::Interrupted(self.interruption()));
            }
            if left.is_zero() {
                return Ok(());
            }
        }
    }

    fn begin(&mut self) -> Result<(), Ending> {
        self.machine.limit_bytes(self.start.most_bytes);
        self.prepare_slice();
        self.start.begin(self.machine, self.program).map_err(Ending::Fault)
    }

    fn prepare_slice(&mut self) -> bool {
        self.steward.prepare_slice(
            self.machine,
            self.program,
            self.log.bytes(),
            self.presenter.host(),
        )
    }

    async fn ask_host(&mut self, pause: &Pause) -> Result<(), Ending> {
        self.log.make_room(&mut self.position, self.steward.limits().log_bytes);
        if let Pause::NeedsClock = pause {
            self.log.add_clock(self.presenter.host().now());
            return Ok(());
        }
        if let Pause::NeedsFile(path) = pause {
            self.log.add_file(poll_fn(|_| self.presenter.host().fetch_file(path)).await);
            return Ok(());
        }
        let input = match self.presenter.stored_input() {
            Some(stored) => stored.next_line(),
            None => poll_fn(|_| self.presenter.host().read_input()).await,
        };
        match input {
            Input::Bytes(bytes) => self.log.add_input(Some(bytes)),
            Input::EndOfFile => self.log.add_input(None),
            // A replay stops here by itself, when it finds that the log has no answer.
            Input::Interrupted => return Err(Ending::Fault(self.interruption())),
            Input::Unavailable => {
                let message = "The program asks for input, but nobody is there to type it.";
                let help = "Give the cell its input with `%stdin \"…\"`, or run it in a client that can prompt, such as JupyterLab.";
                let diagnostic = Diagnostic::new(ErrorKind::NoInput, message).help(help);
                return Err(Ending::Fault(self.fault_here(diagnostic, "input is read here")));
            }
        }
        Ok(())
    }

    pub fn deliver_output(&mut self) {
        let (made, delivered) = (&mut self.made, &mut self.delivered);
        for (stream, bytes) in self.machine.take_output() {
            let new = advance(&mut made.bytes, &mut delivered.bytes, bytes.len() as u64) as usize;
            if new > 0 {
                self.presenter.write(stream, &bytes[bytes.len() - new..]);
            }
        }
        for diagnostic in self.machine.take_warnings() {
            if advance(&mut made.warnings, &mut delivered.warnings, 1) > 0 {
                super::warn(&diagnostic, self.program, self.presenter);
            }
        }
    }

    fn out_of_memory(&self) -> Ending {
        let refusal = self.steward.limits().too_much("This cell");
        Ending::Interrupted(self.fault_here(refusal, "it had got this far"))
    }

    fn interruption(&self) -> Box<Fault> {
        let diagnostic = Diagnostic::new(ErrorKind::Interrupted, "The cell was interrupted.")
            .help("Its variables keep the values that they had reached.");
        self.fault_here(diagnostic, "it had got this far")
    }

    fn fault_here(&self, diagnostic: Diagnostic, label: &str) -> Box<Fault> {
        let span = self.program.origin(self.machine.site(self.program)).span;
        Box::new(diagnostic.label(span, label).into())
    }
}

/// Counts `count` more as made, and gives how many of those had not been delivered.
fn advance(made: &mut u64, delivered: &mut u64, count: u64) -> u64 {
    *made = made.saturating_add(count);
    let new = made.saturating_sub(*delivered);
    *delivered += new;
    new
}
