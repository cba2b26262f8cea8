//! The instruction set. The frame is the register file: once a function is defined, each [`Reg`]
//! is an offset from FP.
//!
//! An instruction reads all its operands before it writes its destination, so they may coincide.
//! Reading a register checks nothing: a variable that may be unset needs [`Op::Require`] first.

use std::ops::{Add, Div, Mul, Rem, Sub};

use stackbook_source::Diagnostic;

use crate::{FunctionId, LocalId, Name, NativeId, Scalar, SignatureId, StaticId, TypeId, Value};

/// A scalar local variable or a temporary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reg(pub i32);

/// A label while a function is being built, and an index into the code once it is defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub u32);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operand {
    Reg(Reg),
    Const(Value),
}

#[derive(Clone, Debug)]
pub enum Op {
    Move {
        scalar: Scalar,
        dst: Reg,
        src: Operand,
    },
    /// Faults with `Uninitialized` if the variable is unset. Left out where it is surely set.
    Require {
        scalar: Scalar,
        local: LocalId,
    },
    /// Faults with `Uninitialized` if a byte is unset, unless `raw`, which treats those as set.
    Load {
        scalar: Scalar,
        dst: Reg,
        place: Place,
        raw: bool,
    },
    Store {
        scalar: Scalar,
        place: Place,
        src: Operand,
    },
    /// Copies bytes with their state, set or not. Use it for structs, and for `char` to `char`
    /// assignment so that a hand-written `memcpy` may pass over padding.
    Copy {
        size: u32,
        to: Box<Place>,
        from: Box<Place>,
    },
    Zero {
        size: u32,
        place: Place,
    },
    /// Makes bytes uninitialised. Emit it for every declaration with no initial value.
    Forget {
        size: u32,
        place: Place,
    },
    /// Makes a dynamic or pushed variable a constant: pointers can read it, but not write to it. A
    /// top-level one stays so until an [`Op::Forget`] defines it again.
    Protect {
        place: Place,
        on: bool,
    },

    /// Gives a `Pointer` or a `Dynamic` pointer. Fixed indices are not checked until it is used.
    AddressOf {
        scalar: Scalar,
        dst: Reg,
        place: Place,
    },
    /// `pointer + index * stride`, keeping the provenance. `scalar` is the index's type.
    Offset {
        dst: Reg,
        pointer: Reg,
        index: Operand,
        scalar: Scalar,
        stride: i32,
    },
    /// Bounds a pointer to the array that it points at, which is a member of a struct.
    Narrow {
        dst: Reg,
        pointer: Reg,
        ty: TypeId,
        /// Nothing keeps the result until this instruction runs again.
        is_lent: bool,
    },
    /// Says how long the rows are of the `char` matrix that `pointer` is in, where its type does not:
    /// no string may leave its row. `length` is a `U32`, and 0 makes the matrix one long row.
    Rows {
        dst: Reg,
        pointer: Reg,
        length: Operand,
    },
    /// A cast to a pointer to `ty`. If `pointer` starts a `malloc` block that has no type yet, the
    /// block now holds `ty`s. If `ty` is the struct around a member, it undoes [`Op::Narrow`].
    Adopt {
        dst: Reg,
        pointer: Reg,
        ty: TypeId,
    },
    /// Pushes a variable-length array of `size` (a `U64`) bytes, which lasts as long as `local`
    /// is in scope, and stores a pointer to it in `local`.
    PushArray {
        local: LocalId,
        size: Operand,
    },

    /// Typed arithmetic is on `I32`, `U32`, `I64`, `U64`, `F32` or `F64`.
    Unary {
        op: Unary,
        scalar: Scalar,
        dst: Reg,
        a: Operand,
    },
    /// Both operands have type `scalar`, shift counts too. An integer that was a pointer keeps its
    /// block through the arithmetic that moves, aligns or tags it.
    Binary {
        op: Binary,
        scalar: Scalar,
        dst: Reg,
        a: Operand,
        b: Operand,
    },
    /// Gives a boolean for `Dynamic` operands, and otherwise an `I32` that is 0 or 1.
    Compare {
        op: Comparison,
        scalar: Scalar,
        dst: Reg,
        a: Operand,
        b: Operand,
    },
    /// Between any two scalars but `Dynamic`.
    Convert {
        from: Scalar,
        to: Scalar,
        dst: Reg,
        src: Operand,
        /// `src` is a byte that should be 0 or 1.
        is_boolean: bool,
    },

