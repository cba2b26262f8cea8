//! A variable as a slot, with slots for as many of its parts as are worth showing.

use std::collections::BTreeSet;

use stackbook_ir::{Field, TypeId};
use stackbook_machine::Segment;
use stackbook_snapshot::{Content, Role, Shape, Slot, caps};

use super::{Capture, Changes};
use crate::variable::Structure;
use crate::{Inspector, Variable};

/// What holds for a whole variable or block, and so for each of its parts.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    /// Freed or popped: its bytes are no longer its own.
    pub is_gone: bool,
    /// Its block is new, which says more than marking each slot would.
    pub is_fresh: bool,
    pub depth: usize,
}

impl Reading {
    pub const LIVE: Reading = Reading { is_gone: false, is_fresh: false, depth: 0 };
    pub const GONE: Reading = Reading { is_gone: true, ..Reading::LIVE };
}

impl Capture<'_> {
    pub(super) fn slot(&mut self, variable: &Variable, role: Role, reading: Reading) -> Slot {
        let mut slot = self.empty_slot(variable, role);
        if let Some((lowest, width)) = variable.bits() {
            slot.note = match width {
                1 => format!("bit {lowest}"),
                _ => format!("bits {lowest}–{}", (lowest + width).saturating_sub(1)),
            };
        }
        let is_blank = |look: Inspector<'_>| {
            let state = look.memory().bytes(variable.address, variable.size.min(256)).1;
            state.iter().all(|&byte| byte == 0)
        };
        match self.look.structure(variable) {
            Structure::Scalar => self.read_scalar(variable, reading, &mut slot),
            Structure::Elements { element: TypeId::UNKNOWN, .. }
                if reading.is_gone || is_blank(self.look) =>
            {
                self.leaves += 1;
                slot.content = if reading.is_gone { Content::Gone } else { Content::Uninitialized };
            }
            structure => slot.content = self.group(variable, structure, reading),
        }
        slot
    }

    /// A slot that has its name and place, but whose bytes have not been read.
    pub(super) fn empty_slot(&self, variable: &Variable, role: Role) -> Slot {
        let slot = Slot::new(&variable.name, role, Content::Uninitialized);
        Slot { type_name: self.look.declared_type(variable), ..slot }
            .at(variable.address.into(), variable.size.into())
    }

    pub(super) fn fold(&mut self, role: Role, count: usize) -> Slot {
        self.leaves += 1;
        self.has_left_out = true;
        Slot::new("", role, Content::Folded(count as u64))
    }

    fn read_scalar(&mut self, variable: &Variable, reading: Reading, slot: &mut Slot) {
        let (look, options) = (self.look, &self.moment.options);
        self.leaves += 1;
        // A dead block and a live one may share an address, and the fault is about one of them.
        slot.faulting = options.fault.is_some_and(|fault| {
            let block = fault.block.and_then(|id| look.memory().block(id));
            fault.address.is_some_and(|address| variable.addresses().contains(&address))
                && block.is_some_and(|block| !block.live) == reading.is_gone
        });
        if reading.is_gone {
            slot.content = Content::Gone;
            return;
        }
        let halves = look.own_bits(variable, |address, size| look.memory().read(address, size));
        let value = halves[0];
        if let Changes::Since(delta) = options.changes
            && !reading.is_fresh
            && Segment::of(variable.address) != Segment::Stack
        {
            let old =
                look.own_bits(variable, |address, size| delta.read(look.memory(), address, size));
            slot.changed = value.is_initialized() && old != halves;
        }
        let shape = look.shape(variable);
        slot.content = match look.target(value, shape) {
            Some(target) => {
                Content::Pointer(self.pointer(target, slot.changed || reading.is_fresh))
            }
            None if !value.is_initialized() => Content::Uninitialized,
            None => Content::Value(look.text(variable, caps::VALUE_CHARACTERS)),
        };
    }

    fn group(
        &mut self,
        variable: &Variable,
        structure: Structure<'_>,
        reading: Reading,
    ) -> Content {
        let look = self.look;
        let inner = Reading { depth: reading.depth + 1, ..reading };
        let (shape, role) = match structure {
            Structure::Elements { element, .. } if look.is_character(element) => {
                (Shape::Characters, Role::Element)
            }
            Structure::Fields { is_union: true, .. } => (Shape::Union, Role::Field),
            Structure::Fields { .. } => (Shape::Struct, Role::Field),
            _ => (Shape::Array, Role::Element),
        };
        let slots = match structure {
            _ if inner.depth > self.detail.depth || self.leaves > caps::SLOTS => {
                let fold = self.fold(role, look.part_count(variable) as usize);
                vec![fold.at(variable.address.into(), variable.size.into())]
            }
            Structure::Fields { fields, .. } => self.fields(variable, fields, inner),
            Structure::Elements { element, stride, count } => {
                let kept = self.kept_elements(variable, element, stride, count);
                self.elements(variable, element, stride, kept, inner)
            }
            Structure::Scalar => Vec::new(),
        };
        let summary = if reading.is_gone {
            String::new()
        } else {
            look.text(variable, caps::VALUE_CHARACTERS)
        };
        Content::Group { shape, summary, slots }
    }

    fn fields(&mut self, holder: &Variable, fields: &[Field], reading: Reading) -> Vec<Slot> {
        let shown = if fields.len() > self.detail.variables {
            self.detail.variables - 1
        } else {
            fields.len()
        };
        let padding = |start: u32, end: u32| {
            let slot = Slot::new("", Role::Field, Content::Padding);
            (start < end).then(|| slot.at(start.into(), (end - start).into()))
        };
        let (mut slots, mut end) = (Vec::new(), holder.address);
        for field in &fields[..shown] {
            let field = self.look.field(holder, field);
            slots.extend(padding(end, field.address));
            end = end.max(field.end());
            slots.push(self.slot(&field, Role::Field, reading));
        }
        if shown < fields.len() {
            let fold = self.fold(Role::Field, fields.len() - shown);
            slots.push(fold.at(end.into(), holder.end().saturating_sub(end).into()));
        } else {
            slots.extend(padding(end, holder.end()));
        }
        slots
    }

    /// The head of an array, its last element, and some of those that are wanted.
    fn kept_elements(
        &self,
        array: &Variable,
        element: TypeId,
        stride: u32,
        count: u32,
    ) -> BTreeSet<u32> {
        let look = self.look;
        let is_character = look.is_character(element);
        let room = if is_character {
            self.detail.characters
        } else if look.is_scalar(&array.element(element, stride, 0)) {
            self.detail.elements
        } else {
            self.detail.rows
        };
        if count as usize <= room {
            return (0..count).collect();
        }
        let index = |address: u32| (address - array.address) / stride;
        let wanted = self.wanted_in(array.addresses()).map(index).filter(|&index| index < count);
        let mut kept: BTreeSet<u32> = wanted.take(room / 2).chain([0, count - 1]).collect();
        // What follows a string's terminator is of little interest.
        let head = look.memory().bytes(array.address, room as u32).0;
        let terminator = head.iter().position(|&byte| byte == 0).filter(|_| is_character);
        for index in 0..terminator.map_or(count, |at| at as u32 + 2) {
            if kept.len() + 1 >= room {
                break;
            }
            kept.insert(index);
        }
        kept
    }

    fn elements(
        &mut self,
        array: &Variable,
        element: TypeId,
        stride: u32,
        kept: BTreeSet<u32>,
        reading: Reading,
    ) -> Vec<Slot> {
        let (mut slots, mut next) = (Vec::new(), 0);
        for index in kept {
            let first = array.element(element, stride, next);
            match index - next {
                0 => {}
                1 => slots.push(self.slot(&first, Role::Element, reading)),
                skipped => {
                    let fold = self.fold(Role::Element, skipped as usize);
                    slots.push(fold.at(first.address.into(), u64::from(skipped * stride)));
                }
            }
            slots.push(self.slot(&array.element(element, stride, index), Role::Element, reading));
            next = index + 1;
        }
        slots
    }
}
