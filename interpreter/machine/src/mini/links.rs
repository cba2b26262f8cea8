//! The natives by which Mini's other rules reach other frames and look into thunks. Their names have
//! spaces, so no program can call them itself.

use stackbook_ir::{Growth, Home, LocalId, Name, Program, StaticId, Tag, Value};
use stackbook_source::{Diagnostic, ErrorKind, quoted};

use crate::faults::MemoryFault;
use crate::{Block, BlockKind, Machine, NativeCall, NativeFunction, Stop};

pub(super) const NATIVES: &[NativeFunction] = &[
    NativeFunction::new("add link", add_link),
    NativeFunction::new("check defined", check_defined),
    NativeFunction::new("count reuses", count_reuses),
    NativeFunction::new("find binding", find_binding),
    NativeFunction::new("follow links", follow_links),
    NativeFunction::new("is fixed", is_fixed),
    NativeFunction::new("is known", is_known),
    NativeFunction::new("own place", own_place),
    NativeFunction::new("receive link", receive_link),
];

/// Frames are searched this many to a tick.
const FRAMES_IN_A_TICK: u64 = 4;

/// A procedure with a static link needs no heap: in place of a closure's block it names the slot
/// that its link points at.
fn add_link(call: &mut NativeCall) -> Result<Value, Stop> {
    Ok(Value { bits: call.value(0).bits, ..call.value(1) }.with_tag(Tag::Procedure))
}

fn receive_link(call: &mut NativeCall) -> Result<Value, Stop> {
    let memory = &call.machine.memory;
    Ok(match memory.owner(call.machine.registers.carried) {
        Some((id, block)) if block.kind == BlockKind::Local => {
            Value::pointer(id, block.start).with_tag(Tag::Pointer)
        }
        Some((_, block)) if call.program.function_at(call.machine.pc()).is_thunk => {
            memory.read(block.start, 8)
        }
        _ => Value::NULL,
    })
}

/// Follows a link so many times, to the variable that is defined at this offset in the source.
fn follow_links(call: &mut NativeCall) -> Result<Value, Stop> {
    let (program, machine) = (call.program, &*call.machine);
    let (mut link, start) = (call.value(0), call.int(2) as u32);
    for _ in 1..call.int(1) {
        link = machine.memory.read(linked_slot(machine, program, link)?.start, 8);
    }
    let slot = linked_slot(machine, program, link)?;
    let (function, fp) = (program.function_at(slot.born), frame_of(program, slot));
    let local = function.locals.iter().rposition(|local| local.span.start == start);
    let found = local.and_then(|id| machine.variable_in(program, slot.born, fp, id));
    found.ok_or_else(|| {
        dangling(
            "This uses a variable whose scope has ended, though its frame is still there.".into(),
        )
    })
}

fn linked_slot<'a>(
    machine: &'a Machine,
    program: &Program,
    link: Value,
) -> Result<&'a Block, Stop> {
    let slot = machine.memory.owner(link).filter(|(_, block)| block.kind == BlockKind::Local);
    let frame = match slot.map(|(_, block)| (block, program.function_at(block.born))) {
        Some((block, _)) if block.live => return Ok(block),
        Some((_, function)) if function.is_cell => "the frame of a cell that has ended".into(),
        Some((_, function)) => {
            format!("the frame of {}, which has returned", quoted(&function.name))
        }
        None => "no frame".into(),
    };
    Err(dangling(format!("This follows a static link to {frame}.")))
}

fn dangling(message: String) -> Stop {
    let help = "With static links, a variable ends with its scope even if a closure uses it. `%rules closures=heap` keeps it alive.";
    Diagnostic::new(ErrorKind::DanglingPointer, message).help(help).into()
}

/// The FP of the frame that a variable is in.
fn frame_of(program: &Program, variable: &Block) -> u32 {
    let local = program.function_at(variable.born).local(LocalId(variable.number));
    variable.start.wrapping_add_signed(-local.offset)
}

