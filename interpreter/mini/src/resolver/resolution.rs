//! What the resolver finds out: the meaning of each name, and where each variable lives.

use stackbook_ir::{Home, StaticId, Value};
use stackbook_source::Diagnostic;

use crate::built_ins::BuiltIn;
use crate::syntax::{Keyword, Name, Word};

pub struct Resolution {
    /// By the id of a [`Name`].
    pub(super) bindings: Vec<Binding>,
    pub(super) variables: Vec<Variable>,
    /// By the id of a procedure: the variables of enclosing procedures that it uses.
    pub(super) captures: Vec<Vec<VariableId>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VariableId(pub(super) usize);

#[derive(Clone)]
pub enum Binding {
    Variable(VariableId),
    Global {
        location: StaticId,
        is_const: bool,
    },
    /// A variable of the call that the debugger has paused, by a pointer to it.
    Paused(Value),
    BuiltIn(&'static BuiltIn),
    /// The `console` of `console.log`.
    Console,
    /// A bare `read`.
    Read,
    /// Nothing can define it before it is reached, and this is what to say then.
    Undefined(Option<Box<Diagnostic>>),
}

/// Any variable that is not top level.
pub struct Variable {
    pub word: Word,
    /// A parameter counts as a `var` in a `function`, and as a `let` in a `proc`.
    pub keyword: Keyword,
    /// How many procedures lie around its definition.
    pub(super) depth: usize,
    pub(super) is_captured: bool,
    pub is_addressed: bool,
    pub is_assigned: bool,
    pub starts_unset: bool,
    /// A closure may be made over it before its definition runs, so its cell is made when its
    /// scope is entered.
    pub is_needed_early: bool,
    /// The id and parameter count of the one procedure that it always holds, if that procedure
    /// captures nothing. Other procedures then call it directly and need not capture it.
    pub fixed_procedure: Option<(usize, usize)>,
}

impl Resolution {
    pub fn binding(&self, name: &Name) -> &Binding {
        &self.bindings[name.id]
    }

    pub fn variable(&self, id: VariableId) -> &Variable {
        &self.variables[id.0]
    }

    pub fn captures(&self, procedure: usize) -> &[VariableId] {
        &self.captures[procedure]
    }

    /// Leaves [`Variable::fixed_procedure`] set only where it is true. A procedure that uses a
    /// changeable outer variable needs a closure, which makes its own name changeable in turn.
    pub(super) fn settle_captures(&mut self) {
        let mut users = vec![Vec::new(); self.variables.len()];
        for (procedure, captured) in self.captures.iter().enumerate() {
            captured.iter().for_each(|variable| users[variable.0].push(procedure));
        }
        let mut holders = vec![None; self.captures.len()];
        let mut changeable = Vec::new();
        for (index, variable) in self.variables.iter().enumerate() {
            match variable.fixed_procedure {
                Some((procedure, _)) if !variable.is_assigned && !variable.is_addressed => {
                    holders[procedure] = Some(index);
                }
                _ => changeable.push(index),
            }
        }
        while let Some(index) = changeable.pop() {
            self.variables[index].fixed_procedure = None;
            self.variables[index].is_captured = !users[index].is_empty();
            changeable.extend(users[index].iter().filter_map(|&user| holders[user].take()));
        }
        for captured in &mut self.captures {
            captured.retain(|variable| self.variables[variable.0].is_captured);
        }
    }
}

impl Variable {
    /// Where it lives, as seen by the procedure that defines it.
    pub fn home(&self) -> Home {
        match self.keyword {
            _ if self.is_captured => Home::Captured,
            Keyword::Let | Keyword::LetIn if self.is_addressed => Home::Addressed,
            _ => Home::Frame,
        }
    }
}
