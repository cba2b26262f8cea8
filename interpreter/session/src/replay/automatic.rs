//! The pictures that nobody has to ask for: memory after a cell, and its fullest moment.

use stackbook_inspect::{Changes, Options};
use stackbook_ir::Op;
use stackbook_snapshot::Snapshot;

use super::Replayed;
use super::fullest::find_fullest;
use crate::history::Change;
use crate::{Failure, Host, Session};

/// A cell of more steps than this gets no automatic picture of its fullest moment.
const MOST_AUTOMATIC_STEPS: u64 = 10_000;
/// Nor does one that worked longer than this, so that it need not be replayed to count its steps.
const MOST_AUTOMATIC_TICKS: u64 = 20 * MOST_AUTOMATIC_STEPS;

#[derive(Clone, Debug, Default)]
pub struct Automatic {
    /// Memory now, with the changes marked, if the cell changed what lasts.
    pub after: Option<Snapshot>,
    /// Given if the cell called a function or opened a `let` scope, and was short.
    pub fullest: Option<Snapshot>,
    /// Whether the cell was a whole program.
    pub ran_main: bool,
    /// `after` shows the blocks that the cell made, so only calls counted towards `fullest`.
    pub shows_blocks_after: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StackMoment {
    Fault,
    Deepest,
}

impl Automatic {
    /// The one that matters more comes first: a program is best seen before it has tidied up.
    pub fn pictures(&self) -> [Option<&Snapshot>; 2] {
        let (after, fullest) = (self.after.as_ref(), self.fullest.as_ref());
        if self.ran_main { [fullest, after] } else { [after, fullest] }
    }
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
        let ran_main = records().any(|run| run.start.status.is_some());
        let heap_is_unchanged = records().all(|run| run.effect.leaves_heap_alone);
        let options = Options { heap_is_unchanged, ..Options::default() };
        let shows_blocks_after = has_changed && leaves_garbage && !ran_main;
        let counts_blocks = !shows_blocks_after;
        let fullest = if is_short && has_ended_well {
            let found = self.travel(async |it| {
                it.fullest(&runs, MOST_AUTOMATIC_STEPS, counts_blocks, options, host).await
            });
            found.await.unwrap_or_default()
        } else {
            None
        };
        // What a `let … in` leaves behind is shown better while it is still in use.
        let is_told_already = opens_scopes && fullest.is_some();
        let is_wanted = has_changed || (leaves_garbage && !is_told_already);
        let after =
            is_wanted.then(|| self.memory_since(runs[0], options)).filter(|it| !it.is_empty());
        Automatic { after, fullest, ran_main, shows_blocks_after }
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
                if let Some(snapshot) =
                    session.fullest(runs, u64::MAX, false, options, host).await?
                {
                    return Ok(Some((StackMoment::Deepest, snapshot)));
                }
            }
            Ok(None)
        })
        .await
    }

    /// Memory now, with what has changed since just before a history entry marked.
    fn memory_since(&mut self, entry: usize, options: Options) -> Snapshot {
        let capture = |session: &Session, options: Options| session.look().capture(&options);
        if entry + 1 == self.history.present()
            && let Some(delta) = self.history.entry(entry).change.delta()
        {
            return capture(self, Options { changes: Changes::Since(delta), ..options });
        }
        if !self.history.can_reach(&self.world, entry, 0) {
            return capture(self, Options::default());
        }
        let mut written = Vec::new();
        for later in (entry..self.history.present()).rev() {
            self.history.seek(&mut self.world, later + 1);
            let delta = self.history.entry(later).change.delta();
            written.extend(delta.iter().flat_map(|delta| self.look().first_changes(delta)));
        }
        self.history.seek(&mut self.world, entry);
        let before = capture(self, Options::default());
        self.history.return_to_present(&mut self.world);
        let (changes, written) = (Changes::After(&before), &written[..]);
        capture(self, Options { changes, written, ..Options::default() })
    }

    async fn fullest(
        &mut self,
        runs: &[usize],
        mut steps: u64,
        counts_blocks: bool,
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
                .replay(index, host, async |replay| {
                    find_fullest(replay, &mut steps, counts_blocks).await
                })
                .await?
            {
                _ if steps == 0 => return Ok(None),
                Some((fullness, moment)) if best.is_none_or(|(most, _, _)| fullness > most) => {
                    best = Some((fullness, index, moment));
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