    Jump {
        target: Label,
    },
    /// Jumps if the comparison comes out as `when`.
    Branch {
        op: Comparison,
        scalar: Scalar,
        a: Operand,
        b: Operand,
        when: bool,
        target: Label,
    },
    /// Jumps if a dynamic value is the boolean `when`; any other type is a `TypeError`.
    Test {
        value: Operand,
        when: bool,
        target: Label,
    },
    /// Case values are as [`Scalar::extend`] gives them, in any order.
    Switch {
        scalar: Scalar,
        value: Operand,
        cases: Vec<(i64, Label)>,
        default: Label,
    },
    Call(Box<Call>),
    /// `dst` must be `None` for a native that gives no result.
    Native {
        native: NativeId,
        arguments: Vec<(Scalar, Operand)>,
        dst: Option<(Scalar, Reg)>,
    },
    /// With no value in a function that has a result, using that result is `Uninitialized`.
    /// In a cell it ends the cell.
    Return {
        value: Option<Operand>,
    },
    Fail(Box<Diagnostic>),

    /// A function as a `Pointer`, or as a `Dynamic` procedure that captures nothing.
    Function {
        scalar: Scalar,
        dst: Reg,
        function: FunctionId,
    },
    /// A string literal too long to fit in a value. See [`crate::Builder::text`].
    Text {
        dst: Reg,
        literal: StaticId,
        ascii: bool,
    },
    /// `ty` is from [`crate::Program::record_type`], with one value for each of its fields.
    NewRecord {
        dst: Reg,
        ty: TypeId,
        values: Vec<Operand>,
    },
    NewArray {
        dst: Reg,
        values: Vec<Operand>,
    },
    /// Gives a dynamic pointer. `name` is the variable that lives in the cell, if one does.
    NewCell {
        dst: Reg,
        value: Operand,
        name: Option<Name>,
    },
    /// `captures` are dynamic pointers, one for each [`crate::Home::Outer`] local of `function`.
    NewClosure {
        dst: Reg,
        function: FunctionId,
        captures: Vec<Operand>,
    },

    // Front ends emit none of the following.
    /// Ends the life of the variables that are not in scope at the next instruction.
    EndScope,
    /// The prologue. A layout with no saved FP has no `SaveFp`.
    SaveFp,
    SetFp,
    /// Moves SP past the locals.
    Reserve,
    /// The epilogue, which `Return` jumps to. Moves SP back.
    Release,
    RestoreFp,
    /// Jumps to the return address.
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Complement,
    /// `Dynamic` only.
    Not,
    /// `Dynamic` only.
    IsZero,
    /// `Dynamic` only: the elements of an array or the characters of a string.
    Length,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    /// Subtracts two addresses, which should be in one object.
    Distance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// Somewhere in memory: `base + indices + offset`.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub base: Base,
    pub indices: Vec<Index>,
    pub offset: i32,
    /// It is in a packed struct, so it need not be aligned.
    pub is_packed: bool,
    /// For a bit-field, its lowest bit and width. A load needs only those set, and a store sets only
    /// those.
    pub bits: Option<(u8, u8)>,
    /// The same, for bits that the program picks out of an integer by itself.
    pub mask: Option<Box<Mask>>,
}

