//! Expressions that name objects: `*p`, `a[i]`, `s.m`, compound literals, and `&` of any of them.

use stackbook_ir::{Binary, Measure};
use stackbook_source::{Diagnostic, Span, name_error, nearest_name, type_error};

use super::Checker;
use crate::Result;
use crate::environment::{Global, Role};
use crate::syntax::{self, Designator, Name, TypeName};
use crate::tree::{Expression, Initializer, Kind, Selection};
use crate::types::Type;

impl Checker<'_, '_> {
    pub(super) fn address_of(
        &mut self,
        operand: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        self.context.addressed = Some(operand.span);
        let object = self.expression(operand)?;
        self.address(object, span)
    }

    pub(super) fn address(&mut self, object: Expression, span: Span) -> Result<Expression> {
        if !object.is_lvalue() {
            let message = format!(
                "{} is a value with no place in memory, so it has no address.",
                self.quote(object.span)
            );
            return Err(type_error(message, span));
        }
        if object.bit_field().is_some() {
            return Err(type_error("A bit-field has no address.", span));
        }
        if let Kind::Local(index) = *object.kind {
            let local = &mut self.context.body.locals[index];
            if local.is_register {
                return Err(type_error("A `register` variable has no address.", span)
                    .label(local.span, "declared here"));
            }
            local.address_taken = true;
            local.is_set_first |= local.reads == 0;
        }
        let ty = object.ty.clone().pointer();
        self.require_within_limits(&ty, span)?;
        if let Some(address) = self.numeric_address(&object) {
            return Ok(self.constant(address, ty, span));
        }
        match *object.kind {
            Kind::Dereference(pointer) => Ok(Expression { span, ..pointer }),
            // This keeps the bounds of an array member, and allows the address one past the end.
            Kind::Element(array, index) => {
                let first = self.read(array)?;
                self.move_pointer(Binary::Add, first, index, span)
            }
            _ => Ok(Expression::new(Kind::Address(object), ty, span)),
        }
    }

