//! Mini's records, arrays, cells and closures: making them, and finding their parts.

use std::mem::offset_of;

use stackbook_codegen::{Binary, Val};
use stackbook_ir::{Base, BlockId, Op, Program, Reg, Scalar, Tag, TypeId, Value};

use super::Lowering;
use super::memory::{Area, Datum, Target, number_of};
use super::places::Displacement;
use super::stretches::LONGEST_SHORT;
use crate::jit::Subject;
use crate::jit::cases::Case;
use crate::jit::context::Context;
use crate::jit::helpers::MakeBlanks;
use crate::memory::{Counts, blanks_for};
use crate::{Block, BlockKind, Segment};

impl Lowering<'_> {
    /// A value that has this tag and names a block, and that block's entry. One guard checks both.
    pub(super) fn pointer_with(&mut self, reg: Reg, tag: Tag) -> (Datum, Val) {
        let pointer = self.pointer(reg, Scalar::Dynamic);
        let first = Value::tagged(tag, 0).within(BlockId(0)).state;
        let index = self.ir.with(Binary::Subtract, pointer.state, first as i64);
        (pointer, self.entry_at(index))
    }

    /// The object that a field or an element is open in, which is in the heap, with its entry.
    pub(super) fn part(&mut self, base: Base, case: Case) -> Option<(Datum, Val, Displacement)> {
        let (object, entry, displacement) = match (base, case) {
            (Base::Field(record, _), Case::Field { offset, first, types }) => {
                let (record, entry) = self.pointer_with(record, Tag::Record);
                self.guard_record(entry, first, types, offset);
                (record, entry, Displacement::fixed(offset.into()))
            }
            (Base::Element(array, index), Case::Array) => {
                let ((array, entry), index) =
                    (self.pointer_with(array, Tag::Array), self.dynamic_integer(index));
                let open = self.of_block(entry, offset_of!(Block, open), 4);
                let count = self.ir.with(Binary::ShiftRightUnsigned, open, 3);
                let is_within = self.ir.binary(Binary::Below, index, count);
                self.ir.guard(is_within);
                let start = self.of_block(entry, offset_of!(Block, start), 4);
                let segment = self.segment_of(start);
                self.ir.guard_that(segment, Binary::Equal, number_of(Segment::Heap));
                let index = Some(self.ir.with(Binary::Multiply, index, 8));
                (array, entry, Displacement { index, offset: 0, grain: 8, element: None })
            }
            _ => return None,
        };
        let start = self.of_block(entry, offset_of!(Block, start), 4);
        let is_at_start = self.ir.binary(Binary::Equal, object.bits, start);
        self.ir.guard(is_at_start);
        Some((object, entry, displacement))
    }

    /// That an entry is of one of these types, which only records have, and open at an offset.
    fn guard_record(&mut self, entry: Val, first: TypeId, types: u64, offset: u32) {
        if types.is_power_of_two() {
            const { assert!(offset_of!(Block, ty) == offset_of!(Block, open) + 4) };
            let only = TypeId(first.0 + types.ilog2());
            let both = self.of_block(entry, offset_of!(Block, open), 8);
            let whole = i64::from(only.0) << 32 | i64::from(self.program.ty(only).size);
            return self.ir.guard_that(both, Binary::Equal, whole);
        }
        let [found, open] = [offset_of!(Block, ty), offset_of!(Block, open)]
            .map(|field| self.of_block(entry, field, 4));
        let place = self.ir.with(Binary::Subtract, found, first.0.into());
        self.ir.guard_that(place, Binary::Below, u64::BITS.into());
        let types = self.ir.constant(types as i64);
        let types = self.ir.binary(Binary::ShiftRightUnsigned, types, place);
        let is_among = self.ir.with(Binary::And, types, 1);
        self.ir.guard(is_among);
        let is_short = self.ir.with(Binary::Less, open, i64::from(offset) + 8);
        self.ir.escape_if(is_short, true);
    }

    pub(super) fn new_object(&mut self, op: &Op) -> Option<()> {
        let any = TypeId::DYNAMIC;
        let (kind, tag, ty, dst, values) = match *op {
            Op::NewRecord { dst, ty, ref values } => {
                (BlockKind::Record, Tag::Record, ty, dst, &values[..])
            }
            Op::NewArray { dst, ref values } => {
                (BlockKind::Array, Tag::Array, any, dst, &values[..])
            }
            Op::NewCell { dst, ref value, .. } => {
                (BlockKind::Cell, Tag::Pointer, any, dst, std::slice::from_ref(value))
            }
            Op::NewClosure { dst, ref captures, .. } => {
                (BlockKind::Closure, Tag::Procedure, any, dst, &captures[..])
            }
            _ => return None,
        };
        let size = 8 * values.len() as u32;
        ((1..=LONGEST_SHORT).contains(&size) && !self.frame().function.built_in).then_some(())?;
        if let Subject::Writes { .. } = self.subject {
            let one = self.ir.constant(1);
            self.leave_if_counting_last(one);
        }
        let (block, start) = self.fill_in_blank(kind, ty, size)?;
        self.is_watched_write = self.is_watched(start, size);
        let object = self.in_heap(start);
        for (&value, offset) in values.iter().zip((0..).step_by(8)) {
            let value = self.operand(value, Scalar::Dynamic);
            self.write(object.at(offset), 8, value);
        }
        let bits = match *op {
            Op::NewClosure { function, .. } => self
                .ir
                .constant(Program::address_of(self.program.function(function).code.start).into()),
            _ => start,
        };
        let state = self.within(block, tag.state(), 8);
        self.set(dst, Scalar::Dynamic, Datum { bits, state });
        Some(())
    }

    pub(super) fn in_heap(&mut self, address: Val) -> Target {
        let bases = self.bases_in(Segment::Heap, address);
        Target { area: Area::Heap, index: Some(address), offset: 0, reach: None, bases }
    }

    /// As [`crate::Memory::fill_in_blank`], having made some if there is none.
    pub(super) fn fill_in_blank(
        &mut self,
        kind: BlockKind,
        ty: TypeId,
        size: u32,
    ) -> Option<(Val, Val)> {
        let (list, room) = blanks_for(size.into())?;
        let (counts, head) = (
            self.field(offset_of!(Context, counts), 8),
            offset_of!(Counts, blanks) + list * size_of::<u32>(),
        );
        let first = self.host_load(Area::Moving, counts, head, 4);
        let has_one = self.ir.with(Binary::NotEqual, first, 0);
        let ready = self.ir.branch(has_one, true, 0);
        let made = self.help_with::<MakeBlanks>(size.into());
        self.leave_if_failed(made);
        self.ir.join(ready.into_iter().collect());

        let first = self.host_load(Area::Moving, counts, head, 4);
        let block = self.ir.plus(first, -1);
        let entry = self.address_of_entry(block);
        let [start, next] = [offset_of!(Block, start), offset_of!(Block, number)]
            .map(|field| self.of_block(entry, field, 4));
        self.host_store(Area::Moving, counts, head, 4, next);
        let mut count = |field, more: u32| {
            let old = self.host_load(Area::Moving, counts, field, 4);
            let new = self.ir.plus(old, more.into());
            self.host_store(Area::Moving, counts, field, 4, new);
            new
        };
        count(offset_of!(Counts, live_bytes), room);
        let label = if kind == BlockKind::Text {
            self.ir.constant(0)
        } else {
            count(offset_of!(Counts, live_labelled), 1);
            count(offset_of!(Counts, last_label), 1)
        };
        self.host_store(Area::Moving, entry, offset_of!(Block, number), 4, label);
        for (field, bytes, value) in [
            (offset_of!(Block, open), 4, size),
            (offset_of!(Block, size), 4, size),
            (offset_of!(Block, ty), 4, ty.0),
            (offset_of!(Block, born), 4, self.pc),
            (offset_of!(Block, kind), 1, kind as u32),
            (offset_of!(Block, live), 1, 1),
        ] {
            let value = self.ir.constant(value.into());
            self.host_store(Area::Moving, entry, field, bytes, value);
        }
        Some((block, start))
    }
}
