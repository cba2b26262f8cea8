//! How to read the bytes of an object. Pictures and reports use types; execution needs only the
//! fields of records.

use crate::{Name, Program, Scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Default)]
pub struct TypeId(pub u32);

impl TypeId {
    /// `void`, and the type of a `malloc` block that no typed pointer has claimed.
    pub const UNKNOWN: TypeId = TypeId(0);
    pub const DYNAMIC: TypeId = TypeId(1);
}

#[derive(Clone, Debug, PartialEq)]
pub struct Type {
    /// As the user would write it: `struct node *`. Empty for dynamic values and records.
    pub name: String,
    pub size: u32,
    pub align: u32,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// `void`, or a struct whose fields are not known yet.
    Opaque,
    Dynamic,
    Number(Scalar),
    /// The x87's 80 bits, and padding.
    LongDouble,
    Integer128 {
        signed: bool,
    },
    /// One byte shown as a character; an array of them is a string.
    Character(Scalar),
    Boolean,
    Enum {
        scalar: Scalar,
        members: Vec<(Name, i64)>,
    },
    Pointer(TypeId),
    Function,
    /// With no count, the array takes the rest of its block.
    Array {
        element: TypeId,
        count: Option<u32>,
    },
    Struct(Vec<Field>),
    Union(Vec<Field>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// `None` for an anonymous struct or union.
    pub name: Option<Name>,
    pub ty: TypeId,
    pub offset: u32,
    /// A bit-field's lowest bit, counting from `offset`, and its width.
    pub bits: Option<(u8, u8)>,
}

impl Type {
    /// The name of the struct in which a caller packs the arguments for C's `...`.
    pub const EXTRA_ARGUMENTS: &str = "...";

    pub fn fields(&self) -> &[Field] {
        match &self.shape {
            Shape::Struct(fields) | Shape::Union(fields) => fields,
            _ => &[],
        }
    }
}

impl Program {
    /// The steps, such as `.row[2]`, from an object to its part that holds byte `offset`. They
    /// stop at the first part that starts there and is no larger than `size`.
    pub fn path_within(&self, mut ty: TypeId, mut offset: u32, size: u32) -> String {
        let mut path = String::new();
        while (offset > 0 || !(1..=size).contains(&self.ty(ty).size))
            && let Some((step, part, within)) = self.step_within(ty, offset)
        {
            (path, ty, offset) = (path + &step, part, within);
        }
        path
    }

    /// One such step, the type of the part that it leads to, and the offset within that part.
    pub fn step_within(&self, ty: TypeId, offset: u32) -> Option<(String, TypeId, u32)> {
        let outer = self.ty(ty);
        if let Shape::Array { element, .. } = outer.shape {
            let stride = self.ty(element).size.max(1);
            return Some((format!("[{}]", offset / stride), element, offset % stride));
        }
        let holds = |field: &&Field| {
            let size = self.ty(field.ty).size;
            offset >= field.offset && (offset - field.offset < size || size == 0)
        };
        let field = outer.fields().iter().find(holds)?;
        let step = field.name.map(|name| format!(".{}", self.name(name)));
        Some((step.unwrap_or_default(), field.ty, offset - field.offset))
    }
}

/// The name of the type that a pointer to a nested C function points at: the address of the code,
/// then that of a variable in which a call leaves the pointer itself, then whatever else it needs.
pub const TRAMPOLINE: &str = "nested function";
