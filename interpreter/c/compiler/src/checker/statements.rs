//! Statements. `break`, `continue` and `case` all become labels and jumps to them.

use std::collections::HashMap;

use stackbook_source::{Diagnostic, ErrorKind, Span, syntax_error, type_error};

use super::Checker;
use super::conversions::Purpose;
use crate::Result;
use crate::syntax::{self, StatementKind as Written};
use crate::tree::{Expression, LabelIndex, Loop, Statement, StatementKind};
use crate::types::Type;

impl Checker<'_, '_> {
    pub(super) fn statements(&mut self, written: &[syntax::Statement]) -> Result<Vec<Statement>> {
        let check = |checker: &mut Self| {
            let mut checked = Vec::new();
            for statement in written {
                let first = checked.len();
                checker.statement_or_fault(statement, &mut checked)?;
                checker.charge_for_cleanups(&checked[first..])?;
                checked[first..].iter().for_each(|it| checker.check_sequencing_in(it));
            }
            Ok(checked)
        };
        let names = written.iter().flat_map(|statement| match &statement.kind {
            Written::LocalLabels(names) => &names[..],
            _ => &[],
        });
        match &names.collect::<Vec<_>>()[..] {
            [] => check(self),
            names => self.with_local_labels(names, check),
        }
    }

    pub(super) fn body(&mut self, written: &syntax::Statement) -> Result<Vec<Statement>> {
        self.statements(std::slice::from_ref(written))
    }

    pub(super) fn statement(
        &mut self,
        written: &syntax::Statement,
        out: &mut Vec<Statement>,
    ) -> Result<()> {
        let span = written.span;
        let kind = match &written.kind {
            Written::Empty | Written::LocalLabels(_) => return Ok(()),
            Written::Declaration(declaration) => return self.declaration(declaration, span, out),
            Written::Function(function) if self.gives_way(function)? => return Ok(()),
            Written::Function(function) => return self.function_definition(function, span, out),
            Written::StaticAssert(condition, reason) => {
                return self.static_assertion(condition, reason.as_ref().map(|it| &*it.bytes));
            }
            Written::Expression(expression) => {
                let value = self.discarded(expression)?;
                self.suspect_dropped_result(&value);
                StatementKind::Evaluate(value)
            }
            Written::Block(items) => StatementKind::Block(self.scoped(|it| it.statements(items))?),
            Written::If(branches, otherwise) => {
                self.as_block(|it| it.if_chain(branches, otherwise.as_deref()))?
            }
            Written::While(condition, body) => {
                self.as_block(|it| it.repeat(true, Some(condition), None, body))?
            }
            Written::DoWhile(body, condition) => {
                self.as_block(|it| it.repeat(false, Some(condition), None, body))?
            }
            Written::For(parts) => self.scoped(|checker| checker.for_loop(parts, span))?,
            Written::Switch(value, body) => self.as_block(|it| it.switch(value, body))?,
            Written::Case(low, high) => {
                StatementKind::Label(self.case(low, high.as_ref(), span)?)
            }
            Written::Default => StatementKind::Label(self.default_case(span)?),
            Written::Label(name) => StatementKind::Label(self.place_label(name)?),
            Written::Goto(name) => StatementKind::Goto(self.jump_target(name)?),
            Written::GotoAddress(address) => self.computed_jump(address)?,
            Written::Break => {
                leave(&self.context.breaks, "`break` must be inside a loop or a `switch`.", span)?
            }
            Written::Continue => {
                leave(&self.context.continues, "`continue` must be inside a loop.", span)?
            }
            Written::Return(value) => self.return_statement(value.as_ref(), span)?,
        };
        if self.at_file_scope() {
            self.untouched = HashMap::new();
        }
        out.push(Statement { kind, span });
        Ok(())
    }

    /// A type that is defined in the head of a statement ends with it, except at a cell's top level.
    fn as_block<T>(&mut self, check: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.at_file_scope() { check(self) } else { self.scoped(check) }
    }

    fn static_assertion(
        &mut self,
        condition: &syntax::Expression,
        reason: Option<&[u8]>,
    ) -> Result<()> {
        if self.integer_constant(condition, "The condition of a static assertion")? != 0 {
            return Ok(());
        }
        let reason = reason.map(String::from_utf8_lossy).unwrap_or_default();
        Err(Diagnostic::new(ErrorKind::AssertionFailed, "This static assertion is false.")
            .label(condition.span, reason))
    }

