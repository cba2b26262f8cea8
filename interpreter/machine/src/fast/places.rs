//! Moves, and memory through statically typed places.
//!
//! A load writes slot `dst` and a store reads it. `a` is the pointer, `b` the index, `tag` the
//! index's size, `k` its largest value, `x` its stride and `y` the offset or address. A load with
//! `flag` set takes bytes whether they are set or not.

use super::instruction::Slot;
use super::raw::Core;
use crate::memory::Access;
use stackbook_ir::{LocalId, PLAIN, TypeId, Value};

use crate::{BlockKind, Segment};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Static,
    StaticAt,
    FrameAt,
    Pointer,
    PointerAt,
    /// `PointerAt` with a four-byte index, no largest value, and the size as its stride.
    Element,
}

#[inline(always)]
pub(super) fn shift(m: &mut Core<'_>, size: usize, must_be_set: bool) -> Option<()> {
    let value = m.get(m.now().a, size);
    (!must_be_set || is_set(m, value, size)).then_some(())?;
    m.set(m.now().dst, size, value);
    m.next()
}

/// Narrow values are nearly always plain, which is quicker to see.
#[inline(always)]
fn is_set(m: &Core<'_>, value: Value, size: usize) -> bool {
    if size < 8 && m.patiently().is_none() {
        value.state as u32 == PLAIN as u32
    } else if m.is_wary() {
        value.state == PLAIN
    } else {
        value.is_initialized()
    }
}

/// The constant `k`, whose last state byte is `tag`.
#[inline(always)]
pub(super) fn constant_of(m: &Core<'_>) -> Value {
    Value::plain(m.now().k).with_last_state(m.now().tag)
}

#[inline(always)]
pub(super) fn constant(m: &mut Core<'_>, size: usize) -> Option<()> {
    m.set(m.now().dst, size, constant_of(m));
    m.next()
}

/// `x` bytes at `y` from FP.
#[inline(always)]
pub(super) fn forget_frame(m: &mut Core<'_>) -> Option<()> {
    let (address, size) = (m.fp().wrapping_add(m.now().y), m.now().x);
    m.with_machine(|machine| machine.memory.forget(address, size));
    m.next()
}

/// All eight bytes are noted, and whoever reads them knows how many belong to the parameter.
#[inline(always)]
pub(super) fn note_argument(m: &mut Core<'_>) -> Option<()> {
    let (address, value) = (m.fp().wrapping_add_signed(m.now().a.0), m.get(m.now().a, 8));
    m.with_machine(|machine| machine.note_argument(address, value));
    m.next()
}

#[inline(always)]
fn index(m: &Core<'_>, slot: Slot, is_wide: bool) -> u64 {
    if is_wide { m.bits(slot, 8) } else { m.bits(slot, 4) as i32 as u64 }
}

#[inline(always)]
fn scaled_index(m: &Core<'_>) -> Option<u64> {
    let now = m.now();
    let index = index(m, now.b, now.tag == 8);
    (index <= now.k).then(|| index.wrapping_mul(now.x as i32 as u64))
}

#[inline(always)]
fn address(m: &Core<'_>, mode: Mode, size: usize, access: Access) -> Option<u32> {
    let now = m.now();
    let scaled = match mode {
        Mode::Static | Mode::Pointer => 0,
        Mode::Element => index(m, now.b, false).wrapping_mul(size as u64),
        _ => scaled_index(m)?,
    };
    match mode {
        Mode::Static | Mode::StaticAt => Some(now.y.wrapping_add(scaled as u32)),
        Mode::FrameAt => Some(m.fp().wrapping_add(now.y).wrapping_add(scaled as u32)),
        Mode::Pointer | Mode::PointerAt | Mode::Element => {
            let pointer = m.get(now.a, 8).offset(now.y as i32 as i64).offset(scaled as i64);
            allowed(m, pointer, size, access)
        }
    }
}

#[inline(always)]
pub(super) fn allowed(m: &Core<'_>, pointer: Value, size: usize, access: Access) -> Option<u32> {
    let blocks = &m.machine().memory.blocks;
    let is_allowed = match m.patiently() {
        None => blocks.plainly_allows(pointer, size as u32, access),
        Some(()) => blocks.room(pointer, access) >= size as u32,
    };
    is_allowed.then_some(pointer.bits as u32)
}

#[inline(always)]
fn segment(mode: Mode, address: u32) -> Segment {
    match mode {
        Mode::Static | Mode::StaticAt => Segment::Static,
        Mode::FrameAt => Segment::Stack,
        Mode::Pointer | Mode::PointerAt | Mode::Element => Segment::of(address),
    }
}

