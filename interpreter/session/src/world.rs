//! Everything that cells have built since the last reset or change of layout.

use std::rc::Rc;

use stackbook_machine::{Layout, Machine, Program, ProgramSize, Settings};
use stackbook_source::{Language, Span};

use crate::languages::Languages;

pub(crate) struct World {
    pub program: Program,
    /// Sealed, except while something runs on it.
    pub machine: Machine,
    /// The code that defined something, oldest first. A new layout compiles it again.
    pub definitions: Vec<(Language, Span)>,
    pub names: Names,
}

/// What has been defined. The program and the definitions only grow, so lengths describe them.
#[derive(Clone, Default)]
pub(crate) struct Names {
    pub languages: Rc<Languages>,
    pub program: ProgramSize,
    pub definitions: usize,
}

impl World {
    pub fn new(layout: &'static Layout, settings: Settings) -> World {
        let mut machine = Machine::default();
        machine.settings = settings;
        machine.seal();
        let (program, names) = (Program::new(layout), Names::default());
        World { program, machine, definitions: Vec::new(), names }
    }

    /// Trades places with another world. The sources stay, so that every span stays valid.
    pub fn exchange(&mut self, other: &mut World) {
        std::mem::swap(self, other);
        std::mem::swap(&mut self.program.sources, &mut other.program.sources);
    }

    /// Makes what was compiled with these front ends part of the world, and gives the names that
    /// it had until now.
    pub fn adopt(&mut self, languages: Languages, definition: Option<(Language, Span)>) -> Names {
        self.definitions.extend(definition);
        let names = Names {
            languages: Rc::new(languages),
            program: self.program.size(),
            definitions: self.definitions.len(),
        };
        std::mem::replace(&mut self.names, names)
    }

    /// Drops whatever was compiled that the names do not account for.
    pub fn trim(&mut self) {
        // Truncating makes the machine translate every function again.
        if self.program.size() != self.names.program {
            self.program.truncate(self.names.program);
        }
        self.definitions.truncate(self.names.definitions);
    }

    /// About how much of the host's memory it takes.
    pub fn bytes(&self) -> usize {
        const PER_INSTRUCTION: usize = 160;
        self.machine.bytes() + self.program.size().code * PER_INSTRUCTION
    }
}
