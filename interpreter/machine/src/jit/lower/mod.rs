//! From the machine's instructions to the IR, once for every layout and both back ends.
//!
//! Each instruction is lowered case by case: guards first, and then effects. `None` from any function
//! here means that it has no compiled form for that case, and that it has had no effect yet. The
//! general path then runs the instruction, so one that nothing here names is still right.

mod arithmetic;
mod calls;
mod choices;
mod control;
mod dynamic;
mod helpers;
mod joining;
mod locals;
mod loops;
mod memory;
mod natives;
mod objects;
mod places;
mod pointers;
mod stretches;
mod text;
mod transfers;

use std::mem::offset_of;
use std::ops::Range;

use stackbook_codegen::{self as ir, Binary, Builder, EdgeId, Label, Path, Val};
use stackbook_ir::{Base, Function, Op, Place, Program, Scalar};

use self::loops::Damage;
use super::cases::Case;
use super::context::{Context, Departure, MARGIN, Reason};
use super::helpers::FAILED;
use super::profile::{Profile, Seen};
use super::raw::Shared;
use super::{Subject, Tally};
use crate::Machine;

/// The parameters of a region.
const FP: Val = ir::Function::PARAMETERS[0];
const FUEL: Val = ir::Function::PARAMETERS[1];
const HOST_STACK: Val = ir::Function::PARAMETERS[2];

/// A region ends after about this many IR instructions, which Cranelift takes some 15 ms over.
const LARGEST_REGION: usize = 5000;
/// No compiled instruction takes more ticks than this.
const MOST_TICKS: u32 = 2;
/// The work of a helper, in compiled instructions.
const GENERAL_WORK: u32 = 10;

struct Lowering<'a> {
    ir: Builder,
    machine: &'a Machine,
    program: &'a Program,
    profile: &'a mut Profile,
    subject: &'a Subject,
    /// The host address of the [`Context`].
    context: i64,
    /// Code that has never run is compiled too.
    is_eager: bool,
    /// Where a guard leaves, and where control goes once something that it called has left.
    exit: Label,
    stopped: Label,
    /// The region's own frame, and those that are inlined in it.
    frames: Vec<Frame<'a>>,
    /// The worst that the instruction has done so far.
    damage: Damage,
    /// The instructions since the last that surely takes a tick, and the most that there have been.
    work: u32,
    heaviest_tick: u32,

    /// The instruction that is being lowered.
    pc: u32,
    seen: Seen,
    routine_exit: Option<EdgeId>,
    /// Whether it writes to a place that is being watched.
    is_watched_write: Option<Val>,
}

struct Frame<'a> {
    function: &'a Function,
    /// Its FP is their sum. The first is the region's FP, but in the prologue of a call that is
    /// made past variable-length arrays.
    base: Val,
    offset: i32,
    /// The instructions that may be compiled, and the loops among them by their first instruction.
    range: Range<u32>,
    loops: Vec<Range<u32>>,
    /// Paths, with the instructions that they are on their way to.
    pending: Vec<(u32, Path)>,
    /// For an inlined frame, the call that made it.
    call: u32,
    /// In an innermost loop, the instructions that have done some damage, and those that wait for a
    /// detour.
    damaging: Vec<(u32, Damage)>,
    detours: Vec<u32>,
}

impl<'a> Frame<'a> {
    fn new(function: &'a Function, base: Val, offset: i32) -> Frame<'a> {
        let (loops, pending, call, damaging, detours) = Default::default();
        let range = function.body.clone();
        Frame { function, base, offset, range, loops, pending, call, damaging, detours }
    }
}

/// The region that starts at the machine's `pc`, and the most work that it does between two ticks.
pub(super) fn region(
    machine: &Machine,
    program: &Program,
    profile: &mut Profile,
    context: &Shared,
    is_eager: bool,
) -> (ir::Function, u32) {
    let (mut ir, start) = (Builder::new(FUEL), machine.registers.pc);
    let ((exit, [departure, fuel]), (stopped, [])) = (ir.cold_label(), ir.cold_label());
    let mut it = Lowering {
        ir,
        machine,
        program,
        profile,
        subject: &context.watching.subject,
        context: context.address(),
        is_eager,
        exit,
        stopped,
        frames: Vec::new(),
        damage: Damage::Little,
        work: 0,
        heaviest_tick: 1,
        pc: start,
        seen: Seen::default(),
        routine_exit: None,
        is_watched_write: None,
    };
    it.frames.push(it.outermost_frame(start));
    it.whole_frame();

    it.ir.place(exit);
    let region = it.ir.constant(start.into());
    it.set_field(offset_of!(Context, departure), 8, departure);
    it.set_field(offset_of!(Context, fuel), 8, fuel);
    it.set_field(offset_of!(Context, fp), 4, FP);
    it.set_field(offset_of!(Context, region), 4, region);
    let failed = it.ir.constant(FAILED);
    it.ir.give_back(failed);
    it.ir.place(stopped);
    it.ir.give_back(failed);
    (it.ir.finish(), it.heaviest_tick)
}

impl<'a> Lowering<'a> {
    fn frame(&self) -> &Frame<'a> {
        &self.frames[self.frames.len() - 1]
    }

