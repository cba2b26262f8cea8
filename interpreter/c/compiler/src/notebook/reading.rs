//! From a cell's text to its statements, in passages that can be read again later.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use stackbook_c_headers::Library;
use stackbook_ir::Request;
use stackbook_preprocessor::{
    Macros, Mode, Passage, Preprocessed, Rereading, TokenKind, preprocess, preprocess_again,
};
use stackbook_source::{Diagnostic, Sources, Span};

use super::ledger::EntryId;
use super::{MAX_ROUNDS, Notebook};
use crate::declared::{Kind, declared_by};
use crate::environment::{Environment, Key, Space};
use crate::linker::{Keys, Scope};
use crate::parser::Parser;
use crate::syntax::{Statement, Unit};
use crate::{Result, checker, hoisting};

/// A cell, or its part between two commands.
pub struct Text {
    pub unit: Unit,
    /// Each with its range among the unit's statements, the later ones counted on.
    pub passages: Vec<(Passage, Range<usize>)>,
    /// The macros as the last part of the cell will leave them.
    pub cell_end: Arc<Macros>,
    pub scope: Arc<Scope>,
    /// The names whose meaning as a macro is new.
    pub changed_macros: Keys,
    pub defines: bool,
    pub warnings: Vec<Diagnostic>,
}

impl Text {
    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.unit.statements.iter().chain(&self.unit.later)
    }
}

impl Notebook {
    /// Also brings the notebook's macros up to date.
    pub(super) fn read(
        &mut self,
        request: &mut Request,
        environment: &Environment,
        sources: &mut Sources,
    ) -> Result<Text> {
        let is_file = is_whole_file(request.span, sources);
        let (source, mut macros, changed_macros) =
            self.obey_directives(request, environment, sources)?;
        let part = |&part| preprocess(part, sources, &mut macros, &Library, request.read_file);
        let later: Vec<_> = request.later.iter().map(part).collect::<Result<_>>()?;
        // Until a file is parsed, it is not known which names it keeps to itself.
        let outer = match is_file {
            true => Scope::Loaded { path: "".into(), private: Default::default() },
            false => Scope::Shared,
        };
        let is_type = &|name: &str| checker::is_type_name(name, &outer, environment, &macros);
        let parser = Parser::new(&source.tokens, Mode::Notebook, is_type);
        let (mut unit, lengths) = hoisting::first_part(parser, &source.tokens, &later)
            .map_err(|error| macros.explain(error, sources))?;
        let defines = sources.text(request.span).contains('#')
            || unit.statements.iter().chain(&unit.later).any(Statement::declares);
        let name_of = |statement: &Statement| statement.function().map(|it| it.name.span);
        unit.statements.retain(|it| name_of(it).is_none_or(|at| !self.hoisted.contains(&at)));
        unit.later.iter().filter_map(name_of).for_each(|at| self.hoisted.insert_mut(at));

        let scope = if is_file { file_scope(request, &unit, &source, sources) } else { outer };
        let mut passages = group(source.passages, &unit.statements, 0);
        let mut start = 0;
        for (part, length) in later.into_iter().zip(lengths) {
            let statements = &unit.later[start..start + length];
            let mut grouped = group(part.passages, statements, unit.statements.len() + start);
            // Their directives take effect in their own turn.
            grouped.iter_mut().for_each(|(passage, _)| passage.sets.clear());
            passages.extend(grouped);
            start += length;
        }
        if !self.later_parts.contains(&request.span) {
            (self.later_parts, self.cell_end) =
                (request.later.into(), Some(Arc::new(macros.clone())));
        }
        let cell_end = self.cell_end.clone().unwrap_or_else(|| Arc::new(macros));
        let (scope, warnings) = (Arc::new(scope), source.warnings);
        Ok(Text { unit, passages, cell_end, scope, changed_macros, defines, warnings })
    }

    /// Gives the text's tokens, the macros at its end, and those that it changes. An earlier cell's
    /// `#if` may choose other macros because of them, and the text must then be read with those.
    fn obey_directives(
        &mut self,
        request: &mut Request,
        environment: &Environment,
        sources: &mut Sources,
    ) -> Result<(Preprocessed, Macros, Keys)> {
        let (before, is_file) = (self.macros(environment), is_whole_file(request.span, sources));
        let (mut start, mut derived, mut round) = (before.clone(), BTreeSet::new(), 0);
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

/// Whether text is a translation unit: all of a source file that has no cells and is no header.
fn is_whole_file(span: Span, sources: &Sources) -> bool {
    let source = sources.get(span.source);
    source.name.ends_with(".c") && sources.text(span).trim().len() == source.text.trim().len()
}

/// A loaded file keeps to itself its `static`s, and the types and prototypes that are written in
/// it and that its headers do not mention.
fn file_scope(request: &Request, unit: &Unit, source: &Preprocessed, sources: &Sources) -> Scope {
    let included = source.tokens.iter().filter(|token| token.span.source != request.span.source);
    let in_headers: BTreeSet<_> = included
        .filter_map(|token| match &token.kind {
            TokenKind::Identifier(name) => Some(name),
            _ => None,
        })
        .collect();
    let declared: Vec<_> = unit.statements.iter().flat_map(declared_by).collect();
    let defined: Keys = declared.iter().filter(|it| it.is_definition).map(|it| it.key()).collect();
    let private = declared.iter().filter(|it| {
        let is_shared = match it.kind {
            Kind::Variable => true,
            Kind::Function => defined.contains(&it.key()),
            Kind::Typedef | Kind::Constant | Kind::Tag(_) => false,
        };
        it.is_static || !(is_shared || in_headers.contains(&it.name.text))
    });
    let path = sources.get(request.span.source).name.as_str().into();
    Scope::Loaded { path, private: private.map(|it| it.key()).collect() }
}

/// Joins passages so that each ends where a statement does. The statements count from `first`.
fn group(
    cuts: Vec<Passage>,
    statements: &[Statement],
    first: usize,
) -> Vec<(Passage, Range<usize>)> {
    let (mut groups, mut open): (_, Option<Passage>) = (Vec::new(), None);
    let (mut start, mut next) = (0, 0);
    let last = cuts.len().saturating_sub(1);
    for (position, cut) in cuts.into_iter().enumerate() {
        let end = cut.span;
        let passage = match open.take() {
            Some(earlier) => earlier.followed_by(cut),
            None => cut,
        };
        // An included statement goes with the next one that is written here.
        let mut is_whole = false;
        while let Some(it) = statements.get(next).map(|it| it.span)
            && !is_whole
            && (it.source != end.source || it.end <= end.end)
        {
            (next, is_whole) = (next + 1, it.source == end.source && it.end == end.end);
        }
        if position == last {
            (next, is_whole) = (statements.len(), true);
        }
        if is_whole {
            groups.push((passage, first + start..first + next));
            start = next;
        } else {
            open = Some(passage);
        }
    }
    groups
}
