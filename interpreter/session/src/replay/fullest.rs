//! Finding the moment of a run at which most is live.

use std::collections::HashMap;

use stackbook_ir::{Op, Program};
use stackbook_machine::{Moment, Subject, Watch};

use super::{Replay, Replayed};

/// A block counts for this many calls, so that no deep recursion that frees a structure is fuller
/// than the structure was.
const BLOCK_WEIGHT: u64 = 2;
/// The blocks that a search may visit in all, to tell garbage from what is live.
const MOST_VISITS: u64 = 200_000;
/// Of a long stay, only the last so many ticks are stepped through.
const STEPPED_TICKS: u64 = 2000;

/// Calls and live blocks count before variables.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fullness {
    level: u64,
    variables: usize,
}

/// The last instant of a stay at the greatest fullness, when its values are filled in. That is the
/// first such stay if the run made no blocks, and else the last, by when they have been linked.
/// Each step by line uses up one of `steps`, and the search gives up when none is left.
pub(super) async fn find_fullest(
    replay: &mut Replay<'_>,
    steps: &mut u64,
    counts_blocks: bool,
) -> Replayed<Option<(Fullness, Moment)>> {
    let program = replay.program;
    let mut variables = VariableCounts::default();
    let mut heap = counts_blocks.then(|| LiveBlocks::new(replay));
    let is_long = replay.run.last_moment.ticks > 2 * STEPPED_TICKS;
    let (mut calls, last_tick) = match is_long && !counts_blocks && *steps == u64::MAX {
        true => skip_to_deepest(replay, &mut variables).await?,
        false => (0, u64::MAX),
    };
    let mut level = calls;
    let (mut best, mut moment) = (Fullness { level, variables: 0 }, None);
    let opens_scopes = replay.run.start.opens_scopes;
    // Whether this is the chosen stay at the greatest level, and at the most variables within it.
    let (mut is_staying, mut is_in_scope) = (opens_scopes || calls > 0, calls > 0);
    while !replay.is_over && *steps > 0 && replay.machine.moment().ticks <= last_tick {
        let pc = replay.machine.pc();
        let (op, origin) = (program.op(pc), program.origin(pc));
        let is_users = || !program.function(origin.function).built_in;
        let is_release = matches!(op, Op::Release) && is_users();
        *steps -= u64::from(is_release || (origin.statement.is_some() && is_users()));
        if is_staying && level == best.level && is_users() {
            let visible = variables.at(program, pc);
            // A function that goes on after a block has more to show than the block had.
            let goes_on = calls > 0 && origin.statement.is_some();
            is_in_scope =
                visible > best.variables || goes_on || (is_in_scope && visible == best.variables);
            if is_in_scope {
                (best.variables, moment) = (visible, Some(replay.machine.moment()));
            }
        }
        if is_release {
            is_staying = false;
            calls = calls.saturating_sub(1);
        }
        let has_entered = replay.step().await? && matches!(op, Op::Reserve) && is_users();
        calls += u64::from(has_entered && !replay.machine.has_reused_frame());
        let needed = best.level.saturating_sub(calls).div_ceil(BLOCK_WEIGHT);
        let blocks = heap.as_mut().map_or(0, |heap| heap.gained(replay, needed));
        let before = std::mem::replace(&mut level, calls + BLOCK_WEIGHT * blocks);
        let is_fullest = level > best.level || (level == best.level && blocks > 0);
        if level > before && is_fullest && (calls > 0 || opens_scopes) {
            (best, is_staying, is_in_scope) = (Fullness { level, variables: 0 }, true, true);
        } else if level < before {
            is_staying = false;
        }
    }
    Ok(moment.map(|moment| (best, moment)))
}

/// A part of a run.
#[derive(Clone, Copy)]
struct Stay {
    start: Moment,
    last_tick: u64,
}

/// Takes a replay to shortly before the end of its first stay at the most calls or, if it makes
/// none, at the most variables. Gives those calls, and the tick in which the stay ends.
async fn skip_to_deepest(
    replay: &mut Replay<'_>,
    variables: &mut VariableCounts,
) -> Replayed<(u64, u64)> {
    let (calls, mut stay) = first_stay_at_most_calls(replay).await?;
    if calls == 0 && replay.run.start.opens_scopes {
        replay.restart();
        stay = first_stay_at_most_variables(replay, variables).await?;
    }
    let Some(Stay { start, last_tick }) = stay else { return Ok((0, 0)) };
    replay.restart();
    replay.run_to(start).await?;
    let near_end = last_tick.saturating_sub(STEPPED_TICKS);
    replay.run_watched(&mut Watch::new(Subject::Nothing), near_end).await?;
    Ok((calls, last_tick))
}

