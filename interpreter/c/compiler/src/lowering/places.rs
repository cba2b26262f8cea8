//! Where objects are: variables, members, elements, and structs that an expression yields.

use stackbook_ir::{
    Base, Binary, Count, Index, LocalId, Op, Operand, Place, Reg, Scalar, Static, Value,
};
use stackbook_source::Span;

use super::Emitter;
use crate::environment::Storage;
use crate::tree::{Expression, Kind, LocalIndex, Operation};
use crate::types::{self, Length, Type};

impl Emitter<'_, '_> {
    pub(super) fn place(&mut self, expression: &Expression) -> Place {
        let (ty, span) = (&expression.ty, expression.span);
        match &*expression.kind {
            Kind::Local(index) => self.local_place(*index, span),
            Kind::Global(index) => match self.unit.globals[*index].storage {
                Some(Storage::Static(id)) => Base::Static(id).into(),
                _ => Base::Pointer(self.builder.register(
                    Value::i64(0).into(),
                    Scalar::Pointer,
                    span,
                ))
                .into(),
            },
            Kind::String(bytes) => self.literal(bytes, ty, span),
            Kind::Dereference(pointer) => match &*pointer.kind {
                Kind::Operate(Operation::Offset(stride @ 1..), pointer, index) => {
                    let first = Base::Pointer(self.register(pointer)).into();
                    self.indexed(first, index, *stride as u32, None)
                }
                _ => {
                    let is_packed = self.types().align(ty) < self.types().natural_align(ty);
                    Place { is_packed, ..Base::Pointer(self.register(pointer)).into() }
                }
            },
            Kind::Element(array, index) => self.element(array, index, ty, span),
            Kind::Member(record, selection) => {
                let mut place = moved(self.place(record), selection.offset);
                let align = self.types().align(ty);
                place.is_packed |= self.types().align(&record.ty) < align
                    || align < self.types().natural_align(ty)
                    || !selection.offset.is_multiple_of(align.into());
                place
            }
            Kind::Literal(holder, value) => {
                let place = self.place(holder);
                self.initialize(&place, ty, value, false, span);
                self.compound_literals.extend(frame_slot(&place));
                place
            }
            Kind::Read(object) => self.place(object),
            Kind::Comma(left, right) => {
                self.effects(left);
                self.place(right)
            }
            Kind::Assign(target, value) if ty.is_record() => {
                self.assign_record(target, value, span)
            }
            _ => {
                let place = Place::from(Base::Local(self.hidden_local(ty, span)));
                match *expression.kind {
                    Kind::Conditional(..) | Kind::Statements { .. } => {
                        self.build_from_branches(place.clone(), expression)
                    }
                    Kind::Call(..) => self.store_whole(place.clone(), expression, span),
                    _ if ty.is_wide() => self.store_whole(place.clone(), expression, span),
                    Kind::Complex(..) | Kind::Convert(_) | Kind::Unary(..) | Kind::Operate(..)
                        if ty.is_complex() =>
                    {
                        self.store_complex(place.clone(), expression)
                    }
                    _ => {}
                }
                place
            }
        }
    }

    pub(super) fn local_place(&mut self, index: LocalIndex, span: Span) -> Place {
        let slot = self.slot(index);
        match self.is_pushed(index) {
            true => Base::Pointer(self.builder.read(slot, Scalar::Pointer, span)).into(),
            false => Base::Local(slot).into(),
        }
    }

    /// Whether a local lies past the end of the frame, which has no room of a variable size and
    /// is aligned only as the stack is.
    pub(super) fn is_pushed(&self, index: LocalIndex) -> bool {
        let (local, layout) = (&self.body.locals[index], self.types().layout);
        let is_over_aligned = self.types().asked_align(&local.ty) > layout.stack_alignment
            && (local.address_taken || !local.ty.is_scalar())
            && local.name.is_some()
            && index >= self.parameter_count;
        local.ty.is_variable_array() || (is_over_aligned && layout.has_stack())
    }

