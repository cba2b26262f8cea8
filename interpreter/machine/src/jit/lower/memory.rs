//! Where the machine's bytes are in the host, and which writes can change which of them.

use std::mem::offset_of;

use stackbook_codegen::{Binary, Cell, Location, Type, Val};
use stackbook_ir::{
    BlockId, Growth, Operand, PLAIN, Reg, STATIC_START, Scalar, StaticId, Tag, Value,
};

use super::{FP, Frame, Lowering};
use crate::jit::context::{Context, SEGMENT_SHIFT};
use crate::{Block, Segment};

pub(super) const DATA: usize = 0;
pub(super) const STATE: usize = 1;
const EVERYWHERE: (i64, i64) = (i64::MIN, i64::MAX);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Area {
    /// Slots, from the region's FP.
    Frame,
    Statics,
    Heap,
    /// The stack through a pointer, which can reach only variables whose address is taken.
    Exposed,
    /// Any segment through a pointer.
    Anywhere,
    /// What only the general path changes in the context, and what compiled code keeps there.
    Fixed,
    /// The block table, the allocator's counts and where the heap is, which any helper may change.
    Moving,
    /// Links and notes, which are only written, and the count of the notes.
    Records,
    Notes,
    /// What the latest operation gave.
    Result,
    /// No memory, but the blocks that local variables are known to have, and where pushed arrays end.
    Scoped,
    /// No memory, but what natives that only read were asked and gave.
    Answers,
}

impl Area {
    pub fn holds(self, cell: Cell) -> bool {
        cell.area / 2 == self as u8
    }

    pub fn cell(self, index: Option<Val>, offset: i64, size: u8) -> Cell {
        Cell {
            area: 2 * self as u8,
            index,
            offset,
            size,
            reach: (offset, offset + i64::from(size)),
        }
    }
}

/// A [`Value`] in the IR. Of a narrow one, only the low bytes of the data count, and the state has
/// zeros above its own.
#[derive(Clone, Copy)]
pub(super) struct Datum {
    pub bits: Val,
    pub state: Val,
}

/// Bytes that may be accessed.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub area: Area,
    pub index: Option<Val>,
    pub offset: i64,
    /// The offsets that it stays between, if it has an index.
    pub reach: Option<(i64, i64)>,
    /// The host addresses of its data and its state, less the offset.
    pub bases: [Val; 2],
}

impl Target {
    pub fn at(self, offset: u32) -> Target {
        Target { offset: self.offset + i64::from(offset), ..self }
    }

    fn location(self, plane: usize, size: u8) -> Location {
        let cell = self.area.cell(self.index, self.offset, size);
        let reach =
            if self.index.is_some() { self.reach.unwrap_or(EVERYWHERE) } else { cell.reach };
        let cell = Cell { area: cell.area + plane as u8, reach, ..cell };
        Location { cell, base: self.bases[plane], offset: self.offset as i32 }
    }
}

pub(super) fn low_bytes(bits: u64, size: u8) -> i64 {
    (bits & u64::MAX >> (64 - 8 * size)) as i64
}

pub(super) fn type_of(scalar: Scalar) -> Type {
    match scalar {
        Scalar::F32 => Type::Single,
        Scalar::F64 => Type::Double,
        _ => Type::Integer,
    }
}

pub(super) fn number_of(segment: Segment) -> i64 {
    match segment {
        Segment::Code | Segment::Static => 0,
        Segment::Heap => 2,
        Segment::Stack => 3,
    }
}

