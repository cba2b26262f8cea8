//! The writes that gave a place its value.

use std::ops::Range;

use stackbook_inspect::Variable;
use stackbook_ir::{BlockId, Program, StaticId};
use stackbook_machine::{Block, Machine, Subject, Watch};
use stackbook_snapshot::Highlight;
use stackbook_source::{Language, Span};

use super::{Replay, Replayed, held_text};
use crate::evaluation::Wanted;
use crate::history::Change;
use crate::{Failure, Host, Session};

pub(super) const MOST_WRITES: usize = 20;
pub(super) const LONGEST_VALUE: usize = 60;

#[derive(Clone, Debug, Default)]
pub struct Why {
    /// What the place holds now.
    pub value: String,
    /// Newest first.
    pub writes: Vec<Write>,
    /// There are older writes than these, or cells too old to be replayed.
    pub more: bool,
}

#[derive(Clone, Debug)]
pub struct Write {
    /// The code that wrote. For a library function, that is its call.
    pub highlight: Highlight,
    /// The call that it happened in, such as `push(3)`. Absent at the top level of a cell.
    pub function: Option<String>,
    /// The cell that was running, which need not be the one that holds the code.
    pub cell: String,
    /// What the whole place held afterwards.
    pub value: String,
}

/// A place, and the block that it is a part of. Its address may once have been another's, and a
/// collector may have moved it.
pub(super) struct Watched {
    variable: Variable,
    id: BlockId,
    block: Block,
}

impl Session {
    pub async fn why(
        &mut self,
        language: Language,
        place: &str,
        host: &mut dyn Host,
    ) -> Result<Why, Failure> {
        let (value, watched) = self.work_out(language, place, Wanted::Place, |found| {
            let variable = found.variable.clone();
            let watched = found.owner.map(|(id, block)| Watched { variable, id, block });
            (held_text(found.look, &found.variable, LONGEST_VALUE), watched)
        })?;
        let mut why = Why { value, ..Why::default() };
        if let Some(watched) = watched {
            self.travel(async |session| session.find_writes(&watched, &mut why, host).await)
                .await?;
        }
        Ok(why)
    }

    async fn find_writes(
        &mut self,
        watched: &Watched,
        why: &mut Why,
        host: &mut dyn Host,
    ) -> Replayed<()> {
        for index in (0..self.history.present()).rev() {
            self.world.machine.rewind();
            if !self.history.can_reach(&self.world, index + 1, 0) {
                why.more = true;
                return Ok(());
            }
            self.history.seek(&mut self.world, index + 1);
            let (entry, memory) = (self.history.entry(index), &self.world.machine.memory);
            if matches!(entry.change, Change::World(_)) || !watched.exists(&self.world.machine) {
                return Ok(());
            }
            let address = watched.address(&self.world.machine).unwrap_or_default();
            let mut touched = entry.change.delta().into_iter().flat_map(|it| it.touched(memory));
            let is_touched = touched.any(|range| watched.overlaps(&self.world.machine, &range));
            let is_new =
                entry.change.delta().is_some_and(|it| it.block(memory, watched.id).is_none());
            drop(touched);
            if entry.run.is_some() && (is_touched || is_new) {
                // With nothing found yet, the replay's own refusal says why.
                if !why.writes.is_empty() && !self.history.can_replay(&self.world, index) {
                    why.more = true;
                    return Ok(());
                }
                // One more than fits shows whether there are more.
                let room = MOST_WRITES + 1 - why.writes.len();
                let writes = self
                    .replay(index, host, async |replay| {
                        watched.last_writes(replay, address, room).await
                    })
                    .await?;
                why.writes.extend(writes.into_iter().rev());
            }
            if why.writes.len() > MOST_WRITES {
                why.writes.truncate(MOST_WRITES);
                why.more = true;
                return Ok(());
            }
        }
        self.world.machine.rewind();
        if self.history.can_reach(&self.world, 0, 0) {
            self.history.seek(&mut self.world, 0);
        }
        why.more = watched.exists(&self.world.machine) && self.history.has_forgotten();
        Ok(())
    }
}

