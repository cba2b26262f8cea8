//! Entering a cell's definitions in the ledger, in place of the ones that they supersede.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use stackbook_ir::EntryId;
use stackbook_source::Sources;

use super::reading::Text;
use super::{Checked, Notebook, Recorded};
use crate::declared::{Declared, Kind, declared_by};
use crate::environment::{Environment, Key, Lasting, Space};
use crate::linker::{Alias, Keys, Scope};
use crate::types::Definition;

/// What is known of a cell's definitions before they are checked.
#[derive(Default)]
pub struct Claims {
    /// The id of the first entry, and for each its place among the text's passages.
    pub first: EntryId,
    entries: Vec<(EntryId, usize)>,
    pub declared: HashMap<Key, Kind>,
    /// The functions and variables that it defines.
    pub upcoming: HashSet<Arc<str>>,
    /// The names that are other macros now, or that stand for another file's.
    pub changed: Keys,
    /// The constants that an enum has lost, and the definitions that a file has.
    pub gone: Keys,
    pub stale: BTreeSet<EntryId>,
}

impl Notebook {
    pub(super) fn claim(
        &mut self,
        text: &Text,
        environment: &mut Environment,
        sources: &Sources,
    ) -> Claims {
        let declared: Vec<_> = text.statements().map(declared_by).collect();
        let mut claims = Claims { first: self.ledger.next_id(), ..Claims::default() };
        claims.changed.extend(
            declared.iter().flatten().filter_map(|it| redirect(it, &text.scope, environment)),
        );
        let stored = |it: &Declared| text.scope.stored(it.key(), environment);
        let defined: Keys =
            declared.iter().flatten().filter(|it| it.is_definition).map(stored).collect();
        for statement in declared.iter().filter(|it| it.iter().any(|it| it.kind == Kind::Constant))
        {
            let lost = statement.iter().flat_map(|it| self.constants_of(&stored(it), environment));
            claims.gone.extend(lost.filter(|key| !defined.contains(key)));
        }
        for it in declared.iter().flatten() {
            claims.declared.insert(stored(it), it.kind);
            claims.upcoming.extend((it.has_linkage() && it.is_definition).then(|| stored(it).name));
        }

        for (position, (passage, statements)) in text.passages.iter().enumerate() {
            let is_claimed = |it: &&Declared| {
                it.is_definition
                    || !defined.contains(&stored(it))
                        && !self.has_definition(it, &stored(it), environment)
            };
            let names =
                declared[statements.clone()].iter().flatten().filter(is_claimed).map(stored);
            let mut keys: Vec<_> = names.chain(passage.sets.iter().map(Key::of_macro)).collect();
            if keys.is_empty() && passage.has_conditions {
                // It defines nothing now, but may once a macro changes. Only its twin replaces it.
                keys.push(Key::of_macro(&sources.text(passage.span).into()));
            }
            if !keys.is_empty() {
                let (cell_end, scope) = (text.cell_end.clone(), text.scope.clone());
                let recorded = Recorded { passage: Arc::new(passage.clone()), cell_end, scope };
                claims.entries.push((self.ledger.add(recorded, keys), position));
            }
        }

        claims.gone.extend(self.left_out_of_file(&text.scope, claims.first, environment, sources));
        let ledger = &self.ledger;
        let dependants =
            |keys: &Keys| keys.iter().flat_map(|key| ledger.dependants(key)).collect::<Vec<_>>();
        // An earlier part of this cell has seen its macros in their right order already.
        let is_older = |&id: &EntryId| !Arc::ptr_eq(&ledger.get(id).text.cell_end, &text.cell_end);
        claims.stale.extend(dependants(&text.changed_macros).into_iter().filter(is_older));
        claims.stale.extend([&claims.changed, &claims.gone].into_iter().flat_map(dependants));
        claims
            .stale
            .extend(dependants(&defined).into_iter().filter(|&id| ledger.get(id).is_failing));
        for key in &claims.gone {
            self.ledger.release(key);
            let written = Key { name: key.written().into(), ..*key };
            if environment.aliases.get(&written).is_some_and(|alias| alias.stored == *key) {
                environment.aliases.remove_mut(&written);
            }
        }
        claims.changed.extend(text.changed_macros.iter().cloned());
        claims
    }

