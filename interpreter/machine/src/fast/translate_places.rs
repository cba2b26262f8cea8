//! Chooses fast instructions for loads, stores and addresses.

use super::codes::Code::{self, *};
use super::instruction::{Instruction, Slot};
use super::translate::{LARGEST_FREE, Translator, by_size, with_constant};
use stackbook_ir::{
    Base, Count, Index, Op, Operand, PLAIN_BYTE, Place, Reg, Scalar, StaticRole, Tag, Value,
};

/// Structs up to this size are copied as a few loads and stores.
const LARGEST_UNROLLED: u32 = 64;

/// How a place is reached.
#[derive(Clone)]
enum Route {
    Frame(Slot),
    /// An instruction that lacks only `dst`, and its codes for loading and for storing.
    Memory(Instruction, Code, Code),
}

impl Translator<'_> {
    pub fn memory_op(&mut self, op: &Op) -> Option<()> {
        let has_wide_pointers = self.program.layout.pointer_size == 8;
        match *op {
            Op::Require { scalar, local } => {
                let slot = Slot(self.function.local(local).offset);
                self.load(Route::Frame(slot), slot, self.size(scalar), false)
            }
            Op::Load { scalar, dst, ref place, raw } => {
                let route = self.route(place, self.size(scalar))?;
                let from_memory = matches!(route, Route::Memory(..));
                self.load(route, Slot(dst.0), self.size(scalar), raw && from_memory)?;
                match (raw, place.bits) {
                    (true, _) => self.wash(Slot(dst.0), self.size(scalar)),
                    (false, Some(_)) => self.make_last_wary(),
                    (false, None) => Some(()),
                }
            }
            Op::Store { scalar, ref place, src } => {
                let route = self.route(place, self.size(scalar))?;
                if place.bits.is_some() {
                    // Only among neighbours that are all set is a bit-field stored as whole bytes.
                    let neighbours = self.scratch()?;
                    self.load(route.clone(), neighbours, self.size(scalar), false)?;
                    self.make_last_wary()?;
                }
                self.store(route, src, self.size(scalar))
            }
            Op::Copy { size, ref to, ref from } => self.copy(to, from, size),
            Op::Forget { size, ref place } if size <= LARGEST_FREE => {
                match self.route_within(place, size)? {
                    (Route::Frame(slot), _) => self.emit(Instruction {
                        x: size,
                        y: slot.0 as u32,
                        ..Instruction::new(ForgetFrame)
                    }),
                    _ => None,
                }
            }
            Op::EndScope => self.emit(Instruction { z: self.pc, ..Instruction::new(EndBlocks) }),
            Op::Text { dst, literal, ascii } => {
                let variable = self.program.static_(literal);
                let text = Value::long_text(
                    Value::plain(variable.address.into()),
                    variable.size as usize,
                    ascii,
                );
                self.emit(Instruction {
                    dst: Slot(dst.0),
                    x: literal.0,
                    ..with_constant(AddressOfStatic, text)?
                })
            }
            Op::AddressOf {
                scalar: Scalar::Dynamic,
                dst,
                place: Place { base: Base::Local(local), .. },
            } => self.emit(Instruction {
                dst: Slot(dst.0),
                x: local.0,
                y: self.function.local(local).offset as u32,
                z: self.pc,
                tag: Tag::Pointer as u8,
                ..Instruction::new(AddressOfLocal)
            }),
            _ if !has_wide_pointers => None,
            Op::AddressOf { scalar: Scalar::Pointer, dst, ref place } => {
                self.address_of(Slot(dst.0), place)
            }
            Op::Offset { dst, pointer, index, scalar, stride } => {
                let indices =
                    vec![Index { value: index, scalar, stride: stride as u32, count: None }];
                let (indices, offset) = match index {
                    Operand::Const(value) => (
                        Vec::new(),
                        scalar.extend(value.bits).checked_mul(stride.into())?.try_into().ok()?,
                    ),
                    Operand::Reg(_) => (indices, 0),
                };
                self.displace(Slot(dst.0), Slot(pointer.0), &indices, offset)
            }
            Op::Narrow { dst, pointer, ty } | Op::Adopt { dst, pointer, ty } => {
                let code = if matches!(op, Op::Narrow { .. }) { Narrow } else { Adopt };
                let (dst, a) = (Slot(dst.0), Slot(pointer.0));
                self.emit(Instruction { dst, a, x: ty.0, z: self.pc, ..Instruction::new(code) })
            }
            _ => None,
        }
    }

    fn load(&mut self, route: Route, dst: Slot, size: u32, may_be_unset: bool) -> Option<()> {
        match route {
            Route::Frame(a) if may_be_unset => self.shift(dst, Reg(a.0).into(), size),
            Route::Frame(a) => self.emit(Instruction {
                dst,
                a,
                ..Instruction::new(by_size(size, [MoveSet1, MoveSet2, MoveSet4, MoveSet8])?)
            }),
            Route::Memory(instruction, code, _) => {
                self.emit(Instruction { code, dst, flag: may_be_unset, ..instruction })
            }
        }
    }

    fn store(&mut self, route: Route, src: Operand, size: u32) -> Option<()> {
        match route {
            Route::Frame(dst) => self.shift(dst, src, size),
            Route::Memory(_, _, General) => None,
            Route::Memory(instruction, _, code) => {
                let dst = self.slot(src)?;
                self.emit(Instruction { code, dst, ..instruction })
            }
        }
    }

    /// Word by word. Both ends of both places are tried first, so a fault finds nothing written.
    fn copy(&mut self, to: &Place, from: &Place, size: u32) -> Option<()> {
        let word = 1 << size.trailing_zeros().min(3);
        (size <= LARGEST_UNROLLED && (1..=8).contains(&(size / word))).then_some(())?;
        let carrier = self.scratch()?;
        let (from, to) = (self.route_within(from, size)?, self.route_within(to, size)?);
        let last = size - word;
        for route in [&from, &to].into_iter().filter(|_| last > 0) {
            if let route @ Route::Memory(..) = part(route, last, word)? {
                self.load(route, carrier, word, true)?;
            }
        }
        for at in (0..size).step_by(word as usize) {
            match (part(&from, at, word)?, part(&to, at, word)?) {
                (Route::Frame(slot), to) => self.store(to, Reg(slot.0).into(), word)?,
                (from, Route::Frame(slot)) => self.load(from, slot, word, true)?,
                (from, to) => {
                    self.load(from, carrier, word, true)?;
                    self.store(to, Reg(carrier.0).into(), word)?;
                }
            }
        }
        Some(())
    }

    fn route(&mut self, place: &Place, size: u32) -> Option<Route> {
        let dynamic = |a: Reg, instruction: Instruction, get, set| {
            Some(Route::Memory(Instruction { a: Slot(a.0), ..instruction }, get, set))
        };
        let blank = Instruction::new(General);
        match place.base {
            Base::Referent(pointer) => dynamic(pointer, blank, GetReferent, SetReferent),
            Base::Field(record, name) => {
                dynamic(record, Instruction { x: name.0, ..blank }, GetField, SetField)
            }
            Base::Element(array, Operand::Reg(index)) => {
                dynamic(array, Instruction { b: Slot(index.0), ..blank }, GetElement, SetElement)
            }
            Base::Element(array, Operand::Const(index)) if index.tag() == Tag::Integer => {
                dynamic(array, Instruction { k: index.bits, ..blank }, GetElementK, SetElementK)
            }
            Base::Static(id) if self.program.checked_global(place).is_some() => {
                Some(Route::Memory(
                    Instruction { y: self.program.static_(id).address, ..blank },
                    GetGlobal,
                    SetGlobal,
                ))
            }
            _ => part(&self.route_within(place, size)?, 0, size),
        }
    }

    /// The route to `size` bytes of a statically typed place, and the family of codes it takes.
    fn route_within(&mut self, place: &Place, size: u32) -> Option<(Route, &'static Family)> {
        let (indices, offset) = fold_constants(place, true)?;
        let mut instruction = self.with_indices(&indices)?;
        let (start, length, families) = match place.base {
            Base::Argument(reg) => (reg.0 as u32, size, [&FRAME_AT; 2]),
            Base::Local(local) => (
                self.function.local(local).offset as u32,
                self.function.local(local).size,
                [&FRAME_AT; 2],
            ),
            Base::Static(id) => {
                let variable = self.program.static_(id);
                (variable.role != StaticRole::Literal).then_some((
                    variable.address,
                    variable.size,
                    [&STATIC, &STATIC_AT],
                ))?
            }
            Base::Pointer(pointer) if self.program.layout.pointer_size == 8 => {
                let instruction =
                    Instruction { a: Slot(pointer.0), y: offset as u32, ..instruction };
                return Some((
                    Route::Memory(instruction, General, General),
                    if indices.is_empty() { &POINTER } else { &POINTER_AT },
                ));
            }
            _ => return None,
        };
        // The object's own size bounds the index, whatever its type says.
        let spare = length.checked_sub(size)?.checked_sub(offset.try_into().ok()?)?;
        instruction.k = instruction.k.min((spare / instruction.x.max(1)).into());
        instruction.y = start.wrapping_add(offset as u32);
        if indices.is_empty() && !matches!(place.base, Base::Static(_)) {
            return Some((Route::Frame(Slot(instruction.y as i32)), &FRAME_AT));
        }
        Some((
            Route::Memory(instruction, General, General),
            families[usize::from(!indices.is_empty())],
        ))
    }

    /// An instruction whose one index stands for all of these.
    fn with_indices(&mut self, indices: &[Index]) -> Option<Instruction> {
        let Some((first, rest)) = indices.split_first() else {
            return Some(Instruction::new(General));
        };
        let mut total = self.with_index(first)?;
        let dst = if rest.is_empty() { Slot(0) } else { self.scratch()? };
        for index in rest {
            let (a, flag, y, z) =
                (total.b, total.tag == 8, total.x, total.k.min(u32::MAX.into()) as u32);
            let next = self.with_index(index)?;
            self.emit(Instruction { code: Flatten, dst, a, flag, y, z, ..next });
            total = Instruction { b: dst, tag: 8, x: 1, k: u64::MAX, ..Instruction::new(General) };
        }
        Some(total)
    }

    fn with_index(&mut self, index: &Index) -> Option<Instruction> {
        let (mut b, mut size) = (self.slot(index.value)?, self.size(index.scalar));
        if size < 4 || index.scalar == Scalar::U32 {
            (b, size) = (self.scratch()?, 8);
            self.convert(index.scalar, Scalar::I64, b, index.value, false)?;
        }
        let k = match index.count {
            None => u64::MAX,
            Some(Count::Fixed(count)) => u64::from(count).checked_sub(1)?,
            Some(Count::Variable(count)) => {
                (size <= self.size(Scalar::Pointer)).then_some(())?;
                let scalar = if size == 4 { Scalar::U32 } else { Scalar::U64 };
                self.require_below(Reg(b.0).into(), count, scalar)?;
                u64::MAX
            }
        };
        Some(Instruction { b, tag: size as u8, x: index.stride, k, ..Instruction::new(General) })
    }

    fn address_of(&mut self, dst: Slot, place: &Place) -> Option<()> {
        let (indices, mut offset) = fold_constants(place, false)?;
        let base = match place.base {
            Base::Pointer(pointer) => return self.displace(dst, Slot(pointer.0), &indices, offset),
            Base::Local(local) => Instruction {
                x: local.0,
                y: self.function.local(local).offset as u32,
                z: self.pc,
                ..Instruction::new(AddressOfLocal)
            },
            Base::Static(id) => {
                let k = u64::from(self.program.static_(id).address)
                    .wrapping_add_signed(std::mem::take(&mut offset).into());
                Instruction { x: id.0, k, ..Instruction::new(AddressOfStatic) }
            }
            _ => return None,
        };
        let is_whole = indices.is_empty() && offset == 0;
        let start = if is_whole { dst } else { self.scratch()? };
        self.emit(Instruction { dst: start, tag: PLAIN_BYTE, ..base });
        if is_whole { Some(()) } else { self.displace(dst, start, &indices, offset) }
    }

    fn displace(&mut self, dst: Slot, a: Slot, indices: &[Index], offset: i32) -> Option<()> {
        let code = if indices.is_empty() { OffsetK } else { Offset };
        let indexed = self.with_indices(indices)?;
        self.emit(Instruction { code, dst, a, y: offset as u32, ..indexed })
    }
}

