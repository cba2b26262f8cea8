//! Operators on complex numbers, as operators on their parts.

use stackbook_ir::{Binary, Comparison, Op, Operand, Place, Scalar, Unary};
use stackbook_source::Span;

use super::Emitter;
use super::places::moved;
use super::wide::Parts;
use crate::tree::{Expression, Kind, Operation};
use crate::types::Type;

/// A number's real part and, if it is complex, its imaginary part.
type Pair = (Parts, Option<Parts>);

impl Emitter<'_, '_> {
    /// For an expression that computes a complex number, and does not merely pass one on.
    pub(super) fn store_complex(&mut self, place: Place, number: &Expression) {
        let (ty, span) = (self.types().part(&number.ty), number.span);
        let (real, imaginary) = self.pair(number);
        let imaginary = imaginary.unwrap_or_else(|| self.zero(&ty));
        for (part, offset) in [(real, 0), (imaginary, self.size(&ty))] {
            let place = moved(place.clone(), offset.into());
            match part[..] {
                [(scalar, src)] => self.builder.emit(Op::Store { scalar, place, src }, span),
                _ => self.store_wide(place, &part, &ty, span),
            }
        }
    }

    pub(super) fn compare_complex(
        &mut self,
        op: Comparison,
        left: &Expression,
        right: &Expression,
        span: Span,
    ) -> Operand {
        let ty = self.types().part(&left.ty);
        let ([a, b], [c, d]) = (self.both_parts(left), self.both_parts(right));
        let [real, imaginary] = [(a, c), (b, d)].map(|(a, b)| match ty.is_wide() {
            true => self.compare_wide(op, a, Some(b), span),
            false => self.compute(None, span, |dst| Op::Compare {
                op,
                scalar: a[0].0,
                dst,
                a: a[0].1,
                b: b[0].1,
            }),
        });
        let join = if op == Comparison::Equal { Binary::And } else { Binary::Or };
        self.operate(Operation::Binary(join), real, imaginary, Scalar::I32, None, span)
    }

    fn both_parts(&mut self, number: &Expression) -> [Parts; 2] {
        let (real, imaginary) = self.pair(number);
        [real, imaginary.unwrap_or_else(|| self.zero(&self.types().part(&number.ty)))]
    }

    fn pair(&mut self, number: &Expression) -> Pair {
        let (ty, span) = (self.types().part(&number.ty), number.span);
        let [real, imaginary] = match &*number.kind {
            _ if !number.ty.is_complex() => return (self.parts(number), None),
            Kind::Complex(real, imaginary) => [self.parts(real), self.parts(imaginary)],
            Kind::Convert(operand) => {
                let from = self.types().part(&operand.ty);
                let (real, imaginary) = self.pair(operand);
                let imaginary = imaginary.map(|it| self.convert_parts(it, &from, &ty, span));
                [
                    self.convert_parts(real, &from, &ty, span),
                    imaginary.unwrap_or_else(|| self.zero(&ty)),
                ]
            }
            Kind::Unary(operator, operand) => {
                let [real, imaginary] = self.both_parts(operand);
                let is_conjugate = matches!(operator, Unary::Complement);
                [
                    if is_conjugate { real } else { self.negated(real, &ty, span) },
                    self.negated(imaginary, &ty, span),
                ]
            }
            Kind::Operate(Operation::Binary(operator), left, right) => {
                let (left, right) = (self.pair(left), self.pair(right));
                return self.combine(*operator, left, right, &ty, span);
            }
            _ => {
                let place = self.place(number);
                [0, self.size(&ty)]
                    .map(|offset| self.load_parts(moved(place.clone(), offset.into()), &ty, span))
            }
        };
        (real, Some(imaginary))
    }

    /// A divisor is always real, and so is one of two factors. The library does the rest.
    fn combine(
        &mut self,
        operator: Binary,
        (a, b): Pair,
        (c, d): Pair,
        ty: &Type,
        span: Span,
    ) -> Pair {
        let mut apply = |operator, x: &Parts, y: &Parts| {
            self.operate_on_parts(Operation::Binary(operator), x.clone(), y.clone(), ty, span)
        };
        let real = apply(operator, &a, &c);
        let imaginary = match (operator, b, d) {
            (_, Some(b), Some(d)) => apply(operator, &b, &d),
            (Binary::Multiply | Binary::Divide, Some(b), None) => apply(operator, &b, &c),
            (Binary::Multiply, None, Some(d)) => apply(operator, &a, &d),
            (Binary::Subtract, None, Some(d)) => self.negated(d, ty, span),
            (_, b, d) => return (real, b.or(d)),
        };
        (real, Some(imaginary))
    }

    fn load_parts(&mut self, place: Place, ty: &Type, span: Span) -> Parts {
        if ty.is_wide() {
            return self.load_wide(place, ty, span);
        }
        let scalar = self.scalar(ty);
        vec![(scalar, self.compute(None, span, |dst| Op::Load { scalar, dst, place, raw: false }))]
    }
}
