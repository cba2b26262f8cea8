//! The conversions that C makes without being asked.

use stackbook_source::{Diagnostic, Span, type_error};

use super::Checker;
use crate::Result;
use crate::tree::{Expression, Kind};
use crate::types::{Precision, Rank, Type};

/// Why a value must take a type.
#[derive(Clone, Copy)]
pub enum Purpose<'a> {
    Store,
    /// The position from 1, and the callee as the user wrote it.
    Argument(usize, Span),
    Result(&'a str),
}

impl Checker<'_, '_> {
    /// Reads an object, and turns an array or a function into a pointer.
    pub(super) fn read(&mut self, expression: Expression) -> Result<Expression> {
        let span = expression.span;
        if expression.ty.is_array() || expression.ty.is_function() {
            let ty = expression.ty.decayed();
            return Ok(match *expression.kind {
                Kind::Dereference(pointer) if !expression.ty.is_variable_array() => {
                    Expression { span, ..self.convert(pointer, &ty) }
                }
                _ => Expression::new(Kind::Address(expression), ty, span),
            });
        }
        let ty = expression.ty.unqualified();
        if !(expression.is_lvalue() || matches!(*expression.kind, Kind::Member(..))) {
            return Ok(expression);
        }
        if ty.is_void()
            && let Kind::Dereference(pointer) = *expression.kind
        {
            self.warn(type_error("A `void *` points at no value, so this reads nothing.", span));
            return Ok(Expression::new(Kind::Convert(pointer), ty, span));
        }
        self.require_complete(&ty, span)?;
        if ty.size_local().is_some() {
            return Err(super::unsupported::unsupported(
                "a struct of a variable size as a value",
                span,
            ));
        }
        if let Some(kind) = self.fold_variable(&expression.kind) {
            return Ok(Expression::new(kind, ty, span));
        }
        if let Kind::Local(index) = *expression.kind
            && !self.context.is_unevaluated
        {
            self.context.body.locals[index].reads += 1;
        }
        let working = self.working_type(&expression);
        let value = Expression::new(Kind::Read(expression), ty, span);
        Ok(self.convert(value, &working))
    }

    /// A bit-field is used as an `int` if its values all fit in one, and otherwise at its own width.
    pub(super) fn working_type(&self, object: &Expression) -> Type {
        let signed = self.types().scalar(&object.ty).is_signed();
        match object.bit_field().map(|bits| bits.width) {
            Some(..32) => Type::INT,
            Some(32) => Type::integer(Rank::Int, signed),
            Some(width @ 33..64) => Type::integer(Rank::Bits(width as u8), signed),
            _ => object.ty.unqualified(),
        }
    }

    /// As [`Checker::read`], where there must be a value.
    pub(super) fn used(&mut self, expression: Expression) -> Result<Expression> {
        if !expression.ty.is_void() {
            return self.read(expression);
        }
        let error = type_error(
            format!("{} is `void`, so it has no value to use.", self.quote(expression.span)),
            expression.span,
        );
        Err(match *expression.kind {
            Kind::Dereference(_) => {
                error.help("Cast the `void *` to a pointer to what it really points at.")
            }
            _ => error,
        })
    }

    pub(super) fn promote(&self, value: Expression) -> Expression {
        let ty = value.ty.promoted();
        self.convert(value, &ty)
    }

    /// What happens to an argument that no parameter's type describes.
    pub(super) fn promote_argument(&self, value: Expression) -> Expression {
        let ty = self.argument_type(&value.ty);
        self.convert(value, &ty)
    }

    pub(super) fn argument_type(&self, ty: &Type) -> Type {
        if ty.precision() == Some(Precision::Float) { Type::DOUBLE } else { ty.promoted() }
    }

    /// A conversion that is known to be allowed.
    pub(super) fn convert(&self, value: Expression, ty: &Type) -> Expression {
        let ty = ty.unqualified();
        if value.ty.matches(&ty) {
            return Expression { ty, ..value };
        }
        if value.ty.is_complex() && ty.is_arithmetic() {
            return self.to_real(value, &ty);
        }
        let span = value.span;
        let kind = self.fold_conversion(&value, &ty).unwrap_or(Kind::Convert(value));
        Expression::new(kind, ty, span)
    }

    pub(super) fn convert_as_if_assigned(
        &mut self,
        value: Expression,
        ty: &Type,
        purpose: Purpose<'_>,
    ) -> Result<Expression> {
        let from = &value.ty;
        match (from.pointee(), ty.pointee()) {
            (None, None) if (from.is_number() && ty.is_number()) || from.matches(ty) => {
                self.suspect_narrowing(&value, ty);
            }
            (None, Some(_)) if value.is_null() => {}
            (Some(_), None) if ty.is_bool() => {}
            (Some(_), None) if ty.is_integer() && value.is_null() => {
                self.warn(self.mismatch(&value, ty, purpose));
            }
            // Functions often signal failure with `return -1`, whatever their type.
            (None, Some(_)) if from.is_integer() && matches!(purpose, Purpose::Result(_)) => {
                self.warn(self.mismatch(&value, ty, purpose));
            }
            (Some(source), Some(target))
                if source.is_void()
                    || target.is_void()
                    || self.differ_only_in_sign(source, target) =>
            {
                if source.is_const() && !target.is_const() {
                    self.warn(self.mismatch(&value, ty, purpose));
                } else if source.is_volatile && !target.is_volatile {
                    self.warn(type_error(
                        "This drops the `volatile` of what it points at.",
                        value.span,
                    ));
                }
            }
            (Some(_), Some(_)) if is_cast_allocation(&value) => {
                self.warn(self.mismatch(&value, ty, purpose));
                // The block should take the type that it is used as, not that of the wrong cast.
                if let Kind::Convert(call) = *value.kind {
                    return Ok(self.convert(call, ty));
                }
            }
            (Some(source), Some(target)) if self.may_be_viewed_as(source, target) => {
                self.warn(self.mismatch(&value, ty, purpose));
            }
            _ if matches!(purpose, Purpose::Argument(..))
                && ty.tag().is_some_and(|tag| tag.transparent.get().is_some())
                && self.has_member_for(ty, |it| {
                    it.matches(from) || (it.is_pointer() && (from.is_pointer() || value.is_null()))
                }) =>
            {
                let span = value.span;
                return self.in_union(value, ty.unqualified(), span);
            }
            _ if self.tolerates_mix(from, ty) => self.warn(self.mismatch(&value, ty, purpose)),
            _ => return Err(self.mismatch(&value, ty, purpose)),
        }
        Ok(self.convert(value, ty))
    }

