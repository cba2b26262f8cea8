//! What each struct, union and enum holds, and the sizes that follow from the frame layout.

use std::collections::HashMap;
use std::sync::Arc;

use stackbook_ir::{Layout, Scalar};

use super::{COMPLEX, Integer, Kind, Length, Precision, Rank, RecordBuilder, Tag, Type};
use crate::Map;

#[derive(Clone)]
pub struct Types {
    pub layout: &'static Layout,
    definitions: Map<u32, Definition>,
    tags: u32,
    /// The complex types that have been used, by the type of their parts.
    complex: Map<Kind, Type>,
}

#[derive(Clone)]
pub enum Definition {
    Record(Arc<Record>),
    Enum(Arc<[(Arc<str>, i64)]>),
}

#[derive(Default)]
pub struct Record {
    pub union: bool,
    pub members: Vec<Member>,
    pub size: u64,
    pub align: u32,
    /// The strictest alignment that the program asked of it, or of a part of it.
    pub asked_align: u32,
    /// How many structs and arrays lie within one another here.
    pub depth: u32,
    pub has_const_member: bool,
    /// See [`Types::integer_bytes`].
    pub(super) integer_bytes: Option<u16>,
    /// For each name, the member that has it or the anonymous member that holds it.
    pub(super) positions: HashMap<Arc<str>, usize>,
}

#[derive(Clone)]
pub struct Member {
    /// `None` for an anonymous struct or union.
    pub name: Option<Arc<str>>,
    pub ty: Type,
    pub offset: u64,
    pub bits: Option<BitField>,
}

/// Where a bit-field lies, counting from the lowest bit at its member's offset.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BitField {
    pub shift: u32,
    pub width: u32,
    /// It need not lie within one aligned unit of its type.
    pub packed: bool,
}

impl Default for Types {
    fn default() -> Types {
        Types {
            layout: Layout::DEFAULT,
            definitions: Map::default(),
            tags: 0,
            complex: Map::default(),
        }
    }
}

impl Types {
    pub fn new_tag(&mut self, keyword: &'static str, name: Option<Arc<str>>) -> Arc<Tag> {
        self.tags += 1;
        let (size_local, transparent) = Default::default();
        Arc::new(Tag { id: self.tags, keyword, name, size_local, transparent })
    }

    pub fn complex(&mut self, part: &Type) -> Type {
        if let Some(known) = self.complex.get(&part.kind) {
            return known.clone();
        }
        let part = Type::basic(part.kind.clone());
        let mut builder = RecordBuilder::new(false, None, 1);
        for name in ["real", "imaginary"] {
            _ = builder.add(self, Some(name.into()), part.clone(), None, None);
        }
        let tag = self.new_tag(COMPLEX, Some(part.to_string().into()));
        self.define(&tag, Definition::Record(Arc::new(builder.finish())));
        let ty = Type::basic(Kind::Record(tag));
        self.complex.insert_mut(part.kind, ty.clone());
        ty
    }

    /// The type of each part of a complex number. A real one is its own only part.
    pub fn part(&self, ty: &Type) -> Type {
        let parts = self.record(ty).filter(|_| ty.is_complex());
        parts.map_or(ty, |parts| &parts.members[0].ty).clone()
    }

    pub fn define(&mut self, tag: &Tag, definition: Definition) {
        self.definitions.insert_mut(tag.id, definition);
    }

    pub fn definition(&self, tag: &Tag) -> Option<&Definition> {
        self.definitions.get(&tag.id)
    }

    /// `None` unless it is a struct or union whose members are known.
    pub fn record(&self, ty: &Type) -> Option<&Arc<Record>> {
        match self.definition(ty.tag()?)? {
            Definition::Record(record) => Some(record),
            Definition::Enum(_) => None,
        }
    }

    /// `None` for `void`, functions, incomplete types and variable-length arrays.
    pub fn size(&self, ty: &Type) -> Option<u64> {
        let word = u64::from(self.layout.pointer_size);
        match &ty.kind {
            Kind::Void
            | Kind::Function(_)
            | Kind::Array(_, Length::Unknown | Length::Variable(_)) => None,
            Kind::Array(element, Length::Known(length)) => {
                Some(self.size(element)?.saturating_mul(*length))
            }
            Kind::Record(_) if ty.size_local().is_some() => None,
            Kind::Record(_) => self.record(ty).map(|record| record.size),
            Kind::Float(Precision::LongDouble) => Some(8 + word),
            _ if ty.is_wide() => Some(16),
            _ => Some(self.scalar(ty).size(self.layout.pointer_size).into()),
        }
    }

