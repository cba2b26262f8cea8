//! Running recorded code again, to answer questions about how it ran.
//!
//! A replay uses the session's own machine, moved back across the history, so it costs what the
//! cell changed and not what memory holds. It asks for no input and repeats no output.

mod at_line;
mod automatic;
mod calls;
mod fullest;
mod narration;
mod provenance;
mod stops;
mod timeline;
mod trace;
mod why;

use stackbook_inspect::{Inspector, Lens, Variable};
use stackbook_ir::Program;
use stackbook_machine::{Machine, Moment, Pause, Subject, Watch};
use stackbook_source::ErrorKind;

use crate::record::{Ending, FUEL, LogPosition, Run};
use crate::{Failure, Host, Session, end_slice};
pub use automatic::{Automatic, StackMoment};
pub use calls::{CallNode, CallTree};
pub use provenance::{Provenance, TimedWrite};
pub use stops::By;
pub use timeline::{Timeline, Visit};
pub use why::{Why, Write};

/// How much of the end of the output a replay keeps.
const OUTPUT_TAIL: usize = 1024;

type Replayed<T> = Result<T, Failure>;

struct Replay<'a> {
    machine: &'a mut Machine,
    program: &'a Program,
    lens: &'a Lens,
    run: &'a Run,
    host: &'a mut dyn Host,
    position: LogPosition,
    /// The tick from which the next instruction must first call [`Replay::attend`].
    next_attention: u64,
    /// Straight code takes no ticks, so the steps since then are counted too.
    steps: u64,
    is_over: bool,
    output: Vec<u8>,
    /// How many bytes have been printed in all.
    printed: u64,
}

/// A moment of a run, and how many marked instructions had completed by then.
#[derive(Clone, Copy)]
struct Milestone {
    moment: Moment,
    count: u64,
}

impl Session {
    /// Lets `visit` move through the history, and comes back to the present.
    async fn travel<T>(
        &mut self,
        visit: impl AsyncFnOnce(&mut Session) -> Replayed<T>,
    ) -> Replayed<T> {
        let result = visit(self).await;
        self.history.return_to_present(&mut self.world);
        result
    }

    /// Starts the run of a history entry again. Call it only inside [`Session::travel`].
    async fn replay<T>(
        &mut self,
        index: usize,
        host: &mut dyn Host,
        watch: impl AsyncFnOnce(&mut Replay) -> Replayed<T>,
    ) -> Replayed<T> {
        self.world.machine.rewind();
        if !self.history.can_replay(&self.world, index) {
            let refusal = self.limits.too_much("Replaying this cell");
            return Err(Failure::rejected(&refusal, &self.world.program.sources));
        }
        self.history.seek(&mut self.world, index);
        let tried = self.history.program_of(index);
        let mut replay = Replay {
            machine: &mut self.world.machine,
            program: tried.as_deref().unwrap_or(&self.world.program),
            run: self.history.entry(index).run.as_ref().expect("only runs are replayed"),
            lens: &self.lens,
            host,
            position: LogPosition::default(),
            next_attention: 0,
            steps: 0,
            is_over: false,
            output: Vec::new(),
            printed: 0,
        };
        if replay.run.log.is_incomplete {
            let message = format!(
                "A cell that reads more than {} MiB of input cannot be replayed.",
                self.limits.log_bytes >> 20
            );
            return Err(Failure::refused(ErrorKind::LimitExceeded, message));
        }
        replay.restart();
        watch(&mut replay).await
    }

    /// The history entries of the last cell that ran code.
    fn last_runs(&self) -> Result<Vec<usize>, Failure> {
        let runs = self.history.last_runs();
        if runs.is_empty() {
            let message = if self.history.has_forgotten() {
                "There is no run to look back at: the checkpoints were dropped to make room."
            } else {
                "There is no run to look back at. Run a cell first."
            };
            return Err(Failure::refused(ErrorKind::UsageError, message));
        }
        Ok(runs)
    }
}

