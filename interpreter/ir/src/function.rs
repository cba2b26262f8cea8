//! A function's variables and the shape of its frame.

use std::collections::HashSet;
use std::ops::Range;

use stackbook_source::{Language, Span};

use crate::{CallRules, Name, Reg, Scalar, StaticId, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Default)]
pub struct FunctionId(pub u32);

/// An index into [`Function::locals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct LocalId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Default)]
pub struct SignatureId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Default)]
pub struct Signature {
    pub parameters: Vec<Passed>,
    pub result: Option<Scalar>,
    pub rules: CallRules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Passed {
    Scalar(Scalar),
    /// A struct. To return one, pass a pointer to where it should go.
    Bytes(Bytes),
    /// A pointer that this machine needs and a real one does not, so it takes no register.
    Unseen,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bytes {
    pub size: u32,
    pub align: u32,
    /// The kind of register for each eight bytes, if registers can carry it.
    pub banks: Option<[Bank; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bank {
    General,
    Float,
}

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub name: String,
    pub span: Span,
    pub language: Language,
    /// The top level of a cell, which nothing calls.
    pub is_cell: bool,
    /// Defined in a built-in source.
    pub built_in: bool,
    pub signature: SignatureId,
    /// How to show its result. A signature does not tell `int` from `unsigned` or an enum.
    pub result_type: Option<TypeId>,
    /// The spans of the jumps that steer a loop with no condition to quote, such as one that counts.
    pub loop_headings: HashSet<Span>,
    /// Where the source asks for a size, which tells what a block was meant for.
    pub measures: Vec<(Span, Measure)>,
    /// It computes an argument that is passed by name or by need.
    pub is_thunk: bool,
    /// The same procedure compiled to take pointers to its caller's variables, or the same thunk
    /// compiled to give a pointer to its place.
    pub by_reference: Option<FunctionId>,
    /// The static that holds the newest definition of its name, if a later cell can replace it. A
    /// call through a pointer to any of those definitions goes there.
    pub link: Option<StaticId>,
    /// The parameters come first.
    pub locals: Vec<Local>,
    /// Empty until the function is defined.
    pub code: Range<u32>,
    /// The instructions with which a cell names its functions before it starts, or a function fills
    /// the slots that other rules add to its frame.
    pub definitions: Range<u32>,
    /// Where the prologue ends and the epilogue starts.
    pub body: Range<u32>,
    pub frame: FrameShape,
}

#[derive(Clone, Debug)]
pub struct Local {
    /// `None` for storage that the compiler needs: a packed argument list, a returned struct.
    pub name: Option<Name>,
    /// The variable's own type, even where the slot only points to it.
    pub ty: TypeId,
    pub span: Span,
    pub home: Home,
    pub is_parameter: bool,
    pub address_taken: bool,
    /// No pointer may write to it. Instructions that name it still can, to give it its value.
    pub is_constant: bool,
    /// The slot, from FP.
    pub offset: i32,
    /// Where the caller leaves a parameter. See [`FrameShape::spills`].
    pub arrival: i32,
    pub size: u32,
    /// The instructions during which the variable exists.
    pub scope: Range<u32>,
    /// The first instruction after its declaration.
    pub declared: u32,
    /// For a variable-length array of arrays, the lengths after the first that its type lacks.
    pub lengths: Vec<Length>,
}

#[derive(Clone, Copy, Debug)]
pub enum Length {
    Known(u32),
    HeldIn(LocalId),
}

/// Where a variable's value is. In all but `Frame`, its slot holds a pointer to the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Frame,
    /// A heap cell, because a closure captures it.
    Captured,
    /// A heap cell, because its address is taken and may outlive its scope.
    Addressed,
    /// It belongs to an enclosing function. The prologue fills these slots from the closure, in
    /// the order they were declared.
    Outer,
    /// The caller's variable, passed by reference.
    Reference,
    /// A parameter that is passed by name or by need. Its slot may hold a thunk instead.
    Delayed,
    /// What dynamic scope found for a name that the function does not bind.
    Found,
    /// A variable-length array, pushed past the end of the frame.
    Pushed,
}

/// Offsets are from FP, and distances from the frame's origin: where the caller's frame ends.
#[derive(Clone, Debug, Default)]
pub struct FrameShape {
    pub origin: i32,
    pub return_address: Option<i32>,
    pub saved_fp: Option<i32>,
    pub result: Option<i32>,
    /// The distance of SP just after the call, after FP is saved, and after the locals.
    pub entered: u32,
    pub linked: u32,
    pub size: u32,
    /// The parameters that [`crate::Op::Reserve`] copies from where they arrive, in that order.
    pub spills: Vec<LocalId>,
    /// The offset and size of each run of bytes that it then makes uninitialised.
    pub cleared: Vec<(i32, u32)>,
    /// The distance that the function may write to. Temporaries that no call can overwrite, and
    /// outgoing arguments, lie past SP.
    pub extent: u32,
    /// In a cell, the distance at which every call's frame starts.
    pub calls_start: u32,
    /// The frame's one FP, in a layout with no stack.
    pub fixed_fp: Option<u32>,
    /// The slots of the [`Home::Outer`] locals.
    pub captures: Vec<i32>,
    /// The slots of the parameters that the function may overwrite, oldest first.
    pub overwritten: Vec<i32>,
    /// Some local has its address taken or is pushed, so it needs a block.
    pub has_blocks: bool,
    pub has_pushed_arrays: bool,
    pub temporaries: Vec<Temporary>,
}

#[derive(Clone, Debug)]
pub struct Temporary {
    pub offset: i32,
    pub scalar: Scalar,
    /// The instruction that first writes it and the one that last reads it.
    pub written: u32,
    pub last_read: u32,
    /// It outlasts a call, so it lies inside the frame.
    pub saved: bool,
}

impl Function {
    pub fn is_defined(&self) -> bool {
        !self.code.is_empty()
    }

    /// Whether it is a thunk whose block ends in a place for a value.
    pub fn keeps_value(&self) -> bool {
        self.is_thunk && self.by_reference.is_none()
    }

    pub fn local(&self, id: LocalId) -> &Local {
        &self.locals[id.0 as usize]
    }

    /// Where a variable is, from FP, when `pc` is about to run.
    pub fn offset_at(&self, local: &Local, pc: u32) -> i32 {
        if pc < self.body.start { local.arrival } else { local.offset }
    }
}

impl FrameShape {
    /// The temporaries that hold a value when `pc` is about to run or, if `in_call`, while the
    /// call at `pc` is under way.
    pub fn live_temporaries(&self, pc: u32, in_call: bool) -> impl Iterator<Item = &Temporary> {
        let needed_at = pc + u32::from(in_call);
        self.temporaries.iter().filter(move |it| it.written < pc && needed_at <= it.last_read)
    }
}

impl Local {
    /// Whether the variable has been declared and is still in scope when `pc` is about to run.
    pub fn is_visible_at(&self, pc: u32) -> bool {
        (self.declared..self.scope.end).contains(&pc)
    }
}

impl LocalId {
    /// The variable's slot as a register, while its function is being built.
    pub fn reg(self) -> Reg {
        Reg(self.0 as i32)
    }
}

impl Passed {
    pub fn size(self, pointer_size: u32) -> u32 {
        match self {
            Passed::Scalar(scalar) => scalar.size(pointer_size),
            Passed::Bytes(bytes) => bytes.size,
            Passed::Unseen => pointer_size,
        }
    }

    pub fn scalar(self) -> Option<Scalar> {
        match self {
            Passed::Scalar(scalar) => Some(scalar),
            Passed::Bytes(_) => None,
            Passed::Unseen => Some(Scalar::Pointer),
        }
    }
}

/// What a `sizeof` or an `offsetof` is of. A struct comes with its size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Pointer,
    Struct(u32),
    /// As in `count * sizeof *pupils`.
    Several(u32),
    /// As in `sizeof *text + length`.
    Stretched(u32),
}

impl crate::Program {
    /// The measures that are written in the call at `pc`.
    pub fn measures_in(&self, pc: u32) -> impl Iterator<Item = (Span, Measure)> {
        let call = self.origin(pc).span;
        self.function_at(pc).measures.iter().copied().filter(move |it| call.holds(it.0))
    }
}
