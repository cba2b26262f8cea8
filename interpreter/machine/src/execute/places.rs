//! From a [`Place`] to an address.

use stackbook_source::{ErrorKind, counted, nearest_name};

use super::Access;
use crate::state::Scoped;
use crate::{Block, BlockKind, Fault, Machine, Stop};
use stackbook_ir::{
    Base, BlockId, LocalId, Name, PLAIN, Place, Program, Scalar, Tag, TypeId, Value,
};

/// Recent answers to "where is this field in that type of record?". Types never change, so this
/// is not part of the machine's state.
#[derive(Clone)]
pub(crate) struct FieldCache(Box<[(TypeId, Name, u32); FieldCache::SIZE]>);

impl Default for FieldCache {
    fn default() -> FieldCache {
        FieldCache(Box::new([(TypeId(u32::MAX), Name(0), 0); FieldCache::SIZE]))
    }
}

impl FieldCache {
    const SIZE: usize = 512;

    #[inline]
    pub fn get(&self, ty: TypeId, name: Name) -> Option<u32> {
        let (cached_type, cached_name, offset) = self.0[FieldCache::index(ty, name)];
        (cached_type == ty && cached_name == name).then_some(offset)
    }

    #[inline]
    fn index(ty: TypeId, name: Name) -> usize {
        ty.0.wrapping_mul(37).wrapping_add(name.0) as usize % FieldCache::SIZE
    }

