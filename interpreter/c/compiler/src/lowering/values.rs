//! Expressions whose value fits in a register.
//!
//! A `dst` is a wish: only the last instruction on each path writes it, and the value may turn out
//! to be elsewhere.

use stackbook_floats::Real;
use stackbook_ir::{Binary, Comparison, Op, Operand, Reg, Scalar, Value};
use stackbook_source::Span;

use super::Emitter;
use crate::tree::{Expression, Kind, Operation, Statement};
use crate::types::{Rank, Type};

impl Emitter<'_, '_> {
    pub(super) fn value(&mut self, expression: &Expression) -> Operand {
        self.value_for(expression, None)
    }

    pub(super) fn register(&mut self, expression: &Expression) -> Reg {
        let value = self.value(expression);
        self.builder.register(value, self.scalar(&expression.ty), expression.span)
    }

    pub(super) fn value_into(&mut self, expression: &Expression, dst: Reg, span: Span) {
        let src = self.value_for(expression, Some(dst));
        self.move_to(dst, src, self.scalar(&expression.ty), span);
    }

    pub(super) fn move_to(&mut self, dst: Reg, src: Operand, scalar: Scalar, span: Span) {
        if src != dst.into() {
            self.builder.emit(Op::Move { scalar, dst, src }, span);
        }
    }

    fn value_for(&mut self, expression: &Expression, dst: Option<Reg>) -> Operand {
        let (ty, span) = (&expression.ty, expression.span);
        let scalar = self.scalar(ty);
        if !ty.is_scalar() {
            return self.address(expression, dst, span);
        }
        match &*expression.kind {
            Kind::Integer(value) => Value::i64(*value).into(),
            Kind::Float(Real::Float(value)) => Value::f32(*value).into(),
            Kind::Float(value) => Value::f64(value.to_f64()).into(),
            Kind::Pointer(value) => (*value).into(),
            Kind::Read(object) => self.read(object, dst),
            Kind::String(_) | Kind::Local(_) | Kind::Global(_) | Kind::Literal(..) => {
                self.read(expression, dst)
            }
            Kind::Dereference(_) | Kind::Element(..) | Kind::Member(..) => {
                self.read(expression, dst)
            }
            Kind::Address(object) => self.pointer_to(object, dst, span),
            Kind::Convert(operand) if operand.ty.is_wide() => {
                let value = self.parts(operand);
                self.convert_parts(value, &operand.ty, ty, span)[0].1
            }
            // As in `memset(&s.first, 0, size)`, which may mean the members that follow too.
            Kind::Convert(operand)
                if ty.pointee().is_some_and(Type::is_void)
                    && addressed_array(operand).is_some() =>
            {
                self.address(addressed_array(operand).unwrap_or(operand), dst, span)
            }
            Kind::Convert(operand) => {
                let keeps_bits = self.keeps_bits(&operand.ty, ty);
                let value = self.value_for(operand, dst.filter(|_| keeps_bits));
                self.convert(value, &operand.ty, ty, dst, span)
            }
            Kind::Unary(op, operand) => {
                let a = self.value(operand);
                let result = self.compute(dst, span, |dst| Op::Unary { op: *op, scalar, dst, a });
                self.wrapped(result, ty, span)
            }
            Kind::Operate(operation, left, right) => {
                if let Some(bits) = self.masked_value(expression, dst) {
                    return bits;
                }
                let (a, b) = match operation {
                    Operation::Binary(
                        Binary::Add | Binary::Multiply | Binary::And | Binary::Or | Binary::Xor,
                    ) => self.swappable_operands(left, right),
                    _ => (self.value(left), self.value(right)),
                };
                let result = self.operate(*operation, a, b, self.scalar(&right.ty), dst, span);
                self.wrapped(result, ty, span)
            }
            Kind::Complex(..) => self.address(expression, dst, span),
            Kind::Compare(op, left, right) if left.ty.is_complex() => {
                self.compare_complex(*op, left, right, span)
            }
            Kind::Compare(op, left, right) if left.ty.is_wide() => {
                let (a, b) = (self.parts(left), self.parts(right));
                self.compare_wide(*op, a, Some(b), span)
            }
            Kind::Compare(op, left, right) => {
                let (scalar, (a, b)) =
                    (self.scalar(&left.ty), self.swappable_operands(left, right));
                self.compute(dst, span, |dst| Op::Compare { op: *op, scalar, dst, a, b })
            }
            Kind::Logical(..) | Kind::Not(_) => self.truth_value(expression, dst),
            Kind::Conditional(condition, yes, no) => {
                let dst = self.destination(dst);
                self.choose(condition, |emitter, truth| {
                    emitter.value_into(if truth { yes } else { no }, dst, span)
                });
                dst.into()
            }
            Kind::Comma(left, right) => {
                self.effects(left);
                self.value_for(right, dst)
            }
            Kind::Assign(target, value) | Kind::CopyByte(target, value) => {
                self.assign(target, value, true, span)
            }
            Kind::Update(update) => self.update(update, true, span),
            Kind::Call(callee, arguments) => {
                let dst = self.destination(dst);
                self.call(callee, arguments, Some(dst), span);
                dst.into()
            }
            Kind::Statements { statements, value, scoped } => {
                let dst = self.destination(dst);
                self.statements_then(statements, *scoped, span, |emitter| {
                    value.iter().for_each(|value| emitter.value_into(value, dst, span));
                });
                dst.into()
            }
            Kind::VariadicArguments => {
                self.variadic_pointer.map_or(Value::i64(0).into(), |it| it.reg().into())
            }
        }
    }

