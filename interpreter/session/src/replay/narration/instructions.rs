//! Clauses about the one instruction that has just completed.

use stackbook_ir::{Local, Op, Operand, Program, Reg, Scalar, TypeId, Value};
use stackbook_source::{counted, quoted};

use super::{LONGEST_VALUE, current_call};
use crate::replay::Replay;
use crate::replay::stops::stores_unseen;

/// Whether a jump belongs to a loop that has no condition to quote.
pub(super) fn steers_loop(program: &Program, pc: u32) -> bool {
    program.function_at(pc).loop_headings.contains(&program.origin(pc).span)
}

/// How a conditional jump came out.
pub(super) fn condition(replay: &Replay, pc: u32) -> String {
    let program = replay.program;
    let (span, next) = (program.origin(pc).span, replay.machine.pc());
    let subject = program.sources.quote(span).unwrap_or_else(|| "the condition".into());
    let is_taken = next != pc + 1;
    let holds = match *program.op(pc) {
        Op::Jump { .. } => return "the loop goes on".into(),
        Op::Branch { target, .. } if steers_loop(program, pc) => {
            let goes_on = is_taken == (target.0 <= pc);
            return if goes_on { "the loop goes on" } else { "the loop is over" }.into();
        }
        Op::Branch { when, .. } | Op::Test { when, .. } => is_taken == when,
        _ => {
            let line = program.sources.line(program.origin(next).span);
            return format!("the `switch` goes to line {line}");
        }
    };
    format!("{subject} is {holds}")
}

/// What an instruction computed, unless that went straight into a variable.
pub(super) fn value(replay: &Replay, pc: u32) -> Option<String> {
    let (program, op) = (replay.program, replay.program.op(pc));
    let (destination, scalar) = destination(op)?;
    let size = scalar.size(program.layout.pointer_size);
    let value = replay.machine.operand(Operand::Reg(destination), size);
    let local = local_in(program, pc, destination);
    let is_nothing = matches!(op, Op::Native { .. }) && value == Value::UNIT;
    if is_nothing || program.is_unseen(pc) || local.is_some_and(|local| local.name.is_some()) {
        return None;
    }
    let (span, value) = (program.origin(pc).span, quoted(&scalar_text(replay, scalar, value)));
    let mut temporaries = program.function_at(pc).frame.temporaries.iter();
    let is_own = local.is_some()
        || temporaries
            .any(|it| it.offset == destination.0 && (it.written..=it.last_read).contains(&pc));
    Some(match (op, program.op(pc + 1), program.sources.quote(span)) {
        (Op::Move { .. }, ..) if !is_own => format!("the argument {value} is put in place"),
        (_, store @ Op::Store { .. }, _)
            if program.origin(pc + 1).span == span
                && !stores_unseen(program.function_at(pc), store) =>
        {
            format!("the value to store is {value}")
        }
        (Op::Move { .. }, ..) | (.., None) => format!("a temporary becomes {value}"),
        (.., Some(subject)) => format!("{subject} is {value}"),
    })
}

