//! The changes that cells made, each of which can be crossed in either direction.

mod undoing;

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use stackbook_ir::Program;
use stackbook_machine::Delta;
use stackbook_source::SourceId;

pub use self::undoing::Undone;
use self::undoing::{Move, Shelf};
use crate::Limits;
use crate::record::Run;
use crate::world::{Names, World};

#[derive(Default)]
pub(crate) struct History {
    pub limits: Limits,
    entries: VecDeque<Entry>,
    /// How many entries have happened. Any others are of a cell that was tried and taken back.
    present: usize,
    /// How many entries lie behind the world. It differs from `present` only during a replay.
    position: usize,
    /// The program as the tried cell left it.
    tried: Option<Rc<Program>>,
    /// How many entries have been dropped from the front.
    dropped: usize,
    has_forgotten: bool,
    /// What has been undone and can be redone, the next to be redone last.
    shelves: Vec<Shelf>,
    /// The outermost cell's undoing and redoing, which is reversed if that cell is taken back.
    moves: Vec<Move>,
    /// They differ while a cell loads a file that has cells of its own.
    cell: Cell,
    outermost: Cell,
    /// Something that the outermost cell did can no longer be taken back.
    is_outermost_cut: bool,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// Cells that recorded nothing take no number.
    number: u64,
    source: Option<SourceId>,
    /// How many moves came before it.
    moves: usize,
}

pub(crate) struct Entry {
    pub change: Change,
    pub run: Option<Run>,
    /// Whether the user would say that anything changed.
    matters: bool,
    cell: Cell,
    /// Of its change, as it lies now and as it was recorded.
    bytes: usize,
    journal_bytes: usize,
}

/// What lies on the other side of an entry.
pub(crate) enum Change {
    /// The delta is absent only while it is being applied. The names are always the earlier ones.
    Memory {
        delta: Option<Box<Delta>>,
        names_before: Names,
    },
    World(Box<World>),
}

impl Entry {
    fn bytes(&self) -> usize {
        self.bytes + self.run.as_ref().map_or(0, |run| run.log.bytes())
    }
}

impl Change {
    pub fn memory(delta: Delta, names_before: Names) -> Change {
        Change::Memory { delta: Some(Box::new(delta)), names_before }
    }

    pub fn delta(&self) -> Option<&Delta> {
        match self {
            Change::Memory { delta, .. } => delta.as_deref(),
            Change::World(_) => None,
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Change::World(world) => world.bytes(),
            memory => memory.delta().map_or(0, Delta::bytes),
        }
    }

    /// Goes back across it for good, which needs no memory.
    fn revert(&mut self, world: &mut World) {
        match self {
            Change::Memory { delta, .. } => {
                delta.take().into_iter().for_each(|it| world.machine.revert(*it))
            }
            Change::World(other) => world.exchange(other),
        }
    }

    fn cross(&mut self, world: &mut World) {
        match self {
            Change::Memory { delta, .. } => {
                *delta = delta.take().map(|delta| Box::new(world.machine.apply(*delta)));
            }
            Change::World(other) => world.exchange(other),
        }
    }
}

impl History {
    pub fn new(limits: Limits) -> History {
        History { limits, ..History::default() }
    }

    pub fn begin_cell(&mut self) {
        self.moves.clear();
        if !self.can_redo() {
            self.shelves.clear();
        }
        self.begin_inner_cell();
        (self.outermost, self.is_outermost_cut) = (self.cell, false);
    }

    pub fn begin_inner_cell(&mut self) {
        let newest = self.shelves.iter().map(Shelf::cell_number);
        let newest = newest.chain(self.entries.back().map(|entry| entry.cell.number)).max();
        let number = newest.map_or(0, |newest| newest + 1).max(self.cell.number);
        self.cell = Cell { number, source: None, moves: self.moves.len() };
    }

    /// Does nothing if the current cell has a name.
    pub fn name_cell(&mut self, source: SourceId) {
        self.cell.source.get_or_insert(source);
    }

    /// Adds a change that the current cell has just made.
    pub fn record(&mut self, change: Change, run: Option<Run>, matters: bool) {
        self.forget_tried();
        let bytes = change.bytes();
        self.entries.push_back(Entry {
            change,
            run,
            matters,
            cell: self.cell,
            bytes,
            journal_bytes: bytes,
        });
        (self.present, self.position) = (self.entries.len(), self.entries.len());
        self.shrink_to(self.limits.history_bytes);
    }

    /// About how much of the host's memory it takes.
    pub fn bytes(&self) -> usize {
        let shelved = self.shelves.iter().flat_map(Shelf::entries);
        self.entries.iter().chain(shelved).map(Entry::bytes).sum()
    }

    /// Drops what has been undone and then the oldest cells, but nothing of the current cell.
    pub fn shrink_to(&mut self, most_bytes: usize) {
        self.forget_tried();
        if self.bytes() > most_bytes && self.moves.is_empty() {
            self.shelves.clear();
        }
        while let Some(oldest) = self.entries.front().map(|entry| entry.cell.number)
            && oldest != self.cell.number
            && (self.bytes() > most_bytes || self.cell.number - oldest >= self.limits.history_cells)
        {
            let count = self.entries.iter().take_while(|it| it.cell.number == oldest).count();
            self.drop_oldest(count);
        }
    }

