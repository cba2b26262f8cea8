//! The changes that cells made, each of which can be crossed in either direction.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use stackbook_ir::Program;
use stackbook_machine::Delta;
use stackbook_source::SourceId;

use crate::Limits;
use crate::record::Run;
use crate::world::{Names, Trimmed, World};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Undone {
    /// The names of the cells that were undone, newest first.
    pub cells: Vec<String>,
    /// Fewer were undone than asked for, because older checkpoints had been dropped.
    pub out_of_budget: bool,
}

#[derive(Default)]
pub(crate) struct History {
    limits: Limits,
    entries: VecDeque<Entry>,
    /// How many entries have happened. Any others are of a cell that was tried and taken back.
    present: usize,
    /// How many entries lie behind the world. It differs from `present` only during a replay.
    position: usize,
    /// The program as the tried cell left it.
    tried: Option<Rc<Program>>,
    /// Of the entries that have happened.
    bytes: usize,
    has_forgotten: bool,
    cell: Cell,
    /// What the current cell has undone, in order. It comes back if that cell is taken back.
    undone: Vec<Shelved>,
}

/// Entries that were undone together, oldest first, each with the names that it left.
struct Shelved {
    entries: Vec<(Entry, Names)>,
    trimmed: Trimmed,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// Cells that recorded nothing take no number.
    number: u64,
    source: Option<SourceId>,
}

pub(crate) struct Entry {
    pub change: Change,
    pub run: Option<Run>,
    /// Whether the user would say that anything changed.
    matters: bool,
    cell: Cell,
    bytes: usize,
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
        let number = self.entries.back().map_or(0, |newest| newest.cell.number + 1);
        self.cell = Cell { number, source: None };
        self.undone.clear();
    }

    /// Does nothing if the current cell has a name.
    pub fn name_cell(&mut self, source: SourceId) {
        self.cell.source.get_or_insert(source);
    }

    /// Adds a change that the current cell has just made.
    pub fn record(&mut self, change: Change, run: Option<Run>, matters: bool) {
        self.forget_tried();
        let bytes = match &change {
            Change::World(world) => world.bytes(),
            memory => memory.delta().map_or(0, Delta::bytes),
        } + run.as_ref().map_or(0, |run| run.log.bytes());
        self.entries.push_back(Entry { change, run, matters, cell: self.cell, bytes });
        self.bytes += bytes;
        while let Some(oldest) = self.entries.front().map(|entry| entry.cell.number)
            && oldest != self.cell.number
            && (self.bytes > self.limits.history_bytes
                || self.cell.number - oldest >= self.limits.history_cells)
        {
            let count = self.entries.iter().take_while(|it| it.cell.number == oldest).count();
            for entry in self.entries.drain(..count) {
                self.bytes -= entry.bytes;
                self.has_forgotten |= entry.matters;
            }
        }
        (self.present, self.position) = (self.entries.len(), self.entries.len());
    }

    /// Puts the world back before the last `count` cells that changed it.
    pub fn undo(&mut self, world: &mut World, count: usize) -> Undone {
        let (mut cells, mut target) = (Vec::new(), self.present);
        let mut next = self.present.checked_sub(1);
        while let Some(newest) = next.filter(|_| cells.len() < count) {
            let entries = self.cell_ending_at(newest);
            if self.entries.range(entries.clone()).any(|entry| entry.matters) {
                let source = self.entries[newest].cell.source;
                let name = source.map(|id| world.program.sources.get(id).name.clone());
                cells.push(name.unwrap_or_else(|| "a command".into()));
                target = entries.start;
            }
            next = entries.start.checked_sub(1);
        }
        // The current cell's own changes never come back.
        self.go_back(world, target.max(self.current_cell().start));
        self.forget_tried();
        let (names, trimmed) = self.go_back(world, target);
        let entries = self.entries.drain(target..).zip(names.into_iter().rev()).collect();
        self.undone.push(Shelved { entries, trimmed });
        Undone { out_of_budget: cells.len() < count && self.has_forgotten, cells }
    }

    /// Puts the world back before the current cell, which can still be replayed if it was `tried`.
    pub fn take_back_cell(&mut self, world: &mut World, tried: bool) {
        self.return_to_present(world);
        let entries = self.current_cell();
        if entries.is_empty() && self.undone.is_empty() {
            world.trim();
            return;
        }
        let keeps_world = self.entries.range(entries.clone()).all(|it| it.change.delta().is_some());
        let can_replay = tried && keeps_world && self.undone.is_empty();
        self.tried = can_replay.then(|| Rc::new(world.program.clone()));
        self.go_back(world, entries.start);
        if self.tried.is_none() {
            self.forget_tried();
        }
        while let Some(shelved) = self.undone.pop() {
            self.redo(world, shelved);
        }
    }

    /// Moves the world to just before an entry. Only its machine is to be trusted there: the
    /// program and the names stay those of the present, which hold all the older code.
    pub fn seek(&mut self, world: &mut World, index: usize) {
        world.machine.rewind();
        while self.position != index {
            let crossed = if self.position < index { self.position } else { self.position - 1 };
            self.entries[crossed].change.cross(world);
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

    /// Makes an earlier state the present. Gives the names that each entry had left, newest first.
    fn go_back(&mut self, world: &mut World, target: usize) -> (Vec<Names>, Trimmed) {
        let mut names = Vec::new();
        for index in (target..self.present).rev() {
            names.push(world.names.clone());
            self.seek(world, index);
            let entry = &self.entries[index];
            if let Change::Memory { names_before, .. } = &entry.change {
                world.names = names_before.clone();
            }
            self.bytes -= entry.bytes;
        }
        self.present = target;
        (names, world.trim())
    }

    fn redo(&mut self, world: &mut World, shelved: Shelved) {
        world.restore(shelved.trimmed);
        for (entry, names) in shelved.entries {
            self.bytes += entry.bytes;
            self.entries.push_back(entry);
            self.present += 1;
            self.return_to_present(world);
            world.names = names;
        }
    }

    fn forget_tried(&mut self) {
        self.entries.truncate(self.present);
        self.tried = None;
    }
}
