//! Whether a pointer may be used, and whether what it reaches has a value.

use stackbook_ir::{BlockId, LocalId, PLAIN, Program, Scalar, StaticId, Tag, Value};

use crate::faults::{BadAccess, Interruption, MemoryFault, Object, Refusal};
use crate::memory::Access;
use crate::{BlockKind, Machine, Segment, Stop};

/// An address below this is `NULL` plus the offset of some member or element.
const NULL_PAGE: u64 = 1 << 16;

impl Machine {
    /// The address of `size` bytes that a pointer has the right to.
    #[inline(always)]
    pub(crate) fn check(
        &mut self,
        program: &Program,
        pointer: Value,
        size: u64,
        access: Access,
    ) -> Result<u32, Stop> {
        if size > u64::from(self.memory.blocks.room(pointer, access)) {
            self.check_doubtful(program, pointer, size, access)?;
        }
        self.charge_bytes(size);
        Ok(pointer.bits as u32)
    }

    #[cold]
    fn check_doubtful(
        &mut self,
        program: &Program,
        pointer: Value,
        size: u64,
        access: Access,
    ) -> Result<(), Stop> {
        let pointer = self.with_provenance(pointer);
        let pointer = self.reaching_header(program, pointer, size).unwrap_or(pointer);
        let room = u64::from(self.memory.blocks.room(pointer, access));
        if size <= room {
            return Ok(());
        }
        let refusal = self.refusal(pointer, size, access);
        // The bytes that fit are not at fault.
        self.refuse(program, refusal, pointer.bits + room, size - room, access)
    }

    /// Even an unchecked program stops at an address that has no memory, as a real one would.
    #[cold]
    pub(crate) fn refuse(
        &mut self,
        program: &Program,
        refusal: Refusal,
        address: u64,
        size: u64,
        access: Access,
    ) -> Result<(), Stop> {
        let fault = BadAccess { access, address: address.try_into().ok(), refusal };
        match (fault.address, size.try_into()) {
            (Some(address), Ok(size)) if self.memory.is_mapped(address, size) => {
                if access == Access::Write
                    && Segment::of(address) == Segment::Stack
                    && !self.is_trampled
                {
                    (self.is_trampled, self.deadline) = (true, 0);
                }
                self.complain(program, fault)
            }
            _ => Err(fault.into()),
        }
    }

    fn refusal(&self, pointer: Value, size: u64, access: Access) -> Refusal {
        let address = pointer.bits;
        let Some(object @ Object { block, .. }) = self.object_of(pointer) else {
            return if address < NULL_PAGE { Refusal::Null } else { Refusal::NoObject { address } };
        };
        if !block.live {
            Refusal::Dead(object)
        } else if access == Access::Write && block.kind == BlockKind::Literal {
            Refusal::Literal(object)
        } else if access == Access::Write && block.read_only {
            Refusal::Constant(object)
        } else {
            let bounds = *self.view_of(pointer).filter(|it| it.size < block.size).unwrap_or(&block);
            Refusal::Outside { object, bounds, address, size }
        }
    }

    pub(crate) fn object_of(&self, pointer: Value) -> Option<Object> {
        self.memory.owner(pointer).map(Object::from)
    }

    /// Up to eight bytes that must be set.
    #[inline]
    pub(crate) fn load_set(
        &mut self,
        program: &Program,
        address: u32,
        size: u32,
        block: Option<BlockId>,
    ) -> Result<Value, Stop> {
        let value = self.memory.read(address, size);
        if value.is_initialized() {
            return Ok(value);
        }
        if let (Value::UNDEFINED, Some(block)) = (value, block.and_then(|id| self.memory.block(id)))
            && block.kind == BlockKind::Static
        {
            return Err(MemoryFault::Undefined(StaticId(block.number)).into());
        }
        self.complain_unset(program, address, size, block)?;
        Ok(Value::plain(value.bits))
    }

    pub(crate) fn require_set(
        &mut self,
        program: &Program,
        address: u32,
        size: u32,
        block: Option<BlockId>,
    ) -> Result<(), Stop> {
        match memchr::memchr(0, self.memory.bytes(address, size).1) {
            Some(first) => self.complain_unset(program, address + first as u32, 1, block),
            None => Ok(()),
        }
    }

