//! What compiled code calls the machine for. Each is a piece of the general path, and finds the
//! machine's `pc` and FP set.

use stackbook_ir::{LocalId, Op, Program, TypeId, Value};

use super::context::Context;
use crate::{BlockKind, Machine};

/// What a helper gives to have compiled code leave.
pub(super) const FAILED: i64 = i32::MIN as i64;

/// The kinds of block that [`Allocate`] makes.
pub(super) const OBJECTS: [BlockKind; 4] =
    [BlockKind::Record, BlockKind::Array, BlockKind::Cell, BlockKind::Closure];

/// The most that a helper does. Each allows what those before it do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Power {
    /// It changes the block table and the heap's size.
    Table,
    /// It walks the frames, counts ticks, and writes to whatever a pointer can reach.
    Pointers,
    Any,
}

pub(super) trait Helper {
    const POWER: Power = Power::Table;

    fn run(context: &mut Context, machine: &mut Machine, program: &Program, operand: i64) -> i64;
}

/// Runs any instruction that stays in its frame. It takes the fuel, and gives what is left.
pub(super) struct General<const MAY_JUMP: bool>;

impl<const MAY_JUMP: bool> Helper for General<MAY_JUMP> {
    const POWER: Power = Power::Any;

    #[inline]
    fn run(context: &mut Context, machine: &mut Machine, program: &Program, fuel: i64) -> i64 {
        let (pc, fp) = (machine.registers.pc, machine.registers.fp);
        machine.ticks = context.last_tick.wrapping_add_signed(-fuel);
        machine.registers.carried = context.carried;
        if let Err(stop) = context.watching.execute(machine, program) {
            context.stop = Some(stop);
            return FAILED;
        }
        context.pc = machine.registers.pc;
        let tally = &context.watching.tally;
        let goes_on = (MAY_JUMP || context.pc == pc + 1)
            && machine.registers.fp == fp
            && machine.deadline > 0
            && tally.count < tally.most;
        if goes_on { context.last_tick.wrapping_sub(machine.ticks) as i64 } else { FAILED }
    }
}

/// Gives the result of a native, or of a dynamic operator, for the context's operands. It takes the
/// fuel and gives what is left, which may be none.
pub(super) struct Operate;

impl Helper for Operate {
    const POWER: Power = Power::Pointers;

    #[inline]
    fn run(context: &mut Context, machine: &mut Machine, program: &Program, fuel: i64) -> i64 {
        machine.ticks = context.last_tick.wrapping_add_signed(-fuel);
        let [(_, a), (_, b), ..] = &context.operands.0;
        let result = match *program.op(machine.registers.pc) {
            Op::Native { native, ref arguments, .. } => {
                machine.run_native(program, native, &context.operands.0[..arguments.len()])
            }
            Op::Binary { op, .. } => machine.dynamic_binary(program, op, *a, *b),
            Op::Compare { op, .. } | Op::Branch { op, .. } => {
                machine.dynamic_compare(op, *a, *b).map(Value::boolean)
            }
            _ => unreachable!("no other instruction is lowered to this"),
        };
        assert!(context.has_same_bounds(machine), "a native has moved the stack or static data");
        match result {
            Ok(result) => context.result = result,
            Err(stop) => {
                context.stop = Some(stop);
                return FAILED;
            }
        }
        if machine.deadline == 0 {
            context.last_tick = machine.ticks.wrapping_sub(1);
        }
        context.last_tick.wrapping_sub(machine.ticks) as i64
    }
}

/// Runs an instruction that may add a block and writes only its destination. It fails, having done
/// nothing, if a sweep is due.
pub(super) struct Quietly;

impl Helper for Quietly {
    #[inline]
    fn run(_: &mut Context, machine: &mut Machine, program: &Program, _: i64) -> i64 {
        if !machine.is_recycling_due() && machine.execute(program).is_ok() { 0 } else { FAILED }
    }
}

/// Gives the block of the local variable with this id. It fails if a sweep is due.
pub(super) struct BlockOfLocal;

impl Helper for BlockOfLocal {
    #[inline]
    fn run(_: &mut Context, machine: &mut Machine, program: &Program, local: i64) -> i64 {
        let local = LocalId(local as u32);
        match machine.block_of_local(local) {
            Some(block) => block.0.into(),
            None if machine.is_recycling_due() => FAILED,
            None => machine.pointer_to_local(program, local).table_index() as i64,
        }
    }
}

/// Ends the blocks of the variables that are not in scope at this `pc`, or all if it is negative.
pub(super) struct EndScope;

impl Helper for EndScope {
    #[inline]
    fn run(_: &mut Context, machine: &mut Machine, program: &Program, next: i64) -> i64 {
        machine.end_scope(program, next.try_into().ok());
        0
    }
}

/// Notes the argument in the slot at this offset.
pub(super) struct NoteArgument;

impl Helper for NoteArgument {
    #[inline]
    fn run(_: &mut Context, machine: &mut Machine, program: &Program, slot: i64) -> i64 {
        machine.note_argument(program, slot as i32);
        0
    }
}

/// Makes an object, whose bytes are ready to be written. It takes the type, the size and an index
/// into [`OBJECTS`], and gives the block and the address. It fails if it would have to collect.
pub(super) struct Allocate;

impl Helper for Allocate {
    #[inline]
    fn run(_: &mut Context, machine: &mut Machine, _: &Program, what: i64) -> i64 {
        let (ty, size, kind) = (TypeId((what >> 32) as u32), what as u32 >> 8, what as usize % 4);
        let made = machine.allocate_without_collecting(OBJECTS[kind], ty, size);
        made.map_or(FAILED, |(block, start)| i64::from(block.0) << 32 | i64::from(start))
    }
}