    fn find(&mut self, program: &Program, ty: TypeId, name: Name) -> Option<u32> {
        self.get(ty, name).or_else(|| {
            let offset =
                program.ty(ty).fields().iter().find(|field| field.name == Some(name))?.offset;
            self.0[FieldCache::index(ty, name)] = (ty, name, offset);
            Some(offset)
        })
    }
}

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
        let value = self.load_set(program, address, size, block)?;
        Ok(if scalar == Scalar::Dynamic { value.with_tag(value.tag()) } else { value })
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
            Base::Static(id) if program.static_(id).role != stackbook_ir::StaticRole::Literal => {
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
                if let Some(bad) = bad_index
                    && self.memory.owner(pointer).is_some_and(|(_, block)| block.live)
                {
                    let owner = self.memory.owner(pointer).map(|(id, block)| (Some(id), *block));
                    self.index_outside(program, bad, owner, moved.bits, size, access)?;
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
            if let Some(bad) = bad_index {
                self.index_outside(program, bad, Some((id, block)), address, size, access)?;
            } else {
                let fault = self.outside(
                    program,
                    &block.describe(program, None),
                    &block,
                    address,
                    size.into(),
                    access,
                );
                self.complain_if_mapped(
                    program,
                    about(fault, program, id, &block),
                    address,
                    size.into(),
                    access,
                )?;
            }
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
            return Err(self.undefined(program, id).into());
        }
        Ok(pointer.with_tag(Tag::Pointer))
    }

    /// Refuses writes to a variable through any pointer, or allows them again.
    pub(crate) fn protect(&mut self, program: &Program, base: Base, on: bool) -> Result<(), Stop> {
        let pointer = self.base_pointer(program, base, Access::Read)?;
        if let Some((id, block)) = self.memory.owner(pointer)
            && block.is_constant() != on
        {
            self.memory.blocks.set_constant(id, on);
        }
        Ok(())
    }

    /// What the indices and offset add up to, and the first index that is outside its array.
    #[inline]
    fn displacement(&self, program: &Program, place: &Place) -> (i64, Option<(i64, u32)>) {
        let (mut total, mut bad) = (i64::from(place.offset), None);
        for index in &place.indices {
            let value = index.scalar.extend(
                self.operand(index.value, index.scalar.size(program.layout.pointer_size)).bits,
            );
            // An unsigned index as wide as a pointer may stand for a negative one.
            let value = if program.layout.pointer_size == 4 && index.scalar == Scalar::U32 {
                i64::from(value as i32)
            } else {
                value
            };
            total = total.wrapping_add(value.wrapping_mul(index.stride.into()));
            bad = bad.or(index
                .count
                .filter(|&count| value as u64 >= u64::from(count))
                .map(|count| (value, count)));
        }
        (total, bad)
    }

    #[cold]
    fn index_outside(
        &mut self,
        program: &Program,
        (index, count): (i64, u32),
        owner: Option<(Option<BlockId>, Block)>,
        address: u64,
        size: u32,
        access: Access,
    ) -> Result<(), Stop> {
        let mut fault = bad_index(index, count.into(), "array", "element");
        if let Some((id, block)) = owner {
            fault = about(fault, program, id, &block);
        }
        self.complain_if_mapped(program, fault, address, size.into(), access)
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
            Base::Referent(reg) => {
                expect(self.register(reg, 8), Tag::Pointer, || "`*` needs a pointer".into())?
            }
            Base::Field(reg, name) => self.field(program, self.register(reg, 8), name)?,
            Base::Element(reg, index) => {
                self.element(program, self.register(reg, 8), self.operand(index, 8), access)?
            }
        })
    }

    fn field(&mut self, program: &Program, record: Value, name: Name) -> Result<Value, Stop> {
        let wanted = program.name(name);
        let record = expect(record, Tag::Record, || format!("`.{wanted}` needs a record"))?;
        let ty = self.memory.owner(record).map_or(TypeId::UNKNOWN, |(_, block)| block.ty);
        if let Some(offset) = self.fields.find(program, ty, name) {
            return Ok(record.offset(offset.into()));
        }
        let names = program
            .ty(ty)
            .fields()
            .iter()
            .filter_map(|field| field.name)
            .map(|name| program.name(name));
        let help = match nearest_name(wanted, names.clone()) {
            Some(nearest) => format!("Did you mean `{nearest}`?"),
            None => format!(
                "Its fields are `{}`. A record gains no fields after it is made.",
                names.take(12).collect::<Vec<_>>().join("`, `")
            ),
        };
        Err(Fault::new(ErrorKind::NameError, format!("This record has no field `{wanted}`."))
            .help(help)
            .into())
    }

    fn element(
        &mut self,
        program: &Program,
        array: Value,
        index: Value,
        access: Access,
    ) -> Result<Value, Stop> {
        if array.tag() == Tag::Text {
            return Err(Fault::new(ErrorKind::ReadOnly, "A string cannot be changed.")
                .help("Make a new one with `+`.")
                .into());
        }
        let array = expect(array, Tag::Array, || "`[…]` needs an array or a string".into())?;
        let index = integer_index(index)?;
        let element = array.offset(index.wrapping_mul(8));
        if let Some((id, &block)) = self.memory.owner(array)
            && block.live
            && index as u64 >= u64::from(block.size / 8)
        {
            self.index_outside(
                program,
                (index, block.size / 8),
                Some((Some(id), block)),
                element.bits,
                8,
                access,
            )?;
        }
        Ok(element)
    }

    #[inline(always)]
    pub(crate) fn block_of_local(&self, local: LocalId) -> Option<BlockId> {
        let scoped = self.scoped.get(self.position_among_scoped(local))?;
        (scoped.local == local && !scoped.is_pushed).then_some(scoped.block)
    }

    /// Where a variable of the innermost frame is, or belongs: each frame's are in order.
    #[inline(always)]
    pub(crate) fn position_among_scoped(&self, local: LocalId) -> usize {
        const NEAR: usize = 8;
        let is_before = |it: &Scoped| it.fp != self.registers.fp || it.local < local;
        let (far, near) = self.scoped.split_at(self.scoped.len().saturating_sub(NEAR));
        match near.iter().rposition(is_before) {
            Some(before) => far.len() + before + 1,
            None => far.partition_point(is_before),
        }
    }

    /// A variable gets its block when its address is first taken.
    pub(crate) fn pointer_to_local(&mut self, program: &Program, local: LocalId) -> Value {
        let fp = self.registers.fp;
        let new = self.local_block(program, local);
        let block = self.block_of_local(local).unwrap_or_else(|| {
            self.recycle_if_due(program);
            let block = self.memory.blocks.add(new);
            self.scoped.insert(
                self.position_among_scoped(local),
                Scoped { fp, local, block, is_pushed: false },
            );
            block
        });
        Value::pointer(block, new.start)
    }

    /// A pointer to a variable of a paused call, for a debugger's expression to use. It may add a
    /// block, so call it only on a clone.
    pub fn pointer_to_variable(
        &mut self,
        program: &Program,
        frame: crate::Frame,
        id: LocalId,
    ) -> Value {
        let local = program.function(frame.function).local(id);
        let start = frame.fp.wrapping_add_signed(local.offset);
        if local.home != stackbook_ir::Home::Frame {
            return self.memory.read(start, local.size);
        }
        let known = self.scoped.iter().rev().find(|it| it.fp == frame.fp && it.local == id);
        let block = known.map(|it| it.block).unwrap_or_else(|| {
            let new = Block::new(BlockKind::Local, start, local.size, local.ty, id.0, frame.pc);
            self.memory.blocks.add(new)
        });
        let pointer = Value::pointer(block, start);
        if local.ty == stackbook_ir::TypeId::DYNAMIC {
            pointer.with_tag(Tag::Pointer)
        } else {
            pointer
        }
    }

    pub(crate) fn local_block(&self, program: &Program, id: LocalId) -> Block {
        let local = program.function_at(self.registers.pc).local(id);
        let start = self.registers.fp.wrapping_add_signed(local.offset);
        Block::new(BlockKind::Local, start, local.size, local.ty, id.0, self.registers.pc)
    }

    pub(crate) fn narrow(&mut self, program: &Program, pointer: Value, size: u32) -> Value {
        let room = self.memory.blocks.room(pointer, Access::Read);
        let Some((owner, block)) = self.memory.owner(pointer) else { return pointer };
        // A pointer that is already bad keeps the provenance that will explain why.
        if room == 0 || (room <= size && u64::from(block.start) == pointer.bits) {
            return pointer;
        }
        self.recycle_if_due(program);
        self.memory.allocator.counts.disposable += 1;
        let view = Block::new(
            BlockKind::View,
            pointer.bits as u32,
            size.min(room),
            TypeId::UNKNOWN,
            owner.0,
            self.registers.pc,
        );
        pointer.within(self.memory.blocks.add(view))
    }
}

