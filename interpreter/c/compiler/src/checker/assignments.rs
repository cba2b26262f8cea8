//! Operators that store: `=`, `+=` and its kin, `++` and `--`.

use stackbook_ir::Binary;
use stackbook_source::{Span, type_error};

use super::Checker;
use super::conversions::Purpose;
use crate::Result;
use crate::syntax;
use crate::tree::{Expression, Kind, Operation, Update};
use crate::types::Type;

impl Checker<'_, '_> {
    pub(super) fn assignment(
        &mut self,
        target: &syntax::Expression,
        value: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        let target = self.assignable(target)?;
        if target.ty.size_local().is_some() {
            return self.assign_variable_record(target, value, span);
        }
        let (value, ty) = (self.value(value)?, target.ty.unqualified());
        let value = self.convert_as_if_assigned(value, &ty, Purpose::Store)?;
        self.suspect_bit_field(&value, target.bit_field());
        let working = self.working_type(&target);
        if let Kind::Local(index) = *target.kind {
            let local = &mut self.context.body.locals[index];
            local.is_set_first |= local.reads == 0;
        }
        let kind = match value.byte_source().filter(|_| target.bit_field().is_none()) {
            Some(source) => {
                if let Kind::Local(index) = *source.kind {
                    self.context.body.locals[index].byte_copies += 1;
                }
                Kind::CopyByte(target, value)
            }
            None => Kind::Assign(target, value),
        };
        Ok(self.convert(Expression::new(kind, ty, span), &working))
    }

    pub(super) fn compound_assignment(
        &mut self,
        operator: Binary,
        target: &syntax::Expression,
        operand: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        let (target, operand) = (self.assignable(target)?, self.value(operand)?);
        self.update(operator, target, operand, false, span)
    }

    pub(super) fn step(
        &mut self,
        operator: Binary,
        target: &syntax::Expression,
        postfix: bool,
        span: Span,
    ) -> Result<Expression> {
        let target = self.assignable(target)?;
        if !target.ty.is_scalar() && !target.ty.is_complex() {
            let message =
                format!("Only a number or a pointer can be stepped, and this is `{}`.", target.ty);
            return Err(type_error(message, span));
        }
        self.update(operator, target, Expression::integer(1, Type::INT, span), postfix, span)
    }

    pub(super) fn update(
        &mut self,
        operator: Binary,
        target: Expression,
        operand: Expression,
        gives_old_value: bool,
        span: Span,
    ) -> Result<Expression> {
        if super::arithmetic::has_complex(&target.ty, &operand.ty) {
            return self.complex_update(operator, target, operand, gives_old_value, span);
        }
        let (ty, current) = (target.ty.unqualified(), self.working_type(&target));
        if let Kind::Local(index) = *target.kind {
            self.context.body.locals[index].reads += 1;
        }
        let moves_pointer = ty.is_pointer()
            && operand.ty.is_integer()
            && matches!(operator, Binary::Add | Binary::Subtract);
        let (working, (operation, operand)) = if moves_pointer {
            (ty.clone(), self.pointer_step(operator, &ty, operand, span)?)
        } else {
            let working = self.operand_type(operator, &current, &operand.ty, span)?;
            self.suspect_divisor(operator, &working, &operand, span);
            let operand = self.convert(operand, &working);
            (working, (Operation::Binary(operator), operand))
        };
        let update = Update { target, operation, operand, working, gives_old_value };
        Ok(self.convert(Expression::new(Kind::Update(update), ty, span), &current))
    }

    pub(super) fn assignable(&mut self, written: &syntax::Expression) -> Result<Expression> {
        let target = self.expression(written)?;
        let (ty, span) = (&target.ty, target.span);
        let refusal = |reason: &str| {
            type_error(
                format!("{} cannot be changed, because it is {reason}.", self.quote(span)),
                span,
            )
        };
        if let Some(element) = ty.element() {
            let advice = if element.is_character() {
                "To copy a string into it, use `strcpy`."
            } else {
                "Assign to its elements, or use `memcpy`."
            };
            return Err(refusal("an array").help(advice));
        }
        if ty.is_function() {
            return Err(refusal("a function"));
        }
        if !target.is_lvalue() {
            return Err(
                refusal("a value and not a variable").help("To compare two values, use `==`.")
            );
        }
        if ty.constant || self.types().has_const_member(ty) {
            return Err(refusal(if ty.constant {
                "`const`"
            } else {
                "a struct with a `const` member"
            }));
        }
        self.require_complete(ty, span)?;
        Ok(target)
    }
}
