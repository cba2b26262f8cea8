//! From a place to bytes that may be accessed, under guards that imply all that
//! [`crate::Machine::resolve`] checks.

use std::mem::offset_of;

use stackbook_codegen::{Binary, Val};
use stackbook_ir::{Base, Count, Place, Reg, STATIC_START, Scalar, StaticRole, Tag};

use super::Lowering;
use super::memory::{Area, Datum, Target, number_of};
use crate::jit::cases::Case;
use crate::jit::context::Context;
use crate::jit::profile::Reach;
use crate::jit::{Subject, Tally};
use crate::memory::{Access, PAGE};
use crate::{Block, BlockKind, Segment};

/// A larger offset counts as part of the index, so that a base stays near what it reaches.
const LARGEST_OFFSET: i64 = (1 << 15) - 1;

/// `index + offset` bytes.
#[derive(Clone, Copy)]
pub(super) struct Displacement {
    pub index: Option<Val>,
    pub offset: i64,
    /// Every power of two that divides this divides the displacement.
    pub grain: i64,
    /// The element of an array that it is in, where no type says how many there are.
    pub element: Option<Element>,
}

#[derive(Clone, Copy)]
pub(super) struct Element {
    number: Val,
    stride: u32,
    /// The most that the other indices and the offset add.
    furthest: i64,
}

impl Displacement {
    pub fn fixed(offset: i64) -> Displacement {
        Displacement { index: None, offset, grain: offset, element: None }
    }
}

/// One access through a pointer.
#[derive(Clone, Copy)]
struct Request {
    size: u32,
    access: Access,
    /// What the address should be a multiple of.
    alignment: u32,
    reach: Reach,
}

