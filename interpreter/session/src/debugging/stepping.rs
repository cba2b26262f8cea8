//! Moving a live run from one stop to the next, forwards or backwards.
//!
//! To go backwards is to start the run again and stop earlier. Its log answers for the host, and
//! output that has been given once is not given again.

use std::future::poll_fn;
use std::task::Poll;

use stackbook_ir::{Op, Program};
use stackbook_machine::{Moment, Pause};
use stackbook_source::{Language, SourceId};

use super::breakpoints::Breakpoints;
use super::{Debuggee, Resume, StopReason};
use crate::languages::Languages;
use crate::record::{Ending, FUEL};
use crate::running::Live;

type Line = (SourceId, u32);

struct Driver<'a, 'b> {
    live: &'a mut Live<'b>,
    languages: &'a Languages,
    language: Language,
    breakpoints: Breakpoints,
    next_poll: u64,
    is_pausing: bool,
}

/// Runs a cell that has begun to its end, stopping wherever the host's debugger wants.
pub(crate) async fn run_debugged(
    live: &mut Live<'_>,
    languages: &Languages,
    language: Language,
) -> Ending {
    let breakpoints = Breakpoints::default();
    let mut driver =
        Driver { live, languages, language, breakpoints, next_poll: 0, is_pausing: false };
    driver.ask_debugger();
    let is_at_breakpoint = driver.breakpoints.is_at(driver.live.program, driver.live.machine.pc());
    let mut reached = if is_at_breakpoint {
        Ok(StopReason::Breakpoint)
    } else {
        driver.forwards(Resume::Continue).await
    };
    loop {
        reached = match reached {
            Ok(reason) => match driver.stop(reason).await {
                resume @ (Resume::StepBack | Resume::ReverseContinue) => {
                    driver.backwards(resume, Some(driver.live.machine.moment())).await
                }
                // An interrupt is one way for a stop to end.
                resume => match driver.poll().await {
                    Ok(()) => driver.forwards(resume).await,
                    Err(ending) => Err(ending),
                },
            },
            Err(Ending::Fault(fault)) if driver.stops_on_faults() => {
                match driver.stop(StopReason::Fault(&fault.diagnostic)).await {
                    resume @ (Resume::StepBack | Resume::ReverseContinue) => {
                        driver.backwards(resume, None).await
                    }
                    _ => return Ending::Fault(fault),
                }
            }
            Err(ending) => return ending,
        };
    }
}

impl Driver<'_, '_> {
    async fn stop(&mut self, reason: StopReason<'_>) -> Resume {
        self.live.deliver_output();
        let (languages, language) = (self.languages, self.language);
        let Live { machine, program, presenter, steward, .. } = self.live;
        let (spare_bytes, limits) = (steward.spare(machine, program), steward.limits());
        let lens = &presenter.lens();
        let debuggee =
            Debuggee { machine, program, lens, languages, language, spare_bytes, limits };
        let resume = poll_fn(|_| match presenter.host().debugger() {
            Some(debugger) => debugger.stopped(reason, &debuggee),
            None => Poll::Ready(Resume::Continue),
        })
        .await;
        self.is_pausing = false;
        self.ask_debugger();
        resume
    }

    fn stops_on_faults(&mut self) -> bool {
        let host = self.live.presenter.host();
        !host.interrupted() && host.debugger().is_some_and(|debugger| debugger.stops_on_faults())
    }