    /// The variable that an object is, if the variable's slot is a register that holds its value.
    pub(super) fn in_register(&self, object: &Expression) -> Option<LocalIndex> {
        let Kind::Local(index) = *object.kind else { return None };
        (!self.is_pushed(index) && !object.ty.is_wide()).then_some(index)
    }

    /// Leaves the value of a `?:` or a `({ ... })` at `place`.
    pub(super) fn build_from_branches(&mut self, place: Place, expression: &Expression) {
        let span = expression.span;
        match &*expression.kind {
            Kind::Conditional(condition, yes, no) => self.choose(condition, |emitter, truth| {
                emitter.store_whole(place.clone(), if truth { yes } else { no }, span);
            }),
            Kind::Statements { statements, value: Some(value), scoped } => {
                self.statements_then(statements, *scoped, span, |emitter| {
                    emitter.store_whole(place, value, span)
                });
            }

            _ => {}
        }
    }

    fn element(&mut self, array: &Expression, index: &Expression, ty: &Type, span: Span) -> Place {
        let first = self.place(array);
        let count = match array.ty.kind {
            // A variable's own block bounds its outermost dimension.
            types::Kind::Array(_, Length::Variable(length))
                if !matches!(*array.kind, Kind::Local(_)) =>
            {
                Some(Count::Variable(self.slot(length).reg()))
            }
            _ if is_open_ended(array) => None,
            _ => array.ty.known_length().map(|count| Count::Fixed(count as u32)),
        };
        let mut place = self.indexed(first, index, self.size(ty), count);
        if let Some(&row) = place.indices.last().filter(|_| ty.is_variable_array()) {
            // That index has no stride and only checks the row. This one moves to it.
            let (size, scalar) = (self.scalar(&Type::SIZE), self.scalar(&Type::DIFFERENCE));
            let rows = self.convert_scalar(row.value, row.scalar, size, None, span);
            let value = self.times_size(rows, ty, span);
            place.indices.push(Index { value, scalar, stride: 1, count: None });
        }
        place
    }

    /// `count` is a `size_t`, and `ty` may have variable lengths.
    fn times_size(&mut self, count: Operand, ty: &Type, span: Span) -> Operand {
        let (factor, element) = match &ty.kind {
            types::Kind::Array(element, Length::Variable(length)) => {
                (self.slot(*length).reg().into(), Some(element))
            }
            types::Kind::Array(element, Length::Known(length)) => {
                (Value::plain(*length).into(), Some(element))
            }
            _ => (Value::plain(self.size(ty).into()).into(), None),
        };
        let (multiply, size) = (Operation::Binary(Binary::Multiply), self.scalar(&Type::SIZE));
        let product = self.operate(multiply, count, factor, size, None, span);
        element.map_or(product, |element| self.times_size(product, element, span))
    }

    fn indexed(
        &mut self,
        mut place: Place,
        index: &Expression,
        stride: u32,
        count: Option<Count>,
    ) -> Place {
        place.indices.push(Index {
            value: self.value(index),
            scalar: self.scalar(&index.ty),
            stride,
            count,
        });
        place
    }

    /// As with gcc, equal literals are one object.
    fn literal(&mut self, bytes: &[u8], ty: &Type, span: Span) -> Place {
        let ty = self.unit.describe(ty);
        let known = self.unit.literals.entry((bytes.to_vec(), ty));
        let id = known.or_insert_with(|| {
            self.unit.program.add_static(Static::literal(bytes.to_vec(), ty, span))
        });
        Base::Static(*id).into()
    }

