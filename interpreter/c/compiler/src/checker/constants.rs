//! Folding operations on constants, and telling which expressions are constant.

use stackbook_floats::Real;
use stackbook_ir::{Binary, Comparison, Unary};
use stackbook_source::{Diagnostic, ErrorKind, Span, type_error};

use super::Checker;
use super::sequencing::has_part;
use super::unsupported::unsupported;
use crate::Result;
use crate::environment::{Number, Role};
use crate::syntax;
use crate::tree::{Expression, Initializer, Kind, Operation};
use crate::types::{Rank, Type};

/// Which variables count as constants.
#[derive(Clone, Copy)]
pub enum Folding {
    Nothing,
    /// As gcc has it in the initial value of a static variable, and clang wherever only a constant
    /// will do. CS50 hands out code that relies on it.
    ConstVariables,
    UntouchedVariables,
}

impl Checker<'_, '_> {
    pub(super) fn integer_constant(
        &mut self,
        written: &syntax::Expression,
        what: &str,
    ) -> Result<i64> {
        let value = self.folding(Folding::ConstVariables, |checker| checker.value(written))?;
        let number = self.exact_constant(&value).map(|it| it as i64);
        number.ok_or_else(|| not_constant(what, value.span))
    }

    /// The value that is written for an enum constant, and its type.
    pub(super) fn enum_value(&mut self, written: &syntax::Expression) -> Result<(i128, Type)> {
        let value = self.folding(Folding::ConstVariables, |checker| checker.value(written))?;
        if let Some(number) = self.exact_constant(&value).filter(|it| *it >= i64::MIN.into()) {
            let rank = Type::integer(Rank::LongLong, number < 0);
            return Ok((number, if value.ty.is_wide() { rank } else { value.ty }));
        }
        let is_unfolded = |it: &Expression| {
            it.ty.is_wide()
                || matches!(*it.kind, Kind::Operate(Operation::Binary(Binary::Distance), ..))
        };
        let number = match &*value.kind {
            Kind::Operate(Operation::Binary(Binary::ShiftLeft), bits, count)
                if bits.as_integer().is_some() && count.as_integer() > Some(0) =>
            {
                let message = format!("This shifts every bit out of `{}`, and gives 0.", bits.ty);
                self.warn(Diagnostic::new(ErrorKind::Overflow, message).at(value.span));
                Some(0)
            }
            _ if self.is_constant(&value) && has_part(&value, is_unfolded) => {
                return Err(unsupported("addresses or 16-byte numbers in an enum", value.span));
            }
            _ => value.as_integer(),
        };
        let number =
            number.ok_or_else(|| not_constant("The value of an enum constant", value.span));
        Ok((self.exact(number?, &value.ty), value.ty))
    }

