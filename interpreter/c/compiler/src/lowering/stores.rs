//! Reading and writing objects: assignments, updates, and initial values.

use stackbook_ir::{Op, Operand, Place, Reg, Scalar};
use stackbook_source::Span;

use super::Emitter;
use super::places::moved;
use crate::tree::{Expression, Fill, Initializer, Kind, LocalIndex, Update};
use crate::types::{BitField, Type};

impl Emitter<'_, '_> {
    /// A variable that nothing else can change is used where it is.
    pub(super) fn read(&mut self, object: &Expression, dst: Option<Reg>) -> Operand {
        if let Some(index) = self.in_register(object)
            && !self.body.locals[index].address_taken
        {
            let slot = self.slot(index);
            return self.builder.read(slot, self.scalar(&object.ty), object.span).into();
        }
        let place = self.place(object);
        self.load(place, object, dst)
    }

    pub(super) fn load(&mut self, place: Place, object: &Expression, dst: Option<Reg>) -> Operand {
        let (scalar, span) = (self.scalar(&object.ty), object.span);
        match object.bit_field() {
            Some(bits) => self.load_bits(place, bits, scalar, span),
            None => self.compute(dst, span, |dst| Op::Load { scalar, dst, place, raw: false }),
        }
    }

    fn store(
        &mut self,
        place: Place,
        bits: Option<BitField>,
        src: Operand,
        scalar: Scalar,
        span: Span,
    ) {
        match bits {
            Some(bits) => self.store_bits(place, bits, src, scalar, span),
            None => self.builder.emit(Op::Store { scalar, place, src }, span),
        }
    }

    /// Stores into a scalar target, and gives what it then holds if that is `wanted`.
    pub(super) fn write(
        &mut self,
        place: Place,
        target: &Expression,
        src: Operand,
        wanted: bool,
        span: Span,
    ) -> Operand {
        let scalar = self.scalar(&target.ty);
        self.store(place, target.bit_field(), src, scalar, span);
        let Some(bits) = target.bit_field().filter(|_| wanted) else { return src };
        self.cut_to_width(src, bits.width, scalar, span)
    }

    pub(super) fn assign(
        &mut self,
        target: &Expression,
        value: &Expression,
        wanted: bool,
        span: Span,
    ) -> Operand {
        if let Some(index) = self.in_register(target) {
            let dst = self.slot(index).reg();
            self.value_into(value, dst, span);
            return if wanted { self.read(target, None) } else { dst.into() };
        }
        if let Some(stored) = self.assign_bits(target, value, span) {
            return stored;
        }
        let (place, src) = self.in_order(target, value, Self::value);
        self.write(place, target, src, wanted, span)
    }

    pub(super) fn assign_record(
        &mut self,
        target: &Expression,
        value: &Expression,
        span: Span,
    ) -> Place {
        if matches!(*target.kind, Kind::Local(_) | Kind::Global(_)) {
            let place = self.place(target);
            self.store_whole(place.clone(), value, span);
            return place;
        }
        let (to, from) = self.in_order(target, value, Self::place);
        self.copy(to.clone(), from, self.size(&target.ty), span);
        to
    }

    /// gcc finds the target before it makes a call whose result goes straight there, and
    /// after any other value.
    pub(super) fn in_order<T>(
        &mut self,
        target: &Expression,
        value: &Expression,
        evaluate: fn(&mut Self, &Expression) -> T,
    ) -> (Place, T) {
        let mut direct = value;
        while let Kind::Convert(inner) = &*direct.kind
            && inner.ty.is_pointer()
        {
            direct = inner;
        }
        if matches!(*direct.kind, Kind::Call(..)) {
            let place = self.place(target);
            return (place, evaluate(self, value));
        }
        let evaluated = evaluate(self, value);
        (self.place(target), evaluated)
    }

    /// A `char` variable whose value is only ever copied on, like the one in a bytewise swap.
    pub(super) fn only_carries_bytes(&self, index: LocalIndex) -> bool {
        let local = &self.body.locals[index];
        local.reads > 0 && local.reads == local.byte_copies
    }

    pub(super) fn copy_byte(&mut self, target: &Expression, value: &Expression, span: Span) {
        let passes_on = |object: &Expression| match *object.kind {
            Kind::Local(index) => self.only_carries_bytes(index),
            _ => true,
        };
        let Some(source) =
            value.byte_source().filter(|source| passes_on(source) && passes_on(target))
        else {
            self.assign(target, value, false, span);
            return;
        };
        let (to, from) = self.in_order(target, source, Self::place);
        self.copy(to, from, 1, span);
    }

    /// An assignment whose own value is not wanted. It merely moves a value, which may be unset,
    /// from one element to another, as in closing a gap, or into a variable that is never read.
    pub(super) fn assign_or_move(&mut self, target: &Expression, value: &Expression, span: Span) {
        if matches!(*target.kind, Kind::Local(index) if self.body.locals[index].is_never_read())
            && self.gives_nothing(value)
        {
            return self.effects(value);
        }
        let only_moves = |source: &&Expression| match *target.kind {
            Kind::Local(index) => self.body.locals[index].is_never_read(),
            _ => target.corresponds_to(source),
        };
        match value.source().filter(only_moves) {
            Some(source) => {
                let (to, from) = self.in_order(target, source, Self::place);
                self.copy(to, from, self.size(&target.ty), span);
            }
            None if target.ty.is_wide() => _ = self.assign_wide(target, value, span),
            None => _ = self.assign(target, value, false, span),
        }
    }