    /// Drops every checkpoint, those of the current cell too.
    pub fn forget_all(&mut self) {
        self.forget_tried();
        self.forget_undone();
        self.drop_oldest(self.entries.len());
    }

    /// In place of recording a change that has no checkpoint. There is no way back across it.
    pub fn record_gap(&mut self) {
        self.forget_all();
        (self.has_forgotten, self.is_outermost_cut) = (true, true);
    }

    pub fn current_cell_bytes(&self) -> usize {
        self.entries.range(self.current_cell()).map(Entry::bytes).sum()
    }

    /// Whether there is room to go to just before an entry and back, and also for `more`.
    pub fn can_reach(&self, world: &World, index: usize, more: usize) -> bool {
        let crossed = self.entries.range(index.min(self.position)..self.position);
        let deltas = crossed.filter_map(|entry| entry.change.delta());
        let (lasting, passing) = deltas.fold((0, 0), |(lasting, passing), delta| {
            (lasting + delta.bytes_to_cross(), delta.bytes().max(passing))
        });
        // Small cells can be undone and replayed however full memory is.
        const ALWAYS_SPARE: usize = 4 << 20;
        let needed = lasting + passing.max(more);
        needed <= ALWAYS_SPARE || needed <= self.spare(&world.machine, &world.program)
    }

    /// Whether there is room to run an entry again.
    pub fn can_replay(&self, world: &World, index: usize) -> bool {
        let entry = &self.entries[index];
        let growth = entry.change.delta().map_or(0, Delta::growth);
        self.can_reach(world, index, growth + entry.journal_bytes)
    }

    fn drop_oldest(&mut self, count: usize) {
        for entry in self.entries.drain(..count) {
            self.has_forgotten |= entry.matters;
            self.is_outermost_cut |= entry.cell.number >= self.outermost.number;
        }
        self.dropped += count;
        if self.shelves.last().is_some_and(|shelf| shelf.starts_before(self.dropped)) {
            self.forget_undone();
        }
        (self.present, self.position) = (self.entries.len(), self.entries.len());
    }

    /// Moves the world to just before an entry. Only its machine is to be trusted there: the
    /// program and the names stay those of the present, which hold all the older code.
    pub fn seek(&mut self, world: &mut World, index: usize) {
        if world.machine.has_abandoned_journal() {
            // A run was cut short, by a panic or by its host, in a state that cannot be left.
            world.exchange(&mut World::new(world.program.layout, world.machine.settings));
            world.machine.settings.unchecked = false;
            world.machine.seal();
            return self.record_gap();
        }
        world.machine.rewind();
        while self.position != index {
            let crossed = if self.position < index { self.position } else { self.position - 1 };
            let entry = &mut self.entries[crossed];
            entry.change.cross(world);
            entry.bytes = entry.change.bytes();
            self.position = if self.position < index { crossed + 1 } else { crossed };
        }
    }

    pub fn return_to_present(&mut self, world: &mut World) {
        self.seek(world, self.present);
    }

    pub fn entry(&self, index: usize) -> &Entry {
        &self.entries[index]
    }

    pub fn present(&self) -> usize {
        self.present
    }

    /// Whether changes have been dropped to stay within the budget.
    pub fn has_forgotten(&self) -> bool {
        self.has_forgotten
    }

    /// The program that an entry ran, if the world's own no longer holds it.
    pub fn program_of(&self, index: usize) -> Option<Rc<Program>> {
        self.tried.clone().filter(|_| index >= self.present)
    }

    pub fn current_cell(&self) -> Range<usize> {
        match self.present.checked_sub(1) {
            Some(newest) if self.entries[newest].cell.number == self.cell.number => {
                self.cell_ending_at(newest)
            }
            _ => self.present..self.present,
        }
    }

    /// The entries that hold the runs of the last cell that ran code.
    pub fn last_runs(&self) -> Vec<usize> {
        let newest = self.entries.iter().rposition(|entry| entry.run.is_some());
        self.runs_among(newest.map_or(0..0, |newest| self.cell_ending_at(newest)))
    }

    /// The entries that hold runs, by cell, from the newest cell back to the last change of world.
    pub fn runs_by_cell(&self) -> Vec<Vec<usize>> {
        let is_world = |entry: &Entry| matches!(entry.change, Change::World(_));
        let oldest = self.entries.iter().rposition(is_world).map_or(0, |index| index + 1);
        let runs = self.runs_among(oldest..self.entries.len());
        let cell = |&index: &usize| self.entries[index].cell.number;
        runs.chunk_by(|a, b| cell(a) == cell(b)).rev().map(<[usize]>::to_vec).collect()
    }

    pub fn runs_among(&self, entries: Range<usize>) -> Vec<usize> {
        entries.filter(|&index| self.entries[index].run.is_some()).collect()
    }

    fn cell_ending_at(&self, newest: usize) -> Range<usize> {
        let number = self.entries[newest].cell.number;
        let earlier = self.entries.range(..newest).rev();
        newest - earlier.take_while(|entry| entry.cell.number == number).count()..newest + 1
    }

    fn forget_tried(&mut self) {
        self.entries.truncate(self.present);
        self.tried = None;
    }
}