    pub(super) fn folding<T>(&mut self, folding: Folding, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.folding, folding);
        let checked = check(self);
        self.folding = outer;
        checked
    }

    pub(super) fn fold_variable(&self, variable: &Kind) -> Option<Kind> {
        let known = match (self.folding, variable) {
            (Folding::Nothing, _) => None,
            (_, &Kind::Local(index)) => self.context.body.locals[index].known,
            (Folding::ConstVariables, &Kind::Global(index)) => self.linker.globals[index].known,
            (Folding::UntouchedVariables, &Kind::Global(index)) => {
                self.linker.globals[index].known.or(self.untouched.get(&index).copied())
            }
            _ => None,
        };
        Some(match known? {
            Number::Integer(value) => Kind::Integer(value),
            Number::Float(value) => Kind::Float(value),
        })
    }

    /// An integer, wrapped to fit its type.
    pub(super) fn constant(&self, value: i64, ty: Type, span: Span) -> Expression {
        Expression::integer(self.wrap(value, &ty), ty, span)
    }

    pub(super) fn wrap(&self, value: i64, ty: &Type) -> i64 {
        let spare = 64 - self.types().width(ty).clamp(1, 64);
        match self.types().scalar(ty).is_signed() {
            true => value << spare >> spare,
            false => ((value as u64) << spare >> spare) as i64,
        }
    }

    /// The mathematical value of a constant that is stored in 64 bits.
    pub(super) fn exact(&self, value: i64, ty: &Type) -> i128 {
        if self.types().scalar(ty).is_signed() { value.into() } else { (value as u64).into() }
    }

    /// The value of an integer constant. An `__int128` is never folded, since a constant holds 64
    /// bits, but a literal of that type is known, and so is its negative.
    pub(super) fn exact_constant(&self, value: &Expression) -> Option<i128> {
        let is_signed_wide =
            value.ty.is_wide() && value.ty.as_integer().is_some_and(|it| it.signed);
        match &*value.kind {
            Kind::Integer(it) => Some(self.exact(*it, &value.ty)),
            Kind::Convert(it) if is_signed_wide && it.ty.is_integer() => {
                Some(self.exact(it.as_integer()?, &it.ty))
            }
            Kind::Unary(Unary::Negate, it) if is_signed_wide => Some(-self.exact_constant(it)?),
            _ => None,
        }
    }

    pub(super) fn fold_conversion(&self, value: &Expression, ty: &Type) -> Option<Kind> {
        Some(match (&*value.kind, ty.precision()) {
            _ if ty.is_void() || ty.is_complex() || (ty.is_integer() && ty.is_wide()) => {
                return None;
            }
            _ if ty.is_bool() => Kind::Integer(value.truth()?.into()),
            (Kind::Float(it), Some(precision)) => Kind::Float(it.to(precision)),
            (Kind::Float(it), None) => {
                // gcc gives the nearest value that fits.
                let signed = self.types().scalar(ty).is_signed();
                let bits = self.types().width(ty) - u32::from(signed);
                let least = if signed { -(1 << bits) } else { 0 };
                let whole =
                    it.to_long_double().to_integer(128, true).unwrap_or(it.to_f64() as i128);
                Kind::Integer(whole.clamp(least, (1 << bits) - 1) as i64)
            }
            (_, Some(precision)) => {
                Kind::Float(Real::from_integer(self.exact_constant(value)?, precision))
            }
            (_, None) => Kind::Integer(self.wrap(self.exact_constant(value)? as i64, ty)),
        })
    }

    /// `None` unless both are constants and the machine would not fault.
    pub(super) fn fold_binary(
        &mut self,
        operator: Binary,
        left: &Expression,
        right: &Expression,
        span: Span,
    ) -> Option<Kind> {
        let ty = &left.ty;
        let (a, b) = match (&*left.kind, &*right.kind) {
            (Kind::Integer(a), Kind::Integer(b)) => (self.exact(*a, ty), self.exact(*b, ty)),
            (Kind::Float(a), Kind::Float(b)) => {
                return fold_reals(operator, *a, *b).map(Kind::Float);
            }
            _ => return None,
        };
        let width = self.types().width(ty);
        let is_shift = matches!(operator, Binary::ShiftLeft | Binary::ShiftRight);
        if is_shift && !(0..width.into()).contains(&b) {
            return None;
        }
        let exact = operator.on_integers(a, b, width)?;
        let wrapped = self.wrap(exact as i64, ty);
        if self.types().scalar(ty).is_signed() && operator.overflows(exact, width) {
            let message = format!(
                "The result {exact} does not fit in `{ty}`, so it wraps around to {wrapped}."
            );
            self.warn(Diagnostic::new(ErrorKind::Overflow, message).at(span));
        }
        Some(Kind::Integer(wrapped))
    }

    pub(super) fn fold_comparison(
        &self,
        operator: Comparison,
        left: &Expression,
        right: &Expression,
    ) -> Option<Kind> {
        let order = match (&*left.kind, &*right.kind) {
            (Kind::Float(a), Kind::Float(b)) => a.to_long_double().partial_cmp(&b.to_long_double()),
            _ => Some(self.exact_constant(left)?.cmp(&self.exact_constant(right)?)),
        };
        Some(Kind::Integer(operator.holds(order).into()))
    }

    /// The first part of an initial value that is not known before the program starts.
    pub(super) fn first_variable_part(&self, initializer: &Initializer) -> Option<Span> {
        initializer
            .parts
            .iter()
            .map(|part| &part.value)
            .find(|it| !self.is_constant(it))
            .map(|it| it.span)
    }

    pub(super) fn is_constant(&self, value: &Expression) -> bool {
        match &*value.kind {
            Kind::Integer(_) | Kind::Float(_) | Kind::String(_) => true,
            Kind::Address(object) => self.has_constant_address(object),
            Kind::Read(part) if !part.is_lvalue() => {
                matches!(&*part.kind, Kind::Member(whole, _) if self.is_constant(whole))
            }
            Kind::Read(object) => {
                let is_literal = match &*object.kind {
                    Kind::Element(text, _) => matches!(*text.kind, Kind::String(_)),
                    kind => matches!(kind, Kind::Literal(..)),
                };
                (is_literal || self.is_settled(object)) && self.has_constant_address(object)
            }
            Kind::Convert(operand) | Kind::Unary(_, operand) | Kind::Not(operand) => {
                self.is_constant(operand)
            }
            Kind::Operate(_, left, right)
            | Kind::Compare(_, left, right)
            | Kind::Complex(left, right)
            | Kind::Logical(_, left, right) => self.is_constant(left) && self.is_constant(right),
            Kind::Conditional(condition, yes, no) => {
                [condition, yes, no].into_iter().all(|it| self.is_constant(it))
            }
            Kind::Call(callee, arguments) => {
                self.is_pure_function(callee) && arguments.iter().all(|it| self.is_constant(it))
            }
            _ => false,
        }
    }

    /// Whether it is part of a `const` variable that has its value by now. In a cell, a `static` local
    /// is set before any variable of the top level.
    fn is_settled(&self, object: &Expression) -> bool {
        match &*object.kind {
            Kind::Member(whole, _) | Kind::Element(whole, _) => self.is_settled(whole),
            Kind::Global(index) => {
                let global = &self.linker.globals[*index];
                let is_set = self.at_file_scope()
                    || self.is_file()
                    || matches!(global.role, Role::Within(_));
                object.ty.is_const() && global.defined && is_set
            }
            _ => false,
        }
    }

    fn has_constant_address(&self, object: &Expression) -> bool {
        match &*object.kind {
            Kind::Global(_) | Kind::String(_) => true,
            Kind::Literal(holder, value) => {
                self.has_constant_address(holder) && self.first_variable_part(value).is_none()
            }
            Kind::Member(record, _) => self.has_constant_address(record),
            Kind::Element(array, index) => {
                self.has_constant_address(array) && self.is_constant(index)
            }
            Kind::Dereference(pointer) => self.is_constant(pointer),
            _ => false,
        }
    }

    /// gcc computes these itself, so it accepts `double root = sqrt(2);` outside a function.
    fn is_pure_function(&self, callee: &Expression) -> bool {
        let global = callee.addressed_global().map(|index| &self.linker.globals[index]);
        let entry = global
            .filter(|it| it.role == Role::Library)
            .and_then(|it| stackbook_c_headers::find(it.name.as_deref()?));
        entry.is_some_and(|entry| {
            matches!(entry.header, "math.h" | "complex.h")
                || matches!(
                    entry.name,
                    "strlen" | "strcmp" | "abs" | "labs" | "llabs" | "toupper" | "tolower"
                )
        })
    }

    /// Calls that gcc takes for integer constants, so that they may size an array or be a `case`.
    pub(super) fn fold_call(&self, name: &str, arguments: &[Expression]) -> Option<i64> {
        let first = arguments.first()?;
        if name == "strlen" && !matches!(self.folding, Folding::Nothing) {
            let first = if let Kind::Convert(text) = &*first.kind { text } else { first };
            return super::formats::literal_text(first).map(|text| text.len() as i64);
        }
        let (value, width) = (first.as_integer()?, self.types().width(&first.ty));
        let (bits, spare) = ((value as u64) << (64 - width), 64 - width);
        Some(match name.strip_prefix("__builtin_")?.trim_end_matches('l') {
            "expect" if arguments.iter().all(|it| it.truth().is_some()) => value,
            "popcount" => bits.count_ones().into(),
            "clz" if bits != 0 => bits.leading_zeros().into(),
            "ctz" if bits != 0 => (bits.trailing_zeros() - spare).into(),
            "bswap16" | "bswap32" | "bswap64" => bits.swap_bytes() as i64,
            _ => return None,
        })
    }
}

fn not_constant(what: &str, span: Span) -> Diagnostic {
    type_error(format!("{what} must be an integer constant."), span)
}

/// The initial value of a variable of this type, if it is a constant number.
pub(super) fn initial_number(ty: &Type, value: &Initializer) -> Option<Number> {
    match *value.parts.first().filter(|_| ty.is_arithmetic())?.value.kind {
        Kind::Integer(value) => Some(Number::Integer(value)),
        Kind::Float(value) => Some(Number::Float(value)),
        _ => None,
    }
}

fn fold_reals(operator: Binary, a: Real, b: Real) -> Option<Real> {
    let result = match (a, b) {
        (Real::LongDouble(a), Real::LongDouble(b)) => Real::LongDouble(operator.on_floats(a, b)),
        _ => Real::Double(operator.on_floats(a.to_f64(), b.to_f64())).to(a.precision()),
    };
    // Which NaN `0.0 / 0.0` gives is left to the machine, as gcc leaves it to the processor.
    (operator != Binary::Divide || !result.to_f64().is_nan()).then_some(result)
}
