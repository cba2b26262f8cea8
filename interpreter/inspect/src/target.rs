//! Where a pointer leads, in words.

use stackbook_ir::{BlockId, FunctionId, Home, Op, PassBy, Shape, Tag, TypeId, Value};
use stackbook_machine::{Block, BlockKind};
use stackbook_snapshot::Aim;
use stackbook_source::counted;

use crate::Inspector;
use crate::variable::Form;

pub(crate) enum Target<'a> {
    Function(FunctionId),
    Object(Object<'a>),
}

pub(crate) struct Object<'a> {
    pub id: BlockId,
    pub block: &'a Block,
    /// `H1`, `H2.next`, `main.a[3]`.
    pub name: String,
    pub address: u32,
    pub size: u32,
    /// `None` if the pointer has strayed outside its block.
    pub aim: Option<Aim>,
}

impl<'a> Inspector<'a> {
    /// `None` for a value that is no pointer, and for a pointer that belongs to nothing.
    pub(crate) fn target(self, value: Value, shape: &Shape) -> Option<Target<'a>> {
        let size = match (shape, value.tag()) {
            _ if !value.is_initialized() => return None,
            (Shape::Pointer(pointee), _) => self.program.ty(*pointee).size,
            (Shape::Dynamic, Tag::Pointer) => 8,
            (Shape::Dynamic, Tag::Record | Tag::Array | Tag::Procedure) => 0,
            _ => return None,
        };
        let is_procedure = *shape == Shape::Dynamic && value.tag() == Tag::Procedure;
        // A procedure with a static link names a slot of a frame.
        let owner = self.memory().owner(value);
        let Some((id, block)) =
            owner.filter(|(_, it)| !is_procedure || it.kind != BlockKind::Local)
        else {
            let function = self.program.function_starting_at(value.bits)?;
            return Some(Target::Function(self.machine.newest_definition(self.program, function)));
        };
        let mut name = self.block_name(block);
        let address = if is_procedure { block.start } else { value.bits as u32 };
        let offset = i64::from(address) - i64::from(block.start);
        // A pointer into an array member ends with that member.
        let bounds = value.block().and_then(|id| self.memory().block(id)).unwrap_or(block);
        let is_whole = offset == 0
            && (size == 0
                || block.kind == BlockKind::Cell
                || (block.kind == BlockKind::Malloc && *shape == Shape::Pointer(block.ty)));
        let aim = if is_whole {
            Some(if block.kind.is_on_heap() { Aim::Whole } else { Aim::Slot })
        } else if address == bounds.end() {
            name = format!("end of {name}{}", self.path(block, bounds.start, bounds.size));
            Some(Aim::PastEnd)
        } else if (0..i64::from(block.size)).contains(&offset) {
            let path = self.path(block, address, size.max(1));
            name += &path;
            let is_whole = offset == 0 && path.is_empty() && block.kind.is_on_heap();
            Some(if is_whole { Aim::Whole } else { Aim::Slot })
        } else {
            let sign = if offset < 0 { '-' } else { '+' };
            name = format!("{name} {sign} {}", counted(offset.unsigned_abs(), "byte"));
            None
        };
        let size = if is_whole { block.size } else { size };
        Some(Target::Object(Object { id, block, name, address, size, aim }))
    }

    /// The steps, such as `[1].next`, from a block to its part of `size` bytes at `address`.
    pub(crate) fn path(self, block: &Block, address: u32, size: u32) -> String {
        let offset = address.wrapping_sub(block.start);
        if let Form::Rows(rows) = self.form_of(block) {
            return self.path_in_rows(block, rows, offset, size);
        }
        match block.kind {
            BlockKind::Closure => (self.captured_names(block).get(offset as usize / 8))
                .map_or_else(String::new, |name| format!(".{name}")),
            BlockKind::Literal if offset == 0 => String::new(),
            _ if block.ty == TypeId::UNKNOWN && offset > 0 => format!("[{offset}]"),
            BlockKind::Malloc if self.block_variable(block).form == Form::One => {
                self.program.path_within(block.ty, offset, size)
            }
            _ => block.path_to(self.program, address, size),
        }
    }

    /// The function whose closure this block is.
    pub(crate) fn closure_function(self, block: &Block) -> Option<FunctionId> {
        match self.program.op(block.born) {
            Op::NewClosure { function, .. } => Some(*function),
            _ => None,
        }
    }

    pub(crate) fn captured_names(self, closure: &Block) -> Vec<&'a str> {
        let function = self.closure_function(closure).map(|id| self.program.function(id));
        let Some(function) = function else { return Vec::new() };
        let rules = self.program.signature(function.signature).rules;
        let captured = function.locals.iter().filter(|local| local.home == Home::Outer);
        let own = if rules.passing == PassBy::Need { "value" } else { "if assigned" };
        (captured.map(|local| local.name.map_or("", |name| self.program.name(name))))
            .chain(rules.has_links().then(|| rules.link_name()))
            .chain(function.keeps_value().then_some(own))
            .collect()
    }
}