async fn first_stay_at_most_calls(replay: &mut Replay<'_>) -> Replayed<(u64, Option<Stay>)> {
    let (mut watch, mut stay) = (Watch::new(Subject::Calls), None);
    watch.tally.deepest = 0;
    let last_tick = replay.run.last_moment.ticks;
    while replay.run_watched(&mut watch, u64::MAX).await? && replay.step_watched(&mut watch).await?
    {
        let (tally, now) = (&mut watch.tally, replay.machine.moment());
        if tally.depth > tally.deepest {
            (tally.deepest, tally.shallowest) = (tally.depth, tally.depth);
            stay = Some(Stay { start: now, last_tick });
        } else {
            tally.shallowest = i64::MIN;
            stay = stay.map(|stay| Stay { last_tick: now.ticks, ..stay });
        }
    }
    Ok((watch.tally.deepest as u64, stay))
}

async fn first_stay_at_most_variables(
    replay: &mut Replay<'_>,
    variables: &mut VariableCounts,
) -> Replayed<Option<Stay>> {
    let (program, last_tick) = (replay.program, replay.run.last_moment.ticks);
    let code = program.function(replay.run.start.function).code.clone();
    let (mut most, mut is_staying, mut stay) = (0, false, None);
    loop {
        let mut marked = vec![false; code.end as usize];
        for pc in code.clone() {
            let visible = variables.at(program, pc);
            marked[pc as usize] = visible > most || (is_staying && visible < most);
        }
        let is_marked = marked.contains(&true);
        let watch = &mut Watch::new(Subject::Breakpoints(marked));
        if !is_marked || !replay.run_watched(watch, u64::MAX).await? {
            return Ok(stay);
        }
        let (visible, now) = (variables.at(program, replay.machine.pc()), replay.machine.moment());
        (most, is_staying) = (most.max(visible), visible > most);
        stay = match is_staying {
            true => Some(Stay { start: now, last_tick }),
            false => stay.map(|stay| Stay { last_tick: now.ticks, ..stay }),
        };
    }
}

/// Counts the blocks that a run has made and can still reach.
struct LiveBlocks {
    at_start: u64,
    /// As they were when they were last counted.
    blocks: u64,
    garbage: u64,
    visits_left: u64,
}

impl LiveBlocks {
    fn new(replay: &Replay) -> LiveBlocks {
        let mut heap = LiveBlocks { at_start: 0, blocks: 0, garbage: 0, visits_left: MOST_VISITS };
        heap.at_start = heap.gained(replay, 0);
        heap
    }

    /// Garbage is looked for only when there are new blocks, and `needed` might be reached.
    fn gained(&mut self, replay: &Replay, needed: u64) -> u64 {
        let blocks = u64::from(replay.machine.memory.heap_blocks());
        let gained = |garbage: u64| blocks.saturating_sub(garbage + self.at_start);
        let may_be_wrong =
            if blocks > self.blocks { gained(self.garbage) >= needed } else { self.garbage > 0 };
        if blocks != self.blocks && may_be_wrong && self.visits_left > 0 {
            let reached = replay.look().count_reachable();
            self.visits_left = reached.map_or(0, |it| self.visits_left.saturating_sub(it + 1));
            self.garbage = reached.map_or(self.garbage, |reached| blocks.saturating_sub(reached));
        }
        self.blocks = blocks;
        gained(self.garbage)
    }
}

/// How many named variables are visible at each instruction, worked out a function at a time.
#[derive(Default)]
struct VariableCounts(HashMap<u32, Vec<usize>>);

impl VariableCounts {
    fn at(&mut self, program: &Program, pc: u32) -> usize {
        let function = program.function_at(pc);
        let start = function.code.start;
        let counts = self.0.entry(start).or_insert_with(|| {
            let mut changes = vec![0isize; function.code.len() + 1];
            let named = function.locals.iter().filter(|local| local.name.is_some());
            for local in named.filter(|local| local.declared < local.scope.end) {
                changes[(local.declared - start) as usize] += 1;
                changes[(local.scope.end.min(function.code.end) - start) as usize] -= 1;
            }
            let running_total = |count: &mut usize, change| {
                *count = count.saturating_add_signed(change);
                Some(*count)
            };
            changes.into_iter().scan(0, running_total).collect()
        });
        counts[(pc - start) as usize]
    }
}
