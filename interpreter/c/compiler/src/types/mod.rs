//! C's types. A [`Type`] is a value that is cheap to clone; what a struct holds, and so every size,
//! is looked up in [`Types`].

mod compatibility;
mod display;
mod layout;
mod passing;
mod table;

use std::cmp::Ordering;
use std::sync::{Arc, OnceLock};

pub use layout::RecordBuilder;
pub use stackbook_floats::Precision;
pub use table::{BitField, Definition, Member, Record, Types};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Type {
    pub kind: Kind,
    /// An array is never `const` itself: its elements are.
    pub constant: bool,
    /// It changes nothing on this machine, and so does not make two types differ.
    pub is_volatile: bool,
    /// The `typedef` name that it was written with, for messages and pictures.
    pub alias: Option<Arc<str>>,
    /// The alignment that was asked of this type, or of the variable or member that has it, or 1.
    pub least_align: u32,
    /// Whether that holds even if it is less than the usual one, as a `typedef` can ask.
    pub is_alignment_exact: bool,
    /// How many types it is built from, which bounds the work of walking it.
    pub parts: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Void,
    Integer(Integer),
    Enum(Arc<Tag>, Integer),
    Float(Precision),
    Pointer(Arc<Type>),
    Array(Arc<Type>, Length),
    Function(Arc<Signature>),
    Record(Arc<Tag>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Integer {
    pub rank: Rank,
    pub signed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Bool,
    /// `char` is signed, but it is not the same type as `signed char`.
    PlainChar,
    Char,
    Short,
    Int,
    /// gcc gives a bit-field of 33 to 63 bits a type of just that width.
    Bits(u8),
    Long,
    LongLong,
    Int128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Length {
    Known(u64),
    Unknown,
    /// Held in this hidden local of the function that declared the array.
    Variable(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signature {
    pub result: Type,
    pub parameters: Vec<Type>,
    pub variadic: bool,
    /// False for `f()`, which says nothing about the arguments.
    pub prototyped: bool,
}

/// The identity of a struct, union or enum. A complex number is held as a struct of its two parts.
#[derive(Debug)]
pub struct Tag {
    pub id: u32,
    pub keyword: &'static str,
    pub name: Option<Arc<str>>,
    /// If a member has a variable length, the hidden local that holds the size. Those just before it
    /// hold the members' offsets.
    pub size_local: OnceLock<usize>,
    /// Set for a union whose members may each stand for it as an argument.
    pub transparent: OnceLock<()>,
}

/// The keyword of a complex type's tag.
const COMPLEX: &str = "_Complex";

impl Ord for Tag {
    fn cmp(&self, other: &Tag) -> Ordering {
        (self.id, self.keyword, &self.name).cmp(&(other.id, other.keyword, &other.name))
    }
}

impl PartialOrd for Tag {
    fn partial_cmp(&self, other: &Tag) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Tag {
    fn eq(&self, other: &Tag) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Tag {}

impl Integer {
    pub const BOOL: Integer = Integer { rank: Rank::Bool, signed: false };
    pub const INT: Integer = Integer { rank: Rank::Int, signed: true };
}

impl Type {
    pub const VOID: Type = Type::basic(Kind::Void);
    pub const BOOL: Type = Type::basic(Kind::Integer(Integer::BOOL));
    pub const CHAR: Type = Type::integer(Rank::PlainChar, true);
    pub const INT: Type = Type::integer(Rank::Int, true);
    pub const DOUBLE: Type = Type::basic(Kind::Float(Precision::Double));
    /// `size_t`. `long` is as wide as a pointer in every layout.
    pub const SIZE: Type = Type::integer(Rank::Long, false);
    /// `ptrdiff_t`.
    pub const DIFFERENCE: Type = Type::integer(Rank::Long, true);

    /// A type that is not derived from others.
    pub const fn basic(kind: Kind) -> Type {
        Type {
            kind,
            constant: false,
            is_volatile: false,
            alias: None,
            least_align: 1,
            is_alignment_exact: false,
            parts: 1,
        }
    }

    pub const fn integer(rank: Rank, signed: bool) -> Type {
        Type::basic(Kind::Integer(Integer { rank, signed }))
    }

    pub fn function(signature: Signature) -> Type {
        let types = signature.parameters.iter().chain([&signature.result]);
        let parts = types.fold(1, |sum: u32, ty| sum.saturating_add(ty.parts));
        Type { parts, ..Type::basic(Kind::Function(Arc::new(signature))) }
    }

    pub fn pointer(self) -> Type {
        Type { parts: self.parts + 1, ..Type::basic(Kind::Pointer(Arc::new(self))) }
    }

    pub fn array(self, length: Length) -> Type {
        Type { parts: self.parts + 1, ..Type::basic(Kind::Array(Arc::new(self), length)) }
    }

    pub fn const_if(self, constant: bool) -> Type {
        match &self.kind {
            _ if !constant => self,
            Kind::Array(element, length) => (**element).clone().const_if(true).array(*length),
            _ => Type { constant, ..self },
        }
    }

    pub fn volatile_if(self, is_volatile: bool) -> Type {
        Type { is_volatile: self.is_volatile || is_volatile, ..self }
    }

    pub fn aligned(self, least_align: u32) -> Type {
        Type { least_align: self.least_align.max(least_align), ..self }
    }

    pub fn unqualified(&self) -> Type {
        match &self.kind {
            Kind::Array(element, length) if self.is_const() => element.unqualified().array(*length),
            _ => Type { constant: false, is_volatile: false, ..self.clone() },
        }
    }

    /// What an array or a function becomes when it is used as a value or is a parameter.
    pub fn decayed(&self) -> Type {
        match &self.kind {
            Kind::Array(element, _) => (**element).clone().pointer(),
            Kind::Function(_) => self.clone().pointer(),
            _ => self.clone(),
        }
    }

    /// The integer promotions.
    pub fn promoted(&self) -> Type {
        match self.as_integer() {
            Some(integer) if integer.rank < Rank::Int => Type::INT,
            Some(integer) if matches!(self.kind, Kind::Enum(..)) => {
                Type::basic(Kind::Integer(integer))
            }
            _ => self.unqualified(),
        }
    }

    pub fn as_integer(&self) -> Option<Integer> {
        match self.kind {
            Kind::Integer(integer) | Kind::Enum(_, integer) => Some(integer),
            _ => None,
        }
    }

    pub fn pointee(&self) -> Option<&Type> {
        if let Kind::Pointer(pointee) = &self.kind { Some(pointee) } else { None }
    }

    pub fn element(&self) -> Option<&Type> {
        if let Kind::Array(element, _) = &self.kind { Some(element) } else { None }
    }

    pub fn known_length(&self) -> Option<u64> {
        if let Kind::Array(_, Length::Known(length)) = self.kind { Some(length) } else { None }
    }

    pub fn signature(&self) -> Option<&Arc<Signature>> {
        if let Kind::Function(signature) = &self.kind { Some(signature) } else { None }
    }

    pub fn tag(&self) -> Option<&Arc<Tag>> {
        if let Kind::Record(tag) | Kind::Enum(tag, _) = &self.kind { Some(tag) } else { None }
    }

    pub fn is_const(&self) -> bool {
        self.element().map_or(self.constant, Type::is_const)
    }

    pub fn is_void(&self) -> bool {
        self.kind == Kind::Void
    }

    pub fn is_bool(&self) -> bool {
        self.kind == Kind::Integer(Integer::BOOL)
    }

    pub fn is_character(&self) -> bool {
        self.as_integer().is_some_and(|it| matches!(it.rank, Rank::PlainChar | Rank::Char))
    }

    pub fn is_integer(&self) -> bool {
        self.as_integer().is_some()
    }

    pub fn is_float(&self) -> bool {
        matches!(self.kind, Kind::Float(_))
    }

    pub fn precision(&self) -> Option<Precision> {
        if let Kind::Float(precision) = self.kind { Some(precision) } else { None }
    }

    /// Whether it is a number that takes two of the machine's registers.
    pub fn is_wide(&self) -> bool {
        self.precision() == Some(Precision::LongDouble)
            || self.as_integer().is_some_and(|it| it.rank == Rank::Int128)
    }

    /// Whether a call passes and returns its bytes in memory.
    pub fn is_passed_as_bytes(&self) -> bool {
        self.is_record() || self.is_wide()
    }

    pub fn is_arithmetic(&self) -> bool {
        self.is_integer() || self.is_float()
    }

    pub fn is_pointer(&self) -> bool {
        self.pointee().is_some()
    }

    pub fn is_scalar(&self) -> bool {
        self.is_arithmetic() || self.is_pointer()
    }

    pub fn is_array(&self) -> bool {
        self.element().is_some()
    }

    pub fn is_record(&self) -> bool {
        matches!(self.kind, Kind::Record(_))
    }

    pub fn is_complex(&self) -> bool {
        self.tag().is_some_and(|tag| tag.keyword == COMPLEX)
    }

    /// Real or complex.
    pub fn is_number(&self) -> bool {
        self.is_arithmetic() || self.is_complex()
    }

    /// See [`Tag::size_local`].
    pub fn size_local(&self) -> Option<usize> {
        self.tag()?.size_local.get().copied()
    }

    /// What an array of any rank is made of.
    pub fn innermost(&self) -> &Type {
        self.element().map_or(self, Type::innermost)
    }

    pub fn is_function(&self) -> bool {
        self.signature().is_some()
    }

    pub fn is_unsized_array(&self) -> bool {
        matches!(self.kind, Kind::Array(_, Length::Unknown))
    }

    /// Whether its size is known only while the program runs.
    pub fn is_variable_array(&self) -> bool {
        match &self.kind {
            Kind::Array(element, length) => {
                matches!(length, Length::Variable(_)) || element.is_variable_array()
            }
            _ => self.size_local().is_some(),
        }
    }

    /// Whether it is, or leads by pointers to, a variable-length array.
    pub fn is_variably_modified(&self) -> bool {
        match &self.kind {
            Kind::Array(_, Length::Variable(_)) => true,
            Kind::Array(inner, _) | Kind::Pointer(inner) => inner.is_variably_modified(),
            _ => self.size_local().is_some(),
        }
    }
}
