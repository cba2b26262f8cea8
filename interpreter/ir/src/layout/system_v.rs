//! How the System V ABI passes arguments on x86-64, and where gcc then keeps them.
//!
//! The machine's argument registers are bytes that lie a fixed distance past the callee's FP, out
//! of the way of what earlier calls left in its variables. They are packed just as the parameters'
//! slots are, so the prologue moves them all by the same distance.

use std::ops::Range;

use super::{Cursor, Header, Layout};
use crate::{Bank, Passed, Scalar, Signature};

const WORD: u32 = 8;
/// How many registers of each [`Bank`] take arguments.
const REGISTERS: [u8; 2] = [6, 8];
/// From FP to the argument registers.
const REGISTERS_DISTANCE: u32 = 128;

pub(super) fn header(layout: &'static Layout, signature: &Signature) -> Header {
    let mut used = [0; 2];
    let registers: Vec<_> = signature.parameters.iter().map(|it| take(&mut used, it)).collect();
    let is_pushed =
        |index: usize| registers[index].is_empty() && signature.parameters[index] != Passed::Unseen;

    // The first argument is pushed last, and lies just above the return address.
    let mut from_first = 0u64;
    let mut pushed = vec![None; registers.len()];
    for (index, passed) in signature.parameters.iter().enumerate().filter(|it| is_pushed(it.0)) {
        let align = if let Passed::Bytes(bytes) = passed { bytes.align } else { WORD };
        from_first = from_first.next_multiple_of(align.clamp(WORD, layout.stack_alignment).into());
        pushed[index] = Some(from_first.min(Cursor::LARGEST_FRAME.into()) as i32);
        from_first += u64::from(passed.size(WORD));
    }
    let mut cursor = Cursor { layout, used: from_first };
    let first = -(cursor.align() as i32);
    let return_address = cursor.take(WORD, WORD);
    let before_saved_fp = cursor.distance();
    let saved_fp = cursor.take(WORD, WORD);

    let mut block = Block { cursor: Cursor { layout, used: 0 }, gaps: Vec::new() };
    let mut homes = vec![None; registers.len()];
    let mut order: Vec<_> = signature.parameters.iter().enumerate().collect();
    order.sort_by_key(|&(_, passed)| *passed == Passed::Unseen);
    for (index, passed) in order {
        let is_narrow = matches!(passed, Passed::Scalar(scalar) if scalar.size(WORD) < 4);
        homes[index] = (is_narrow || !is_pushed(index)).then(|| block.place(slot(passed)));
    }
    let arrival = |(pushed, home): (Option<i32>, &Option<i32>)| match pushed {
        Some(offset) => first + offset,
        None => saved_fp - REGISTERS_DISTANCE as i32 + home.unwrap_or(0),
    };
    Header {
        return_address: Some(return_address),
        saved_fp: Some(saved_fp),
        result: None,
        parameters: pushed.into_iter().zip(&homes).map(arrival).collect(),
        before_saved_fp,
        after_saved_fp: cursor.distance(),
        size: cursor.distance(),
        reach: cursor.distance() + REGISTERS_DISTANCE + block.cursor.distance(),
        homes_size: block.cursor.distance(),
        homes,
        registers,
    }
}

/// An argument gets a register for each of its halves, or none at all.
fn take(used: &mut [u8; 2], passed: &Passed) -> Vec<(Bank, u8)> {
    let banks: &[Bank] = match passed {
        Passed::Scalar(Scalar::F32 | Scalar::F64) => &[Bank::Float],
        Passed::Scalar(_) => &[Bank::General],
        Passed::Bytes(bytes) => {
            bytes.banks.as_ref().map_or(&[], |it| &it[..bytes.size.div_ceil(WORD) as usize])
        }
        Passed::Unseen => &[],
    };
    let mut after = *used;
    let next = |&bank: &Bank| {
        after[bank as usize] += 1;
        (bank, after[bank as usize] - 1)
    };
    let taken: Vec<_> = banks.iter().map(next).collect();
    if taken.iter().any(|&(bank, number)| number >= REGISTERS[bank as usize]) {
        return Vec::new();
    }
    *used = after;
    taken
}

/// The size and alignment of the slot that a register is stored in.
fn slot(passed: &Passed) -> (u32, u32) {
    let size = passed.size(WORD);
    match passed {
        Passed::Bytes(_) if size.is_power_of_two() => (size, size),
        Passed::Bytes(bytes) => (size.next_multiple_of(WORD), bytes.align),
        _ => (size.max(4), size.max(4)),
    }
}

/// Slots that go downwards from 0. A later one fills the newest gap that it fits in.
struct Block {
    cursor: Cursor,
    gaps: Vec<Range<i32>>,
}

impl Block {
    fn place(&mut self, (size, align): (u32, u32)) -> i32 {
        let within = |gap: &Range<i32>| (gap.end - size as i32) & -(align as i32);
        let gap = match self.gaps.iter().rposition(|gap| within(gap) >= gap.start) {
            Some(index) => self.gaps.remove(index),
            None => {
                let end = -(self.cursor.distance() as i32);
                self.cursor.take(size, align)..end
            }
        };
        let start = within(&gap);
        let rest = [gap.start..start, start + size as i32..gap.end];
        self.gaps.extend(rest.into_iter().filter(|gap| !gap.is_empty()));
        start
    }
}
