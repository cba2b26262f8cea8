//! Decides what each name means and where each variable lives.

mod arguments;
mod names;
mod resolution;

use std::collections::{HashMap, HashSet};

use stackbook_ir::{CallRules, Mode, Program, StaticId, TypeId, Visible};
use stackbook_source::{Allowance, Span, limit_exceeded, syntax_error};

use crate::error::Result;
use crate::globals::Globals;
use crate::limits::MAX_PROCEDURE_NESTING;
use crate::syntax::{
    AssignmentKind, Cell, Count, Defined, Expression, Form, Keyword, Loop, Name, Prefix, Procedure,
};
use names::Use;
pub use names::undefined;
pub use resolution::{Binding, Nesting, Resolution, Variable, VariableId};

/// Adds the cell's top-level names to `globals`, and their locations to `program`.
pub fn resolve(
    cell: &Cell,
    mode: Mode,
    rules: CallRules,
    globals: &mut Globals,
    program: &mut Program,
) -> Result<Resolution> {
    let paused = match mode {
        Mode::Value(paused) | Mode::Address(paused) => Some(paused),
        _ => None,
    };
    let is_dynamic = |variable: &&Visible| variable.ty == TypeId::DYNAMIC;
    let mut resolver = Resolver {
        found: Resolution {
            bindings: vec![Binding::Undefined(None); cell.name_count],
            variables: Vec::new(),
            captures: vec![Vec::new(); cell.procedure_count],
            nestings: vec![Nesting::default(); cell.procedure_count],
            top_level: Nesting::default(),
            thunks: HashMap::new(),
            rules,
        },
        globals,
        program,
        paused: paused.unwrap_or_default().iter().filter(is_dynamic).collect(),
        in_scope: HashMap::new(),
        coming: HashMap::new(),
        coming_globals: HashMap::new(),
        introduced: Vec::new(),
        procedures: Vec::new(),
        bodies: Vec::new(),
        free: HashSet::new(),
        captured: HashSet::new(),
        in_loop: false,
        explained: 0,
    };
    if paused.is_some() {
        resolver.sequence(&cell.items)?;
    } else {
        resolver.top_level(cell)?;
    }
    if let Some(first) = cell.items.first() {
        Allowance::admit_instructions(resolver.captured.len(), first.span)?;
    }
    resolver.found.settle();
    Ok(resolver.found)
}

struct Resolver<'a> {
    found: Resolution,
    globals: &'a mut Globals,
    program: &'a mut Program,
    paused: Vec<&'a Visible>,
    /// For each name, the variables that have it, innermost last.
    in_scope: HashMap<&'a str, Vec<VariableId>>,
    /// For each name, the variables that the open scopes have yet to define, soonest last.
    coming: HashMap<&'a str, Vec<VariableId>>,
    /// The first top-level definition of each name in this cell.
    coming_globals: HashMap<&'a str, (Keyword, Span)>,
    /// The names in `in_scope`, in the order they came.
    introduced: Vec<&'a str>,
    /// The ids of the procedures and thunks around the current expression, outermost first.
    procedures: Vec<usize>,
    /// The depth of each of those that is no thunk.
    bodies: Vec<usize>,
    free: HashSet<(usize, StaticId)>,
    captured: HashSet<(usize, VariableId)>,
    in_loop: bool,
    /// How many undefined names have been given a hint.
    explained: usize,
}

impl<'a> Resolver<'a> {
    fn top_level(&mut self, cell: &'a Cell) -> Result<()> {
        for Defined { name, keyword, .. } in cell.items.iter().flat_map(Expression::defined) {
            let location = self.globals.locate(&name.word, self.program);
            self.found.bindings[name.id] = Binding::Global { location, is_const: false };
            self.coming_globals.entry(&name.word.text).or_insert((keyword, name.word.span));
        }
        for Defined { name, keyword, .. } in cell.later.iter().flat_map(Expression::defined) {
            self.coming_globals.entry(&name.word.text).or_insert((keyword, name.word.span));
        }
        self.items(&cell.items)?;
        let last = cell.items.last().filter(|_| !cell.ends_in_semicolon);
        last.map_or(Ok(()), |last| self.refuse_ambiguous_equals(last))
    }

    fn refuse_ambiguous_equals(&self, last: &Expression) -> Result<()> {
        let Form::Assign(assignment) = &last.form else { return Ok(()) };
        let Form::Name(Name { word, .. }) = &assignment.place.form else { return Ok(()) };
        let name = &word.text;
        if assignment.kind != AssignmentKind::Statement
            || self.globals.keyword(name) != Some(Keyword::Let)
        {
            return Ok(());
        }
        Err(syntax_error(format!("This `=` could assign to `{name}` or compare it."), last.span)
            .help(format!("Write `{name} := …` to assign, or `{name} == …` to compare."))
            .into())
    }

    fn sequence(&mut self, items: &'a [Expression]) -> Result<()> {
        let has_hoisted = items.iter().any(Expression::is_hoisted);
        let definitions: Vec<_> = items.iter().flat_map(Expression::defined).collect();
        for defined in definitions.iter().rev() {
            let id = self.new_variable(defined.name, defined.keyword);
            let variable = &mut self.found.variables[id.0];
            variable.is_needed_early = has_hoisted;
            variable.starts_unset = defined.starts_unset;
            // A hoisted function could call a `var f = …` before that has run.
            let may_be_unset =
                has_hoisted && matches!(defined.keyword, Keyword::Var | Keyword::Const);
            let procedure = defined.procedure.filter(|_| !may_be_unset);
            variable.fixed_procedure = procedure.map(|it| (it.id, it.parameters.len()));
            if !matches!(defined.keyword, Keyword::LetIn | Keyword::Function) {
                self.coming.entry(&defined.name.word.text).or_default().push(id);
            }
        }
        self.scoped(|resolver| resolver.items(items))
    }

