//! Folding operations on constants, and telling which expressions are constant.

use stackbook_ir::{Binary, Comparison, Scalar};
use stackbook_source::{Diagnostic, ErrorKind, Span, type_error};

use super::Checker;
use crate::Result;
use crate::environment::{Number, Role};
use crate::syntax;
use crate::tree::{Expression, GlobalIndex, Initializer, Kind};
use crate::types::Type;

/// Which static variables count as constants.
#[derive(Clone, Copy)]
pub enum Folding {
    Nothing,
    /// As gcc has it in the initial value of a static variable.
    ConstVariables,
    UntouchedVariables,
}

impl Checker<'_, '_> {
    pub(super) fn integer_constant(
        &mut self,
        written: &syntax::Expression,
        what: &str,
    ) -> Result<i64> {
        let value = self.value(written)?;
        let not_constant =
            || type_error(format!("{what} must be an integer constant."), value.span);
        value.as_integer().ok_or_else(not_constant)
    }

    pub(super) fn folding<T>(&mut self, folding: Folding, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.folding, folding);
        let checked = check(self);
        self.folding = outer;
        checked
    }

    pub(super) fn fold_variable(&self, index: GlobalIndex) -> Option<Kind> {
        let known = match self.folding {
            Folding::Nothing => None,
            Folding::ConstVariables => self.globals[index].known,
            Folding::UntouchedVariables => {
                self.globals[index].known.or(self.untouched.get(&index).copied())
            }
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

    fn wrap(&self, value: i64, ty: &Type) -> i64 {
        let ty = if ty.is_pointer() { &Type::SIZE } else { ty };
        self.types().scalar(ty).extend(value as u64)
    }

    /// The mathematical value of a constant that is stored in 64 bits.
    fn exact(&self, value: i64, ty: &Type) -> i128 {
        if self.types().scalar(ty).is_signed() { value.into() } else { (value as u64).into() }
    }

    fn round(&self, value: f64, ty: &Type) -> Kind {
        Kind::Float(if self.types().scalar(ty) == Scalar::F32 {
            f64::from(value as f32)
        } else {
            value
        })
    }

    pub(super) fn fold_conversion(&self, value: &Expression, ty: &Type) -> Option<Kind> {
        Some(match (&*value.kind, self.types().scalar(ty)) {
            _ if ty.is_void() => return None,
            _ if ty.is_bool() => Kind::Integer(value.truth()?.into()),
            (Kind::Integer(it), Scalar::F32) => {
                Kind::Float((self.exact(*it, &value.ty) as f32).into())
            }
            (Kind::Integer(it), Scalar::F64) => Kind::Float(self.exact(*it, &value.ty) as f64),
            (Kind::Integer(it), _) => Kind::Integer(self.wrap(*it, ty)),
            (Kind::Float(it), Scalar::F32 | Scalar::F64) => self.round(*it, ty),
            (Kind::Float(it), scalar) => {
                // gcc gives the nearest value that fits.
                let bits = scalar.size(0) * 8 - u32::from(scalar.is_signed());
                let least = if scalar.is_signed() { -(1 << bits) } else { 0 };
                Kind::Integer((*it as i128).clamp(least, (1 << bits) - 1) as i64)
            }
            _ => return None,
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
                let result = operator.on_floats(*a, *b);
                // Which NaN `0.0 / 0.0` gives is left to the machine, as gcc leaves it to the processor.
                return (operator != Binary::Divide || !result.is_nan())
                    .then(|| self.round(result, ty));
            }
            _ => return None,
        };
        let width = self.types().size(ty)? as u32 * 8;
        let is_shift = matches!(operator, Binary::ShiftLeft | Binary::ShiftRight);
        if is_shift && !(0..width.into()).contains(&b) {
            return None;
        }
        let exact = operator.on_integers(a, b, width)?;
        let wrapped = self.wrap(exact as i64, ty);
        if self.types().scalar(ty).is_signed()
            && operator != Binary::ShiftLeft
            && exact != wrapped.into()
        {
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
            (Kind::Integer(a), Kind::Integer(b)) => {
                self.exact(*a, &left.ty).partial_cmp(&self.exact(*b, &right.ty))
            }
            (Kind::Float(a), Kind::Float(b)) => a.partial_cmp(b),
            _ => return None,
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

    fn is_constant(&self, value: &Expression) -> bool {
        match &*value.kind {
            Kind::Integer(_) | Kind::Float(_) | Kind::String(_) => true,
            Kind::Address(object) => self.has_constant_address(object),
            Kind::Read(object) => {
                let is_literal = match &*object.kind {
                    Kind::Element(text, _) => matches!(*text.kind, Kind::String(_)),
                    kind => matches!(kind, Kind::Literal(..)),
                };
                is_literal && self.has_constant_address(object)
            }
            Kind::Convert(operand) | Kind::Unary(_, operand) | Kind::Not(operand) => {
                self.is_constant(operand)
            }
            Kind::Operate(_, left, right)
            | Kind::Compare(_, left, right)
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
        let global = callee.addressed_global().map(|index| &self.globals[index]);
        let entry = global
            .filter(|it| it.role == Role::Library)
            .and_then(|it| stackbook_c_headers::find(it.name.as_deref()?));
        entry
            .is_some_and(|entry| entry.header == "math.h" || matches!(entry.name, "strlen" | "abs"))
    }
}