    pub(crate) fn require(
        &mut self,
        program: &Program,
        local: LocalId,
        scalar: Scalar,
    ) -> Result<(), Stop> {
        let variable = program.function_at(self.registers.pc).local(local);
        let address = self.registers.fp.wrapping_add_signed(variable.offset);
        let size = scalar.size(program.layout.pointer_size);
        let value = self.memory.read(address, size);
        if !value.is_initialized() {
            self.complain_unset(program, address, size, None)?;
            let state = if scalar == Scalar::Dynamic { Tag::Integer.state() } else { PLAIN };
            self.memory.write(address, size, Value { state, ..value });
        }
        Ok(())
    }

    /// `block` is `None` for a variable of the innermost frame, which may have no block.
    #[cold]
    pub(super) fn complain_unset(
        &mut self,
        program: &Program,
        address: u32,
        size: u32,
        block: Option<BlockId>,
    ) -> Result<(), Stop> {
        let object = block.and_then(|id| self.memory.blocks.owner(id)).map(Object::from);
        let object = object.or_else(|| self.variable_at(program, address));
        self.complain(program, MemoryFault::Unset { object, address, size })
    }

    fn variable_at(&self, program: &Program, address: u32) -> Option<Object> {
        let offset = address.wrapping_sub(self.registers.fp) as i32;
        let mut locals = program.function_at(self.registers.pc).locals.iter();
        let index =
            locals.position(|local| (offset.wrapping_sub(local.offset) as u32) < local.size)?;
        Some(Object { id: None, block: self.local_block(program, LocalId(index as u32)) })
    }

    /// The length of a terminated string, looking at no more than `limit` bytes.
    #[inline(always)]
    pub(crate) fn string_length(
        &mut self,
        program: &Program,
        pointer: Value,
        limit: u64,
    ) -> Result<usize, Stop> {
        let room = u64::from(self.memory.blocks.room(pointer, Access::Read)).min(limit);
        let (data, state) = self.memory.bytes(pointer.bits as u32, room as u32);
        let mut length = before_zero(data, state);
        let is_whole = state.get(length).is_some_and(|&state| state != 0);
        self.charge_bytes(length as u64);
        if !is_whole {
            length = self.doubtful_length(program, pointer, length, limit)?;
        }
        if limit == u64::MAX {
            let in_row = self.require_row(program, pointer, length as u64 + 1, Access::Read);
            in_row.map_err(|stop| explain_unterminated(stop, length))?;
        }
        Ok(length)
    }

    /// Goes on from `length` to a fault, unless the program is unchecked or the pointer has no block.
    #[cold]
    fn doubtful_length(
        &mut self,
        program: &Program,
        pointer: Value,
        mut length: usize,
        limit: u64,
    ) -> Result<usize, Stop> {
        while (length as u64) < limit {
            let at = self.with_provenance(pointer).offset(length as i64);
            let byte = self
                .check(program, at, 1, Access::Read)
                .and_then(|address| self.load_set(program, address, 1, at.block()));
            if byte.map_err(|stop| explain_unterminated(stop, length))?.bits == 0 {
                break;
            }
            length += 1;
        }
        Ok(length)
    }
}

/// How many bytes come before the first that is zero in either plane.
#[inline]
fn before_zero(data: &[u8], state: &[u8]) -> usize {
    /// Most strings are over before a search with vectors has started.
    const WORDS: usize = 4;
    let mut passed = 0;
    for (data, state) in data.as_chunks().0.iter().zip(state.as_chunks().0).take(WORDS) {
        let [data, state] = [data, state].map(|&bytes| u64::from_le_bytes(bytes));
        let zeros =
            (data.wrapping_sub(PLAIN) & !data | state.wrapping_sub(PLAIN) & !state) & PLAIN << 7;
        if zeros != 0 {
            return passed + zeros.trailing_zeros() as usize / 8;
        }
        passed += 8;
    }
    let end = memchr::memchr(0, &data[passed..]).map_or(data.len(), |end| passed + end);
    memchr::memchr(0, &state[passed..end]).map_or(end, |unset| passed + unset)
}

#[cold]
fn explain_unterminated(stop: Stop, length: usize) -> Stop {
    match *stop.0 {
        Interruption::Fault(cause) if length > 0 => MemoryFault::Unterminated(cause.into()).into(),
        other => other.into(),
    }
}
