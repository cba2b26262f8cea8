//! The stack: frames, their slots, SP and FP, and the link stack.

use std::borrow::Cow;
use std::collections::HashSet;

use stackbook_ir::{FunctionId, Growth, HeaderSlot, Program, Temporary};
use stackbook_machine::{Block, Frame};
use stackbook_snapshot::{self as snapshot, Content, Owner, Role, Slot, StackEntry, caps};

use super::Capture;
use super::slots::Reading;
use crate::Variable;

impl<'a> Capture<'a> {
    pub(super) fn read_stack(&mut self) {
        let (look, stack) = (self.look, self.moment.stack);
        self.snapshot.top_level =
            stack.cell.map(|cell| self.frame(cell, 0)).filter(|it| !it.slots.is_empty());
        let calls = self.drawn_calls();
        if self.moment.reach.is_some() {
            let reached =
                (0..calls.len()).filter(|&depth| !self.shown_locals(calls[depth]).is_empty());
            let reached: Vec<_> = reached.collect();
            let frames: Vec<_> = reached.iter().map(|&depth| calls[depth]).collect();
            return self.read_calls(&frames, |index| reached[index]);
        }
        self.read_calls(&calls, |depth| depth);
        let has_frames = !calls.is_empty() || self.snapshot.top_level.is_some();
        if has_frames && look.program.layout.has_stack() {
            let shown = |address| Some(self.shown_register(address).into());
            (self.snapshot.sp, self.snapshot.fp) =
                (shown(look.machine.sp(look.program)), shown(look.machine.fp()));
        }
        if !calls.is_empty()
            && !look.program.layout.header_slots.contains(&HeaderSlot::ReturnAddress)
        {
            self.read_link_stack();
        }
        let is_wanted = !calls.is_empty() || look.machine.is_running() || self.moment.options.code;
        if is_wanted && !look.program.layout.has_stack() {
            let is_idle = |id: &FunctionId| calls.iter().all(|call| call.function != *id);
            let newest = look.functions().into_iter().rev().filter(is_idle);
            let room = self.detail.frames.saturating_sub(calls.len());
            let idle = newest.filter_map(|id| self.idle_frame(id)).take(room).collect();
            self.snapshot.idle_frames = idle;
        }
    }

    /// Of too many calls, the oldest and the newest are kept.
    fn read_calls(&mut self, calls: &[Frame], depth: impl Fn(usize) -> usize) {
        let room = self.detail.frames;
        let folded = if calls.len() > room {
            let kept = (room - 1)
                .min(caps::KEPT_FRAMES.max(room.saturating_sub(caps::FRAMES - caps::KEPT_FRAMES)));
            let oldest = caps::OUTER_FRAMES.min(kept / 2 + 1).min(kept - 1);
            oldest..oldest + calls.len() - kept
        } else {
            calls.len()..calls.len()
        };
        for index in (0..folded.start).chain(folded.end..calls.len()) {
            if index == folded.end {
                let function = self.look.common_function(&calls[folded.clone()]);
                self.snapshot
                    .stack
                    .push(StackEntry::Folded { count: folded.len() as u64, function });
            }
            let frame = self.frame(calls[index], depth(index));
            self.snapshot.stack.push(StackEntry::Frame(frame));
        }
    }

    /// A fixed frame is there even while its function is not running, but holds nothing of use.
    fn idle_frame(&mut self, id: FunctionId) -> Option<snapshot::Frame> {
        let (look, function) = (self.look, self.look.program.function(id));
        let fp = function.frame.fixed_fp.filter(|&fp| look.memory().is_mapped(fp, 1))?;
        let at = |offset: i32| fp.wrapping_add_signed(offset);
        let slot = |name: &str, role, offset, size: u32| {
            Slot::new(name, role, Content::Gone).at(at(offset).into(), size.into())
        };
        let return_address = (function.frame.return_address)
            .map(|offset| slot("", Role::ReturnAddress, offset, look.pointer_size()));
        let result = function.frame.result.and_then(|offset| {
            Some(slot("", Role::Result, offset, look.result_of(function, 0)?.size))
        });
        let mut slots: Vec<_> = return_address.into_iter().chain(result).collect();
        let mut named = function.locals.iter().filter_map(|local| {
            let role = if local.is_parameter { Role::Parameter } else { Role::Local };
            Some(slot(look.program.name(local.name?), role, local.offset, local.size))
        });
        slots.extend(named.by_ref().take(self.detail.variables));
        slots.sort_by_key(|slot| slot.address);
        self.leaves += slots.len();
        let rest = named.count();
        slots.extend((rest > 0).then(|| self.fold(Role::Local, rest)));
        let function = look.function_name(id).into();
        Some(snapshot::Frame { function, slots, ..snapshot::Frame::default() })
    }

