//! Scopes and the variables defined in them.

use stackbook_ir::{Base, Closures, Home, LocalId, Op, Operand, Place, Scoping, TypeId};
use stackbook_source::Span;

use super::places::Target;
use super::{Destination, Lowering, Slot, UNIT, UNSET};
use crate::resolver::{Binding, Variable, VariableId};
use crate::syntax::{Definition, Expression, Keyword, Name, Procedure};

impl<'a> Lowering<'a, '_> {
    pub(super) fn sequence(
        &mut self,
        items: &'a [Expression],
        destination: Destination,
        span: Span,
    ) {
        if !items.iter().any(Expression::is_definition) {
            return self.items(items, destination, span);
        }
        self.builder.open_scope();
        self.items(items, destination, span);
        self.builder.close_scope(self.end_of(span));
    }

    /// Lowers the items of a sequence in the scope that is open.
    pub(super) fn items(&mut self, items: &'a [Expression], destination: Destination, span: Span) {
        self.hoist(items);
        self.items_in_order(items, destination, span);
    }

    /// Defines what may be used above its definition.
    pub(super) fn hoist(&mut self, items: &'a [Expression]) {
        for defined in items.iter().flat_map(Expression::defined) {
            self.make_cell_if(defined.name, |variable| variable.is_needed_early);
        }
        items.iter().filter(|item| item.is_hoisted()).for_each(|item| self.effect(item));
    }

    /// Lowers the items that [`Lowering::hoist`] left.
    pub(super) fn items_in_order(
        &mut self,
        items: &'a [Expression],
        destination: Destination,
        span: Span,
    ) {
        let last = items.last().filter(|item| !item.is_definition());
        for item in
            items[..items.len() - usize::from(last.is_some())].iter().filter(|it| !it.is_hoisted())
        {
            self.statement(item, Destination::Nowhere);
        }
        match last {
            Some(last) => self.statement(last, destination),
            None => self.deliver(UNIT, destination, span),
        }
    }

    pub(super) fn definition(&mut self, definition: &'a Definition, span: Span) {
        let Definition { keyword, name, value } = definition;
        self.opens_scopes |= *keyword == Keyword::LetIn;
        match (self.resolution.binding(name), value) {
            (&Binding::Variable(id), Some(value))
                if self.resolution.variable(id).home() == Home::Frame
                    && !self.slots.contains_key(&id) =>
            {
                let local = self.declare(id, Home::Frame);
                self.lower(value, Destination::Register(local.reg()));
                self.builder.reveal(local);
            }
            _ => {
                let value = value.as_ref().map_or(UNSET, |value| self.value(value));
                self.bind(name, value, span);
            }
        }
        if *keyword == Keyword::Const {
            self.protect(name, span);
        }
    }

    /// Keeps pointers, and functions of other cells, from writing to a constant.
    fn protect(&mut self, name: &Name, span: Span) {
        let base = match *self.resolution.binding(name) {
            Binding::Variable(id) if self.resolution.variable(id).is_exposed() => {
                self.storage_of(id).base
            }
            Binding::Global { location, .. } => {
                if self.unit.globals.get(&name.word.text).is_some_and(|it| it.may_change) {
                    self.unit.guarded.insert(location);
                }
                Base::Static(location)
            }
            _ => return,
        };
        self.builder.emit(Op::Protect { place: base.into(), on: true }, span);
    }

    /// Where the value is of a variable that this function defines.
    pub(super) fn storage_of(&self, id: VariableId) -> Place {
        match self.slots[&id] {
            Slot { local, home: Home::Frame } => Base::Local(local).into(),
            Slot { local, .. } => Base::Referent(local.reg()).into(),
        }
    }

    /// Their cells come first, since each closure may point to all of them.
    pub(super) fn define_procedures(
        &mut self,
        keyword: Keyword,
        procedures: &'a [(Name, Procedure)],
    ) {
        self.opens_scopes |= keyword == Keyword::LetIn;
        for (name, _) in procedures {
            self.make_cell_if(name, |variable| !variable.is_needed_early);
        }
        for (name, procedure) in procedures {
            let value = self.closure(procedure, None);
            self.bind(name, value, procedure.span);
        }
    }

    /// Gives a name that is being defined its first value.
    fn bind(&mut self, name: &Name, value: Operand, span: Span) {
        match *self.resolution.binding(name) {
            Binding::Variable(id) if !self.slots.contains_key(&id) => {
                self.initialise(id, value, span)
            }
            Binding::Variable(id) if value != UNSET => {
                let target = self.variable_target(id, span);
                self.store(target, value, span)
            }
            Binding::Global { location, .. } => {
                // Only a name that is defined may be stored to. This makes it defined, but unset.
                self.forget(Base::Static(location), span);
                self.unit.redeclared.push(location);
                if value != UNSET {
                    self.store(Target::Memory(Base::Static(location)), value, span);
                }
            }
            _ => {}
        }
    }

    /// Declares a variable and gives it storage that holds `value`.
    pub(super) fn initialise(&mut self, id: VariableId, value: Operand, span: Span) {
        let home = self.resolution.variable(id).home();
        let local = self.declare(id, home);
        match home {
            Home::Frame if value == UNSET => self.forget(Base::Local(local), span),
            Home::Frame => self.deliver(value, Destination::Register(local.reg()), span),
            _ => self.make_cell(id, value, span),
        }
        self.builder.reveal(local);
    }

    /// Gives a variable its storage, if procedures share it, ahead of its definition.
    fn make_cell_if(&mut self, name: &Name, is_due: impl Fn(&Variable) -> bool) {
        let Binding::Variable(id) = *self.resolution.binding(name) else { return };
        let variable = self.resolution.variable(id);
        if variable.is_shared() && is_due(variable) {
            self.initialise(id, UNSET, name.word.span);
        }
    }

    pub(super) fn make_cell(&mut self, id: VariableId, value: Operand, span: Span) {
        let name = Some(self.unit.program.intern(&self.resolution.variable(id).word.text));
        self.builder.emit(Op::NewCell { dst: self.slots[&id].local.reg(), value, name }, span);
    }

    pub(super) fn forget(&mut self, base: Base, span: Span) {
        let size = self.unit.program.ty(TypeId::DYNAMIC).size;
        self.builder.emit(Op::Forget { size, place: base.into() }, span);
    }

    pub(super) fn declare(&mut self, id: VariableId, home: Home) -> LocalId {
        let word = &self.resolution.variable(id).word;
        let local = self.named_slot(&word.text, home, word.span);
        self.occupy(id, Slot { local, home });
        local
    }

    pub(super) fn occupy(&mut self, id: VariableId, slot: Slot) {
        self.slots.insert(id, slot);
        let (variable, rules) = (self.resolution.variable(id), self.rules());
        if rules.scope == Scoping::Dynamic
            || (rules.closures == Closures::StaticLink && variable.is_linked_to)
        {
            self.address_of_slot(slot.local, variable.word.span);
        }
        if slot.home == Home::Frame {
            self.variable_registers.insert(slot.local.reg());
            if variable.is_exposed() {
                self.addressed_registers.insert(slot.local.reg());
            }
        }
    }
}
