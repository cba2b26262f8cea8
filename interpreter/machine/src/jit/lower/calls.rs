//! Calls and returns. A call is compiled for each function that it has been seen to call, and does
//! that function's prologue and most of its epilogue. The body is inlined, or else called as a region.
//!
//! Frames are written in full either way. But a compiled return need not read its return address
//! and saved FP back, since nothing that could have changed them lets compiled code go on.

use std::mem::offset_of;

use stackbook_codegen::{Binary, Location, Val};
use stackbook_ir::{
    Call, Callee, Function, FunctionId, Growth, Local, Op, Operand, Program, Reg, Scalar, StaticId,
    Tag,
};

use super::memory::{Area, Datum, Target};
use super::stretches::ticks_for;
use super::{FP, Frame, HOST_STACK, LARGEST_REGION, Lowering};
use crate::jit::cases::Case;
use crate::jit::context::{Context, host_address};
use crate::jit::helpers::Enter;
use crate::jit::raw::Entry;
use crate::jit::{Subject, Tally};
use crate::state::Note;
use crate::{Block, Link};

/// The most instructions that an inlined function may have run, and how deeply they may nest.
const LARGEST_INLINED: usize = 30;
const DEEPEST_INLINING: usize = 3;

impl<'a> Lowering<'a> {
    pub(super) fn function(&mut self, scalar: Scalar, dst: Reg, id: FunctionId) -> Option<()> {
        let function = Some(self.program.function(id)).filter(|it| it.is_defined())?;
        let address = self.ir.constant(Program::address_of(function.code.start).into());
        let value = match scalar {
            Scalar::Dynamic => self.tagged(Tag::Procedure, address),
            _ => self.plain(address, self.size(scalar)),
        };
        self.set(dst, scalar, value);
        Some(())
    }

    pub(super) fn call(&mut self, call: &'a Call, case: Case) -> Option<()> {
        let Case::Callee(address) = case else { return None };
        let (program, pc) = (self.program, self.pc);
        let (id, procedure) = self.callee(call.callee, address)?;
        let id = program.function(id).by_reference.filter(|_| call.by_reference).unwrap_or(id);
        let callee = program.function(id);
        let is_past_arrays = self.frame().function.frame.has_pushed_arrays;
        let is_ordinary = callee.signature == call.signature
            && call.tail.is_none()
            && self.has_ordinary_frame(callee);
        is_ordinary.then_some(())?;
        let captures = match callee.frame.captures.len() {
            0 => None,
            count => Some(self.captures(procedure, count)?),
        };
        let is_inlined = !is_past_arrays && self.is_worth_inlining(callee);
        let arguments_at = self.frame().offset + call.origin;
        let (base, origin) =
            if is_past_arrays { (self.past_arrays(arguments_at), 0) } else { (FP, arguments_at) };
        self.guard_room(base, origin, callee);
        let region = (!is_inlined).then(|| self.region_of(callee));
        let ticks = 1 + callee.frame.cleared.iter().map(|&(_, size)| ticks_for(size)).sum::<u32>();
        if ticks > 1 || !is_inlined {
            self.afford(ticks);
        } else {
            self.ir.spend(1);
        }

        self.complete(pc);
        let (caller_fp, offset) = (self.fp(), origin - callee.frame.origin);
        let arguments = self.slot(call.origin - callee.frame.origin);
        if program.layout.uses_links() {
            self.push_link(id, pc + 1, caller_fp);
        }
        self.frames.push(Frame { call: pc, ..Frame::new(callee, base, offset) });
        for &Local { arrival, size, .. } in parameters(callee).filter(|_| is_past_arrays) {
            let from = Target { offset: arguments.offset + i64::from(arrival), ..arguments };
            let to = self.slot(arrival);
            self.copy_bytes(to, from, size);
        }
        let return_address = self.ir.constant(Program::address_of(pc + 1).into());
        for (slot, bits) in
            [(callee.frame.return_address, return_address), (callee.frame.saved_fp, caller_fp)]
        {
            let value = self.plain(bits, self.size(Scalar::Pointer));
            slot.inspect(|&slot| self.set(Reg(slot), Scalar::Pointer, value));
        }
        (callee.code.start..callee.body.start - 1).for_each(|pc| self.complete(pc));
        self.pc = callee.body.start - 1;
        if program.signature(call.signature).rules != Default::default() {
            let bits = self.ir.constant(address.into());
            let state = procedure.unwrap_or(self.plain(bits, 8).state);
            self.set_carried(Scalar::Dynamic, Datum { bits, state });
            self.help_with::<Enter>(0);
        }
        self.reserve(callee, captures);

        if let Some((code, host_stack)) = region {
            let (fp, fuel) = (self.fp(), self.ir.fuel());
            let fuel = self.ir.call(code, [fp, fuel, host_stack]);
            self.carry_on_with(fuel);
            self.forget_for_call(arguments_at.into());
            let result =
                program.signature(call.signature).result.map(|scalar| self.carried(scalar));
            self.resume_caller(result);
        } else {
            self.whole_frame();
        }
        self.frames.pop();
        self.pc = pc;
        Some(())
    }

