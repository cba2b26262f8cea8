//! Checking a cell together with the stale definitions, as though all stood in one file.
//!
//! Each stale declaration goes in as early as it compiles, and stale function bodies go last. One
//! that never compiles is set aside with its reason, and the cell goes on without it.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use stackbook_ir::EntryId;
use stackbook_source::{Diagnostic, Label, Sources, Span};

use super::reading::Text;
use super::stale::{Definition, Stale};
use crate::checker::Checker;
use crate::declared::{Kind, declared_by};
use crate::environment::{Environment, Global, Key, Lasting, Space};
use crate::linker::{Keys, Linker, Standing};
use crate::{Result, syntax, tree};

/// What one round learns, besides the checked unit.
#[derive(Default)]
pub struct Findings {
    /// What each of the new text's statements uses.
    pub uses: Vec<Keys>,
    pub stale_uses: BTreeMap<EntryId, Keys>,
    /// The initial values that the stale definitions give to variables.
    pub initial_values: Vec<tree::Statement>,
    pub failures: Vec<SetAside>,
}

/// A stale definition that no longer compiles.
pub struct SetAside {
    pub passage: EntryId,
    pub keys: Vec<Key>,
    /// The last of them, as a sentence gives it.
    pub name: String,
    pub span: Span,
    pub report: Arc<Diagnostic>,
    /// Only a function's body fails, so calls to it still compile.
    pub keeps_heading: bool,
}

