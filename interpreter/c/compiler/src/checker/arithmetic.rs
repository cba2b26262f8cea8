//! Operators that compute a value and change nothing.

use stackbook_ir::{Binary, Comparison, Measure, Unary};
use stackbook_source::{Diagnostic, Span, type_error};

use super::Checker;
use crate::Result;
use crate::operators::Logical;
use crate::syntax::{self, Prefix};
use crate::tree::{Expression, Initializer, Kind, Operation, Statement, StatementKind};
use crate::types::Type;

impl Checker<'_, '_> {
    pub(super) fn prefix(
        &mut self,
        operator: Prefix,
        operand: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        if operator == Prefix::Not {
            let operand = self.condition(operand)?;
            let kind =
                operand.truth().map_or(Kind::Not(operand), |truth| Kind::Integer((!truth).into()));
            return Ok(Expression::new(kind, Type::INT, span));
        }
        let operand = self.value(operand)?;
        let (fits, needs) = match operator {
            Prefix::Complement => (operand.ty.is_integer(), "an integer"),
            _ => (operand.ty.is_arithmetic(), "a number"),
        };
        if !fits && !operand.ty.is_complex() {
            return Err(type_error(
                format!("This operator needs {needs}, not `{}`.", operand.ty),
                span,
            ));
        }
        let operand = self.promote(operand);
        let ty = operand.ty.clone();
        let kind = match (operator, &*operand.kind) {
            (Prefix::Minus, Kind::Integer(value)) => {
                let negated = self.constant(value.wrapping_neg(), ty.clone(), span);
                if *value < 0
                    && negated.as_integer() == Some(*value)
                    && self.types().scalar(&ty).is_signed()
                {
                    // That is an overflow, which subtraction reports.
                    return Ok(self.binary(
                        Binary::Subtract,
                        Expression::integer(0, ty, span),
                        operand,
                        span,
                    ));
                }
                return Ok(negated);
            }
            (Prefix::Complement, Kind::Integer(value)) => {
                return Ok(self.constant(!value, ty, span));
            }
            (Prefix::Minus, Kind::Float(value)) => Kind::Float(-*value),
            (Prefix::Minus, _) => Kind::Unary(Unary::Negate, operand),
            (Prefix::Complement, _) => Kind::Unary(Unary::Complement, operand),
            _ => *operand.kind,
        };
        Ok(Expression::new(kind, ty, span))
    }

    pub(super) fn arithmetic(
        &mut self,
        operator: Binary,
        left: &syntax::Expression,
        right: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        let (left, right) = (self.value(left)?, self.value(right)?);
        match operator {
            Binary::Add | Binary::Subtract if left.ty.is_pointer() && right.ty.is_integer() => {
                self.move_pointer(operator, left, right, span)
            }
            Binary::Add if left.ty.is_integer() && right.ty.is_pointer() => {
                self.move_pointer(operator, right, left, span)
            }
            Binary::Subtract if left.ty.is_pointer() && right.ty.is_pointer() => {
                self.pointer_difference(left, right, span)
            }
            _ if has_complex(&left.ty, &right.ty) => {
                self.complex_arithmetic(operator, left, right, span)
            }
            _ => {
                let has_one = [&left, &right].iter().any(|it| it.as_integer() == Some(1));
                match operator {
                    Binary::Add | Binary::Subtract => {
                        self.note_use_of_sizes(Measure::Stretched, span)
                    }
                    Binary::Multiply if !has_one => self.note_use_of_sizes(Measure::Several, span),
                    _ => {}
                }
                let ty = self.operand_type(operator, &left.ty, &right.ty, span)?;
                self.suspect_divisor(operator, &ty, &right, span);
                Ok(self.binary(operator, self.convert(left, &ty), self.convert(right, &ty), span))
            }
        }
    }

    /// The type in which an operator works on two numbers.
    pub(super) fn operand_type(
        &self,
        operator: Binary,
        left: &Type,
        right: &Type,
        span: Span,
    ) -> Result<Type> {
        let takes_floats =
            matches!(operator, Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide);
        let fits = |ty: &Type| ty.is_integer() || (takes_floats && ty.is_float());
        if fits(left) && fits(right) {
            let is_shift = matches!(operator, Binary::ShiftLeft | Binary::ShiftRight);
            return Ok(if is_shift { left.promoted() } else { self.types().common(left, right) });
        }
        let error = wrong_operands(operator.symbol(), left, right, span);
        let is_string = |ty: &Type| ty.pointee().is_some_and(Type::is_character);
        Err(match operator {
            Binary::Remainder if left.is_arithmetic() && right.is_arithmetic() => {
                error.help("For floating-point numbers, use `fmod`.")
            }
            Binary::Xor if left.is_arithmetic() && right.is_arithmetic() => {
                error.help("`^` is exclusive or. For a power, use `pow`.")
            }
            Binary::Add if is_string(left) && is_string(right) => {
                error.help("To join strings, use `strcat` or `snprintf`.")
            }
            _ => error,
        })
    }

