//! Checks a syntax tree against C's rules and builds the typed tree.
//!
//! It stops at the first error. Code that gcc 14 builds is no error: where gcc warns, so does this.

mod arithmetic;
mod assignments;
mod builtins;
mod calls;
mod casts;
mod constants;
mod conversions;
mod declarations;
mod declarators;
mod entry;
mod expressions;
mod formats;
mod functions;
mod initializers;
mod labels;
mod library;
mod linkage;
mod members;
mod names;
mod objects;
mod sequencing;
mod statements;
mod suspicions;
mod tags;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use stackbook_ir::Mode;
use stackbook_preprocessor::{MAX_WARNINGS, Macros};
use stackbook_source::{Diagnostic, Sources, Span};

pub use library::is_type_name;

use self::constants::Folding;
use self::functions::Context;
use self::linkage::Linked;
use self::names::{Binding, Namespaces};
use crate::environment::{Environment, Global, Number};
use crate::tree::{self, GlobalIndex};
use crate::types::Types;
use crate::{Result, syntax};

/// After this many rounds of finding changed types, every type that the cell defines is new.
const MAX_ROUNDS: usize = 8;

/// Everything about a unit but its text.
pub struct Setting<'a> {
    pub mode: Mode<'a>,
    pub macros: &'a Macros,
    pub arguments: &'a [String],
}

pub struct Checked {
    pub unit: tree::Unit,
    pub environment: Environment,
    pub warnings: Vec<Diagnostic>,
}

/// A cell may use a tag before it defines it again, and only that definition shows whether the old
/// type still stands. So each round assumes that it does, and notes the tags where it did not.
pub fn check<'a>(
    unit: &'a syntax::Unit,
    setting: &'a Setting<'a>,
    environment: &Environment,
    sources: &mut Sources,
) -> Result<Checked> {
    let mut environment = environment.clone();
    let mut round = 0;
    loop {
        round += 1;
        let mut checker = Checker::new(unit, setting, environment.clone(), sources);
        let checked = checker.unit(unit);
        let mut outdated = checker.changed_tags;
        outdated.retain(|key| environment.tags.contains_key(key));
        if outdated.is_empty() {
            let Checker { environment, warnings, .. } = checker;
            return Ok(Checked { unit: checked?, environment, warnings });
        }
        if round >= MAX_ROUNDS {
            outdated.extend(checker.defined_tags);
        }
        for key in outdated {
            environment.tags.remove_mut(&key);
        }
    }
}

struct Checker<'a, 's> {
    setting: &'a Setting<'a>,
    sources: &'s mut Sources,
    environment: Environment,
    warnings: Vec<Diagnostic>,

    /// The unit's function definitions, which code above them may call.
    definitions: HashMap<Arc<str>, &'a syntax::Function>,
    file: HashMap<Arc<str>, Binding>,
    blocks: Namespaces,
    /// While a declaration from the library is being checked, the user's names are out of sight.
    in_library: bool,
    /// The globals from earlier cells, and from the library, that the unit has used.
    imported: HashMap<(bool, Arc<str>), GlobalIndex>,
    linked: HashMap<Arc<str>, Linked>,
    hoisted: HashMap<Arc<str>, GlobalIndex>,

    defined_tags: HashSet<Arc<str>>,
    changed_tags: HashSet<Arc<str>>,
    completed_tags: Vec<u32>,
    /// The name being declared at the top level, and how many tagless types it has defined.
    tag_owner: (Arc<str>, usize),

    globals: Vec<Global>,
    /// Where each global that had no definition at the time was first used.
    awaited: Vec<(GlobalIndex, Span)>,
    functions: Vec<tree::Function>,
    preamble: Vec<tree::Statement>,
    context: Context,
    folding: Folding,
    /// The variables that still hold the constant they were given, because no code has run since.
    /// A notebook may use them as the lengths of its arrays.
    untouched: HashMap<GlobalIndex, Number>,
    top_level_calls_main: bool,
    case_count: usize,
}

impl<'a, 's> Checker<'a, 's> {
    fn new(
        unit: &'a syntax::Unit,
        setting: &'a Setting<'a>,
        environment: Environment,
        sources: &'s mut Sources,
    ) -> Self {
        let definitions = (unit.statements.iter().chain(&unit.later))
            .filter_map(syntax::Statement::function)
            .map(|function| (function.name.text.clone(), function));
        Checker {
            setting,
            sources,
            environment,
            warnings: Vec::new(),
            definitions: definitions.collect(),
            file: HashMap::new(),
            blocks: Namespaces::default(),
            in_library: false,
            imported: HashMap::new(),
            linked: HashMap::new(),
            hoisted: HashMap::new(),
            defined_tags: HashSet::new(),
            changed_tags: HashSet::new(),
            completed_tags: Vec::new(),
            tag_owner: (Arc::from(""), 0),
            globals: Vec::new(),
            awaited: Vec::new(),
            functions: Vec::new(),
            preamble: Vec::new(),
            context: Context::default(),
            folding: Folding::Nothing,
            untouched: HashMap::new(),
            top_level_calls_main: false,
            case_count: 0,
        }
    }

    fn types(&self) -> &Types {
        &self.environment.types
    }

    fn is_file(&self) -> bool {
        matches!(self.setting.mode, Mode::File)
    }

    /// The user's own words for something, in backticks, if they are short enough to repeat.
    fn quote(&self, span: Span) -> String {
        self.sources.quote(span).unwrap_or_else(|| "This expression".into())
    }

    fn warn(&mut self, warning: Diagnostic) {
        if self.warnings.len() < MAX_WARNINGS && !self.in_library {
            self.warnings.push(warning);
        }
    }
}
