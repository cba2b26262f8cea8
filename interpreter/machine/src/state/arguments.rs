//! The arguments that calls were given, for functions that go on to overwrite them.
//!
//! A frame's heading shows the call that was made. Most parameters still hold their arguments, so
//! only the others are noted, and a call of any other function pays nothing.

use stackbook_ir::{Function, Growth, Program, Value};

use crate::{BlockKind, Machine};

/// Oldest first. Compiled code adds to them and takes from them too.
#[derive(Clone, Default)]
pub(crate) struct Arguments {
    /// Those past the count mean nothing.
    notes: Vec<Note>,
    count: Box<usize>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Note {
    /// Of the parameter.
    pub address: u32,
    pub value: Value,
}

impl Note {
    /// How many bytes are noted of the parameter in a slot. Only a scalar's are ever shown.
    pub fn size(function: &Function, slot: i32) -> u32 {
        let parameter = function.locals.iter().find(|local| local.offset == slot);
        1 << parameter.map_or(8, |it| it.size).clamp(1, 8).ilog2()
    }
}

impl Arguments {
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.notes[..*self.count].iter_mut().map(|note| &mut note.value)
    }

    pub fn storage(&mut self) -> (&mut [Note], &mut usize) {
        (&mut self.notes, &mut self.count)
    }

    fn note(&mut self, growth: Growth, note: Note) {
        if growth != Growth::Fixed {
            self.drop_from(growth, note.address);
        } else if let Some(old) = self.find(growth, note.address) {
            return self.notes[old] = note;
        }
        if *self.count == self.notes.len() {
            self.notes.resize(2 * self.notes.len() + 64, note);
        }
        self.notes[*self.count] = note;
        *self.count += 1;
    }

    fn drop_from(&mut self, growth: Growth, address: u32) {
        let is_older = |it: &Note| age(growth, it.address) < age(growth, address);
        *self.count = self.notes[..*self.count].iter().rposition(is_older).map_or(0, |it| it + 1);
    }

    fn find(&self, growth: Growth, address: u32) -> Option<usize> {
        let notes = &self.notes[..*self.count];
        match growth {
            Growth::Fixed => notes.iter().position(|it| it.address == address),
            _ => {
                notes.binary_search_by_key(&age(growth, address), |it| age(growth, it.address)).ok()
            }
        }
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
        let found = self.arguments.find(program.layout.growth, address);
        let mask = u64::MAX >> (64 - 8 * size.clamp(1, 8));
        let is_freed_text = |value: &Value| {
            self.memory.owner(*value).is_some_and(|(_, it)| it.kind == BlockKind::Text && !it.live)
        };
        let value = found
            .map(|index| self.arguments.notes[index].value)
            .filter(|value| !is_freed_text(value));
        let Value { bits, state } = value.unwrap_or(Value::UNINITIALIZED);
        Value { bits: bits & mask, state: state & mask | Value::plain(0).state & !mask }
    }

    pub(crate) fn note_arguments(&mut self, program: &Program, function: &Function) {
        for &slot in &function.frame.overwritten {
            let address = self.registers.fp.wrapping_add_signed(slot);
            let value = self.memory.read(address, Note::size(function, slot));
            self.arguments.note(program.layout.growth, Note { address, value });
        }
    }

    /// For a function that is leaving a frame on the stack.
    #[inline]
    pub(crate) fn drop_arguments(&mut self, program: &Program, function: &Function, fp: u32) {
        if let Some(&oldest) = function.frame.overwritten.first() {
            let address = fp.wrapping_add_signed(oldest);
            self.arguments.drop_from(program.layout.growth, address);
        }
    }
}
