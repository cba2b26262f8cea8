//! Mini, the teaching language: text -> tokens -> tree -> where each name lives -> instructions.
//!
//! The passes recurse as deeply as a program is nested, up to [`MAX_NESTING`]. Run them on a
//! thread with a large stack.

mod built_ins;
mod editions;
mod error;
mod foreign_names;
mod globals;
mod lexer;
mod limits;
mod local_names;
mod lowering;
mod parser;
mod resolver;
mod syntax;

use std::collections::HashSet;
use std::sync::Arc;

use stackbook_ir::{
    CallRules, Compiled, Completeness, FrontEnd, Mode, Program, Request, Word, WordKind,
};
use stackbook_source::{Allowance, Diagnostic, SourceId, Span};

use built_ins::BUILT_INS;
pub use editions::Edition;
use editions::{Editions, Passage, Passages};
use globals::Globals;
pub use limits::{MAX_NESTING, MAX_PROCEDURE_NESTING};
pub use local_names::{LocalKind, local_at_end};
use syntax::{Cell, Expression};

/// The front end, with the top-level names that cells have defined so far.
#[derive(Clone, Default)]
pub struct Mini {
    globals: Globals,
    /// The functions that the first part of the current cell has defined for its later parts.
    hoisted: Arc<HashSet<Span>>,
    rules: CallRules,
    passages: Passages,
}

impl FrontEnd for Mini {
    fn compile(
        &mut self,
        program: &mut Program,
        request: Request<'_>,
    ) -> Result<Compiled, Diagnostic> {
        let Request { span, later, mode, .. } = request;
        let (globals, hoisted) = (self.globals.clone(), self.hoisted.clone());
        let (compiled, editions) =
            self.compile_cell(program, span, later, mode).map_err(|refusal| *refusal.diagnostic)?;
        if !editions.is_empty() {
            let (number, only_defines) = (compiled.function.0, matches!(mode, Mode::Definitions));
            let passage =
                Passage { number, span, later: later.into(), only_defines, globals, hoisted };
            self.passages.insert_mut(number, Arc::new(passage));
        }
        Ok(compiled)
    }

    fn words(&self, prefix: &str) -> Vec<Word> {
        let word = |text: &str, kind, detail: &str| Word {
            text: text.into(),
            kind,
            detail: detail.into(),
        };
        let defined =
            self.globals.defined_from(prefix).map(|(name, global)| match &global.heading {
                Some(heading) => word(name, WordKind::Function, heading),
                None => word(name, WordKind::Variable, ""),
            });
        let built_in = BUILT_INS
            .iter()
            .filter(|built_in| !self.globals.is_defined(built_in.name))
            .map(|built_in| word(built_in.name, WordKind::Function, built_in.summary));
        let keywords = lexer::KEYWORDS
            .iter()
            .map(|&(keyword, _)| keyword)
            .chain(["end", "read", "to", "write"])
            .filter(|&keyword| keyword != "goto" && !self.globals.is_defined(keyword))
            .map(|keyword| word(keyword, WordKind::Keyword, ""));
        defined
            .chain(built_in.chain(keywords).filter(|word| word.text.starts_with(prefix)))
            .collect()
    }

    fn completeness(&self, text: &str) -> Completeness {
        match self.parse(
            text,
            Span::new(SourceId::default(), 0..text.len()),
            &[],
            &mut Allowance::default(),
        ) {
            Ok(_) => Completeness::Complete,
            Err(refusal) if refusal.unfinished => Completeness::Incomplete,
            Err(_) => Completeness::Invalid,
        }
    }
}

impl Mini {
    fn parse(
        &self,
        source: &str,
        span: Span,
        later: &[Span],
        allowance: &mut Allowance,
    ) -> error::Result<Cell> {
        parser::parse(source, span, later, self.globals.is_defined("write"), allowance)
    }

    fn compile_cell(
        &mut self,
        program: &mut Program,
        span: Span,
        later: &[Span],
        mode: Mode,
    ) -> error::Result<(Compiled, Editions)> {
        let source = Arc::clone(program.sources.get(span.source));
        let mut cell = self.parse(&source.text, span, later, &mut program.sources.allowance)?;
        self.hoist(&mut cell);
        if matches!(mode, Mode::Definitions) {
            cell.items.retain(|item| item.defined().iter().any(|it| it.procedure.is_some()));
        }
        let resolution = resolver::resolve(&cell, mode, self.rules, &mut self.globals, program)?;
        let (compiled, editions) =
            lowering::lower(&cell, span, mode, &resolution, &self.globals, program)?;
        let warnings = lexer::misdrawn_backslashes(&source.text, span);
        Ok((Compiled { warnings, ..compiled }, editions))
    }

    /// Moves the functions of a cell's later parts to its first, unless they define a name again.
    fn hoist(&mut self, cell: &mut Cell) {
        cell.items.retain(|item| !(item.is_hoisted() && self.hoisted.contains(&item.span)));
        if cell.later.is_empty() {
            return;
        }
        let mut names = HashSet::new();
        let mut is_new = |item: &Expression| {
            let known = names.len();
            names.extend(item.defined().iter().map(|it| it.name.word.text.clone()));
            names.len() > known
        };
        cell.items.iter().for_each(|item| _ = is_new(item));
        let functions: Vec<_> =
            cell.later.extract_if(.., |item| is_new(item) && item.is_hoisted()).collect();
        self.hoisted = Arc::new(functions.iter().map(|function| function.span).collect());
        cell.items.splice(..0, functions);
    }
}