    /// A file may have been written for Visual Studio or gcc 13, which mix any pointers and integers.
    pub(super) fn tolerates_mix(&self, a: &Type, b: &Type) -> bool {
        self.is_file() && [a, b].iter().all(|it| it.is_pointer() || it.is_integer())
    }

    /// The mixes of pointers that usually work, which even a notebook allows.
    fn may_be_viewed_as(&self, source: &Type, target: &Type) -> bool {
        self.is_misnamed_struct(source, target)
            || target.is_character()
            || (source.is_scalar() && target.is_scalar())
            || (source.is_function() && target.is_function())
            || self.starts_with(source, target)
            || (target.is_array() && self.starts_with(target, source))
    }

    /// Whether `part` is the first element or member of `whole`, at any depth.
    fn starts_with(&self, whole: &Type, part: &Type) -> bool {
        let first =
            whole.element().or_else(|| Some(&self.types().record(whole)?.members.first()?.ty));
        first.is_some_and(|first| first.matches(part) || self.starts_with(first, part))
    }

    /// In `typedef struct { struct node *next; } Node;`, `struct node` is never defined.
    pub(super) fn is_misnamed_struct(&self, a: &Type, b: &Type) -> bool {
        a.is_record()
            && b.is_record()
            && a.tag().map(|tag| &tag.name) != b.tag().map(|tag| &tag.name)
            && self.types().is_complete(a) != self.types().is_complete(b)
    }

    pub(super) fn differ_only_in_sign(&self, a: &Type, b: &Type) -> bool {
        let integers = a.is_integer() && b.is_integer();
        a.unqualified().matches(&b.unqualified())
            || (integers && self.types().size(a) == self.types().size(b))
    }

    fn mismatch(&self, value: &Expression, ty: &Type, purpose: Purpose<'_>) -> Diagnostic {
        let (from, ty) = (&value.ty, ty.unqualified());
        let message = match purpose {
            Purpose::Store => {
                format!("This value has type `{from}`, but it is stored where `{ty}` is needed.")
            }
            Purpose::Argument(position, callee) => {
                format!(
                    "{} needs `{ty}` as argument {position}, but this is `{from}`.",
                    self.quote(callee)
                )
            }
            Purpose::Result(name) => format!("`{name}` returns `{ty}`, but this is `{from}`."),
        };
        let error = type_error(message, value.span);
        let is_string =
            matches!(&*value.kind, Kind::Address(it) if matches!(*it.kind, Kind::String(_)));
        let pointees = from.pointee().zip(ty.pointee());
        if value.is_null() && ty.is_integer() {
            error.help("`NULL` is a pointer. For a number write `0`, and for a character `'\\0'`.")
        } else if pointees.is_some_and(|(source, target)| source.is_const() && !target.is_const()) {
            error.help("This drops the `const`.")
        } else if pointees.is_some_and(|(source, target)| self.is_misnamed_struct(source, target)) {
            error.help("One of these structs is never defined. Check the tag after `struct`.")
        } else if ty.pointee().is_some_and(Type::is_character)
            && self.sources.text(value.span).starts_with('\'')
        {
            error.help("Single quotes make one character. A string is written as `\"text\"`.")
        } else if is_string && ty.is_integer() {
            error.help("Double quotes make a string. A single character is written as `'a'`.")
        } else if from.pointee().is_some_and(Type::is_character) && ty.matches(&Type::INT) {
            error.help("For one character of a string, write `text[i]`. For the number that it spells, write `atoi(text)`.")
        } else if ty.pointee().is_some_and(|target| target.matches(from)) {
            error.help("To point at a variable, put `&` before it.")
        } else if from.pointee().is_some_and(|source| source.matches(&ty)) {
            error.help("To use what a pointer points at, put `*` before it.")
        } else if from.pointee().is_some_and(Type::is_array)
            && ty.pointee().is_some_and(Type::is_pointer)
        {
            error.help(format!("A matrix is not an array of pointers. Declare it as `{from}`."))
        } else if from.to_string() == ty.to_string() {
            error.help("The two types have the same name but different definitions.")
        } else if from.is_scalar() && ty.is_scalar() && !from.is_float() && !ty.is_float() {
            error.help(format!("If you mean it, say so with the cast `({ty})`."))
        } else {
            error
        }
    }
}

/// `(T *)malloc(size)`, or the same with any other function that gives `void *`.
fn is_cast_allocation(value: &Expression) -> bool {
    let Kind::Convert(call) = &*value.kind else { return false };
    matches!(*call.kind, Kind::Call(..)) && call.ty.pointee().is_some_and(Type::is_void)
}
