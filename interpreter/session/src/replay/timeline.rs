//! All the steps of all the cells, counted once, so that any of them can be had on demand.

use std::ops::{Range, RangeInclusive};

use stackbook_snapshot::Step;

use super::trace::{CountedRun, total};
use super::{By, Replay, Replayed};
use crate::{Failure, Host, Session};

/// It holds until the session next changes. Its steps count from 1.
pub struct Timeline {
    pub(super) by: By,
    pub(super) parts: Vec<CountedRun>,
}

/// Which of the times that a line runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    FirstAfter(u64),
    Last,
}

impl Timeline {
    pub fn by(&self) -> By {
        self.by
    }

    pub fn total(&self) -> u64 {
        total(&self.parts)
    }

    /// Each run, with how many steps come before it.
    pub(super) fn numbered_parts(&self) -> Vec<(u64, &CountedRun)> {
        let mut before = 0;
        let numbered = self.parts.iter().map(|part| {
            before += part.steps;
            (before - part.steps, part)
        });
        numbered.collect()
    }
}

impl Session {
    /// Whether some cells changed so much memory that there is no going back to them.
    pub fn has_forgotten(&self) -> bool {
        self.history.has_forgotten()
    }

    /// Counts the steps of every cell since the last reset or change of layout.
    pub async fn timeline(&mut self, by: By, host: &mut dyn Host) -> Result<Timeline, Failure> {
        let runs = self.history.runs_by_cell().into_iter().rev().flatten().collect();
        Ok(Timeline { by, parts: self.count_steps(runs, by, host).await? })
    }

    pub async fn steps(
        &mut self,
        timeline: &Timeline,
        window: RangeInclusive<u64>,
        host: &mut dyn Host,
    ) -> Result<Vec<Step>, Failure> {
        Ok(self.stepper(timeline.by, &timeline.parts, window, host).await?.steps)
    }

    /// The step that shows the running of a line of the source of this name.
    pub async fn visit(
        &mut self,
        timeline: &Timeline,
        (source, line): (&str, u32),
        visit: Visit,
        host: &mut dyn Host,
    ) -> Result<Option<u64>, Failure> {
        let mut parts = timeline.numbered_parts();
        match visit {
            Visit::FirstAfter(step) => parts.retain(|(before, part)| before + part.steps > step),
            Visit::Last => parts.reverse(),
        }
        self.travel(async |session| {
            for (before, part) in parts {
                let find = async |replay: &mut Replay| {
                    let stops = part.stops_on_line(replay, source, line);
                    part.visit(replay, &stops, timeline.by, before, visit).await
                };
                if let Some(step) = session.replay(part.entry, host, find).await? {
                    return Ok(Some(step));
                }
            }
            Ok(None)
        })
        .await
    }
}

impl CountedRun {
    fn stops_on_line(&self, replay: &Replay, source: &str, line: u32) -> Vec<bool> {
        let is_on_line = |pc| {
            let origin = replay.program.origin(pc);
            let span = origin.statement.unwrap_or(origin.span);
            let text = replay.program.sources.get(span.source);
            text.name == source && text.line_of(span.start) == line
        };
        (0..).zip(&self.marked).map(|(pc, &is_stop)| is_stop && is_on_line(pc)).collect()
    }

    async fn visit(
        &self,
        replay: &mut Replay<'_>,
        stops: &[bool],
        by: By,
        before: u64,
        visit: Visit,
    ) -> Replayed<Option<u64>> {
        if !stops.contains(&true) {
            return Ok(None);
        }
        // Stepping is slow, so it is kept to the stretches in which the line can have run.
        let tallies = replay.count(stops).await?;
        let mut stretches: Vec<_> = (0..self.milestones.len() - 1).collect();
        stretches.retain(|&index| {
            let (start, end) = (self.milestones[index], self.milestones[index + 1]);
            let earlier = tallies.partition_point(|it| it.moment.ticks < start.moment.ticks);
            let later = tallies.partition_point(|it| it.moment.ticks <= end.moment.ticks);
            let count = tallies[earlier.saturating_sub(1)].count;
            tallies.get(later).is_none_or(|it| it.count > count)
                && !matches!(visit, Visit::FirstAfter(step) if before + end.count + 2 <= step)
        });
        if visit == Visit::Last {
            stretches.reverse();
        }
        for index in stretches {
            let mut found = None;
            self.scan(replay, index..index + 1, |replay, passed| {
                let step = before + self.shown(replay, by, passed);
                if stops[replay.machine.pc() as usize] {
                    found = Some(step);
                    found.take_if(|_| matches!(visit, Visit::FirstAfter(after) if step <= after));
                }
                found.is_none() || visit == Visit::Last
            })
            .await?;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The first step of this run that shows what the next instruction does.
    pub(super) fn shown(&self, replay: &Replay, by: By, passed: u64) -> u64 {
        passed + 1 + u64::from(by.stops_before() && self.marked[replay.machine.pc() as usize])
    }

    /// Goes from one milestone to another for as long as `goes_on` says so. It is asked before
    /// each instruction and at the end, and is told how many stops have been passed.
    pub(super) async fn scan(
        &self,
        replay: &mut Replay<'_>,
        milestones: Range<usize>,
        mut goes_on: impl FnMut(&Replay, u64) -> bool,
    ) -> Replayed<()> {
        let (start, end) = (self.milestones[milestones.start], self.milestones[milestones.end]);
        let is_to_the_end = milestones.end + 1 == self.milestones.len();
        replay.restart();
        replay.run_to(start.moment).await?;
        let mut passed = start.count;
        while goes_on(replay, passed) && (is_to_the_end || replay.machine.moment() != end.moment) {
            passed += u64::from(self.marked[replay.machine.pc() as usize]);
            if !replay.step().await? {
                break;
            }
        }
        Ok(())
    }
}
