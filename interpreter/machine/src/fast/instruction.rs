//! The one form that every fast instruction has, so that one check verifies them all.

use std::cell::Cell;

use stackbook_ir::Comparison;

use super::codes::Code;

/// Eight bytes at an offset from FP.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Slot(pub i32);

/// Each code says what it makes of these fields.
#[derive(Clone, Debug)]
pub(super) struct Instruction {
    pub code: Code,
    /// Mostly: the outcome on which a branch is taken.
    pub flag: bool,
    /// The last state byte of a constant or a new object; or an index's size.
    pub tag: u8,
    pub comparison: Comparison,
    /// It gives up on any operand that is not plain. Only the patient copy knows to, so it starts there.
    pub is_wary: bool,
    pub dst: Slot,
    pub a: Slot,
    pub b: Slot,
    pub c: Slot,
    /// Where it may jump, in instructions from itself.
    pub jump: i32,
    pub x: u32,
    pub y: u32,
    pub z: u32,
    /// A constant operand.
    pub k: u64,
    /// The type of record that it met last time, and where its field was.
    pub seen: Cell<(u32, u32)>,
}

impl Instruction {
    pub fn new(code: Code) -> Instruction {
        Instruction {
            code,
            flag: false,
            tag: 0,
            comparison: Comparison::Equal,
            is_wary: false,
            dst: Slot(0),
            a: Slot(0),
            b: Slot(0),
            c: Slot(0),
            jump: 0,
            x: 0,
            y: 0,
            z: 0,
            k: 0,
            seen: Cell::new((u32::MAX, 0)),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Resume {
    pub pc: u32,
    /// How far [`Code::Count`]s have run ahead of the instructions that are complete by then.
    pub overcount: i32,
}

/// One function, ready to be verified.
pub(super) struct Translation {
    pub instructions: Vec<Instruction>,
    /// For each instruction, where the general path takes over if it gives up.
    pub resume_at: Vec<Resume>,
    /// The function's first `pc`, and from it on, the instruction that each starts at.
    pub first_pc: u32,
    pub starts: Vec<Option<usize>>,
    /// For each `pc` that follows a call, the slot that takes the result.
    pub results: Vec<Slot>,
    /// How far below and above FP the function reaches.
    pub below: u32,
    pub above: u32,
    /// The signature that a call must have to enter at the first instruction, if any may.
    pub signature: Option<u32>,
}
