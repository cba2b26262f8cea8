//! What compiled code and the machine tell each other. Compiled code finds its fields by offset.

use std::any::Any;

use stackbook_ir::{Growth, PLAIN, Program, Scalar, Value};

use super::watch::Watching;
use crate::memory::{HEAP_START, PAGE, Planes};
use crate::stack::SLACK;
use crate::{Link, Machine, Stop};

/// Compiled code has this many ticks less than the machine has, and spends fewer than this between
/// two checks of its fuel. So it never passes the deadline.
pub(super) const MARGIN: u32 = 20;
/// An address, shifted right by this, tells its segment.
pub(super) const SEGMENT_SHIFT: u32 = 29;

/// One number for each segment.
type BySegment = [i64; 1 << (32 - SEGMENT_SHIFT)];

#[derive(Default)]
pub(super) struct Context {
    /// For data and for state: what to add to an address to get the host's.
    pub planes: [BySegment; 2],
    /// The addresses that are mapped.
    pub starts: BySegment,
    pub ends: BySegment,
    /// Below this address, a page may have yet to be saved in the journal. Each has a flag that says
    /// so, at its number plus `unsaved`. `saved` stands for the flags of all other pages.
    pub sealed: BySegment,
    pub unsaved: BySegment,
    pub saved: u8,
    /// Host addresses, and the length of the block table.
    pub table: i64,
    pub table_length: i64,
    pub static_blocks: i64,
    pub counts: i64,
    pub next_link: i64,
    pub end_of_links: i64,
    /// Host addresses of the noted arguments and of their count, and how many there is room for.
    pub notes: i64,
    pub note_count: i64,
    pub room_for_notes: i64,
    /// What `next_link` was when the machine last knew it.
    pub last_link: i64,
    /// The address that no frame may pass without the general path's leave.
    pub furthest: i64,

    /// [`crate::state::Registers::carried`], whose bytes past the value's size may be anything.
    pub carried: Value,
    /// What an [operation](super::helpers::Operation) takes and gives. The result's data and state
    /// are kept apart, since copying them as one would stall the processor.
    pub operands: Operands,
    pub operand_count: u32,
    pub native: u32,
    pub result: [u64; 3],
    /// Where a helper's instruction has gone.
    pub pc: u32,
    /// A [`Departure`], with the FP and `pc` that its region started with, and the fuel.
    pub departure: i64,
    pub fp: u32,
    pub region: u32,
    pub fuel: i64,
    /// The ticks that there will be when the fuel is 0.
    pub last_tick: u64,
    pub stop: Option<Stop>,
    pub panic: Option<Box<dyn Any + Send>>,
    pub watching: Watching,
}

pub(super) struct Operands(pub [(Scalar, Value); Operands::MOST]);

impl Operands {
    pub const MOST: usize = 8;
}

impl Default for Operands {
    fn default() -> Operands {
        Operands([(Scalar::Dynamic, Value::UNIT); Operands::MOST])
    }
}

/// Why compiled code gave up control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// A helper stopped it, after an instruction, and the machine's registers are right.
    Stopped,
    /// Control has left the region.
    Outside,
    /// Control has come to code that had never run when the region was compiled.
    Unseen,
    /// A guard failed.
    WrongGuess,
    /// The next instruction is the general path's, for a reason that compiling again would not change.
    Routine,
    /// Its function has come as far as [`stackbook_ir::Op::RestoreFp`].
    Returning,
}

impl Reason {
    /// Whether other compiled code may run the next instruction.
    pub fn is_arrival(self) -> bool {
        matches!(self, Reason::Stopped | Reason::Outside | Reason::Unseen)
    }
}

pub(super) struct Exit {
    pub reason: Reason,
    /// The `pc` at which the innermost region starts.
    pub region: u32,
}

/// What is known of an exit when it is compiled.
pub(super) struct Departure {
    pub reason: Reason,
    pub pc: u32,
    /// Of an inlined frame, from the region's FP.
    pub frame: i32,
    /// Ticks that have not been taken from the fuel yet.
    pub spent: u32,
}

impl Departure {
    pub fn pack(self) -> i64 {
        assert!(self.pc < 1 << 23 && self.spent < 1 << 6);
        i64::from(self.frame) << 32
            | i64::from(self.spent << 26 | self.pc << 3 | self.reason as u32)
    }

    fn unpack(bits: i64) -> Departure {
        use Reason::*;
        let reason = [Stopped, Outside, Unseen, WrongGuess, Routine][bits as usize & 7];
        let (frame, low) = ((bits >> 32) as i32, bits as u32);
        Departure { reason, pc: low << 6 >> 9, frame, spent: low >> 26 }
    }
}

pub(super) fn host_address<T>(pointer: *const T) -> i64 {
    pointer.expose_provenance() as i64
}

impl Planes {
    pub(super) fn host_addresses(&self) -> [i64; 2] {
        [host_address(self.data.as_ptr()), host_address(self.state.as_ptr())]
    }
}