/// The context and the block table.
impl Lowering<'_> {
    fn context_location(&mut self, area: Area, offset: usize, size: u8) -> Location {
        let (cell, base) = (area.cell(None, offset as i64, size), self.ir.constant(self.context));
        Location { cell, base, offset: offset as i32 }
    }

    pub(super) fn field(&mut self, offset: usize, size: u8) -> Val {
        let location = self.context_location(Area::Fixed, offset, size);
        self.ir.load_unsigned(location)
    }

    pub(super) fn set_field(&mut self, offset: usize, size: u8, value: Val) {
        let location = self.context_location(Area::Fixed, offset, size);
        self.ir.store(location, value);
    }

    pub(super) fn carried(&mut self, scalar: Scalar) -> Datum {
        let parts = [offset_of!(Context, carried.bits), offset_of!(Context, carried.state)];
        self.value_in_context(Area::Fixed, parts, scalar)
    }

    pub(super) fn result(&mut self, scalar: Scalar) -> Datum {
        let parts = [0, 2].map(|at| offset_of!(Context, result) + at * size_of::<u64>());
        self.value_in_context(Area::Result, parts, scalar)
    }

    fn value_in_context(&mut self, area: Area, parts: [usize; 2], scalar: Scalar) -> Datum {
        let [bits, state] = parts.map(|part| self.context_location(area, part, self.size(scalar)));
        let bits = self.ir.load(bits, type_of(scalar), scalar.is_signed());
        Datum { bits, state: self.ir.load_unsigned(state) }
    }

    pub(super) fn set_carried(&mut self, scalar: Scalar, value: Datum) {
        self.set_field(offset_of!(Context, carried.bits), self.size(scalar), value.bits);
        self.set_field(offset_of!(Context, carried.state), self.size(scalar), value.state);
    }

    /// An unsigned integer at a host address.
    pub(super) fn host_load(&mut self, area: Area, base: Val, offset: usize, size: u8) -> Val {
        let cell = area.cell(Some(base), offset as i64, size);
        self.ir.load_unsigned(Location { cell, base, offset: offset as i32 })
    }

    pub(super) fn host_store(
        &mut self,
        area: Area,
        base: Val,
        offset: usize,
        size: u8,
        value: Val,
    ) {
        let cell = area.cell(Some(base), offset as i64, size);
        self.ir.store(Location { cell, base, offset: offset as i32 }, value);
    }

    /// From one of the context's arrays, for the segment with this number.
    pub(super) fn of_segment(&mut self, array: usize, segment: Val) -> Val {
        match self.ir.known_bits(segment) {
            Some(known) => {
                let area =
                    if known == number_of(Segment::Heap) { Area::Moving } else { Area::Fixed };
                let location = self.context_location(area, array + 8 * (known as usize & 7), 8);
                self.ir.load_unsigned(location)
            }
            None => {
                let row = self.ir.with(Binary::ShiftLeft, segment, 3);
                let row = self.ir.plus(row, self.context);
                self.host_load(Area::Moving, row, array, 8)
            }
        }
    }

    pub(super) fn segment_of(&mut self, address: Val) -> Val {
        self.ir.with(Binary::ShiftRightUnsigned, address, SEGMENT_SHIFT.into())
    }

    /// The host addresses of an address's data and state.
    pub(super) fn bases(&mut self, segment: Val, address: Val) -> [Val; 2] {
        [offset_of!(Context, planes), offset_of!(Context, planes) + size_of::<[i64; 8]>()].map(
            |array| {
                let plane = self.of_segment(array, segment);
                self.ir.binary(Binary::Add, plane, address)
            },
        )
    }

    pub(super) fn bases_in(&mut self, segment: Segment, address: Val) -> [Val; 2] {
        let segment = self.ir.constant(number_of(segment));
        self.bases(segment, address)
    }

    /// The host address of the table entry that a state names. It may be unused, or dead.
    pub(super) fn entry(&mut self, state: Val) -> Val {
        let biased = self.ir.extend(state, 4, false);
        let index = self.ir.plus(biased, -i64::from(BlockId::BIAS));
        self.entry_at(index)
    }

    pub(super) fn entry_at(&mut self, index: Val) -> Val {
        let length = self.context_location(Area::Moving, offset_of!(Context, table_length), 8);
        let length = self.ir.load_unsigned(length);
        let is_within = self.ir.binary(Binary::Below, index, length);
        self.ir.guard(is_within);
        self.address_of_entry(index)
    }

    pub(super) fn address_of_entry(&mut self, index: Val) -> Val {
        let table = self.context_location(Area::Moving, offset_of!(Context, table), 8);
        let table = self.ir.load_unsigned(table);
        let offset = self.ir.with(Binary::Multiply, index, size_of::<Block>() as i64);
        self.ir.binary(Binary::Add, table, offset)
    }

    pub(super) fn of_block(&mut self, entry: Val, field: usize, size: u8) -> Val {
        self.host_load(Area::Moving, entry, field, size)
    }

    /// The state of a pointer into a block, made from that of the same value with no block.
    pub(super) fn within(&mut self, block: Val, state: u64, size: u8) -> Val {
        self.ir.plus(block, low_bytes(Value { bits: 0, state }.within(BlockId(0)).state, size))
    }

    /// `None` if it has not been loaded.
    pub(super) fn block_of_static(&mut self, id: StaticId) -> Option<Val> {
        self.machine.memory.static_blocks.get(id.0 as usize)?;
        let blocks = self.field(offset_of!(Context, static_blocks), 8);
        Some(self.host_load(Area::Fixed, blocks, id.0 as usize * size_of::<BlockId>(), 4))
    }
}

