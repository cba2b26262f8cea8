//! The newest meaning of each macro, and what it makes of earlier text.

use std::collections::BTreeSet;
use std::sync::Arc;

use stackbook_c_headers::Library;
use stackbook_ir::{EntryId, Request};
use stackbook_preprocessor::{Macros, Mode, Preprocessed, Rereading, preprocess, preprocess_again};
use stackbook_source::Sources;

use super::reading::is_whole_file;
use super::{MAX_ROUNDS, Notebook};
use crate::Result;
use crate::environment::{Environment, Key, Space};
use crate::linker::Keys;

impl Notebook {
    pub fn macros(&self, environment: &Environment) -> Macros {
        let pointer_size = environment.types.layout.pointer_size;
        self.macros.clone().unwrap_or_else(|| Macros::new(Mode::Notebook, pointer_size))
    }

    /// Gives the text's tokens, the macros at its end, and those that it changes. An earlier cell's
    /// `#if` may choose other macros because of them, and the text must then be read with those.
    pub(super) fn obey_directives(
        &mut self,
        request: &mut Request,
        dropped_macro: Option<&str>,
        environment: &Environment,
        sources: &mut Sources,
    ) -> Result<(Preprocessed, Macros, Keys)> {
        let (before, is_file) = (self.macros(environment), is_whole_file(request.span, sources));
        let (mut start, mut derived, mut round) = (before.clone(), BTreeSet::new(), 0);
        if let Some(name) = dropped_macro.map(Arc::from) {
            start.undefine(&name, request.span);
            derived.insert(name);
        }
        loop {
            round += 1;
            let mut own = if is_file { start.for_file() } else { start.clone() };
            let source = preprocess(request.span, sources, &mut own, &Library, request.read_file)?;
            let set: BTreeSet<_> = source.passages.iter().flat_map(|it| it.sets.clone()).collect();
            let mut newest = own.clone();
            if is_file {
                newest = start.clone();
                newest.include_headers_of(&own);
                set.iter().for_each(|name| newest.copy_from(&own, name));
            }
            let changed = set.union(&derived).filter(|name| !newest.agrees_with(&before, name));
            let changed: Keys = changed.map(Key::of_name).collect();
            let mut is_settled = true;
            let choosers: BTreeSet<_> =
                (changed.iter().flat_map(|key| self.ledger.dependants(key)))
                    .filter(|&id| self.ledger.get(id).text.passage.has_conditions)
                    .collect();
            for id in choosers {
                let Ok((again, end)) = self.reread(id, &newest, environment, sources) else {
                    continue;
                };
                let owned = self.ledger.owned(id).filter(|key| key.space == Space::Macro);
                let unowned = (again.passages.iter().flat_map(|it| &it.sets))
                    .filter(|name| self.ledger.owner(&Key::of_macro(name)).is_none());
                for name in owned.map(|key| &key.name).chain(unowned) {
                    if !set.contains(name) && !end.agrees_with(&newest, name) {
                        start.copy_from(&end, name);
                        derived.insert(name.clone());
                        is_settled = false;
                    }
                }
            }
            if is_settled || round == MAX_ROUNDS {
                self.macros = Some(newest);
                return Ok((source, own, changed));
            }
        }
    }

    /// The tokens of an earlier passage under the newest macros, and the macros at its end.
    pub(super) fn reread(
        &self,
        id: EntryId,
        newest: &Macros,
        environment: &Environment,
        sources: &mut Sources,
    ) -> Result<(Preprocessed, Macros)> {
        let entry = self.ledger.get(id);
        let means_top_level_name = &|name: &str| {
            let key = Key::of_name(&name.into());
            let owner = self.ledger.owner(&key);
            entry.uses.contains(&key)
                && owner != Some(id)
                && (owner.is_some() || environment.has(&key))
        };
        let rereading = Rereading { cell_end: &entry.text.cell_end, newest, means_top_level_name };
        preprocess_again(&entry.text.passage, rereading, sources, &Library)
    }
}
