//! `long double` and `__int128`, for which the machine has no instructions.
//!
//! Such a number is held as two halves: its lowest eight bytes, and then the rest, whose scalar
//! tells the type. Natives named after the operators compute on the halves. A native that gives a
//! wide result writes it through one more argument.

use stackbook_floats::Real;
use stackbook_ir::{Base, Binary, Comparison, Op, Operand, Place, Scalar, Unary, Value};
use stackbook_source::Span;

use super::Emitter;
use super::places::moved;
use crate::tree::{Expression, Kind, Operation, Update};
use crate::types::{Rank, Type};

/// A number of any type, as the arguments that a native takes for it.
pub type Parts = Vec<(Scalar, Operand)>;

impl Emitter<'_, '_> {
    pub(super) fn parts(&mut self, expression: &Expression) -> Parts {
        let (ty, span) = (&expression.ty, expression.span);
        match &*expression.kind {
            _ if !ty.is_wide() => vec![(self.scalar(ty), self.value(expression))],
            Kind::Float(Real::LongDouble(it)) => {
                self.halves(ty, it.significand, it.sign_and_exponent.into())
            }
            Kind::Convert(operand) => {
                let value = self.parts(operand);
                self.convert_parts(value, &operand.ty, ty, span)
            }
            Kind::Unary(operator, operand) => {
                let value = self.parts(operand);
                if !matches!(operator, Unary::Complement) {
                    return self.negated(value, ty, span);
                }
                let ones = self.halves(ty, u64::MAX, u64::MAX);
                self.compute_wide(Binary::Xor.symbol(), [ones, value].concat(), ty, span)
            }
            Kind::Operate(operation, left, right) => {
                let (a, b) = (self.parts(left), self.parts(right));
                self.operate_on_parts(*operation, a, b, ty, span)
            }
            Kind::Assign(target, value) => self.assign_wide(target, value, span),
            Kind::Update(update) => self.update_wide(update, span),
            Kind::Comma(left, right) => {
                self.effects(left);
                self.parts(right)
            }
            Kind::Call(callee, arguments) => {
                let result = self.scratch(span);
                self.call_for_record(callee, arguments, result.clone(), span);
                self.load_wide(result, ty, span)
            }
            // Each way to the value ends by putting it where it is then read at once.
            Kind::Conditional(..) | Kind::Statements { .. } => {
                let result = self.scratch(span);
                self.build_from_branches(result.clone(), expression);
                self.load_wide(result, ty, span)
            }
            _ => {
                let place = self.place(expression);
                self.load_wide(place, ty, span)
            }
        }
    }

    pub(super) fn assign_wide(
        &mut self,
        target: &Expression,
        value: &Expression,
        span: Span,
    ) -> Parts {
        let (place, value) = self.in_order(target, value, Self::parts);
        self.store_wide(place, &value, &target.ty, span);
        value
    }

    /// An update whose target, or whose operation, is wide.
    pub(super) fn update_wide(&mut self, update: &Update, span: Span) -> Parts {
        let (target, working) = (&update.target, &update.working);
        let (operand, place, ty) = (self.parts(&update.operand), self.place(target), &target.ty);
        let old = match ty.is_wide() {
            true => self.load_wide(place.clone(), ty, target.span),
            false => vec![(self.scalar(ty), self.load(place.clone(), target, None))],
        };
        let current = self.convert_parts(old.clone(), ty, working, span);
        let new = self.operate_on_parts(update.operation, current, operand, working, span);
        let mut new = self.convert_parts(new, working, ty, span);
        match &mut new[..] {
            [(_, only)] => *only = self.write(place, target, *only, true, span),
            halves => self.store_wide(place, halves, ty, span),
        }
        if update.gives_old_value { old } else { new }
    }

    /// Gives an `I32` that is 0 or 1. With no `right`, it compares with zero.
    pub(super) fn compare_wide(
        &mut self,
        operator: Comparison,
        left: Parts,
        right: Option<Parts>,
        span: Span,
    ) -> Operand {
        let zero = || left.iter().map(|&(scalar, _)| (scalar, Value::plain(0).into())).collect();
        let (right, dst) = (right.unwrap_or_else(zero), self.builder.temporary());
        self.call_native(operator.symbol(), [left, right].concat(), Some((Scalar::I32, dst)), span);
        dst.into()
    }

