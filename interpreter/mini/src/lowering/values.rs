//! Expressions, as operands.

use stackbook_ir::{Binary, Comparison, Op, Operand, Reg, Unary, Value};
use stackbook_source::Span;

use super::{DYNAMIC, Destination, Lowering, UNIT};
use crate::built_ins::{READ, WRITE};
use crate::syntax::{Effects, Expression, Form, Link, Literal, Operator, Prefix, Word};

/// What an operator does.
#[derive(Clone, Copy)]
pub(super) enum Operation {
    /// `||` or `&&`, which stops at the first operand that is this boolean.
    StopAt(bool),
    Compare(Comparison),
    Arithmetic(Binary),
}

impl From<Operator> for Operation {
    fn from(operator: Operator) -> Operation {
        match operator {
            Operator::Or => Operation::StopAt(true),
            Operator::And => Operation::StopAt(false),
            Operator::SingleEqual | Operator::Equal => Operation::Compare(Comparison::Equal),
            Operator::NotEqual => Operation::Compare(Comparison::NotEqual),
            Operator::Less => Operation::Compare(Comparison::Less),
            Operator::LessEqual => Operation::Compare(Comparison::LessOrEqual),
            Operator::Greater => Operation::Compare(Comparison::Greater),
            Operator::GreaterEqual => Operation::Compare(Comparison::GreaterOrEqual),
            Operator::Add => Operation::Arithmetic(Binary::Add),
            Operator::Subtract => Operation::Arithmetic(Binary::Subtract),
            Operator::Multiply => Operation::Arithmetic(Binary::Multiply),
            Operator::Divide => Operation::Arithmetic(Binary::Divide),
            Operator::Remainder => Operation::Arithmetic(Binary::Remainder),
        }
    }
}

