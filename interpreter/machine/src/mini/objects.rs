//! Records, arrays, cells and closures: making them, finding their parts and freeing them.

use stackbook_ir::{Name, Operand, Program, Tag, TypeId, Value};

use super::expect;
use crate::faults::{BadAccess, MemoryFault, MiniFault, Object, Refusal, Role};
use crate::memory::{Access, blanks_for};
use crate::{BlockKind, Collection, Machine, Stop};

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
    /// A block that the collector looks after, which the caller must fill unless it is text. It may
    /// collect first, so `held` must have every value that the caller has read and will still use.
    #[inline(always)]
    pub(crate) fn allocate_managed(
        &mut self,
        program: &Program,
        kind: BlockKind,
        ty: TypeId,
        size: u64,
        held: &mut [Value],
    ) -> Result<Value, Stop> {
        let Some(list) = self.ready_blank(size) else {
            return self.allocate_or_collect(program, kind, ty, size, held);
        };
        let site = self.site(program);
        let (id, start) = self.memory.fill_in_blank(list, (kind, ty, size as u32), site);
        if kind == BlockKind::Text {
            self.memory.forget(start, size as u32);
        }
        self.charge_bytes(size);
        self.counting.new_block = Some(id);
        Ok(Value::pointer(id, start))
    }

    /// The list that has a blank for this size, unless that would take a collection or a sweep.
    #[inline(always)]
    pub(crate) fn ready_blank(&mut self, size: u64) -> Option<usize> {
        let (list, _) = blanks_for(size)?;
        if self.memory.allocator.counts.blanks[list] == 0 {
            (!self.is_collection_due() && !self.is_recycling_due()).then_some(())?;
            self.memory.make_blanks(size as u32, self.settings.heap_limit)?;
        }
        Some(list)
    }

    fn allocate_or_collect(
        &mut self,
        program: &Program,
        kind: BlockKind,
        ty: TypeId,
        size: u64,
        held: &mut [Value],
    ) -> Result<Value, Stop> {
        let collected = self.is_collection_due();
        if collected {
            self.collect_holding(program, held);
        }
        let mut block = self.allocate(program, kind, ty, size);
        let limit = self.settings.heap_limit;
        if block.is_none()
            && !collected
            && self.settings.collection != Collection::Manual
            && size <= limit.into()
        {
            self.collect_holding(program, held);
            // With a heap all but full, going on would mean collecting at every allocation.
            if self.memory.heap_bytes() <= limit - limit / 64 {
                block = self.allocate(program, kind, ty, size);
            }
        }
        self.counting.new_block = block.and_then(Value::block);
        block.ok_or_else(|| MemoryFault::HeapFull { size }.into())
    }

    pub(crate) fn new_object(
        &mut self,
        program: &Program,
        kind: BlockKind,
        ty: TypeId,
        values: &[Operand],
    ) -> Result<Value, Stop> {
        let object = self.allocate_managed(program, kind, ty, values.len() as u64 * 8, &mut [])?;
        for (&value, address) in values.iter().zip((object.bits as u32..).step_by(8)) {
            self.memory.write(address, 8, self.operand(value, 8));
        }
        Ok(object)
    }

    pub(crate) fn field(
        &mut self,
        program: &Program,
        record: Value,
        name: Name,
    ) -> Result<Value, Stop> {
        let record = expect(record, Tag::Record, Role::Record { field: name })?;
        let ty = self.memory.owner(record).map_or(TypeId::UNKNOWN, |(_, block)| block.ty);
        let offset = self.fields.find(program, ty, name);
        Ok(record.offset(offset.ok_or(MiniFault::NoSuchField { record: ty, name })?.into()))
    }

    pub(crate) fn element(
        &mut self,
        program: &Program,
        array: Value,
        index: Value,
        access: Access,
    ) -> Result<Value, Stop> {
        if array.tag() == Tag::Text {
            return Err(MiniFault::TextChanged.into());
        }
        let array = expect(array, Tag::Array, Role::Indexed)?;
        let index = expect(index, Tag::Integer, Role::Index)?.bits as i64;
        let element = array.offset(index.wrapping_mul(8));
        if let Some(object) = self.object_of(array).filter(|it| it.block.live)
            && let count = object.block.size / 8
            && index as u64 >= count.into()
        {
            self.refuse(program, Refusal::Index { object, index, count }, element.bits, 8, access)?;
        }
        Ok(element)
    }

    pub(super) fn length(&mut self, program: &Program, value: Value) -> Result<i64, Stop> {
        if value.tag() == Tag::Text {
            return Ok(self.text_length(value) as i64);
        }
        let array = expect(value, Tag::Array, Role::Measured)?;
        let Some(object) = self.object_of(array) else { return Ok(0) };
        if !object.block.live {
            self.complain_freed(program, object)?;
        }
        Ok(i64::from(object.block.size / 8))
    }

    /// For what reads a freed object as a whole, and not at any one address.
    pub(super) fn complain_freed(&mut self, program: &Program, object: Object) -> Result<(), Stop> {
        let refusal = Refusal::Dead(object);
        self.complain(program, BadAccess { access: Access::Read, address: None, refusal })
    }

    pub(super) fn free_dynamic(&mut self, program: &Program, value: Value) -> Result<(), Stop> {
        let kind = match value.tag() {
            Tag::Pointer => BlockKind::Cell,
            Tag::Record => BlockKind::Record,
            Tag::Array => BlockKind::Array,
            found => {
                return self.complain(program, MiniFault::WrongType { role: Role::Freed, found });
            }
        };
        self.free(program, value, kind)
    }
}
