//! The top level's names while a cell or program is checked: what each means, which declarations
//! are of one thing, and what was looked up. The checker keeps to C's rules and asks here.

mod linkage;
mod missing;
mod scope;
mod units;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use stackbook_ir::Value;
use stackbook_source::{Diagnostic, Label, Span, name_error};

pub use scope::{Alias, Scope};

use self::linkage::Linked;
use crate::environment::{Environment, Global, Key, Lasting};
use crate::syntax::Name;
use crate::tree::{GlobalIndex, LocalIndex};
use crate::types::Type;
use crate::{Map, Result};

pub type Keys = BTreeSet<Key>;

pub struct Linker {
    pub environment: Environment,
    /// The functions and static variables that the text declares or uses.
    pub globals: Vec<Global>,
    pub tables: Tables,
    /// Where each global that had no definition at the time was first used.
    pub awaited: Vec<(GlobalIndex, Span)>,
    /// Why each name that a file defines with what this machine lacks was left undefined.
    pub withheld: HashMap<Arc<str>, Arc<Diagnostic>>,
    /// The functions and variables that the new text defines, by the names that they link under.
    pub upcoming: HashSet<Arc<str>>,
    /// The keyword of each tag that it defines.
    pub upcoming_tags: HashMap<Arc<str>, &'static str>,
    /// The names whose old meaning is being replaced, and so must not be used.
    pub outdated: Keys,
    pub statement: Standing,
    uses: RefCell<Keys>,
    has_met_broken: Cell<bool>,
}

/// Where the statement that is being checked stands.
#[derive(Clone, Default)]
pub struct Standing {
    pub scope: Arc<Scope>,
    /// If it is from an earlier cell, what it declares that has been defined again since.
    pub superseded: Option<Arc<Keys>>,
}

/// What the text has declared so far, by the names that things are stored as. A clone is cheap.
#[derive(Clone, Default)]
pub struct Tables {
    pub bindings: Map<Arc<str>, Binding>,
    linked: Map<Arc<str>, Linked>,
    /// The globals from earlier cells, and from the library, that the text has used.
    pub imported: Map<(bool, Arc<str>), GlobalIndex>,
    /// The functions whose heading was checked ahead of their body, with what it uses.
    pub hoisted: Map<Arc<str>, (GlobalIndex, Keys)>,
    pub defined_tags: rpds::RedBlackTreeSetSync<Arc<str>>,
    /// The tags that an earlier cell defined in another way.
    pub changed_tags: rpds::RedBlackTreeSetSync<Arc<str>>,
}

#[derive(Clone)]
pub struct Binding {
    pub symbol: Symbol,
    pub span: Span,
}

#[derive(Clone)]
pub enum Symbol {
    Local(LocalIndex),
    Global(GlobalIndex),
    Constant(i64, Type),
    Type(Type),
    /// A variable of a paused call, by its address.
    Paused(Value, Type),
    /// Its declaration needs what this machine lacks, and so does any use of it.
    Unsupported(Arc<Diagnostic>),
}

impl Linker {
    pub fn new(environment: Environment) -> Linker {
        let (globals, tables, awaited, upcoming, outdated, statement) = Default::default();
        let (withheld, upcoming_tags, uses, has_met_broken) = Default::default();
        Linker {
            environment,
            globals,
            tables,
            awaited,
            withheld,
            upcoming,
            upcoming_tags,
            outdated,
            statement,
            uses,
            has_met_broken,
        }
    }

    pub fn stored(&self, key: Key) -> Key {
        self.statement.scope.stored(key, &self.environment)
    }

    pub fn stored_name(&self, name: &Arc<str>) -> Arc<str> {
        self.stored(Key::of_name(name)).name
    }

    /// As [`Linker::stored`], noting that the statement depends on what this means.
    pub fn used(&self, key: Key) -> Key {
        if !self.statement.scope.is_private(&key) {
            self.depend_on([key.clone()]);
        }
        let stored = self.stored(key);
        self.depend_on([stored.clone()]);
        stored
    }

    pub fn depend_on(&self, keys: impl IntoIterator<Item = Key>) {
        self.uses.borrow_mut().extend(keys);
    }