impl<'a> Lowering<'a, '_> {
    pub(super) fn value(&mut self, expression: &'a Expression) -> Operand {
        self.value_in(expression, None)
    }

    /// A value that stays what it is while code with `later` effects runs.
    pub(super) fn value_before(&mut self, expression: &'a Expression, later: Effects) -> Operand {
        let value = self.value(expression);
        self.kept(value, later, expression.span)
    }

    /// Evaluates from left to right.
    pub(super) fn values(
        &mut self,
        expressions: impl IntoIterator<Item = &'a Expression>,
    ) -> Vec<Operand> {
        let expressions: Vec<_> = expressions.into_iter().collect();
        let mut later = vec![Effects::None; expressions.len()];
        for index in (1..expressions.len()).rev() {
            later[index - 1] = later[index].max(expressions[index].effects);
        }
        expressions.into_iter().zip(later).map(|(it, later)| self.value_before(it, later)).collect()
    }

    /// If the value has to be computed, it is computed into `hint`.
    pub(super) fn value_in(&mut self, expression: &'a Expression, hint: Option<Reg>) -> Operand {
        let span = expression.span;
        if let Some(value) = self.unstored_value(expression, hint) {
            return value;
        }
        match &expression.form {
            Form::Literal(literal) => self.literal(literal, span),
            Form::Name(_) | Form::Field(..) | Form::Element(..) => {
                self.read_place(expression, hint)
            }
            Form::Record(fields) => self.record(fields, hint, span),
            Form::Array(items) => {
                let values = self.values(items);
                self.compute(hint, span, |dst| Op::NewArray { dst, values })
            }
            Form::Procedure(procedure) => self.closure(procedure, hint),
            Form::Prefix(prefix, operand) => self.prefixed(*prefix, operand, expression, hint),
            Form::Chain(first, links) => match links[0].operator.into() {
                Operation::StopAt(_) => self.truth(expression, hint),
                _ => self.chain(first, links, hint),
            },
            Form::Call(callee, arguments) => self.call(callee, arguments, hint, span),
            Form::CallByReference(callee, places) => {
                self.call_by_reference(callee, places, hint, span)
            }
            Form::Assign(assignment) => self.assign(assignment, span),
            Form::Sequence(_) | Form::If(..) => {
                let result = hint.unwrap_or_else(|| self.builder.temporary());
                self.lower(expression, Destination::Register(result));
                result.into()
            }
            _ => {
                self.effect(expression);
                UNIT
            }
        }
    }

    fn literal(&mut self, literal: &Literal, span: Span) -> Operand {
        Operand::Const(match *literal {
            Literal::Unit => Value::UNIT,
            Literal::Null => Value::NULL,
            Literal::EmptyRecord => Value::EMPTY,
            Literal::Boolean(value) => Value::boolean(value),
            Literal::Integer(value) => Value::integer(value),
            Literal::Float(value) => Value::float(value),
            Literal::Text(ref text) => return self.builder.text(self.unit.program, text, span),
        })
    }

    fn record(
        &mut self,
        fields: &'a [(Word, Expression)],
        hint: Option<Reg>,
        span: Span,
    ) -> Operand {
        let values = self.values(fields.iter().map(|(_, value)| value));
        let names: Vec<_> =
            fields.iter().map(|(name, _)| self.unit.program.intern(&name.text)).collect();
        let ty = self.unit.program.record_type(&names);
        self.compute(hint, span, |dst| Op::NewRecord { dst, ty, values })
    }

    fn prefixed(
        &mut self,
        prefix: Prefix,
        operand: &'a Expression,
        whole: &'a Expression,
        hint: Option<Reg>,
    ) -> Operand {
        let span = whole.span;
        let op = match prefix {
            Prefix::Negate => Unary::Negate,
            Prefix::Not => Unary::Not,
            Prefix::IsZero => Unary::IsZero,
            Prefix::Dereference => return self.read_place(whole, hint),
            Prefix::AddressOf => return self.address_of(operand, hint, span),
            Prefix::New => {
                let value = self.value(operand);
                return self.compute(hint, span, |dst| Op::NewCell { dst, value, name: None });
            }
            Prefix::Write => {
                let value = self.value(operand);
                return self.native(WRITE, vec![value], hint, span);
            }
            Prefix::Read => {
                let target = self.writable_target(operand, Effects::None);
                let value = self.native(READ, Vec::new(), None, span);
                self.store(target, value, span);
                return value;
            }
        };
        let a = self.value(operand);
        self.compute(hint, span, |dst| Op::Unary { op, scalar: DYNAMIC, dst, a })
    }

    /// Applies comparisons or arithmetic from the left.
    pub(super) fn chain(
        &mut self,
        first: &'a Expression,
        links: &'a [Link],
        hint: Option<Reg>,
    ) -> Operand {
        let mut left = self.value(first);
        for (index, link) in links.iter().enumerate() {
            let a = self.kept(left, link.operand.effects, first.span);
            let b = self.value(&link.operand);
            let hint = hint.filter(|_| index + 1 == links.len());
            left = self.operate(link.operator, [a, b], hint, first.span.to(link.operand.span));
        }
        left
    }

    /// `operator` is neither `&&` nor `||`, whose right operand may never be evaluated.
    pub(super) fn operate(
        &mut self,
        operator: Operator,
        [a, b]: [Operand; 2],
        hint: Option<Reg>,
        span: Span,
    ) -> Operand {
        self.compute(hint, span, |dst| match operator.into() {
            Operation::Arithmetic(op) => Op::Binary { op, scalar: DYNAMIC, dst, a, b },
            Operation::Compare(op) => Op::Compare { op, scalar: DYNAMIC, dst, a, b },
            Operation::StopAt(_) => unreachable!("`&&` and `||` are lowered to branches"),
        })
    }

    /// A condition as a boolean.
    fn truth(&mut self, condition: &'a Expression, hint: Option<Reg>) -> Operand {
        let (span, is_false, end) = (condition.span, self.builder.label(), self.builder.label());
        let result = hint.unwrap_or_else(|| self.builder.temporary());
        self.branch(condition, false, is_false);
        self.deliver(Value::boolean(true).into(), Destination::Register(result), span);
        self.builder.emit(Op::Jump { target: end }, span);
        self.builder.bind(is_false);
        self.deliver(Value::boolean(false).into(), Destination::Register(result), span);
        self.builder.bind(end);
        result.into()
    }
}
