//! Calls of procedures and built-ins.

use stackbook_ir::{Argument, Call, Callee, Native, Op, Operand, Passing, Reg, Shown, TypeId};
use stackbook_source::{Span, counted, type_error};

use super::values::Operation;
use super::{DYNAMIC, Lowering, UNIT};
use crate::built_ins::{BuiltIn, Code, READ};
use crate::resolver::Binding;
use crate::syntax::{Effects, Expression, Form, Literal};

impl<'a> Lowering<'a, '_> {
    pub(super) fn call(
        &mut self,
        callee: &'a Expression,
        arguments: &'a [Expression],
        hint: Option<Reg>,
        span: Span,
    ) -> Operand {
        if let Some(built_in) = self.resolution.built_in(callee) {
            if let Code::Native(native @ Native { name: "assert", .. }) = built_in.code
                && built_in.arguments.contains(&arguments.len())
            {
                return self.assertion(native, &arguments[0], arguments.get(1), span);
            }
            let mut values = self.values(arguments);
            if built_in.name == "show" {
                values = self.described(arguments, values);
            }
            return self.call_built_in(built_in, values, hint, span);
        }
        if let Some(Binding::Read) = self.binding_of(callee).filter(|_| arguments.is_empty()) {
            return self.native(READ, Vec::new(), hint, span);
        }
        let callee = self.callee(callee, arguments.len(), Effects::of(arguments));
        let arguments = self.arguments(arguments);
        self.emit_call(callee, arguments, false, hint, span)
    }

    /// The arguments of `show`, each after its description.
    fn described(&self, arguments: &[Expression], values: Vec<Operand>) -> Vec<Operand> {
        let mut described = Vec::new();
        for (index, (argument, value)) in arguments.iter().zip(values).enumerate() {
            let (passing, span) = match (&argument.form, self.binding_of(argument)) {
                (Form::Literal(Literal::Text(_)), _) if index + 1 == arguments.len() => {
                    (Passing::Caption, argument.span)
                }
                (Form::Name(name), Some(Binding::Global { .. })) => (Passing::Name, name.word.span),
                (Form::Name(name), Some(&Binding::Variable(id)))
                    if self.resolution.variable(id).fixed_procedure.is_none()
                        && self.slots.contains_key(&id)
                        && !self.is_delayed(id) =>
                {
                    (Passing::Name, name.word.span)
                }
                _ => (Passing::Value, argument.span),
            };
            let shown = Shown { span, ty: TypeId::DYNAMIC, passing };
            described.extend(shown.description().map(Operand::from).into_iter().chain([value]));
        }
        described
    }

    /// `assert` gets its condition, then the two sides of a comparison so that a failure can show
    /// them, then any message.
    fn assertion(
        &mut self,
        native: Native,
        condition: &'a Expression,
        message: Option<&'a Expression>,
        span: Span,
    ) -> Operand {
        let later = message.map_or(Effects::None, |message| message.effects);
        let mut arguments = Vec::new();
        if let Form::Chain(first, links) = &condition.form
            && let Some((last, earlier)) = links.split_last()
        {
            match last.operator.into() {
                // Each part of an `&&` is asserted by itself, if the message can be repeated.
                Operation::StopAt(false)
                    if message.is_none_or(|it| matches!(it.form, Form::Literal(_))) =>
                {
                    for part in std::iter::once(&**first).chain(links.iter().map(|it| &it.operand))
                    {
                        self.assertion(native, part, message, part.span);
                    }
                    return UNIT;
                }
                Operation::Compare(_) => {
                    let left = self.chain(first, earlier, None);
                    let left = self.kept(left, last.operand.effects.max(later), first.span);
                    let right = self.value_before(&last.operand, later);
                    let truth = self.operate(last.operator, [left, right], None, condition.span);
                    arguments = vec![truth, left, right];
                }
                _ => {}
            }
        }
        if arguments.is_empty() {
            arguments.push(self.value_before(condition, later));
        }
        arguments.extend(message.map(|message| self.value(message)));
        self.native(native, arguments, None, span)
    }

    pub(super) fn call_by_reference(
        &mut self,
        callee: &'a Expression,
        places: &'a [Expression],
        hint: Option<Reg>,
        span: Span,
    ) -> Operand {
        let later = Effects::of(places);
        let callee = self.callee(callee, places.len(), later);
        let pointers = places.iter().map(|place| self.reference(place, later)).collect();
        self.emit_call(callee, pointers, !places.is_empty(), hint, span)
    }

    pub(super) fn native(
        &mut self,
        native: Native,
        arguments: Vec<Operand>,
        hint: Option<Reg>,
        span: Span,
    ) -> Operand {
        let native = self.unit.program.import(native);
        let arguments = arguments.into_iter().map(|argument| (DYNAMIC, argument)).collect();
        self.compute(hint, span, |dst| Op::Native { native, arguments, dst: Some((DYNAMIC, dst)) })
    }

    /// The value of a name that is kept in no place: a built-in, `read`, or a fixed procedure.
    pub(super) fn unstored_value(
        &mut self,
        expression: &Expression,
        hint: Option<Reg>,
    ) -> Option<Operand> {
        let span = expression.span;
        let function = match (self.resolution.built_in(expression), self.binding_of(expression)) {
            (Some(built_in), _) => self.unit.wrapper(built_in, span),
            (_, Some(Binding::Read)) => return Some(self.native(READ, Vec::new(), hint, span)),
            (_, Some(&Binding::Variable(id))) => {
                self.unit.function(self.resolution.variable(id).fixed_procedure?.0)
            }
            _ => return None,
        };
        Some(self.compute(hint, span, |dst| Op::Function { scalar: DYNAMIC, dst, function }))
    }

    fn binding_of(&self, expression: &Expression) -> Option<&'a Binding> {
        self.resolution.binding_of(expression)
    }

    pub(super) fn call_built_in(
        &mut self,
        built_in: &'static BuiltIn,
        arguments: Vec<Operand>,
        hint: Option<Reg>,
        span: Span,
    ) -> Operand {
        match (built_in.code, &arguments[..]) {
            (Code::Instruction(op), &[a]) => {
                return self.compute(hint, span, |dst| Op::Unary { op, scalar: DYNAMIC, dst, a });
            }
            (Code::Native(native), _) if built_in.arguments.contains(&arguments.len()) => {
                return self.native(native, arguments, hint, span);
            }
            _ => {}
        }
        let (name, wanted, given) = (built_in.name, built_in.parameters, arguments.len());
        let wanted = counted(wanted as u64, "argument");
        let message = format!("`{name}` takes {wanted}, but this call gives it {given}.");
        self.fail(type_error(message, span).help(built_in.summary), span)
    }

    /// The quickest way to reach a callee that is evaluated before arguments with these `effects`.
    fn callee(
        &mut self,
        callee: &'a Expression,
        argument_count: usize,
        effects: Effects,
    ) -> Callee {
        if let Form::Name(name) = &callee.form {
            match *self.resolution.binding(name) {
                Binding::Variable(id) => match self.resolution.variable(id).fixed_procedure {
                    Some((procedure, count)) if count == argument_count => {
                        return Callee::Direct(self.unit.function(procedure));
                    }
                    _ => {}
                },
                Binding::Global { location, .. } => {
                    let global = self.unit.globals.get(&name.word.text);
                    let is_steady = global.is_some_and(|it| it.heading.is_some() && !it.may_change);
                    if is_steady || effects == Effects::None {
                        return Callee::Static(location);
                    }
                }
                _ => {}
            }
        }
        Callee::Dynamic(self.register_before(callee, effects))
    }

    pub(super) fn emit_call(
        &mut self,
        callee: Callee,
        arguments: Vec<Operand>,
        by_reference: bool,
        hint: Option<Reg>,
        span: Span,
    ) -> Operand {
        let signature = self.unit.program.dynamic_signature(arguments.len(), self.resolution.rules);
        let tail = self.reuses.filter(|_| self.tail_call == Some(span));
        let arguments = arguments.into_iter().map(Argument::Scalar).collect();
        self.compute(hint, span, |dst| {
            Op::Call(Box::new(Call {
                callee,
                signature,
                arguments,
                by_reference,
                tail,
                dst: Some(dst),
                origin: 0,
            }))
        })
    }
}
