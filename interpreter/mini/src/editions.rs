//! Compiling the procedures of earlier cells again, for other rules or for a replaced built-in.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use rpds::RedBlackTreeMapSync;
use stackbook_ir::{CallRules, FunctionId, Mode, Program};
use stackbook_source::{Diagnostic, Span};

use crate::Mini;
use crate::built_ins::BUILT_INS;
use crate::globals::Globals;

/// A procedure, thunk or built-in, as it is compiled for the present rules.
#[derive(Clone, Copy)]
pub struct Edition {
    pub function: FunctionId,
    /// It uses variables of the scopes around it.
    pub captures: bool,
}

/// By the text of each, and whether it is a thunk.
pub(crate) type Editions = HashMap<(Span, bool), Edition>;

/// Each passage that made procedures, by the first function of each time that it was compiled.
pub(crate) type Passages = RedBlackTreeMapSync<u32, Arc<Passage>>;

/// A cell, or a part of one, with all that decided what it means.
pub(crate) struct Passage {
    /// Its first function when it was first compiled.
    pub number: u32,
    pub span: Span,
    pub later: Vec<Span>,
    pub only_defines: bool,
    pub globals: Globals,
    pub hoisted: Arc<HashSet<Span>>,
}

impl Mini {
    pub fn under(rules: CallRules) -> Mini {
        Mini { rules, ..Mini::default() }
    }

    /// Whether it has given a built-in's name a new meaning since then.
    pub fn has_replaced_a_built_in(&self, earlier: &Mini) -> bool {
        let mut names = BUILT_INS.iter().map(|built_in| built_in.name).chain(["read"]);
        names.any(|name| self.globals.is_defined(name) && !earlier.globals.is_defined(name))
    }

    /// Changes the rules, and gives the new edition of each of these functions that has one. Nothing
    /// needs to run. After an error, drop this front end and what it added to the program.
    pub fn change_rules(
        &mut self,
        program: &mut Program,
        rules: CallRules,
        functions: &HashSet<FunctionId>,
    ) -> Result<HashMap<FunctionId, Edition>, Diagnostic> {
        self.rules = rules;
        let passages = functions.iter().filter_map(|id| self.passages.range(..=id.0).next_back());
        let passages: BTreeMap<_, _> = passages.map(|(_, it)| (it.number, it.clone())).collect();
        let mut editions = Editions::new();
        for passage in passages.into_values() {
            let globals = self.globals.meaning_as_in(&passage.globals);
            let mut then = Mini { globals, hoisted: passage.hoisted.clone(), ..Mini::under(rules) };
            let mode = if passage.only_defines { Mode::Definitions } else { Mode::Cell };
            let lowered = then.compile_cell(program, passage.span, &passage.later, mode);
            let verdict = program.sources.allowance.renew(passage.span);
            let (compiled, made) = lowered.map_err(|refusal| *refusal.diagnostic)?;
            verdict?;
            editions.extend(made);
            self.globals = then.globals.meaning_as_now();
            self.passages.insert_mut(compiled.function.0, passage);
        }
        program.guard_writes(&self.globals.constants_at_risk());
        program.link()?;
        let edition = |&id| {
            let function = program.function(id);
            Some((id, *editions.get(&(function.span, function.is_thunk))?))
        };
        Ok(functions.iter().filter_map(edition).collect())
    }
}
