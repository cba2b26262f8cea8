//! Describes C's types to the machine, for pictures and reports.

use stackbook_ir::{self as ir, Field, Shape, TypeId};

use super::Lowering;
use crate::types::{Definition, Kind, Length, Member, Rank, Type};

/// A type is described once for each `typedef` name that it has, unless it has more members than this.
const MANY_MEMBERS: usize = 100;

impl Lowering<'_> {
    pub(super) fn describe(&mut self, ty: &Type) -> TypeId {
        let ty = &without_variable_lengths(ty);
        let key = if self.has_many_members(ty) { Type::basic(ty.kind.clone()) } else { ty.clone() };
        if let Some(&id) = self.environment.described.get(&key) {
            return id;
        }
        let scalar = self.environment.types.scalar(ty);
        let shape = match &ty.kind {
            Kind::Void => return TypeId::UNKNOWN,
            Kind::Integer(_) if ty.is_bool() => Shape::Boolean,
            // `uint8_t` and its kin are used for small numbers, not for text.
            Kind::Integer(_)
                if ty.is_character()
                    && !ty.alias.as_ref().is_some_and(|it| it.ends_with("8_t")) =>
            {
                Shape::Character(scalar)
            }
            Kind::Integer(it) if ty.is_wide() => Shape::Integer128 { signed: it.signed },
            Kind::Float(_) if ty.is_wide() => Shape::LongDouble,
            Kind::Integer(_) | Kind::Float(_) => Shape::Number(scalar),
            Kind::Enum(tag, _) => match self.environment.types.definition(tag) {
                Some(Definition::Enum(constants)) => {
                    let members =
                        constants.iter().map(|(name, value)| (self.program.intern(name), *value));
                    Shape::Enum { scalar, members: members.collect() }
                }
                _ => Shape::Number(scalar),
            },
            Kind::Pointer(target) => Shape::Pointer(self.describe(target)),
            Kind::Array(element, _) => Shape::Array {
                element: self.describe(element),
                count: ty.known_length().map(|it| it as u32),
            },
            Kind::Function(_) => Shape::Function,
            Kind::Record(_) => Shape::Opaque,
        };
        let id = self.program.add_type(self.with_shape(ty, shape));
        if ty.is_record() {
            self.without_members.push((ty.clone(), id));
        }
        self.environment.described_from.insert_mut(id.0, key.clone());
        self.environment.described.insert_mut(key, id);
        id
    }

    fn has_many_members(&self, ty: &Type) -> bool {
        ty.tag().and_then(|tag| self.environment.types.definition(tag)).is_some_and(|it| match it {
            Definition::Record(record) => record.members.len() > MANY_MEMBERS,
            Definition::Enum(constants) => constants.len() > MANY_MEMBERS,
        })
    }

    /// Brings up to date what earlier cells said about structs that this unit defines.
    pub(super) fn describe_completed(&mut self, tags: &[u32]) {
        for tag in tags {
            self.without_members
                .extend(self.environment.opaque.get(tag).into_iter().flatten().cloned());
            self.environment.opaque.remove_mut(tag);
        }
        self.describe_records();
    }

    /// Fills in the members of the structs described so far. They wait until now because they may
    /// point at each other, and some wait for a later cell to define them.
    pub(super) fn describe_records(&mut self) {
        while let Some((ty, id)) = self.without_members.pop() {
            let Some(record) = self.environment.types.record(&ty).cloned() else {
                let (opaque, tag) =
                    (&mut self.environment.opaque, ty.tag().map_or(0, |tag| tag.id));
                let waiting = opaque.get(&tag).cloned().unwrap_or_default();
                opaque.insert_mut(tag, waiting.push_front((ty, id)));
                continue;
            };
            let fields = record.members.iter().map(|member| self.field(member)).collect();
            let shape = if record.union { Shape::Union(fields) } else { Shape::Struct(fields) };
            self.program.complete_type(id, self.with_shape(&ty, shape));
        }
    }

    fn field(&mut self, member: &Member) -> Field {
        Field {
            name: member.name.as_ref().map(|name| self.program.intern(name)),
            ty: self.describe(&member.ty),
            offset: member.offset as u32,
            bits: member.bits.map(|bits| (bits.shift as u8, bits.width as u8)),
        }
    }

    fn with_shape(&self, ty: &Type, shape: Shape) -> ir::Type {
        let types = &self.environment.types;
        let size = types.size(ty).unwrap_or(0) as u32;
        ir::Type { name: ty.to_string(), size, align: types.align(ty), shape }
    }
}

/// The machine sees a variable-length array, of any rank, as a row that fills its block.
fn without_variable_lengths(ty: &Type) -> Type {
    match &ty.kind {
        _ if !ty.is_variably_modified() => ty.clone(),
        // Its members lie where no description can say.
        Kind::Record(_) => Type::integer(Rank::Char, false).array(Length::Unknown).aligned(16),
        Kind::Array(element, _) if element.is_variable_array() => without_variable_lengths(element),
        Kind::Array(element, _) => without_variable_lengths(element)
            .array(ty.known_length().map_or(Length::Unknown, Length::Known)),
        Kind::Pointer(target) => without_variable_lengths(target).pointer(),
        _ => ty.clone(),
    }
}
