//! The pictures that nobody has to ask for: memory after a cell, and its deepest moment.

use std::collections::HashMap;

use stackbook_inspect::{Changes, Inspector, Options};
use stackbook_ir::{Op, Program};
use stackbook_machine::Moment;
use stackbook_snapshot::Snapshot;

use super::{Replay, Replayed};
use crate::history::Change;
use crate::{Failure, Host, Session};

/// A cell of more steps than this gets no automatic picture of its deepest moment.
const MOST_AUTOMATIC_STEPS: u64 = 10_000;
/// Nor does one that worked longer than this, so that it need not be replayed to count its steps.
const MOST_AUTOMATIC_TICKS: u64 = 20 * MOST_AUTOMATIC_STEPS;

#[derive(Clone, Debug, Default)]
pub struct Automatic {
    /// Memory now, with the changes marked, if the cell changed what lasts.
    pub after: Option<Snapshot>,
    /// Given if the cell called a function or opened a `let` scope, and was short.
    pub deepest: Option<Snapshot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StackMoment {
    Fault,
    Deepest,
}

/// Calls count before variables.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Depth {
    calls: u64,
    variables: usize,
}

impl Session {
    /// What to draw for the current cell.
    pub async fn automatic_picture(&mut self, host: &mut dyn Host) -> Automatic {
        let cell = self.history.current_cell();
        let is_world =
            |&index: &usize| matches!(self.history.entry(index).change, Change::World(_));
        let since = cell.clone().rfind(is_world).map_or(cell.start, |index| index + 1);
        let runs = self.history.runs_among(since..cell.end);
        let records = || runs.iter().filter_map(|&index| self.history.entry(index).run.as_ref());

        let is_short =
            records().map(|run| run.last_moment.ticks).sum::<u64>() <= MOST_AUTOMATIC_TICKS;
        let has_ended_well = records().all(|run| run.ending.fault().is_none());
        let has_changed = records().any(|run| run.effect.changes_lasting_memory);
        let leaves_garbage = records().any(|run| run.effect.changes_heap_blocks);
        let opens_scopes = records().any(|run| run.start.opens_scopes);
        let heap_is_unchanged = records().all(|run| run.effect.leaves_heap_alone);
        let options = Options { heap_is_unchanged, ..Options::default() };
        let deepest = if is_short && has_ended_well {
            let found = self
                .travel(async |it| it.deepest(&runs, MOST_AUTOMATIC_STEPS, options, host).await);
            found.await.unwrap_or_default()
        } else {
            None
        };
        // What a `let … in` leaves behind is shown better while it is still in use.
        let is_told_already = opens_scopes && deepest.is_some();
        let is_wanted = has_changed || (leaves_garbage && !is_told_already);
        let after =
            is_wanted.then(|| self.memory_since(runs[0], options)).filter(|it| !it.is_empty());
        Automatic { after, deepest }
    }

    /// The frames of the last cell that had any: at its fault, or else at its deepest moment.
    pub async fn last_stack(
        &mut self,
        host: &mut dyn Host,
    ) -> Result<Option<(StackMoment, Snapshot)>, Failure> {
        let cells = self.history.runs_by_cell();
        self.travel(async |session| {
            for runs in &cells {
                let last = runs[runs.len() - 1];
                if session.history.entry(last).run.iter().any(|run| run.ending.fault().is_some()) {
                    let snapshot = session
                        .replay(last, host, async |replay| {
                            replay.run_to_end().await?;
                            let fault = replay.run.ending.fault();
                            Ok(replay.look().capture(&Options {
                                fault,
                                stack_only: true,
                                ..Options::default()
                            }))
                        })
                        .await?;
                    if !snapshot.is_empty() {
                        return Ok(Some((StackMoment::Fault, snapshot)));
                    }
                }
                let options = Options { stack_only: true, ..Options::default() };
                if let Some(snapshot) = session.deepest(runs, u64::MAX, options, host).await? {
                    return Ok(Some((StackMoment::Deepest, snapshot)));
                }
            }
            Ok(None)
        })
        .await
    }

    /// Memory now, with what has changed since just before a history entry marked.
    fn memory_since(&mut self, entry: usize, options: Options) -> Snapshot {
        let capture = |session: &Session, options: Options| {
            Inspector::new(session.program(), session.machine()).capture(&options)
        };
        if entry + 1 == self.history.present()
            && let Some(delta) = self.history.entry(entry).change.delta()
        {
            return capture(self, Options { changes: Changes::Since(delta), ..options });
        }
        self.history.seek(&mut self.world, entry);
        let before = capture(self, Options::default());
        self.history.return_to_present(&mut self.world);
        capture(self, Options { changes: Changes::After(&before), ..Options::default() })
    }

    async fn deepest(
        &mut self,
        runs: &[usize],
        mut steps: u64,
        options: Options<'_>,
        host: &mut dyn Host,
    ) -> Replayed<Option<Snapshot>> {
        let mut best = None;
        for &index in runs {
            let tried = self.history.program_of(index);
            let program = tried.as_deref().unwrap_or(self.program());
            let may_go_deep = self.history.entry(index).run.iter().any(|run| {
                let mut code = program.function(run.start.function).code.clone();
                run.start.opens_scopes || code.any(|pc| matches!(program.op(pc), Op::Call(_)))
            });
            if !may_go_deep {
                continue;
            }
            match self
                .replay(index, host, async |replay| find_deepest(replay, &mut steps).await)
                .await?
            {
                _ if steps == 0 => return Ok(None),
                Some((depth, moment)) if best.is_none_or(|(most, _, _)| depth > most) => {
                    best = Some((depth, index, moment));
                }
                _ => {}
            }
        }
        let Some((_, index, moment)) = best else { return Ok(None) };
        self.replay(index, host, async |replay| {
            replay.run_to(moment).await?;
            Ok(Some(replay.look().capture(&options)))
        })
        .await
    }
}

/// The last instant of the first stay at the greatest depth, when its values are filled in. Each
/// step by line uses up one of `steps`, and the search gives up when none is left.
async fn find_deepest(
    replay: &mut Replay<'_>,
    steps: &mut u64,
) -> Replayed<Option<(Depth, Moment)>> {
    let program = replay.program;
    let mut variables = VariableCounts::default();
    let (mut best, mut moment) = (Depth::default(), None);
    let mut calls = 0u64;
    // Whether this is the first stay at the greatest depth of calls, and of variables within it.
    let (mut is_in_call, mut is_in_scope) = (replay.run.start.opens_scopes, false);
    while !replay.is_over && *steps > 0 {
        let pc = replay.machine.pc();
        let (op, origin) = (program.op(pc), program.origin(pc));
        let is_users = || !program.function(origin.function).built_in;
        let is_release = matches!(op, Op::Release) && is_users();
        *steps -= u64::from(is_release || (origin.statement.is_some() && is_users()));
        if is_in_call && calls == best.calls && is_users() {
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
            is_in_call = false;
            calls = calls.saturating_sub(1);
        }
        if replay.step().await? && matches!(op, Op::Reserve) && is_users() {
            calls += 1;
            if calls > best.calls {
                (best, is_in_call, is_in_scope) = (Depth { calls, variables: 0 }, true, true);
            }
        }
    }
    Ok(moment.map(|moment| (best, moment)))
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
