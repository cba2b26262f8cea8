//! Checks a syntax tree against C's rules and builds the typed tree.
//!
//! It stops at the first error. Code that gcc 14 builds is no error: where gcc warns, so does this.

mod again;
mod arithmetic;
mod assignments;
mod attributes;
mod builtins;
mod calls;
mod casts;
mod complex;
mod constants;
mod conversions;
mod declarations;
mod declarators;
mod entry;
mod expressions;
mod foreign;
mod formats;
mod functions;
mod initializers;
mod labels;
mod library;
mod members;
mod names;
mod nested;
mod objects;
pub mod sequencing;
mod showing;
mod statements;
mod suspicions;
mod switches;
mod tags;
mod unsupported;
mod uses;
mod variable_records;
mod visual_studio;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use stackbook_ir::Mode;
use stackbook_preprocessor::{MAX_WARNINGS, Macros};
use stackbook_source::{Diagnostic, Sources, Span};

pub use library::is_type_name;

use self::constants::Folding;
use self::entry::TopLevel;
use self::functions::Context;
use self::names::Namespaces;
use crate::environment::Number;
use crate::linker::{Linker, Standing};
use crate::syntax;
use crate::tree::{self, GlobalIndex};
use crate::types::Types;

/// Everything about a unit but its text.
pub struct Setting<'a> {
    pub mode: Mode<'a>,
    pub arguments: &'a [String],
}

/// Takes top-level statements one at a time, as `entry.rs` shows, and gives one [`tree::Unit`].
pub struct Checker<'a, 's> {
    setting: &'a Setting<'a>,
    macros: &'a Macros,
    pub sources: &'s mut Sources,
    pub linker: Linker,
    pub warnings: Vec<Diagnostic>,

    /// The text's function definitions, which code above them may call.
    definitions: HashMap<Arc<str>, (&'a syntax::Function, Standing)>,
    blocks: Namespaces,
    /// While a declaration from the library is being checked, the user's names are out of sight.
    in_library: bool,
    /// The name being declared at the top level, and how many tagless types it has defined.
    tag_owner: (Arc<str>, usize),
    context: Context,
    folding: Folding,
    /// The variables that still hold the constant they were given, because no code has run since.
    /// A notebook may use them as the lengths of its arrays.
    untouched: HashMap<GlobalIndex, Number>,
    case_count: usize,
    /// By tag, why a struct has been left without members.
    unsupported_tags: HashMap<u32, Diagnostic>,
    in_parameters: bool,
    /// For each struct or union in the current initial value, by offset and tag, which member of a
    /// union has been chosen, or `None` if it was given whole.
    chosen: BTreeMap<(u64, u32), Option<u64>>,

    functions: Vec<tree::Function>,
    preamble: Vec<tree::Statement>,
    pub top_level: TopLevel,
}

impl<'a, 's> Checker<'a, 's> {
    pub fn new(
        setting: &'a Setting<'a>,
        linker: Linker,
        macros: &'a Macros,
        sources: &'s mut Sources,
    ) -> Self {
        Checker {
            setting,
            macros,
            sources,
            linker,
            warnings: Vec::new(),
            definitions: HashMap::new(),
            blocks: Namespaces::default(),
            in_library: false,
            tag_owner: (Arc::from(""), 0),
            context: Context::default(),
            folding: Folding::Nothing,
            untouched: HashMap::new(),
            case_count: 0,
            unsupported_tags: HashMap::new(),
            in_parameters: false,
            chosen: BTreeMap::new(),
            functions: Vec::new(),
            preamble: Vec::new(),
            top_level: TopLevel::default(),
        }
    }

    fn types(&self) -> &Types {
        &self.linker.environment.types
    }

    fn is_file(&self) -> bool {
        matches!(self.setting.mode, Mode::File)
    }

    /// The user's own words for something, in backticks, if they are short enough to repeat.
    fn quote(&self, span: Span) -> String {
        self.sources.quote(span).unwrap_or_else(|| "This expression".into())
    }

    fn warn(&mut self, warning: Diagnostic) {
        // Some code is checked twice, such as a function's heading.
        let is_same =
            |it: &Diagnostic| it.message == warning.message && it.labels == warning.labels;
        if self.warnings.len() < MAX_WARNINGS
            && !self.in_library
            && !self.warnings.iter().any(is_same)
        {
            self.warnings.push(warning);
        }
    }
}
