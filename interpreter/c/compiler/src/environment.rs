//! What one cell leaves for the next. Its tables are persistent, so a clone is cheap.

use std::sync::Arc;

use stackbook_floats::Real;
use stackbook_ir::{FunctionId, Native, StaticId, TypeId};
use stackbook_source::Span;

use crate::Map;
use crate::types::{Type, Types};

#[derive(Clone, Default)]
pub struct Environment {
    pub names: Map<Arc<str>, Lasting>,
    /// Struct, union and enum tags. A type with no tag is kept under a key made from its use.
    pub tags: Map<Arc<str>, Type>,
    /// The parts of the library that programs have used so far.
    pub library: Map<Arc<str>, Lasting>,
    pub library_tags: Map<Arc<str>, Type>,
    /// For each function name, the static that callers go through. It outlasts every definition.
    pub links: Map<Arc<str>, StaticId>,
    /// Functions that let a pointer call a native.
    pub wrappers: Map<&'static str, FunctionId>,
    pub types: Types,
    /// The machine's description of each type, and the way back.
    pub described: Map<Type, TypeId>,
    pub described_from: Map<u32, Type>,
    /// By tag, the descriptions of structs that have not been defined yet.
    pub opaque: Map<u32, rpds::ListSync<(Type, TypeId)>>,
}

#[derive(Clone)]
pub enum Lasting {
    Global(Global),
    Constant(i64, Type),
    Type(Type),
}

/// A function, or a variable in static data.
#[derive(Clone)]
pub struct Global {
    pub name: Option<Arc<str>>,
    pub ty: Type,
    pub span: Span,
    pub role: Role,
    /// False while only a prototype or an `extern` declaration has been seen.
    pub defined: bool,
    /// The value of a `const` number that was initialised with a constant.
    pub known: Option<Number>,
    /// Its size, if its initial value makes it larger than its type.
    pub extent: Option<u64>,
    /// Given when the unit that declares it is turned into instructions.
    pub storage: Option<Storage>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    TopLevel,
    /// A `static` local of this function of the unit, or of its top level.
    Within(Option<usize>),
    Library,
    /// Has no name in the program: a compound literal, or the arguments of `main`.
    Hidden,
}

#[derive(Clone, Copy)]
pub enum Number {
    Integer(i64),
    Float(Real),
}

#[derive(Clone, Copy)]
pub enum Storage {
    Static(StaticId),
    Code(FunctionId),
    /// A function that a later cell may replace.
    Link(StaticId),
    Native(Native),
}

impl Global {
    pub fn new(name: Option<Arc<str>>, ty: Type, span: Span, role: Role) -> Global {
        Global { name, ty, span, role, defined: true, known: None, extent: None, storage: None }
    }
}
