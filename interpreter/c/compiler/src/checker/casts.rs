//! Casts: between scalars, to `void`, and gcc's casts to a struct or union.

use stackbook_source::{Span, type_error};

use super::Checker;
use crate::Result;
use crate::syntax::{self, TypeName};
use crate::tree::{Expression, Initializer, Kind};
use crate::types::{Length, Rank, Type};

impl Checker<'_, '_> {
    pub(super) fn cast(
        &mut self,
        name: &TypeName,
        operand: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        let ty = self.type_name(name)?.unqualified();
        let operand = if ty.is_void() { self.discarded(operand)? } else { self.value(operand)? };
        let from = &operand.ty;
        let mixes = (from.is_pointer() && ty.is_float()) || (from.is_float() && ty.is_pointer());
        let are_numbers = from.is_number() && ty.is_number();
        if ty.is_void()
            || from.matches(&ty)
            || are_numbers
            || (ty.is_scalar() && from.is_scalar() && !mixes)
        {
            self.suspect_address_size(&operand, &ty, span);
            self.suspect_unfit_real(&operand, &ty);
            if let Some(byte) =
                ty.pointee().filter(|it| it.is_character() && is_in_text_matrix(&operand))
            {
                // This takes the matrix as one array of bytes, of no stated length.
                let bytes = byte.clone().array(Length::Unknown);
                let pointer = self.convert(operand, &bytes.clone().pointer());
                let bytes = Expression::new(Kind::Dereference(pointer), bytes, span);
                return Ok(Expression::new(Kind::Address(bytes), ty, span));
            }
            return Ok(Expression { span, ..self.convert(operand, &ty) });
        }
        if !self.has_member_for(&ty, |member| member.matches(from)) {
            return Err(type_error(format!("`{from}` cannot be cast to `{ty}`."), span));
        }
        self.in_union(operand, ty, span)
    }

    /// Whether `ty` is a union with such a member.
    pub(super) fn has_member_for(&self, ty: &Type, fits: impl Fn(&Type) -> bool) -> bool {
        let union = self.types().record(ty).filter(|record| record.union);
        union.is_some_and(|it| it.members.iter().any(|it| it.bits.is_none() && fits(&it.ty)))
    }

    pub(super) fn in_union(
        &mut self,
        operand: Expression,
        ty: Type,
        span: Span,
    ) -> Result<Expression> {
        let value = Initializer { covers_all: false, ..Initializer::whole(operand) };
        let union = self.unnamed_object(ty, value, span);
        self.read(union)
    }

    /// `(int)pointer` and `(char *)number`, where the number is narrower than an address.
    fn suspect_address_size(&mut self, operand: &Expression, ty: &Type, span: Span) {
        let (pointer, number) = if ty.is_pointer() { (ty, &operand.ty) } else { (&operand.ty, ty) };
        let is_narrow = number.as_integer().is_some_and(|it| it.rank <= Rank::Int)
            && self.types().size(number) < self.types().size(pointer);
        if pointer.is_pointer() && is_narrow && !ty.is_bool() && operand.truth().is_none() {
            let warning = type_error(format!("An address does not fit in `{number}`."), span);
            self.warn(warning.help("The integer type for addresses is `uintptr_t`."));
        }
    }
}

/// Whether a pointer is plainly to a row of a `char` matrix, or into one.
fn is_in_text_matrix(pointer: &Expression) -> bool {
    let mut elements = std::iter::successors(pointer.ty.pointee(), |ty| ty.element());
    elements.any(Type::is_character)
        && match &*pointer.kind {
            _ if pointer.ty.pointee().is_some_and(Type::is_array) => true,
            Kind::Address(row) => row.ty.is_array() && row.is_element(),
            Kind::Convert(pointer) | Kind::Operate(_, pointer, _) => is_in_text_matrix(pointer),
            _ => false,
        }
}