    /// Whether it calls a function that is `void` in all but its heading.
    pub(super) fn gives_nothing(&self, value: &Expression) -> bool {
        value.called_global().is_some_and(|it| self.unit.resultless.contains(&it))
    }

    pub(super) fn update(&mut self, update: &Update, wanted: bool, span: Span) -> Operand {
        let Update { target, operand, gives_old_value, .. } = update;
        if update.working.is_wide() || target.ty.is_wide() {
            return self.update_wide(update, span)[0].1;
        }
        let operand = self.value(operand);
        let Some(index) = self.in_register(target) else {
            let place = self.place(target);
            let [from, place] = self.places_for_update(update, operand, place);
            let old = self.load(from, target, None);
            let new = self.updated(update, old, operand, None, span);
            let new = self.write(place, target, new, wanted && !gives_old_value, span);
            return if *gives_old_value { old } else { new };
        };
        let (slot, scalar) = (self.slot(index), self.scalar(&target.ty));
        let variable = self.builder.read(slot, scalar, target.span);
        let result = if wanted && *gives_old_value { self.builder.temporary() } else { variable };
        self.move_to(result, variable.into(), scalar, span);
        let new = self.updated(update, variable.into(), operand, Some(variable), span);
        self.move_to(variable, new, scalar, span);
        if wanted && !gives_old_value { self.read(target, None) } else { result.into() }
    }

    fn updated(
        &mut self,
        update: &Update,
        old: Operand,
        operand: Operand,
        dst: Option<Reg>,
        span: Span,
    ) -> Operand {
        let (ty, working) = (&update.target.ty, &update.working);
        let current = self.convert(old, ty, working, None, span);
        let direct = dst.filter(|_| self.keeps_bits(working, ty));
        let new = self.operate(
            update.operation,
            current,
            operand,
            self.scalar(&update.operand.ty),
            direct,
            span,
        );
        self.convert(new, working, ty, dst, span)
    }

    /// `is_zero` says that the object already holds zeros.
    pub(super) fn initialize(
        &mut self,
        place: &Place,
        ty: &Type,
        value: &Initializer,
        is_zero: bool,
        span: Span,
    ) {
        if !(is_zero || value.covers_all) {
            self.builder.emit(Op::Zero { size: self.size(ty), place: place.clone() }, span);
        }
        let mut fills = value.fills.iter().peekable();
        for stored in 0..=value.parts.len() {
            while let Some((_, fill)) = fills.next_if(|(after, _)| *after == stored) {
                self.fill(place, fill, span);
            }
            let Some(part) = value.parts.get(stored) else { break };
            let place = Place { is_packed: true, ..moved(place.clone(), part.offset) };
            if ty.is_const() && part.value.ty.is_record() {
                // A call would write its result through a pointer, which a constant refuses.
                let from = self.place(&part.value);
                self.copy(place, from, self.size(&part.value.ty), span);
            } else if part.bits.is_some() {
                let src = self.value(&part.value);
                self.store(place, part.bits, src, self.scalar(&part.value.ty), span);
            } else {
                self.store_whole(place, &part.value, span);
            }
        }
    }

    fn fill(&mut self, whole: &Place, fill: &Fill, span: Span) {
        let at = |offset| moved(whole.clone(), offset);
        match *fill {
            Fill::Clear { size: 0, .. } => {}
            Fill::Clear { offset, size } => {
                self.builder.emit(Op::Zero { size: size as u32, place: at(offset) }, span);
            }
            Fill::Repeat { offset, size, stride, count } if stride != size => {
                for element in 1..count {
                    self.copy(at(offset + element * stride), at(offset), size as u32, span);
                }
            }
            // Each copy doubles what is done.
            Fill::Repeat { offset, size, count, .. } => {
                let mut done = 1;
                while done < count {
                    let more = done.min(count - done);
                    self.copy(at(offset + done * size), at(offset), (more * size) as u32, span);
                    done += more;
                }
            }
        }
    }

    /// Stores a value of any type. A call that returns a struct writes it straight to the place.
    pub(super) fn store_whole(&mut self, place: Place, value: &Expression, span: Span) {
        match &*value.kind {
            _ if value.ty.is_wide() => {
                let halves = self.parts(value);
                self.store_wide(place, &halves, &value.ty, span);
            }
            _ if value.ty.is_scalar() => {
                let src = self.value(value);
                self.store(place, None, src, self.scalar(&value.ty), span);
            }
            Kind::Call(callee, arguments) => {
                self.call_for_record(callee, arguments, place, value.span)
            }
            _ => {
                let from = self.place(value);
                self.copy(place, from, self.size(&value.ty), span);
            }
        }
    }

    pub(super) fn copy(&mut self, to: Place, from: Place, size: u32, span: Span) {
        if size > 0 {
            self.builder.emit(Op::Copy { size, to: Box::new(to), from: Box::new(from) }, span);
        }
    }
}