/// Load and store codes for each size.
type Family = ([Code; 4], [Code; 4]);

const STATIC: Family = (
    [LoadStatic1, LoadStatic2, LoadStatic4, LoadStatic8],
    [StoreStatic1, StoreStatic2, StoreStatic4, StoreStatic8],
);
const STATIC_AT: Family = (
    [LoadStaticAt1, LoadStaticAt2, LoadStaticAt4, LoadStaticAt8],
    [StoreStaticAt1, StoreStaticAt2, StoreStaticAt4, StoreStaticAt8],
);
const FRAME_AT: Family = (
    [LoadFrameAt1, LoadFrameAt2, LoadFrameAt4, LoadFrameAt8],
    [StoreFrameAt1, StoreFrameAt2, StoreFrameAt4, StoreFrameAt8],
);
const POINTER: Family = ([Load1, Load2, Load4, Load8], [Store1, Store2, Store4, Store8]);
const POINTER_AT: Family =
    ([LoadAt1, LoadAt2, LoadAt4, LoadAt8], [StoreAt1, StoreAt2, StoreAt4, StoreAt8]);

const ELEMENT: Family = (
    [LoadElement1, LoadElement2, LoadElement4, LoadElement8],
    [StoreElement1, StoreElement2, StoreElement4, StoreElement8],
);