    /// The address in `&((struct s *)0)->member`, which is how programs write their own `offsetof`.
    fn numeric_address(&self, object: &Expression) -> Option<i64> {
        match &*object.kind {
            Kind::Member(record, selection) => {
                Some(self.numeric_address(record)?.wrapping_add_unsigned(selection.offset))
            }
            Kind::Element(array, index) => {
                let distance =
                    index.as_integer()?.wrapping_mul(self.types().size(&object.ty)? as i64);
                Some(self.numeric_address(array)?.wrapping_add(distance))
            }
            Kind::Dereference(pointer) => match *pointer.kind {
                Kind::Integer(address) => Some(address),
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn dereference(&mut self, pointer: Expression, span: Span) -> Result<Expression> {
        let Some(ty) = pointer.ty.pointee().cloned() else {
            let message = format!(
                "{} has type `{}`, and only a pointer can follow `*`.",
                self.quote(pointer.span),
                pointer.ty
            );
            return Err(type_error(message, span));
        };
        Ok(Expression::new(Kind::Dereference(pointer), ty, span))
    }

    pub(super) fn subscript(
        &mut self,
        array: &syntax::Expression,
        index: &syntax::Expression,
        span: Span,
    ) -> Result<Expression> {
        let (mut array, mut index) = (self.expression(array)?, self.expression(index)?);
        if array.ty.is_integer() && index.ty.decayed().is_pointer() {
            (array, index) = (index, array);
        }
        if array.ty.decayed().pointee().is_none_or(Type::is_function) {
            let message = format!(
                "{} has type `{}`, and only an array or a pointer can be indexed.",
                self.quote(array.span),
                array.ty
            );
            return Err(type_error(message, array.span));
        }
        let index = self.used(index)?;
        require_index(&index)?;
        let is_whole_matrix = |row: &Type| {
            row.innermost().size_local().is_some()
                || (row.is_variable_array() && matches!(*array.kind, Kind::Local(_)))
        };
        if let Some(element) = array.ty.element().filter(|it| !is_whole_matrix(it)).cloned() {
            return Ok(Expression::new(Kind::Element(array, self.as_index(index)), element, span));
        }
        let first = self.used(array)?;
        if first.ty.pointee().is_some_and(Type::is_void) {
            let warning =
                type_error("A `void *` has no elements, so this index counts bytes.", span);
            self.warn(warning.help("Cast it to a pointer to what it really points at."));
        }
        let pointer = self.move_pointer(Binary::Add, first, index, span)?;
        self.dereference(pointer, span)
    }

    pub(super) fn member(
        &mut self,
        object: &syntax::Expression,
        arrow: bool,
        operator: Span,
        name: &Name,
        span: Span,
    ) -> Result<Expression> {
        let mut object = self.expression(object)?;
        let points_at_record = object.ty.decayed().pointee().is_some_and(Type::is_record);
        if !(if arrow { points_at_record } else { object.ty.is_record() }) {
            return Err(self.no_members(&object, operator, name));
        }
        if arrow {
            let pointer = self.used(object)?;
            let span = pointer.span;
            object = self.dereference(pointer, span)?;
        }
        if let Some(size_local) = object.ty.size_local() {
            return self.variable_member(object, size_local, name, span);
        }
        let (ty, selection) = self.select(&object.ty, name)?;
        let ty = ty.const_if(object.ty.constant);
        Ok(Expression::new(Kind::Member(object, selection), ty, span))
    }

    fn no_members(&self, object: &Expression, operator: Span, name: &Name) -> Diagnostic {
        let (quoted, ty, member) = (self.quote(object.span), &object.ty, &name.text);
        if ty.is_record() {
            return type_error(
                format!(
                    "{quoted} is a `{ty}`, not a pointer, so write `.{member}` in place of `->{member}`."
                ),
                operator,
            );
        }
        if ty.pointee().is_some_and(Type::is_record) {
            return type_error(
                format!("{quoted} is a pointer, so write `->{member}` in place of `.{member}`."),
                operator,
            );
        }
        let error =
            type_error(format!("{quoted} has type `{ty}`, which has no members."), operator);
        if ty.element().is_some_and(Type::is_record) {
            return error.help(format!("Choose an element first, as in `array[i].{member}`."));
        }
        if ty.pointee().and_then(Type::pointee).is_some_and(Type::is_record) {
            return error.help(format!("It points at a pointer, so write `(*pointer)->{member}`."));
        }
        error
    }

    /// Where a member is in a struct or union, looking inside anonymous members too.
    pub(super) fn select(&self, ty: &Type, name: &Name) -> Result<(Type, Selection)> {
        if ty.size_local().is_some() {
            return Err(super::unsupported::unsupported(
                "`offsetof` in a struct of a variable size",
                name.span,
            ));
        }
        let (mut ty, mut offset) = (ty, 0);
        loop {
            let position = self.member_position(ty, name)?;
            let members = self.types().record(ty).map_or(&[][..], |record| &record.members);
            let member = &members[position];
            (ty, offset) = (&member.ty, offset + member.offset);
            if member.name.is_some() {
                let open_ended = position + 1 == members.len() && ty.known_length() <= Some(1);
                return Ok((ty.clone(), Selection { offset, bits: member.bits, open_ended }));
            }
        }
    }

    pub(super) fn member_position(&self, ty: &Type, name: &Name) -> Result<usize> {
        self.require_complete(ty, name.span)?;
        let record = self.types().record(ty).filter(|_| !ty.is_complex());
        record.and_then(|record| record.position(&name.text)).ok_or_else(|| {
            let error =
                name_error(format!("`{ty}` has no member named `{}`.", name.text), name.span);
            let names = record.into_iter().flat_map(|record| record.names()).map(|name| &**name);
            match nearest_name(&name.text, names) {
                Some(nearest) => error.help(format!("Did you mean `{nearest}`?")),
                None => error,
            }
        })
    }

    pub(super) fn note_measured(&mut self, ty: &Type, span: Span) {
        let size = self.types().size(ty).filter(|_| ty.is_record());
        let measure = size.map(|size| Measure::Struct(size as u32));
        let measure = measure.or(ty.is_pointer().then_some(Measure::Pointer));
        self.context.body.measures.extend(measure.map(|it| (span, it)));
    }

    /// The first operator that is applied to a struct's size says what that size is for.
    pub(super) fn note_use_of_sizes(&mut self, purpose: fn(u32) -> Measure, span: Span) {
        let latest = self.context.body.measures.iter_mut().rev();
        for (_, measure) in latest.take_while(|it| span.holds(it.0)) {
            if let Measure::Struct(size) = *measure {
                *measure = purpose(size);
            }
        }
    }

    pub(super) fn offset_of(
        &mut self,
        name: &TypeName,
        path: &[Designator],
        span: Span,
    ) -> Result<Expression> {
        let (mut ty, mut offset) =
            (self.type_name(name)?, Expression::integer(0, Type::SIZE, span));
        self.note_measured(&ty, span);
        if matches!(path.last(), Some(Designator::Index(_))) {
            self.note_use_of_sizes(Measure::Stretched, span);
        }
        for step in path {
            let distance;
            (ty, distance) = match step {
                Designator::Member(name) => {
                    let (ty, selection) = self.select(&ty, name)?;
                    (ty, Expression::integer(selection.offset as i64, Type::SIZE, span))
                }
                Designator::Range(first, _) => {
                    return Err(type_error("`offsetof` takes one index, not a range.", first.span));
                }
                Designator::Index(index) => {
                    let not_array = || type_error(format!("`{ty}` is not an array."), index.span);
                    let element = ty.element().cloned().ok_or_else(not_array)?;
                    let (size, index) = (self.size_of(&element, span)?, self.value(index)?);
                    require_index(&index)?;
                    (
                        element,
                        self.binary(Binary::Multiply, self.convert(index, &Type::SIZE), size, span),
                    )
                }
            };
            offset = self.binary(Binary::Add, offset, distance, span);
        }
        Ok(offset)
    }

    pub(super) fn compound_literal(
        &mut self,
        name: &TypeName,
        value: &syntax::Initializer,
        span: Span,
    ) -> Result<Expression> {
        let ty = self.type_name(name)?;
        let (ty, value) = self.initializer(&ty, value)?;
        Ok(self.unnamed_object(ty, value, span))
    }

    pub(super) fn unnamed_object(
        &mut self,
        ty: Type,
        value: Initializer,
        span: Span,
    ) -> Expression {
        let holder = if self.at_file_scope() || self.context.in_static_value {
            let index = self.add_global(Global::new(None, ty.clone(), span, Role::Hidden));
            self.global(index, span)
        } else {
            let index = self.add_local(None, ty.clone(), span);
            self.local(index, span)
        };
        Expression::new(Kind::Literal(holder, value), ty, span)
    }
}

fn require_index(index: &Expression) -> Result<()> {
    let complaint = || format!("An index must be an integer, not `{}`.", index.ty);
    if index.ty.is_integer() { Ok(()) } else { Err(type_error(complaint(), index.span)) }
}
