//! The one line that says what a cell has brought up to date.

use std::collections::BTreeSet;

use stackbook_ir::EntryId;
use stackbook_preprocessor::Macros;
use stackbook_source::{Sources, listed};

use super::reading::Text;
use super::{Checked, Notebook};
use crate::environment::{Environment, Key, Lasting, Space};
use crate::linker::Keys;
use crate::lowering::Replacements;

/// The most names that one sentence lists.
const MOST_NAMES: usize = 6;

/// Each name is in backticks already.
#[derive(Default)]
struct Remark {
    updated: Vec<String>,
    /// The variables that were given their initial value again.
    restarted: Vec<String>,
    /// The variables that lost their value, and the cells that give them one.
    unset: Vec<String>,
    cells_to_run: Vec<String>,
    failing: Vec<String>,
}

impl Notebook {
    /// The stale passages that mean something else now. The others were compiled again only in case.
    pub(super) fn affected(
        &self,
        checked: &Checked,
        (old_macros, text): (&Macros, &Text),
        before: &Environment,
        sources: &mut Sources,
    ) -> BTreeSet<EntryId> {
        let new_macros = self.macros(before);
        let is_affected = |&id: &EntryId| {
            let uses = self.ledger.get(id).uses.iter();
            let changed: Vec<_> = uses.filter(|key| checked.changed.contains(key)).collect();
            let mut tokens = |macros| Some(self.reread(id, macros, before, sources).ok()?.0.tokens);
            changed.iter().any(|key| !text.changed_macros.contains(key))
                || !changed.is_empty() && tokens(old_macros) != tokens(&new_macros)
        };
        checked.stale.passages.keys().copied().filter(is_affected).collect()
    }

    pub(super) fn remark(
        &self,
        checked: &Checked,
        affected: &BTreeSet<EntryId>,
        replacements: &Replacements,
        sources: &Sources,
    ) -> Option<String> {
        let Checked { unit, environment, findings, stale, changed, .. } = checked;
        let failed: Keys = findings.failures.iter().flat_map(|it| it.keys.clone()).collect();
        let is_affected = |id| affected.contains(&id);
        let quoted = |key| format!("`{}`", environment.spelling(key));
        let mut remark = Remark::default();
        for (&id, reread) in &stale.passages {
            let has_changed = is_affected(id) || self.ledger.get(id).is_failing;
            for definition in &reread.definitions {
                let is_function = definition.statement.function().is_some();
                let is_type = |key: &Key| {
                    key.space == Space::Tag
                        || matches!(environment.names.get(&key.name), Some(Lasting::Type(_)))
                };
                let updated = definition.keys.iter().filter(|key| {
                    !failed.contains(key)
                        && if is_type(key) {
                            changed.contains(key)
                        } else {
                            is_function && has_changed
                        }
                });
                remark.updated.extend(updated.map(quoted));
            }
        }
        for failure in &findings.failures {
            if is_affected(failure.passage) || !self.ledger.get(failure.passage).is_failing {
                let place = &sources.get(failure.span.source).name;
                remark
                    .failing
                    .extend(failure.keys.last().map(|_| format!("`{}` ({place})", failure.name)));
            }
        }
        let name =
            |index: usize| format!("`{}`", unit.globals[index].name.as_deref().unwrap_or_default());
        remark.restarted.extend(replacements.initial_values.iter().map(|&(index, ..)| name(index)));
        for &index in replacements.unset.keys() {
            remark.unset.push(name(index));
            remark.cells_to_run.push(sources.get(unit.globals[index].span.source).name.clone());
        }
        remark.line()
    }
}

impl Remark {
    fn line(mut self) -> Option<String> {
        self.updated.dedup();
        self.cells_to_run.dedup();
        let cells = first_few(&self.cells_to_run);
        let sentence = |names: &[String], one: &str, several: &str| {
            let rest = if names.len() == 1 { one } else { several };
            (!names.is_empty()).then(|| format!("{} {rest}.", first_few(names)))
        };
        let sentences = [
            sentence(&self.updated, "up to date", "up to date").map(|it| format!("Brought {it}")),
            sentence(
                &self.restarted,
                "starts again from its initial value",
                "start again from their initial values",
            ),
            sentence(
                &self.unset,
                &format!("has no value until you run {cells} again"),
                &format!("have no value until you run {cells} again"),
            ),
            sentence(&self.failing, "no longer compiles", "no longer compile"),
        ];
        let line = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        (!line.is_empty()).then_some(line)
    }
}

fn first_few(names: &[String]) -> String {
    listed(names.iter().take(MOST_NAMES).cloned(), names.len())
}