    /// Both operands already have the type of the result.
    pub(super) fn binary(
        &mut self,
        operator: Binary,
        left: Expression,
        right: Expression,
        span: Span,
    ) -> Expression {
        let ty = left.ty.clone();
        let folded = self.fold_binary(operator, &left, &right, span);
        Expression::new(
            folded.unwrap_or(Kind::Operate(Operation::Binary(operator), left, right)),
            ty,
            span,
        )
    }

    pub(super) fn move_pointer(
        &mut self,
        operator: Binary,
        pointer: Expression,
        count: Expression,
        span: Span,
    ) -> Result<Expression> {
        let ty = pointer.ty.clone();
        let (operation, count) = self.pointer_step(operator, &ty, count, span)?;
        Ok(Expression::new(Kind::Operate(operation, pointer, count), ty, span))
    }

    /// How to move a pointer of this type forwards or backwards by `count` elements.
    pub(super) fn pointer_step(
        &mut self,
        operator: Binary,
        pointer: &Type,
        count: Expression,
        span: Span,
    ) -> Result<(Operation, Expression)> {
        let direction = if operator == Binary::Subtract { -1 } else { 1 };
        let stride = self.stride(pointer, span)?;
        if let Some(stride) = stride.as_integer() {
            return Ok((Operation::Offset(direction * stride as i32), self.as_index(count)));
        }
        let bytes =
            self.binary(Binary::Multiply, self.convert(count, &Type::DIFFERENCE), stride, span);
        Ok((Operation::Offset(direction), bytes))
    }

    pub(super) fn as_index(&self, count: Expression) -> Expression {
        if count.ty.is_wide() {
            self.convert(count, &Type::DIFFERENCE)
        } else {
            self.promote(count)
        }
    }

    fn stride(&mut self, pointer: &Type, span: Span) -> Result<Expression> {
        let size = self.size_of(pointer.pointee().unwrap_or(&Type::CHAR), span)?;
        Ok(self.convert(size, &Type::DIFFERENCE))
    }

    fn pointer_difference(
        &mut self,
        left: Expression,
        right: Expression,
        span: Span,
    ) -> Result<Expression> {
        if !point_at_the_same_type(&left.ty, &right.ty) {
            return Err(wrong_operands("-", &left.ty, &right.ty, span));
        }
        let stride = self.stride(&left.ty, span)?;
        let [left, right] = [left, right].map(|pointer| self.convert(pointer, &Type::DIFFERENCE));
        let bytes = self.binary(Binary::Distance, left, right, span);
        Ok(if stride.as_integer() == Some(1) {
            bytes
        } else {
            self.binary(Binary::Divide, bytes, stride, span)
        })
    }

    pub(super) fn comparison(
        &mut self,
        operator: Comparison,
        left: &syntax::Expression,
        right: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        let (left, right) = (self.value(left)?, self.value(right)?);
        self.suspect_comparison(&left, &right, span);
        let ty = match left.ty.is_arithmetic() && right.ty.is_arithmetic() {
            true => self.types().common(&left.ty, &right.ty),
            false
                if has_complex(&left.ty, &right.ty)
                    && matches!(operator, Comparison::Equal | Comparison::NotEqual) =>
            {
                self.common_number(&left.ty, &right.ty)
            }
            false => self.compared_as(operator, &left, &right, span)?,
        };
        let (left, right) = (self.convert(left, &ty), self.convert(right, &ty));
        let folded = self.fold_comparison(operator, &left, &right);
        Ok(Expression::new(folded.unwrap_or(Kind::Compare(operator, left, right)), Type::INT, span))
    }

    /// The type in which two operands are compared that are not both numbers.
    fn compared_as(
        &mut self,
        operator: Comparison,
        left: &Expression,
        right: &Expression,
        span: Span,
    ) -> Result<Type> {
        let (pointer, other) = if left.ty.is_pointer() { (left, right) } else { (right, left) };
        if !(pointer.ty.is_pointer() && (other.ty.is_pointer() || other.ty.is_integer())) {
            let error = wrong_operands(operator.symbol(), &left.ty, &right.ty, span);
            return Err(explain_comparison(error, pointer, other));
        }
        let is_equality = matches!(operator, Comparison::Equal | Comparison::NotEqual);
        let is_untyped = |it: &Expression| it.ty.pointee().is_some_and(Type::is_void);
        let agree = other.is_null()
            || point_at_the_same_type(&left.ty, &right.ty)
            || (other.ty.is_pointer() && pointer.is_null())
            || (other.ty.is_pointer() && is_equality && (is_untyped(left) || is_untyped(right)));
        if !agree {
            let message = match pointer.is_null() {
                true => format!("This compares `{}` with `NULL`, which is a pointer.", other.ty),
                false => format!("This compares `{}` with `{}`.", left.ty, right.ty),
            };
            self.warn(explain_comparison(type_error(message, span), pointer, other));
        }
        Ok(match other.ty.is_pointer() || other.is_null() {
            // Converting a `void *` would give its block a type.
            true if is_untyped(other) && !other.is_null() => other.ty.clone(),
            true if pointer.is_null() && other.ty.is_pointer() => other.ty.clone(),
            true => pointer.ty.clone(),
            false => Type::SIZE,
        })
    }

