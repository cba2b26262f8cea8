//! The elements of an array that are worth showing, and folds for the rest.
//!
//! What changed, is faulting, is pointed at or points somewhere is kept. Then come the first
//! elements, as far as there is room, but for runs of equal ones.

use std::collections::BTreeSet;
use std::ops::Range;

use stackbook_ir::{Scalar, Shape as Type, TypeId};
use stackbook_machine::Segment;
use stackbook_snapshot::{Content, Role, Shape, Slot};

use super::Capture;
use super::slots::Reading;
use crate::Variable;
use crate::variable::Form;

/// The most bytes of one array that are searched for pointers and runs.
const SEARCHED: u32 = 1 << 20;
/// The largest block of numbers that is searched for pointers.
const MIXED: u32 = 1 << 12;
/// The fewest equal elements that fold. The bytes of small numbers are mostly zeros, so more of those.
const RUN: u32 = 3;
const RUN_OF_BYTES: u32 = 8;

#[derive(Clone, Copy)]
pub(super) struct Array<'v> {
    pub whole: &'v Variable,
    pub element: TypeId,
    pub stride: u32,
    pub count: u32,
}

impl Array<'_> {
    fn at(self, index: u32) -> Variable {
        self.whole.element(self.element, self.stride, index)
    }

    fn address(self, index: u32) -> u32 {
        self.whole.address.wrapping_add(index.wrapping_mul(self.stride))
    }

    fn index(self, address: u32) -> u32 {
        (address - self.whole.address) / self.stride
    }
}

