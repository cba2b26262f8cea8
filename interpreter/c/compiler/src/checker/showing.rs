//! `show(a, b, "caption")`, whose arguments may be of any type, and keep their names.

use stackbook_ir::Passing;
use stackbook_source::{Span, type_error};

use super::Checker;
use crate::Result;
use crate::environment::Role;
use crate::syntax::{self, ExpressionKind as Written};
use crate::tree::{Expression, Kind, Statement, StatementKind, Subject};
use crate::types::Type;

impl Checker<'_, '_> {
    pub(super) fn is_library_show(&self, callee: &Expression) -> bool {
        let Kind::Global(index) = *callee.kind else { return false };
        let global = &self.linker.globals[index];
        global.role == Role::Library && global.name.as_deref() == Some("show")
    }

    pub(super) fn show(
        &mut self,
        arguments: &[syntax::Expression],
        span: Span,
    ) -> Result<Expression> {
        let subjects = (1..).zip(arguments);
        let subjects = subjects.map(|(count, it)| self.subject(it, count == arguments.len()));
        let kind = StatementKind::Show(subjects.collect::<Result<_>>()?);
        let nothing = self.convert(Expression::integer(0, Type::INT, span), &Type::VOID);
        Ok(nothing.after(vec![Statement { kind, span }]))
    }

    fn subject(&mut self, written: &syntax::Expression, is_last: bool) -> Result<Subject> {
        let (object, span) = (self.expression(written)?, written.span);
        let ty = object.ty.clone();
        let is_named =
            matches!(&*written.kind, Written::Name(name) if *name.text == *self.sources.text(span));
        let (passing, passed) = match *object.kind {
            Kind::String(_) if is_last => (Passing::Caption, self.read(object)?),
            Kind::Local(_) | Kind::Global(_) if is_named && !ty.is_function() => {
                // Its value is looked at, so it must be kept.
                if let Kind::Local(index) = *object.kind {
                    self.context.body.locals[index].reads += 1;
                }
                (Passing::Name, Expression::integer(0, Type::INT, span))
            }
            _ if ty.is_void() => {
                return Err(type_error(
                    format!("{} has no value to show.", self.quote(span)),
                    span,
                ));
            }
            _ if ty.is_array() || ty.is_record() || (ty.is_wide() && object.is_lvalue()) => {
                (Passing::Place, Expression::new(Kind::Address(object), ty.clone().pointer(), span))
            }
            _ if ty.is_wide() => {
                let message = format!("To show a `{ty}`, put it in a variable first.");
                return Err(type_error(message, span));
            }
            _ => (Passing::Value, self.read(object)?),
        };
        let ty = if passing == Passing::Place { ty } else { passed.ty.clone() };
        Ok(Subject { passing, ty, span, passed })
    }
}
