//! Conditions as jumps, and the expressions that choose between two values.

use stackbook_ir::{Comparison, Label, Op, Operand, Reg, Scalar, Value};

use super::Emitter;
use crate::tree::{Expression, Kind};

impl Emitter<'_, '_> {
    /// Jumps to `target` if the condition's truth is `when`.
    pub(super) fn branch(&mut self, condition: &Expression, when: bool, target: Label) {
        let span = condition.span;
        if let Some(truth) = condition.truth() {
            if truth == when {
                self.builder.emit(Op::Jump { target }, span);
            }
            return;
        }
        match &*condition.kind {
            Kind::Not(operand) => self.branch(operand, !when, target),
            Kind::Logical(operator, left, right) => {
                let settled = self.builder.label();
                self.branch(
                    left,
                    operator.settled_by(),
                    if operator.settled_by() == when { target } else { settled },
                );
                self.branch(right, when, target);
                self.builder.bind(settled);
            }
            Kind::Compare(op, left, right) if !left.ty.is_wide() => {
                let (scalar, (a, b)) =
                    (self.scalar(&left.ty), self.swappable_operands(left, right));
                self.builder.emit(Op::Branch { op: *op, scalar, a, b, when, target }, span);
            }
            _ => {
                let (scalar, a) = if condition.ty.is_wide() {
                    let value = self.parts(condition);
                    (Scalar::I32, self.compare_wide(Comparison::NotEqual, value, None, span))
                } else {
                    (self.scalar(&condition.ty), self.value(condition))
                };
                let b = Value::i64(0).into();
                self.builder.emit(
                    Op::Branch { op: Comparison::NotEqual, scalar, a, b, when, target },
                    span,
                );
            }
        }
    }

    /// Runs `arm` on the side that the condition chooses.
    pub(super) fn choose(&mut self, condition: &Expression, mut arm: impl FnMut(&mut Self, bool)) {
        let (otherwise, end) = (self.builder.label(), self.builder.label());
        self.branch(condition, false, otherwise);
        arm(self, true);
        self.builder.emit(Op::Jump { target: end }, condition.span);
        self.builder.bind(otherwise);
        arm(self, false);
        self.builder.bind(end);
    }

    /// A condition as 1 or 0.
    pub(super) fn truth_value(&mut self, condition: &Expression, dst: Option<Reg>) -> Operand {
        let dst = self.destination(dst);
        self.choose(condition, |emitter, truth| {
            let src = Value::i64(truth.into()).into();
            emitter.builder.emit(Op::Move { scalar: Scalar::I32, dst, src }, condition.span);
        });
        dst.into()
    }
}
