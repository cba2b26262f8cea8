//! From a cell's text to its statements, in passages that can be read again later.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use stackbook_c_headers::Library;
use stackbook_ir::Request;
use stackbook_preprocessor::{Macros, Mode, Passage, Preprocessed, TokenKind, preprocess};
use stackbook_source::{Diagnostic, ErrorKind, Sources, Span, is_in_name, is_translation_unit};

use super::Notebook;
use crate::declared::{Kind, declared_by};
use crate::environment::Environment;
use crate::linker::{Keys, Scope};
use crate::parser::Parser;
use crate::syntax::{Statement, Unit};
use crate::{Result, checker, hoisting, program};

/// How many of the macros on the line of a syntax error are tried as names that it defines again.
const MOST_SUSPECTS: usize = 4;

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
        if self.macros.is_none() {
            self.macros = Some(program::first_macros(Mode::Notebook, environment, sources)?);
        }
        let (before, macros) = (self.clone(), self.macros(environment));
        let error = match self.parse(request, None, environment, sources) {
            Err(error) if error.kind == ErrorKind::SyntaxError => error,
            outcome => return outcome,
        };
        // `#define N 5` may have been edited into `const int N = 5;`, which takes its place.
        let place = error.labels.first().map_or(request.span, |label| label.span);
        let source = sources.get(place.source).clone();
        let line = &source.text[source.line_range(source.line_of(place.start))];
        let suspects =
            line.split(|it| !is_in_name(it)).filter(|it| macros.definition(it).is_some());
        for name in suspects.take(MOST_SUSPECTS) {
            *self = before.clone();
            let defines = |it: &Statement| declared_by(it).iter().any(|it| &*it.name.text == name);
            match self.parse(request, Some(name), environment, sources) {
                Ok(text) if text.statements().any(defines) => return Ok(text),
                _ => {}
            }
        }
        Err(error)
    }

    fn parse(
        &mut self,
        request: &mut Request,
        dropped_macro: Option<&str>,
        environment: &Environment,
        sources: &mut Sources,
    ) -> Result<Text> {
        let is_file = is_whole_file(request.span, sources);
        let mut warnings = Vec::new();
        if is_file && !request.later.is_empty() {
            let macros = self.macros(environment).for_file();
            warnings = program::check_links(request, &macros, environment, sources)?;
        }
        let (source, mut macros, changed_macros) =
            self.obey_directives(request, dropped_macro, environment, sources)?;
        let part = |&part| preprocess(part, sources, &mut macros, &Library, request.read_file);
        let later: Vec<_> =
            request.later.iter().filter(|_| !is_file).map(part).collect::<Result<_>>()?;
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
        let position = self.later_parts.iter().position(|part| *part == request.span);
        self.later_parts = position.map_or(request.later, |it| &self.later_parts[it + 1..]).into();
        let cell_end = self.cell_end.take().filter(|_| position.is_some() && !is_file);
        let cell_end = self.cell_end.insert(cell_end.unwrap_or_else(|| Arc::new(macros))).clone();
        warnings.extend(source.warnings);
        Ok(Text {
            unit,
            passages,
            cell_end,
            scope: Arc::new(scope),
            changed_macros,
            defines,
            warnings,
        })
    }
}

/// Whether text is a translation unit: all of a source file that has no cells and is no header.
pub fn is_whole_file(span: Span, sources: &Sources) -> bool {
    let source = sources.get(span.source);
    is_translation_unit(&source.name) && sources.text(span).trim().len() == source.text.trim().len()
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