impl Replay<'_> {
    fn look(&self) -> Inspector<'_> {
        Inspector::new(self.program, self.machine).through(self.lens)
    }

    fn restart(&mut self) {
        self.machine.rewind();
        self.is_over = self.run.start.begin(self.machine, self.program).is_err();
        (self.position, self.printed) = (LogPosition::default(), 0);
        self.output.clear();
        self.schedule_attention();
    }

    /// Completes one instruction, or gives false if the run is over.
    #[inline]
    async fn step(&mut self) -> Replayed<bool> {
        self.steps += 1;
        loop {
            if self.machine.moment().ticks >= self.next_attention || self.steps > FUEL {
                self.attend().await?;
                if self.is_over {
                    return Ok(false);
                }
            }
            match self.machine.step(self.program) {
                None | Some(Pause::Show) => return Ok(true),
                Some(pause) => self.settle(&pause),
            }
        }
    }

    /// Goes to a later moment at full speed.
    async fn run_to(&mut self, moment: Moment) -> Replayed<()> {
        while !self.is_over
            && let Some(pause) = self.machine.run_to(self.program, moment, FUEL)
        {
            self.settle(&pause);
            self.attend_if_due().await?;
        }
        Ok(())
    }

    async fn run_to_end(&mut self) -> Replayed<()> {
        self.run_to(self.run.last_moment).await?;
        while self.step().await? {}
        Ok(())
    }

    /// Runs from the start to the end at nearly full speed, counting the instructions that are
    /// marked. Gives a milestone every few milliseconds, the first and the last moment included.
    async fn count(&mut self, marked: &[bool]) -> Replayed<Vec<Milestone>> {
        let mut watch = Watch::new(Subject::Instructions(marked.to_vec()));
        let mut milestones = vec![Milestone { moment: self.machine.moment(), count: 0 }];
        while !self.is_over || milestones.len() < 2 {
            self.run_watched(&mut watch, self.machine.moment().ticks + FUEL).await?;
            let (moment, count) = (self.machine.moment(), watch.tally.count as u64);
            milestones.push(Milestone { moment, count });
        }
        Ok(milestones)
    }

    /// Goes on at nearly full speed until the run is over, the watch is due, or there have been so
    /// many ticks. Gives whether the watch is due.
    async fn run_watched(&mut self, watch: &mut Watch, until: u64) -> Replayed<bool> {
        // The last stretch is stepped, since an interrupted run must stop at its exact moment.
        let near_end = self.run.last_moment.ticks.saturating_sub(1);
        loop {
            self.attend_if_due().await?;
            let ticks = self.machine.moment().ticks;
            let is_due = watch.is_due(self.program, self.machine.pc());
            if self.is_over || is_due || ticks >= until {
                return Ok(is_due && !self.is_over);
            } else if ticks >= near_end {
                self.step_watched(watch).await?;
            } else {
                let fuel = FUEL.min(near_end.min(until) - ticks);
                let pause = self.machine.run_watched(self.program, watch, fuel);
                pause.inspect(|pause| self.settle(pause));
            }
        }
    }

    async fn step_watched(&mut self, watch: &mut Watch) -> Replayed<bool> {
        let pc = self.machine.pc();
        let has_stepped = self.step().await?;
        if has_stepped {
            watch.note_step(self.machine, self.program, pc);
        }
        Ok(has_stepped)
    }

    /// Moves what the machine has printed to the tail that is kept.
    fn gather_output(&mut self) {
        for (_, bytes) in self.machine.take_output() {
            self.printed += bytes.len() as u64;
            self.output.extend(&bytes[bytes.len().saturating_sub(OUTPUT_TAIL)..]);
            self.output.drain(..self.output.len().saturating_sub(OUTPUT_TAIL));
        }
    }

    #[cold]
    fn settle(&mut self, pause: &Pause) {
        self.gather_output();
        let goes_on = match pause {
            Pause::OutOfFuel | Pause::Show => true,
            Pause::NeedsInput | Pause::NeedsClock | Pause::NeedsFile(_) => {
                self.run.log.answer(&mut self.position, pause, self.machine)
            }
            Pause::Finished | Pause::Exited(_) | Pause::Fault(_) => false,
        };
        if !goes_on {
            self.is_over = true;
        }
        // A slice of heavy work ends before its ticks are spent.
        if !goes_on || matches!(pause, Pause::OutOfFuel) {
            self.next_attention = 0;
        }
    }

    async fn attend_if_due(&mut self) -> Replayed<()> {
        if self.machine.moment().ticks >= self.next_attention {
            self.attend().await?;
        }
        Ok(())
    }

    #[cold]
    async fn attend(&mut self) -> Replayed<()> {
        self.gather_output();
        let now = self.machine.moment();
        let last = self.run.last_moment;
        self.is_over |= matches!(self.run.ending, Ending::Interrupted(_))
            && (now == last || now.ticks > last.ticks);
        self.schedule_attention();
        // So near the end, the replay is as good as done.
        if self.is_over || now.ticks >= last.ticks {
            Ok(())
        } else {
            self.stop_if_interrupted().await
        }
    }

    async fn stop_if_interrupted(&mut self) -> Replayed<()> {
        if !end_slice(self.host).await {
            return Ok(());
        }
        let message = "The replay was interrupted. Nothing has changed.";
        Err(Failure::refused(ErrorKind::Interrupted, message))
    }

    fn schedule_attention(&mut self) {
        let next = (self.machine.moment().ticks + FUEL).min(self.run.last_moment.ticks);
        self.next_attention = if self.is_over { 0 } else { next };
        self.steps = 0;
    }
}

/// What a place holds. A heap block goes by its label, as in a picture, since that tells which.
fn held_text(look: Inspector, place: &Variable, limit: usize) -> String {
    if look.pointee(place).is_some() { look.brief_pointer(place) } else { look.text(place, limit) }
}
