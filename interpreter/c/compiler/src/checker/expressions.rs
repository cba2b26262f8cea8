//! Expressions: the dispatch on their kind, and the kinds that need no file of their own.

use stackbook_ir::Binary;
use stackbook_preprocessor::{Encoding, IntegerLiteral, StringLiteral};
use stackbook_source::Span;

use super::Checker;
use crate::Result;
use crate::operators::Infix;
use crate::syntax::{self, ExpressionKind as Written, Prefix, TypeOrExpression};
use crate::tree::{Expression, Kind};
use crate::types::{self, Length, Rank, Type};

impl Checker<'_, '_> {
    /// An expression as it stands: it may name an object, an array or a function.
    pub(super) fn expression(&mut self, written: &syntax::Expression) -> Result<Expression> {
        let checked = self.expression_of_kind(written)?;
        self.charge_for(&checked.ty, checked.span).map(|()| checked)
    }

    fn expression_of_kind(&mut self, written: &syntax::Expression) -> Result<Expression> {
        let span = written.span;
        match &*written.kind {
            Written::Integer(literal) => Ok(self.integer_literal(literal, span)),
            Written::Float(literal) => {
                let ty = Type::basic(types::Kind::Float(literal.precision()));
                Ok(Expression::new(Kind::Float(*literal), ty, span))
            }
            Written::Character(value, encoding) => {
                Ok(Expression::integer(*value, character_type(*encoding), span))
            }
            Written::String(literal) => {
                self.provide_for_format(&literal.bytes, span)?;
                Ok(string_literal(literal, span))
            }
            Written::Complex(real, imaginary) => self.complex_of(real, imaginary, span),
            Written::Part(which, operand) => self.part(*which, operand, span),
            Written::Unsupported(what) => Err(super::unsupported::unsupported(what, span)),
            Written::Name(name) => self.name(name, false),
            Written::Prefix(Prefix::AddressOf, operand) => self.address_of(operand, span),
            Written::Prefix(Prefix::Dereference, operand) => {
                self.value(operand).and_then(|it| self.dereference(it, span))
            }
            Written::Prefix(operator, operand) => self.prefix(*operator, operand, span),
            Written::Step { operator, operand, postfix } => {
                self.step(*operator, operand, *postfix, span)
            }
            Written::Infix(Infix::Logical(operator), left, right) => {
                self.logical(*operator, left, right, span)
            }
            Written::Infix(Infix::Arithmetic(operator), left, right) => {
                self.arithmetic(*operator, left, right, span)
            }
            Written::Infix(Infix::Comparison(operator), left, right) => {
                self.comparison(*operator, left, right, span)
            }
            Written::Assign(None, target, value) => self.assignment(target, value, span),
            Written::Assign(Some(operator), target, value) => {
                self.compound_assignment(*operator, target, value, span)
            }
            Written::Conditional(condition, Some(yes), no) => {
                let condition = self.asserted_condition(condition, no)?;
                let yes = self.discarded(yes)?;
                self.conditional(condition, yes, no, span)
            }
            Written::Conditional(first, None, second) => self.first_true(first, second, span),
            Written::LabelAddress(name) => self.label_address(name, span),
            Written::Comma(left, right) => self.comma(left, right, span),
            Written::Call(callee, arguments) => self.call(callee, arguments, span),
            Written::Index(array, index) => self.subscript(array, index, span),
            Written::Member { object, arrow, operator, member } => {
                self.member(object, *arrow, *operator, member, span)
            }
            Written::Cast(name, operand) => self.with_lengths(|it| it.cast(name, operand, span)),
            Written::CompoundLiteral(name, value) => {
                self.with_lengths(|it| it.compound_literal(name, value, span))
            }
            Written::SizeOf(operand) => {
                self.suspect_size(operand, span);
                self.with_lengths(|it| {
                    let (ty, evaluated) = it.sized(operand)?;
                    it.note_measured(&ty, span);
                    let size = it.size_of(&ty, span)?;
                    Ok(evaluated.into_iter().fold(size, |size, first| {
                        Expression::new(Kind::Comma(first, size), Type::SIZE, span)
                    }))
                })
            }
            Written::AlignOf(operand) => self.align_of(operand, span),
            Written::OffsetOf(name, path) => self.offset_of(name, path, span),
            Written::Generic(controlling, choices) => self.generic(controlling, choices),
            Written::Statements(items) => self.scoped(|it| it.statement_expression(items, span)),
            Written::SameTypes(names) => self.same_types(names, span),
            Written::IsConstant(value) => self.is_known(value, span),
            Written::Choose(condition, yes, no) => {
                let truth = self.integer_constant(condition, "This condition")? != 0;
                self.expression(if truth { yes } else { no })
            }
            Written::VariadicStart(list, last) => self.variadic_start(list, last, span),
            Written::VariadicCopy(to, from) => self.variadic_copy(to, from, span),
            Written::VariadicNext(list, name) => self.variadic_next(list, name, span),
            Written::VariadicEnd(list) => self.variadic_end(list, span),
        }
    }

    /// An expression whose value is used.
    pub(super) fn value(&mut self, written: &syntax::Expression) -> Result<Expression> {
        let expression = self.expression(written)?;
        self.used(expression)
    }

    /// An expression that is evaluated only for its effects, and so may be `void`.
    pub(super) fn discarded(&mut self, written: &syntax::Expression) -> Result<Expression> {
        let expression = self.expression(written)?;
        self.read(expression)
    }

    /// An expression of which only the type matters.
    pub(super) fn unevaluated(&mut self, written: &syntax::Expression) -> Result<Expression> {
        let was_unevaluated = std::mem::replace(&mut self.context.is_unevaluated, true);
        let expression = self.never_run(|checker| checker.expression(written));
        self.context.is_unevaluated = was_unevaluated;
        expression
    }