    /// Guards that a call is of what it was when `address` was seen. Gives the procedure's state too.
    fn callee(&mut self, callee: Callee, address: u32) -> Option<(FunctionId, Option<Val>)> {
        let id = self.program.function_starting_at(address.into())?;
        let procedure = match callee {
            Callee::Direct(direct) => return (direct == id).then_some((id, None)),
            Callee::Static(variable) => self.procedure_in(variable)?,
            Callee::Dynamic(reg) => self.operand(reg.into(), Scalar::Dynamic),
            Callee::Pointer(reg) => {
                let pointer = self.integer(reg.into(), Scalar::Pointer);
                self.ir.guard_that(pointer, Binary::Equal, address.into());
                let Some(link) = self.program.function(id).link else { return Some((id, None)) };
                let newest = self.machine.memory.read(self.program.static_(link).address, 8);
                return self.callee(Callee::Static(link), newest.bits as u32);
            }
        };
        let bits = self.ir.extend(procedure.bits, 8, false);
        self.ir.guard_that(bits, Binary::Equal, address.into());
        self.guard_tag(procedure.state, Tag::Procedure);
        Some((id, Some(procedure.state)))
    }

    fn procedure_in(&mut self, variable: StaticId) -> Option<Datum> {
        let now = self.machine.memory.read(self.program.static_(variable).address, 8);
        let variable = self.static_target(variable)?;
        let procedure = self.read(variable, Scalar::Dynamic);
        if now.state == Tag::Procedure.state() && self.seen.cases.len() == 1 {
            self.ir.guard_that(procedure.state, Binary::Equal, now.state as i64);
        }
        self.guard_set(procedure.state, 8);
        Some(procedure)
    }

    /// Whether its prologue and epilogue are the ones that are compiled here, with no breakpoint.
    fn has_ordinary_frame(&self, function: &Function) -> bool {
        let ops =
            |range: std::ops::Range<u32>| range.map(|pc| self.program.op(pc)).collect::<Vec<_>>();
        let (prologue, epilogue) =
            (function.code.start..function.body.start, function.body.end..function.code.end);
        matches!(
            ops(prologue.clone())[..],
            [Op::SaveFp, Op::SetFp, Op::Reserve] | [Op::SetFp, Op::Reserve]
        ) && matches!(ops(epilogue.clone())[..], [Op::Release, Op::RestoreFp, Op::Leave])
            && !prologue.chain(epilogue).any(|pc| self.subject.stops_at(pc))
    }

    /// The procedure's state, and the pointers in its block.
    fn captures(&mut self, procedure: Option<Val>, count: usize) -> Option<(Val, Target)> {
        let entry = self.entry(procedure?);
        let [start, open] = [offset_of!(Block, start), offset_of!(Block, open)]
            .map(|it| self.of_block(entry, it, 4));
        let is_short = self.ir.with(Binary::Less, open, 8 * count as i64);
        self.ir.escape_if(is_short, true);
        let segment = self.segment_of(start);
        self.ir.guard_that(segment, Binary::Equal, super::memory::number_of(crate::Segment::Heap));
        let bases = self.bases(segment, start);
        Some((
            procedure?,
            Target { area: Area::Heap, index: Some(start), offset: 0, reach: None, bases },
        ))
    }

    fn is_worth_inlining(&self, callee: &Function) -> bool {
        let is_recursive = self.frames.iter().any(|frame| std::ptr::eq(frame.function, callee));
        let deepest = if is_recursive { 1 } else { DEEPEST_INLINING };
        self.frames.len() <= deepest
            && self.ir.size() < LARGEST_REGION / 2
            && callee.body.len() < 8 * LARGEST_INLINED
            && callee.body.clone().filter(|&pc| self.is_wanted(pc)).count() <= LARGEST_INLINED
            && self.profile.seen(callee.body.start).is_some()
            && self.loops_in(callee.body.clone()).is_empty()
    }

