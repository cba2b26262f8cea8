//! Arguments that are not passed by value: places, the copy back, and thunks.
//!
//! By name and by need, a parameter's slot holds a thunk, or else a plain pointer to its place. A
//! thunk that is for a place has a twin that gives that place. Any other has a place of its own, at
//! the end of its block, which is unset until the parameter is assigned to or, by need, first used.

use stackbook_ir::{Base, Callee, Comparison, Label, Op, Operand, PassBy, Place, Reg, Value};
use stackbook_source::Span;

use super::places::Target;
use super::{DYNAMIC, Destination, Lowering, UNSET};
use crate::built_ins::{IS_FIXED, IS_KNOWN, OWN_PLACE};
use crate::resolver::VariableId;
use crate::syntax::{Effects, Expression, Form};

impl<'a> Lowering<'a, '_> {
    /// What a call of one of the program's own procedures passes.
    pub(super) fn arguments(&mut self, arguments: &'a [Expression]) -> Vec<Operand> {
        if self.rules().passing == PassBy::Value {
            return self.values(arguments);
        }
        let (later, resolution) = (Effects::of(arguments), self.resolution);
        let pass = |argument: &'a Expression| match resolution.thunk(argument) {
            Some(thunk) => self.thunk(thunk, argument),
            None => self.place_or_copy(argument, later),
        };
        arguments.iter().map(pass).collect()
    }

    /// A place as an argument. A parameter that has a thunk hands that on.
    pub(super) fn reference(&mut self, place: &'a Expression, later: Effects) -> Operand {
        let pointer = match self.target(place, Effects::None) {
            Target::Delayed { slot, .. } => slot.into(),
            target => self.pointer_to(target, None, place.span),
        };
        self.kept(pointer, later, place.span)
    }

    /// A character of a string is no place, and nor is a constant if it would be copied back to.
    fn place_or_copy(&mut self, argument: &'a Expression, later: Effects) -> Operand {
        let span = argument.span;
        if !self.resolution.is_place(argument) {
            let value = self.value(argument);
            return self.compute(None, span, |dst| Op::NewCell { dst, value, name: None });
        }
        let (result, end) = (self.builder.temporary(), self.builder.label());
        let copy_if_fixed = |this: &mut Self, holder: Operand, target| {
            let is_place = this.builder.label();
            let is_fixed = this.native(IS_FIXED, vec![holder], None, span);
            this.builder
                .emit(Op::Test { value: is_fixed, when: false, target: is_place }, unseen(span));
            let value = this.load(target, None, span);
            this.builder.emit(Op::NewCell { dst: result, value, name: None }, span);
            this.builder.emit(Op::Jump { target: end }, unseen(span));
            this.builder.bind(is_place);
        };
        let pointer = if let Form::Element(..) = argument.form {
            let target = self.target(argument, Effects::None);
            if let Target::Memory(Base::Element(array, _)) = target {
                copy_if_fixed(self, array.into(), target);
            }
            self.pointer_to(target, Some(result), span)
        } else {
            let pointer = self.reference(argument, later);
            if self.rules().passing != PassBy::ValueResult {
                self.builder.bind(end);
                return pointer;
            }
            let cell = Target::Cell(self.builder.register(pointer, DYNAMIC, span));
            copy_if_fixed(self, pointer, cell);
            pointer
        };
        self.deliver(pointer, Destination::Register(result), unseen(span));
        self.builder.bind(end);
        result.into()
    }

    /// Gives a value-result parameter what its argument holds, even if that is nothing yet.
    pub(super) fn copy_in(&mut self, pointer: Reg, id: VariableId, span: Span) {
        self.initialise(id, UNSET, span);
        self.copy(self.storage_of(id), Base::Referent(pointer).into(), span);
        self.copied_in.push((pointer, id));
    }

    /// From left to right, so of two parameters with one place the later wins.
    pub(super) fn copy_back(&mut self) {
        for (pointer, id) in self.copied_in.clone() {
            let span = self.resolution.variable(id).word.span;
            self.copy(Base::Referent(pointer).into(), self.storage_of(id), span);
        }
    }

    fn copy(&mut self, to: Place, from: Place, span: Span) {
        let size = DYNAMIC.size(self.unit.program.layout.pointer_size);
        self.builder.emit(Op::Copy { size, to: Box::new(to), from: Box::new(from) }, span);
    }

    /// The value of a parameter that is passed by name or by need.
    pub(super) fn force(&mut self, slot: Reg, span: Span) -> Operand {
        let (result, end) = (self.builder.temporary(), self.builder.label());
        let known = self.jump_if_known(slot, span);
        self.emit_call(Callee::Dynamic(slot), Vec::new(), false, Some(result), span);
        if self.rules().passing == PassBy::Need {
            let place = Target::Cell(self.own_place(slot, span));
            self.store(place, result.into(), span);
        }
        self.builder.emit(Op::Jump { target: end }, unseen(span));
        self.builder.bind(known);
        let place = Target::Cell(self.own_place(slot, span));
        self.load(place, Some(result), span);
        self.builder.bind(end);
        result.into()
    }

    /// Where an assignment to such a parameter goes now.
    pub(super) fn delayed_place(&mut self, slot: Reg, span: Span) -> Reg {
        let place = self.own_place(slot, span);
        if self.rules().passing == PassBy::Name {
            let end = self.builder.label();
            self.jump_if_null(place, false, end, span);
            self.emit_call(Callee::Dynamic(slot), Vec::new(), true, Some(place), span);
            self.builder.bind(end);
        }
        place
    }

    /// As [`Lowering::delayed_place`], with the parameter's value there for a pointer to read.
    pub(super) fn filled_place(&mut self, slot: Reg, span: Span) -> Reg {
        let end = self.jump_if_known(slot, span);
        let own = self.own_place(slot, span);
        self.jump_if_null(own, true, end, span);
        let value = self.emit_call(Callee::Dynamic(slot), Vec::new(), false, None, span);
        self.store(Target::Cell(own), value, span);
        self.builder.bind(end);
        self.delayed_place(slot, span)
    }

    fn own_place(&mut self, slot: Reg, span: Span) -> Reg {
        let place = self.native(OWN_PLACE, vec![slot.into()], None, span);
        self.builder.register(place, DYNAMIC, span)
    }

    fn jump_if_known(&mut self, slot: Reg, span: Span) -> Label {
        let target = self.builder.label();
        let value = self.native(IS_KNOWN, vec![slot.into()], None, span);
        self.builder.emit(Op::Test { value, when: true, target }, unseen(span));
        target
    }

    fn jump_if_null(&mut self, value: Reg, when: bool, target: Label, span: Span) {
        let (op, a, b) = (Comparison::Equal, value.into(), Value::NULL.into());
        self.builder.emit(Op::Branch { op, scalar: DYNAMIC, a, b, when, target }, unseen(span));
    }
}

/// For an instruction that stands for nothing in the source. See [`stackbook_ir::Program::is_unseen`].
pub(super) fn unseen(span: Span) -> Span {
    Span { end: span.start, ..span }
}
