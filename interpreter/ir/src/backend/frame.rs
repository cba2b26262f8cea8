//! Gives every slot its place. From a frame's origin onwards there lie:
//!
//! 1. the layout's header and the variables, after which SP stands;
//! 2. temporaries that must outlast a call, packed so that each callee's frame starts as early as
//!    it can, its arguments being written straight into it;
//! 3. all other temporaries, which callees are free to overwrite.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use stackbook_source::{Diagnostic, ErrorKind};

use super::temporaries::{self, Life};
use super::variables;
use crate::layout::Cursor;
use crate::{
    Base, Builder, FrameShape, Initial, Mention, Op, Program, Static, StaticRole, Temporary, Touch,
    TypeId,
};

const TEMPORARY_SIZE: u32 = 8;

/// `calls` holds the temporaries that are each call's arguments.
pub(super) fn arrange(
    program: &mut Program,
    body: &mut Builder,
    calls: &[Vec<usize>],
) -> Result<FrameShape, Diagnostic> {
    let lives = temporaries::lives(program, body);
    let (mut frame, registers) = variables::place(program, body, &lives);
    frame.overwritten = overwritten_parameters(program, body);
    let offsets = place_temporaries(program, body, calls, lives, registers, &mut frame);
    if frame.extent >= Cursor::LARGEST_FRAME {
        let message = format!("One frame is limited to {} MiB.", Cursor::LARGEST_FRAME >> 20);
        let largest = body.locals.iter().max_by_key(|local| local.size);
        let error = Diagnostic::new(ErrorKind::LimitExceeded, message);
        return Err(error.label(largest.map_or(body.span, |local| local.span), "this does not fit"));
    }
    for line in &mut body.lines {
        line.op.mentions_mut(program, |mention| {
            if let Mention::Reads(reg) | Mention::Writes(reg, _) = mention {
                reg.0 = temporaries::index(*reg)
                    .map_or_else(|| body.locals[reg.0 as usize].offset, |index| offsets[index]);
            }
        });
    }
    if !program.layout.has_stack() && body.signature.is_some() {
        let storage = Static::new(
            None,
            TypeId::UNKNOWN,
            frame.extent,
            body.span,
            StaticRole::Frame,
            Initial::Unset,
        );
        let storage = program.add_static(storage);
        frame.fixed_fp = Some(program.static_(storage).address);
    }
    Ok(frame)
}

fn overwritten_parameters(program: &Program, body: &mut Builder) -> Vec<i32> {
    let is_users = !program.sources.get(body.span.source).built_in;
    let parameters = body.locals.iter().take_while(|local| local.is_parameter && is_users);
    let mut is_written = vec![false; parameters.count()];
    // A cast in place leaves the address as it is.
    let is_cast = |op: &Op| matches!(op, Op::Adopt { dst, pointer, .. } if dst == pointer);
    for line in body.lines.iter_mut().filter(|line| !is_cast(&line.op)) {
        line.op.mentions_mut(program, |mention| {
            let index = match mention {
                Mention::Writes(reg, _) if temporaries::index(*reg).is_none() => reg.0 as usize,
                Mention::Touches(_, Touch::Reads | Touch::Requires) => return,
                Mention::Touches(Base::Local(local), _) => local.0 as usize,
                _ => return,
            };
            is_written.iter_mut().skip(index).take(1).for_each(|it| *it = true);
        });
    }
    let written = body.locals.iter().zip(is_written).filter(|(it, is)| *is && it.name.is_some());
    let mut offsets: Vec<_> = written.map(|(local, _)| local.offset).collect();
    offsets.sort_by_key(|&offset| offset * program.layout.onwards(1));
    offsets
}