impl Capture<'_> {
    pub(super) fn shape_of(&self, array: Array) -> Shape {
        let is_text = self.look.is_character(array.element) && self.holds_text(array.whole);
        if is_text { Shape::Characters } else { Shape::Array }
    }

    pub(super) fn elements(&mut self, array: Array, shape: Shape, reading: Reading) -> Vec<Slot> {
        let pointers = if reading.is_gone { BTreeSet::new() } else { self.pointers_in(array) };
        let element = |index| {
            let element = array.at(index);
            match *self.look.shape(&element) {
                Type::Character(_) | Type::Number(_) if pointers.contains(&index) => {
                    let word = Variable::untyped(
                        element.address,
                        Scalar::Pointer,
                        self.look.pointer_size(),
                    );
                    let name = match index + word.size / array.stride - 1 {
                        last if last > index => format!("[{index}–{last}]"),
                        _ => element.name,
                    };
                    Variable { name, ..word }
                }
                Type::Character(scalar) if shape == Shape::Array => {
                    Variable { form: Form::Untyped(scalar), ..element }
                }
                _ => element,
            }
        };
        let (mut parts, mut next) = (Vec::new(), 0);
        for index in self.kept(array, shape, &pointers, reading).into_iter().chain([array.count]) {
            // The later bytes of a pointer are a part of it.
            if index < next {
                continue;
            }
            parts.extend((index > next).then(|| (element(next), next..index)));
            let kept = element(index);
            next = index + (kept.size / array.stride).max(1);
            parts.extend((index < array.count).then_some((kept, index..index + 1)));
        }
        let slot = |(first, indices): (Variable, Range<u32>)| match indices.len() {
            1 => self.slot(&first, Role::Element, reading),
            _ => self.folded_elements(array, &first, indices, reading),
        };
        parts.into_iter().map(slot).collect()
    }

    fn kept(
        &self,
        array: Array,
        shape: Shape,
        pointers: &BTreeSet<u32>,
        reading: Reading,
    ) -> BTreeSet<u32> {
        let Array { whole, count, .. } = array;
        let room = match array.stride {
            1 => self.detail.characters,
            _ if self.look.is_scalar(&array.at(0)) => self.detail.elements,
            _ => self.detail.rows,
        };
        if count as usize <= room {
            return (0..count).collect();
        }
        // The rows of a matrix must all fold alike, and a string is read whole.
        let folds_runs =
            !whole.name.starts_with('[') && shape != Shape::Characters && !reading.is_gone;
        let shortest = if array.stride == 1 { RUN_OF_BYTES } else { RUN };
        let run =
            |index| Some(self.run(array, index..count)).filter(|&it| folds_runs && it >= shortest);
        let wanted = self.wanted.range(whole.addresses()).map(|&address| array.index(address));
        let mut kept: BTreeSet<u32> =
            wanted.filter(|&index| index < count).take(room / 2).collect();
        let mut next = if reading.is_fresh { count } else { 0 };
        for _ in 0..room / 2 {
            let Some(index) = self.first_changed(array, next..count) else { break };
            let filled =
                run(index).filter(|_| self.first_changed(array, index + 1..index + 2).is_some());
            kept.extend(filled.is_none().then_some(index));
            next = index + filled.unwrap_or(1);
        }
        kept.extend(run(count.saturating_sub(shortest)).is_none().then_some(count - 1));
        kept.extend(run(0).is_none().then_some(0));
        kept.extend(pointers);
        // What follows a string's terminator is of little interest.
        let head = self.look.memory().bytes(whole.address, count.min(room as u32)).0;
        let terminator =
            head.iter().position(|&byte| byte == 0).filter(|_| shape == Shape::Characters);
        let (mut index, end) = (0, terminator.map_or(count, |at| count.min(at as u32 + 2)));
        while index < end && kept.len() + 1 < room && index * array.stride < SEARCHED {
            let length = run(index);
            kept.extend(length.is_none().then_some(index));
            index += length.unwrap_or(1);
        }
        kept
    }

    fn folded_elements(
        &mut self,
        array: Array,
        first: &Variable,
        indices: Range<u32>,
        reading: Reading,
    ) -> Slot {
        let count = indices.len() as u32;
        let mut fold = self.fold(Role::Element, count as usize);
        fold.name = format!("[{}–{}]", indices.start, indices.end - 1);
        if !reading.is_gone && self.run(array, indices.clone()) == count {
            fold.each = self.look.brief(first);
            let has_changed = |index| self.first_changed(array, index..index + 1).is_some();
            fold.changed = !reading.is_fresh
                && self.look.value(first).is_initialized()
                && has_changed(indices.start)
                && has_changed(indices.end - 1);
        }
        fold.at(first.address.into(), u64::from(count) * u64::from(array.stride))
    }

    /// How many of these elements are the same as the first, before one differs.
    fn run(&self, array: Array, indices: Range<u32>) -> u32 {
        let stride = array.stride as usize;
        let size = (indices.len() * stride).min(SEARCHED as usize);
        let (data, state) = self.look.memory().bytes(array.address(indices.start), size as u32);
        let is_unset = state.iter().take(stride).all(|&byte| byte == 0);
        let same = |bytes: &[u8]| {
            const CHUNK: usize = 256;
            let later = bytes.get(stride..).unwrap_or_default();
            let chunks = later.chunks(CHUNK).zip(bytes.chunks(CHUNK));
            let start = CHUNK * chunks.take_while(|(later, earlier)| later == earlier).count();
            let rest = later.iter().zip(bytes).skip(start).take_while(|(a, b)| a == b).count();
            1 + (start + rest) / stride
        };
        (if is_unset { same(state) } else { same(data).min(same(state)) }) as u32
    }

    fn first_changed(&self, array: Array, indices: Range<u32>) -> Option<u32> {
        let addresses = array.address(indices.start)..array.address(indices.end.min(array.count));
        self.first_change(addresses).map(|address| array.index(address))
    }

    /// The first elements that point at something that is drawn.
    fn pointers_in(&self, array: Array) -> BTreeSet<u32> {
        let first = array.at(0);
        let is_small_block =
            Segment::of(first.address) == Segment::Heap && array.whole.size <= MIXED;
        let most = match self.look.shape(&first) {
            // A block from `malloc` is typed by its first use, and may go on to hold anything.
            Type::Number(_) if is_small_block => self.detail.pointers,
            Type::Number(_) | Type::Enum { .. } if array.stride > 1 => return BTreeSet::new(),
            _ if self.look.is_scalar(&first) => self.detail.pointers,
            _ => self.detail.rows,
        };
        let start = array.whole.address;
        let mut indices = BTreeSet::new();
        for address in
            self.look.pointers_in(start..start + (array.count * array.stride).min(SEARCHED))
        {
            if indices.len() >= most {
                break;
            }
            indices.insert(array.index(address));
        }
        indices
    }

    /// Whether some `char`s are text, rather than small numbers or the bytes of other things.
    fn holds_text(&self, array: &Variable) -> bool {
        let size = array.size.min(256);
        let (data, state) = self.look.memory().bytes(array.address, size);
        let set: Vec<u8> = data.iter().zip(state).filter(|it| *it.1 != 0).map(|it| *it.0).collect();
        let is_control = |byte: &u8| matches!(byte, 1..=6 | 14..=26 | 28..=31 | 127);
        !set.iter().any(is_control)
            && !std::str::from_utf8(&set).is_err_and(|error| error.error_len().is_some())
            && self.look.pointers_in(array.address..array.address + size).next().is_none()
    }
}

/// Marks where a faulting access left an object, unless that was inside something else of it.
pub(super) fn mark_overrun(slot: &mut Slot, address: u32) -> Option<Slot> {
    let offset = i64::from(address) - slot.address? as i64;
    let outside = |name, role| Slot { faulting: true, ..Slot::new(name, role, Content::Outside) };
    let Content::Group { shape: Shape::Array | Shape::Characters, slots, .. } = &mut slot.content
    else {
        return Some(outside(format!("{}{offset:+}", slot.name), slot.role).at(address.into(), 0));
    };
    let stride = slots.iter().map(|slot| match slot.content {
        Content::Folded(count) => slot.size / count.max(1),
        _ => slot.size,
    });
    let index = offset.div_euclid(stride.min().unwrap_or(1).max(1) as i64);
    let outside = outside(format!("[{index}]"), Role::Element).at(address.into(), 0);
    slots.insert(if offset < 0 { 0 } else { slots.len() }, outside);
    None
}
