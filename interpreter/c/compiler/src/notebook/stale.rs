//! The earlier definitions that a cell makes stale, read again from their source.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use stackbook_ir::EntryId;
use stackbook_preprocessor::{Macros, Mode};
use stackbook_source::{Diagnostic, Sources};

use super::Notebook;
use crate::declared::{Kind, declared_by};
use crate::environment::{Environment, Key, Space};
use crate::linker::{Keys, Standing};
use crate::parser::Parser;
use crate::syntax::Statement;
use crate::{Result, checker};

/// The stale passages, oldest first.
#[derive(Default)]
pub struct Stale {
    pub passages: BTreeMap<EntryId, Reread>,
    /// What they defined, and no longer do.
    pub gone: Keys,
}

#[derive(Default)]
pub struct Reread {
    pub definitions: Vec<Definition>,
    pub macros_used: Keys,
    pub macros_set: Keys,
    /// Why it cannot be parsed.
    pub error: Option<Diagnostic>,
}

/// A statement that still holds the newest definition of something.
pub struct Definition {
    pub statement: Statement,
    /// What those things are stored as.
    pub keys: Vec<Key>,
    pub standing: Standing,
}

/// What stale passages are read against.
pub struct Present<'a> {
    pub environment: &'a Environment,
    pub macros: &'a Macros,
    /// What the new text declares.
    pub declared: &'a HashMap<Key, Kind>,
    /// The entries from this one on are the new text's.
    pub first_new: EntryId,
}

impl Notebook {
    /// Adds passages, and whatever depends on their types, constants and variables. A function's
    /// callers are left out until its heading is seen to have changed.
    pub(super) fn make_stale(
        &self,
        stale: &mut Stale,
        passages: impl IntoIterator<Item = EntryId>,
        present: &Present,
        sources: &mut Sources,
    ) {
        let mut waiting: Vec<_> = passages.into_iter().collect();
        while let Some(id) = waiting.pop() {
            if id >= present.first_new || stale.passages.contains_key(&id) {
                continue;
            }
            // A file that the same `%load` is about to replace.
            let path = self.ledger.get(id).text.scope.path();
            if self.later_parts.iter().any(|it| Some(&*sources.get(it.source).name) == path) {
                continue;
            }
            let reread = (self.parse_again(id, present, sources))
                .unwrap_or_else(|error| Reread { error: Some(error), ..Reread::default() });
            let defined: Keys = reread.definitions.iter().flat_map(|it| it.keys.clone()).collect();
            for key in self.owned_names(id) {
                let is_gone = reread.error.is_none() && !defined.contains(key);
                if is_gone {
                    stale.gone.insert(key.clone());
                }
                if is_gone || !present.environment.is_function(key) {
                    waiting.extend(self.ledger.dependants(key));
                }
            }
            stale.passages.insert(id, reread);
        }
    }

    /// The names and tags whose newest definition is in a passage.
    pub(super) fn owned_names(&self, id: EntryId) -> impl Iterator<Item = &Key> {
        self.ledger.owned(id).filter(|key| key.space != Space::Macro)
    }

    fn parse_again(&self, id: EntryId, present: &Present, sources: &mut Sources) -> Result<Reread> {
        let Present { environment, macros, declared, .. } = *present;
        let scope = &self.ledger.get(id).text.scope;
        let (source, _) = self.reread(id, macros, environment, sources)?;
        let is_type = &|name: &str| {
            let stored = scope.stored(Key::of_name(&name.into()), environment);
            let new = declared.get(&stored).map(|&kind| kind == Kind::Typedef);
            new.unwrap_or_else(|| checker::is_type_name(name, scope, environment, macros))
        };
        let mut reread = Reread::default();
        for passage in &source.passages {
            reread.macros_used.extend(passage.uses.iter().map(Key::of_name));
            reread.macros_set.extend(passage.sets.iter().map(Key::of_macro));
        }
        let unit = Parser::new(&source.tokens, Mode::Notebook, is_type).unit();
        reread.error = unit.as_ref().err().map(|error| macros.explain(error.clone(), sources));
        for statement in unit.into_iter().flat_map(|unit| unit.statements) {
            let (mut keys, mut superseded) = (Vec::new(), Keys::new());
            for declared in declared_by(&statement) {
                let stored = scope.stored(declared.key(), environment);
                // An `#if` may now let in a definition that nothing has yet.
                let is_first = !environment.has(&stored);
                match self.ledger.owner(&stored).map_or(is_first, |owner| owner == id) {
                    true => keys.push(stored),
                    false => _ = superseded.insert(declared.key()),
                }
            }
            let is_replaced = |name| superseded.contains(&Key::of_name(name));
            if !keys.is_empty()
                && !statement.function().is_some_and(|it| is_replaced(&it.name.text))
            {
                let standing =
                    Standing { scope: scope.clone(), superseded: Some(Arc::new(superseded)) };
                reread.definitions.push(Definition { statement, keys, standing });
            }
        }
        Ok(reread)
    }
}
