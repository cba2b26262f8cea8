//! Gives each parameter and local variable its slot.

use stackbook_source::Language;

use super::gcc::{self, Item};
use super::temporaries::Life;
use crate::layout::Cursor;
use crate::{Builder, FrameShape, Header, Home, LocalId, Program};

/// Also gives how many temporaries have room just past FP, where gcc would save registers.
pub(super) fn place(
    program: &Program,
    body: &mut Builder,
    lives: &[Option<Life>],
) -> (FrameShape, u32) {
    let layout = program.layout;
    let header = body.signature.map(|id| layout.header(program.signature(id))).unwrap_or_default();
    let origin = -header.saved_fp.unwrap_or(0);
    let mut cursor = Cursor { layout, used: header.size.into() };
    let count = header.parameters.len();
    let is_as_gcc = layout.is_system_v && body.language == Language::C;
    let (items, registers) = match is_as_gcc && body.signature.is_some() {
        true => gcc::frame(program, body, lives),
        false => ((count..body.locals.len()).map(Item::Local).collect(), 0),
    };
    let mut is_placed = vec![false; body.locals.len()];

    let mut take = |cursor: &mut Cursor, index: usize| {
        let local = &mut body.locals[index];
        let ty = program.ty(local.ty);
        let (size, align) = match local.home {
            Home::Frame if is_as_gcc => (ty.size, gcc::alignment(ty)),
            Home::Frame => (ty.size, ty.align),
            Home::Pushed => (layout.pointer_size, layout.pointer_size),
            _ => (8, 8),
        };
        let offset = header.parameters.get(index).copied();

        local.size = size;
        local.offset = origin + offset.unwrap_or_else(|| cursor.take(size, align));
        local.arrival = local.offset;
    };
    for item in (0..count).map(Item::Local).chain(items) {
        match item {
            Item::Local(index) => {
                take(&mut cursor, index);
                is_placed[index] = true;
            }
            Item::Room(size, align) => _ = cursor.take(size, align),
        }
    }
    let homes = cursor.align()..cursor.distance() + header.homes_size;
    cursor.used = homes.end.into();
    // What gcc has no slot for goes last, where it moves nothing.
    (0..is_placed.len()).filter(|&it| !is_placed[it]).for_each(|it| take(&mut cursor, it));
    // Blocks are told apart by their frame's FP, which an empty frame would share with its callee.
    if cursor.used == 0 && body.locals.iter().any(|local| local.address_taken) {
        cursor.take(1, 1);
    }
    let has_more = cursor.distance() > homes.end;
    let size = cursor.align();

    let between = |near: u32, far: u32| {
        (origin + layout.onwards(near).min(layout.onwards(far)), far.saturating_sub(near))
    };
    let cleared = [between(header.size, homes.start), between(homes.end, size)];
    let cleared = cleared.into_iter().take(1 + usize::from(has_more)).filter(|it| it.1 > 0);
    let spills = move_home(body, &header, origin + layout.onwards(homes.start));
    let from_fp = |slot: Option<i32>| slot.map(|offset| origin + offset);
    let with_home = |home| body.locals.iter().filter(move |local| local.home == home);
    let frame = FrameShape {
        origin,
        return_address: from_fp(header.return_address),
        saved_fp: from_fp(header.saved_fp),
        result: from_fp(header.result),
        entered: header.before_saved_fp,
        linked: header.after_saved_fp,
        size,
        extent: header.reach,
        spills,
        cleared: cleared.collect(),
        captures: with_home(Home::Outer).map(|local| local.offset).collect(),
        has_blocks: body.locals.iter().any(|local| local.address_taken),
        has_pushed_arrays: with_home(Home::Pushed).next().is_some(),
        ..FrameShape::default()
    };
    (frame, registers)
}

/// Puts the parameters that do not stay where they arrive from `start` downwards. Gives an order
/// to move them in, such that none lands on one that has yet to move.
fn move_home(body: &mut Builder, header: &Header, start: i32) -> Vec<LocalId> {
    let mut spills = Vec::new();
    for ((local, home), index) in body.locals.iter_mut().zip(&header.homes).zip(0..) {
        local.offset = home.map_or(local.offset, |home| start + home);
        spills.extend((local.offset != local.arrival && local.size > 0).then_some(LocalId(index)));
    }
    spills.sort_by_key(|&LocalId(index)| {
        let (from, to) = (body.locals[index as usize].arrival, body.locals[index as usize].offset);
        (from > 0, if to > from { -to } else { to })
    });
    spills
}