    /// Notes what the cell's definitions, and the stale ones, turned out to depend on.
    pub(super) fn record(&mut self, text: &Text, claims: &Claims, checked: &Checked) {
        let Checked { findings, stale, .. } = checked;
        let uses_of =
            |statements: &Range<usize>| findings.uses[statements.clone()].iter().flatten().cloned();
        for &(id, position) in &claims.entries {
            let (passage, statements) = &text.passages[position];
            let uses = uses_of(statements).chain(passage.uses.iter().map(Key::of_name));
            self.ledger.set_uses(id, uses.chain(file_key(&text.scope)).collect(), false);
        }
        let failing: BTreeSet<_> = findings.failures.iter().map(|it| it.passage).collect();
        stale.gone.iter().for_each(|key| _ = self.ledger.release(key));
        for (&id, reread) in &stale.passages {
            let mut uses = reread.macros_used.clone();
            uses.extend(findings.stale_uses.get(&id).into_iter().flatten().cloned());
            uses.extend(file_key(&self.ledger.get(id).text.scope));
            if failing.contains(&id) {
                // The checker stopped at the first error, and did not see the rest.
                uses.extend(self.ledger.get(id).uses.iter().cloned());
            }
            self.ledger.set_uses(id, uses, failing.contains(&id));
            for key in reread.definitions.iter().flat_map(|it| &it.keys).chain(&reread.macros_set) {
                if self.ledger.owner(key).is_none() {
                    self.ledger.claim(id, key.clone());
                }
            }
        }
    }

    /// What a file defined when it was last loaded, and its new text has not claimed. What its
    /// headers define stays, since other files may include them.
    fn left_out_of_file(
        &self,
        scope: &Scope,
        first: EntryId,
        environment: &Environment,
        sources: &Sources,
    ) -> Vec<Key> {
        let old = file_key(scope).into_iter().flat_map(|key| self.ledger.dependants(&key));
        let is_written_there = |key: &&Key| {
            let global =
                environment.global(&key.name).filter(|it| it.defined && key.space == Space::Name);
            let place = global.map(|it| &*sources.get(it.span.source).name);
            key.written() != &*key.name || place == scope.path()
        };
        let names = old.filter(|&id| id < first).flat_map(|id| self.owned_names(id));
        names.filter(is_written_there).cloned().collect()
    }

    /// A prototype or `extern` declaration does not supersede the definition that it is of.
    fn has_definition(&self, declared: &Declared, key: &Key, environment: &Environment) -> bool {
        let is_function = declared.kind == Kind::Function;
        self.ledger.owner(key).is_some()
            && environment
                .global(&key.name)
                .is_some_and(|it| it.defined && it.ty.is_function() == is_function)
    }

    /// If a tag or `typedef` was defined together with an enum, that enum's constants.
    fn constants_of(&self, key: &Key, environment: &Environment) -> Vec<Key> {
        let ty = match (key.space, environment.names.get(&key.name)) {
            (Space::Tag, _) => environment.tags.get(&key.name),
            (_, Some(Lasting::Type(ty))) => Some(ty),
            _ => None,
        };
        let definition = ty.and_then(|ty| environment.types.definition(ty.tag()?));
        let (Some(Definition::Enum(constants)), Some(owner)) = (definition, self.ledger.owner(key))
        else {
            return Vec::new();
        };
        let scope = &self.ledger.get(owner).text.scope;
        let keys = constants.iter().map(|(name, _)| scope.stored(Key::of_name(name), environment));
        keys.filter(|key| self.ledger.owner(key) == Some(owner)).collect()
    }
}

/// What all the passages of a loaded file depend on, so that they can be found.
fn file_key(scope: &Scope) -> Option<Key> {
    scope.path().map(|path| Key::of_macro(&path.into()))
}

/// Makes cells mean this declaration by its name, unless it is a file's `static` and they have
/// their own. Gives the name if it stood for something else.
fn redirect(declared: &Declared, scope: &Scope, environment: &mut Environment) -> Option<Key> {
    let (key, is_type) = (declared.key(), !declared.has_linkage());
    let old = environment.aliases.get(&key).cloned();
    if !scope.is_private(&key) {
        return environment.aliases.remove_mut(&key).then_some(key);
    }
    let alias = Alias { stored: scope.stored(key.clone(), environment), is_type };
    (old.as_ref() != Some(&alias) && (is_type || !environment.has(&key))).then(|| {
        environment.aliases.insert_mut(key.clone(), alias);
        key
    })
}
