//! What only Mini's programs use of the machine: values that carry their type, and what is done
//! with them.

mod characters;
mod display;
mod links;
mod natives;
mod objects;
mod operators;
mod procedures;
mod tail_calls;
mod text;

pub(crate) use characters::CharacterCounts;
pub(crate) use objects::FieldCache;
use stackbook_ir::{Tag, Value};
pub(crate) use text::SHORT_NUMBERS;

use crate::NativeFunction;
use crate::faults::{MiniFault, Role};

pub(crate) fn native(name: &str) -> Option<&'static NativeFunction> {
    natives::native(name).or_else(|| links::NATIVES.iter().find(|native| native.name == name))
}

/// The value, if it has this tag.
#[inline]
pub(crate) fn expect(value: Value, tag: Tag, role: Role) -> Result<Value, MiniFault> {
    match value.tag() {
        found if found == tag => Ok(value),
        found => Err(MiniFault::WrongType { role, found }),
    }
}
