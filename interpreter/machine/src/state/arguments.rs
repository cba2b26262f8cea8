//! The arguments that calls were given, for functions that go on to overwrite them.
//!
//! A frame's heading shows the call that was made. Most parameters still hold their arguments, so
//! only the others are noted, and a call of any other function pays nothing.

use stackbook_ir::{Function, Growth, Program, Value};

use crate::{BlockKind, Machine};

/// Each with the address of its parameter, oldest first. Those of calls that have returned stay
/// until a later call needs their place.
#[derive(Clone, Default)]
pub(crate) struct Arguments(Vec<(u32, Value)>);

impl Arguments {
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.0.iter_mut().map(|(_, value)| value)
    }

    #[inline(always)]
    fn note(&mut self, growth: Growth, address: u32, value: Value) {
        match growth {
            Growth::Fixed => self.0.retain(|&(other, _)| other != address),
            _ => {
                while self
                    .0
                    .pop_if(|(other, _)| age(growth, *other) >= age(growth, address))
                    .is_some()
                {}
            }
        }
        self.0.push((address, value));
    }
}

/// Grows from the oldest slot of a stack to its newest.
#[inline(always)]
fn age(growth: Growth, address: u32) -> u32 {
    if growth == Growth::Down { !address } else { address }
}

impl Machine {
    /// What the latest `show` was passed. See [`stackbook_ir::Shown`].
    pub fn shown(&self) -> &[Value] {
        &self.shown
    }

    /// What the parameter at an address was given, if its function overwrites it. That is
    /// uninitialised if it is no longer known.
    pub fn argument(&self, program: &Program, address: u32, size: u32) -> Value {
        let (noted, growth) = (&self.arguments.0, program.layout.growth);
        let found = match growth {
            Growth::Fixed => noted.iter().position(|&(other, _)| other == address),
            _ => noted
                .binary_search_by_key(&age(growth, address), |&(other, _)| age(growth, other))
                .ok(),
        };
        let mask = u64::MAX >> (64 - 8 * size.clamp(1, 8));
        let is_freed_text = |value: &Value| {
            self.memory.owner(*value).is_some_and(|(_, it)| it.kind == BlockKind::Text && !it.live)
        };
        let value = found.map(|index| noted[index].1).filter(|value| !is_freed_text(value));
        let Value { bits, state } = value.unwrap_or(Value::UNINITIALIZED);
        Value { bits: bits & mask, state: state & mask | Value::plain(0).state & !mask }
    }

    pub(crate) fn note_arguments(&mut self, program: &Program, function: &Function) {
        function.frame.overwritten.iter().for_each(|&slot| self.note_argument(program, slot));
    }

    #[inline(always)]
    pub(crate) fn note_argument(&mut self, program: &Program, slot: i32) {
        let address = self.registers.fp.wrapping_add_signed(slot);
        self.arguments.note(program.layout.growth, address, self.memory.read(address, 8));
    }
}