impl Context {
    /// Gives the fuel to start with.
    pub fn prepare(&mut self, machine: &mut Machine, program: &Program) -> i64 {
        let mapped = machine.memory.stack.data.len() as u32 - 2 * SLACK;
        let room = program.layout.onwards(mapped.min(machine.settings.stack_limit));
        self.furthest = i64::from(Machine::stack_start(program)) + i64::from(room);
        self.refresh(machine);
        self.carried = machine.registers.carried;
        let fuel = (machine.deadline - machine.ticks - u64::from(MARGIN)).min(1 << 60);
        (self.last_tick, self.departure) = (machine.ticks + fuel, Reason::Stopped as i64);
        fuel as i64
    }

    /// Whether the innermost frame lies in mapped memory.
    pub fn holds_frame(&self, machine: &Machine, program: &Program) -> bool {
        let shape = &program.function_at(machine.registers.pc).frame;
        let origin = machine.registers.fp.wrapping_add_signed(shape.origin);
        let is_down = program.layout.growth == Growth::Down;
        let lowest = if is_down { origin.wrapping_sub(shape.extent) } else { origin };
        machine.memory.stack.bytes(lowest, shape.extent).is_some()
    }

    /// Call it whenever the machine's vectors may have moved.
    #[inline]
    pub fn refresh(&mut self, machine: &mut Machine) {
        self.map(&mut machine.memory.statics, 0);
        self.map(&mut machine.memory.heap, 2);
        self.map(&mut machine.memory.stack, 3);
        self.refresh_heap(machine);
        self.static_blocks = host_address(machine.memory.static_blocks.as_ptr());
        self.counts = host_address(&raw mut machine.memory.allocator.counts);
        let (notes, count) = machine.arguments.storage();
        (self.notes, self.room_for_notes) = (host_address(notes.as_mut_ptr()), notes.len() as i64);
        self.note_count = host_address(&raw mut *count);
        let spare = machine.links.spare_capacity_mut().as_mut_ptr_range();
        (self.next_link, self.end_of_links) = (host_address(spare.start), host_address(spare.end));
        self.last_link = self.next_link;
    }

    /// [`Context::refresh`] for when only the heap and the block table can have.
    #[inline]
    pub fn refresh_heap(&mut self, machine: &mut Machine) {
        let heap = &mut machine.memory.heap;
        self.planes[0][2] = host_address(heap.data.as_mut_ptr()) - i64::from(HEAP_START);
        self.planes[1][2] = host_address(heap.state.as_mut_ptr()) - i64::from(HEAP_START);
        self.ends[2] = heap.end().into();
        let table = &machine.memory.blocks.table;
        (self.table, self.table_length) = (host_address(table.as_ptr()), table.len() as i64);
    }

    /// Whether the stack is the size that it was, and so where it was.
    #[inline]
    pub fn has_same_stack(&self, machine: &Machine) -> bool {
        self.ends[3] - self.starts[3] == machine.memory.stack.data.len() as i64
    }

    #[inline(always)]
    fn map(&mut self, planes: &mut Planes, segment: usize) {
        let base = i64::from(planes.base);
        self.planes[0][segment] = host_address(planes.data.as_mut_ptr()) - base;
        self.planes[1][segment] = host_address(planes.state.as_mut_ptr()) - base;
        (self.starts[segment], self.ends[segment]) = (base, planes.end().into());
        self.sealed[segment] = planes.sealed_end().into();
        self.unsaved[segment] = host_address(planes.data.unsaved().as_ptr()) - base / PAGE as i64;
    }

    /// How many links there are, compiled code having pushed and popped some.
    #[inline]
    pub fn links(&self, machine: &Machine) -> usize {
        (self.next_link - host_address(machine.links.as_ptr())) as usize / size_of::<Link>()
    }

    /// Puts the machine where compiled code has left off. `result` is what the region gave: its
    /// fuel if its function is returning, and otherwise a negative number.
    pub fn conclude(&mut self, machine: &mut Machine, program: &Program, result: i64) -> Exit {
        let registers = &mut machine.registers;
        let Departure { reason, pc, frame, spent } = Departure::unpack(self.departure);
        if result >= 0 {
            let function = program.function_at(registers.pc);
            let scalar = program.signature(function.signature).result;
            registers.carried = scalar.map_or(Value::UNINITIALIZED, |scalar| {
                let mask = u64::MAX >> (64 - 8 * scalar.size(program.layout.pointer_size));
                Value {
                    bits: self.carried.bits & mask,
                    state: self.carried.state & mask | PLAIN & !mask,
                }
            });
            registers.pc = function.body.end + 1;
            machine.ticks = self.last_tick - result as u64;
            return Exit { reason: Reason::Returning, region: 0 };
        }
        if reason != Reason::Stopped {
            (registers.pc, registers.fp) = (pc, self.fp.wrapping_add_signed(frame));
            machine.ticks = self.last_tick.wrapping_add_signed(i64::from(spent) - self.fuel);
        }
        Exit { reason, region: self.region }
    }
}
