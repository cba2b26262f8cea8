//! Complex numbers. Each is held as a struct of its two parts.

use stackbook_ir::{Binary, Comparison};
use stackbook_source::{Span, type_error};

use super::Checker;

use super::nested::declare;
use crate::Result;
use crate::environment::Role;
use crate::syntax::{self, Name};
use crate::tree::{Expression, Kind, Operation, Selection};
use crate::types::{self, Precision, Type};

impl Checker<'_, '_> {
    pub(super) fn complex_type(&mut self, part: &Type, span: Span) -> Result<Type> {
        if !matches!(part.kind, types::Kind::Integer(_) | types::Kind::Float(_)) || part.is_bool() {
            return Err(type_error(format!("There is no complex form of `{part}`."), span));
        }
        Ok(self.linker.environment.types.complex(part))
    }

    /// The usual arithmetic conversions, for numbers that may be complex.
    pub(super) fn common_number(&mut self, a: &Type, b: &Type) -> Type {
        let types = &mut self.linker.environment.types;
        let part = types.common(&types.part(a), &types.part(b));
        if a.is_complex() || b.is_complex() { types.complex(&part) } else { part }
    }

    pub(super) fn complex_of(
        &mut self,
        real: &syntax::Expression,
        imaginary: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        let (real, imaginary) = (self.value(real)?, self.value(imaginary)?);
        if !(real.ty.is_arithmetic() && imaginary.ty.is_arithmetic()) {
            return Err(type_error("The parts of a complex number must be real numbers.", span));
        }
        let part = self.types().common(&real.ty, &imaginary.ty);
        let kind = Kind::Complex(self.convert(real, &part), self.convert(imaginary, &part));
        Ok(Expression::new(kind, self.complex_type(&part, span)?, span))
    }

    /// `__real__` and `__imag__`.
    pub(super) fn part(
        &mut self,
        which: usize,
        operand: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        let mut number = self.expression(operand)?;
        if number.ty.is_arithmetic() {
            if which == 0 {
                return Ok(number);
            }
            let ty = self.complex_type(&number.ty.promoted(), span)?;
            number = self.used(number).map(|it| self.convert(it, &ty))?;
        } else if !number.ty.is_complex() {
            return Err(type_error(
                format!("This operator needs a number, not `{}`.", number.ty),
                span,
            ));
        }
        Ok(Expression { span, ..self.part_of(number, which) })
    }

    fn part_of(&self, number: Expression, which: usize) -> Expression {
        let (ty, span) = (self.types().part(&number.ty).const_if(number.ty.constant), number.span);
        let offset = which as u64 * self.types().size(&ty).unwrap_or(0);
        Expression::new(
            Kind::Member(number, Selection { offset, bits: None, open_ended: false }),
            ty,
            span,
        )
    }

    /// Only its truth looks at a complex number's imaginary part.
    pub(super) fn to_real(&self, number: Expression, ty: &Type) -> Expression {
        let (part, span) = (self.types().part(&number.ty), number.span);
        let value = if ty.is_bool() {
            let zero = self.convert(Expression::integer(0, Type::INT, span), &number.ty);
            Expression::new(Kind::Compare(Comparison::NotEqual, number, zero), Type::INT, span)
        } else {
            Expression::new(Kind::Read(self.part_of(number, 0)), part, span)
        };
        self.convert(value, ty)
    }