    pub(super) fn convert_parts(
        &mut self,
        mut value: Parts,
        from: &Type,
        to: &Type,
        span: Span,
    ) -> Parts {
        let scalar = self.scalar(to);
        let converted = match (from.is_wide(), to.is_wide()) {
            (false, false) => self.convert(value[0].1, from, to, None, span),
            (true, true) if from.is_float() == to.is_float() => {
                return vec![value[0], (scalar, value[1].1)];
            }
            (_, true) => {
                value.push((scalar, Value::plain(0).into()));
                return self.compute_wide("widen", value, to, span);
            }
            _ if to.is_bool() => {
                let truth = self.compare_wide(Comparison::NotEqual, value, None, span);
                self.convert_scalar(truth, Scalar::I32, scalar, None, span)
            }
            _ if from.is_integer() && !to.is_float() => {
                self.convert(value[0].1, &Type::integer(Rank::LongLong, false), to, None, span)
            }
            _ => {
                let dst = self.builder.temporary();
                value.push((scalar, Value::plain(0).into()));
                self.call_native("narrow", value, Some((scalar, dst)), span);
                dst.into()
            }
        };
        vec![(scalar, converted)]
    }

    pub(super) fn negated(&mut self, value: Parts, ty: &Type, span: Span) -> Parts {
        match value[..] {
            [(scalar, a)] => vec![(
                scalar,
                self.compute(None, span, |dst| Op::Unary { op: Unary::Negate, scalar, dst, a }),
            )],
            _ if ty.is_float() => self.compute_wide("negate", value, ty, span),
            _ => self.compute_wide(
                Binary::Subtract.symbol(),
                [self.zero(ty), value].concat(),
                ty,
                span,
            ),
        }
    }

    pub(super) fn zero(&self, ty: &Type) -> Parts {
        if ty.is_wide() {
            self.halves(ty, 0, 0)
        } else {
            vec![(self.scalar(ty), Value::plain(0).into())]
        }
    }

    pub(super) fn operate_on_parts(
        &mut self,
        operation: Operation,
        a: Parts,
        b: Parts,
        ty: &Type,
        span: Span,
    ) -> Parts {
        match operation {
            Operation::Binary(operator) if ty.is_wide() => {
                self.compute_wide(operator.symbol(), [a, b].concat(), ty, span)
            }
            _ => vec![(a[0].0, self.operate(operation, a[0].1, b[0].1, b[0].0, None, span))],
        }
    }

    fn compute_wide(
        &mut self,
        native: &'static str,
        mut arguments: Parts,
        ty: &Type,
        span: Span,
    ) -> Parts {
        let result = self.scratch(span);
        arguments.push((Scalar::Pointer, self.address_of(result.clone(), None, span)));
        self.call_native(native, arguments, None, span);
        self.load_wide(result, ty, span)
    }

    pub(super) fn load_wide(&mut self, place: Place, ty: &Type, span: Span) -> Parts {
        let halves = [(Scalar::U64, place.clone()), (self.scalar(ty), moved(place, 8))];
        let load = |(scalar, place)| {
            (scalar, self.compute(None, span, |dst| Op::Load { scalar, dst, place, raw: false }))
        };
        halves.map(load).into()
    }

    /// The object changes in one step, so that no picture shows half of a number. Padding is zero.
    pub(super) fn store_wide(
        &mut self,
        place: Place,
        halves: &[(Scalar, Operand)],
        ty: &Type,
        span: Span,
    ) {
        let whole = self.scratch(span);
        for (&(half, value), offset) in halves.iter().zip([0, 8]) {
            let (scalar, place) = (Scalar::U64, moved(whole.clone(), offset));
            let src = self.convert_scalar(value, half, scalar, None, span);
            self.builder.emit(Op::Store { scalar, place, src }, span);
        }
        if place != whole {
            self.copy(place, whole, self.size(ty), span);
        }
    }

    fn halves(&self, ty: &Type, low: u64, high: u64) -> Parts {
        vec![(Scalar::U64, Value::plain(low).into()), (self.scalar(ty), Value::plain(high).into())]
    }

    /// One place serves a whole function, since what is put there is taken out at once.
    pub(super) fn scratch(&mut self, span: Span) -> Place {
        if self.scratch.is_none() {
            self.scratch = Some(self.hidden_local(&Type::integer(Rank::Int128, false), span));
        }
        Base::Local(self.scratch.unwrap_or_default()).into()
    }
}
