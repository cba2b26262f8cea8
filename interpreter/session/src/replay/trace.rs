//! Steppers over any window of a run.

use std::ops::RangeInclusive;

use stackbook_inspect::{Changes, Options};
use stackbook_snapshot::{Highlight, Step, Stepper, caps};
use stackbook_source::{ErrorKind, counted, with_commas};

use super::narration::Narrator;
use super::{By, Milestone, Replay, Replayed};
use crate::{Failure, Host, Session};

const MOST_STEPS: u64 = caps::STEPS as u64;

/// One run of the cell, counted.
pub(super) struct CountedRun {
    pub entry: usize,
    pub marked: Vec<bool>,
    pub milestones: Vec<Milestone>,
    /// One for each stop, and one for the end.
    pub steps: u64,
    has_faulted: bool,
    /// The end of what it printed.
    output: String,
}

impl Session {
    /// A stepper over the start of the last cell that ran code or, if it faulted, over its end.
    pub async fn trace_cell(&mut self, by: By, host: &mut dyn Host) -> Result<Stepper, Failure> {
        let parts = self.count_steps(self.last_runs()?, by, host).await?;
        let has_faulted = parts.last().is_some_and(|part| part.has_faulted);
        let skipped = if has_faulted { total(&parts).saturating_sub(MOST_STEPS) } else { 0 };
        self.stepper(by, &parts, skipped + 1..=skipped + MOST_STEPS, host).await
    }

    /// A stepper over these steps of the last cell that ran code, or as many as a stepper holds.
    /// Steps count from 1.
    pub async fn trace(
        &mut self,
        by: By,
        window: RangeInclusive<u64>,
        host: &mut dyn Host,
    ) -> Result<Stepper, Failure> {
        let parts = self.count_steps(self.last_runs()?, by, host).await?;
        let first = (*window.start()).max(1);
        if first > total(&parts).min(*window.end()) {
            let steps = counted(total(&parts), "step");
            let message =
                format!("There are no such steps: the last cell took {steps} by {}.", by.name());
            return Err(Failure::refused(ErrorKind::UsageError, message));
        }
        self.stepper(by, &parts, first..=(*window.end()).min(first + MOST_STEPS - 1), host).await
    }

    pub(super) async fn count_steps(
        &mut self,
        runs: Vec<usize>,
        by: By,
        host: &mut dyn Host,
    ) -> Result<Vec<CountedRun>, Failure> {
        self.travel(async |session| {
            let mut parts = Vec::new();
            for entry in runs {
                let count = async |replay: &mut Replay| CountedRun::count(replay, entry, by).await;
                parts.push(session.replay(entry, host, count).await?);
            }
            Ok(parts)
        })
        .await
    }

    pub(super) async fn stepper(
        &mut self,
        by: By,
        parts: &[CountedRun],
        window: RangeInclusive<u64>,
        host: &mut dyn Host,
    ) -> Result<Stepper, Failure> {
        let (first, last) = window.into_inner();
        let mut steps = Vec::new();
        self.travel(async |session| {
            let (mut before, mut output) = (0, String::new());
            for part in parts {
                if first <= before + part.steps && last > before {
                    let window = first.saturating_sub(before).max(1)..=last - before;
                    let found = session
                        .replay(part.entry, host, async |it| part.steps(it, by, window).await)
                        .await?;
                    let after_earlier_output =
                        |step: Step| Step { output: output.clone() + &step.output, ..step };
                    steps.extend(found.into_iter().map(after_earlier_output));
                }
                before += part.steps;
                output += &part.output;
            }
            Ok(())
        })
        .await?;
        let total = total(parts);
        let rest = how_to_see_the_rest(by, first..=last.min(total), total);
        Ok(Stepper { total, skipped: first - 1, steps, rest })
    }
}

impl CountedRun {
    async fn count(replay: &mut Replay<'_>, entry: usize, by: By) -> Replayed<CountedRun> {
        let marked = by.marks(replay.program);
        let has_begun = !replay.is_over;
        let milestones = replay.count(&marked).await?;
        let completed = milestones.last().map_or(0, |last| last.count);
        // The instruction that ended the run was reached, but did not complete.
        let reached = has_begun && by.stops_before() && marked[replay.machine.pc() as usize];
        Ok(CountedRun {
            entry,
            steps: completed + u64::from(reached) + 1,
            has_faulted: replay.run.ending.fault().is_some(),
            output: output_text(replay),
            marked,
            milestones,
        })
    }

