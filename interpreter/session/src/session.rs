//! The session itself, and the changes to it that are not code.

use stackbook_inspect::{Inspector, Lens};
use stackbook_ir::{Completeness, Layout, Program, Word};
use stackbook_machine::{Files, Machine};
use stackbook_snapshot::Report;
use stackbook_source::{Language, Source, Span};

use crate::history::{Change, History};
use crate::world::World;
use crate::{Limits, Undone};

pub struct Session {
    pub(crate) world: World,
    pub(crate) history: History,
    pub(crate) limits: Limits,
    pub(crate) lens: Lens,
}

impl Session {
    pub fn new(layout: &'static Layout) -> Session {
        Session::with_limits(layout, Limits::default())
    }

    pub fn with_limits(layout: &'static Layout, limits: Limits) -> Session {
        let world = World::new(layout, limits.settings());
        Session { world, history: History::new(limits), limits, lens: Lens::default() }
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Sets how every picture from now on is drawn. It is no part of the history.
    pub fn set_lens(&mut self, lens: Lens) {
        self.lens = lens;
    }

    /// Sets whether the cells and files that come from now on may not be quoted.
    pub fn withhold_sources(&mut self, is_withholding: bool) {
        self.world.program.sources.is_withholding = is_withholding;
    }

    pub fn lens(&self) -> &Lens {
        &self.lens
    }

    pub fn look(&self) -> Inspector<'_> {
        Inspector::new(self.program(), self.machine()).through(&self.lens)
    }

    pub fn machine(&self) -> &Machine {
        &self.world.machine
    }

    pub fn program(&self) -> &Program {
        &self.world.program
    }

    /// All that happens from now until the next call is one cell, which is undone as a whole.
    pub fn begin_cell(&mut self) {
        self.settle();
        self.history.begin_cell();
    }

    /// Begins a cell of a file that the current cell is loading.
    pub fn begin_inner_cell(&mut self) {
        self.settle();
        self.history.begin_inner_cell();
    }

    /// Keeps a text for code to refer to. The first one in a cell gives the cell its name.
    pub fn add_source(&mut self, name: impl Into<String>, text: impl Into<String>) -> Span {
        let span = self.world.program.sources.add(Source::new(name, text));
        self.history.name_cell(span.source);
        span
    }

    /// The keywords and names that start with `prefix`.
    pub fn words(&self, language: Language, prefix: &str) -> Vec<Word> {
        self.world.names.languages.words(language, prefix)
    }

    /// What a keyword or name means now.
    pub fn word(&self, language: Language, text: &str) -> Option<Word> {
        self.words(language, text).into_iter().find(|word| word.text == text)
    }

    pub fn completeness(&self, language: Language, text: &str) -> Completeness {
        self.world.names.languages.completeness(language, text)
    }

    /// Changes the machine as a part of the current cell: sets its limits, makes a file, or collects
    /// garbage.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Machine, &Program) -> T) -> T {
        let World { machine, program, names, .. } = &mut self.world;
        let result = change(machine, program);
        let delta = machine.seal();
        let matters = delta.settings() != machine.settings
            || delta.heap_blocks() != machine.memory.heap_blocks()
            || delta.touched(&machine.memory).next().is_some()
            || delta.other_files(machine).is_some();
        self.history.record(Change::memory(delta, names.clone()), None, matters);
        result
    }

    /// Forgets every name, file and all memory. The layout and the settings stay.
    pub fn reset(&mut self) {
        self.replace_world(self.world.program.layout, Files::default());
    }

    /// Restarts the data under another layout, and keeps the functions, types and files. Gives a
    /// report for each piece of code whose definitions could not be kept.
    pub fn set_layout(&mut self, layout: &'static Layout) -> Vec<Report> {
        let definitions = self.world.definitions.clone();
        self.replace_world(layout, self.machine().files().closed());
        let failures = definitions
            .into_iter()
            .filter_map(|definition| self.world.define_again(definition).err());
        failures.map(|failure| *failure.report).collect()
    }

    /// Puts everything back as it was before the last `count` cells that changed anything.
    /// If the current cell is then taken back, so is this.
    pub fn undo(&mut self, count: usize) -> Undone {
        self.history.undo(&mut self.world, count)
    }

    /// Brings back the last `count` cells that were undone, if nothing has changed since. Gives
    /// their names.
    pub fn redo(&mut self, count: usize) -> Vec<String> {
        self.history.redo(&mut self.world, count)
    }

    /// Puts everything back as it was before the current cell, which can still be replayed.
    pub fn take_back_cell(&mut self) {
        self.history.take_back_cell(&mut self.world, true);
    }

    /// Goes back to before the current cell from any state, such as the one that a panic left.
    pub fn recover(&mut self) {
        self.history.take_back_cell(&mut self.world, false);
    }

    /// As [`Session::recover`], but also past the inner cells and the one that loaded them. False
    /// if some of their checkpoints have been dropped.
    pub fn recover_outermost(&mut self) -> bool {
        self.history.take_back_outermost_cell(&mut self.world)
    }

    /// Drops whatever has been compiled or run without being recorded.
    pub(crate) fn settle(&mut self) {
        self.history.return_to_present(&mut self.world);
        self.world.trim();
    }

    fn replace_world(&mut self, layout: &'static Layout, files: Files) {
        let mut other = Box::new(World::new(layout, self.world.machine.settings));
        other.machine.set_files(files);
        other.machine.seal();
        self.world.exchange(&mut other);
        self.history.record(Change::World(other), None, true);
    }
}