    /// Evaluates an expression of any type, and drops its value.
    pub(super) fn effects(&mut self, expression: &Expression) {
        let span = expression.span;
        match &*expression.kind {
            // `(void)x` is how programs say that `x` is unused, so it may be unset.
            Kind::Read(object) if matches!(*object.kind, Kind::Local(_)) => {}
            Kind::Convert(operand) => self.effects(operand),
            Kind::Comma(left, right) => {
                self.effects(left);
                self.effects(right);
            }
            Kind::Conditional(condition, yes, no) => {
                if let Some(failure) = self.as_assertion_failure(no) {
                    self.assertion(condition, failure);
                    return self.effects(yes);
                }
                self.choose(condition, |emitter, truth| {
                    emitter.effects(if truth { yes } else { no })
                });
            }
            Kind::Statements { statements, value, scoped } => {
                self.statements_then(statements, *scoped, span, |emitter| {
                    value.iter().for_each(|value| emitter.effects(value));
                });
            }
            _ if expression.ty.is_record() => _ = self.place(expression),
            Kind::CopyByte(target, value) => self.copy_byte(target, value, span),
            Kind::Assign(target, value) => self.assign_or_move(target, value, span),
            Kind::Call(callee, arguments) if expression.ty.is_wide() => {
                let result = self.scratch(span);
                self.call_for_record(callee, arguments, result, span);
            }
            _ if expression.ty.is_wide() => _ = self.parts(expression),
            Kind::Call(callee, arguments) => self.call(callee, arguments, None, span),
            Kind::Update(update) => _ = self.update(update, false, span),
            _ => _ = self.value(expression),
        }
    }

    pub(super) fn statements_then(
        &mut self,
        statements: &[Statement],
        scoped: bool,
        span: Span,
        last: impl FnOnce(&mut Self),
    ) {
        if scoped {
            self.builder.open_scope();
        }
        let outer = self.cleanup;
        self.statements(statements);
        last(self);
        self.end_cleanups(outer);
        if scoped {
            self.close_scope(span);
        }
    }

    /// Where the operands could change places, gcc reads a plain variable after the other one, so
    /// `count + bump()` sees what `bump` did.
    pub(super) fn swappable_operands(
        &mut self,
        left: &Expression,
        right: &Expression,
    ) -> (Operand, Operand) {
        let is_variable = |it: &Expression| matches!(&*it.kind, Kind::Read(object) if matches!(*object.kind, Kind::Local(_) | Kind::Global(_)));
        if is_variable(left) && !is_variable(right) {
            let b = self.value(right);
            return (self.value(left), b);
        }
        (self.value(left), self.value(right))
    }

    /// `scalar` is the type of `b`, and of `a` too unless that is a pointer.
    pub(super) fn operate(
        &mut self,
        operation: Operation,
        a: Operand,
        b: Operand,
        scalar: Scalar,
        dst: Option<Reg>,
        span: Span,
    ) -> Operand {
        match operation {
            Operation::Binary(op) => {
                self.compute(dst, span, |dst| Op::Binary { op, scalar, dst, a, b })
            }
            Operation::Offset(stride) => {
                let pointer = self.builder.register(a, Scalar::Pointer, span);
                self.compute(dst, span, |dst| Op::Offset { dst, pointer, index: b, scalar, stride })
            }
        }
    }

