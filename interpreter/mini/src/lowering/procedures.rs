//! Procedures: their closures, their code, and the twins that take arguments by reference.

use stackbook_ir::{Builder, FunctionId, Home, Op, Operand, Reg, TypeId};
use stackbook_source::{Language, Span};

use super::{DYNAMIC, Destination, Lowering, Slot, UNIT, Unit};
use crate::built_ins::BuiltIn;
use crate::error::Result;
use crate::resolver::Binding;
use crate::syntax::{Expression, Form, Procedure};

/// A function that has an id and still needs its code.
pub(super) enum Pending<'a> {
    ByValue(&'a Procedure),
    ByReference(&'a Procedure, FunctionId),
    /// A built-in that is used as a value, at this span.
    Wrapper(&'static BuiltIn, Span),
}

impl<'a> Unit<'a> {
    pub(super) fn function(&mut self, procedure: usize) -> FunctionId {
        *self.functions.entry(procedure).or_insert_with(|| self.program.declare_function())
    }

    pub(super) fn wrapper(&mut self, built_in: &'static BuiltIn, span: Span) -> FunctionId {
        self.schedule(Pending::Wrapper(built_in, span))
    }

    pub(super) fn define_pending(&mut self) -> Result<()> {
        while let Some((function, pending)) = self.pending.pop() {
            match pending {
                Pending::ByValue(procedure) => {
                    self.define_procedure(function, procedure, false)?;
                    if !procedure.parameters.is_empty() {
                        self.schedule(Pending::ByReference(procedure, function));
                    }
                }
                Pending::ByReference(procedure, original) => {
                    self.define_procedure(function, procedure, true)?;
                    self.program.set_by_reference(original, function);
                }
                Pending::Wrapper(built_in, span) => {
                    self.define_wrapper(function, built_in, span)?
                }
            }
        }
        Ok(())
    }

    fn schedule(&mut self, pending: Pending<'a>) -> FunctionId {
        let function = self.program.declare_function();
        self.pending.push((function, pending));
        function
    }

    fn define_procedure(
        &mut self,
        function: FunctionId,
        procedure: &'a Procedure,
        by_reference: bool,
    ) -> Result<()> {
        let unnamed = if procedure.is_function { "function" } else { "proc" };
        let name = procedure.name.as_deref().unwrap_or(unnamed);
        let signature = self.program.dynamic_signature(procedure.parameters.len());
        let mut lowering =
            Lowering::new(self, Builder::function(Language::Mini, name, procedure.span, signature));
        lowering.receive(procedure, by_reference);
        lowering.body(&procedure.body);
        lowering.define(function)
    }

    fn define_wrapper(
        &mut self,
        function: FunctionId,
        built_in: &'static BuiltIn,
        span: Span,
    ) -> Result<()> {
        let signature = self.program.dynamic_signature(built_in.parameters);
        let mut lowering =
            Lowering::new(self, Builder::function(Language::Mini, built_in.name, span, signature));
        let parameter =
            |_| lowering.builder.parameter(None, TypeId::DYNAMIC, Home::Frame, span).reg().into();
        let arguments = (0..built_in.parameters).map(parameter).collect();
        let result = lowering.call_built_in(built_in, arguments, None, span);
        lowering.deliver(result, Destination::Caller, span);
        lowering.define(function)
    }
}

impl<'a> Lowering<'a, '_> {
    /// A procedure as a value. One that captures nothing needs no storage.
    pub(super) fn closure(&mut self, procedure: &'a Procedure, hint: Option<Reg>) -> Operand {
        let function = self.unit.function(procedure.id);
        if self.unit.met.insert(procedure.id) {
            self.unit.pending.push((function, Pending::ByValue(procedure)));
        }
        let captured = self.resolution.captures(procedure.id).iter();
        let captures: Vec<Operand> = captured.map(|id| self.slots[id].local.reg().into()).collect();
        self.compute(hint, procedure.span, |dst| {
            if captures.is_empty() {
                Op::Function { scalar: DYNAMIC, dst, function }
            } else {
                Op::NewClosure { dst, function, captures }
            }
        })
    }

    /// Declares the parameters and captured variables, and moves to the heap the parameters that
    /// live there.
    fn receive(&mut self, procedure: &Procedure, by_reference: bool) {
        let mut moved = Vec::new();
        for parameter in &procedure.parameters {
            let Binding::Variable(id) = *self.resolution.binding(parameter) else { continue };
            let home =
                if by_reference { Home::Reference } else { self.resolution.variable(id).home() };
            let name = Some(self.unit.program.intern(&parameter.word.text));
            let local = self.builder.parameter(name, TypeId::DYNAMIC, home, parameter.word.span);
            self.occupy(id, Slot { local, home });
            if matches!(home, Home::Captured | Home::Addressed) {
                moved.push((id, local, parameter.word.span));
            }
        }
        for &id in self.resolution.captures(procedure.id) {
            self.declare(id, Home::Outer);
        }
        for (id, local, span) in moved {
            self.make_cell(id, local.reg().into(), span);
        }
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