impl Watched {
    /// `None` unless the place is in a block that a collector looks after.
    pub(super) fn if_collected(machine: &Machine, variable: &Variable) -> Option<Watched> {
        let (id, &block) = machine.memory.blocks().find(|(_, it)| {
            it.live && it.kind.is_collected() && (it.start..it.end()).contains(&variable.address)
        })?;
        Some(Watched { variable: variable.clone(), id, block })
    }

    /// Where it is at another moment, if it exists then.
    pub(super) fn address(&self, machine: &Machine) -> Option<u32> {
        let identity =
            |it: &Block| (it.kind, it.number, Some(it.start).filter(|_| !it.kind.is_collected()));
        let then =
            machine.memory.block(self.id).filter(|it| identity(it) == identity(&self.block))?;
        Some(self.variable.address.wrapping_sub(self.block.start).wrapping_add(then.start))
    }

    fn exists(&self, machine: &Machine) -> bool {
        self.address(machine).is_some()
    }

    fn overlaps(&self, machine: &Machine, range: &Range<u32>) -> bool {
        self.address(machine).is_some_and(|start| {
            range.start < start.saturating_add(self.variable.size) && start < range.end
        })
    }

    /// The last `count` writes of one run, oldest first. The place is at `address` when it ends.
    async fn last_writes(
        &self,
        replay: &mut Replay<'_>,
        address: u32,
        count: usize,
    ) -> Replayed<Vec<Write>> {
        let program = replay.program;
        let mut watch = Watch::new(Subject::Writes {
            addresses: address..address.saturating_add(self.variable.size),
            block: self.id,
            offset: self.variable.address.wrapping_sub(self.block.start),
        });
        replay.run_watched(&mut watch, u64::MAX).await?;
        let total = std::mem::take(&mut watch.tally.count);

        replay.machine.rewind();
        let is_new = !self.exists(replay.machine);
        replay.restart();
        let mut writes = Vec::new();
        let is_set = replay.machine.memory.read(self.variable.address, 1).is_initialized();
        let is_dynamic = self.variable.ty == stackbook_ir::TypeId::DYNAMIC;
        if is_new && self.exists(replay.machine) && is_set && !is_dynamic && total < count as i64 {
            // Static data has its first value before any code runs.
            let span = program.static_(StaticId(self.block.number)).span;
            writes.push(self.write(replay, span, None));
        }
        for number in (total - count as i64).max(0) + 1..=total {
            watch.tally.most = number;
            replay.run_watched(&mut watch, u64::MAX).await?;
            // The earliest may have been to another block at the same address.
            if self.exists(replay.machine) {
                let (site, next) = (replay.machine.site(program), replay.machine.pc());
                let writer = if site == next { next.saturating_sub(1) } else { site };
                writes.push(self.write(
                    replay,
                    program.origin(writer).span,
                    users_call(replay, program),
                ));
            }
        }
        Ok(writes)
    }

    fn write(&self, replay: &Replay, span: Span, function: Option<String>) -> Write {
        let program = replay.program;
        let cell = program.function(replay.run.start.function).span.source;
        let mut variable = self.variable.clone();
        variable.address = self.address(replay.machine).unwrap_or(variable.address);
        Write {
            highlight: Highlight::new(&program.sources, span),
            function,
            cell: program.sources.get(cell).name.clone(),
            value: held_text(replay.look(), &variable, LONGEST_VALUE),
        }
    }
}

fn users_call(replay: &Replay, program: &Program) -> Option<String> {
    let mut frames = replay.machine.frames(program);
    let frame = frames.find(|frame| !program.function(frame.function).built_in)?;
    (!program.function(frame.function).is_cell).then(|| replay.look().title(frame))
}