/// The program's memory.
impl Lowering<'_> {
    pub(super) fn slot(&mut self, offset: i32) -> Target {
        let offset = i64::from(self.frame().offset) + i64::from(offset);
        let base = self.frame().base;
        let bases = self.bases_in(Segment::Stack, base);
        Target {
            area: Area::Frame,
            index: (base != FP).then_some(base),
            offset,
            reach: None,
            bases,
        }
    }

    /// `None` if it has not been loaded.
    pub(super) fn static_target(&mut self, id: StaticId) -> Option<Target> {
        self.machine.memory.static_blocks.get(id.0 as usize)?;
        let offset = (self.program.static_(id).address - STATIC_START).into();
        let bases = self.machine.memory.statics.host_addresses().map(|it| self.ir.constant(it));
        Some(Target { area: Area::Statics, index: None, offset, reach: None, bases })
    }

    pub(super) fn read_state(&mut self, from: Target, size: u8) -> Val {
        self.ir.load_unsigned(from.location(STATE, size))
    }

    /// It may be of any type. `scalar` is what it is likely to be used as.
    pub(super) fn read_bits(&mut self, from: Target, size: u8, scalar: Scalar) -> Val {
        self.ir.load(from.location(DATA, size), type_of(scalar), scalar.is_signed())
    }

    /// What to load a value as, given its state.
    pub(super) fn likely(&self, scalar: Scalar, state: Val) -> Scalar {
        let is_float = self.ir.known_bits(state) == Some(Tag::Float.state() as i64);
        if scalar == Scalar::Dynamic && is_float { Scalar::F64 } else { scalar }
    }

    pub(super) fn read(&mut self, from: Target, scalar: Scalar) -> Datum {
        let state = self.read_state(from, self.size(scalar));
        Datum { bits: self.read_bits(from, self.size(scalar), self.likely(scalar, state)), state }
    }

    pub(super) fn write(&mut self, to: Target, size: u8, value: Datum) {
        self.write_plane(to, DATA, size, value.bits);
        self.write_plane(to, STATE, size, value.state);
    }

    pub(super) fn write_plane(&mut self, to: Target, plane: usize, size: u8, value: Val) {
        let location = to.location(plane, size);
        self.forget_aliases(to.area, location.cell);
        self.ir.store(location, value);
    }

    /// Before more bytes are written than a cell can have.
    pub(super) fn forget_stretch(&mut self, to: Target, plane: usize, size: u32) {
        let first = to.location(plane, 0).cell;
        let reach =
            if to.index.is_some() { first.reach } else { (to.offset, to.offset + i64::from(size)) };
        self.forget_aliases(to.area, Cell { reach, ..first });
        self.ir.forget(|cell| cell.area == first.area && overlap(cell.reach, reach));
    }

    /// Forgets all that a pointer can reach.
    pub(super) fn forget_reachable(&mut self) {
        self.forget_aliases(Area::Anywhere, Area::Anywhere.cell(None, 0, 0));
        self.ir.forget(|cell| Area::Anywhere.holds(cell));
    }

    fn forget_aliases(&mut self, area: Area, written: Cell) {
        use Area::*;
        let is_exposed = |cell: Cell| is_exposed(&self.frames, cell);
        let others: &[Area] = match area {
            Frame if is_exposed(written) => &[Exposed, Anywhere],
            Statics | Heap => &[Anywhere],
            Exposed => &[Frame, Anywhere],
            Anywhere => &[Frame, Statics, Heap, Exposed],
            Frame | Fixed | Moving | Records | Notes | Result | Scoped | Answers => return,
        };
        self.ir.forget(|cell| {
            let is_other = others.iter().any(|other| other.holds(cell));
            Answers.holds(cell) || (is_other && (!Frame.holds(cell) || is_exposed(cell)))
        });
    }

    /// After a call whose frame started at this offset from the region's FP.
    pub(super) fn forget_for_call(&mut self, origin: i64) {
        let is_callers = |cell: Cell| match self.program.layout.growth {
            Growth::Down => cell.reach.0 >= origin,
            _ => cell.reach.1 <= origin,
        };
        self.ir.forget(|cell| {
            let is_safe =
                Area::Frame.holds(cell) && is_callers(cell) && !is_exposed(&self.frames, cell);
            !is_safe && !Area::Scoped.holds(cell)
        });
        self.ir.forget_variables(|cell| Area::Frame.holds(cell));
    }

    pub(super) fn plain(&mut self, bits: Val, size: u8) -> Datum {
        Datum { bits, state: self.ir.constant(low_bytes(PLAIN, size)) }
    }

    /// As the general path holds a value of this size.
    pub(super) fn padded(&mut self, Datum { bits, state }: Datum, size: u8) -> Datum {
        let bits = if size < 8 { self.ir.extend(bits, size, false) } else { bits };
        Datum {
            bits,
            state: self.ir.with(Binary::Or, state, PLAIN as i64 & !low_bytes(u64::MAX, size)),
        }
    }

    pub(super) fn tagged(&mut self, tag: Tag, bits: Val) -> Datum {
        Datum { bits, state: self.ir.constant(tag.state() as i64) }
    }

    pub(super) fn state(&mut self, operand: Operand, scalar: Scalar) -> Val {
        match operand {
            Operand::Const(value) => self.ir.constant(low_bytes(value.state, self.size(scalar))),
            Operand::Reg(reg) => {
                let slot = self.slot(reg.0);
                self.read_state(slot, self.size(scalar))
            }
        }
    }

    fn bits(&mut self, operand: Operand, scalar: Scalar) -> Val {
        match operand {
            Operand::Const(value) => {
                let bits = self.ir.constant(value.bits as i64);
                self.ir.reinterpret(bits, type_of(scalar))
            }
            Operand::Reg(reg) => {
                let slot = self.slot(reg.0);
                self.read_bits(slot, self.size(scalar), scalar)
            }
        }
    }

    pub(super) fn operand(&mut self, operand: Operand, scalar: Scalar) -> Datum {
        let state = self.state(operand, scalar);
        Datum { bits: self.bits(operand, self.likely(scalar, state)), state }
    }

    /// As [`Scalar::extend`] gives it.
    pub(super) fn integer(&mut self, operand: Operand, scalar: Scalar) -> Val {
        let bits = self.bits(operand, scalar);
        self.ir.extend(bits, self.size(scalar), scalar.is_signed())
    }

    pub(super) fn float(&mut self, operand: Operand, scalar: Scalar) -> Val {
        let bits = self.bits(operand, scalar);
        self.ir.reinterpret(bits, type_of(scalar))
    }

    pub(super) fn set(&mut self, slot: Reg, scalar: Scalar, value: Datum) {
        let slot = self.slot(slot.0);
        self.write(slot, self.size(scalar), value);
    }
}

/// Whether a pointer may reach a slot.
fn is_exposed(frames: &[Frame], slot: Cell) -> bool {
    frames.iter().filter(|frame| frame.function.frame.has_blocks).any(|frame| {
        frame.function.locals.iter().filter(|local| local.address_taken).any(|local| {
            let start = i64::from(frame.offset) + i64::from(local.offset);
            overlap(slot.reach, (start, start + i64::from(local.size)))
        })
    })
}

fn overlap(a: (i64, i64), b: (i64, i64)) -> bool {
    a.0 < b.1 && b.0 < a.1
}