    fn integer_literal(&self, literal: &IntegerLiteral, span: Span) -> Expression {
        let ranks = [Rank::Int, Rank::Long, Rank::LongLong].into_iter().skip(literal.longs.into());
        let fits = |ty: &Type| {
            let signed = self.types().scalar(ty).is_signed();
            let bits = self.types().size(ty).unwrap_or(8) * 8 - u64::from(signed);
            let allowed =
                if signed { !literal.unsigned } else { literal.unsigned || !literal.decimal };
            allowed && u128::from(literal.value) < 1 << bits
        };
        let ty = ranks
            .flat_map(|rank| [true, false].map(|signed| Type::integer(rank, signed)))
            .find(fits);
        let value = |ty| Expression::integer(literal.value as i64, ty, span);
        ty.map(value).unwrap_or_else(|| {
            // gcc takes its widest signed type.
            let has_wide = self.types().size(&Type::SIZE) == Some(8);
            let widest = Type::integer(if has_wide { Rank::Int128 } else { Rank::LongLong }, true);
            self.convert(value(Type::integer(Rank::LongLong, false)), &widest)
        })
    }

    pub(super) fn local(&self, index: usize, span: Span) -> Expression {
        Expression::new(Kind::Local(index), self.context.body.locals[index].ty.clone(), span)
    }

    fn comma(
        &mut self,
        left: &syntax::Expression,
        right: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        let (left, right) = (self.discarded(left)?, self.discarded(right)?);
        let ty = right.ty.clone();
        Ok(Expression::new(Kind::Comma(left, right), ty, span))
    }

    /// Runs the statements that size any variable-length array types before the expression.
    fn with_lengths(
        &mut self,
        check: impl FnOnce(&mut Self) -> Result<Expression>,
    ) -> Result<Expression> {
        let outer = self.context.lengths.len();
        let value = check(self)?;
        if self.context.is_unevaluated {
            // Its code is dropped, but `sizeof` or `typeof` still needs the lengths.
            return Ok(value);
        }
        let statements = self.context.lengths.split_off(outer);
        if statements.is_empty() {
            return Ok(value);
        }
        Ok(self.read(value)?.after(statements))
    }

    /// As in gcc, `void` and a function count as one byte.
    pub(super) fn size_of(&mut self, ty: &Type, span: Span) -> Result<Expression> {
        if ty.is_void() || ty.is_function() {
            return Ok(Expression::integer(1, Type::SIZE, span));
        }
        if let Some(local) = ty.size_local() {
            return self.read(self.local(local, span));
        }
        self.require_complete(ty, span)?;
        let (element, count) = match &ty.kind {
            types::Kind::Array(element, Length::Variable(local)) => {
                (element, self.read(self.local(*local, span))?)
            }
            types::Kind::Array(element, Length::Known(count)) => {
                (element, Expression::integer(*count as i64, Type::SIZE, span))
            }
            _ => {
                return Ok(Expression::integer(
                    self.types().size(ty).unwrap_or(0) as i64,
                    Type::SIZE,
                    span,
                ));
            }
        };
        // It stands for `length * size`, which is code if the length is not a constant.
        self.sources.allowance.spend_tokens(3 * usize::from(ty.is_variable_array()), span)?;
        let each = self.size_of(element, span)?;
        Ok(self.binary(Binary::Multiply, count, each, span))
    }

    fn align_of(&mut self, operand: &TypeOrExpression, span: Span) -> Result<Expression> {
        let ty = self.type_of(operand)?;
        self.size_of(&ty, span)?;
        Ok(Expression::integer(self.types().align(&ty).into(), Type::SIZE, span))
    }

    fn statement_expression(
        &mut self,
        items: &[syntax::Statement],
        span: Span,
    ) -> Result<Expression> {
        let empty =
            items.iter().rev().take_while(|it| matches!(it.kind, syntax::StatementKind::Empty));
        let items = &items[..items.len() - empty.count()];
        let (items, last) = match items.split_last() {
            Some((
                syntax::Statement { kind: syntax::StatementKind::Expression(last), .. },
                rest,
            )) => (rest, Some(last)),
            _ => (items, None),
        };
        let statements = self.closed_to_jumps(|checker| checker.statements(items))?;
        let value = last.map(|last| self.discarded(last)).transpose()?;
        value.iter().for_each(|value| self.check_sequencing(value));
        let ty = value.as_ref().map_or(Type::VOID, |value| value.ty.clone());
        Ok(Expression::new(Kind::Statements { statements, value, scoped: true }, ty, span))
    }
}

pub fn plain_string(text: &str, span: Span) -> Expression {
    string_literal(
        &StringLiteral { bytes: text.as_bytes().into(), encoding: Encoding::Plain },
        span,
    )
}

fn string_literal(literal: &StringLiteral, span: Span) -> Expression {
    let unit = literal.encoding.element_size();
    let mut bytes = literal.bytes.to_vec();
    bytes.resize(bytes.len() + unit, 0);
    let element = if literal.encoding == Encoding::Plain {
        Type::CHAR
    } else {
        character_type(literal.encoding)
    };
    let ty = element.array(Length::Known((bytes.len() / unit) as u64));
    Expression::new(Kind::String(bytes), ty, span)
}

fn character_type(encoding: Encoding) -> Type {
    match encoding {
        Encoding::Plain | Encoding::Wide => Type::INT,
        Encoding::Utf16 => Type::integer(Rank::Short, false),
        Encoding::Utf32 => Type::integer(Rank::Int, false),
    }
}