    fn items(&mut self, items: &'a [Expression]) -> Result<()> {
        items.iter().filter(|item| item.is_hoisted()).for_each(|item| self.introduce_all(item));
        for item in items {
            if let Form::DefineProcedures(_, procedures) = &item.form {
                if !item.is_hoisted() {
                    self.introduce_all(item);
                }
                procedures.iter().try_for_each(|(_, procedure)| self.procedure(procedure))?;
            } else {
                self.expression(item)?;
                self.introduce_all(item);
            }
        }
        Ok(())
    }

    fn introduce_all(&mut self, item: &'a Expression) {
        for Defined { name, keyword, procedure, .. } in item.defined() {
            match self.found.bindings[name.id] {
                Binding::Variable(id) => self.introduce(name, id),
                _ => self.globals.define(&name.word.text, keyword, procedure),
            }
        }
    }

    fn expression(&mut self, expression: &'a Expression) -> Result<()> {
        match &expression.form {
            Form::Name(name) => self.refer(name, Use::Read),
            Form::Field(record, field) if field.text == "log" && self.is_console(record) => {}
            Form::Procedure(procedure) => self.procedure(procedure)?,
            Form::Prefix(Prefix::AddressOf, place) => self.place(place, Use::Address)?,
            Form::Prefix(Prefix::Read, place) => self.place(place, Use::Assign)?,
            Form::Assign(assignment) => {
                self.place(&assignment.place, Use::Assign)?;
                self.expression(&assignment.value)?;
            }
            Form::Call(callee, arguments) => self.call(callee, arguments)?,
            Form::CallByReference(callee, places) => {
                self.expression(callee)?;
                places.iter().try_for_each(|place| self.place(place, Use::Address))?;
            }
            Form::Sequence(items) => self.sequence(items)?,
            Form::Loop(looping) => self.looping(looping)?,
            Form::Count(count) => self.count(count)?,
            Form::Break | Form::Continue if !self.in_loop => {
                let word =
                    if matches!(expression.form, Form::Break) { "break" } else { "continue" };
                return Err(syntax_error(
                    format!("This `{word}` is not in the body of a loop."),
                    expression.span,
                )
                .into());
            }
            Form::Return(_) if self.bodies.is_empty() => {
                return Err(syntax_error(
                    "This `return` is not inside a function.",
                    expression.span,
                )
                .help("A cell shows the value of its last expression.")
                .into());
            }
            other => other.parts().into_iter().try_for_each(|part| self.expression(part))?,
        }
        Ok(())
    }

    fn place(&mut self, place: &'a Expression, use_made: Use) -> Result<()> {
        match &place.form {
            Form::Name(name) => self.refer(name, use_made),
            other => other.parts().into_iter().try_for_each(|part| self.expression(part))?,
        }
        Ok(())
    }

    fn looping(&mut self, looping: &'a Loop) -> Result<()> {
        looping.renewed.iter().for_each(|name| self.refer(name, Use::Read));
        looping
            .condition
            .iter()
            .chain(&looping.step)
            .try_for_each(|part| self.body(part, false))?;
        self.body(&looping.body, true)
    }

    fn count(&mut self, count: &'a Count) -> Result<()> {
        self.expression(&count.first)?;
        self.expression(&count.last)?;
        self.scoped(|resolver| {
            if resolver.is_visible(&count.variable.word.text) {
                resolver.refer(&count.variable, Use::Assign);
            } else {
                let id = resolver.new_variable(&count.variable, Keyword::LetIn);
                resolver.introduce(&count.variable, id);
            }
            resolver.body(&count.body, true)
        })
    }

    fn body(&mut self, body: &'a Expression, in_loop: bool) -> Result<()> {
        let outer = std::mem::replace(&mut self.in_loop, in_loop);
        self.expression(body)?;
        self.in_loop = outer;
        Ok(())
    }

    fn procedure(&mut self, procedure: &'a Procedure) -> Result<()> {
        if self.bodies.len() == MAX_PROCEDURE_NESTING {
            let message = format!(
                "Procedures are defined inside one another more than {MAX_PROCEDURE_NESTING} deep."
            );
            return Err(limit_exceeded(message, procedure.span).into());
        }
        self.enter(procedure.id);
        self.bodies.push(self.procedures.len());
        let keyword = if procedure.is_function { Keyword::Var } else { Keyword::LetIn };
        self.scoped(|resolver| {
            for name in &procedure.parameters {
                let id = resolver.new_variable(name, keyword);
                resolver.found.variables[id.0].is_parameter = true;
                resolver.introduce(name, id);
            }
            resolver.body(&procedure.body, false)
        })?;
        self.procedures.pop();
        self.bodies.pop();
        Ok(())
    }

    fn enter(&mut self, procedure: usize) {
        let nesting = &mut self.found.nestings[procedure];
        (nesting.parent, nesting.depth) =
            (self.procedures.last().copied(), self.procedures.len() + 1);
        self.procedures.push(procedure);
    }
}
