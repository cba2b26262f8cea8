//! From a [`Place`] to an address, and the instructions that read and write there.

use stackbook_ir::{
    Base, BlockId, Count, Index, Operand, PLAIN, Place, Program, Scalar, Shape, StaticRole, Tag,
    Value,
};

use crate::faults::{BadAccess, MemoryFault, Object, Refusal, Role};
use crate::memory::Access;
use crate::mini::expect;
use crate::{BlockKind, Machine, Stop};

impl Machine {
    pub(crate) fn load(
        &mut self,
        program: &Program,
        place: &Place,
        scalar: Scalar,
        raw: bool,
    ) -> Result<Value, Stop> {
        if let Base::Element(text, index) = place.base
            && self.register(text, 8).tag() == Tag::Text
        {
            return self.character(self.register(text, 8), self.operand(index, 8));
        }
        let size = scalar.size(program.layout.pointer_size);
        let (address, block) = self.resolve(program, place, size, Access::Read)?;
        if raw {
            return Ok(Value { state: PLAIN, ..self.memory.read(address, size) });
        }
        if let Some(bits) = self.picked_bits(program, place, address, size) {
            if !self.memory.has_set_bits(address, size, bits) {
                self.complain_unset(program, address, size, block)?;
            }
            return Ok(Value::plain(self.memory.read(address, size).bits));
        }
        self.suspect_alignment(program, place, address, size, Access::Read);
        let value = self.load_set(program, address, size, block)?;
        Ok(if scalar == Scalar::Dynamic { value.with_tag(value.tag()) } else { value })
    }

    pub(super) fn store(
        &mut self,
        program: &Program,
        place: &Place,
        scalar: Scalar,
        src: Operand,
    ) -> Result<(), Stop> {
        let size = scalar.size(program.layout.pointer_size);
        let (address, _) = self.resolve(program, place, size, Access::Write)?;
        if let Some(id) = program.checked_global(place)
            && self.memory.read(address, 8) == Value::UNDEFINED
        {
            return Err(MemoryFault::Undefined(id).into());
        }
        let value = self.operand(src, size);
        if let Some(bits) = self.picked_bits(program, place, address, size) {
            self.note_scrambled(value);
            self.memory.write_bits(address, size, bits, value.bits);
        } else {
            self.suspect_alignment(program, place, address, size, Access::Write);
            self.memory.write(address, size, value);
        }
        Ok(())
    }

    /// The bits that an access is to, unless it is as good as one to all of them.
    #[inline]
    fn picked_bits(&self, program: &Program, place: &Place, at: u32, size: u32) -> Option<u64> {
        if let Some((lowest, width)) = place.bits {
            return Some(u64::MAX >> (64 - width) << lowest);
        }
        let (mask, all) = (place.mask.as_ref()?, u64::MAX >> (64 - 8 * size));
        if self.memory.has_set_bits(at, size, all) {
            return None;
        }
        let number = |(scalar, operand): (Scalar, Operand)| {
            scalar.extend(self.operand(operand, scalar.size(program.layout.pointer_size)).bits)
        };
        let bits = number(mask.bits).wrapping_shl(mask.shift.map_or(0, number) as u32) as u64;
        Some(all & if mask.is_inverted { !bits } else { bits })
    }

    /// An offset that would be aligned if its object were is let pass: gcc aligns a buffer more
    /// generously than these frames do, and programs rely on it.
    #[inline]
    fn suspect_alignment(
        &mut self,
        program: &Program,
        place: &Place,
        address: u32,
        size: u32,
        access: Access,
    ) {
        let align = program.layout.align_of(size);
        if address & (align - 1) != 0
            && !place.is_packed
            && let Base::Pointer(pointer) = place.base
            && let Some(object) =
                self.object_of(self.register(pointer, program.layout.pointer_size))
            && !address.wrapping_sub(object.block.start).is_multiple_of(align)
        {
            let refusal = Refusal::Misaligned { object, address, align };
            self.warn(program, BadAccess { access, address: Some(address), refusal });
        }
    }

