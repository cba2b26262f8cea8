//! Reading, writing and pointing at variables, fields, elements and referents.

use stackbook_ir::{Base, Home, LocalId, Op, Operand, Reg};
use stackbook_source::{Diagnostic, ErrorKind, Span};

use super::{DYNAMIC, Destination, Lowering, Slot, UNIT};
use crate::built_ins::CHECK_DEFINED;
use crate::resolver::{Binding, VariableId, undefined};
use crate::syntax::{Assignment, AssignmentKind, Effects, Expression, Form, Keyword, Name, Prefix};

/// A place whose parts have been evaluated.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Frame {
        local: LocalId,
        may_be_unset: bool,
    },
    /// A variable that its slot points to.
    Cell(Reg),
    /// A parameter that is passed by name or by need, and its place once that has been found.
    Delayed {
        slot: Reg,
        place: Option<Reg>,
    },
    Memory(Base),
    /// A fault has been emitted, so nothing after it runs.
    Unreachable,
}

impl<'a> Lowering<'a, '_> {
    /// Evaluates a place so that it stays the same place while code with `later` effects runs.
    pub(super) fn target(&mut self, place: &'a Expression, later: Effects) -> Target {
        Target::Memory(match &place.form {
            Form::Name(name) => return self.named_target(name),
            Form::Field(record, field) => Base::Field(
                self.register_before(record, later),
                self.unit.program.intern(&field.text),
            ),
            Form::Element(array, index) => {
                let array = self.register_before(array, later.max(index.effects));
                Base::Element(array, self.value_before(index, later))
            }
            Form::Prefix(Prefix::Dereference, pointer) => {
                Base::Referent(self.register_before(pointer, later))
            }
            _ => unreachable!("the parser lets only places stand here"),
        })
    }

    pub(super) fn register_before(&mut self, expression: &'a Expression, later: Effects) -> Reg {
        let value = self.value_before(expression, later);
        self.builder.register(value, DYNAMIC, expression.span)
    }

    pub(super) fn named_target(&mut self, name: &Name) -> Target {
        let span = name.word.span;
        let fault = match self.resolution.binding(name) {
            Binding::Variable(id) => return self.variable_target(*id, span),
            Binding::Free => {
                let slot = self.found[name.word.text.as_str()];
                self.native(CHECK_DEFINED, vec![slot.into()], None, span);
                return self.unknown_target(slot);
            }
            Binding::Global { location, .. } => return Target::Memory(Base::Static(*location)),
            &Binding::Paused(pointer) => {
                let slot = self.builder.register(pointer.into(), DYNAMIC, span);
                return self.unknown_target(slot);
            }
            Binding::Undefined(Some(explained)) => (**explained).clone(),
            _ => undefined(&name.word),
        };
        self.fail(fault, span);
        Target::Unreachable
    }

    /// What a slot leads to that holds a pointer or, if the rules have them, a thunk.
    pub(super) fn unknown_target(&self, slot: Reg) -> Target {
        match self.rules().passing.is_lazy() {
            true => Target::Delayed { slot, place: None },
            false => Target::Cell(slot),
        }
    }

    pub(super) fn is_delayed(&self, id: VariableId) -> bool {
        self.rules().passing.is_lazy() && self.resolution.variable(id).is_parameter
    }

    pub(super) fn variable_target(&mut self, id: VariableId, span: Span) -> Target {
        let slot = match self.slots.get(&id) {
            Some(&Slot { local, home: Home::Frame }) => {
                return Target::Frame {
                    local,
                    may_be_unset: self.resolution.variable(id).starts_unset,
                };
            }
            Some(slot) => slot.local.reg(),
            None => self.follow_links(id, span),
        };
        if self.is_delayed(id) { Target::Delayed { slot, place: None } } else { Target::Cell(slot) }
    }

    pub(super) fn writable_target(&mut self, place: &'a Expression, later: Effects) -> Target {
        match &place.form {
            Form::Name(name) => self.writable_name(name, "assigned to"),
            _ => self.target(place, later),
        }
    }

    pub(super) fn writable_name(&mut self, name: &Name, use_made: &str) -> Target {
        let is_const = match *self.resolution.binding(name) {
            Binding::Variable(id) => self.resolution.variable(id).keyword == Keyword::Const,
            // A later cell may define it as a variable before this code runs.
            Binding::Global { location, is_const: true } => {
                return Target::Memory(Base::Guarded(location));
            }
            _ => false,
        };
        if !is_const {
            return match self.named_target(name) {
                Target::Delayed { slot, .. } => {
                    Target::Delayed { slot, place: Some(self.delayed_place(slot, name.word.span)) }
                }
                target => target,
            };
        }
        let message = format!("`{}` is a constant, so it cannot be {use_made}.", name.word.text);
        let fault = Diagnostic::new(ErrorKind::ReadOnly, message)
            .at(name.word.span)
            .help("Define it with `var` or `let` if it needs to change.");
        self.fail(fault, name.word.span);
        Target::Unreachable
    }

    pub(super) fn read_place(&mut self, place: &'a Expression, hint: Option<Reg>) -> Operand {
        let target = self.target(place, Effects::None);
        self.load(target, hint, place.span)
    }

    pub(super) fn load(&mut self, target: Target, hint: Option<Reg>, span: Span) -> Operand {
        let place = match target {
            Target::Frame { local, may_be_unset: true } => {
                return self.builder.read(local, DYNAMIC, span).into();
            }
            Target::Frame { local, .. } => return local.reg().into(),
            Target::Delayed { slot, .. } => return self.force(slot, span),
            Target::Cell(pointer) => Base::Referent(pointer).into(),
            Target::Memory(base) => base.into(),
            Target::Unreachable => return UNIT,
        };
        self.compute(hint, span, |dst| Op::Load { scalar: DYNAMIC, dst, place, raw: false })
    }

    pub(super) fn store(&mut self, target: Target, value: Operand, span: Span) {
        let place = match target {
            Target::Frame { local, .. } => {
                return self.deliver(value, Destination::Register(local.reg()), span);
            }
            Target::Delayed { slot, place } => {
                Base::Referent(place.unwrap_or_else(|| self.delayed_place(slot, span))).into()
            }
            Target::Cell(pointer) => Base::Referent(pointer).into(),
            Target::Memory(base) => base.into(),
            Target::Unreachable => return,
        };
        self.builder.emit(Op::Store { scalar: DYNAMIC, place, src: value }, span);
    }

    pub(super) fn address_of(
        &mut self,
        place: &'a Expression,
        hint: Option<Reg>,
        span: Span,
    ) -> Operand {
        let target = self.target(place, Effects::None);
        self.pointer_to(target, hint, span)
    }

    pub(super) fn pointer_to(&mut self, target: Target, hint: Option<Reg>, span: Span) -> Operand {
        let place = match target {
            Target::Frame { local, .. } => Base::Local(local).into(),
            Target::Cell(pointer) => return pointer.into(),
            Target::Delayed { slot, .. } => return self.filled_place(slot, span).into(),
            Target::Memory(base) => base.into(),
            Target::Unreachable => return UNIT,
        };
        self.compute(hint, span, |dst| Op::AddressOf { scalar: DYNAMIC, dst, place })
    }

    pub(super) fn assign(&mut self, assignment: &'a Assignment, span: Span) -> Operand {
        let Assignment { place, kind, value } = assignment;
        let target = self.writable_target(place, value.effects);
        let hint = match target {
            Target::Frame { local, .. } => Some(local.reg()),
            _ => None,
        };
        let stored = if let AssignmentKind::Update(operator) = *kind {
            let old = self.load(target, None, place.span);
            let operands = [self.kept(old, value.effects, place.span), self.value(value)];
            self.operate(operator, operands, hint, span)
        } else {
            self.value_in(value, hint)
        };
        self.store(target, stored, span);
        if *kind == AssignmentKind::Expression { stored } else { UNIT }
    }
}