    fn fp(&mut self) -> Val {
        self.ir.plus(self.frame().base, self.frame().offset.into())
    }

    /// The general path grows the stack, the links and the notes, and knows when they are full.
    fn guard_room(&mut self, base: Val, origin: i32, callee: &Function) {
        let layout = self.program.layout;
        let reach = i64::from(origin) + i64::from(layout.onwards(callee.frame.extent));
        let end = self.ir.plus(base, reach);
        let furthest = self.field(offset_of!(Context, furthest), 8);
        let (low, high) =
            if layout.growth == Growth::Down { (end, furthest) } else { (furthest, end) };
        self.leave_unless_at_most(high, low);
        if layout.uses_links() {
            let [next, end] = [offset_of!(Context, next_link), offset_of!(Context, end_of_links)]
                .map(|it| self.field(it, 8));
            let is_full = self.ir.binary(Binary::Equal, next, end);
            self.leave_if(is_full);
        }
        if !callee.frame.overwritten.is_empty() {
            let (count, room) =
                (self.note_count(), self.field(offset_of!(Context, room_for_notes), 8));
            let count = self.ir.load_unsigned(count);
            for index in [count, self.ir.plus(count, callee.frame.overwritten.len() as i64 - 1)] {
                let is_full = self.ir.binary(Binary::BelowOrEqual, room, index);
                self.leave_if(is_full);
            }
        }
        if matches!(self.subject, Subject::Calls) && !callee.built_in {
            let [depth, deepest] =
                [offset_of!(Tally, depth), offset_of!(Tally, deepest)].map(|it| self.tally(it));
            let deeper = self.ir.plus(depth, 1);
            self.leave_unless_at_most(deeper, deepest);
        }
    }

    fn leave_unless_at_most(&mut self, a: Val, b: Val) {
        let is_more = self.ir.binary(Binary::Less, b, a);
        self.leave_if(is_more);
    }

    /// The code of a function's body, and the room that it leaves on the host's stack.
    fn region_of(&mut self, callee: &Function) -> (Val, Val) {
        let entry = host_address(&self.profile.site_mut(callee.body.start).entry);
        let entry = self.ir.constant(entry);
        let [code, frame_bytes] = [Entry::ADDRESS, Entry::FRAME_BYTES]
            .map(|it| self.host_load(Area::Fixed, entry, it, 8));
        let host_stack = self.ir.binary(Binary::Subtract, HOST_STACK, frame_bytes);
        let is_deep_or_missing = self.ir.with(Binary::Less, host_stack, 0);
        self.leave_if(is_deep_or_missing);
        (code, host_stack)
    }

    fn push_link(&mut self, function: FunctionId, return_pc: u32, caller_fp: Val) {
        let base = self.field(offset_of!(Context, next_link), 8);
        let fields = [
            (offset_of!(Link, function), 4, self.ir.constant(function.0.into())),
            (offset_of!(Link, return_pc), 4, self.ir.constant(return_pc.into())),
            (offset_of!(Link, caller_fp), 4, caller_fp),
        ];
        self.fill_in(base, fields);
        self.move_links(1);
    }

    fn move_links(&mut self, count: i64) {
        let next = self.field(offset_of!(Context, next_link), 8);
        let next = self.ir.plus(next, count * size_of::<Link>() as i64);
        self.set_field(offset_of!(Context, next_link), 8, next);
    }

    fn note_count(&mut self) -> Location {
        let base = self.field(offset_of!(Context, note_count), 8);
        Location { cell: Area::Notes.cell(None, 0, size_of::<usize>() as u8), base, offset: 0 }
    }

    fn add_to_notes(&mut self, count: i64) -> Val {
        let location = self.note_count();
        let old = self.ir.load_unsigned(location);
        let new = self.ir.plus(old, count);
        self.ir.store(location, new);
        old
    }

    fn note_argument(&mut self, slot: i32) {
        let size = Note::size(self.frame().function, slot) as u8;
        let (from, fp) = (self.slot(slot), self.fp());
        let (bits, state) = (self.read_bits(from, size, Scalar::U64), self.read_state(from, size));
        let Datum { bits, state } = self.padded(Datum { bits, state }, size);
        let fields = [
            (offset_of!(Note, address), 4, self.ir.plus(fp, slot.into())),
            (offset_of!(Note, value.bits), 8, bits),
            (offset_of!(Note, value.state), 8, state),
        ];
        let (notes, index) = (self.field(offset_of!(Context, notes), 8), self.add_to_notes(1));
        let offset = self.ir.with(Binary::Multiply, index, size_of::<Note>() as i64);
        let base = self.ir.binary(Binary::Add, notes, offset);
        self.fill_in(base, fields);
    }