    fn frame_mut(&mut self) -> &mut Frame<'a> {
        let innermost = self.frames.len() - 1;
        &mut self.frames[innermost]
    }

    fn word(&self) -> u32 {
        self.program.layout.pointer_size
    }

    fn size(&self, scalar: Scalar) -> u8 {
        scalar.size(self.word()) as u8
    }

    /// Tries each case that has been seen in turn. Control goes on from here, or by a pending path.
    fn instruction(&mut self, pc: u32) {
        let seen = self.profile.seen(pc).cloned().unwrap_or_default();
        (self.pc, self.routine_exit) = (pc, None);
        if let Some(reason) = self.boundary(pc) {
            return self.leave(reason);
        } else if self.subject.stops_at(pc) {
            return self.leave(Reason::Routine);
        } else if self.ir.size() > LARGEST_REGION {
            return self.leave(Reason::Outside);
        }
        if self.ir.unchecked_fuel() + 2 * MOST_TICKS >= MARGIN {
            self.check_fuel(0);
        }
        let op = self.program.op(pc);
        self.heaviest_tick = self.heaviest_tick.max(self.work);
        let has_tick = matches!(op, Op::Jump { .. } | Op::Call(_) | Op::Native { .. });
        self.work = if has_tick { 0 } else { self.work + 1 };
        let mut cases = seen.cases_to_compile();
        if let Op::AddressOf { place: Place { base: Base::Local(_), .. }, .. } = op {
            // The helper that makes a block also finds one.
            cases.truncate(1);
        }
        let mut is_wary = seen.is_wary;
        for (index, &case) in cases.iter().enumerate() {
            (self.pc, self.seen) = (pc, seen.clone());
            (self.routine_exit, self.is_watched_write) = (None, None);
            if index + 1 == cases.len() && !is_wary {
                let edge = self.exit_edge(Reason::WrongGuess, pc, 0);
                self.ir.escape_by(edge);
                if self.case(op, case).is_some() {
                    return;
                }
                break;
            }
            let otherwise = self.ir.attempt();
            if self.case(op, case).is_none() {
                is_wary = true;
                self.ir.escape();
            }
            if !self.ir.is_taken(&otherwise) {
                return;
            }
            self.suspend(pc + 1);
            self.ir.join(vec![otherwise]);
        }
        self.pc = pc;
        self.general(op);
    }

    fn case(&mut self, op: &'a Op, case: Case) -> Option<()> {
        match *op {
            Op::Jump { target } => self.jump(target),
            Op::Branch { op, scalar, a, b, when, target } => {
                let holds = self.compare(op, scalar, [a, b], case)?;
                let is_of_numbers = scalar != Scalar::Dynamic || matches!(case, Case::Numbers(_));
                if !is_of_numbers || self.choose(holds, when, target).is_none() {
                    self.branch(holds, when, target);
                }
            }
            Op::Test { value, when, target } => {
                let holds = self.boolean(value);
                self.branch(holds, when, target);
            }
            Op::Switch { scalar, value, ref cases, default } => {
                self.switch(scalar, value, cases, default)?
            }
            Op::Call(ref call) => self.call(call, case)?,
            Op::Return { value } => self.give_back(value)?,
            _ => {
                self.straight(op, case)?;
                self.complete(self.pc);
            }
        }
        Some(())
    }

    fn straight(&mut self, op: &Op, case: Case) -> Option<()> {
        match *op {
            Op::Move { scalar, dst, src } => {
                let value = self.operand(src, scalar);
                self.set(dst, scalar, value);
            }
            Op::Require { scalar, local } => self.require(scalar, local),
            Op::Load { scalar, dst, ref place, raw } => {
                let value = self.load(place, scalar, raw, case)?;
                self.set(dst, scalar, value);
            }
            Op::Store { scalar, ref place, src } => self.store(place, scalar, src, case)?,
            Op::Copy { size, ref to, ref from } => self.copy(to, from, size)?,
            Op::Zero { size, ref place } => self.clear(place, size, true)?,
            Op::Forget { size, ref place } => self.clear(place, size, false)?,
            Op::AddressOf { scalar, dst, ref place } => {
                let pointer = self.address_of(place, scalar, case)?;
                self.set(dst, scalar, pointer);
            }
            Op::Offset { dst, pointer, index, scalar, stride } => {
                self.offset(dst, pointer, index, scalar, stride)
            }
            Op::Adopt { dst, pointer, .. } if case != Case::Other => self.adopt(dst, pointer, case),
            Op::Adopt { dst, pointer, .. } | Op::Narrow { dst, pointer, .. } => {
                self.rebound(dst, pointer)
            }
            Op::Unary { op, scalar, dst, a } => {
                let value = self.unary(op, scalar, a, case)?;
                self.set(dst, scalar, value);
            }
            Op::Binary { op, scalar, dst, a, b } => {
                let value = self.binary(op, scalar, [a, b], case)?;
                self.set(dst, scalar, value);
            }
            Op::Compare { op, scalar, dst, a, b } => {
                let holds = self.compare(op, scalar, [a, b], case)?;
                let value = self.truth_value(holds, scalar);
                self.set(dst, scalar.of_comparison(), value);
            }
            Op::Convert { from, to, dst, src, is_boolean } => {
                let value = self.convert(from, to, src, is_boolean, case)?;
                self.set(dst, to, value);
            }
            Op::Function { scalar, dst, function } => self.function(scalar, dst, function)?,
            Op::Text { dst, literal, ascii } => self.text(dst, literal, ascii)?,
            Op::NewRecord { .. }
            | Op::NewArray { .. }
            | Op::NewCell { .. }
            | Op::NewClosure { .. } => self.new_object(op)?,
            Op::Native { native, ref arguments, dst } => self.native(native, arguments, dst)?,
            Op::EndScope => self.end_scope(Some(self.pc + 1)),
            _ => return None,
        }
        Some(())
    }

    /// Tells the watch that an instruction can no longer fail.
    fn complete(&mut self, pc: u32) {
        let (count, depth) = self.subject.effect(self.program, pc);
        let count = self.is_watched_write.take().unwrap_or_else(|| self.ir.constant(count));
        let depth = self.ir.constant(depth);
        for (field, change) in
            [(offset_of!(Tally, count), count), (offset_of!(Tally, depth), depth)]
        {
            if self.ir.known_bits(change) != Some(0) {
                let old = self.tally(field);
                let new = self.ir.binary(Binary::Add, old, change);
                self.set_field(offset_of!(Context, watching.tally) + field, 8, new);
            }
        }
    }

    fn tally(&mut self, field: usize) -> Val {
        self.field(offset_of!(Context, watching.tally) + field, 8)
    }

    /// Leaves unless there is fuel for so many more ticks.
    fn check_fuel(&mut self, ticks: u32) {
        let fuel = self.ir.fuel();
        let is_short = self.ir.with(Binary::Less, fuel, ticks.into());
        self.leave_if(is_short);
        self.ir.set_fuel(fuel);
    }

    /// Takes ticks that may be more than the margin allows for, or leaves if there are too few.
    fn afford(&mut self, ticks: u32) {
        if ticks > 0 {
            self.check_fuel(ticks);
            let fuel = self.ir.fuel();
            let fuel = self.ir.plus(fuel, -i64::from(ticks));
            self.ir.set_fuel(fuel);
        }
    }

    /// A guard whose failure is no sign of a wrong guess.
    fn leave_if(&mut self, condition: Val) {
        let edge = self.routine_exit.unwrap_or_else(|| self.exit_edge(Reason::Routine, self.pc, 0));
        self.routine_exit = Some(edge);
        self.ir.branch_by(edge, condition, true);
    }

    fn leave(&mut self, reason: Reason) {
        let (edge, always) = (self.exit_edge(reason, self.pc, 0), self.ir.constant(1));
        self.ir.branch_by(edge, always, true);
    }

    /// `ticks` are those of getting from here to `pc`.
    fn exit_edge(&mut self, reason: Reason, pc: u32, ticks: u32) -> EdgeId {
        let (fuel, spent) = self.ir.fuel_in_parts();
        let departure = Departure { reason, pc, frame: self.frame().offset, spent: spent + ticks };
        let departure = self.ir.constant(departure.pack());
        self.ir.edge(self.exit, &[departure, fuel])
    }
}