    /// What has been used since the last call.
    pub fn take_uses(&self) -> Keys {
        self.uses.take()
    }

    pub fn is_recompiling(&self) -> bool {
        self.statement.superseded.is_some()
    }

    pub fn is_superseded(&self, key: Key) -> bool {
        self.statement.superseded.as_ref().is_some_and(|keys| keys.contains(&key))
    }

    pub fn binding(&self, name: &Arc<str>) -> Option<&Binding> {
        self.tables.bindings.get(&self.stored_name(name))
    }

    pub fn bind(&mut self, name: &Arc<str>, binding: Binding) {
        self.tables.bindings.insert_mut(self.stored_name(name), binding);
    }

    /// What this text or an earlier cell has made of a name.
    pub fn find(&mut self, name: &Name) -> Result<Option<Symbol>> {
        let key = self.used(Key::of_name(&name.text));
        if let Some(binding) = self.tables.bindings.get(&key.name) {
            return Ok(Some(binding.symbol.clone()));
        }
        if let Some(error) = self.breakage(&key, name.span) {
            return Err(error);
        }
        if self.outdated.contains(&key) {
            let message = format!("`{}` is used above its new definition.", name.text);
            return Err(name_error(message, name.span).help("Move the definition above this line."));
        }
        let lasting = self.environment.names.get(&key.name).cloned();
        Ok(lasting.map(|lasting| self.import(&key.name, lasting, false)))
    }

    /// The error for a use of something whose definition no longer compiles.
    pub fn breakage(&self, key: &Key, span: Span) -> Option<Diagnostic> {
        let mut error = Diagnostic::clone(self.environment.broken.get(key)?);
        error.labels.insert(0, Label { span, text: "needed here".into() });
        self.has_met_broken.set(true);
        Some(error)
    }

    /// Whether [`Linker::breakage`] has given an error since the last call.
    pub fn take_has_met_broken(&self) -> bool {
        self.has_met_broken.take()
    }

    pub fn import(&mut self, name: &Arc<str>, lasting: Lasting, from_library: bool) -> Symbol {
        match lasting {
            Lasting::Constant(value, ty) => Symbol::Constant(value, ty),
            Lasting::Type(ty) => Symbol::Type(ty),
            Lasting::Global(global) => {
                let key = (from_library, name.clone());
                let known = self.tables.imported.get(&key).copied();
                Symbol::Global(known.unwrap_or_else(|| {
                    let index = self.add_global(global);
                    self.tables.imported.insert_mut(key, index);
                    index
                }))
            }
        }
    }

    pub fn add_global(&mut self, global: Global) -> GlobalIndex {
        self.globals.push(global);
        self.globals.len() - 1
    }

    /// What a symbol would mean to a later cell.
    pub fn lasting(&self, symbol: &Symbol) -> Option<Lasting> {
        match symbol {
            Symbol::Constant(value, ty) => Some(Lasting::Constant(*value, ty.clone())),
            Symbol::Type(ty) => Some(Lasting::Type(ty.clone())),
            Symbol::Global(index) => Some(Lasting::Global(self.globals[*index].clone())),
            Symbol::Local(_) | Symbol::Paused(..) | Symbol::Unsupported(_) => None,
        }
    }

    /// Call it once the text has been checked.
    pub fn into_environment(mut self) -> Environment {
        let names = self.tables.bindings.keys().map(Key::of_name);
        for key in names.chain(self.tables.defined_tags.iter().map(Key::of_tag)) {
            self.environment.broken.remove_mut(&key);
        }
        self.environment
    }

    /// Leaves the text's types and constants for later cells. Gives its globals, which follow once
    /// they have storage.
    pub fn keep_names(&mut self) -> Vec<GlobalIndex> {
        let mut exported = Vec::new();
        for (name, binding) in &self.tables.bindings.clone() {
            if let Symbol::Global(index) = binding.symbol {
                exported.push(index);
            } else if let Some(lasting) = self.lasting(&binding.symbol) {
                self.environment.names.insert_mut(name.clone(), lasting);
            }
        }
        exported
    }
}