#[inline(always)]
pub(super) fn load(m: &mut Core<'_>, mode: Mode, size: usize) -> Option<()> {
    let address = address(m, mode, size, Access::Read)?;
    let value = m.machine().memory.planes_of(segment(mode, address)).value(address, size)?;
    let is_aligned = matches!(mode, Mode::Static | Mode::StaticAt | Mode::FrameAt)
        || (address as usize).is_multiple_of(size);
    (is_aligned && is_set(m, value, size) || m.patiently().is_some() && m.now().flag)
        .then_some(())?;
    m.set(m.now().dst, size, value);
    m.next()
}

#[inline(always)]
pub(super) fn store(m: &mut Core<'_>, mode: Mode, size: usize) -> Option<()> {
    let address = address(m, mode, size, Access::Write)?;
    write(m, segment(mode, address), address, size, m.get(m.now().dst, size))?;
    m.next()
}

#[inline(always)]
pub(super) fn write(
    m: &mut Core<'_>,
    segment: Segment,
    address: u32,
    size: usize,
    value: Value,
) -> Option<()> {
    m.with_machine(|machine| machine.memory.planes_of_mut(segment).overwrite(address, size, value))
}

/// Two indices as one of stride 1. The first is `a`, wide if `flag`, at most `z` and of stride `y`.
#[inline(always)]
pub(super) fn flatten(m: &mut Core<'_>) -> Option<()> {
    let now = m.now();
    let first = index(m, now.a, now.flag);
    (first <= now.z.into()).then_some(())?;
    let total = (first * u64::from(now.y)).wrapping_add(scaled_index(m)?);
    m.set(now.dst, 8, Value::plain(total));
    m.next()
}

#[inline(always)]
pub(super) fn offset(m: &mut Core<'_>, is_indexed: bool) -> Option<()> {
    let now = m.now();
    let scaled = if is_indexed { scaled_index(m)? } else { 0 };
    m.set(now.dst, 8, m.get(now.a, 8).offset(now.y as i32 as i64).offset(scaled as i64));
    m.next()
}

/// Static `x`, with `k` as the data and `tag` as the last state byte.
#[inline(always)]
pub(super) fn address_of_static(m: &mut Core<'_>) -> Option<()> {
    let block = *m.machine().memory.static_blocks.get(m.now().x as usize)?;
    m.set(m.now().dst, 8, constant_of(m).within(block));
    m.next()
}

/// Local `x` at `y` from FP, taken by the instruction `z`, with `tag` as the last state byte.
#[inline(always)]
pub(super) fn address_of_local(m: &mut Core<'_>) -> Option<()> {
    let (now, program) = (m.now(), m.program());
    let pointer = match m.machine().block_of_local(LocalId(now.x)) {
        Some(block) => Value::pointer(block, m.fp().wrapping_add(now.y)),
        None => adding_a_block(m, |machine| machine.pointer_to_local(program, LocalId(now.x)))?,
    };
    m.set(now.dst, 8, pointer.with_last_state(now.tag));
    m.next()
}

/// To type `x`, by the instruction `z`.
#[inline(always)]
pub(super) fn narrow(m: &mut Core<'_>) -> Option<()> {
    let (now, program, pointer) = (m.now(), m.program(), m.get(m.now().a, 8));
    let narrowed = adding_a_block(m, |machine| machine.narrow(program, pointer, TypeId(now.x)))?;
    m.set(now.dst, 8, narrowed);
    m.next()
}

#[inline(always)]
fn adding_a_block(
    m: &mut Core<'_>,
    add: impl FnOnce(&mut crate::Machine) -> Value,
) -> Option<Value> {
    m.patiently().filter(|()| !m.machine().is_recycling_due())?;
    Some(at_instruction(m, add))
}

/// Runs part of the general path, as the instruction `z`.
#[inline(always)]
fn at_instruction<T>(m: &mut Core<'_>, action: impl FnOnce(&mut crate::Machine) -> T) -> T {
    let pc = m.now().z;
    m.with_machine(|machine| {
        machine.registers.pc = pc;
        action(machine)
    })
}

#[inline(always)]
pub(super) fn adopt(m: &mut Core<'_>) -> Option<()> {
    let (now, program, mut pointer) = (m.now(), m.program(), m.get(m.now().a, 8));
    let block = m.machine().memory.blocks.table.get(pointer.table_index());
    if block.is_some_and(|block| block.ty == TypeId::UNKNOWN || block.kind == BlockKind::View) {
        m.patiently()?;
        pointer = m.with_machine(|machine| machine.adopt(program, pointer, TypeId(now.x)));
    }
    m.set(now.dst, 8, pointer);
    m.next()
}

/// All of the frame's blocks if `flag`, and otherwise those that the instruction `z` ends.
#[inline(always)]
pub(super) fn end_blocks(m: &mut Core<'_>) -> Option<()> {
    let (now, program) = (m.now(), m.program());
    at_instruction(m, |machine| machine.end_scope(program, (!now.flag).then_some(now.z + 1)));
    m.next()
}
