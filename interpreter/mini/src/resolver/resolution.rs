//! What the resolver finds out: the meaning of each name, and where each variable lives.

use std::collections::HashMap;

use stackbook_ir::{CallRules, Closures, Home, PassBy, Scoping, StaticId, Value};
use stackbook_source::{Diagnostic, Span};

use crate::built_ins::BuiltIn;
use crate::syntax::{Expression, Form, Keyword, Name, Word};

pub struct Resolution {
    pub rules: CallRules,
    /// By the id of a [`Name`].
    pub(super) bindings: Vec<Binding>,
    pub(super) variables: Vec<Variable>,
    /// By the id of a procedure: the variables of enclosing procedures that it uses.
    pub(super) captures: Vec<Vec<VariableId>>,
    /// By the id of a procedure. Thunks count as procedures, and have the highest ids.
    pub(super) nestings: Vec<Nesting>,
    pub top_level: Nesting,
    /// The id of the thunk for the argument at each span.
    pub(super) thunks: HashMap<Span, usize>,
}

/// How a procedure stands to the code around it.
#[derive(Clone, Default)]
pub struct Nesting {
    /// How many procedures its body lies in, itself included.
    pub depth: usize,
    pub(super) parent: Option<usize>,
    /// Its frames hold a link to the frame that made it.
    pub is_linked: bool,
    pub is_linked_to: bool,
    /// A thunk makes it and has no variable that it uses, so it takes that thunk's own link. It can
    /// then be called after the thunk has returned.
    pub shares_link: bool,
    /// Under dynamic scope, the names that it uses and does not bind, with their top-level locations.
    pub free_names: Vec<(Word, StaticId)>,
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
    /// One of the procedure's [`Nesting::free_names`].
    Free,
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
    pub depth: usize,
    pub is_parameter: bool,
    pub(super) is_captured: bool,
    /// Procedures reach it by their static links, so it needs no heap cell.
    pub is_linked_to: bool,
    /// Calls may change it, but cannot keep a pointer to it.
    pub is_lent: bool,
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

    pub fn nesting(&self, procedure: usize) -> &Nesting {
        &self.nestings[procedure]
    }

    /// How many links lead from a procedure's frame to the frame at a lesser depth.
    pub fn links_between(&self, nesting: &Nesting, depth: usize) -> usize {
        let outwards = std::iter::successors(Some(nesting), |it| Some(self.nesting(it.parent?)));
        outwards.take_while(|it| it.depth > depth).filter(|it| !it.shares_link).count()
    }

    pub fn thunk(&self, argument: &Expression) -> Option<usize> {
        self.thunks.get(&argument.span).copied()
    }

    pub fn binding_of(&self, expression: &Expression) -> Option<&Binding> {
        match &expression.form {
            Form::Name(name) => Some(self.binding(name)),
            _ => None,
        }
    }

    pub fn built_in(&self, expression: &Expression) -> Option<&'static BuiltIn> {
        match (&expression.form, self.binding_of(expression)) {
            (_, Some(Binding::BuiltIn(built_in))) => Some(built_in),
            (Form::Field(record, _), _)
                if matches!(self.binding_of(record), Some(Binding::Console)) =>
            {
                BuiltIn::named("print")
            }
            _ => None,
        }
    }

    /// `read` counts as one.
    pub fn is_built_in(&self, expression: &Expression) -> bool {
        self.built_in(expression).is_some()
            || matches!(self.binding_of(expression), Some(Binding::Read))
    }

    pub fn is_place(&self, expression: &Expression) -> bool {
        expression.is_place() && !self.is_built_in(expression)
    }

    pub(super) fn add_thunk(&mut self, argument: Span) -> usize {
        let id = self.captures.len();
        self.captures.push(Vec::new());
        self.nestings.push(Nesting::default());
        self.thunks.insert(argument, id);
        id
    }

    /// Decides where variables live, and which frames are linked.
    pub(super) fn settle(&mut self) {
        let is_dynamic = self.rules.scope == Scoping::Dynamic;
        let has_links = self.rules.closures == Closures::StaticLink;
        for variable in &mut self.variables {
            variable.is_lent |= is_dynamic;
            variable.fixed_procedure.take_if(|_| has_links);
            variable.starts_unset |=
                variable.is_parameter && self.rules.passing == PassBy::ValueResult;
            variable.is_assigned |= variable.is_lent;
        }
        self.settle_captures();
        if !(is_dynamic || has_links) {
            return;
        }
        for variable in &mut self.variables {
            variable.is_linked_to = std::mem::take(&mut variable.is_captured);
        }
        let first_thunk = self.nestings.len() - self.thunks.len();
        for id in 0..self.nestings.len() {
            let nesting = &mut self.nestings[id];
            let is_of_parent = |it: &VariableId| self.variables[it.0].depth + 1 == nesting.depth;
            nesting.shares_link = has_links
                && nesting.parent.is_some_and(|parent| parent >= first_thunk)
                && !self.captures[id].iter().any(is_of_parent);
            let is_nested = nesting.depth > 1 || !self.captures[id].is_empty();
            nesting.is_linked = id >= first_thunk || (has_links && is_nested);
            let (is_linked, parent) = (nesting.is_linked, nesting.parent);
            parent.map_or(&mut self.top_level, |it| &mut self.nestings[it]).is_linked_to |=
                is_linked;
        }
    }

    /// Leaves [`Variable::fixed_procedure`] set only where it is true. A procedure that uses a
    /// changeable outer variable needs a closure, which makes its own name changeable in turn.
    fn settle_captures(&mut self) {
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
    /// Whether some other code may reach it through a pointer.
    pub fn is_exposed(&self) -> bool {
        self.is_addressed || self.is_lent || self.is_linked_to
    }

    /// Whether a procedure other than the one that defines it uses it.
    pub fn is_shared(&self) -> bool {
        self.is_captured || self.is_linked_to
    }

    /// Where it lives, as seen by the procedure that defines it.
    pub fn home(&self) -> Home {
        match self.keyword {
            _ if self.is_captured => Home::Captured,
            Keyword::Let | Keyword::LetIn if self.is_addressed => Home::Addressed,
            _ => Home::Frame,
        }
    }
}