    pub(super) fn copy(
        &mut self,
        program: &Program,
        to: &Place,
        from: &Place,
        size: u32,
    ) -> Result<(), Stop> {
        let (from, _) = self.resolve(program, from, size, Access::Read)?;
        let (to, _) = self.resolve(program, to, size, Access::Write)?;
        self.memory.copy(to, from, size);
        Ok(())
    }

    pub(super) fn zero(&mut self, program: &Program, place: &Place, size: u32) -> Result<(), Stop> {
        let (address, _) = self.resolve(program, place, size, Access::Write)?;
        self.memory.fill(address, size, 0);
        Ok(())
    }

    pub(super) fn forget(
        &mut self,
        program: &Program,
        place: &Place,
        size: u32,
    ) -> Result<(), Stop> {
        let (address, _) = self.resolve(program, place, size, Access::Write)?;
        self.memory.forget(address, size);
        if program.checked_global(place).is_some() {
            self.protect(program, place.base, false)?;
        }
        Ok(())
    }

    /// The address of `size` bytes that may be accessed, and their block if they have one.
    pub(crate) fn resolve(
        &mut self,
        program: &Program,
        place: &Place,
        size: u32,
        access: Access,
    ) -> Result<(u32, Option<BlockId>), Stop> {
        let (displacement, bad_index) = self.displacement(program, place);
        let (start, length, id) = match place.base {
            Base::Argument(reg) => (self.registers.fp.wrapping_add_signed(reg.0), size, None),
            Base::Local(local) => {
                let local = program.function_at(self.registers.pc).local(local);
                (self.registers.fp.wrapping_add_signed(local.offset), local.size, None)
            }
            Base::Static(id) if program.static_(id).role != StaticRole::Literal => {
                let variable = program.static_(id);
                (
                    variable.address,
                    variable.size,
                    self.memory.static_blocks.get(id.0 as usize).copied(),
                )
            }
            _ => {
                let pointer = self.base_pointer(program, place.base, access)?;
                let moved = pointer.offset(displacement);
                let is_outside = self.memory.blocks.room(moved, access) < size;
                let past_block =
                    || is_outside.then(|| self.index_past_block(program, place, pointer))?;
                let bad_index = bad_index.filter(|&it| !self.is_in_tail(program, moved, it));
                if let Some((index, count)) = bad_index.or_else(past_block)
                    && let Some(object) = self.object_of(pointer).filter(|it| it.block.live)
                {
                    let refusal = Refusal::Index { object, index, count };
                    self.refuse(program, refusal, moved.bits, size.into(), access)?;
                }
                // Adding to `NULL` must not make a pointer to some unlucky object.
                let checked = if pointer.bits == 0 { pointer } else { moved };
                return Ok((self.check(program, checked, size.into(), access)?, moved.block()));
            }
        };
        let address = u64::from(start).wrapping_add_signed(displacement);
        if bad_index.is_some()
            || displacement < 0
            || displacement as u64 + u64::from(size) > u64::from(length)
        {
            let block = match place.base {
                Base::Local(local) => self.local_block(program, local),
                _ => id.and_then(|id| self.memory.block(id)).copied().unwrap_or_default(),
            };
            let (object, size) = (Object { id, block }, size.into());
            let refusal = match bad_index {
                Some((index, count)) => Refusal::Index { object, index, count },
                None => Refusal::Outside { object, bounds: block, address, size },
            };
            self.refuse(program, refusal, address, size, access)?;
        }
        self.charge_bytes(size.into());
        Ok((address as u32, id))
    }