/// Returns each temporary's offset from FP, and tells each call where its callee's frame starts.
/// The first `registers` of those that outlast a call go just past FP.
fn place_temporaries(
    program: &Program,
    body: &mut Builder,
    calls: &[Vec<usize>],
    mut lives: Vec<Option<Life>>,
    registers: u32,
    frame: &mut FrameShape,
) -> Vec<i32> {
    let layout = program.layout;
    let argument_lives: Vec<Vec<Option<Life>>> =
        calls.iter().map(|call| call.iter().map(|&it| lives[it].take()).collect()).collect();
    let saved = Slots::assign(&lives, true, body.lines.len());
    let scratch = Slots::assign(&lives, false, body.lines.len());
    let after = |start: u32, slots: u32| start + slots * TEMPORARY_SIZE;
    let mut offsets = vec![0; lives.len()];

    let size = frame.size;
    let past_saved = |slots: u32| {
        after(size, slots.saturating_sub(registers)).next_multiple_of(layout.stack_alignment)
    };
    frame.calls_start = past_saved(saved.count);
    let mut scratch_start = frame.calls_start;
    let call_lines =
        body.lines.iter_mut().enumerate().filter_map(|(at, line)| match &mut line.op {
            Op::Call(call) => Some((at, call)),
            _ => None,
        });
    for (((at, call), arguments), argument_lives) in call_lines.zip(calls).zip(argument_lives) {
        let first_written =
            argument_lives.iter().flatten().map(|life| life.first).min().unwrap_or(at);
        let in_use = saved.in_use[first_written].max(saved.in_use[at]);
        let start = if body.signature.is_some() { past_saved(in_use) } else { frame.calls_start };
        call.origin = frame.origin + layout.onwards(start);
        let header = layout.header(program.signature(call.signature));
        scratch_start =
            scratch_start.max((start + header.reach).next_multiple_of(layout.pointer_size));
        for ((&temporary, life), offset) in
            arguments.iter().zip(argument_lives).zip(header.parameters)
        {
            offsets[temporary] = call.origin + offset;
            frame
                .temporaries
                .extend(life.map(|life| describe(Life { last: at, ..life }, offsets[temporary])));
        }
    }
    for (temporary, life) in lives.iter().enumerate() {
        let Some(life) = *life else { continue };
        let used = match (life.crosses_call, saved.slot[temporary]) {
            (true, slot) if slot < registers => after(frame.linked, slot),
            (true, slot) => after(frame.size, slot - registers),
            (false, _) => after(scratch_start, scratch.slot[temporary]),
        };
        let used = used.into();
        offsets[temporary] = frame.origin + Cursor { layout, used }.take(TEMPORARY_SIZE, 1);
        frame.temporaries.push(describe(life, offsets[temporary]));
    }
    frame.extent = frame.extent.max(after(scratch_start, scratch.count));
    offsets
}

fn describe(life: Life, offset: i32) -> Temporary {
    Temporary {
        offset,
        scalar: life.scalar,
        written: life.first as u32,
        last_read: life.last as u32,
        saved: life.crosses_call,
    }
}

/// A linear scan that gives each temporary the lowest free slot.
struct Slots {
    slot: Vec<u32>,
    count: u32,
    /// For each line, one past the highest slot that holds a value across it.
    in_use: Vec<u32>,
}

impl Slots {
    fn assign(lives: &[Option<Life>], crosses_call: bool, lines: usize) -> Slots {
        let mut starting: Vec<_> = (lives.iter().enumerate())
            .filter_map(|(index, life)| {
                life.filter(|life| life.crosses_call == crosses_call)
                    .map(|life| (life.first, life.last, index))
            })
            .collect();
        starting.sort_unstable();
        let mut starting = starting.into_iter().peekable();
        let mut slots =
            Slots { slot: vec![0; lives.len()], count: 0, in_use: Vec::with_capacity(lines) };
        let (mut taken, mut free) = (BTreeSet::new(), BTreeSet::new());
        let mut ending = BinaryHeap::new();
        for at in 0..lines {
            while let Some(&Reverse((last, slot))) = ending.peek()
                && last <= at
            {
                ending.pop();
                taken.remove(&slot);
                free.insert(slot);
            }
            slots.in_use.push(taken.last().map_or(0, |slot| slot + 1));
            while let Some((_, last, index)) = starting.next_if(|&(first, ..)| first == at) {
                let slot = free.pop_first().unwrap_or(slots.count);
                slots.count = slots.count.max(slot + 1);
                slots.slot[index] = slot;
                taken.insert(slot);
                ending.push(Reverse((last, slot)));
            }
        }
        slots
    }
}