    pub(super) fn keeps_bits(&self, from: &Type, to: &Type) -> bool {
        let same_size_integers =
            from.is_integer() && to.is_integer() && self.size(from) == self.size(to);
        (same_size_integers || self.scalar(from) == self.scalar(to))
            && (from.is_bool() || !to.is_bool())
            && (odd_width(to).is_none() || from.matches(to))
    }

    /// The type of a wide bit-field is narrower than the register that it is computed in.
    pub(super) fn wrapped(&mut self, value: Operand, ty: &Type, span: Span) -> Operand {
        odd_width(ty).map_or(value, |width| self.cut_to_width(value, width, self.scalar(ty), span))
    }

    pub(super) fn convert(
        &mut self,
        value: Operand,
        from: &Type,
        to: &Type,
        dst: Option<Reg>,
        span: Span,
    ) -> Operand {
        if self.keeps_bits(from, to) {
            return self.adopt(value, from, to, dst, span).unwrap_or(value);
        }
        if !to.is_bool() {
            let (is_boolean, from, scalar) = (from.is_bool(), self.scalar(from), self.scalar(to));
            let convert = |dst| Op::Convert { from, to: scalar, dst, src: value, is_boolean };
            let value = if from == scalar { value } else { self.compute(dst, span, convert) };
            return self.wrapped(value, to, span);
        }
        let scalar = self.scalar(&from.promoted());
        let (a, b) = (
            self.convert_scalar(value, self.scalar(from), scalar, None, span),
            Value::i64(0).into(),
        );
        let truth = self.compute(None, span, |dst| Op::Compare {
            op: Comparison::NotEqual,
            scalar,
            dst,
            a,
            b,
        });
        self.convert_scalar(truth, Scalar::I32, Scalar::U8, dst, span)
    }

    pub(super) fn convert_scalar(
        &mut self,
        src: Operand,
        from: Scalar,
        to: Scalar,
        dst: Option<Reg>,
        span: Span,
    ) -> Operand {
        if from == to {
            src
        } else {
            self.compute(dst, span, |dst| Op::Convert { from, to, dst, src, is_boolean: false })
        }
    }

    /// A `malloc` block takes the type of the first typed pointer that is made to it, and a pointer
    /// into a member may be going back to its struct.
    fn adopt(
        &mut self,
        value: Operand,
        from: &Type,
        to: &Type,
        dst: Option<Reg>,
        span: Span,
    ) -> Option<Operand> {
        let (source, mut target) = from.pointee().zip(to.pointee())?;
        let becomes_record = target.is_record() && source.tag() != target.tag();
        while let Some(element) = target.element().filter(|_| self.size(target) == 0) {
            target = element;
        }
        let Operand::Reg(pointer) = value else { return None };
        ((source.is_void() || becomes_record) && self.size(target) > 0).then(|| {
            let ty = self.unit.describe(&target.unqualified());
            // A variable that is cast keeps its own bounds.
            let dst = Some(pointer).filter(|_| !becomes_record || dst == Some(pointer));
            self.compute(dst, span, |dst| Op::Adopt { dst, pointer, ty })
        })
    }

    pub(super) fn destination(&mut self, dst: Option<Reg>) -> Reg {
        dst.unwrap_or_else(|| self.builder.temporary())
    }

    pub(super) fn compute(
        &mut self,
        dst: Option<Reg>,
        span: Span,
        op: impl FnOnce(Reg) -> Op,
    ) -> Operand {
        let dst = self.destination(dst);
        self.builder.emit(op(dst), span);
        dst.into()
    }
}

fn odd_width(ty: &Type) -> Option<u32> {
    if let Rank::Bits(width) = ty.as_integer()?.rank { Some(width.into()) } else { None }
}

/// The array in `&array`.
fn addressed_array(pointer: &Expression) -> Option<&Expression> {
    let Kind::Address(array) = &*pointer.kind else { return None };
    (array.ty.is_array() && pointer.ty.pointee()?.parts == array.ty.parts).then_some(array)
}