    async fn steps(
        &self,
        replay: &mut Replay<'_>,
        by: By,
        window: RangeInclusive<u64>,
    ) -> Replayed<Vec<Step>> {
        let (first, last) = window.into_inner();
        // The step before the first is needed too, for what the first one changed.
        let usable = &self.milestones[..self.milestones.len() - 1];
        let passed = usable.partition_point(|it| it.count + 1 < first).max(1);
        let Milestone { moment, count: mut number } = usable[passed - 1];
        replay.run_to(moment).await?;
        let mut walk = Walk { marked: &self.marked, by, has_stopped_here: false };
        while number + 1 < first
            && walk.next_stop(replay, async |replay| replay.step().await).await?
        {
            number += 1;
        }

        let mut narrator = Narrator::new(replay, by);
        let mut calls = replay.look().call_stack();
        let start = replay.look().capture(&Options { calls: Some(&calls), ..Options::default() });
        let mut steps: Vec<Step> = Vec::new();
        for number in first..=last.min(self.steps) {
            // With a deep stack or a large heap, it is the snapshots that take the time.
            replay.stop_if_interrupted().await?;
            let is_end = number == self.steps;
            while walk.next_stop(replay, async |replay| narrator.step(replay).await).await?
                && is_end
            {}
            let previous = steps.last().map_or(&start, |step| &step.snapshot);
            calls = replay.look().call_stack_after(calls);
            let changes = Changes::After(previous);
            let options = Options { changes, calls: Some(&calls), ..Options::default() };
            steps.push(step(replay, &mut narrator, options, is_end));
        }
        Ok(steps)
    }
}

/// Goes from one stop to the next.
struct Walk<'a> {
    marked: &'a [bool],
    by: By,
    has_stopped_here: bool,
}

impl Walk<'_> {
    /// False if the run ends first. `step` completes one instruction.
    async fn next_stop(
        &mut self,
        replay: &mut Replay<'_>,
        mut step: impl AsyncFnMut(&mut Replay) -> Replayed<bool>,
    ) -> Replayed<bool> {
        while !replay.is_over {
            let is_marked = self.marked[replay.machine.pc() as usize];
            if is_marked && self.by.stops_before() && !self.has_stopped_here {
                self.has_stopped_here = true;
                return Ok(true);
            }
            self.has_stopped_here = false;
            if step(replay).await? && is_marked && !self.by.stops_before() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn step(replay: &mut Replay, narrator: &mut Narrator, options: Options, is_end: bool) -> Step {
    let (output, written) = (output_text(replay), &narrator.written().to_vec());
    let (span, sentence) =
        if is_end { narrator.tell_ending(replay) } else { narrator.tell(replay) };
    let fault = replay.run.ending.fault().filter(|_| is_end);
    Step {
        highlight: Some(Highlight::new(&replay.program.sources, span)),
        sentence,
        output,
        fault: fault.is_some(),
        snapshot: replay.look().capture(&Options { fault, written, ..options }),
    }
}

fn output_text(replay: &mut Replay) -> String {
    replay.gather_output();
    let text = String::from_utf8_lossy(&replay.output);
    // The tail may start in the middle of a character.
    let is_cut = replay.printed > replay.output.len() as u64;
    text.trim_start_matches(|it| is_cut && it == char::REPLACEMENT_CHARACTER).to_owned()
}

pub(super) fn total(parts: &[CountedRun]) -> u64 {
    parts.iter().map(|part| part.steps).sum()
}

fn how_to_see_the_rest(by: By, shown: RangeInclusive<u64>, total: u64) -> String {
    let (first, last) = shown.into_inner();
    let (which, from, to) = if last < total {
        ("next", last + 1, total.min(last + MOST_STEPS))
    } else if first > 1 {
        ("earlier", first.saturating_sub(MOST_STEPS).max(1), first - 1)
    } else {
        return String::new();
    };
    let option = if by == By::default() { String::new() } else { format!(" --by {}", by.name()) };
    let [first, last, total] = [first, last, total].map(with_commas);
    format!(
        "These are steps {first} to {last} of {total}. `%trace {from}..{to}{option}` shows the \
         {which} ones."
    )
}