/// The route to `size` bytes that lie `at` bytes into a place.
fn part((route, family): &(Route, &Family), at: u32, size: u32) -> Option<Route> {
    Some(match route {
        Route::Frame(slot) => Route::Frame(Slot(slot.0 + at as i32)),
        Route::Memory(instruction, ..) => {
            let is_plain = (instruction.tag, instruction.k, instruction.x) == (4, u64::MAX, size);
            let family = if **family == POINTER_AT && is_plain { &ELEMENT } else { family };
            let instruction =
                Instruction { y: instruction.y.wrapping_add(at), ..instruction.clone() };
            Route::Memory(instruction, by_size(size, family.0)?, by_size(size, family.1)?)
        }
    })
}

/// A place's variable indices, and its offset with the constant ones added. Their counts matter
/// only if it `is_accessed`.
fn fold_constants(place: &Place, is_accessed: bool) -> Option<(Vec<Index>, i32)> {
    let (mut indices, mut offset) = (Vec::new(), i64::from(place.offset));
    for index in &place.indices {
        let count = index.count.filter(|_| is_accessed);
        let (Operand::Const(value), None | Some(Count::Fixed(_))) = (index.value, count) else {
            indices.push(Index { count, ..*index });
            continue;
        };
        let value = index.scalar.extend(value.bits);
        if let Some(Count::Fixed(count)) = count {
            (0..count.into()).contains(&value).then_some(())?;
        }
        offset = offset.checked_add(value.checked_mul(index.stride.into())?)?;
    }
    Some((indices, i32::try_from(offset).ok().filter(|offset| offset.unsigned_abs() < 1 << 30)?))
}
