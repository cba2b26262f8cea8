//! Conditions as jumps: in the expressions that choose between two values, and in `assert`.

use stackbook_ir::{Comparison, Label, Native, Op, Operand, Reg, Scalar, Value};

use super::Emitter;
use crate::environment::Storage;
use crate::operators::Logical;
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
            Kind::Compare(op, left, right) if !left.ty.is_passed_as_bytes() => {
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

/// The call that `assert` makes when its condition is false.
#[derive(Clone, Copy)]
pub(super) struct AssertionFailure<'e> {
    native: Native,
    condition_text: &'e Expression,
    call: &'e Expression,
}

impl Emitter<'_, '_> {
    pub(super) fn as_assertion_failure<'e>(
        &self,
        call: &'e Expression,
    ) -> Option<AssertionFailure<'e>> {
        match self.native_call(call, "__assert_fail")? {
            (native, [condition_text]) => Some(AssertionFailure { native, condition_text, call }),
            _ => None,
        }
    }

    /// When a comparison fails, the library is given both sides to show.
    pub(super) fn assertion(&mut self, condition: &Expression, failure: AssertionFailure) {
        if let Kind::Logical(Logical::And, left, right) = &*condition.kind {
            self.assertion(left, failure);
            return self.assertion(right, failure);
        }
        let holds = self.builder.label();
        let span = condition.span;
        match &*condition.kind {
            Kind::Compare(op, left, right) if !left.ty.is_passed_as_bytes() => {
                let scalar = self.scalar(&left.ty);
                let ((a, b), shown) = self.compared_strings(left, right).unwrap_or_else(|| {
                    let (a, b) = self.swappable_operands(left, right);
                    ((a, b), vec![(scalar, a), (scalar, b)])
                });
                let op = *op;
                self.builder.emit(Op::Branch { op, scalar, a, b, when: true, target: holds }, span);
                let text = (Scalar::Pointer, self.value(failure.condition_text));
                let arguments = [text].into_iter().chain(shown).collect();
                let native = self.unit.program.import(failure.native);
                self.builder.emit(Op::Native { native, arguments, dst: None }, span);
            }
            _ => {
                self.branch(condition, true, holds);
                self.effects(failure.call);
            }
        }
        self.builder.bind(holds);
    }

    /// For `strcmp(a, b) == 0`, the operands of the comparison, and what is worth showing instead:
    /// the two strings, and then the result to tell them from two pointers.
    fn compared_strings(&mut self, left: &Expression, right: &Expression) -> Option<Compared> {
        let (native, strings) = self.native_call(left, "strcmp").filter(|_| right.is_null())?;
        let mut shown = Vec::new();
        for string in strings.iter().rev() {
            shown.insert(0, (Scalar::Pointer, self.value(string)));
        }
        let (native, order) = (self.unit.program.import(native), self.builder.temporary());
        let call = Op::Native { native, arguments: shown.clone(), dst: Some((Scalar::I32, order)) };
        self.builder.emit(call, left.span);
        shown.push((Scalar::I32, order.into()));
        Some(((order.into(), Value::i64(0).into()), shown))
    }

    fn native_call<'e>(
        &self,
        call: &'e Expression,
        name: &str,
    ) -> Option<(Native, &'e [Expression])> {
        let Kind::Call(callee, arguments) = &*call.kind else { return None };
        match self.unit.globals[callee.addressed_global()?].storage {
            Some(Storage::Native(native)) if native.name == name => Some((native, arguments)),
            _ => None,
        }
    }
}

type Compared = ((Operand, Operand), Vec<(Scalar, Operand)>);