impl Lowering<'_> {
    /// `is_aligned` is for an instruction that warns of an address that is not.
    pub(super) fn resolve(
        &mut self,
        place: &Place,
        size: u32,
        access: Access,
        is_aligned: bool,
        case: Case,
    ) -> Option<Target> {
        let displacement = self.displacement(place, true);
        let reach = self.seen.reach[usize::from(access == Access::Write)];
        let request = Request { size, access, alignment: 1, reach };
        match place.base {
            Base::Argument(reg) => {
                let slot = self.slot(reg.0);
                Some(self.inside(slot, size, displacement, size))
            }
            Base::Local(id) => {
                let local = self.frame().function.local(id);
                let slot = self.slot(local.offset);
                Some(self.inside(slot, local.size, displacement, size))
            }
            Base::Static(id) | Base::Guarded(id) => {
                let variable = self.program.static_(id);
                let whole = self.static_target(id)?;
                if matches!(place.base, Base::Guarded(_)) || variable.role == StaticRole::Literal {
                    let block = self.block_of_static(id)?;
                    let entry = self.entry_at(block);
                    let open = self.of_block(entry, offset_of!(Block, open), 4);
                    self.ir.guard_that(open, Binary::Equal, variable.size.into());
                    self.guard_access(entry, access);
                }
                let target = self.inside(whole, variable.size, displacement, size);
                if access == Access::Write {
                    let address = self.displaced(displacement, variable.address.into());
                    let is_in_page =
                        (displacement.grain | i64::from(variable.address)) % i64::from(size) == 0;
                    let segment = self.ir.constant(number_of(Segment::Static));
                    self.guard_saved(segment, address, size, is_in_page);
                    self.watch_write(address, size);
                }
                Some(target)
            }
            Base::Pointer(reg) => {
                let is_aligned = is_aligned && !place.is_packed;
                let alignment = if is_aligned { self.program.layout.align_of(size) } else { 1 };
                let pointer = self.pointer(reg, Scalar::Pointer);
                let entry = self.entry(pointer.state);
                Some(self.through(pointer, entry, displacement, Request { alignment, ..request }))
            }
            Base::Referent(reg) => {
                let (pointer, entry) = self.pointer_with(reg, Tag::Pointer);
                Some(self.through(pointer, entry, displacement, request))
            }
            Base::Field(..) | Base::Element(..) => {
                (size == 8).then_some(())?;
                let (object, entry, displacement) = self.part(place.base, case)?;
                self.guard_access(entry, access);
                let (start, heap) = (object.bits, self.ir.constant(number_of(Segment::Heap)));
                Some(self.reached(start, start, heap, displacement, request, true))
            }
        }
    }

    pub(super) fn pointer(&mut self, reg: Reg, scalar: Scalar) -> Datum {
        Datum { bits: self.integer(reg.into(), scalar), state: self.state(reg.into(), scalar) }
    }

    pub(super) fn displacement(&mut self, place: &Place, is_checked: bool) -> Displacement {
        let mut total = Displacement::fixed(place.offset.into());
        for (position, index) in place.indices.iter().enumerate() {
            // An unsigned index as wide as a pointer may stand for a negative one.
            let wraps = self.word() == 4 && index.scalar == Scalar::U32;
            let value = self.integer(index.value, if wraps { Scalar::I32 } else { index.scalar });
            if let Some(count) = index.count.filter(|_| is_checked) {
                let count = match count {
                    Count::Fixed(count) => self.ir.constant(count.into()),
                    Count::Variable(reg) => self.integer(reg.into(), Scalar::U32),
                };
                let is_within = self.ir.binary(Binary::Below, value, count);
                self.ir.guard(is_within);
            }
            let scaled = self.ir.with(Binary::Multiply, value, index.stride.into());
            total.element = match (total.element, self.ir.limits(scaled)) {
                _ if position == 0 && place.offset >= 0 => {
                    Some(Element { number: value, stride: index.stride, furthest: total.offset })
                }
                (Some(it), (0.., most)) => {
                    Some(Element { furthest: it.furthest.saturating_add(most), ..it })
                }
                _ => None,
            };
            total.grain |= i64::from(index.stride);
            total.index =
                Some(total.index.map_or(scaled, |sum| self.ir.binary(Binary::Add, sum, scaled)));
        }
        if let Some(known) = total.index.and_then(|index| self.ir.known_bits(index)) {
            total = Displacement::fixed(total.offset.wrapping_add(known));
        }
        if !(0..=LARGEST_OFFSET).contains(&total.offset) {
            (total.index, total.offset) = (Some(self.displaced(total, 0)), 0);
        }
        total
    }

    pub(super) fn displaced(&mut self, displacement: Displacement, from: i64) -> Val {
        let index = displacement.index.unwrap_or_else(|| self.ir.constant(0));
        self.ir.plus(index, displacement.offset.wrapping_add(from))
    }

    /// A part of a variable that is `length` bytes long.
    fn inside(
        &mut self,
        whole: Target,
        length: u32,
        displacement: Displacement,
        size: u32,
    ) -> Target {
        let (total, starts) = (self.displaced(displacement, 0), (length + 1).saturating_sub(size));
        self.ir.guard_that(total, Binary::Below, starts.into());
        let Some(index) = displacement.index else { return whole.at(displacement.offset as u32) };
        Target {
            index: Some(index),
            reach: Some((whole.offset, whole.offset + i64::from(length))),
            bases: whole.bases.map(|base| self.ir.binary(Binary::Add, base, index)),
            ..whole.at(displacement.offset as u32)
        }
    }

    fn through(
        &mut self,
        pointer: Datum,
        entry: Val,
        displacement: Displacement,
        request: Request,
    ) -> Target {
        let Request { size, access, alignment, reach } = request;
        let start = self.of_block(entry, offset_of!(Block, start), 4);
        let (open, owner) = match reach.has(Reach::VIEW) {
            true => self.open_in_view(entry),
            false => (self.of_block(entry, offset_of!(Block, open), 4), entry),
        };
        self.guard_access(owner, access);

        let mut from_start = self.displaced(displacement, 0);
        let is_interior = reach.has(Reach::INTERIOR) || reach.has(Reach::VIEW);
        if is_interior {
            let inwards = self.ir.binary(Binary::Subtract, pointer.bits, start);
            // Adding to `NULL` must not make a pointer to some unlucky object.
            if self.ir.limits(from_start).1 >= STATIC_START.into() {
                self.ir.guard_that(pointer.bits, Binary::NotEqual, 0);
            }
            from_start = self.ir.binary(Binary::Add, inwards, from_start);
        } else {
            let is_at_start = self.ir.binary(Binary::Equal, pointer.bits, start);
            self.ir.guard(is_at_start);
        }
        self.guard_within(open, from_start, size, displacement.element.filter(|_| !is_interior));

        // From the start of a block, only the displacement need be aligned.
        let is_coarse = displacement.grain % i64::from(alignment) == 0;
        let total = if is_coarse { self.ir.constant(0) } else { self.displaced(displacement, 0) };
        let suspect =
            if is_interior { self.ir.binary(Binary::Add, pointer.bits, total) } else { total };
        let remainder = self.ir.with(Binary::And, suspect, i64::from(alignment) - 1);
        self.ir.guard_that(remainder, Binary::Equal, 0);

        let (guess, segment) = (reach.only_segment(), self.segment_of(start));
        guess.inspect(|&guess| self.ir.guard_that(segment, Binary::Equal, number_of(guess)));
        let is_in_page = alignment == size && (is_interior || guess == Some(Segment::Heap));
        self.reached(pointer.bits, start, segment, displacement, request, is_in_page)
    }

    /// That `size` bytes lie among the `open` ones of a block, whose first element has the number 0.
    fn guard_within(&mut self, open: Val, from_start: Val, size: u32, element: Option<Element>) {
        let holds_all = |it: &Element| {
            it.stride.is_power_of_two() && it.furthest <= i64::from(it.stride) - i64::from(size)
        };
        let is_within = if let Some(Element { number, stride, .. }) = element.filter(holds_all) {
            // This serves for each of its members, and bounds the index for what follows.
            let count = self.ir.with(Binary::DivideUnsigned, open, stride.into());
            self.ir.binary(Binary::Below, number, count)
        } else if size == 1 {
            self.ir.binary(Binary::Below, from_start, open)
        } else {
            // The first is all that a fixed offset needs, and it implies those of earlier members.
            let least = self.ir.known_bits(from_start).map_or(0, |it| it.clamp(0, 1 << 32));
            let is_short = self.ir.with(Binary::Less, open, least + i64::from(size));
            self.ir.escape_if(is_short, true);
            let last = self.ir.plus(open, -i64::from(size));
            self.ir.binary(Binary::BelowOrEqual, from_start, last)
        };
        self.ir.guard(is_within);
    }

    /// The bytes that are open through an entry that may be a view, and the entry of the whole object.
    fn open_in_view(&mut self, entry: Val) -> (Val, Val) {
        let kind = self.of_block(entry, offset_of!(Block, kind), 1);
        let is_view = self.ir.with(Binary::Equal, kind, BlockKind::View as i64);
        let [number, size, open] =
            [offset_of!(Block, number), offset_of!(Block, size), offset_of!(Block, open)]
                .map(|field| self.of_block(entry, field, 4));
        let first = self.ir.constant(0);
        let index = self.ir.select(is_view, number, first);
        let owner = self.entry_at(index);
        let owner = self.ir.select(is_view, owner, entry);
        let is_live = self.of_block(owner, offset_of!(Block, live), 1);
        self.ir.guard_that(is_live, Binary::NotEqual, 0);
        (self.ir.select(is_view, size, open), owner)
    }

    fn guard_access(&mut self, entry: Val, access: Access) {
        if access == Access::Write {
            let is_read_only = self.of_block(entry, offset_of!(Block, read_only), 1);
            self.ir.guard_that(is_read_only, Binary::Equal, 0);
        }
    }

    /// Bytes that are known to be open in the block at `start`, in the segment with this number.
    fn reached(
        &mut self,
        pointer: Val,
        start: Val,
        segment: Val,
        displacement: Displacement,
        request: Request,
        is_in_page: bool,
    ) -> Target {
        let known = [Segment::Static, Segment::Heap, Segment::Stack]
            .into_iter()
            .find(|&it| self.ir.known_bits(segment) == Some(number_of(it)));
        let index =
            displacement.index.map_or(pointer, |it| self.ir.binary(Binary::Add, pointer, it));
        if request.access == Access::Write && known != Some(Segment::Stack) {
            let address = self.ir.plus(index, displacement.offset);
            if request.reach.has(Reach::JOURNALED) {
                self.guard_saved(segment, address, request.size, is_in_page);
            } else if let Some(sealed) = self.sealed_end(segment) {
                let is_old = self.ir.binary(Binary::Below, start, sealed);
                self.ir.escape_if(is_old, true);
            }
            self.watch_write(address, request.size);
        }
        let area = known.map_or(Area::Anywhere, |known| match known {
            Segment::Code | Segment::Static => Area::Statics,
            Segment::Heap => Area::Heap,
            Segment::Stack => Area::Exposed,
        });
        let bases = self.bases(segment, index);
        Target { area, index: Some(index), offset: displacement.offset, reach: None, bases }
    }

    /// `None` if nothing in the segment is older than this cell.
    fn sealed_end(&mut self, segment: Val) -> Option<Val> {
        let known = self.ir.known_bits(segment);
        match [Segment::Static, Segment::Heap].into_iter().find(|&it| known == Some(number_of(it)))
        {
            Some(segment) => {
                let planes = self.machine.memory.planes_of(segment);
                (planes.sealed_end() > planes.base)
                    .then(|| self.ir.constant(planes.sealed_end().into()))
            }
            None => Some(self.of_segment(offset_of!(Context, sealed), segment)),
        }
    }

    /// The first write to each page is the general path's, which saves it for undo. `is_in_page` says
    /// that the address is a multiple of the size.
    fn guard_saved(&mut self, segment: Val, address: Val, size: u32, is_in_page: bool) {
        let Some(sealed) = self.sealed_end(segment) else { return };
        let last = if is_in_page && (PAGE as u32).is_multiple_of(size) { 0 } else { size - 1 };
        for offset in (0..last).step_by(PAGE).chain([last]) {
            let address = self.ir.plus(address, offset.into());
            let is_old = self.ir.binary(Binary::Below, address, sealed);
            if self.ir.known_bits(is_old) == Some(0) {
                continue;
            }
            let flags = self.of_segment(offset_of!(Context, unsaved), segment);
            let page = self.ir.with(Binary::DivideUnsigned, address, PAGE as i64);
            let flag = self.ir.binary(Binary::Add, flags, page);
            let saved = self.ir.constant(self.context + offset_of!(Context, saved) as i64);
            let flag = self.ir.select(is_old, flag, saved);
            let flag = self.host_load(Area::Fixed, flag, 0, 1);
            let is_unsaved = self.ir.with(Binary::NotEqual, flag, 0);
            self.leave_if(is_unsaved);
        }
    }

    /// Leaves to the general path the write that will stop the run.
    fn watch_write(&mut self, address: Val, size: u32) {
        if let Some(is_watched) = self.is_watched(address, size) {
            self.leave_if_counting_last(is_watched);
            self.is_watched_write = Some(is_watched);
        }
    }

    pub(super) fn is_watched(&mut self, address: Val, size: u32) -> Option<Val> {
        let Subject::Writes { addresses: watched, .. } = self.subject else { return None };
        let past = self.ir.plus(address, i64::from(size) - 1 - i64::from(watched.start));
        Some(self.ir.with(Binary::Below, past, watched.len() as i64 + i64::from(size) - 1))
    }

    pub(super) fn leave_if_counting_last(&mut self, more: Val) {
        let (count, most) =
            (self.tally(offset_of!(Tally, count)), self.tally(offset_of!(Tally, most)));
        let count = self.ir.binary(Binary::Add, count, more);
        let is_last = self.ir.binary(Binary::LessOrEqual, most, count);
        self.leave_if(is_last);
    }
}
