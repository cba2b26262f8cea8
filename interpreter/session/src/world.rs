//! Everything that cells have built since the last reset or change of layout.

use std::collections::BTreeMap;
use std::rc::Rc;

use stackbook_ir::{Layout, Program, ProgramSize, ProgramTail};
use stackbook_machine::{Machine, Settings};
use stackbook_source::{Language, Span};

use crate::budget::code_bytes;
use crate::languages::Languages;

pub(crate) struct World {
    pub program: Program,
    /// Sealed, except while something runs on it.
    pub machine: Machine,
    /// The code that defined something, oldest first. A new layout compiles it again.
    pub definitions: Vec<Definition>,
    pub names: Names,
}

/// A part of a cell, with the later parts whose functions it defined.
#[derive(Clone)]
pub(crate) struct Definition {
    pub language: Language,
    pub span: Span,
    pub later: Rc<[Span]>,
    pub included: Included,
}

/// The text that each included file had at the time, by its path.
pub(crate) type Included = BTreeMap<String, Rc<str>>;

/// What [`World::trim`] dropped.
pub(crate) struct Trimmed {
    code: ProgramTail,
    definitions: Vec<Definition>,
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
        let mut machine = Machine::new(stackbook_c_library::native);
        machine.settings = settings;
        machine.seal();
        let languages = Rc::new(Languages::under(settings.rules.calls));
        let (program, names) = (Program::new(layout), Names { languages, ..Names::default() });
        World { program, machine, definitions: Vec::new(), names }
    }

    /// Trades places with another world. The sources stay, so that every span stays valid.
    pub fn exchange(&mut self, other: &mut World) {
        std::mem::swap(self, other);
        std::mem::swap(&mut self.program.sources, &mut other.program.sources);
    }

    /// Makes what was compiled with these front ends part of the world, and gives the names that
    /// it had until now.
    pub fn adopt(&mut self, languages: Languages, definition: Option<Definition>) -> Names {
        self.definitions.extend(definition);
        let names = Names {
            languages: Rc::new(languages),
            program: self.program.size(),
            definitions: self.definitions.len(),
        };
        std::mem::replace(&mut self.names, names)
    }

    /// Drops whatever was compiled that the names do not account for.
    pub fn trim(&mut self) -> Trimmed {
        let code = self.program.truncate(self.names.program);
        Trimmed { code, definitions: self.definitions.split_off(self.names.definitions) }
    }

    /// Reverses a trim. All that was compiled since must have been trimmed in its turn.
    pub fn restore(&mut self, trimmed: Trimmed) {
        self.program.restore(trimmed.code);
        self.definitions.extend(trimmed.definitions);
    }

    /// About how much of the host's memory it takes.
    pub fn bytes(&self) -> usize {
        self.machine.bytes() + code_bytes(&self.program)
    }
}