    pub(crate) fn address_of(
        &mut self,
        program: &Program,
        place: &Place,
        scalar: Scalar,
    ) -> Result<Value, Stop> {
        let pointer = self.base_pointer(program, place.base, Access::Read)?;
        if scalar != Scalar::Dynamic {
            return Ok(pointer.offset(self.displacement(program, place).0));
        }
        if let Base::Static(id) = place.base
            && self.memory.read(pointer.bits as u32, 8) == Value::UNDEFINED
        {
            return Err(MemoryFault::Undefined(id).into());
        }
        Ok(pointer.with_tag(Tag::Pointer))
    }

    /// Refuses writes to a variable through any pointer, or allows them again.
    pub(crate) fn protect(&mut self, program: &Program, base: Base, on: bool) -> Result<(), Stop> {
        let pointer = self.base_pointer(program, base, Access::Read)?;
        if let Some((id, _)) = self.memory.owner(pointer).filter(|(_, it)| it.read_only != on) {
            self.memory.blocks.at(id).read_only = on;
        }
        Ok(())
    }

    /// What the indices and offset add up to, and the first index that is outside its array.
    #[inline]
    fn displacement(&self, program: &Program, place: &Place) -> (i64, Option<(i64, u32)>) {
        let (mut total, mut bad) = (i64::from(place.offset), None);
        for index in &place.indices {
            let value = self.index_value(program, index);
            total = total.wrapping_add(value.wrapping_mul(index.stride.into()));
            let count = index.count.map(|count| match count {
                Count::Fixed(count) => count,
                Count::Variable(reg) => self.register(reg, 4).bits as u32,
            });
            bad = bad.or(count.filter(|&it| value as u64 >= it.into()).map(|count| (value, count)));
        }
        (total, bad)
    }

    #[inline]
    fn index_value(&self, program: &Program, index: &Index) -> i64 {
        let word = program.layout.pointer_size;
        let bits = self.operand(index.value, index.scalar.size(word)).bits;
        // An unsigned index as wide as a pointer may stand for a negative one.
        let wraps = word == 4 && index.scalar == Scalar::U32;
        if wraps { Scalar::I32 } else { index.scalar }.extend(bits)
    }

    /// The first index of a place and the count that it passes, if `array` starts a block whose
    /// length no type tells: one from `malloc`, or a variable-length array.
    #[cold]
    fn index_past_block(
        &self,
        program: &Program,
        place: &Place,
        array: Value,
    ) -> Option<(i64, u32)> {
        let block = self.memory.block(array.block()?).filter(|it| array.bits == it.start.into())?;
        let stride = match (block.kind, &program.ty(block.ty).shape) {
            (BlockKind::Malloc, _) => program.ty(block.ty).size,
            (BlockKind::Local, &Shape::Array { element, count: None }) => program.ty(element).size,
            _ => return None,
        };
        let (first, inner) = place.indices.split_first()?;
        let is_element = first.stride == stride
            && block.size.checked_rem(stride)? == 0
            && (place.offset as u32) < stride
            && inner.iter().all(|index| index.stride < stride);
        let (index, count) = (self.index_value(program, first), block.size / stride);
        (is_element && index as u64 >= count.into()).then_some((index, count))
    }

    fn base_pointer(
        &mut self,
        program: &Program,
        base: Base,
        access: Access,
    ) -> Result<Value, Stop> {
        Ok(match base {
            Base::Local(local) => self.pointer_to_local(program, local),
            Base::Static(id) | Base::Guarded(id) => {
                let block =
                    self.memory.static_blocks.get(id.0 as usize).copied().unwrap_or_default();
                Value::pointer(block, program.static_(id).address)
            }
            Base::Pointer(reg) | Base::Argument(reg) => {
                self.register(reg, program.layout.pointer_size)
            }
            Base::Referent(reg) => expect(self.register(reg, 8), Tag::Pointer, Role::Followed)?,
            Base::Field(reg, name) => self.field(program, self.register(reg, 8), name)?,
            Base::Element(reg, index) => {
                self.element(program, self.register(reg, 8), self.operand(index, 8), access)?
            }
        })
    }
}
