//! Statements. `break`, `continue` and `case` all become labels and jumps to them.

use std::collections::{BTreeMap, HashMap};

use stackbook_source::{Diagnostic, ErrorKind, Span, limit_exceeded, syntax_error, type_error};

use super::Checker;
use super::conversions::Purpose;
use super::functions::Cases;
use crate::Result;
use crate::limits::MAX_CASES;
use crate::syntax::{self, StatementKind as Written};
use crate::tree::{Expression, LabelIndex, Loop, Statement, StatementKind, Switch};
use crate::types::Type;

impl Checker<'_, '_> {
    pub(super) fn statements(&mut self, written: &[syntax::Statement]) -> Result<Vec<Statement>> {
        let check = |checker: &mut Self| {
            let mut checked = Vec::new();
            for statement in written {
                let first = checked.len();
                checker.statement_or_fault(statement, &mut checked)?;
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

    fn body(&mut self, written: &syntax::Statement) -> Result<Vec<Statement>> {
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
            Written::Function(function) => return self.function_definition(function, span, out),
            Written::StaticAssert(condition, reason) => {
                return self.static_assertion(condition, reason.as_ref().map(|it| &*it.bytes));
            }
            Written::Expression(expression) => StatementKind::Evaluate(self.discarded(expression)?),
            Written::Block(items) => StatementKind::Block(self.scoped(|it| it.statements(items))?),
            Written::If(branches, otherwise) => self.if_chain(branches, otherwise.as_deref())?,
            Written::While(condition, body) => self.repeat(true, Some(condition), None, body)?,
            Written::DoWhile(body, condition) => self.repeat(false, Some(condition), None, body)?,
            Written::For(parts) => self.scoped(|checker| checker.for_loop(parts, span))?,
            Written::Switch(value, body) => self.switch(value, body)?,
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
            let condition = self.condition_or_fault(condition)?;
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
        let condition = condition.map(|condition| self.condition(condition)).transpose()?;
        let step = step.map(|step| self.discarded(step)).transpose()?;
        let (next, end) = (self.add_label(), self.add_label());
        self.context.continues.push(next);
        self.context.breaks.push(end);
        let body = self.body(body)?;
        self.context.continues.pop();
        self.context.breaks.pop();
        Ok(StatementKind::Loop(Box::new(Loop { tests_first, condition, step, body, next, end })))
    }

    fn switch(
        &mut self,
        value: &syntax::Expression,
        body: &syntax::Statement,
    ) -> Result<StatementKind> {
        let value = self.value(value)?;
        if !value.ty.is_integer() {
            let message = format!("`switch` needs an integer or a character, not `{}`.", value.ty);
            return Err(type_error(message, value.span));
        }
        if value.ty.is_wide() {
            let message = format!("Stackbook does not support a `switch` on `{}`.", value.ty);
            return Err(Diagnostic::new(ErrorKind::Unsupported, message).at(value.span));
        }
        self.context.body.has_jump_targets = true;
        let written_type = value.ty.clone();
        let (value, end) = (self.promote(value), self.add_label());
        self.context.switches.push(Cases {
            ty: value.ty.clone(),
            values: BTreeMap::new(),
            default: None,
        });
        self.context.breaks.push(end);
        let body = self.body(body)?;
        self.context.breaks.pop();
        let found = self.context.switches.pop();
        let default = found.as_ref().and_then(|it| it.default).map_or(end, |(label, _)| label);
        self.suspect_switch(&written_type, &body, found.iter().flat_map(|it| &it.values));
        let cases = found
            .into_iter()
            .flat_map(|it| it.values)
            .map(|(value, (label, _))| (value, label))
            .collect();
        Ok(StatementKind::Switch(Box::new(Switch { value, cases, default, body, end })))
    }

    fn case(
        &mut self,
        low: &syntax::Expression,
        high: Option<&syntax::Expression>,
        span: Span,
    ) -> Result<LabelIndex> {
        let low = self.integer_constant(low, "A `case` value")?;
        let high = high.map_or(Ok(low), |high| self.integer_constant(high, "A `case` value"))?;
        if low > high {
            self.warn(type_error("This range ends before it starts.", span));
        }
        self.count_cases((low..=high).size_hint().0, span)?;
        let label = self.add_label();
        let cases = innermost(&mut self.context.switches, "case", span)?;
        let scalar = self.linker.environment.types.scalar(&cases.ty);
        for value in low..=high {
            if let Some((_, first)) =
                cases.values.insert(scalar.extend(value as u64), (label, span))
            {
                return Err(type_error(
                    format!("This `switch` already has a case for {value}."),
                    span,
                )
                .label(first, "the first one"));
            }
        }
        Ok(label)
    }

    pub(super) fn count_cases(&mut self, count: usize, span: Span) -> Result<()> {
        self.case_count = self.case_count.saturating_add(count);
        if self.case_count > MAX_CASES {
            let message = format!("A cell or file is limited to {MAX_CASES} `case` values.");
            return Err(limit_exceeded(message, span));
        }
        Ok(())
    }

    fn default_case(&mut self, span: Span) -> Result<LabelIndex> {
        let label = self.add_label();
        match innermost(&mut self.context.switches, "default", span)?.default.replace((label, span))
        {
            Some((_, first)) => Err(syntax_error("This `switch` already has a `default`.", span)
                .label(first, "the first one")),
            None => Ok(label),
        }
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
        Ok(StatementKind::Return(value))
    }

    pub(super) fn condition(&mut self, written: &syntax::Expression) -> Result<Expression> {
        let value = self.value(written)?;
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

fn innermost<'a>(switches: &'a mut [Cases], keyword: &str, span: Span) -> Result<&'a mut Cases> {
    switches
        .last_mut()
        .ok_or_else(|| syntax_error(format!("`{keyword}` must be inside a `switch`."), span))
}