/// `bits << shift`, or all the other bits. Each operand comes with its type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mask {
    pub bits: (Scalar, Operand),
    pub shift: Option<(Scalar, Operand)>,
    pub is_inverted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Base {
    Local(LocalId),
    Static(StaticId),
    /// A top-level dynamic variable that may be under [`Op::Protect`], which a write to it checks.
    Guarded(StaticId),
    /// What a `Pointer` points at.
    Pointer(Reg),
    /// What a dynamic pointer points at. This and the next two take no indices or offset.
    Referent(Reg),
    Field(Reg, Name),
    /// An element of a dynamic array, or, to read only, a character of a string.
    Element(Reg, Operand),
    /// The bytes of an outgoing argument. Front ends do not use it.
    Argument(Reg),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Index {
    pub value: Operand,
    pub scalar: Scalar,
    pub stride: u32,
    /// The array's length, where its type has one. The whole object bounds the access as well.
    pub count: Option<Count>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    Fixed(u32),
    /// A dimension of a variable-length array, as an integer as wide as a pointer.
    Variable(Reg),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub callee: Callee,
    /// What the caller passes and expects. A callee that differs is a `TypeError`.
    pub signature: SignatureId,
    /// Emptied when the function is defined: instructions before the call then put them in place.
    pub arguments: Vec<Argument>,
    /// Calls the callee's [`crate::Function::by_reference`] twin; the arguments are pointers.
    pub by_reference: bool,
    /// Lets a Mini callee take over the caller's frame, unless something points into that. The local
    /// counts how often this has happened to the frame.
    pub tail: Option<LocalId>,
    pub dst: Option<Reg>,
    /// Where the callee's frame starts, from the caller's FP. Set when the function is defined.
    pub origin: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Callee {
    Direct(FunctionId),
    /// The dynamic procedure in an eight-byte static, read after the arguments are evaluated. A
    /// hidden static makes a function of any language replaceable.
    Static(StaticId),
    Dynamic(Reg),
    Pointer(Reg),
}

#[derive(Clone, Debug)]
pub enum Argument {
    Scalar(Operand),
    /// For [`crate::Passed::Bytes`]. It is copied after all the arguments are evaluated.
    Bytes(Place),
}

impl Call {
    pub fn op(
        callee: Callee,
        signature: SignatureId,
        arguments: Vec<Argument>,
        dst: Option<Reg>,
    ) -> Op {
        Op::Call(Box::new(Call {
            callee,
            signature,
            arguments,
            by_reference: false,
            tail: None,
            dst,
            origin: 0,
        }))
    }
}

impl From<Base> for Place {
    fn from(base: Base) -> Place {
        Place { base, indices: Vec::new(), offset: 0, is_packed: false, bits: None, mask: None }
    }
}

impl From<Reg> for Operand {
    fn from(reg: Reg) -> Operand {
        Operand::Reg(reg)
    }
}

impl From<Value> for Operand {
    fn from(value: Value) -> Operand {
        Operand::Const(value)
    }
}

impl Binary {
    /// The exact result, or `None` for a division by zero. Shift counts wrap, as the processor's do.
    pub fn on_integers(self, a: i128, b: i128, width: u32) -> Option<i128> {
        Some(match self {
            Binary::Add => a + b,
            Binary::Subtract | Binary::Distance => a - b,
            Binary::Multiply => a.wrapping_mul(b),
            Binary::Divide => a.checked_div(b)?,
            Binary::Remainder => a.checked_rem(b)?,
            Binary::And => a & b,
            Binary::Or => a | b,
            Binary::Xor => a ^ b,
            Binary::ShiftLeft => a << (b as u32 % width),
            Binary::ShiftRight => a >> (b as u32 % width),
        })
    }

    /// Whether an exact result is too large for a signed integer. A shift may reach the sign bit,
    /// as `1 << 31` does in so many programs, but may not lose bits past it.
    pub fn overflows(self, exact: i128, width: u32) -> bool {
        let magnitude = width - 1 + u32::from(self == Binary::ShiftLeft);
        !(-1 << (width - 1)..1 << magnitude).contains(&exact)
    }

    #[inline]
    pub fn on_floats<T>(self, a: T, b: T) -> T
    where
        T: Add<Output = T> + Sub<Output = T> + Mul<Output = T> + Div<Output = T> + Rem<Output = T>,
    {
        match self {
            Binary::Add => a + b,
            Binary::Subtract => a - b,
            Binary::Multiply => a * b,
            Binary::Divide => a / b,
            _ => a % b,
        }
    }

    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "-"][self as usize]
    }
}

impl Comparison {
    pub fn symbol(self) -> &'static str {
        ["==", "!=", "<", "<=", ">", ">="][self as usize]
    }

    /// The same comparison with its operands swapped.
    pub fn mirrored(self) -> Comparison {
        use Comparison::*;
        [Equal, NotEqual, Greater, GreaterOrEqual, Less, LessOrEqual][self as usize]
    }

    /// Whether it holds for operands in this order. Unordered operands are only unequal.
    #[inline]
    pub fn holds(self, order: Option<std::cmp::Ordering>) -> bool {
        // One bit each for unordered, greater, equal and less.
        const OUTCOMES: [u8; 6] = [0b0010, 0b1101, 0b0001, 0b0011, 0b0100, 0b0110];
        OUTCOMES[self as usize] >> order.map_or(3, |order| order as i8 + 1) & 1 == 1
    }
}
