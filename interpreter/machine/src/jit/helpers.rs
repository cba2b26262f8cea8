//! What compiled code calls the machine for. Each is a piece of the general path, and finds the
//! machine's `pc` and FP set.

use stackbook_ir::{Binary, LocalId, NativeId, Op, PLAIN, Program, Value};

use super::context::Context;
use crate::{Machine, Stop};

/// What a helper gives to have compiled code leave.
pub(super) const FAILED: i64 = i32::MIN as i64;

/// The most that a helper does. Each allows what those before it do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Power {
    /// It changes nothing that compiled code reads.
    None,
    /// It changes the block table and the heap's size.
    Table,
    /// It writes to whatever a pointer can reach.
    Pointers,
    Any,
}

pub(super) trait Helper {
    const POWER: Power = Power::Table;
    /// It needs the links, as any does that can fault or sweep.
    const WALKS_FRAMES: bool = matches!(Self::POWER, Power::Pointers | Power::Any);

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
            && may_go_on(machine)
            && tally.count < tally.most;
        if goes_on { context.last_tick.wrapping_sub(machine.ticks) as i64 } else { FAILED }
    }
}

/// What has a result for the context's operands. As a helper it takes the fuel, and gives what is
/// left, which may be none.
pub(super) trait Operation {
    const WRITES: bool = true;

    fn result(context: &Context, machine: &mut Machine, program: &Program) -> Result<Value, Stop>;
}

impl<O: Operation> Helper for O {
    const POWER: Power = if O::WRITES { Power::Pointers } else { Power::None };
    const WALKS_FRAMES: bool = true;

    #[inline(always)]
    fn run(context: &mut Context, machine: &mut Machine, program: &Program, fuel: i64) -> i64 {
        machine.ticks = context.last_tick.wrapping_add_signed(-fuel);
        match O::result(context, machine, program) {
            Ok(Value { bits, state }) => (context.result[0], context.result[2]) = (bits, state),
            Err(stop) => {
                context.stop = Some(stop);
                return FAILED;
            }
        }
        assert!(!O::WRITES || context.has_same_stack(machine), "a native has moved the stack");
        if !may_go_on(machine) {
            context.last_tick = machine.ticks.wrapping_sub(1);
        }
        context.last_tick.wrapping_sub(machine.ticks) as i64
    }
}

/// Compiled code knows only ordinary returns, and not those of `longjmp`.
#[inline(always)]
fn may_go_on(machine: &Machine) -> bool {
    machine.deadline > 0 && !machine.is_unwinding()
}

pub(super) struct Native<const WRITES: bool>;

impl<const WRITES: bool> Operation for Native<WRITES> {
    const WRITES: bool = WRITES;

    #[inline(always)]
    fn result(context: &Context, machine: &mut Machine, program: &Program) -> Result<Value, Stop> {
        let arguments = &context.operands.0[..context.operand_count as usize];
        machine.run_native(program, NativeId(context.native), arguments)
    }
}

/// A dynamic `+` of anything but two numbers.
pub(super) struct Sum;

impl Operation for Sum {
    #[inline(always)]
    fn result(context: &Context, machine: &mut Machine, program: &Program) -> Result<Value, Stop> {
        let [(_, a), (_, b), ..] = context.operands.0;
        machine.dynamic_binary(program, Binary::Add, a, b)
    }
}

/// Any dynamic comparison, which gives a boolean.
pub(super) struct Comparison;

impl Operation for Comparison {
    const WRITES: bool = false;

    #[inline(always)]
    fn result(context: &Context, machine: &mut Machine, program: &Program) -> Result<Value, Stop> {
        let [(_, a), (_, b), ..] = context.operands.0;
        let (Op::Compare { op, .. } | Op::Branch { op, .. }) = *program.op(machine.registers.pc)
        else {
            unreachable!("only a comparison is lowered to this");
        };
        machine.dynamic_compare(op, a, b).map(Value::boolean)
    }
}

/// A character of a string, or with `LENGTH` how many there are.
pub(super) struct Characters<const LENGTH: bool>;

impl<const LENGTH: bool> Operation for Characters<LENGTH> {
    const WRITES: bool = false;

    #[inline(always)]
    fn result(context: &Context, machine: &mut Machine, _: &Program) -> Result<Value, Stop> {
        let [(_, text), (_, index), ..] = context.operands.0;
        match LENGTH {
            true => Ok(Value::integer(machine.text_length(text) as i64)),
            false => machine.character(text, index),
        }
    }
}

/// Takes a pointer's state above its address, and gives the state that the cast or narrowing leaves
/// it with. It fails, having done nothing, if a sweep is due.
pub(super) struct Rebound;

impl Helper for Rebound {
    #[inline]
    fn run(_: &mut Context, machine: &mut Machine, program: &Program, pointer: i64) -> i64 {
        let state = PLAIN << 32 | pointer as u64 >> 32;
        let pointer = Value { bits: (pointer as u32).into(), state };
        let rebound = match *program.op(machine.registers.pc) {
            Op::Adopt { ty, .. } => machine.adopt(program, pointer, ty),
            Op::Narrow { ty, is_lent, .. } if !machine.is_recycling_due() => {
                machine.narrow(program, pointer, ty, is_lent)
            }
            _ => return FAILED,
        };
        (rebound.state as u32).into()
    }
}

/// Gives the block of the local variable with this id. It fails if that has none.
pub(super) struct FindBlock;

impl Helper for FindBlock {
    const POWER: Power = Power::None;

    #[inline]
    fn run(_: &mut Context, machine: &mut Machine, _: &Program, local: i64) -> i64 {
        machine.block_of_local(LocalId(local as u32)).map_or(FAILED, |block| block.0.into())
    }
}

/// As [`FindBlock`], but makes the block if need be. It fails if a sweep is due.
pub(super) struct BlockOfLocal;

impl Helper for BlockOfLocal {
    #[inline]
    fn run(_: &mut Context, machine: &mut Machine, program: &Program, local: i64) -> i64 {
        let local = LocalId(local as u32);
        match machine.block_of_local(local) {
            Ok(block) => block.0.into(),
            Err(_) if machine.is_recycling_due() => FAILED,
            Err(position) => machine.add_block_of_local(program, local, position).0.into(),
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

/// Gives where the frame's variable-length arrays end, or 0 if it has none.
pub(super) struct EndOfArrays;

impl Helper for EndOfArrays {
    const POWER: Power = Power::None;

    #[inline]
    fn run(_: &mut Context, machine: &mut Machine, program: &Program, _: i64) -> i64 {
        machine.end_of_pushed_arrays(program).unwrap_or(0).into()
    }
}

/// Sets the registers that a procedure may ask about as it starts, under other rules of calls.
pub(super) struct Enter;

impl Helper for Enter {
    const POWER: Power = Power::None;

    #[inline]
    fn run(context: &mut Context, machine: &mut Machine, _: &Program, _: i64) -> i64 {
        (machine.registers.carried, machine.registers.reuses) = (context.carried, 0);
        0
    }
}

/// Makes blanks for objects of this size. It fails if it would have to collect.
pub(super) struct MakeBlanks;

impl Helper for MakeBlanks {
    #[inline]
    fn run(_: &mut Context, machine: &mut Machine, _: &Program, size: i64) -> i64 {
        machine.ready_blank(size as u64).map_or(FAILED, |_| 0)
    }
}
