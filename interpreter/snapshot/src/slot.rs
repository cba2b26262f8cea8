//! One named piece of memory, and what it holds.

use crate::Address;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slot {
    /// A variable's or field's own name (`next`), or an element's index (`[3]`). May be empty for
    /// a return address, saved FP, result or temporary, which are then called by their role.
    pub name: String,
    pub role: Role,
    /// As C spells it; empty in Mini.
    pub type_name: String,
    /// Absent for what has no place in the memory shown, such as a temporary under `upward`.
    pub address: Option<Address>,
    pub size: u64,
    pub content: Content,
    /// A few words beside the value: a return address's `cell 2, line 5`.
    pub note: String,
    /// Written since the previous picture.
    pub changed: bool,
    /// The slot that the fault is about.
    pub faulting: bool,
    /// Its frame has room for it, but its scope has not begun or has ended.
    pub out_of_scope: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    Parameter,
    #[default]
    Local,
    ReturnAddress,
    SavedFp,
    Result,
    Temporary,
    Global,
    Field,
    Element,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Content {
    #[default]
    Uninitialized,
    /// Anything that gets no arrow: `42`, `'a'`, `"text"`, `NULL`, a return address, a saved FP.
    Value(String),
    Pointer(Pointer),
    /// `summary` is the whole in one short line: `{x = 1, y = 2}`, `[1, 2, 3]`, `"hi"`.
    Group {
        shape: Shape,
        summary: String,
        slots: Vec<Slot>,
    },
    /// Bytes between or after a struct's fields.
    Padding,
    /// A slot of a ghost or of a freed block: it has a name but no value any more.
    Gone,
    /// Stands for this many elements, fields or variables (by the slot's role) that are left out.
    /// The slot's address and size cover them, so that a pointer to one of them arrives here.
    Folded(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Struct,
    Union,
    /// A 2-D array is an array of arrays.
    Array,
    /// An array of `char`, whose elements are `'h'`, `'i'`, `'\0'`.
    Characters,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pointer {
    /// The target in words, with no arrow sign: `H1`, `H2.next`, `main.a[3]`, `square`.
    pub target: String,
    pub owner: Owner,
    pub address: Address,
    /// The size of what it points at, which tells a struct from its first field. The arrow goes
    /// to the slot of that address and size, or else to the innermost slot that holds the address.
    pub size: u64,
    pub aim: Aim,
    /// Its target was freed or popped.
    pub dangling: bool,
}

/// The table that a pointer leads into. If the snapshot folds it away, the arrow goes to the fold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Owner {
    /// Nothing that is drawn: the pointer is shown in words only.
    #[default]
    Nowhere,
    /// A function. It gets an arrow when the code segment is drawn.
    Code,
    Static,
    Literal,
    TopLevel,
    /// By [`crate::Frame::depth`].
    Frame(u64),
    /// By [`crate::Ghost::number`].
    Ghost(u64),
    /// By [`crate::Block::number`].
    Block(u64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aim {
    /// At a heap block as a whole: the arrow goes to its heading.
    #[default]
    Whole,
    /// At a variable, field or element, or into the middle of one.
    Slot,
    /// Just past the object that ends at this address.
    PastEnd,
}

impl Slot {
    pub fn new(name: impl Into<String>, role: Role, content: Content) -> Slot {
        Slot { name: name.into(), role, content, ..Slot::default() }
    }

    #[must_use]
    pub fn at(self, address: Address, size: u64) -> Slot {
        Slot { address: Some(address), size, ..self }
    }

    /// The slots directly inside this one.
    pub fn parts(&self) -> &[Slot] {
        match &self.content {
            Content::Group { slots, .. } => slots,
            _ => &[],
        }
    }
}

impl Role {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Role::Parameter => "parameter",
            Role::Local => "local",
            Role::ReturnAddress => "return-address",
            Role::SavedFp => "saved-fp",
            Role::Result => "result",
            Role::Temporary => "temporary",
            Role::Global => "global",
            Role::Field => "field",
            Role::Element => "element",
        }
    }
}
