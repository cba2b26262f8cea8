//! Code that gcc builds and this machine cannot run. It compiles, and faults if it is reached.

use std::sync::Arc;

use stackbook_source::{Diagnostic, ErrorKind, Span};

use super::Checker;
use super::names::{Binding, Symbol};
use crate::Result;
use crate::declared::{Kind as Declares, declared_by};
use crate::syntax::{self, StatementKind as Written};
use crate::tree::{Expression, Kind, Statement, StatementKind};
use crate::types::Type;

pub fn unsupported(what: &str, span: Span) -> Diagnostic {
    Diagnostic::new(ErrorKind::Unsupported, format!("Stackbook does not support {what}.")).at(span)
}

impl Checker<'_, '_> {
    /// As [`Checker::statement`], with a fault in the place of one that cannot run.
    pub(super) fn statement_or_fault(
        &mut self,
        written: &syntax::Statement,
        out: &mut Vec<Statement>,
    ) -> Result<()> {
        let fail =
            |fault| Statement { kind: StatementKind::Fail(Box::new(fault)), span: written.span };
        let (first, outer_case) = (out.len(), self.context.unsupported_case.take());
        let lengths = self.context.lengths.len();
        let checked = self.statement(written, out);
        // A `switch` that lacks one of its cases must not run at all.
        if matches!(written.kind, Written::Switch(..)) {
            out.splice(first..first, self.context.unsupported_case.take().map(fail));
        }
        self.context.unsupported_case = outer_case.or(self.context.unsupported_case.take());
        self.context.lengths.truncate(lengths);
        let Err(fault) = checked else { return Ok(()) };
        if fault.kind != ErrorKind::Unsupported || (self.at_file_scope() && !self.can_leave_out()) {
            return Err(fault);
        }
        self.suspect_slip(&fault);
        self.withhold_names(written, &fault);
        let declares_variable = declared_by(written).iter().any(|it| it.kind == Declares::Variable);
        match written.kind {
            Written::Case(..) => self.context.unsupported_case = Some(fault),
            _ if self.at_file_scope() || (written.declares() && !declares_variable) => {}
            _ => out.push(fail(fault)),
        }
        Ok(())
    }

    /// The head of an `if`, a loop or a `switch`, whose body must be checked either way.
    pub(super) fn or_failing(
        &mut self,
        checked: Result<Expression>,
        span: Span,
    ) -> Result<Expression> {
        checked.or_else(|fault| {
            if fault.kind != ErrorKind::Unsupported {
                return Err(fault);
            }
            self.suspect_slip(&fault);
            Ok(failing(&Type::INT, fault, span))
        })
    }

    /// A cell's top level is reached at once.
    fn can_leave_out(&self) -> bool {
        self.is_file() && !self.in_library
    }

    /// Makes each use of what a statement declares the same fault.
    fn withhold_names(&mut self, written: &syntax::Statement, error: &Diagnostic) {
        let reason = Arc::new(error.clone());
        for it in declared_by(written).iter().filter(|it| !matches!(it.kind, Declares::Tag(_))) {
            let binding =
                Binding { symbol: Symbol::Unsupported(reason.clone()), span: it.name.span };
            if !self.at_file_scope() {
                self.blocks.names.declare(&it.name.text, binding);
                continue;
            }
            if let Some(Symbol::Global(index)) =
                self.linker.binding(&it.name.text).map(|it| it.symbol.clone())
            {
                self.linker.globals[index].defined = false;
            }
            self.linker.withheld.insert(it.name.text.clone(), reason.clone());
            self.linker.bind(&it.name.text, binding);
        }
    }
}

/// Stands for a value that is never had, because of the fault that comes first.
pub fn failing(ty: &Type, fault: Diagnostic, span: Span) -> Expression {
    let nowhere = Expression::integer(0, ty.clone().pointer(), span);
    let kind = match ty.is_void() {
        true => Kind::Convert(nowhere),
        false => Kind::Read(Expression::new(Kind::Dereference(nowhere), ty.clone(), span)),
    };
    let fail = Statement { kind: StatementKind::Fail(Box::new(fault)), span };
    Expression::new(kind, ty.clone(), span).after(vec![fail])
}