pub struct Round<'a, 's> {
    pub checker: Checker<'a, 's>,
    pub findings: Findings,
    /// What the new text declares.
    declared: &'a HashMap<Key, Kind>,
    /// The stale declarations that have not compiled yet, each with its last failure.
    pending: Vec<(EntryId, &'a Definition, Option<SetAside>)>,
    /// What they looked for when they failed.
    wanted: Keys,
    bodies: Vec<(EntryId, &'a Definition)>,
}

impl<'a, 's> Round<'a, 's> {
    pub fn new(
        mut checker: Checker<'a, 's>,
        stale: &'a Stale,
        declared: &'a HashMap<Key, Kind>,
    ) -> Self {
        // A stale definition may mention a tag above the text that says what kind it is of.
        for (key, kind) in declared {
            if let Kind::Tag(keyword) = kind {
                checker.linker.upcoming_tags.insert(key.name.clone(), keyword);
            }
        }
        let passages = stale.passages.iter();
        let pending =
            passages.flat_map(|(&id, it)| it.definitions.iter().map(move |it| (id, it, None)));
        let (findings, wanted, bodies) = Default::default();
        Round { checker, findings, declared, pending: pending.collect(), wanted, bodies }
    }

    /// Sets aside what a passage defined, if it can no longer be parsed.
    pub fn give_up(&mut self, passage: EntryId, keys: Vec<Key>, span: Span, error: Diagnostic) {
        let failure = self.failure(passage, (keys, None), span, error, false);
        self.findings.failures.push(failure);
    }

    pub fn check(&mut self, text: &'a Text) -> Result<tree::Unit> {
        let standing = Standing { scope: text.scope.clone(), superseded: None };
        self.checker.begin_unit(&text.unit, &text.cell_end, standing);
        self.settle();
        for statement in &text.unit.statements {
            self.checker.top_level_statement(statement)?;
            self.follow(statement);
        }
        self.checker.final_value(&text.unit)?;
        self.checker.linker.take_uses();
        for statement in &text.unit.later {
            self.checker.later_statement(statement)?;
            self.follow(statement);
        }
        self.findings.failures.extend(self.pending.drain(..).filter_map(|(.., failure)| failure));
        for (id, definition) in std::mem::take(&mut self.bodies) {
            let failure = self.attempt(id, definition, true).err();
            self.findings.failures.extend(failure);
        }
        self.checker.finish(text.unit.start)
    }

    /// After a statement of the new text, which may declare what a stale one is waiting for.
    fn follow(&mut self, statement: &syntax::Statement) {
        let linker = &self.checker.linker;
        let uses = linker.take_uses();
        self.findings.uses.push(if statement.declares() { uses } else { Keys::new() });
        if !self.pending.is_empty()
            && declared_by(statement)
                .iter()
                .any(|it| self.wanted.contains(&linker.stored(it.key())))
        {
            self.settle();
        }
    }

    fn settle(&mut self) {
        loop {
            let pending = std::mem::take(&mut self.pending);
            let count = pending.len();
            for (id, definition, _) in pending {
                // A definition goes below the new text's prototype, so that it is the one to fail.
                let bindings = &self.checker.linker.tables.bindings;
                let is_ahead = |key: &&Key| {
                    self.declared.contains_key(key) && !bindings.contains_key(&key.name)
                };
                if let Some(key) = definition.keys.iter().find(is_ahead) {
                    self.wanted.insert(key.clone());
                    self.pending.push((id, definition, None));
                    continue;
                }
                match self.attempt(id, definition, false) {
                    Ok(()) if definition.statement.function().is_some() => {
                        self.bodies.push((id, definition));
                    }
                    Ok(()) => {}
                    Err(failure) => self.pending.push((id, definition, Some(failure))),
                }
            }
            if self.pending.len() == count {
                return;
            }
        }
    }

    fn attempt(
        &mut self,
        id: EntryId,
        definition: &Definition,
        is_body: bool,
    ) -> Result<(), SetAside> {
        let Definition { statement, keys, standing } = definition;
        self.checker.linker.take_has_met_broken();
        let checked = self.checker.check_again(statement, standing.clone(), is_body);
        let uses = self.checker.linker.take_uses();
        self.findings.stale_uses.entry(id).or_default().extend(uses.iter().cloned());
        match checked {
            Ok(initial_values) => {
                keys.iter()
                    .for_each(|key| _ = self.checker.linker.environment.broken.remove_mut(key));
                self.findings.initial_values.extend(initial_values);
                Ok(())
            }
            Err(error) => {
                self.wanted.extend(uses);
                let span = statement.function().map_or(statement.span, |it| it.name.span);
                Err(self.failure(id, (keys.clone(), Some(statement)), span, error, is_body))
            }
        }
    }

    fn failure(
        &mut self,
        passage: EntryId,
        (mut keys, statement): (Vec<Key>, Option<&syntax::Statement>),
        span: Span,
        mut error: Diagnostic,
        keeps_heading: bool,
    ) -> SetAside {
        let Checker { linker, sources, .. } = &mut self.checker;
        if keeps_heading {
            keys.drain(..keys.len().saturating_sub(1));
        }
        // A tag that is being defined again has no type yet to take its keyword from.
        let keyword = |key: &Key| {
            statement.into_iter().flat_map(declared_by).find_map(|it| match it.kind {
                Kind::Tag(keyword) if linker.stored(it.key()) == *key => Some(keyword),
                _ => None,
            })
        };
        let name = keys.last().map_or_else(String::new, |key| match keyword(key) {
            Some(keyword) => format!("{keyword} {}", key.written()),
            None => linker.environment.spelling(key),
        });
        if linker.take_has_met_broken() {
            // The first cause is the one to mend. The links in between would only hide it.
            if error.labels.len() > 3 {
                error.labels.drain(1..error.labels.len() - 2);
            }
        } else {
            error = no_longer_compiles(&name, error, span, sources);
        }
        let report = Arc::new(error);
        for key in keys.iter().filter(|_| !keeps_heading) {
            linker.environment.broken.insert_mut(key.clone(), report.clone());
        }
        SetAside { passage, keys, name, span, report, keeps_heading }
    }
}

fn no_longer_compiles(
    name: &str,
    mut error: Diagnostic,
    span: Span,
    sources: &Sources,
) -> Diagnostic {
    let (first, rest) =
        error.message.split_at(usize::from(error.message.starts_with(|it: char| it.is_ascii())));
    error.message = format!("`{name}` no longer compiles: {}{rest}", first.to_ascii_lowercase());
    if error.labels.is_empty() {
        error.labels.push(Label { span, text: String::new() });
    }
    let place = &sources.get(span.source).name;
    error.help(format!("Edit {place} to fit the newest definitions, and run it again."))
}

/// The names and tags that mean something else than they did `before`, or that are new.
pub fn changes(before: &Environment, linker: &Linker, findings: &Findings) -> Keys {
    let tables = &linker.tables;
    let names = tables.bindings.iter().filter_map(|(name, binding)| {
        let (key, new) = (Key::of_name(name), linker.lasting(&binding.symbol)?);
        let is_same = before.names.get(name).is_some_and(|old| means_the_same(old, &new));
        (!is_same || before.broken.contains_key(&key)).then_some(key)
    });
    let mended =
        tables.defined_tags.iter().map(Key::of_tag).filter(|it| before.broken.contains_key(it));
    let failed =
        findings.failures.iter().filter(|it| !it.keeps_heading).flat_map(|it| it.keys.clone());
    let broken = failed.filter(|key| key.space != Space::Macro && !before.broken.contains_key(key));
    names.chain(tables.changed_tags.iter().map(Key::of_tag)).chain(mended).chain(broken).collect()
}

/// Whether code that was compiled against the old meaning is right for the new one.
fn means_the_same(old: &Lasting, new: &Lasting) -> bool {
    match (old, new) {
        (Lasting::Constant(a, old), Lasting::Constant(b, new)) => {
            a == b && new.is_unchanged_from(old)
        }
        (Lasting::Type(old), Lasting::Type(new)) => new.is_unchanged_from(old),
        (Lasting::Global(old), Lasting::Global(new)) => {
            let is_prototyped = |it: &Global| it.ty.signature().map(|it| it.prototyped);
            // A name that was only declared may have stood for the library's.
            let displaces_library = old.defined != new.defined
                && new.name.as_deref().and_then(stackbook_c_headers::find).is_some();
            new.fits_storage_of(old)
                && is_prototyped(old) == is_prototyped(new)
                && (!new.ty.is_const() || old.initial == new.initial)
                && !displaces_library
        }
        _ => false,
    }
}
