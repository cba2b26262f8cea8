//! Whether a pointer may be used, and whether what it reaches has a value.

use stackbook_source::{ErrorKind, counted, nearest_name};

use crate::{Block, BlockKind, Fault, Machine, Stop};
use stackbook_ir::{
    BlockId, LocalId, Op, PLAIN, Program, Scalar, StaticId, StaticRole, Tag, Value,
};

/// An address below this is `NULL` plus the offset of some member or element.
const NULL_PAGE: u64 = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
}

impl Access {
    pub fn verb(self) -> &'static str {
        if self == Access::Read { "reads" } else { "writes to" }
    }

    pub fn label(self) -> &'static str {
        if self == Access::Read { "read here" } else { "written here" }
    }
}

impl Machine {
    /// The address of `size` bytes that a pointer has the right to.
    #[inline]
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
        let room = u64::from(self.memory.blocks.room(pointer, access));
        if size <= room {
            return Ok(());
        }
        let is_whole_constant = |block: &Block| {
            block.is_constant() && (pointer.bits, size) == (block.start.into(), block.size.into())
        };
        let owner = self.memory.owner(pointer);
        if access == Access::Read && owner.is_some_and(|(_, block)| is_whole_constant(block)) {
            return Ok(());
        }
        let fault = self.refuse(program, pointer, size, access);
        // The bytes that fit are not at fault.
        self.complain_if_mapped(program, fault, pointer.bits + room, size - room, access)
    }

    /// Even an unchecked program stops at an address that has no memory, as a real one would.
    pub(crate) fn complain_if_mapped(
        &mut self,
        program: &Program,
        fault: Fault,
        address: u64,
        size: u64,
        access: Access,
    ) -> Result<(), Stop> {
        let mut fault = fault.here(access.label());
        fault.address = address.try_into().ok();
        match (fault.address, size.try_into()) {
            (Some(address), Ok(size)) if self.memory.is_mapped(address, size) => {
                self.complain(program, fault)
            }
            _ => Err(fault.into()),
        }
    }

    /// A pointer made from an integer or from single bytes belongs to the live block it points at.
    pub(crate) fn with_provenance(&mut self, pointer: Value) -> Value {
        if self.memory.owner(pointer).is_some() {
            return pointer;
        }
        self.memory.blocks.find(pointer.bits).map_or(pointer, |id| pointer.within(id))
    }

    fn refuse(&self, program: &Program, pointer: Value, size: u64, access: Access) -> Fault {
        let action = format!("{} {}", self.subject(program), access.verb());
        let Some((id, block)) = self.memory.owner(pointer) else {
            if pointer.bits < NULL_PAGE {
                return Fault::new(
                    ErrorKind::NullPointer,
                    format!("{action} memory through a null pointer."),
                )
                .help(
                    "A null pointer points at nothing. Check for it before you follow the pointer.",
                );
            }
            return Fault::new(
                ErrorKind::OutOfBounds,
                format!("{action} address {:#x}, where there is no object.", pointer.bits),
            );
        };
        if !block.live {
            return self.dead_block(program, &action, id, block);
        }
        if access == Access::Write && block.kind == BlockKind::Literal {
            return Fault::new(
                ErrorKind::ReadOnly,
                format!("{action} {}, which cannot be changed.", block.describe(program, None)),
            )
            .about(program, id, block)
            .help("For text that you can change, copy it into an array: `char text[] = \"…\";`.");
        }
        if block.is_constant() {
            let name = block.describe(program, None);
            return Fault::new(
                ErrorKind::ReadOnly,
                format!("{action} {name}, which is a constant."),
            )
            .about(program, id, block)
            .help("Define it with `var` or `let` if it needs to change.");
        }
        let bounds = pointer.block().and_then(|id| self.memory.block(id)).unwrap_or(block);
        let name = block.describe(
            program,
            (bounds.kind == BlockKind::View).then_some((bounds.start, bounds.size)),
        );
        self.outside(program, &name, bounds, pointer.bits, size, access).about(program, id, block)
    }

    /// An access that passes the bounds of the object called `name`.
    pub(crate) fn outside(
        &self,
        program: &Program,
        name: &str,
        bounds: &Block,
        address: u64,
        size: u64,
        access: Access,
    ) -> Fault {
        let offset = address.wrapping_sub(bounds.start.into()) as i64;
        let side = if offset < 0 { "before the start" } else { "past the end" };
        let verb = if access == Access::Read { "reads" } else { "writes" };
        let message = format!("{} {verb} {side} of {name}.", self.subject(program));
        let detail = format!(
            "It has {}, and this is {} at offset {offset}.",
            counted(bounds.size.into(), "byte"),
            counted(size, "byte")
        );
        Fault::new(ErrorKind::OutOfBounds, message).help(detail)
    }

    pub(crate) fn dead_block(
        &self,
        program: &Program,
        action: &str,
        id: BlockId,
        block: &Block,
    ) -> Fault {
        let name = block.describe(program, None);
        let fault = if block.kind == BlockKind::Local {
            let function = program.function_at(block.born);
            let reason = match program.op(block.died) {
                Op::Release => format!("a variable of `{}`, which has returned", function.name),
                _ => "a variable whose scope has ended".into(),
            };
            Fault::new(ErrorKind::DanglingPointer, format!("{action} {name}, {reason}."))
                .help("A variable in a frame ends with its scope. What must last longer belongs on the heap.")
        } else {
            Fault::new(ErrorKind::UseAfterFree, format!("{action} {name}, which has been freed."))
                .help("Freeing a block does not change the pointers to it, but none of them may be used again.")
        };
        fault.about(program, id, block)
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
            return Err(self.undefined(program, StaticId(block.number)).into());
        }
        self.complain(program, self.unset(program, address, size, block))?;
        Ok(Value::plain(value.bits))
    }

    pub(crate) fn require_set(
        &mut self,
        program: &Program,
        address: u32,
        size: u32,
        block: Option<BlockId>,
    ) -> Result<(), Stop> {
        let state = self.memory.bytes(address, size).1;
        if !state.contains(&0) {
            return Ok(());
        }
        let first = state.iter().take_while(|&&byte| byte != 0).count() as u32;
        self.complain(program, self.unset(program, address + first, 1, block))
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
            self.complain(program, self.unset(program, address, size, None))?;
            let state = if scalar == Scalar::Dynamic { Tag::Integer.state() } else { PLAIN };
            self.memory.write(address, size, Value { state, ..value });
        }
        Ok(())
    }

    /// `block` is `None` for a variable of the innermost frame, which may have no block.
    #[cold]
    fn unset(&self, program: &Program, address: u32, size: u32, block: Option<BlockId>) -> Fault {
        let owner =
            block.and_then(|id| self.memory.blocks.owner(id)).map(|(id, block)| (Some(id), *block));
        let owner = owner
            .or_else(|| Some((None, self.local_block(program, self.local_at(program, address)?))));
        let mut name = owner.map_or("This memory".into(), |(_, block)| {
            block.describe(program, Some((address, size)))
        });
        if let Some((_, block)) = owner
            && let (BlockKind::Cell, Op::NewCell { name: Some(variable), .. }) =
                (block.kind, program.op(block.born))
        {
            name = format!("`{}`", program.name(*variable));
        }
        let message = match program.op(self.registers.pc) {
            Op::Native { native, .. } => {
                format!(
                    "`{}` reads {name}, which has not been given a value.",
                    program.native(*native).name
                )
            }
            _ => format!("{name} is read before it has been given a value."),
        };
        let mut fault = Fault::new(ErrorKind::Uninitialized, message).here("read here");
        if let Some((id, block)) = owner {
            fault = fault.about(program, id.unwrap_or_default(), &block);
            fault.block = id;
        }
        fault.address = Some(address);
        fault
    }

    fn local_at(&self, program: &Program, address: u32) -> Option<LocalId> {
        let offset = address.wrapping_sub(self.registers.fp) as i32;
        let mut locals = program.function_at(self.registers.pc).locals.iter();
        let index =
            locals.position(|local| (offset.wrapping_sub(local.offset) as u32) < local.size)?;
        Some(LocalId(index as u32))
    }

    #[cold]
    pub(crate) fn undefined(&self, program: &Program, id: StaticId) -> Fault {
        let missing = program.static_(id);
        let name = missing.name.map_or("This", |name| program.name(name));
        let defined = (program.statics().iter().take(self.memory.static_blocks.len()))
            .filter(|it| matches!(it.role, StaticRole::Global(_)) && it.role == missing.role)
            .filter(|it| self.memory.read(it.address, 8) != Value::UNDEFINED)
            .filter_map(|it| it.name);
        let locals = program.function_at(self.registers.pc).locals.iter();
        let ended =
            locals.clone().rfind(|it| it.name == missing.name && it.scope.end <= self.registers.pc);
        let visible = locals
            .filter(|local| local.is_visible_at(self.registers.pc))
            .filter_map(|local| local.name);
        let fault = Fault::new(ErrorKind::NameError, format!("`{name}` is not defined."));
        if let Some(ended) = ended {
            return fault.label(ended.span, "the scope of this one has ended");
        }
        if let Some(advice) = missing.advice {
            return fault.help(advice);
        }
        match nearest_name(name, defined.chain(visible).map(|name| program.name(name))) {
            Some(nearest) => fault.help(format!("Did you mean `{nearest}`?")),
            None => fault,
        }
    }

    /// The length of a terminated string, looking at no more than `limit` bytes.
    pub(crate) fn string_length(
        &mut self,
        program: &Program,
        pointer: Value,
        limit: u64,
    ) -> Result<usize, Stop> {
        let room = u64::from(self.memory.blocks.room(pointer, Access::Read)).min(limit);
        let (data, state) = self.memory.bytes(pointer.bits as u32, room as u32);
        let end = memchr::memchr(0, data);
        let checked = end.map_or(data.len(), |end| end + 1);
        let mut length = memchr::memchr(0, &state[..checked]).or(end).unwrap_or(checked);
        let is_whole = end == Some(length) && state[length] != 0;
        self.charge_bytes(length as u64);
        // What is left is a fault, an unchecked program, or a pointer with no provenance.
        while !is_whole && (length as u64) < limit {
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

fn explain_unterminated(mut stop: Stop, length: usize) -> Stop {
    if let (super::Interruption::Fault(fault), 1..) = (&mut *stop.0, length) {
        fault
            .diagnostic
            .help
            .push("A string must end with the character `'\\0'`, and this one does not.".into());
    }
    stop
}
