//! A notebook means the newest definition of each name.
//!
//! The [`Ledger`] keeps the source of every definition, and what it depends on. A cell is checked
//! in rounds: each finds what the cell changes, and the next takes in the definitions that this
//! makes stale. When a round finds nothing new, its unit holds the cell and all of those.

mod claims;
mod macros;
mod reading;
mod remark;
mod rounds;
mod stale;
mod storage;

use std::sync::Arc;

use stackbook_ir::{Compiled, Ledger, Program, Request};
use stackbook_preprocessor::{Macros, Passage};
use stackbook_source::{Diagnostic, Sources, Span};

use self::claims::Claims;
use self::reading::Text;
use self::rounds::{Findings, Round};
use self::stale::{Present, Stale};
use crate::checker::{Checker, Setting};
use crate::environment::{Environment, Key};
use crate::linker::{Keys, Linker, Scope};
use crate::lowering;
use crate::{Result, tree};

/// After this many rounds, every type that is compiled again counts as changed.
const MAX_ROUNDS: usize = 12;

/// A clone is cheap.
#[derive(Clone, Default)]
pub struct Notebook {
    /// `None` before the first cell.
    macros: Option<Macros>,
    ledger: Ledger<Key, Recorded>,
    /// The names of the function definitions that were compiled ahead of their part of a cell.
    hoisted: rpds::HashTrieSetSync<Span>,
    /// The warnings that have been given, which compiling again does not repeat.
    warned: rpds::HashTrieSetSync<(Option<Span>, String)>,
    /// The current cell's parts, or the files of its `%load`, that are still to come.
    later_parts: Arc<[Span]>,
    /// The macros as its last part will leave them.
    cell_end: Option<Arc<Macros>>,
}

/// All that is needed to compile a passage again.
#[derive(Clone)]
struct Recorded {
    passage: Arc<Passage>,
    cell_end: Arc<Macros>,
    scope: Arc<Scope>,
}

/// The outcome of the last round.
struct Checked {
    unit: tree::Unit,
    environment: Environment,
    findings: Findings,
    stale: Stale,
    changed: Keys,
    starts_program: bool,
    warnings: Vec<Diagnostic>,
}

impl Notebook {
    /// After an error, neither this nor the environment is fit for use.
    pub fn compile(
        &mut self,
        mut request: Request,
        environment: &mut Environment,
        program: &mut Program,
    ) -> Result<Compiled> {
        let sources = &mut program.sources;
        let old_macros = self.macros(environment);
        let text = self.read(&mut request, environment, sources)?;
        let claims = self.claim(&text, environment, sources);
        let setting = Setting { mode: request.mode, arguments: request.arguments };
        let mut checked = (self.check(&text, &claims, &setting, environment, sources))
            .map_err(|error| text.cell_end.explain(error, sources))?;
        let Checked { unit, findings, changed, environment: after, .. } = &mut checked;
        let replacements = storage::replace(unit, findings, changed, (environment, after), sources);
        let affected = self.affected(&checked, (&old_macros, &text), environment, sources);
        let remark = self.remark(&checked, &affected, &replacements, sources);
        self.record(&text, &claims, &checked);

        let Checked { unit, starts_program, warnings, .. } = checked;
        *environment = checked.environment;
        let lowered =
            lowering::lower(unit, Some(replacements), request.span, program, environment)?;
        let identity = |it: &Diagnostic| (it.labels.first().map(|it| it.span), it.message.clone());
        let new = warnings.into_iter().filter(|it| !self.warned.contains(&identity(it)));
        let warnings: Vec<_> = text.warnings.into_iter().chain(new).collect();
        warnings.iter().for_each(|it| self.warned.insert_mut(identity(it)));
        Ok(Compiled { defines: text.defines, starts_program, remark, warnings, ..lowered })
    }

    fn check(
        &self,
        text: &Text,
        claims: &Claims,
        setting: &Setting,
        before: &Environment,
        sources: &mut Sources,
    ) -> Result<Checked> {
        let (macros, declared) = (&self.macros(before), &claims.declared);
        let present = Present { environment: before, macros, declared, first_new: claims.first };
        let mut stale = Stale { gone: claims.gone.clone(), ..Stale::default() };
        self.make_stale(&mut stale, claims.stale.iter().copied(), &present, sources);
        let mut outdated = Keys::new();
        for count in 1.. {
            let mut linker = Linker::new(before.without(&outdated, &stale.gone));
            (linker.upcoming, linker.outdated) = (claims.upcoming.clone(), outdated.clone());
            let mut round =
                Round::new(Checker::new(setting, linker, macros, sources), &stale, declared);
            for (&id, error) in
                stale.passages.iter().flat_map(|(id, it)| Some((id, it.error.clone()?)))
            {
                let span = self.ledger.get(id).text.passage.span;
                round.give_up(id, self.owned_names(id).cloned().collect(), span, error);
            }
            let unit = round.check(text);
            let Round { checker, findings, .. } = round;
            let (starts_program, Checker { linker, warnings, .. }) =
                (checker.starts_program(), checker);

            let mut found = rounds::changes(before, &linker, &findings);
            found.retain(|key| {
                !outdated.contains(key)
                    && (before.has(key) || self.ledger.dependants(key).next().is_some())
            });
            if found.is_empty() {
                let changed = [&outdated, &stale.gone, &claims.changed]
                    .into_iter()
                    .flatten()
                    .cloned()
                    .collect();
                let environment = linker.into_environment();
                return Ok(Checked {
                    unit: unit?,
                    environment,
                    findings,
                    stale,
                    changed,
                    starts_program,
                    warnings,
                });
            }
            if count >= MAX_ROUNDS {
                found.extend(linker.tables.defined_tags.iter().map(Key::of_tag));
            }
            let passages = found
                .iter()
                .flat_map(|key| self.ledger.dependants(key).chain(self.ledger.owner(key)));
            self.make_stale(&mut stale, passages, &present, sources);
            outdated.extend(found);
        }
        unreachable!("each round adds to the outdated names, which are finite")
    }
}
