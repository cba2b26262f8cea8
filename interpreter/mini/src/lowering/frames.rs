//! Reaching variables in other frames: by static links, or by searching the callers.

use stackbook_ir::{Base, Home, LocalId, Op, Operand, REUSES, Reg, TypeId, Value};
use stackbook_source::Span;

use super::passing::unseen;
use super::{DYNAMIC, Lowering};
use crate::built_ins::{COUNT_REUSES, FIND, FOLLOW_LINKS, RECEIVE_LINK};
use crate::resolver::{Nesting, VariableId};

impl<'a> Lowering<'a, '_> {
    /// Declares and fills the slots that the rules add to a frame. A link points at the slot that
    /// holds the link of the frame it leads to, so the outermost frame has one that is `null`.
    pub(super) fn add_rule_slots(&mut self, nesting: &'a Nesting, span: Span) {
        self.nesting = nesting;
        if nesting.is_linked || nesting.is_linked_to {
            let link = self.named_slot(self.rules().link_name(), Home::Frame, span);
            if nesting.is_linked {
                self.native(RECEIVE_LINK, Vec::new(), Some(link.reg()), span);
            } else {
                let src = Value::NULL.into();
                self.builder.emit(Op::Move { scalar: DYNAMIC, dst: link.reg(), src }, unseen(span));
            }
            self.link = Some(link);
        }
        // The callers' variables cannot change while this call runs, so one search is enough.
        for (word, location) in &nesting.free_names {
            let name = self.unit.program.intern(&word.text);
            let slot = self.named_slot(&word.text, Home::Found, word.span);
            let arguments = vec![number(name.0), number(location.0)];
            self.native(FIND, arguments, Some(slot.reg()), word.span);
            self.builder.reveal(slot);
            self.found.insert(&word.text, slot.reg());
        }
    }

    /// Lets the function make tail calls, which keep their count in its frame.
    pub(super) fn count_reuses(&mut self, span: Span) {
        let counter = self.named_slot(REUSES, Home::Frame, span);
        self.native(COUNT_REUSES, Vec::new(), Some(counter.reg()), span);
        self.reuses = Some(counter);
    }

    /// A link to this frame, if the procedure that is being made needs one.
    pub(super) fn link_for(&mut self, procedure: usize, span: Span) -> Option<Operand> {
        let link = self.link.filter(|_| self.resolution.nesting(procedure).is_linked)?;
        Some(match self.resolution.nesting(procedure).shares_link {
            true => link.reg().into(),
            false => self.address_of_slot(link, span),
        })
    }

    /// A pointer to a variable of an enclosing frame, or its thunk if it has one.
    pub(super) fn follow_links(&mut self, id: VariableId, span: Span) -> Reg {
        let variable = self.resolution.variable(id);
        let link = self.link.expect("a procedure that uses an outer variable has a link");
        let (links, start) = (
            self.resolution.links_between(self.nesting, variable.depth) as u32,
            variable.word.span.start,
        );
        let arguments = vec![link.reg().into(), number(links), number(start)];
        let pointer = self.native(FOLLOW_LINKS, arguments, None, span);
        self.builder.register(pointer, DYNAMIC, span)
    }

    /// This also gives the slot its block, by which other frames can reach it while it lasts.
    pub(super) fn address_of_slot(&mut self, local: LocalId, span: Span) -> Operand {
        let place = Base::Local(local).into();
        self.compute(None, unseen(span), |dst| Op::AddressOf { scalar: DYNAMIC, dst, place })
    }

    pub(super) fn named_slot(&mut self, name: &str, home: Home, span: Span) -> LocalId {
        let name = Some(self.unit.program.intern(name));
        self.builder.local(name, TypeId::DYNAMIC, home, span)
    }
}

fn number(number: u32) -> Operand {
    Value::integer(number.into()).into()
}
