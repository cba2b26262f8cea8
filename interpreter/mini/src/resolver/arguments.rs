//! The arguments of a call, which the rule of passing may make into places or thunks.

use stackbook_ir::PassBy;

use super::names::Use;
use super::{Binding, Resolver};
use crate::error::Result;
use crate::syntax::{Expression, Form, Name};

impl<'a> Resolver<'a> {
    pub(super) fn call(
        &mut self,
        callee: &'a Expression,
        arguments: &'a [Expression],
    ) -> Result<()> {
        self.expression(callee)?;
        let is_built_in = self.found.is_built_in(callee);
        arguments.iter().try_for_each(|argument| match self.found.rules.passing {
            _ if is_built_in => self.expression(argument),
            PassBy::Value => self.expression(argument),
            PassBy::Reference => self.possible_place(argument, Use::Address),
            PassBy::ValueResult => self.possible_place(argument, Use::Lend),
            PassBy::Name | PassBy::Need => self.delay(argument),
        })
    }

    fn possible_place(&mut self, argument: &'a Expression, use_made: Use) -> Result<()> {
        self.expression(argument)?;
        if let Form::Name(name) = &argument.form
            && self.found.is_place(argument)
            && !matches!(self.found.binding(name), Binding::Undefined(_))
        {
            self.refer(name, use_made);
        }
        Ok(())
    }

    /// A literal needs no thunk, and by name a parameter hands on the one that it has.
    fn delay(&mut self, argument: &'a Expression) -> Result<()> {
        let is_by_name = self.found.rules.passing == PassBy::Name;
        match &argument.form {
            Form::Literal(_) => return Ok(()),
            Form::Name(name) if is_by_name && self.is_parameter(name) => {
                return self.possible_place(argument, Use::Lend);
            }
            _ => {}
        }
        let thunk = self.found.add_thunk(argument.span);
        self.enter(thunk);
        if is_by_name {
            self.possible_place(argument, Use::Lend)?;
        } else {
            self.expression(argument)?;
        }
        self.procedures.pop();
        Ok(())
    }

    fn is_parameter(&self, name: &Name) -> bool {
        self.innermost(&name.word.text).is_some_and(|id| self.found.variable(id).is_parameter)
    }
}
