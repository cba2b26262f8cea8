//! Frame layouts: which slots a frame has, in what order, and which way the stack grows.

mod system_v;

use crate::{Bank, Passed, Signature};

#[derive(Debug, PartialEq, Eq)]
pub struct Layout {
    pub name: &'static str,
    pub summary: &'static str,
    pub pointer_size: u32,
    /// Every frame starts at a multiple of this.
    pub stack_alignment: u32,
    /// Arguments travel in registers while those last, and the callee keeps them past its locals.
    pub is_system_v: bool,
    pub growth: Growth,
    /// The slots that come before the locals, oldest first. A layout with no return address among
    /// them keeps it on a separate link stack.
    pub header_slots: &'static [HeaderSlot],
    /// Addresses are shown from the stack's base, and the outermost call shows no saved FP.
    pub counts_from_base: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Growth {
    Down,
    Up,
    /// No stack: each function has one frame, in static data.
    Fixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeaderSlot {
    ReturnAddress,
    SavedFp,
    Parameters,
    ParametersRightToLeft,
    Result,
}

impl Layout {
    pub const DEFAULT: &'static Layout = &Layout::ALL[0];

    pub const ALL: &'static [Layout] = &[
        Layout {
            name: "x86-64",
            summary: "arguments past the sixth, return address, saved FP, locals, parameters",
            pointer_size: 8,
            stack_alignment: 16,
            is_system_v: true,
            growth: Growth::Down,
            header_slots: &[
                HeaderSlot::ParametersRightToLeft,
                HeaderSlot::ReturnAddress,
                HeaderSlot::SavedFp,
            ],
            counts_from_base: false,
        },
        Layout {
            name: "x86",
            summary: "arguments right to left, return address, saved FP, locals",
            pointer_size: 4,
            stack_alignment: 4,
            is_system_v: false,
            growth: Growth::Down,
            header_slots: &[
                HeaderSlot::ParametersRightToLeft,
                HeaderSlot::ReturnAddress,
                HeaderSlot::SavedFp,
            ],
            counts_from_base: false,
        },
        Layout {
            name: "upward",
            summary: "saved FP, parameters, locals; return addresses on a link stack",
            pointer_size: 4,
            stack_alignment: 4,
            is_system_v: false,
            growth: Growth::Up,
            header_slots: &[HeaderSlot::SavedFp, HeaderSlot::Parameters],
            counts_from_base: true,
        },
        Layout {
            name: "dijkstra",
            summary: "return address, arguments, result, locals",
            pointer_size: 4,
            stack_alignment: 4,
            is_system_v: false,
            growth: Growth::Up,
            header_slots: &[HeaderSlot::ReturnAddress, HeaderSlot::Parameters, HeaderSlot::Result],
            counts_from_base: false,
        },
        Layout {
            name: "fixed",
            summary: "return address, arguments, result, locals; one frame per function",
            pointer_size: 4,
            stack_alignment: 4,
            is_system_v: false,
            growth: Growth::Fixed,
            header_slots: &[HeaderSlot::ReturnAddress, HeaderSlot::Parameters, HeaderSlot::Result],
            counts_from_base: false,
        },
    ];

    pub fn named(name: &str) -> Option<&'static Layout> {
        Layout::ALL.iter().find(|layout| layout.name == name)
    }

    pub fn has_stack(&self) -> bool {
        self.growth != Growth::Fixed
    }

    /// Whether a call must remember something that its frame has no slot for.
    pub fn uses_links(&self) -> bool {
        !(self.header_slots.contains(&HeaderSlot::ReturnAddress)
            && self.header_slots.contains(&HeaderSlot::SavedFp))
    }

    /// The alignment of a scalar of this size.
    pub fn align_of(&self, size: u32) -> u32 {
        size.clamp(1, self.pointer_size)
    }

    /// A distance towards newer frames, as a change of address.
    pub fn onwards(&self, distance: u32) -> i32 {
        if self.growth == Growth::Down { -(distance as i32) } else { distance as i32 }
    }

    /// Places the slots that caller and callee must agree on.
    pub fn header(&'static self, signature: &Signature) -> Header {
        if self.is_system_v {
            return system_v::header(self, signature);
        }
        let word = self.pointer_size;
        let mut cursor = Cursor { layout: self, used: 0 };
        let mut header =
            Header { parameters: vec![0; signature.parameters.len()], ..Header::default() };
        for slot in self.header_slots {
            match slot {
                HeaderSlot::ReturnAddress => header.return_address = Some(cursor.take(word, word)),
                HeaderSlot::SavedFp => {
                    header.before_saved_fp = cursor.distance();
                    header.saved_fp = Some(cursor.take(word, word));
                    header.after_saved_fp = cursor.distance();
                }
                HeaderSlot::Result => {
                    header.result =
                        signature.result.map(|result| cursor.pass(Passed::Scalar(result)));
                }
                HeaderSlot::Parameters | HeaderSlot::ParametersRightToLeft => {
                    let mut order: Vec<_> = signature.parameters.iter().enumerate().collect();
                    if *slot == HeaderSlot::ParametersRightToLeft {
                        order.reverse();
                    }
                    for (index, &passed) in order {
                        header.parameters[index] = cursor.pass(passed);
                    }
                }
            }
        }
        (header.size, header.reach) = (cursor.distance(), cursor.distance());
        if header.saved_fp.is_none() {
            (header.before_saved_fp, header.after_saved_fp) = (header.size, header.size);
        }
        header
    }
}

/// The slots before a frame's locals, as offsets from its origin: where the caller's frame ends.
#[derive(Clone, Debug, Default)]
pub struct Header {
    pub return_address: Option<i32>,
    pub saved_fp: Option<i32>,
    pub result: Option<i32>,
    /// Where the caller writes each argument.
    pub parameters: Vec<i32>,
    pub before_saved_fp: u32,
    pub after_saved_fp: u32,
    pub size: u32,
    /// The distance past which the caller writes nothing.
    pub reach: u32,
    /// The registers that each argument is in, each by its number within its bank.
    pub registers: Vec<Vec<(Bank, u8)>>,
    /// For each parameter that the prologue moves, its slot as an offset from the end of the locals.
    pub homes: Vec<Option<i32>>,
    pub homes_size: u32,
}

/// Hands out slots from a frame's origin onwards.
pub(crate) struct Cursor {
    pub layout: &'static Layout,
    pub used: u64,
}

impl Cursor {
    /// Frames larger than this are refused, so that offsets always fit an `i32`.
    pub const LARGEST_FRAME: u32 = 1 << 28;

    /// The offset of the next slot's lowest byte.
    pub fn take(&mut self, size: u32, align: u32) -> i32 {
        let align = u64::from(align.clamp(1, self.layout.stack_alignment));
        if self.layout.growth == Growth::Down {
            self.used = (self.used + u64::from(size)).next_multiple_of(align);
            -(self.distance() as i32)
        } else {
            self.used = self.used.next_multiple_of(align);
            let start = self.distance();
            self.used += u64::from(size);
            start as i32
        }
    }

    /// How far the frame has come, which stops counting at the largest frame.
    pub fn distance(&self) -> u32 {
        self.used.min(u64::from(Cursor::LARGEST_FRAME)) as u32
    }

    /// Rounds up to where another frame could start.
    pub fn align(&mut self) -> u32 {
        self.take(0, self.layout.stack_alignment);
        self.distance()
    }

    fn pass(&mut self, passed: Passed) -> i32 {
        let size = passed.size(self.layout.pointer_size).next_multiple_of(4);
        self.take(size, if size.is_multiple_of(8) { 8 } else { 4 })
    }
}