/// The newest binding of a name among the callers, or else its top-level location. A thunk sees what
/// the frame that made it sees.
fn find_binding(call: &mut NativeCall) -> Result<Value, Stop> {
    let (program, machine) = (call.program, &*call.machine);
    let (name, location) = (Some(Name(call.int(0) as u32)), StaticId(call.int(1) as u32));
    let (mut passed, mut wanted) = (0, None);
    let found = machine.frames(program).find_map(|frame| {
        passed += 1;
        if wanted.is_some_and(|fp| fp != frame.fp) {
            return None;
        }
        let function = program.function(frame.function);
        let link = function.locals.first().filter(|_| function.is_thunk);
        let link = link.map(|it| machine.memory.read(frame.fp.wrapping_add_signed(it.offset), 8));
        let slot = link.and_then(|link| linked_slot(machine, program, link).ok());
        wanted = slot.map(|slot| frame_of(program, slot));
        let mut locals = function.locals.iter();
        let id = locals
            .rposition(|it| frame.in_call && it.name == name && it.is_visible_at(frame.pc))?;
        machine.variable_in(program, frame.pc, frame.fp, id)
    });
    let block = machine.memory.static_blocks()[location.0 as usize];
    call.machine.ticks += passed / FRAMES_IN_A_TICK;
    let top_level = Value::pointer(block, program.static_(location).address);
    Ok(found.unwrap_or(top_level.with_tag(Tag::Pointer)))
}

/// A name that was found at the top level may not be defined there.
fn check_defined(call: &mut NativeCall) -> Result<Value, Stop> {
    let memory = &call.machine.memory;
    match memory.owner(call.value(0)) {
        Some((_, it))
            if it.kind == BlockKind::Static && memory.read(it.start, 8) == Value::UNDEFINED =>
        {
            Err(MemoryFault::Undefined(StaticId(it.number)).into())
        }
        _ => Ok(Value::UNIT),
    }
}

fn count_reuses(call: &mut NativeCall) -> Result<Value, Stop> {
    Ok(Value::integer(call.machine.registers.reuses))
}

/// Whether it is a string, or points at a constant.
fn is_fixed(call: &mut NativeCall) -> Result<Value, Stop> {
    let value = call.value(0);
    let is_constant = call.machine.memory.owner(value).is_some_and(|(_, block)| block.read_only);
    Ok(Value::boolean(value.tag() == Tag::Text || is_constant))
}

/// Whether a parameter can be read without running a thunk.
fn is_known(call: &mut NativeCall) -> Result<Value, Stop> {
    let own = call.machine.place_in_thunk(call.program, call.value(0));
    let is_set = |place: Value| call.machine.memory.read(place.bits as u32, 8).is_initialized();
    Ok(Value::boolean(call.value(0).tag() == Tag::Pointer || own.is_some_and(is_set)))
}

/// A pointer to a parameter's place, or `null` if only its thunk can find that.
fn own_place(call: &mut NativeCall) -> Result<Value, Stop> {
    let pointer = Some(call.value(0)).filter(|it| it.tag() == Tag::Pointer);
    Ok(pointer.or(call.machine.place_in_thunk(call.program, call.value(0))).unwrap_or(Value::NULL))
}

impl Machine {
    /// A pointer to where a thunk keeps a value, if this is a thunk that does.
    pub fn place_in_thunk(&self, program: &Program, thunk: Value) -> Option<Value> {
        let (id, block) = self.memory.owner(thunk).filter(|_| thunk.tag() == Tag::Procedure)?;
        let function = program.function(program.function_starting_at(thunk.bits)?);
        (function.keeps_value() && block.kind == BlockKind::Closure)
            .then(|| Value::pointer(id, block.end() - 8).with_tag(Tag::Pointer))
    }

    /// A pointer to a variable of the frame at `fp`, whose function holds `pc`, or what its slot
    /// holds if that is the pointer. `None` if it is out of scope.
    fn variable_in(&self, program: &Program, pc: u32, fp: u32, index: usize) -> Option<Value> {
        let id = LocalId(index as u32);
        let local = program.function_at(pc).local(id);
        let address = fp.wrapping_add_signed(local.offset);
        let age = |fp: u32| if program.layout.growth == Growth::Down { !fp } else { fp };
        let scoped = self.scoped.binary_search_by_key(&(age(fp), id), |it| (age(it.fp), it.local));
        Some(match (local.home, scoped) {
            (Home::Frame, Ok(at)) => {
                Value::pointer(self.scoped[at].block, address).with_tag(Tag::Pointer)
            }
            (Home::Found, _) | (_, Ok(_)) => self.memory.read(address, 8),
            _ => return None,
        })
    }
}