    /// A real operand stays real, so that it adds no zero to spoil a sign or an infinity.
    pub(super) fn complex_arithmetic(
        &mut self,
        operator: Binary,
        left: Expression,
        right: Expression,
        span: Span,
    ) -> Result<Expression> {
        if !matches!(operator, Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide) {
            return Err(super::arithmetic::wrong_operands(
                operator.symbol(),
                &left.ty,
                &right.ty,
                span,
            ));
        }
        let ty = self.common_number(&left.ty, &right.ty);
        let part = self.types().part(&ty);
        let name = match (operator, part.precision()) {
            (Binary::Multiply, _) if !left.ty.is_complex() => None,
            (Binary::Multiply, Some(Precision::Float)) => Some("__multiplyf"),
            (Binary::Multiply, Some(Precision::Double)) => Some("__multiply"),
            (Binary::Multiply, _) => Some("__multiplyl"),
            (Binary::Divide, Some(Precision::Float | Precision::Double)) => Some("__divide"),
            (Binary::Divide, _) => Some("__dividel"),
            _ => None,
        };
        if let Some(name) = name.filter(|_| right.ty.is_complex()) {
            let result = self.call_library(name, vec![left, right], span)?;
            return Ok(self.convert(result, &ty));
        }
        let [left, right] = [left, right].map(|it| {
            let ty = if it.ty.is_complex() { &ty } else { &part };
            self.convert(it, ty)
        });
        Ok(Expression::new(Kind::Operate(Operation::Binary(operator), left, right), ty, span))
    }

    /// `target += operand` and its kin, where either is complex.
    pub(super) fn complex_update(
        &mut self,
        operator: Binary,
        target: Expression,
        operand: Expression,
        gives_old_value: bool,
        span: Span,
    ) -> Result<Expression> {
        let ty = target.ty.unqualified();
        let (pointer, old) = (
            self.add_local(None, ty.clone().pointer(), span),
            self.add_local(None, ty.clone(), span),
        );
        let mut statements = vec![declare(pointer, self.address(target, span)?)];
        let object = |checker: &mut Self| {
            let pointer = checker.read(checker.local(pointer, span))?;
            checker.dereference(pointer, span)
        };
        let current = object(self)?;
        statements.push(declare(old, self.read(current)?));
        let current = self.read(self.local(old, span))?;
        let new = self.complex_arithmetic(operator, current, operand, span)?;
        let mut value =
            Expression::new(Kind::Assign(object(self)?, self.convert(new, &ty)), ty.clone(), span);
        if gives_old_value {
            value =
                Expression::new(Kind::Comma(value, self.read(self.local(old, span))?), ty, span);
        }
        Ok(value.after(statements))
    }

    /// The form of a mathematical function that suits its arguments, as `<tgmath.h>` chooses it.
    /// The library's own code always has that choice made.
    pub(super) fn generic_form(
        &mut self,
        callee: &Expression,
        arguments: &[Expression],
    ) -> Result<Option<Expression>> {
        let Kind::Global(index) = *callee.kind else { return Ok(None) };
        let function = &self.linker.globals[index];
        let entry = function.name.as_deref().and_then(stackbook_c_headers::find);
        let (Some(entry), Some(signature)) = (entry, function.ty.signature()) else {
            return Ok(None);
        };
        if function.role != Role::Library
            || !matches!(entry.header, "math.h" | "complex.h")
            || matches!(entry.name, "modf" | "nan")
            || !(self.in_library || self.macros.included("tgmath.h"))
        {
            return Ok(None);
        }
        let generic = arguments
            .iter()
            .zip(&signature.parameters)
            .filter(|(_, it)| it.is_float() || it.is_complex());
        let precision = generic
            .map(|(it, _)| self.types().part(&it.ty).precision().unwrap_or(Precision::Double))
            .max();
        let suffix = match precision {
            Some(Precision::Float) => "f",
            Some(Precision::LongDouble) => "l",
            _ => "",
        };
        let stem = match entry.header == "math.h" && arguments.iter().any(|it| it.ty.is_complex()) {
            true => format!("c{}", entry.name.trim_start_matches('f')),
            false => entry.name.into(),
        };
        let form =
            stackbook_c_headers::find(&format!("{stem}{suffix}")).filter(|it| it.original == stem);
        let name = form.map(|it| Name { text: it.name.into(), span: callee.span });
        name.map_or(Ok(None), |name| self.library_function(&name))
    }
}