    pub fn is_complete(&self, ty: &Type) -> bool {
        ty.is_variable_array() || self.size(ty).is_some()
    }

    pub fn align(&self, ty: &Type) -> u32 {
        if ty.is_alignment_exact {
            ty.least_align
        } else {
            ty.least_align.max(self.natural_align(ty))
        }
    }

    /// The part of its alignment that the program asked for.
    pub fn asked_align(&self, ty: &Type) -> u32 {
        let inner = ty.element().map(|element| self.asked_align(element));
        inner.or(self.record(ty).map(|record| record.asked_align)).unwrap_or(1).max(ty.least_align)
    }

    /// How many bits an integer has.
    pub fn width(&self, ty: &Type) -> u32 {
        match ty.as_integer() {
            Some(Integer { rank: Rank::Bits(width), .. }) => width.into(),
            _ => self.size(ty).unwrap_or(0) as u32 * 8,
        }
    }

    pub fn natural_align(&self, ty: &Type) -> u32 {
        match &ty.kind {
            Kind::Array(element, _) => self.align(element),
            Kind::Record(_) => self.record(ty).map_or(1, |record| record.align),
            _ if ty.is_wide() && self.layout.pointer_size == 8 => 16,
            _ => self.layout.align_of(self.size(ty).unwrap_or(1) as u32),
        }
    }

    /// How the machine holds a value of a scalar type, or the upper half of a wide one. Anything
    /// else is handled by its address.
    pub fn scalar(&self, ty: &Type) -> Scalar {
        match &ty.kind {
            Kind::Integer(integer) | Kind::Enum(_, integer) => self.integer_scalar(*integer),
            Kind::Float(Precision::Float) => Scalar::F32,
            Kind::Float(Precision::Double) => Scalar::F64,
            Kind::Float(Precision::LongDouble) => Scalar::U16,
            _ => Scalar::Pointer,
        }
    }

    fn integer_scalar(&self, integer: Integer) -> Scalar {
        let (signed, unsigned) = match integer.rank {
            Rank::Bool | Rank::PlainChar | Rank::Char => (Scalar::I8, Scalar::U8),
            Rank::Short => (Scalar::I16, Scalar::U16),
            Rank::Int => (Scalar::I32, Scalar::U32),
            Rank::Long if self.layout.pointer_size == 4 => (Scalar::I32, Scalar::U32),
            Rank::Bits(_) | Rank::Long | Rank::LongLong | Rank::Int128 => {
                (Scalar::I64, Scalar::U64)
            }
        };
        if integer.signed { signed } else { unsigned }
    }

    /// The usual arithmetic conversions: the type in which two numbers are combined.
    pub fn common(&self, a: &Type, b: &Type) -> Type {
        let (a, b) = (a.promoted(), b.promoted());
        match (&a.kind, &b.kind) {
            (Kind::Integer(x), Kind::Integer(y)) => {
                let (x, y) = (*x, *y);
                let (first, second) = ((self.width(&a), x.rank), (self.width(&b), y.rank));
                let (wide, lower) = if first >= second { (a, y) } else { (b, x) };
                if !lower.signed && first.0 == second.0 {
                    return Type::integer(x.rank.max(y.rank), false);
                }
                wide
            }
            (Kind::Float(x), Kind::Float(y)) if x < y => b,
            (Kind::Float(_), _) => a,
            _ => b,
        }
    }

    pub fn has_const_member(&self, ty: &Type) -> bool {
        match ty.element() {
            Some(element) => self.has_const_member(element),
            None => self.record(ty).is_some_and(|record| record.has_const_member),
        }
    }

    pub(super) fn depth(&self, ty: &Type) -> u32 {
        match ty.element() {
            Some(element) => self.depth(element) + 1,
            None => self.record(ty).map_or(0, |record| record.depth),
        }
    }
}

impl Definition {
    pub fn is_unchanged_from(&self, old: &Definition) -> bool {
        match (self, old) {
            (Definition::Enum(new), Definition::Enum(old)) => new == old,
            (Definition::Record(new), Definition::Record(old)) => {
                let same = |(a, b): (&Member, &Member)| {
                    (&a.name, a.offset, a.bits) == (&b.name, b.offset, b.bits)
                        && a.ty.is_unchanged_from(&b.ty)
                };
                (new.size, new.align, new.members.len()) == (old.size, old.align, old.members.len())
                    && new.members.iter().zip(&old.members).all(same)
            }
            _ => false,
        }
    }
}

impl Record {
    pub fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    /// The names of its members, with those inside anonymous members.
    pub fn names(&self) -> impl Iterator<Item = &Arc<str>> {
        self.positions.keys()
    }
}
