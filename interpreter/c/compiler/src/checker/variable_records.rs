//! gcc's structs and unions whose members have variable lengths. Their layout is worked out where
//! they are defined, and kept in hidden locals.

use stackbook_ir::Binary;
use stackbook_source::Span;

use super::Checker;
use super::nested::declare;
use super::unsupported::unsupported;
use crate::Result;
use crate::syntax::{self, Name};
use crate::tree::{Expression, Kind, Selection};
use crate::types::{Record, Type};

impl Checker<'_, '_> {
    pub(super) fn lay_out_at_run_time(
        &mut self,
        ty: &Type,
        record: &Record,
        written: &syntax::Record,
    ) -> Result<()> {
        let span = written.span;
        let is_odd = |it: &crate::types::Member| {
            it.bits.is_some() || it.name.is_none() || it.ty.is_unsized_array()
        };
        let is_packed = written.packing.is_some() || written.attributes.packed.is_some();
        if is_packed || record.union || record.members.iter().any(is_odd) {
            return Err(unsupported(
                "a variable length in a union, or beside packing, bit-fields or anonymous members",
                span,
            ));
        }
        let mut end = Expression::integer(0, Type::SIZE, span);
        for member in &record.members {
            let offset = self.hold_rounded(end, self.types().align(&member.ty));
            let (offset, size) =
                (self.read(self.local(offset, span))?, self.size_of(&member.ty, span)?);
            end = self.binary(Binary::Add, offset, size, span);
        }
        let size = self.hold_rounded(end, record.align);
        ty.tag().map(|tag| tag.size_local.set(size));
        Ok(())
    }

    fn hold_rounded(&mut self, value: Expression, align: u32) -> usize {
        let (span, align) = (value.span, i64::from(align));
        let [most, mask] = [align - 1, -align].map(|it| self.constant(it, Type::SIZE, span));
        let past = self.binary(Binary::Add, value, most, span);
        let (rounded, local) =
            (self.binary(Binary::And, past, mask, span), self.add_local(None, Type::SIZE, span));
        self.context.lengths.push(declare(local, rounded));
        local
    }

    pub(super) fn variable_member(
        &mut self,
        object: Expression,
        size_local: usize,
        name: &Name,
        span: Span,
    ) -> Result<Expression> {
        let position = self.member_position(&object.ty, name)?;
        let members = self.types().record(&object.ty).map_or(&[][..], |it| &it.members);
        let ty = members[position].ty.clone().const_if(object.ty.constant);
        let offset = self.read(self.local(size_local - members.len() + position, span))?;
        let start = self.bytes_of(object)?;
        let pointer = self.move_pointer(Binary::Add, start, offset, span)?;
        let bytes = Expression::new(
            Kind::Dereference(self.convert(pointer, &ty.clone().pointer())),
            ty.clone(),
            span,
        );
        let selection = Selection { offset: 0, bits: None, open_ended: ty.is_variable_array() };
        Ok(Expression::new(Kind::Member(bytes, selection), ty, span))
    }

    pub(super) fn assign_variable_record(
        &mut self,
        target: Expression,
        value: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        let (ty, value) = (target.ty.clone(), self.expression(value)?);
        let value = self.convert_as_if_assigned(value, &ty, super::conversions::Purpose::Store)?;
        let arguments =
            vec![self.bytes_of(target)?, self.bytes_of(value)?, self.size_of(&ty, span)?];
        let copy = self.call_library("memmove", arguments, span)?;
        Ok(self.convert(copy, &Type::VOID))
    }

    fn bytes_of(&mut self, object: Expression) -> Result<Expression> {
        let span = object.span;
        self.address(object, span).map(|it| self.convert(it, &Type::CHAR.pointer()))
    }
}