    fn if_chain(
        &mut self,
        branches: &[(syntax::Expression, syntax::Statement)],
        otherwise: Option<&syntax::Statement>,
    ) -> Result<StatementKind> {
        let mut checked = Vec::new();
        for (condition, body) in branches {
            self.suspect_branch(condition, body, branches.len() == 1 && otherwise.is_none());
            let condition = self.head(condition)?;
            // As with gcc, what `if (0)` calls need not be defined anywhere.
            let body = match condition.truth() {
                Some(false) => self.never_run(|checker| checker.body(body))?,
                _ => self.body(body)?,
            };
            checked.push((condition, body));
        }
        let otherwise = otherwise.map(|body| self.body(body)).transpose()?;
        Ok(StatementKind::If(checked, otherwise.unwrap_or_default()))
    }

    fn for_loop(&mut self, parts: &syntax::For, span: Span) -> Result<StatementKind> {
        let mut statements = self.body(&parts.start)?;
        let kind = self.repeat(true, parts.condition.as_ref(), parts.step.as_ref(), &parts.body)?;
        let repeated = Statement { kind, span };
        self.check_sequencing_in(&repeated);
        statements.push(repeated);
        Ok(StatementKind::Block(statements))
    }

    fn repeat(
        &mut self,
        tests_first: bool,
        condition: Option<&syntax::Expression>,
        step: Option<&syntax::Expression>,
        body: &syntax::Statement,
    ) -> Result<StatementKind> {
        let condition = condition.map(|condition| self.head(condition)).transpose()?;
        let step = step.map(|step| (self.discarded(step), step.span));
        let step = step.map(|(checked, span)| self.or_failing(checked, span)).transpose()?;
        let (next, end) = (self.add_label(), self.add_label());
        self.context.continues.push(next);
        self.context.breaks.push(end);
        let body = self.body(body)?;
        self.context.continues.pop();
        self.context.breaks.pop();
        Ok(StatementKind::Loop(Box::new(Loop { tests_first, condition, step, body, next, end })))
    }

    fn head(&mut self, written: &syntax::Expression) -> Result<Expression> {
        let checked = self.condition(written);
        self.or_failing(checked, written.span)
    }

    fn return_statement(
        &mut self,
        value: Option<&syntax::Expression>,
        span: Span,
    ) -> Result<StatementKind> {
        let Some(result) = self.current_signature().map(|signature| signature.result.clone())
        else {
            return self.return_from_cell(value, span);
        };
        let name = self.current_function_name().to_string();
        if self.context.function.is_some_and(|it| self.linker.globals[it].traits.never_returns) {
            self.warn(type_error(format!("`{name}` is declared never to return."), span));
        }
        let value = match value {
            Some(value) if result.is_void() => {
                let value = self.discarded(value)?;
                if !value.ty.is_void() && name != "main" {
                    self.warn(type_error(
                        format!("`{name}` returns `void`, so this value is lost."),
                        value.span,
                    ));
                }
                Some(self.convert(value, &Type::VOID))
            }
            Some(value) => {
                let value = self.value(value)?;
                self.suspect_result(&value, &result);
                Some(self.convert_as_if_assigned(value, &result, Purpose::Result(&name))?)
            }
            None => {
                if !result.is_void() && name != "main" {
                    self.warn(type_error(
                        format!("`{name}` should return `{result}`, but this returns nothing."),
                        span,
                    ));
                }
                self.default_result(span)
            }
        };
        self.context.body.returns_value |=
            value.as_ref().is_some_and(|it| it.called_global() != self.context.function);
        Ok(StatementKind::Return(value))
    }

    pub(super) fn condition(&mut self, written: &syntax::Expression) -> Result<Expression> {
        let value = self.value(written)?;
        if value.ty.is_complex() {
            return Ok(self.promote(self.convert(value, &Type::BOOL)));
        }
        if !value.ty.is_scalar() {
            let message = format!("A condition must be a number or a pointer, not `{}`.", value.ty);
            return Err(type_error(message, value.span));
        }
        Ok(self.promote(value))
    }
}

fn leave(targets: &[LabelIndex], complaint: &str, span: Span) -> Result<StatementKind> {
    targets.last().copied().map(StatementKind::Goto).ok_or_else(|| syntax_error(complaint, span))
}
