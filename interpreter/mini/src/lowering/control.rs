//! Conditions, loops and jumps.

use stackbook_ir::{Base, Comparison, Home, Label, Op, Operand, Value};
use stackbook_source::{Diagnostic, ErrorKind, Span};

use super::places::Target;
use super::values::Operation;
use super::{DYNAMIC, Destination, LoopExits, Lowering, UNIT};
use crate::built_ins::LOOP_BOUND;
use crate::resolver::Binding;
use crate::syntax::{
    Arm, Count, Expression, Form, Keyword, Link, Literal, Loop, Name, Operator, Prefix,
};

impl<'a> Lowering<'a, '_> {
    /// Lowers a form whose value is `()`, or that never gives one.
    pub(super) fn effect(&mut self, expression: &'a Expression) {
        let span = expression.span;
        match (&expression.form, self.loops.last()) {
            (Form::Define(definition), _) => self.definition(definition, span),
            (Form::DefineProcedures(keyword, procedures), _) => {
                self.define_procedures(*keyword, procedures)
            }
            (Form::Loop(looping), _) => self.looping(looping, span),
            (Form::Count(count), _) => self.count(count),
            (Form::Discard(statement), _) => self.statement(statement, Destination::Nowhere),
            (Form::Return(_), _) | (Form::Break | Form::Continue, None)
                if self.builder.is_thunk =>
            {
                let message = "This jumps out of an argument that is passed by name or by need.";
                let help =
                    "Such an argument runs as a procedure of its own, after the call has begun.";
                self.fail(
                    Diagnostic::new(ErrorKind::Unsupported, message).at(span).help(help),
                    span,
                );
            }
            (Form::Return(Some(value)), _) => self.lower(value, Destination::Caller),
            (Form::Return(None), _) => self.deliver(UNIT, Destination::Caller, span),
            (Form::Break, Some(exits)) => self.jump(exits.end, span),
            (Form::Continue, Some(exits)) => self.jump(exits.next_turn, span),
            _ => unreachable!("other forms have values, and the resolver keeps jumps inside loops"),
        }
    }

    pub(super) fn conditional(
        &mut self,
        arms: &'a [Arm],
        otherwise: Option<&'a Expression>,
        destination: Destination,
        span: Span,
    ) {
        let end = self.builder.label();
        let has_last_step = otherwise.is_some() || destination != Destination::Nowhere;
        for (index, Arm { condition, body }) in arms.iter().enumerate() {
            let next = self.builder.label();
            self.builder.statement(condition.span);
            self.branch(condition, false, next);
            self.statement(body, destination);
            if destination != Destination::Caller && (has_last_step || index + 1 < arms.len()) {
                self.jump(end, body.span);
            }
            self.builder.bind(next);
        }
        match otherwise {
            Some(last) => self.statement(last, destination),
            None => self.deliver(UNIT, destination, span),
        }
        self.builder.bind(end);
    }

    /// Jumps to `target` if the condition comes out as `when`.
    pub(super) fn branch(&mut self, condition: &'a Expression, when: bool, target: Label) {
        match &condition.form {
            Form::Prefix(Prefix::Not, operand) => return self.branch(operand, !when, target),
            &Form::Literal(Literal::Boolean(value)) if value == when => {
                return self.jump(target, condition.span);
            }
            Form::Chain(first, links) => {
                let (last, earlier) = (&links[links.len() - 1], &links[..links.len() - 1]);
                match last.operator.into() {
                    Operation::StopAt(stop) => {
                        return self.short_circuit(first, links, stop, when, target);
                    }
                    Operation::Compare(op) => {
                        let left = self.chain(first, earlier, None);
                        let a = self.kept(left, last.operand.effects, first.span);
                        let b = self.value(&last.operand);
                        let branch = Op::Branch { op, scalar: DYNAMIC, a, b, when, target };
                        return self.builder.emit(branch, condition.span);
                    }
                    Operation::Arithmetic(_) => {}
                }
            }
            _ => {}
        }
        let value = self.value(condition);
        self.builder.emit(Op::Test { value, when, target }, condition.span);
    }

    fn short_circuit(
        &mut self,
        first: &'a Expression,
        links: &'a [Link],
        stop: bool,
        when: bool,
        target: Label,
    ) {
        let after = self.builder.label();
        let mut operand = first;
        for link in links {
            self.branch(operand, stop, if stop == when { target } else { after });
            operand = &link.operand;
        }
        self.branch(operand, when, target);
        self.builder.bind(after);
    }

    fn jump(&mut self, target: Label, span: Span) {
        self.builder.emit(Op::Jump { target }, span);
    }

    /// Lowers the body of a loop, and gives the label that `break` jumps to.
    fn turn(&mut self, body: &'a Expression) -> Label {
        let exits = LoopExits { next_turn: self.builder.label(), end: self.builder.label() };
        self.loops.push(exits);
        self.statement(body, Destination::Nowhere);
        self.loops.pop();
        self.builder.bind(exits.next_turn);
        exits.end
    }

    /// The test stands after the body, so that a turn takes one jump and not two.
    fn looping(&mut self, looping: &'a Loop, span: Span) {
        let (top, test) = (self.builder.label(), self.builder.label());
        if let Some(condition) = &looping.condition {
            if matches!(condition.form, Form::Literal(Literal::Boolean(true))) {
                self.builder.loop_headings.insert(condition.span);
            }
            self.jump(test, condition.span);
        }
        self.builder.bind(top);
        let end = self.turn(&looping.body);
        looping.renewed.iter().for_each(|name| self.renew(name));
        if let Some(step) = &looping.step {
            self.statement(step, Destination::Nowhere);
        }
        self.builder.bind(test);
        self.builder.statement(looping.condition.as_ref().map_or(span, |condition| condition.span));
        match &looping.condition {
            Some(condition) => self.branch(condition, true, top),
            None => self.jump(top, span),
        }
        self.builder.bind(end);
    }

    /// Moves a captured variable to a new cell, leaving the old one to this turn's closures.
    fn renew(&mut self, name: &Name) {
        let Binding::Variable(id) = *self.resolution.binding(name) else { return };
        let variable = self.resolution.variable(id);
        if variable.home() == Home::Captured && variable.keyword != Keyword::Const {
            let target = self.variable_target(id, name.word.span);
            let value = self.load(target, None, name.word.span);
            self.make_cell(id, value, name.word.span);
        }
    }

    /// The counter is tested before it is raised, so counting up to the largest integer is safe.
    fn count(&mut self, count: &'a Count) {
        let Count { variable: name, first, last, body } = count;
        let heading = name.word.span.to(last.span);
        self.builder.loop_headings.insert(heading);
        self.builder.statement(heading);
        let (first, last) = (self.loop_bound(first), self.loop_bound(last));
        let [raise, store, skip] = [(); 3].map(|()| self.builder.label());
        let compare =
            |op, a, target| Op::Branch { op, scalar: DYNAMIC, a, b: last, when: true, target };
        self.builder.emit(compare(Comparison::Greater, first, skip), heading);

        self.builder.open_scope();
        let (target, is_untouched) = self.loop_variable(name, first);
        let counter = match target {
            Target::Frame { local, .. } if is_untouched => local.reg(),
            _ => self.builder.temporary(),
        };
        if !is_untouched {
            self.deliver(first, Destination::Register(counter), heading);
        }
        self.jump(store, heading);
        self.builder.bind(raise);
        self.operate(
            Operator::Add,
            [counter.into(), Value::integer(1).into()],
            Some(counter),
            heading,
        );
        self.builder.bind(store);
        self.store(target, counter.into(), heading);
        let end = self.turn(body);
        self.builder.statement(heading);
        self.builder.emit(compare(Comparison::Less, counter.into(), raise), heading);
        self.builder.bind(end);
        self.builder.close_scope(self.end_of(body.span));
        self.builder.bind(skip);
    }

    fn loop_bound(&mut self, bound: &'a Expression) -> Operand {
        match self.value(bound) {
            value if matches!(bound.form, Form::Literal(Literal::Integer(_))) => value,
            value => self.native(LOOP_BOUND, vec![value], None, bound.span),
        }
    }

    /// Where the counter is stored, and whether that is a new variable which only the loop changes.
    fn loop_variable(&mut self, name: &Name, first: Operand) -> (Target, bool) {
        let span = name.word.span;
        match *self.resolution.binding(name) {
            Binding::Variable(id) if self.resolution.variable(id).word.span == span => {
                self.initialise(id, first, span);
                let variable = self.resolution.variable(id);
                (
                    self.variable_target(id, span),
                    variable.home() == Home::Frame && !variable.is_assigned,
                )
            }
            Binding::Global { location, is_const: false } => {
                // The cell that was to define it may have faulted first.
                self.forget(Base::Static(location), span);
                (Target::Memory(Base::Static(location)), false)
            }
            _ => (self.writable_name(name, "the variable of a loop"), false),
        }
    }
}
