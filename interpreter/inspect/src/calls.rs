//! The call stack as users see it, and how its addresses are written.

use stackbook_ir::{Function, Growth, LocalId, Op, Tag, TypeId};
use stackbook_machine::{BlockKind, Frame, Machine};
use stackbook_snapshot::{self as snapshot, Call, Decimal, caps};

use crate::target::Target;
use crate::{Inspector, Variable};

/// The arguments that a title has room for.
const ARGUMENTS: usize = 6;
/// The outermost calls that a report keeps when it folds the stack.
const OUTER_CALLS: usize = 3;
/// From one step to the next, fewer calls of the user's than this begin or end.
const CALLS_IN_A_STEP: usize = 8;

/// The frames of a paused machine.
#[derive(Default)]
pub struct CallStack {
    /// Missing if a corrupt frame hides it.
    pub(crate) cell: Option<Frame>,
    /// Outermost first. What the library calls within itself is left out.
    pub(crate) calls: Vec<Frame>,
}

impl Inspector<'_> {
    /// The call stack for a report, innermost first, with its middle folded if it is deep.
    pub fn calls(self, stack: &CallStack) -> Vec<Call> {
        let calls = &stack.calls;
        let line = |index: usize| {
            let frame = calls[index];
            // With no stack, a newer call of the same function has taken this one's arguments.
            let is_overwritten = !self.program.layout.has_stack()
                && calls[index + 1..].iter().any(|newer| newer.function == frame.function);
            let name = self.function_name(frame.function);
            let title = if is_overwritten { format!("{name}(…)") } else { self.title(frame) };
            Call::Frame { title, site: self.site(frame.pc) }
        };
        let mut lines: Vec<_> = if calls.len() < caps::CALLS {
            (0..calls.len()).rev().map(line).collect()
        } else {
            let folded = OUTER_CALLS..calls.len() - OUTER_CALLS - 1;
            let function = self.common_function(&calls[folded.clone()]);
            ((folded.end..calls.len()).rev().map(line))
                .chain([Call::Folded { count: folded.len() as u64, function }])
                .chain((0..folded.start).rev().map(line))
                .collect()
        };
        if let Some(cell) = stack.cell.filter(|_| !lines.is_empty()) {
            lines.push(Call::Frame { title: self.title(cell), site: self.site(cell.pc) });
        }
        lines
    }

    /// The call that was made: `factorial(3)`.
    pub fn title(self, frame: Frame) -> String {
        self.call_text(frame, false)
    }

    /// The title of a call that has only just begun, so that its strings are still as it got them.
    pub fn title_on_entry(self, frame: Frame) -> String {
        self.call_text(frame, true)
    }

    fn call_text(self, frame: Frame, is_new: bool) -> String {
        let function = self.program.function(frame.function);
        let name = self.function_name(frame.function);
        if function.is_cell || function.is_thunk {
            return name.into();
        }
        if function.built_in {
            return format!("{name}(…)");
        }
        let mut parameters = (function.locals.iter().zip(0..))
            .take_while(|(local, _)| local.is_parameter)
            .filter(|(local, _)| local.name.is_some())
            .map(|(_, index)| self.argument(frame, LocalId(index), is_new));
        let mut arguments: Vec<_> = parameters.by_ref().take(ARGUMENTS).collect();
        arguments.extend(parameters.next().map(|_| "…".into()));
        format!("{name}({})", arguments.join(", "))
    }

    /// What a parameter was given, or `…` if that is no longer known.
    fn argument(self, frame: Frame, id: LocalId, is_new: bool) -> String {
        let function = self.program.function(frame.function);
        let slot = self.slot_of_local(frame, id);
        let has_begun = frame.pc >= function.body.start;
        let is_noted = has_begun && function.frame.overwritten.contains(&function.local(id).offset);
        let given = match (self.is_scalar(&slot) && slot.size <= 8, is_noted) {
            (false, false) => return self.brief(&slot),
            (false, true) => return if self.is_scalar(&slot) { "…" } else { "{…}" }.into(),
            (true, false) => self.value(&slot),
            (true, true) => self.machine.argument(self.program, slot.address, slot.size),
        };
        let thunk =
            self.program.function_starting_at(given.bits).map(|id| self.program.function(id));
        if let Some(thunk) = thunk.filter(|it| it.is_thunk && given.tag() == Tag::Procedure) {
            return thunk.name.split_once(' ').map_or("", |(_, text)| text).into();
        }
        let text = self.brief_value(given, self.shape(&slot));
        match self.target(given, self.shape(&slot)) {
            _ if is_noted && !given.is_initialized() => "…".into(),
            // A string that can be written to may since have changed, so it is called by its place.
            Some(Target::Object(it))
                if text.starts_with('"') && !is_new && it.block.kind != BlockKind::Literal =>
            {
                format!("&{}", it.name)
            }
            _ => text,
        }
    }

    /// What the innermost call is returning, once it has reached its epilogue.
    pub fn returning(self) -> Option<String> {
        let value = self.machine.returning(self.program)?;
        let function = self.program.function_at(self.machine.pc());
        if let Some(ty) = self.record_returned(function) {
            let frame = self.machine.frames(self.program).next()?;
            let destination = self.value(&self.slot_of_local(frame, LocalId(0)));
            return Some(self.text(&self.referent(destination, ty)?, caps::VALUE_CHARACTERS));
        }
        let result = self.result_of(function, 0).filter(|_| value.is_initialized())?;
        Some(self.brief_value(value, self.shape(&result)))
    }

    /// The struct or union that a function returns, through its hidden first parameter.
    pub(crate) fn record_returned(self, function: &Function) -> Option<TypeId> {
        function.result_type.filter(|&ty| !self.program.ty(ty).fields().is_empty())
    }

    /// A function's result, as if it lay at `address`. `None` if it gives no scalar.
    pub(crate) fn result_of(self, function: &Function, address: u32) -> Option<Variable> {
        let scalar = self.program.signature(function.signature).result?;
        let untyped = Variable::untyped(address, scalar, self.pointer_size());
        let typed = function.result_type.map(|ty| Variable::new("", ty, address, untyped.size));
        Some(typed.filter(|it| self.is_scalar(it)).unwrap_or(untyped))
    }

    /// An address as pictures write it.
    pub fn address_text(self, address: u32) -> String {
        self.layout().show(address.into())
    }

    /// Where an instruction came from: `cell 2, line 5`.
    pub fn site(self, pc: u32) -> String {
        if self.program.function_at(pc).built_in {
            return "the library".into();
        }
        self.program.sources.describe(self.program.origin(pc).span)
    }

    pub fn call_stack(self) -> CallStack {
        self.call_stack_after(CallStack::default())
    }

    /// The call stack one step after `earlier`. Only its newest frames are read again, unless the
    /// program could have overwritten the others.
    pub fn call_stack_after(self, earlier: CallStack) -> CallStack {
        let function = |frame: &Frame| self.program.function(frame.function);
        let mut frames = self.machine.frames(self.program);
        let mut newest = Vec::new();
        let read = frames.by_ref().inspect(|&frame| newest.push(frame));
        let settled = read.filter(|it| !function(it).built_in).nth(CALLS_IN_A_STEP);
        let is_safe = self.program.layout.has_stack() && !self.machine.settings.unchecked;
        let kept = earlier.calls.iter().rposition(|&frame| is_safe && Some(frame) == settled);
        let mut stack = earlier;
        stack.calls.truncate(kept.unwrap_or(0));
        if kept.is_none() {
            newest.extend(frames);
            stack.cell = newest.pop_if(|frame| function(frame).is_cell);
        }
        newest.reverse();
        newest.dedup_by(|callee, caller| function(callee).built_in && function(caller).built_in);
        stack.calls.append(&mut newest);
        stack
    }

    pub(crate) fn common_function(self, frames: &[Frame]) -> Option<String> {
        let first = frames.first()?.function;
        frames.iter().all(|frame| frame.function == first).then(|| self.function_name(first).into())
    }

    pub(crate) fn layout(self) -> snapshot::Layout {
        let layout = self.program.layout;
        let growth = match layout.growth {
            Growth::Down => snapshot::Growth::Down,
            Growth::Up => snapshot::Growth::Up,
            Growth::Fixed => snapshot::Growth::Fixed,
        };
        let start = Machine::stack_start(self.program).into();
        let decimal = self.stack_base().map(|zero| Decimal { start, zero: zero.into() });
        snapshot::Layout { name: layout.name.into(), growth, decimal }
    }

    /// The address that is shown as 0, in a layout that counts from the stack's base: the slot
    /// after the outermost call's saved FP. In a cell that makes no call it is the first
    /// variable. It is the same at every moment of a cell.
    pub(crate) fn stack_base(self) -> Option<u32> {
        if !self.program.layout.counts_from_base {
            return None;
        }
        let innermost = self.machine.frames(self.program).next()?;
        let outermost_fp = match self.machine.links() {
            [] => {
                let (start, cell) =
                    (Machine::stack_start(self.program), self.program.function(innermost.function));
                if !cell.code.clone().any(|pc| matches!(self.program.op(pc), Op::Call(_))) {
                    let first = cell.locals.iter().find(|local| local.name.is_some());
                    return Some(start.wrapping_add_signed(first.map_or(0, |local| local.offset)));
                }
                start + cell.frame.calls_start
            }
            [_] => innermost.fp,
            [_, second, ..] => second.caller_fp,
        };
        Some(outermost_fp.wrapping_add(self.pointer_size()))
    }
}
