//! Gives every slot its place. From a frame's origin onwards there lie:
//!
//! 1. the layout's header and the locals, after which SP stands;
//! 2. temporaries that must outlast a call, packed so that each callee's frame starts as early as
//!    it can, its arguments being written straight into it;
//! 3. all other temporaries, which callees are free to overwrite.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use stackbook_source::{Diagnostic, ErrorKind};

use super::temporaries::{self, Life};
use crate::layout::Cursor;
use crate::{
    Base, Builder, FrameShape, Home, Initial, Mention, Op, Program, Static, StaticRole, Temporary,
    Touch, TypeId,
};

const TEMPORARY_SIZE: u32 = 8;

/// `calls` holds the temporaries that are each call's arguments.
pub(super) fn arrange(
    program: &mut Program,
    body: &mut Builder,
    calls: &[Vec<usize>],
) -> Result<FrameShape, Diagnostic> {
    let mut frame = place_locals(program, body);
    frame.overwritten = overwritten_parameters(program, body);
    let offsets = place_temporaries(program, body, calls, &mut frame);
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
    for line in &mut body.lines {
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

fn place_locals(program: &Program, body: &mut Builder) -> FrameShape {
    let layout = program.layout;
    let header = body.signature.map(|id| layout.header(program.signature(id))).unwrap_or_default();
    let origin = -header.saved_fp.unwrap_or(0);
    let mut cursor = Cursor { layout, used: header.size.into() };
    for (index, local) in body.locals.iter_mut().enumerate() {
        let ty = program.ty(local.ty);
        let (size, align) = match local.home {
            Home::Frame => (ty.size, ty.align),
            Home::Pushed => (layout.pointer_size, layout.pointer_size),
            _ => (8, 8),
        };
        local.size = size;
        local.offset = origin
            + header.parameters.get(index).copied().unwrap_or_else(|| cursor.take(size, align));
    }
    let from_fp = |slot: Option<i32>| slot.map(|offset| origin + offset);
    let with_home = |home| body.locals.iter().filter(move |local| local.home == home);
    FrameShape {
        origin,
        return_address: from_fp(header.return_address),
        saved_fp: from_fp(header.saved_fp),
        result: from_fp(header.result),
        entered: header.before_saved_fp,
        linked: header.after_saved_fp,
        header: header.size,
        size: cursor.align(),
        captures: with_home(Home::Outer).map(|local| local.offset).collect(),
        has_blocks: body.locals.iter().any(|local| local.address_taken),
        has_pushed_arrays: with_home(Home::Pushed).next().is_some(),
        ..FrameShape::default()
    }
}

/// Returns each temporary's offset from FP, and tells each call where its callee's frame starts.
fn place_temporaries(
    program: &Program,
    body: &mut Builder,
    calls: &[Vec<usize>],
    frame: &mut FrameShape,
) -> Vec<i32> {
    let layout = program.layout;
    let mut lives = temporaries::lives(program, body);
    let argument_lives: Vec<Vec<Option<Life>>> =
        calls.iter().map(|call| call.iter().map(|&it| lives[it].take()).collect()).collect();
    let saved = Slots::assign(&lives, true, body.lines.len());
    let scratch = Slots::assign(&lives, false, body.lines.len());
    let after = |start: u32, slots: u32| start + slots * TEMPORARY_SIZE;
    let mut offsets = vec![0; lives.len()];

    frame.calls_start = after(frame.size, saved.count);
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
        let start =
            if body.signature.is_some() { after(frame.size, in_use) } else { frame.calls_start };
        call.origin = frame.origin + layout.onwards(start);
        let header = layout.header(program.signature(call.signature));
        scratch_start =
            scratch_start.max((start + header.size).next_multiple_of(layout.pointer_size));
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
        let (start, slots) =
            if life.crosses_call { (frame.size, &saved) } else { (scratch_start, &scratch) };
        let used = after(start, slots.slot[temporary]).into();
        offsets[temporary] = frame.origin + Cursor { layout, used }.take(TEMPORARY_SIZE, 1);
        frame.temporaries.push(describe(life, offsets[temporary]));
    }
    frame.extent = after(scratch_start, scratch.count);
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