    /// The type that two pointers share when they are chosen between.
    fn common_pointer(&self, left: &Expression, right: &Expression) -> Option<Type> {
        let (a, b) = (left.ty.pointee()?, right.ty.pointee()?);
        let takes_second = left.is_null() || (b.is_void() && !right.is_null());
        let agree = a.is_void()
            || b.is_void()
            || point_at_the_same_type(&left.ty, &right.ty)
            || (a.is_character() && b.is_character())
            || self.is_misnamed_struct(a, b);
        let target = agree.then_some(if takes_second { b } else { a })?;
        Some(target.clone().const_if(a.is_const() || b.is_const()).pointer())
    }

    pub(super) fn logical(
        &mut self,
        operator: Logical,
        left: &syntax::Expression,
        right: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        let (left, right) = (self.condition(left)?, self.condition(right)?);
        let kind = match (left.truth(), right.truth()) {
            (Some(truth), _) if truth == operator.settled_by() => Kind::Integer(truth.into()),
            (Some(_), Some(truth)) => Kind::Integer(truth.into()),
            _ => Kind::Logical(operator, left, right),
        };
        Ok(Expression::new(kind, Type::INT, span))
    }

    /// `first ?: second`, which evaluates `first` once.
    pub(super) fn first_true(
        &mut self,
        first: &syntax::Expression,
        second: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        let first = self.condition(first)?;
        if let Some(truth) = first.truth() {
            let condition = Expression::integer(truth.into(), Type::INT, first.span);
            return self.conditional(condition, first, second, span);
        }
        let (held, at) = (self.add_local(None, first.ty.clone(), first.span), first.span);
        let kind = StatementKind::Declare(held, Some(Initializer::whole(first)));
        let (condition, yes) = (self.read(self.local(held, at))?, self.read(self.local(held, at))?);
        Ok(self.conditional(condition, yes, second, span)?.after(vec![Statement { kind, span }]))
    }

    pub(super) fn conditional(
        &mut self,
        condition: Expression,
        yes: Expression,
        no: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        let no = self.discarded(no)?;
        let ty = match (&yes.ty, &no.ty) {
            (a, b) if a.is_number() && b.is_number() => Some(self.common_number(a, b)),
            (a, b) if a.is_void() || b.is_void() => Some(Type::VOID),
            (a, b) if a.is_pointer() && b.is_pointer() => self.common_pointer(&yes, &no),
            (a, b) if a.matches(b) || (a.is_pointer() && no.is_null()) => Some(a.clone()),
            (_, b) if b.is_pointer() && yes.is_null() => Some(b.clone()),
            _ => None,
        };
        let disagreement = || {
            let (a, b) = (&yes.ty, &no.ty);
            type_error(
                format!("The two results of `?:` must agree, but they are `{a}` and `{b}`."),
                span,
            )
        };
        let is_function = |it: &Expression| it.ty.pointee().is_some_and(Type::is_function);
        let ty = match ty {
            Some(ty) => ty,
            // As in K&R's `numeric ? numcmp : strcmp`.
            None if is_function(&yes) && is_function(&no) => {
                self.warn(disagreement());
                yes.ty.clone()
            }
            None if self.tolerates_mix(&yes.ty, &no.ty) => {
                self.warn(disagreement());
                match (yes.ty.is_pointer(), no.ty.is_pointer()) {
                    (true, true) => Type::VOID.pointer(),
                    (true, false) => yes.ty.clone(),
                    (false, _) => no.ty.clone(),
                }
            }
            None => return Err(disagreement()),
        };
        let (yes, no) = (self.convert(yes, &ty), self.convert(no, &ty));
        Ok(match condition.truth() {
            Some(truth) => Expression { span, ..if truth { yes } else { no } },
            None => Expression::new(Kind::Conditional(condition, yes, no), ty, span),
        })
    }
}

fn point_at_the_same_type(a: &Type, b: &Type) -> bool {
    a.pointee().zip(b.pointee()).is_some_and(|(a, b)| a.unqualified().matches(&b.unqualified()))
}

/// Whether both are numbers, and not both real.
pub fn has_complex(a: &Type, b: &Type) -> bool {
    a.is_number() && b.is_number() && (a.is_complex() || b.is_complex())
}

pub fn wrong_operands(symbol: &str, left: &Type, right: &Type, span: Span) -> Diagnostic {
    type_error(format!("`{symbol}` cannot be used with `{left}` and `{right}`."), span)
}

fn explain_comparison(error: Diagnostic, pointer: &Expression, other: &Expression) -> Diagnostic {
    if other.ty.is_record() {
        error.help("Compare structs member by member.")
    } else if other.ty.is_pointer() && pointer.ty.is_pointer() {
        error.help("If you mean it, cast one pointer to the other's type.")
    } else if pointer.ty.pointee().is_some_and(Type::is_character) && other.ty.is_integer() {
        error.help("One is a string and the other a single character: `\"a\"` is not `'a'`.")
    } else if pointer.ty.pointee().is_some_and(Type::is_arithmetic) {
        error.help("To compare what a pointer points at, put `*` before it.")
    } else {
        error
    }
}
