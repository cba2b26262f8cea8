//! Statements.

use stackbook_ir::{Base, Comparison, LocalId, Op, Place, Scalar, Value};
use stackbook_source::{Diagnostic, ErrorKind, Span};

use super::Emitter;
use crate::environment::Storage;
use crate::tree::{
    Expression, GlobalIndex, Initializer, Kind, LocalIndex, Loop, Statement, StatementKind, Switch,
    ends_in_jump, label_address,
};

impl Emitter<'_, '_> {
    /// A jump may pass over a declaration, so where there is one, what must be pushed only to
    /// align it is pushed first.
    pub(super) fn body_statements(&mut self) {
        let body = self.body;
        for (index, local) in body.locals.iter().enumerate().filter(|_| body.has_jump_targets) {
            if self.is_pushed(index) && !local.ty.is_variable_array() {
                self.push_aligned(index, local.span);
            }
        }
        self.statements(&body.statements);
        self.end_cleanups(None);
    }

    fn push_aligned(&mut self, index: LocalIndex, span: Span) {
        let size = Value::plain(self.size(&self.body.locals[index].ty).into()).into();
        let local = self.slot(index);
        self.builder.emit(Op::PushArray { local, size }, span);
    }

    pub(super) fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            let earlier = self.returned_structs.len();
            match statement.kind {
                StatementKind::If(..) | StatementKind::Loop(_) | StatementKind::Switch(_) => {
                    self.as_block(statement.span, |emitter| emitter.statement(statement))
                }
                _ => self.statement(statement),
            }
            for returned in self.returned_structs.split_off(earlier).into_iter().rev() {
                self.builder.end_early(returned, self.last_character(statement.span));
            }
        }
    }

    /// An `if`, a loop and their bodies are blocks even with no braces, which only a compound
    /// literal can tell.
    fn as_block(&mut self, span: Span, emit: impl FnOnce(&mut Self)) {
        let earlier = self.compound_literals.len();
        emit(self);
        for literal in self.compound_literals.split_off(earlier).into_iter().rev() {
            self.builder.end_early(literal, self.last_character(span));
        }
    }

    fn controlled(&mut self, body: &[Statement]) {
        if let Some(last) = body.last() {
            self.as_block(last.span, |emitter| emitter.statements(body));
        }
    }

    /// The lengths that the description of a variable-length array of arrays leaves out.
    fn inner_lengths(&mut self, mut ty: &crate::types::Type) -> Vec<stackbook_ir::Length> {
        use crate::types::{Kind, Length};
        let mut lengths = Vec::new();
        while let Kind::Array(row, _) = &ty.kind
            && let Kind::Array(_, length) = &row.kind
            && row.is_variable_array()
        {
            lengths.push(match *length {
                Length::Variable(local) => stackbook_ir::Length::HeldIn(self.slot(local)),
                _ => stackbook_ir::Length::Known(row.known_length().unwrap_or(0) as u32),
            });
            ty = row;
        }
        lengths
    }

    fn statement(&mut self, statement: &Statement) {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Evaluate(expression) => {
                self.builder.statement(span);
                self.effects(expression);
            }
            StatementKind::Declare(local, value) => self.declare(*local, value.as_ref(), span),
            StatementKind::DeclareArray(local, size, is_zeroed) => {
                self.builder.statement(span);
                let bytes = self.value(size);
                let size =
                    self.convert_scalar(bytes, self.scalar(&size.ty), Scalar::U64, None, span);
                let lengths = self.inner_lengths(&self.body.locals[*local].ty);
                let is_constant = self.body.locals[*local].ty.is_const();
                let local = self.slot(*local);
                self.builder.set_lengths(local, lengths);
                self.builder.emit(Op::PushArray { local, size }, span);
                if *is_zeroed {
                    let (first, zero) = (local.reg().into(), Value::i64(0).into());
                    let arguments =
                        vec![(Scalar::Pointer, first), (Scalar::I32, zero), (Scalar::U64, size)];
                    self.call_native("memset", arguments, None, span);
                }
                if is_constant {
                    let place = Base::Pointer(local.reg()).into();
                    self.builder.emit(Op::Protect { place, on: true }, span);
                }
                self.builder.reveal(local);
            }
            StatementKind::Fail(fault) => self.builder.emit(Op::Fail(fault.clone()), span),
            StatementKind::Show(subjects) => self.show(subjects, span),
            StatementKind::Initialize(global, value) => {
                self.initialize_static(*global, value, span)
            }
            StatementKind::Block(statements) => {
                self.builder.open_scope();
                let outer = self.cleanup;
                self.statements(statements);
                self.end_cleanups(outer);
                self.close_scope(span);
            }
            StatementKind::If(branches, otherwise) => self.if_chain(branches, otherwise),
            StatementKind::Loop(repeated) => self.repeat(repeated, span),
            StatementKind::Switch(switch) => self.switch(switch),
            StatementKind::Label(label) => self.builder.bind(self.labels[*label]),
            StatementKind::Defer(cleanup) => self.cleanup = Some(*cleanup),
            StatementKind::Goto(label) => {
                self.clean_up(self.body.cleanup_at.get(label).copied());
                self.builder.statement(span);
                self.builder.emit(Op::Jump { target: self.labels[*label] }, span);
            }
            StatementKind::GotoAddress(address) => self.computed_jump(address, span),
            StatementKind::Return(value) => {
                self.builder.statement(span);
                self.return_statement(value.as_ref(), span);
            }
        }
    }

    fn show(&mut self, subjects: &[crate::tree::Subject], span: Span) {
        let mut arguments = Vec::new();
        for it in subjects {
            let ty = self.unit.describe(&it.ty);
            let shown = stackbook_ir::Shown { span: it.span, ty, passing: it.passing };
            arguments.extend(shown.description().map(|word| (Scalar::U64, word.into())));
            arguments.push((self.scalar(&it.passed.ty), self.value(&it.passed)));
        }
        self.call_native("show", arguments, None, span);
    }

    /// A scope ends at the `}` or `;` that ends its text.
    pub(super) fn close_scope(&mut self, span: Span) {
        self.builder.close_scope(self.last_character(span));
    }

    fn last_character(&self, span: Span) -> Span {
        let ends_in_ascii =
            self.unit.program.sources.text(span).ends_with(|last: char| last.is_ascii());
        Span { start: span.end - u32::from(ends_in_ascii), ..span }
    }

    fn declare(&mut self, index: LocalIndex, value: Option<&Initializer>, span: Span) {
        let (local, slot) = (&self.body.locals[index], self.slot(index));
        let is_pushed = self.is_pushed(index);
        if is_pushed {
            if !self.body.has_jump_targets {
                self.push_aligned(index, span);
            }
            self.builder.reveal(slot);
        }
        let place = self.local_place(index, span);
        // Its value is stored through a pointer, and perhaps not for the first time.
        let is_guarded = is_pushed && local.ty.is_const();
        if is_guarded && self.body.has_jump_targets {
            self.builder.emit(Op::Protect { place: place.clone(), on: false }, span);
        }
        self.give_first_value(index, place.clone(), value, span);
        if is_guarded {
            self.builder.emit(Op::Protect { place, on: true }, span);
        }
    }

    fn give_first_value(
        &mut self,
        index: LocalIndex,
        place: Place,
        value: Option<&Initializer>,
        span: Span,
    ) {
        let (local, slot) = (&self.body.locals[index], self.slot(index));
        let is_pushed = self.is_pushed(index);
        let Some(value) = value else {
            return self.builder.emit(Op::Forget { size: self.size(&local.ty), place }, span);
        };
        self.builder.statement(span);
        match &value.parts[..] {
            [only] if local.ty.is_scalar() => {
                let byte = only.value.byte_source().filter(|_| self.only_carries_bytes(index));
                match byte.or(only.value.source().filter(|_| local.is_never_read())) {
                    Some(source) => {
                        let from = self.place(source);
                        self.copy(place, from, self.size(&local.ty), span);
                    }
                    None if local.is_never_read() && self.gives_nothing(&only.value) => {
                        self.effects(&only.value);
                        self.builder.emit(Op::Forget { size: self.size(&local.ty), place }, span);
                    }
                    None if is_pushed || local.ty.is_wide() => {
                        self.store_whole(place, &only.value, span)
                    }
                    None => self.value_into(&only.value, slot.reg(), span),
                }
                if !(is_pushed || local.address_taken || self.body.has_jump_targets) {
                    self.builder.reveal_once_written(self.unit.program, slot);
                }
            }
            _ => self.initialize(&place, &local.ty, value, false, span),
        }
    }

    fn initialize_static(&mut self, index: GlobalIndex, value: &Initializer, span: Span) {
        let global = &self.unit.globals[index];
        let (Some(Storage::Static(id)), ty) = (global.storage, global.ty.clone()) else { return };
        let is_zero = id.0 >= self.unit.first_new_static.0;
        if !(is_zero && value.parts.is_empty()) {
            self.builder.statement(span);
            self.initialize(&Base::Static(id).into(), &ty, value, is_zero, span);
        }
    }

    fn if_chain(&mut self, branches: &[(Expression, Vec<Statement>)], otherwise: &[Statement]) {
        let end = self.builder.label();
        for (position, (condition, body)) in branches.iter().enumerate() {
            let next = self.builder.label();
            self.builder.statement(condition.span);
            self.branch(condition, false, next);
            self.controlled(body);
            let has_more = position + 1 < branches.len() || !otherwise.is_empty();
            if has_more && !ends_in_jump(body) {
                self.builder.emit(Op::Jump { target: end }, condition.span);
            }
            self.builder.bind(next);
        }
        self.controlled(otherwise);
        self.builder.bind(end);
    }

    /// The test is at the bottom, so that each turn takes one jump.
    fn repeat(&mut self, repeated: &Loop, span: Span) {
        let (top, test) = (self.builder.label(), self.builder.label());
        if let Some(condition) = repeated.condition.as_ref().filter(|_| repeated.tests_first) {
            self.builder.emit(Op::Jump { target: test }, condition.span);
        }
        self.builder.bind(top);
        self.controlled(&repeated.body);
        self.builder.bind(self.labels[repeated.next]);
        if let Some(step) = &repeated.step {
            self.builder.statement(step.span);
            self.effects(step);
        }
        self.builder.bind(test);
        if let Some(condition) = &repeated.condition {
            self.builder.statement(condition.span);
            self.branch(condition, true, top);
        } else {
            self.builder.emit(Op::Jump { target: top }, span);
        }
        self.builder.bind(self.labels[repeated.end]);
    }

    fn switch(&mut self, switch: &Switch) {
        let span = switch.value.span;
        self.builder.statement(span);
        let (scalar, value) = (self.scalar(&switch.value.ty), self.value(&switch.value));
        for &(low, high, label) in &switch.ranges {
            let (below, target) = (self.builder.label(), self.labels[label]);
            for (op, end, target) in
                [(Comparison::Less, low, below), (Comparison::LessOrEqual, high, target)]
            {
                let b = Value::i64(end).into();
                self.builder.emit(Op::Branch { op, scalar, a: value, b, when: true, target }, span);
            }
            self.builder.bind(below);
        }
        let cases =
            switch.cases.iter().map(|&(value, label)| (value, self.labels[label])).collect();
        self.builder
            .emit(Op::Switch { scalar, value, cases, default: self.labels[switch.default] }, span);
        self.statements(&switch.body);
        self.builder.bind(self.labels[switch.end]);
    }

    fn computed_jump(&mut self, address: &Expression, span: Span) {
        self.builder.statement(span);
        let (scalar, value) = (self.scalar(&address.ty), self.value(address));
        let targets = self.body.addressed_labels.iter();
        let cases = targets.map(|&label| (label_address(label), self.labels[label])).collect();
        let default = self.builder.label();
        self.builder.emit(Op::Switch { scalar, value, cases, default }, span);
        self.builder.bind(default);
        let message = "This is not the address of a label in this function.";
        let fault = Diagnostic::new(ErrorKind::OutOfBounds, message).at(address.span);
        self.builder.emit(Op::Fail(Box::new(fault)), span);
    }

    fn return_statement(&mut self, value: Option<&Expression>, span: Span) {
        if let Some(Kind::Conditional(condition, yes, no)) = value.map(|value| &*value.kind) {
            let otherwise = self.builder.label();
            self.branch(condition, false, otherwise);
            self.return_statement(Some(yes), span);
            self.builder.bind(otherwise);
            return self.return_statement(Some(no), span);
        }
        let value = match (value, self.result_pointer) {
            (Some(value), Some(pointer)) => {
                self.store_whole(Base::Pointer(pointer.reg()).into(), value, span);
                None
            }
            (Some(value), None)
                if value.ty.is_void()
                    || (self.gives_nothing(value) && value.called_global() == self.function) =>
            {
                self.effects(value);
                None
            }
            (value, _) => value.map(|value| self.value(value)),
        };
        self.clean_up(None);
        self.builder.emit(Op::Return { value }, span);
    }

    /// Leaves a cell's value in a local, unless it is `void`.
    pub(super) fn final_value(&mut self, value: &Expression) -> Option<LocalId> {
        self.builder.statement(value.span);
        if value.ty.is_void() {
            self.effects(value);
            return None;
        }
        let result = self.hidden_local(&value.ty, value.span);
        self.store_whole(Base::Local(result).into(), value, value.span);
        self.builder.reveal(result);
        Some(result)
    }
}
