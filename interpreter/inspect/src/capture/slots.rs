//! A variable as a slot, with slots for as many of its parts as are worth showing.

use std::ops::Range;

use stackbook_ir::{Base, Field, Mention, TypeId, Value};
use stackbook_machine::{Fault, Segment, StreamId};
use stackbook_snapshot::{Content, Role, Shape, Slot, caps};
use stackbook_source::ErrorKind;

use super::elements::{self, Array};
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
    /// A whole variable or block, and beside it the place where a faulting access overran it.
    pub(super) fn object(
        &mut self,
        variable: &Variable,
        role: Role,
        reading: Reading,
    ) -> Vec<Slot> {
        let mut slot = self.slot(variable, role, reading);
        let fault = self
            .moment
            .options
            .fault
            .filter(|it| self.overrun_object(it) == Some(variable.address));
        let landing =
            fault.and_then(|it| it.address).filter(|it| !variable.addresses().contains(it));
        let outside = landing.and_then(|address| elements::mark_overrun(&mut slot, address));
        [slot].into_iter().chain(outside).collect()
    }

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
            // Nobody indexes a `FILE`'s name or mode, so each is one text.
            Structure::Elements { .. } if !reading.is_gone && self.is_in_stream(variable) => {
                self.leaves += 1;
                slot.content = Content::Value(self.look.text(variable, caps::VALUE_CHARACTERS));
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
        slot.faulting = self.is_faulting(variable.addresses(), reading);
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
            None if !value.is_initialized() => {
                let is_readable = look.machine.settings.unchecked && variable.size <= 8;
                if is_readable && variable.ty != TypeId::DYNAMIC {
                    slot.stale = look.brief_value(Value::plain(value.bits), shape);
                }
                Content::Uninitialized
            }
            None if (1..=3).contains(&value.bits) && slot.type_name == "FILE *" => {
                Content::Value(StreamId::STANDARD_NAMES[value.bits as usize - 1].into())
            }
            None => Content::Value(look.text(variable, caps::VALUE_CHARACTERS)),
        };
    }

    fn is_in_stream(&self, variable: &Variable) -> bool {
        let blocks = self.look.machine.files().streams().filter_map(|(_, stream)| stream.block);
        let mut blocks = blocks.filter_map(|pointer| self.look.memory().owner(pointer));
        blocks.any(|(_, block)| (block.start..block.end()).contains(&variable.address))
    }

    fn group(
        &mut self,
        variable: &Variable,
        structure: Structure<'_>,
        reading: Reading,
    ) -> Content {
        let look = self.look;
        let inner = Reading { depth: reading.depth + 1, ..reading };
        let array = match structure {
            Structure::Elements { element, stride, count } => {
                Some(Array { whole: variable, element, stride, count })
            }
            _ => None,
        };
        let (shape, role) = match (array, structure) {
            (Some(array), _) => (self.shape_of(array), Role::Element),
            (_, Structure::Fields { is_union: true, .. }) => (Shape::Union, Role::Field),
            _ => (Shape::Struct, Role::Field),
        };
        let slots = match (array, structure) {
            _ if inner.depth > self.detail.depth || self.leaves > self.moment.slots => {
                let fold = self.fold(role, look.part_count(variable) as usize);
                vec![fold.at(variable.address.into(), variable.size.into())]
            }
            (Some(array), _) => self.elements(array, shape, inner),
            (_, Structure::Fields { fields, .. }) => self.fields(variable, fields, inner),
            _ => Vec::new(),
        };
        let summary = if reading.is_gone {
            String::new()
        } else {
            look.text(variable, caps::VALUE_CHARACTERS)
        };
        Content::Group { shape, summary, slots }
    }

    fn fields(&mut self, holder: &Variable, fields: &[Field], reading: Reading) -> Vec<Slot> {
        let fields: Vec<_> = fields.iter().map(|field| self.look.field(holder, field)).collect();
        let mut kept: Vec<_> = (0..fields.len()).collect();
        if kept.len() > self.detail.variables {
            kept.sort_by_cached_key(|&index| self.relevance(fields[index].addresses()));
            kept.truncate(self.detail.variables - 1);
            kept.sort_unstable();
        }
        let (mut slots, mut next, mut end) = (Vec::new(), 0, holder.address);
        for index in kept.into_iter().chain([fields.len()]) {
            let field = fields.get(index);
            let start = field.map_or(holder.end(), |field| field.address);
            let between = match index - next {
                0 => (end < start).then(|| Slot {
                    faulting: self.is_faulting(end..start, reading),
                    ..Slot::new("", Role::Field, Content::Padding)
                }),
                skipped => Some(self.fold(Role::Field, skipped)),
            };
            slots.extend(between.map(|it| it.at(end.into(), start.saturating_sub(end).into())));
            slots.extend(field.map(|field| self.slot(field, Role::Field, reading)));
            (next, end) = (index + 1, end.max(field.map_or(0, Variable::end)));
        }
        slots
    }

    /// Where the object starts that a fault went outside of.
    fn overrun_object(&self, fault: &Fault) -> Option<u32> {
        let (program, machine) = (self.look.program, self.look.machine);
        (fault.diagnostic.kind == ErrorKind::OutOfBounds).then_some(())?;
        if let Some(id) = fault.block {
            return Some(machine.memory.owner(Value::pointer(id, 0))?.1.start);
        }
        // A variable whose address is never taken has no block, but the instruction names it.
        let (frame, mut start) = (machine.frames(program).next()?, None);
        program.op(frame.pc).mentions(program, |mention| {
            if let Mention::Touches(Base::Local(id), _) = mention {
                start = Some(self.look.slot_of_local(frame, id).address);
            }
        });
        start
    }

    /// A dead block and a live one may share an address, and the fault is about one of them.
    fn is_faulting(&self, addresses: Range<u32>, reading: Reading) -> bool {
        self.moment.options.fault.is_some_and(|fault| {
            let block = fault.block.and_then(|id| self.look.memory().block(id));
            fault.address.is_some_and(|address| addresses.contains(&address))
                && block.is_some_and(|block| !block.live) == reading.is_gone
        })
    }
}
