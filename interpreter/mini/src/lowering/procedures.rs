//! Procedures and thunks: their closures, their code, and the twins that deal in places.

use stackbook_ir::{Builder, Closures, FunctionId, Home, Op, Operand, PassBy, Reg, TypeId};
use stackbook_source::{Language, Span};

use super::{DYNAMIC, Destination, Lowering, Slot, UNIT, UNSET, Unit};
use crate::built_ins::{ADD_LINK, BuiltIn};
use crate::editions::Edition;
use crate::error::Result;
use crate::resolver::Binding;
use crate::syntax::{Expression, Form, Procedure};

/// The most of an argument's text that its thunk's name has.
const THUNK_NAME: usize = 24;

/// A function that has an id and still needs its code.
#[derive(Clone, Copy)]
pub(super) enum Pending<'a> {
    Procedure(&'a Procedure),
    Thunk(usize, &'a Expression),
    /// A built-in that is used as a value, at this span.
    Wrapper(&'static BuiltIn, Span),
}

impl<'a> Unit<'a> {
    pub(super) fn function(&mut self, procedure: usize) -> FunctionId {
        *self.functions.entry(procedure).or_insert_with(|| self.program.declare_function())
    }

    pub(super) fn wrapper(&mut self, built_in: &'static BuiltIn, span: Span) -> FunctionId {
        let function = self.program.declare_function();
        self.pending.push((function, Pending::Wrapper(built_in, span)));
        function
    }

    pub(super) fn define_pending(&mut self) -> Result<()> {
        let passing = self.resolution.rules.passing;
        let takes_copies = matches!(passing, PassBy::Value | PassBy::ValueResult);
        while let Some((function, pending)) = self.pending.pop() {
            let (span, id, has_twin) = match pending {
                Pending::Procedure(it) => {
                    (it.span, Some(it.id), takes_copies && !it.parameters.is_empty())
                }
                Pending::Thunk(id, argument) => {
                    (argument.span, Some(id), self.finds_place(argument))
                }
                Pending::Wrapper(it, span) => {
                    (span, None, passing == PassBy::Value && it.parameters > 0)
                }
            };
            self.define(function, pending, false)?;
            if has_twin {
                let twin = self.program.declare_function();
                self.define(twin, pending, true)?;
                self.program.set_by_reference(function, twin);
            }
            let captures = id.is_some_and(|id| !self.resolution.captures(id).is_empty());
            let is_thunk = matches!(pending, Pending::Thunk(..));
            self.editions.insert((span, is_thunk), Edition { function, captures });
        }
        Ok(())
    }

    /// Whether an argument's thunk stands for its place, and not only for its value.
    fn finds_place(&self, argument: &Expression) -> bool {
        self.resolution.rules.passing == PassBy::Name && self.resolution.is_place(argument)
    }

    fn define(&mut self, function: FunctionId, pending: Pending<'a>, is_twin: bool) -> Result<()> {
        let (name, span, count) = match pending {
            Pending::Procedure(it) => {
                let unnamed = if it.is_function { "function" } else { "proc" };
                (it.name.as_deref().unwrap_or(unnamed).to_owned(), it.span, it.parameters.len())
            }
            Pending::Thunk(_, it) => (thunk_name(self.program.sources.text(it.span)), it.span, 0),
            Pending::Wrapper(it, span) => (it.name.to_owned(), span, it.parameters),
        };
        let signature = self.program.dynamic_signature(count, self.resolution.rules);
        let mut lowering =
            Lowering::new(self, Builder::function(Language::Mini, name, span, signature));
        match pending {
            Pending::Procedure(procedure) => {
                lowering.receive(procedure, is_twin);
                lowering.body(&procedure.body);
            }
            Pending::Thunk(id, argument) => lowering.thunk_body(id, argument, is_twin),
            Pending::Wrapper(built_in, _) => lowering.wrapper_body(built_in, is_twin, span),
        }
        lowering.define(function)
    }
}

fn thunk_name(text: &str) -> String {
    let mut characters = text.split_whitespace().flat_map(|word| [" ", word]).flat_map(str::chars);
    let start: String = characters.by_ref().take(THUNK_NAME).collect();
    format!("thunk{start}{}", if characters.next().is_some() { "…" } else { "" })
}

impl<'a> Lowering<'a, '_> {
    /// A procedure as a value. One that captures nothing needs no storage.
    pub(super) fn closure(&mut self, procedure: &'a Procedure, hint: Option<Reg>) -> Operand {
        let (function, span) =
            (self.meet(procedure.id, Pending::Procedure(procedure)), procedure.span);
        let Some(link) = self.link_for(procedure.id, span) else {
            let captures = self.captured_slots(procedure.id);
            return self.close_over(function, captures, hint, span);
        };
        let code = self.close_over(function, Vec::new(), None, span);
        self.native(ADD_LINK, vec![code, link], hint, span)
    }

    pub(super) fn thunk(&mut self, id: usize, argument: &'a Expression) -> Operand {
        let (function, span) = (self.meet(id, Pending::Thunk(id, argument)), argument.span);
        let link = self.link_for(id, span);
        let mut held = link.map_or_else(|| self.captured_slots(id), |link| vec![link]);
        held.extend((!self.unit.finds_place(argument)).then_some(UNSET));
        self.close_over(function, held, None, span)
    }

    fn meet(&mut self, id: usize, pending: Pending<'a>) -> FunctionId {
        let function = self.unit.function(id);
        if self.unit.met.insert(id) {
            self.unit.pending.push((function, pending));
        }
        function
    }

    fn captured_slots(&self, id: usize) -> Vec<Operand> {
        self.resolution.captures(id).iter().map(|id| self.slots[id].local.reg().into()).collect()
    }

    fn close_over(
        &mut self,
        function: FunctionId,
        captures: Vec<Operand>,
        hint: Option<Reg>,
        span: Span,
    ) -> Operand {
        self.compute(hint, span, |dst| {
            if captures.is_empty() {
                Op::Function { scalar: DYNAMIC, dst, function }
            } else {
                Op::NewClosure { dst, function, captures }
            }
        })
    }

    /// Declares the parameters and captured variables, and moves to their homes the parameters
    /// that do not stay where they arrive.
    fn receive(&mut self, procedure: &Procedure, is_twin: bool) {
        let passing = if is_twin { PassBy::Reference } else { self.rules().passing };
        let mut arrivals = Vec::new();
        for parameter in &procedure.parameters {
            let Binding::Variable(id) = *self.resolution.binding(parameter) else { continue };
            let (sign, home) = match passing {
                PassBy::Value => ("", self.resolution.variable(id).home()),
                PassBy::Reference => ("", Home::Reference),
                PassBy::ValueResult => ("&", Home::Frame),
                PassBy::Name | PassBy::Need => ("", Home::Delayed),
            };
            let name = Some(self.unit.program.intern(&format!("{sign}{}", parameter.word.text)));
            let local = self.builder.parameter(name, TypeId::DYNAMIC, home, parameter.word.span);
            arrivals.push((id, Slot { local, home }, parameter.word.span));
        }
        self.enter(procedure.id, procedure.span);
        if self.rules().reuses_frames {
            self.count_reuses(procedure.span);
        }
        for (id, slot, span) in arrivals {
            if passing == PassBy::ValueResult {
                self.copy_in(slot.local.reg(), id, span);
                continue;
            }
            self.occupy(id, slot);
            if matches!(slot.home, Home::Captured | Home::Addressed) {
                self.make_cell(id, slot.local.reg().into(), span);
            }
        }
        if self.rules() != Default::default() {
            self.builder.end_definitions();
        }
    }

    /// Declares the slots that lead out of the frame.
    fn enter(&mut self, id: usize, span: Span) {
        self.add_rule_slots(self.resolution.nesting(id), span);
        if self.rules().closures == Closures::Heap {
            for &variable in self.resolution.captures(id) {
                self.declare(variable, Home::Outer);
            }
        }
    }

    fn thunk_body(&mut self, id: usize, argument: &'a Expression, is_twin: bool) {
        self.builder.is_thunk = true;
        self.enter(id, argument.span);
        self.builder.end_definitions();
        if is_twin {
            self.builder.statement(argument.span);
            let pointer = self.address_of(argument, None, argument.span);
            self.deliver(pointer, Destination::Caller, argument.span);
        } else {
            self.statement(argument, Destination::Caller);
        }
    }

    /// However it is called, a built-in takes values.
    fn wrapper_body(&mut self, built_in: &'static BuiltIn, is_twin: bool, span: Span) {
        let parameter = |_| self.builder.parameter(None, TypeId::DYNAMIC, Home::Frame, span).reg();
        let parameters: Vec<_> = (0..built_in.parameters).map(parameter).collect();
        let value = |slot: Reg| match self.rules().passing {
            PassBy::Value if !is_twin => slot.into(),
            _ => self.load(self.unknown_target(slot), None, span),
        };
        let arguments = parameters.into_iter().map(value).collect();
        let result = self.call_built_in(built_in, arguments, None, span);
        self.deliver(result, Destination::Caller, span);
    }

    /// The variables of a function's own block last until it returns.
    fn body(&mut self, body: &'a Expression) {
        if let Form::Discard(block) = &body.form
            && let Form::Sequence(items) = &block.form
        {
            self.items(items, Destination::Nowhere, block.span);
            let closing_brace = self.end_of(block.span);
            self.builder.statement(closing_brace);
            self.deliver(UNIT, Destination::Caller, closing_brace);
        } else {
            self.statement(body, Destination::Caller);
        }
    }
}