    /// `&object`, or an array or a function used as a pointer.
    pub(super) fn pointer_to(
        &mut self,
        object: &Expression,
        dst: Option<Reg>,
        span: Span,
    ) -> Operand {
        if let Kind::Global(function) = *object.kind
            && object.ty.is_function()
        {
            return self.function_pointer(function, dst, span);
        }
        if object.ty.is_array() && lies_in_array_member(object) {
            return self.bounded_pointer(object, dst, span);
        }
        let Some(length) = self.unknown_row_length(object) else {
            return self.address(object, dst, span);
        };
        let row = self.address(object, None, span);
        let pointer = self.builder.register(row, Scalar::Pointer, span);
        self.compute(dst, span, |dst| Op::Rows { dst, pointer, length })
    }

    /// The length of a row of `char`, for [`Op::Rows`], if the machine cannot tell it by type.
    fn unknown_row_length(&mut self, row: &Expression) -> Option<Operand> {
        let types::Kind::Array(element, length) = &row.ty.kind else { return None };
        match length {
            _ if !(element.is_character() && row.is_element()) || is_in_member(row) => None,
            Length::Known(_) => None,
            Length::Variable(length) => Some(self.slot(*length).reg().into()),
            Length::Unknown => Some(Value::plain(0).into()),
        }
    }

    /// A pointer to a member, or to a row of one, that cannot leave that member.
    pub(super) fn bounded_pointer(
        &mut self,
        array: &Expression,
        dst: Option<Reg>,
        span: Span,
    ) -> Operand {
        let size = self.size(&array.ty);
        if let Kind::Element(matrix, row) = &*array.kind {
            let (first, index) = (self.bounded_pointer(matrix, None, span), self.value(row));
            return self.operate(
                Operation::Offset(size as i32),
                first,
                index,
                self.scalar(&row.ty),
                dst,
                span,
            );
        }
        let whole = self.address(array, None, span);
        let pointer = self.builder.register(whole, Scalar::Pointer, span);
        let ty = self.unit.describe(&array.ty);
        self.compute(dst, span, |dst| Op::Narrow { dst, pointer, ty, is_lent: false })
    }

    pub(super) fn address(&mut self, object: &Expression, dst: Option<Reg>, span: Span) -> Operand {
        let mut place = self.place(object);
        // The row one past the end of a matrix has an address too.
        if let (Kind::Element(..), Some(last)) = (&*object.kind, place.indices.last_mut()) {
            last.count = None;
        }
        self.returned_structs.extend(frame_slot(&place).filter(|_| is_in_returned_struct(object)));
        self.address_of(place, dst, span)
    }

    pub(super) fn address_of(&mut self, place: Place, dst: Option<Reg>, span: Span) -> Operand {
        match place.base {
            Base::Pointer(pointer) if place.indices.is_empty() && place.offset == 0 => {
                pointer.into()
            }
            _ => {
                self.compute(dst, span, |dst| Op::AddressOf { scalar: Scalar::Pointer, dst, place })
            }
        }
    }
}

pub fn moved(place: Place, offset: u64) -> Place {
    Place { offset: place.offset.saturating_add(offset as i32), ..place }
}

fn frame_slot(place: &Place) -> Option<LocalId> {
    if let Base::Local(slot) = place.base { Some(slot) } else { None }
}

fn is_in_returned_struct(part: &Expression) -> bool {
    let (Kind::Member(whole, _) | Kind::Element(whole, _)) = &*part.kind else { return false };
    matches!(*whole.kind, Kind::Call(..) | Kind::Conditional(..)) || is_in_returned_struct(whole)
}

fn lies_in_array_member(array: &Expression) -> bool {
    match &*array.kind {
        Kind::Element(matrix, _) => lies_in_array_member(matrix),
        Kind::Member(_, selection) => !selection.open_ended,
        _ => false,
    }
}

/// Its rows need not be counted from the start of its block.
fn is_in_member(row: &Expression) -> bool {
    match &*row.kind {
        Kind::Element(matrix, _) => is_in_member(matrix),
        kind => matches!(kind, Kind::Member(..)),
    }
}

fn is_open_ended(array: &Expression) -> bool {
    matches!(*array.kind, Kind::Member(_, selection) if selection.open_ended)
}