/// What an instruction did that the source does not spell out: a step of a call, say.
pub(super) fn bookkeeping(replay: &Replay, pc: u32) -> Option<String> {
    let (program, machine, look) = (replay.program, &*replay.machine, replay.look());
    let shape = &program.function_at(pc).frame;
    // Counted from the stack's base, what lies before the first local has no number.
    let number = |address| {
        Some(look.address_text(address))
            .filter(|text| !(program.layout.counts_from_base && text.starts_with("0x")))
    };
    let fp = number(machine.fp());
    let sp = number(machine.sp(program)).unwrap_or_else(|| "the base of the stack".into());
    let has_stack = program.layout.has_stack();
    let line = |pc: u32| program.sources.line(program.origin(pc).span);
    let next = machine.pc();
    Some(match program.op(pc) {
        Op::Call(_) if machine.has_reused_frame() => {
            let name = quoted(&program.function_at(next).name);
            format!("the tail call keeps the return address, and hands this frame to {name}")
        }
        Op::Call(_) if program.function_at(next).code.start == next => {
            let address = look.address_text(Program::address_of(pc + 1));
            let place = if program.function_at(next).frame.return_address.is_none() {
                "on the link stack"
            } else if has_stack {
                "on the stack"
            } else {
                "in the function's one frame"
            };
            let name = quoted(&program.function_at(next).name);
            format!("the call puts the return address {address} {place} and jumps to {name}")
        }
        Op::SaveFp if program.layout.counts_from_base && machine.links().len() == 1 => {
            "prologue: the outermost call has no FP to save".into()
        }
        Op::SaveFp => {
            let fp = fp.map(|fp| format!(", {fp},")).unwrap_or_default();
            format!("prologue: the caller's FP{fp} is saved in the new frame")
        }
        Op::SetFp if !has_stack => "prologue: the function takes up its one frame".into(),
        Op::SetFp => match fp {
            Some(fp) => format!("prologue: FP is set to {fp}, in the new frame"),
            None => "prologue: FP is set to the base of the stack".into(),
        },
        Op::Reserve if !has_stack => {
            "prologue: the frame is fixed, so there is no SP to move".into()
        }
        Op::Reserve if shape.size == shape.linked => {
            format!("prologue: there are no locals to make room for, so SP stays at {sp}")
        }
        Op::Reserve => {
            let room = counted((shape.size - shape.linked).into(), "byte");
            let call = quoted(&current_call(replay));
            format!("prologue: SP moves {room} to {sp}, making room for the variables of {call}")
        }
        Op::Release if !has_stack => "epilogue: the frame stays where it is".into(),
        Op::Release => format!("epilogue: SP moves back to {sp}, giving up the frame's variables"),
        Op::RestoreFp if !has_stack => "epilogue: the caller takes up its own frame again".into(),
        Op::RestoreFp => {
            let fp = fp.map(|fp| format!(", {fp}")).unwrap_or_default();
            format!("epilogue: FP is the caller's again{fp}")
        }
        Op::Leave => {
            let address = look.address_text(Program::address_of(next));
            format!("epilogue: control goes back to the return address {address}")
        }
        Op::Jump { target } => format!("control jumps to line {}", line(target.0)),
        Op::Require { local, .. } => {
            let name = program.function_at(pc).local(*local).name?;
            format!("{} is checked to have a value", quoted(program.name(name)))
        }
        Op::Forget { .. } => "a variable is declared, with no value yet".into(),
        Op::Protect { on: true, .. } => "a variable becomes a constant".into(),
        Op::Protect { on: false, .. } => "a constant is made ready for its value".into(),
        Op::Adopt { .. } => "the block takes the type of this pointer, if it has none".into(),
        op if stores_unseen(program.function_at(pc), op) => "the value is set aside".into(),
        Op::EndScope => "a scope ends, and so do its variables".into(),
        _ => return None,
    })
}

/// The address of an instruction's result, unless that is a variable.
pub(super) fn temporary_written(replay: &Replay, pc: u32) -> Option<u32> {
    let (register, _) = destination(replay.program.op(pc))?;
    let is_variable = local_in(replay.program, pc, register).is_some_and(|it| it.name.is_some());
    (!is_variable).then(|| replay.machine.fp().wrapping_add_signed(register.0))
}

fn local_in(program: &Program, pc: u32, register: Reg) -> Option<&Local> {
    let mut locals = program.function_at(pc).locals.iter();
    locals.find(|local| local.offset == register.0 && local.scope.contains(&pc))
}

/// An instruction that allocates has none here, since the new block tells more.
fn destination(op: &Op) -> Option<(Reg, Scalar)> {
    Some(match *op {
        Op::Move { scalar, dst, .. }
        | Op::Load { scalar, dst, .. }
        | Op::AddressOf { scalar, dst, .. }
        | Op::Unary { scalar, dst, .. }
        | Op::Binary { scalar, dst, .. }
        | Op::Function { scalar, dst, .. }
        | Op::Convert { to: scalar, dst, .. }
        | Op::Native { dst: Some((scalar, dst)), .. } => (dst, scalar),
        Op::Compare { scalar, dst, .. } => (dst, scalar.of_comparison()),
        Op::Offset { dst, .. } | Op::Narrow { dst, .. } | Op::Rows { dst, .. } => {
            (dst, Scalar::Pointer)
        }
        Op::Adopt { dst, pointer, .. } if dst != pointer => (dst, Scalar::Pointer),
        Op::Text { dst, .. } => (dst, Scalar::Dynamic),
        _ => return None,
    })
}

/// A temporary has no type but its scalar.
fn scalar_text(replay: &Replay, scalar: Scalar, value: Value) -> String {
    match scalar {
        Scalar::Dynamic => replay.look().value_text(value, TypeId::DYNAMIC, LONGEST_VALUE),
        Scalar::Pointer => replay.look().untyped_text(value, scalar),
        Scalar::F32 => format!("{:?}", f32::from_bits(value.bits as u32)),
        Scalar::F64 => format!("{:?}", f64::from_bits(value.bits)),
        _ if scalar.is_signed() => scalar.extend(value.bits).to_string(),
        _ => (scalar.extend(value.bits) as u64).to_string(),
    }
}