fn about(fault: Fault, program: &Program, id: Option<BlockId>, block: &Block) -> Fault {
    let mut fault = fault.about(program, id.unwrap_or_default(), block);
    fault.block = id;
    fault
}

pub(super) fn bad_index(index: i64, count: u64, whole: &str, part: &str) -> Fault {
    let fault = Fault::new(
        ErrorKind::OutOfBounds,
        format!("Index {index} is outside this {whole} of {}.", counted(count, part)),
    );
    match count {
        0 => fault,
        1 => fault.help("Its only index is 0."),
        _ => fault.help(format!("Its indices run from 0 to {}.", count - 1)),
    }
}

pub(super) fn integer_index(index: Value) -> Result<i64, Stop> {
    match index.tag() {
        Tag::Integer => Ok(index.bits as i64),
        tag => Err(Fault::new(
            ErrorKind::TypeError,
            format!("An index must be an integer, but this is {}.", tag.noun()),
        )
        .into()),
    }
}

/// `need` starts the sentence that says what went wrong.
pub(super) fn expect(value: Value, tag: Tag, need: impl FnOnce() -> String) -> Result<Value, Stop> {
    if value.tag() == tag {
        return Ok(value);
    }
    let kind = if value.tag() == Tag::Null { ErrorKind::NullPointer } else { ErrorKind::TypeError };
    let fault = Fault::new(kind, format!("{}, but this is {}.", need(), value.tag().noun()));
    Err(match (tag, value.tag()) {
        (Tag::Record, Tag::Pointer) => fault.help("Follow the pointer first, as in `(*p).field`."),
        (Tag::Procedure, Tag::Integer | Tag::Float | Tag::Text) => fault.help(
            "Two values side by side are a call, as in `f 1`. Is an operator or a comma missing?",
        ),
        (Tag::Record, Tag::Empty) => fault.help("`{}` has no fields."),
        (Tag::Record, Tag::Array | Tag::Text) => fault.help(
            "Arrays and strings have no fields or methods, and never grow. `len(a)` counts their elements.",
        ),
        _ => fault,
    }
    .into())
}
