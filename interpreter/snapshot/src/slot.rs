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
    /// Its frame has room for it, but the program has not come to its declaration.
    pub undeclared: bool,
    /// Its name now means another variable.
    pub shadowed: bool,
    /// Given if the slot only points at the variable's value.
    pub indirect: Option<Indirect>,
    /// What an uninitialised slot would read as, in a run that would let it be read.
    pub stale: String,
    /// What each of the elements of a fold holds, if they are all the same.
    pub each: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Indirect {
    /// A closure or a pointer may outlast the frame, so the value has a heap cell.
    OwnCell,
    /// It belongs to an enclosing function.
    Captured,
    /// It is the caller's variable.
    Reference,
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
    /// Where a faulting access landed, outside the object that it belongs to.
    Outside,
    /// A value that a quiz asks for: the spellings that are right, and the room to write one in.
    Blank {
        answers: Vec<String>,
        columns: usize,
    },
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
    Expression,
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

    /// The slots with no parts inside this one, or else itself.
    pub fn leaves(&self) -> impl Iterator<Item = &Slot> {
        let (mut first, mut waiting) = (Some(self), Vec::new());
        std::iter::from_fn(move || {
            loop {
                let slot = first.take().or_else(|| waiting.pop())?;
                if slot.parts().is_empty() {
                    return Some(slot);
                }
                waiting.extend(slot.parts().iter().rev());
            }
        })
    }

    pub fn pointer(&self) -> Option<&Pointer> {
        match &self.content {
            Content::Pointer(pointer) => Some(pointer),
            _ => None,
        }
    }

    /// Its note, or else why it only points at its value.
    pub fn remark(&self) -> &str {
        match self.indirect.filter(|_| self.note.is_empty()) {
            Some(Indirect::OwnCell) => "its own cell",
            Some(Indirect::Captured) => "from the closure",
            Some(Indirect::Reference) => "by reference",
            None => &self.note,
        }
    }

    pub fn is_fold(&self) -> bool {
        matches!(self.content, Content::Folded(_))
    }

    /// Visits it, and then its parts.
    pub fn change(&mut self, change: &mut impl FnMut(&mut Slot)) {
        change(self);
        if let Content::Group { slots, .. } = &mut self.content {
            slots.iter_mut().for_each(|part| part.change(change));
        }
    }
}

impl Role {
    /// Whether the machine keeps such a slot for itself, and the program has no name for it.
    pub fn is_machinery(self) -> bool {
        matches!(self, Role::ReturnAddress | Role::SavedFp | Role::Result | Role::Temporary)
    }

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
