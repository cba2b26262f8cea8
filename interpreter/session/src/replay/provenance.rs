//! The writes behind a value at some step. Unlike [`Session::why`], this reaches into frames.

use std::collections::VecDeque;
use std::ops::Range;

use stackbook_inspect::Variable;
use stackbook_ir::Op;
use stackbook_machine::{Frame, Segment};
use stackbook_snapshot::Highlight;

use super::trace::CountedRun;
use super::why::{LONGEST_VALUE, MOST_WRITES, Watched};
use super::{By, Replay, Replayed, Timeline, held_text};
use crate::{Failure, Host, Session};

#[derive(Clone, Debug)]
pub struct Provenance {
    /// Such as `count`, `row[2]` or `H1.next`.
    pub name: String,
    pub value: String,
    /// Newest first, back to when the place last held nothing.
    pub writes: Vec<TimedWrite>,
    pub more: bool,
}

#[derive(Clone, Debug)]
pub struct TimedWrite {
    /// The first step that shows it.
    pub step: u64,
    pub highlight: Highlight,
    pub value: String,
}

/// A search backwards from a step.
struct Search {
    /// At the address that it has at the moment being looked at.
    variable: Variable,
    /// Given if a collector may have moved it.
    watched: Option<Watched>,
    /// The frame that it lies in. Earlier calls may have had the same place.
    frame: Option<Frame>,
    by: By,
    step: u64,
    writes: Vec<TimedWrite>,
    has_reached_birth: bool,
}

impl Session {
    /// Nothing if no variable, field or element lies at these addresses at that step.
    pub async fn provenance(
        &mut self,
        timeline: &Timeline,
        step: u64,
        addresses: Range<u32>,
        host: &mut dyn Host,
    ) -> Result<Option<Provenance>, Failure> {
        let mut parts = timeline.numbered_parts();
        parts.retain(|&(before, _)| before < step);
        let (Some(&(before, part)), by) = (parts.last(), timeline.by) else { return Ok(None) };
        self.travel(async |session| {
            let find = async |replay: &mut Replay| {
                let end = part.milestone_after(step - before);
                let is_earlier = |it: &Replay, passed| before + part.shown(it, by, passed) <= step;
                part.scan(replay, end - 1..end, is_earlier).await?;
                let found = replay.look().place_at(addresses.start, addresses.len() as u32);
                Ok(found.map(|it| {
                    let value = held_text(replay.look(), &it, LONGEST_VALUE);
                    (value, frame_of(replay, &it), Watched::if_collected(replay.machine, &it), it)
                }))
            };
            let Some((value, frame, watched, variable)) =
                session.replay(part.entry, host, find).await?
            else {
                return Ok(None);
            };
            let name = variable.name.clone();
            let mut search = Search {
                variable,
                watched,
                frame,
                by,
                step,
                writes: Vec::new(),
                has_reached_birth: false,
            };
            while let Some((before, part)) = parts.pop().filter(|_| !search.is_done()) {
                let go_back = async |replay: &mut Replay| search.run(replay, before, part).await;
                session.replay(part.entry, host, go_back).await?;
            }
            let more = search.writes.len() > MOST_WRITES;
            search.writes.truncate(MOST_WRITES);
            Ok(Some(Provenance { name, value, writes: search.writes, more }))
        })
        .await
    }
}

impl CountedRun {
    /// The milestone that ends the stretch in which a step of this run lies.
    fn milestone_after(&self, step: u64) -> usize {
        self.milestones[..self.milestones.len() - 1].partition_point(|it| it.count < step)
    }
}

impl Search {
    fn is_done(&self) -> bool {
        self.has_reached_birth || self.writes.len() > MOST_WRITES
    }

    /// Stepping is slow, so it goes back through ever more stretches only until it has enough.
    async fn run(
        &mut self,
        replay: &mut Replay<'_>,
        before: u64,
        part: &CountedRun,
    ) -> Replayed<()> {
        let (mut end, mut batch) = (part.milestone_after(self.step - before), 2_usize);
        while end > 0 && !self.is_done() {
            let start = end.saturating_sub(batch);
            let (mut found, mut last, mut has_returned) = (VecDeque::new(), None, false);
            part.scan(replay, start..end, |replay, passed| {
                if let Some((site, step)) = last {
                    self.note_write(replay, site, step, &mut found);
                }
                if std::mem::replace(&mut has_returned, self.is_returning(replay)) {
                    self.has_reached_birth = true;
                    found.clear();
                }
                let step = before + part.shown(replay, self.by, passed);
                last = Some((writer(replay), step));
                step <= self.step
            })
            .await?;
            self.writes.extend(found);
            (end, batch) = (start, batch.saturating_mul(16));
        }
        Ok(())
    }

    fn is_returning(&self, &Replay { ref machine, program, .. }: &Replay) -> bool {
        let innermost = || machine.frames(program).next();
        matches!(program.op(machine.pc()), Op::Return { .. })
            && self.frame.is_some_and(|own| innermost().is_some_and(|it| it.fp == own.fp))
    }

    fn note_write(
        &mut self,
        replay: &Replay,
        site: u32,
        step: u64,
        newest_first: &mut VecDeque<TimedWrite>,
    ) {
        if let Some(watched) = &self.watched {
            // Before its block exists, it is at an address that holds nothing.
            self.variable.address = watched.address(replay.machine).unwrap_or(0);
        }
        let (machine, place) = (&replay.machine, self.variable.addresses());
        let overlaps = |it: &Range<u32>| it.start < place.end && place.start < it.end;
        if !machine.memory.read(place.start, 1).is_initialized() {
            self.has_reached_birth = true;
            newest_first.clear();
        } else if machine.writes().iter().any(overlaps) {
            let span = replay.program.origin(site).span;
            let highlight = Highlight::new(&replay.program.sources, span);
            let value = held_text(replay.look(), &self.variable, LONGEST_VALUE);
            newest_first.truncate(MOST_WRITES);
            newest_first.push_front(TimedWrite { step, highlight, value });
        }
    }
}

/// The instruction to name for what the next one writes. The prologue only stores a call's arguments.
fn writer(&Replay { ref machine, program, .. }: &Replay) -> u32 {
    let site = machine.site(program);
    let caller = matches!(program.op(site), Op::Reserve).then(|| machine.frames(program).nth(1));
    caller.flatten().map_or(site, |caller| caller.pc)
}

fn frame_of(replay: &Replay, place: &Variable) -> Option<Frame> {
    let holds = |it: &Variable| it.addresses().contains(&place.address);
    let mut frames = replay.machine.frames(replay.program);
    let is_on_stack = Segment::of(place.address) == Segment::Stack;
    is_on_stack.then(|| frames.find(|&it| replay.look().variables(it).iter().any(holds)))?
}
