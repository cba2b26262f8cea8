//! Undoing cells, redoing them, and taking back the cell that is running.

use std::ops::Range;
use std::rc::Rc;

use super::{Cell, Change, Entry, History};
use crate::world::{Names, Trimmed, World};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Undone {
    /// The names of the cells that were undone, newest first.
    pub cells: Vec<String>,
    /// The cells after the last of those that ran code but changed nothing, newest first.
    pub passed_over: Vec<String>,
    /// Fewer were undone than asked for, because older checkpoints had been dropped.
    pub out_of_budget: bool,
}

/// A cell that was undone, with the later ones that changed nothing.
pub(super) struct Shelf {
    /// Where its entries were, counting those that have been dropped.
    start: usize,
    /// Oldest first, each with the names that it left.
    entries: Vec<(Entry, Names)>,
    trimmed: Trimmed,
}

pub(super) enum Move {
    Undid,
    /// Where the entries came back to, counting those that have been dropped.
    Redid(Range<usize>),
}

impl Shelf {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().map(|(entry, _)| entry)
    }

    pub fn starts_before(&self, place: usize) -> bool {
        self.start < place
    }

    pub fn cell_number(&self) -> u64 {
        self.entries.last().map_or(0, |(entry, _)| entry.cell.number)
    }
}

impl History {
    /// Puts the world back before the last `count` cells that changed it.
    pub fn undo(&mut self, world: &mut World, count: usize) -> Undone {
        let mut undone = Undone::default();
        while undone.cells.len() < count {
            let last_change = self.entries.range(..self.present).rposition(|it| it.matters);
            let Some(index) = last_change else {
                undone.out_of_budget = self.has_forgotten;
                break;
            };
            let changer = self.entries[index].cell;
            let mut idle: Vec<Cell> = (self.entries.range(index..self.present).rev())
                .filter(|entry| entry.run.is_some())
                .map(|entry| entry.cell)
                .filter(|cell| ![changer.number, self.cell.number].contains(&cell.number))
                .collect();
            idle.dedup_by_key(|cell| cell.number);
            undone.passed_over.extend(idle.into_iter().map(|cell| cell.name(world)));
            undone.cells.push(changer.name(world));
            if self.shelve(world, self.cell_ending_at(index).start) {
                self.moves.push(Move::Undid);
            }
        }
        // The cells of a file all go by its name.
        undone.passed_over.retain(|name| !undone.cells.contains(name));
        undone.passed_over.dedup();
        undone
    }

    /// Brings back the last `count` cells that were undone, and gives their names in order.
    pub fn redo(&mut self, world: &mut World, count: usize) -> Vec<String> {
        let mut cells = Vec::new();
        while cells.len() < count && self.can_redo() {
            let entries = self.unshelve(world);
            cells.push(self.entries[entries.start].cell.name(world));
            self.moves.push(Move::Redid(self.dropped + entries.start..self.dropped + entries.end));
        }
        cells
    }

    /// Puts the world back before the current cell, which can still be replayed if it was `tried`.
    pub fn take_back_cell(&mut self, world: &mut World, tried: bool) {
        self.return_to_present(world);
        let can_replay = tried
            && self.moves.len() == self.cell.moves
            && self.entries.range(self.current_cell()).all(|it| it.change.delta().is_some());
        self.reverse_moves(world, self.cell.moves);
        let earlier = self.entries.range(..self.present);
        let start = earlier.take_while(|entry| entry.cell.number < self.cell.number).count();
        if start == self.present {
            world.trim();
            return;
        }
        if can_replay && self.can_reach(world, start, 0) {
            self.tried = Some(Rc::new(world.program.clone()));
            self.go_back(world, start);
        } else {
            self.discard_from(world, self.dropped + start);
        }
    }

    /// Puts the world back before the cell that loaded the current one, or else before that one.
    /// False if it could go only a part of the way.
    pub fn take_back_outermost_cell(&mut self, world: &mut World) -> bool {
        self.cell = self.outermost;
        self.take_back_cell(world, false);
        !self.is_outermost_cut
    }

    /// Whether something has been undone, and nothing has changed since.
    pub(super) fn can_redo(&self) -> bool {
        let start = self.shelves.last().and_then(|shelf| shelf.start.checked_sub(self.dropped));
        start.is_some_and(|start| {
            start <= self.present && !self.entries.range(start..self.present).any(|it| it.matters)
        })
    }

    pub(super) fn forget_undone(&mut self) {
        self.is_outermost_cut |= !self.moves.is_empty();
        self.shelves.clear();
        self.moves.clear();
        self.cell.moves = 0;
    }

    fn reverse_moves(&mut self, world: &mut World, kept: usize) {
        for made in self.moves.split_off(kept).into_iter().rev() {
            match made {
                Move::Undid => drop(self.unshelve(world)),
                Move::Redid(entries) => {
                    self.discard_from(world, entries.end);
                    self.shelve(world, self.index_of(entries.start));
                }
            }
        }
    }

    /// Undoes the entries from `start` on. False if there is no room to keep them for redoing.
    fn shelve(&mut self, world: &mut World, start: usize) -> bool {
        self.forget_tried();
        if !self.can_reach(world, start, 0) {
            self.discard_from(world, self.dropped + start);
            self.forget_undone();
            self.is_outermost_cut = true;
            return false;
        }
        let (names, trimmed) = self.go_back(world, start);
        let entries = self.entries.drain(start..).zip(names.into_iter().rev()).collect();
        self.shelves.push(Shelf { start: self.dropped + start, entries, trimmed });
        true
    }

    /// Reverses the last shelving, in place of whatever has happened since. Gives the entries.
    fn unshelve(&mut self, world: &mut World) -> Range<usize> {
        let Some(shelf) = self.shelves.pop() else { return self.present..self.present };
        self.discard_from(world, shelf.start);
        let start = self.present;
        world.restore(shelf.trimmed);
        for (entry, names) in shelf.entries {
            self.entries.push_back(entry);
            self.present += 1;
            self.return_to_present(world);
            world.names = names;
        }
        start..self.present
    }

    fn discard_from(&mut self, world: &mut World, place: usize) {
        self.forget_tried();
        for mut entry in self.entries.split_off(self.index_of(place)).into_iter().rev() {
            entry.change.revert(world);
            if let Change::Memory { names_before, .. } = entry.change {
                world.names = names_before;
            }
        }
        (self.present, self.position) = (self.entries.len(), self.entries.len());
        world.trim();
    }

    /// The entry that is nearest to a place which counts those that have been dropped.
    fn index_of(&self, place: usize) -> usize {
        place.saturating_sub(self.dropped).min(self.present)
    }

    /// Makes an earlier state the present. Gives the names that each entry had left, newest first.
    fn go_back(&mut self, world: &mut World, target: usize) -> (Vec<Names>, Trimmed) {
        let mut names = Vec::new();
        for index in (target..self.present).rev() {
            names.push(world.names.clone());
            self.seek(world, index);
            if let Change::Memory { names_before, .. } = &self.entries[index].change {
                world.names = names_before.clone();
            }
        }
        self.present = target;
        (names, world.trim())
    }
}

impl Cell {
    fn name(self, world: &World) -> String {
        let name = |source| world.program.sources.get(source).name.clone();
        self.source.map_or_else(|| "a command".into(), name)
    }
}