    /// The table that holds a live variable of some frame.
    pub(super) fn owner_of_local(&self, block: &Block) -> Owner {
        let program = self.look.program;
        let id = program.origin(block.born).function;
        let function = program.function(id);
        if function.is_cell {
            return Owner::TopLevel;
        }
        let calls = self.drawn_calls();
        let origin = |frame: &Frame| {
            frame.fp.wrapping_add_signed(program.function(frame.function).frame.origin)
        };
        let depth = match program.layout.growth {
            _ if function.built_in => None,
            Growth::Down => calls.partition_point(|it| origin(it) > block.start).checked_sub(1),
            Growth::Up => calls.partition_point(|it| origin(it) <= block.start).checked_sub(1),
            Growth::Fixed => calls.iter().position(|frame| frame.function == id),
        };
        depth.map_or(Owner::Nowhere, |depth| Owner::Frame(depth as u64))
    }

    /// With no stack, all the calls of one function share a frame, and the newest has it.
    fn drawn_calls(&self) -> Cow<'a, [Frame]> {
        let calls = &self.moment.stack.calls;
        if self.look.program.layout.has_stack() {
            return calls.into();
        }
        let mut seen = HashSet::new();
        let mut newest: Vec<_> =
            calls.iter().rev().filter(|it| seen.insert(it.function)).copied().collect();
        newest.reverse();
        newest.into()
    }

    /// Where addresses count from the base, what SP and FP hold before the first local is 0.
    fn shown_register(&self, address: u32) -> u32 {
        let decimal = self.snapshot.layout.decimal;
        let early = decimal.filter(|it| (it.start..it.zero).contains(&address.into()));
        early.map_or(address, |it| it.zero as u32)
    }

    fn frame(&mut self, frame: Frame, depth: usize) -> snapshot::Frame {
        let (look, layout) = (self.look, self.look.program.layout);
        let function = look.program.function(frame.function);
        let is_whole = self.moment.reach.is_none();
        let mut slots = if is_whole { self.header(frame, depth) } else { Vec::new() };
        if !function.built_in {
            slots.extend(self.locals(frame));
            slots.extend(if is_whole { self.saved_temporaries(frame) } else { Vec::new() });
        }
        let grows_down = layout.growth == Growth::Down;
        // In the prologue and the epilogue, what lies past SP is not yet, or no longer, a slot.
        if layout.has_stack() && !(function.body.start..=function.body.end).contains(&frame.pc) {
            let sp = u64::from(look.machine.sp(look.program));
            slots.retain(|slot| slot.address.is_some_and(|address| (address >= sp) == grows_down));
        }
        // The views that have no addresses keep the order of declaration.
        let has_addresses = self.snapshot.style.view == snapshot::View::Machine;
        slots.sort_by_key(|slot| match slot.address {
            _ if !has_addresses => 0,
            Some(address) if grows_down => -(address as i64),
            Some(address) => address as i64,
            None => i64::MAX,
        });
        if function.frame.has_pushed_arrays && has_addresses && is_whole && !look.hides_any() {
            slots = with_gaps_shown(slots);
        }
        let has_result_slot = function.frame.result.is_some();
        snapshot::Frame {
            depth: depth as u64,
            function: look.function_name(frame.function).into(),
            title: look.title(frame),
            saved_fp: self.saved_fp(frame),
            slots,
            returning: if frame.in_call || has_result_slot { None } else { look.returning() },
        }
    }

    fn header(&mut self, frame: Frame, depth: usize) -> Vec<Slot> {
        let (look, word) = (self.look, self.look.pointer_size());
        let function = look.program.function(frame.function);
        let shape = &function.frame;
        let at = |offset: i32| frame.fp.wrapping_add_signed(offset);
        let mut slots = Vec::new();
        if let Some(address) = shape.return_address.map(at) {
            let target = look.read_word(address).bits;
            let mut slot = self.return_address(target).at(address.into(), word.into());
            // The call that starts a program is on no line of it, and borrows the span of `main`.
            let is_start = |pc: u32| {
                let (call, own) = (look.program.origin(pc.saturating_sub(1)).span, function.span);
                look.program.function_at(pc).is_cell
                    && call.source == own.source
                    && (own.start..own.end).contains(&call.start)
            };
            if function.name == "main" && look.program.pc_at(target).is_some_and(is_start) {
                slot.note = "start-up code".into();
            }
            slots.push(slot);
        }
        let saves_fp = depth > 0 || !look.program.layout.counts_from_base;
        if let Some(address) = shape.saved_fp.map(at).filter(|_| saves_fp) {
            let content =
                Content::Value(self.snapshot.layout.show(self.saved_fp(frame).unwrap_or(0)));
            slots.push(Slot::new("", Role::SavedFp, content).at(address.into(), word.into()));
        }
        self.leaves += slots.len();
        if let Some(result) = shape.result.and_then(|offset| look.result_of(function, at(offset))) {
            slots.push(self.slot(&result, Role::Result, Reading::LIVE));
        }
        slots
    }

    fn saved_fp(&self, frame: Frame) -> Option<u64> {
        let offset = self.look.program.function(frame.function).frame.saved_fp?;
        let saved = self.look.read_word(frame.fp.wrapping_add_signed(offset)).bits;
        Some(u32::try_from(saved).map_or(saved, |it| self.shown_register(it).into()))
    }

    fn return_address(&self, address: u64) -> Slot {
        let content = Content::Value(format!("{address:#010x}"));
        let note = match self.look.program.pc_at(address) {
            Some(pc) => self.look.site(pc.saturating_sub(1)),
            None => "no code is there".into(),
        };
        Slot { note, ..Slot::new("", Role::ReturnAddress, content) }
    }

    /// What a caller has put by until its call returns, each with the expression that gave it.
    fn saved_temporaries(&mut self, frame: Frame) -> Vec<Slot> {
        let program = self.look.program;
        let live = program.function(frame.function).frame.live_temporaries(frame.pc, true);
        let saved = live.filter(|it| it.saved && frame.in_call).take(self.detail.elements);
        let slot = |it: &Temporary| {
            let address = frame.fp.wrapping_add_signed(it.offset);
            let temporary = Variable::untyped(address, it.scalar, program.layout.pointer_size);
            let slot = self.slot(&temporary, Role::Temporary, Reading::LIVE);
            let quote = program.sources.quote(program.origin(it.written).span).unwrap_or_default();
            Slot { note: quote.trim_matches('`').into(), ..slot }
        };
        saved.map(slot).collect()
    }

    fn read_link_stack(&mut self) {
        let links = self.look.machine.links();
        let folded = if links.len() > caps::EXTRAS { links.len() - caps::KEPT_FRAMES } else { 0 };
        let mut slots = Vec::new();
        if folded > 0 {
            slots.push(self.fold(Role::ReturnAddress, folded));
        }
        slots.extend(links[folded..].iter().map(|link| Slot {
            name: self.look.function_name(link.function).into(),
            size: self.look.pointer_size().into(),
            ..self.return_address(Program::address_of(link.return_pc).into())
        }));
        self.snapshot.link_stack = slots;
    }
}

/// A variable-length array starts past the room that its frame keeps for temporaries.
fn with_gaps_shown(slots: Vec<Slot>) -> Vec<Slot> {
    /// A smaller gap only aligns the next slot.
    const SMALLEST: u64 = 16;
    let mut shown: Vec<Slot> = Vec::new();
    for slot in slots {
        let extent = |slot: &Slot| slot.address.map(|start| (start, start + slot.size));
        if let Some((a, b)) = shown.last().and_then(extent).zip(extent(&slot)) {
            let (start, end) = (a.1.min(b.1), a.0.max(b.0));
            if end >= start + SMALLEST {
                shown.push(Slot::new("", Role::Temporary, Content::Padding).at(start, end - start));
            }
        }
        shown.push(slot);
    }
    shown
}