    /// Writes a link or a note, by each field's offset and size.
    fn fill_in(&mut self, base: Val, fields: [(usize, u8, Val); 3]) {
        for (offset, size, value) in fields {
            let cell = Area::Records.cell(Some(base), offset as i64, size);
            self.ir.store(Location { cell, base, offset: offset as i32 }, value);
        }
        self.ir.forget(|cell| Area::Records.holds(cell));
    }

    /// [`Op::Reserve`].
    fn reserve(&mut self, function: &Function, captures: Option<(Val, Target)>) {
        let shape = &function.frame;
        for parameter in shape.spills.iter().map(|&id| function.local(id)) {
            let (home, arrival) = (self.slot(parameter.offset), self.slot(parameter.arrival));
            self.copy_bytes(home, arrival, parameter.size);
        }
        for &(offset, size) in &shape.cleared {
            let locals = self.slot(offset);
            self.unset(locals, size);
        }
        if let (Some(slot), Some(scalar)) =
            (shape.result, self.program.signature(function.signature).result)
        {
            let slot = self.slot(slot);
            self.unset(slot, self.size(scalar).into());
        }
        for &slot in &shape.overwritten {
            self.note_argument(slot);
        }
        if let Some((_, closure)) = captures {
            for (&slot, offset) in shape.captures.iter().zip((0..).step_by(8)) {
                let pointer = self.read(closure.at(offset), Scalar::Dynamic);
                self.set(Reg(slot), Scalar::Dynamic, pointer);
            }
        }
        self.complete(self.pc);
    }

    /// [`Op::Return`] and [`Op::Release`].
    pub(super) fn give_back(&mut self, value: Option<Operand>) -> Option<()> {
        let function = self.frame().function;
        (!function.is_cell && self.has_ordinary_frame(function)).then_some(())?;
        let scalar = self.program.signature(function.signature).result;
        let result = match scalar {
            Some(scalar) => {
                let result = self.operand(value?, scalar);
                self.guard_set(result.state, self.size(scalar));
                Some((scalar, result))
            }
            None => None,
        };
        if matches!(self.subject, Subject::Calls) && !function.built_in {
            let [depth, shallowest] =
                [offset_of!(Tally, depth), offset_of!(Tally, shallowest)].map(|it| self.tally(it));
            let shallower = self.ir.plus(depth, -1);
            self.leave_unless_at_most(shallowest, shallower);
        }
        if self.frames.len() == 1 {
            self.check_fuel(0);
        }
        self.finish_return(result);
        Some(())
    }

    /// The effects of a return, once its guards have passed.
    pub(super) fn finish_return(&mut self, result: Option<(Scalar, Datum)>) {
        let function = self.frame().function;
        if let (Some(slot), Some((scalar, result))) = (function.frame.result, result) {
            self.set(Reg(slot), scalar, result);
        }
        self.complete(self.pc);
        self.pc = function.body.end;
        if function.frame.has_blocks {
            self.end_scope(None);
        }
        self.complete(self.pc);
        if self.frames.len() > 1 {
            self.resume_caller(result.map(|(_, result)| result));
        } else {
            result.inspect(|&(scalar, result)| self.set_carried(scalar, result));
            let fuel = self.ir.fuel();
            self.ir.give_back(fuel);
        }
    }

    /// [`Op::RestoreFp`] and [`Op::Leave`].
    fn resume_caller(&mut self, result: Option<Datum>) {
        let Some(callee) = self.frames.pop() else { return };
        if self.program.layout.uses_links() {
            self.move_links(-1);
        }
        if !callee.function.frame.overwritten.is_empty() {
            self.add_to_notes(-(callee.function.frame.overwritten.len() as i64));
        }
        self.ir.spend(self.machine.settings.unchecked.into());
        (callee.function.body.end + 1..callee.function.code.end).for_each(|pc| self.complete(pc));
        if let (Op::Call(call), Some(result)) = (self.program.op(callee.call), result)
            && let (Some(dst), Some(scalar)) =
                (call.dst, self.program.signature(call.signature).result)
        {
            self.set(dst, scalar, result);
        }
        self.suspend(callee.call + 1);
        self.frames.push(callee);
    }
}

fn parameters(function: &Function) -> impl Iterator<Item = &Local> {
    function.locals.iter().take_while(|local| local.is_parameter)
}
