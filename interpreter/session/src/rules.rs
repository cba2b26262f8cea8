//! Changing the rules, or what a built-in's name means, while the variables stay.
//!
//! Every procedure that memory holds is compiled again and moved to its new code. A closure whose
//! variables are not kept as that code expects stays behind, and the machine refuses to call it.

use std::collections::HashSet;

use stackbook_ir::{CallRules, Function, FunctionId, Home, Op, Program, Rules, Tag};
use stackbook_machine::{Block, BlockKind, Machine};
use stackbook_mini::Edition;
use stackbook_source::ErrorKind;

use crate::history::Change;
use crate::languages::Languages;
use crate::world::{Names, World};
use crate::{Failure, Session};

impl Session {
    pub fn rules(&self) -> Rules {
        self.machine().settings.rules
    }

    /// Sets the rules as a part of the current cell. Unless the change `is_lasting`, that alone does
    /// not make the cell one to undo. After a failure nothing has changed.
    pub fn set_rules(&mut self, rules: Rules, is_lasting: bool) -> Result<(), Failure> {
        if rules == self.rules() {
            return Ok(());
        }
        let refusal = |why| Failure::refused(ErrorKind::UsageError, why);
        rules.check(self.program().layout).map_err(refusal)?;
        let names = match rules.calls == self.rules().calls {
            true => self.world.names.clone(),
            false => self.world.compile_for(rules.calls)?,
        };
        let World { machine, program, .. } = &mut self.world;
        if std::mem::replace(&mut machine.settings.rules, rules).collector != rules.collector {
            machine.hand_heap_over(program);
        }
        self.history.record(Change::memory(machine.seal(), names), None, is_lasting);
        Ok(())
    }
}

impl World {
    /// Gives the names that it had until now.
    fn compile_for(&mut self, rules: CallRules) -> Result<Names, Failure> {
        let mut languages = (*self.names.languages).clone();
        self.compile_again(&mut languages, rules)?;
        Ok(self.adopt(languages, None))
    }

    /// Makes earlier procedures follow a built-in's name that `languages` has just defined, and
    /// says whether there is one.
    pub(crate) fn follow_built_ins(&mut self, languages: &mut Languages) -> Result<bool, Failure> {
        let is_needed = languages.mini.has_replaced_a_built_in(&self.names.languages.mini);
        if is_needed {
            self.compile_again(languages, self.machine.settings.rules.calls)?;
        }
        Ok(is_needed)
    }

    fn compile_again(
        &mut self,
        languages: &mut Languages,
        rules: CallRules,
    ) -> Result<(), Failure> {
        let World { machine, program, .. } = self;
        let stored = machine.stored_procedures(program);
        let functions: HashSet<_> = stored.iter().map(|it| it.function).collect();
        let editions = match languages.mini.change_rules(program, rules, &functions) {
            Ok(editions) => editions,
            Err(diagnostic) => {
                let failure = Failure::rejected(&diagnostic, &program.sources);
                self.trim();
                return Err(failure);
            }
        };
        for procedure in stored {
            let block = machine.memory.owner(procedure.value).map(|(_, block)| block);
            let closure = block.filter(|block| block.kind == BlockKind::Closure);
            if let Some(&edition) = editions.get(&procedure.function)
                && fits(edition, procedure.function, closure, machine, program)
            {
                machine.redirect(program, procedure, edition.function);
            }
        }
        Ok(())
    }
}

/// Whether a procedure's block, if it has one, holds what an edition of its code expects.
fn fits(
    edition: Edition,
    old: FunctionId,
    closure: Option<&Block>,
    machine: &Machine,
    program: &Program,
) -> bool {
    let rules_of =
        |it: &Function| CallRules { reuses_frames: false, ..program.signature(it.signature).rules };
    let maker = match closure.map(|block| program.op(block.born)) {
        Some(&Op::NewClosure { function, .. }) => program.function(function),
        _ => program.function(old),
    };
    let new = program.function(edition.function);
    if rules_of(maker) == rules_of(new) {
        return true;
    }
    let Some(block) = closure.filter(|_| edition.captures && !new.is_thunk) else {
        return !(edition.captures || new.is_thunk);
    };
    let captured = |it: &Function| -> Vec<_> {
        it.locals.iter().filter(|local| local.home == Home::Outer).map(|local| local.span).collect()
    };
    // Code for any way of passing can use a plain pointer, but only its own kind of thunk.
    let mut held = (block.start..block.end()).step_by(8).map(|at| machine.memory.read(at, 8));
    captured(maker) == captured(new) && held.all(|value| value.tag() == Tag::Pointer)
}
