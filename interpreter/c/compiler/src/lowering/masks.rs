//! Integers in memory that a program uses bit by bit, as in `map[i / 8] |= 1 << i % 8`.
//!
//! The other bits may have no value yet, so the loads and stores here say which bits they are for.

use stackbook_ir::{Binary, Mask, Operand, Place, Reg, Scalar, Value};
use stackbook_source::Span;

use super::Emitter;
use crate::tree::{Expression, Kind, Operation, Update};

/// For a load whose bits only go back to where they came from.
const NO_BITS: Mask =
    Mask { bits: (Scalar::U32, Operand::Const(Value::i64(0))), shift: None, is_inverted: false };

impl Emitter<'_, '_> {
    /// `object & mask` or `object >> count & mask`.
    pub(super) fn masked_value(&mut self, whole: &Expression, dst: Option<Reg>) -> Option<Operand> {
        let (Binary::And, word, mask) = split(whole, |it| {
            let shifted = match &*unconverted(it).kind {
                Kind::Operate(Operation::Binary(Binary::ShiftRight), word, _) => word,
                _ => it,
            };
            object_in(shifted).is_some()
        })?
        else {
            return None;
        };
        (is_repeatable(word) && is_repeatable(mask)).then(|| {
            let (scalar, b) = (self.scalar(&mask.ty), self.value(mask));
            let a = self.read_under(word, Mask { bits: (scalar, b), ..NO_BITS });
            let result =
                self.operate(Operation::Binary(Binary::And), a, b, scalar, dst, whole.span);
            self.wrapped(result, &whole.ty, whole.span)
        })
    }

    fn read_under(&mut self, word: &Expression, mask: Mask) -> Operand {
        match &*word.kind {
            Kind::Convert(inner) => {
                let value = self.read_under(inner, mask);
                self.convert(value, &inner.ty, &word.ty, None, word.span)
            }
            Kind::Operate(shift, inner, count) => {
                let (scalar, count) = (self.scalar(&count.ty), self.value(count));
                let value = self.read_under(inner, Mask { shift: Some((scalar, count)), ..mask });
                let shifted = self.operate(*shift, value, count, scalar, None, word.span);
                self.wrapped(shifted, &word.ty, word.span)
            }
            _ => {
                let object = word.source().unwrap_or(word);
                let place = self.place(object);
                self.load(under(mask, place), object, None)
            }
        }
    }

    /// Where `object |= mask` or `object &= mask` loads, and where it stores.
    pub(super) fn places_for_update(
        &self,
        update: &Update,
        operand: Operand,
        place: Place,
    ) -> [Place; 2] {
        match update.operation {
            Operation::Binary(op @ (Binary::And | Binary::Or)) if holds_bits(&update.target) => {
                let decided = decided_by(op, (self.scalar(&update.operand.ty), operand));
                [under(NO_BITS, place.clone()), under(decided, place)]
            }
            _ => [place.clone(), place],
        }
    }

    /// The same written out, or `object = object & mask | bits`. Gives the value that is stored.
    pub(super) fn assign_bits(
        &mut self,
        target: &Expression,
        value: &Expression,
        span: Span,
    ) -> Option<Operand> {
        (holds_bits(target) && changes_bits(value, target) && is_repeatable(value)).then(|| {
            let mut decided = None;
            let src = self.with_changed_bits(value, target, &mut decided);
            let place = self.place(target);
            self.write(under(decided.unwrap_or(NO_BITS), place), target, src, false, span)
        })
    }

    /// `decided` becomes the bits that the innermost operator sets or clears.
    fn with_changed_bits(
        &mut self,
        value: &Expression,
        target: &Expression,
        decided: &mut Option<Mask>,
    ) -> Operand {
        if let Kind::Convert(inner) = &*value.kind {
            let changed = self.with_changed_bits(inner, target, decided);
            return self.convert(changed, &inner.ty, &value.ty, None, value.span);
        }
        let Some((op, word, mask)) = split(value, |it| comes_from(it, target)) else {
            return self.read_under(value, NO_BITS);
        };
        let a = self.with_changed_bits(word, target, decided);
        let (scalar, b) = (self.scalar(&mask.ty), self.value(mask));
        decided.get_or_insert(decided_by(op, (scalar, b)));
        let result = self.operate(Operation::Binary(op), a, b, scalar, None, value.span);
        self.wrapped(result, &value.ty, value.span)
    }
}

fn under(mask: Mask, place: Place) -> Place {
    Place { mask: Some(mask.into()), ..place }
}

fn decided_by(op: Binary, bits: (Scalar, Operand)) -> Mask {
    Mask { bits, shift: None, is_inverted: op == Binary::And }
}

/// The operator of an `&` or `|`, its operand that `is_word`, and the other one.
fn split(
    whole: &Expression,
    is_word: impl Fn(&Expression) -> bool,
) -> Option<(Binary, &Expression, &Expression)> {
    let Kind::Operate(Operation::Binary(op @ (Binary::And | Binary::Or)), a, b) = &*whole.kind
    else {
        return None;
    };
    [(*op, a, b), (*op, b, a)].into_iter().find(|(_, word, _)| is_word(word))
}

fn changes_bits(value: &Expression, target: &Expression) -> bool {
    split(unconverted(value), |it| comes_from(it, target)).is_some()
}

fn comes_from(value: &Expression, target: &Expression) -> bool {
    object_in(value).is_some_and(|it| is_same(it, target)) || changes_bits(value, target)
}

fn object_in(word: &Expression) -> Option<&Expression> {
    unconverted(word).source().filter(|it| holds_bits(it))
}

/// A variable by itself is not among these: one that is not given a first value is a mistake.
fn holds_bits(object: &Expression) -> bool {
    (object.is_element() || matches!(*object.kind, Kind::Member(..)))
        && object.bit_field().is_none()
        && is_word(object)
}

fn is_word(value: &Expression) -> bool {
    value.ty.is_integer() && !value.ty.is_wide() && !value.ty.is_bool()
}

fn unconverted(mut value: &Expression) -> &Expression {
    while let Kind::Convert(inner) = &*value.kind
        && is_word(value)
        && is_word(inner)
    {
        value = inner;
    }
    value
}

/// Whether it changes nothing, so that it may be evaluated sooner or later than it is written.
fn is_repeatable(value: &Expression) -> bool {
    is_same(value, value)
}

/// Whether two expressions surely give the same, and do nothing else.
fn is_same(a: &Expression, b: &Expression) -> bool {
    use Kind::*;
    let are_same =
        |a: [&Expression; 2], b: [&Expression; 2]| is_same(a[0], b[0]) && is_same(a[1], b[1]);
    a.ty.matches(&b.ty)
        && match (&*a.kind, &*b.kind) {
            (Integer(a), Integer(b)) => a == b,
            (Local(a), Local(b)) | (Global(a), Global(b)) => a == b,
            (Read(a), Read(b))
            | (Address(a), Address(b))
            | (Convert(a), Convert(b))
            | (Not(a), Not(b))
            | (Dereference(a), Dereference(b)) => is_same(a, b),
            (Member(a, x), Member(b, y)) => x.offset == y.offset && is_same(a, b),
            (Unary(x, a), Unary(y, b)) => x == y && is_same(a, b),
            (Element(a, i), Element(b, j)) => are_same([a, i], [b, j]),
            (Operate(x, a, i), Operate(y, b, j)) => x == y && are_same([a, i], [b, j]),
            (Compare(x, a, i), Compare(y, b, j)) => x == y && are_same([a, i], [b, j]),
            _ => false,
        }
}
