//! Everything that a running program can do wrong, as data.

use stackbook_ir::{Binary, BlockId, FunctionId, Name, SignatureId, StaticId, Tag, TypeId};
use stackbook_source::Diagnostic;

use super::{Interruption, Stop};
use crate::Block;
use crate::memory::Access;

macro_rules! causes {
    ($($(#[$comment:meta])* $subject:ident($fault:ty),)*) => {
        #[derive(Debug)]
        pub(crate) enum Cause { $($(#[$comment])* $subject($fault),)* }

        $(
            impl From<$fault> for Cause {
                fn from(fault: $fault) -> Cause {
                    Cause::$subject(fault)
                }
            }

            impl From<$fault> for Stop {
                #[cold]
                fn from(fault: $fault) -> Stop {
                    Interruption::Fault(fault.into()).into()
                }
            }
        )*
    };
}

causes! {
    Access(BadAccess),
    Memory(MemoryFault),
    Call(CallFault),
    Arithmetic(ArithmeticFault),
    Mini(MiniFault),
    /// Worded by whoever raised it: a compiler, or a function of the C library.
    Raised(Diagnostic),
}

/// A block as it was at the fault.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Object {
    /// `None` for a variable whose address was never taken.
    pub id: Option<BlockId>,
    pub block: Block,
}

impl From<(BlockId, &Block)> for Object {
    fn from((id, &block): (BlockId, &Block)) -> Object {
        Object { id: Some(id), block }
    }
}

/// A read or a write that the program has no right to.
#[derive(Debug)]
pub(crate) struct BadAccess {
    pub access: Access,
    /// The first byte at fault.
    pub address: Option<u32>,
    pub refusal: Refusal,
}

#[derive(Debug)]
pub(crate) enum Refusal {
    Null,
    NoObject {
        address: u64,
    },
    Dead(Object),
    Literal(Object),
    Constant(Object),
    /// Only ever a warning, since the processor allows it.
    Misaligned {
        object: Object,
        address: u32,
        align: u32,
    },
    /// `bounds` is the object itself, or a view of one of its members.
    Outside {
        object: Object,
        bounds: Block,
        address: u64,
        size: u64,
    },
    Index {
        object: Object,
        index: i64,
        count: u32,
    },
}

#[derive(Debug)]
pub(crate) enum MemoryFault {
    Unset {
        object: Option<Object>,
        address: u32,
        size: u32,
    },
    /// A top-level name that nothing has defined yet.
    Undefined(StaticId),
    /// What looking for the end of a string ran into.
    Unterminated(Box<Cause>),
    DoubleFree(Object),
    /// The pointer is not to the start of a heap block.
    InvalidFree(Object),
    NothingToFree {
        address: u64,
    },
    HeapFull {
        size: u64,
    },
}

#[derive(Debug)]
pub(crate) enum CallFault {
    UnsetCallee,
    NullCallee,
    NoFunctionAt {
        address: u64,
    },
    NoDefinition,
    ArgumentCount {
        callee: FunctionId,
        passed: SignatureId,
    },
    ArgumentTypes {
        callee: FunctionId,
    },
    /// It is a closure that could not follow a change of rules.
    OtherRules {
        callee: FunctionId,
    },
    ResultType {
        callee: FunctionId,
    },
    NoResult {
        callee: FunctionId,
    },
    /// The callee's frame would have fitted on an emptier stack.
    TooManyFrames {
        callee: FunctionId,
    },
    FrameTooLarge,
    NoCodeAtReturn {
        address: u64,
    },
    ArrayWithoutStack,
    NegativeLength,
    EmptyArray,
    /// In a layout with no stack.
    EndlessCalls {
        callee: FunctionId,
        calls: usize,
    },
    EndlessReturns {
        into: FunctionId,
    },
}

#[derive(Debug)]
pub(crate) enum ArithmeticFault {
    DivideByZero,
    /// Signed overflow that the processor stops at.
    Traps {
        calculation: Calculation,
    },
    Wraps {
        calculation: Calculation,
        wrapped: i128,
    },
    RemainderOverflows {
        calculation: Calculation,
    },
    BadShift {
        count: i128,
        width: u32,
    },
    /// A real number that the integer type has no value for.
    Misfit {
        real: f64,
        is_signed: bool,
        width: u32,
    },
    NotBoolean(u64),
    /// The difference of pointers into two objects.
    Unrelated([Object; 2]),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Calculation {
    pub a: i128,
    pub op: Binary,
    pub b: i128,
    /// In bits.
    pub width: u32,
}

#[derive(Debug)]
pub(crate) enum MiniFault {
    WrongType { role: Role, found: Tag },
    NotNumbers { symbol: &'static str, found: [Tag; 2] },
    Unordered { symbol: &'static str, found: [Tag; 2] },
    Overflow(Calculation),
    NegationOverflow(i64),
    NoSuchField { record: TypeId, name: Name },
    CharacterOutside { index: i64, count: u64 },
    TextChanged,
    NegativeLength(i64),
    TooMuchText { limit: usize },
    AssertionFailed { message: Option<String>, sides: Option<[String; 2]> },
    InputEnded,
    InputNotInteger { word: String },
}

/// What a dynamic value was needed as.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
    Condition,
    Negated,
    Inverted,
    TestedForZero,
    Measured,
    Followed,
    Record { field: Name },
    Indexed,
    Index,
    Callee,
    Freed,
    ArrayLength,
    Assertion,
    LoopBound,
}
