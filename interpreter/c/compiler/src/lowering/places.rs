//! Where objects are: variables, members, elements, and structs that an expression yields.

use stackbook_ir::{Base, Index, Op, Operand, Place, Reg, Scalar, Static, Value};
use stackbook_source::Span;

use super::Emitter;
use crate::environment::Storage;
use crate::tree::{Expression, Kind, LocalIndex, Operation};
use crate::types::Type;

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
                _ => Base::Pointer(self.register(pointer)).into(),
            },
            Kind::Element(array, index) => {
                let first = self.place(array);
                let count = array.ty.known_length().filter(|_| !is_open_ended(array));
                self.indexed(first, index, self.size(ty), count.map(|count| count as u32))
            }
            Kind::Member(record, selection) => moved(self.place(record), selection.offset),
            Kind::Literal(holder, value) => {
                let place = self.place(holder);
                self.initialize(&place, ty, value, false, span);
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
    /// is aligned only to a pointer's size.
    pub(super) fn is_pushed(&self, index: LocalIndex) -> bool {
        let (local, layout) = (&self.body.locals[index], self.types().layout);
        let is_over_aligned = self.types().asked_align(&local.ty) > layout.pointer_size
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

    fn indexed(
        &mut self,
        mut place: Place,
        index: &Expression,
        stride: u32,
        count: Option<u32>,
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

    /// `&object`, or an array or a function used as a `pointer`.
    pub(super) fn pointer_to(
        &mut self,
        object: &Expression,
        pointer: &Type,
        dst: Option<Reg>,
        span: Span,
    ) -> Operand {
        if let Kind::Global(function) = *object.kind
            && object.ty.is_function()
        {
            return self.function_pointer(function, dst, span);
        }
        let decays = pointer.pointee().is_some_and(|target| target.parts < object.ty.parts);
        if decays && lies_in_array_member(object) {
            return self.bounded_pointer(object, dst, span);
        }
        self.address(object, dst, span)
    }

    /// A pointer to an array member, or to a row of one, that cannot leave that member.
    fn bounded_pointer(&mut self, array: &Expression, dst: Option<Reg>, span: Span) -> Operand {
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
        self.compute(dst, span, |dst| Op::Narrow { dst, pointer, size })
    }

    pub(super) fn address(&mut self, object: &Expression, dst: Option<Reg>, span: Span) -> Operand {
        let mut place = self.place(object);
        // The row one past the end of a matrix has an address too.
        if let (Kind::Element(..), Some(last)) = (&*object.kind, place.indices.last_mut()) {
            last.count = None;
        }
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

fn lies_in_array_member(array: &Expression) -> bool {
    match &*array.kind {
        Kind::Element(matrix, _) => lies_in_array_member(matrix),
        Kind::Member(_, selection) => !selection.open_ended,
        _ => false,
    }
}

fn is_open_ended(array: &Expression) -> bool {
    matches!(*array.kind, Kind::Member(_, selection) if selection.open_ended)
}