    async fn forwards(&mut self, resume: Resume) -> Result<StopReason<'static>, Ending> {
        let program = self.live.program;
        let mut previous = self.live.machine.pc();
        let start_line = line_at(program, previous);
        // How many more calls are under way than at the start.
        let mut depth = 0i64;
        let mut has_looped = false;
        loop {
            let is_at_breakpoint = self.breakpoints.is_at(program, self.live.machine.pc());
            if resume == Resume::Continue && !is_at_breakpoint && !self.is_pausing {
                self.run_until_poll().await?;
            } else {
                previous = self.live.machine.pc();
                depth += self.step().await?;
            }
            let pc = self.live.machine.pc();
            if self.breakpoints.is_at(program, pc) {
                return Ok(StopReason::Breakpoint);
            }
            let function = program.function_at(pc);
            if function.built_in || !function.body.contains(&pc) {
                continue;
            }
            let is_statement = program.origin(pc).statement.is_some();
            if self.is_pausing && is_statement {
                return Ok(StopReason::Pause);
            }
            has_looped |=
                depth == 0 && pc <= previous && !matches!(program.op(previous), Op::Leave);
            let is_new_line = || is_statement && (has_looped || line_at(program, pc) != start_line);
            let has_arrived = match resume {
                Resume::Continue => false,
                _ if depth < 0 => true,
                Resume::StepIn if depth > 0 => is_statement,
                Resume::StepIn | Resume::StepOver => depth == 0 && is_new_line(),
                _ => false,
            };
            if has_arrived {
                return Ok(StopReason::Step);
            }
        }
    }

    /// `now` is absent at a fault.
    async fn backwards(
        &mut self,
        resume: Resume,
        now: Option<Moment>,
    ) -> Result<StopReason<'static>, Ending> {
        if !self.live.can_restart() {
            return Ok(StopReason::Start);
        }
        let program = self.live.program;
        let (mut first, mut breakpoint) = (None, None);
        // For each call under way, when its newest line started, and its newest statement.
        let mut calls: Vec<Option<(Moment, u32)>> = vec![None];
        self.restart()?;
        while Some(self.live.machine.moment()) != now {
            let (moment, pc) = (self.live.machine.moment(), self.live.machine.pc());
            if program.origin(pc).statement.is_some()
                && !program.function_at(pc).built_in
                && let Some(call) = calls.last_mut()
            {
                let is_same_line = |&(_, last): &(Moment, u32)| {
                    last < pc && line_at(program, last) == line_at(program, pc)
                };
                *call = Some((call.filter(is_same_line).map_or(moment, |(start, _)| start), pc));
                first.get_or_insert(moment);
                breakpoint = self.breakpoints.is_at(program, pc).then_some(moment).or(breakpoint);
            }
            match self.step().await {
                Ok(change) => {
                    calls.resize(calls.len().saturating_add_signed(change as isize).max(1), None)
                }
                Err(Ending::Fault(_)) => break,
                Err(ending) => return Err(ending),
            }
        }
        let found = match resume {
            Resume::StepBack => {
                calls.into_iter().flatten().last().map(|(start, _)| (start, StopReason::Step))
            }
            _ => breakpoint.map(|moment| (moment, StopReason::Breakpoint)),
        };
        self.restart()?;
        let start = first.or(now).unwrap_or(self.live.machine.moment());
        let (moment, reason) = found.unwrap_or((start, StopReason::Start));
        while let Some(pause) = self.live.machine.run_to(program, moment, FUEL) {
            self.live.serve(pause).await?;
        }
        Ok(reason)
    }

    fn restart(&mut self) -> Result<(), Ending> {
        self.next_poll = FUEL;
        self.live.restart()
    }

    /// Completes one instruction, and gives the change in the number of calls under way.
    #[inline]
    async fn step(&mut self) -> Result<i64, Ending> {
        // Straight code takes no ticks, so each step brings the poll nearer too.
        self.next_poll = self.next_poll.saturating_sub(1);
        if self.live.machine.moment().ticks >= self.next_poll {
            self.poll().await?;
        }
        let program = self.live.program;
        let op = program.op(self.live.machine.pc());
        while let Some(pause) = self.live.machine.step(program) {
            let is_complete = matches!(pause, Pause::Show);
            self.live.serve(pause).await?;
            if is_complete {
                break;
            }
        }
        let is_deeper = matches!(op, Op::Call(_)) && !self.live.machine.has_reused_frame();
        Ok(i64::from(is_deeper) - i64::from(matches!(op, Op::Leave)))
    }

    async fn run_until_poll(&mut self) -> Result<(), Ending> {
        self.live.run_for_a_while(self.breakpoints.watch.as_mut()).await?;
        self.ask_debugger();
        Ok(())
    }

    #[cold]
    async fn poll(&mut self) -> Result<(), Ending> {
        self.live.serve(Pause::OutOfFuel).await?;
        self.ask_debugger();
        Ok(())
    }

    fn ask_debugger(&mut self) {
        self.next_poll = self.live.machine.moment().ticks + FUEL;
        match self.live.presenter.host().debugger() {
            Some(debugger) => {
                self.breakpoints.refresh(self.live.program, debugger);
                self.is_pausing |= debugger.take_pause_request();
            }
            None => (self.breakpoints, self.is_pausing) = (Breakpoints::default(), false),
        }
    }
}

fn line_at(program: &Program, pc: u32) -> Line {
    let origin = program.origin(pc);
    let span = origin.statement.unwrap_or(origin.span);
    (span.source, program.sources.line(span))
}
