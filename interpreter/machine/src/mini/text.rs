//! Dynamic strings, which are immutable UTF-8.
//!
//! Strings can share the start of a block, so appending to the longest of them takes no copy, and
//! building a string in a loop takes linear time.

use std::ops::Deref;

use stackbook_ir::{Program, StaticId, Tag, TypeId, Value};

use super::expect;
use crate::faults::{MiniFault, Role};
use crate::{Block, BlockKind, Machine, Memory, Stop};

pub enum TextBytes<'a> {
    Short([u8; 8], usize),
    Long(&'a [u8]),
}

impl Deref for TextBytes<'_> {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            TextBytes::Short(bytes, size) => &bytes[..*size],
            TextBytes::Long(bytes) => bytes,
        }
    }
}

impl Block {
    /// A short string is written as a whole word, so that much is kept spare.
    #[inline(always)]
    pub(crate) fn can_hold_text(&self, size: usize) -> bool {
        size + 8 <= self.size as usize
    }
}

impl Memory {
    /// The bytes of a dynamic string.
    #[inline]
    pub fn text(&self, text: Value) -> impl Deref<Target = [u8]> {
        if text.is_short_text() {
            TextBytes::Short(text.bits.to_le_bytes(), text.text_size())
        } else {
            TextBytes::Long(self.bytes(text.bits as u32, text.text_size() as u32).0)
        }
    }

    /// The block of a string that nothing has been appended to.
    #[inline(always)]
    pub(crate) fn block_ending_with(&self, text: Value) -> Option<&Block> {
        let block = self.blocks.table.get(text.table_index());
        block.filter(|it| it.kind == BlockKind::Text && it.open as usize == text.text_size())
    }

    #[inline(always)]
    fn put_text(&mut self, address: u32, text: Value) {
        let (start, size) = (text.bits as u32, text.text_size() as u32);
        if text.is_short_text() {
            self.write_ends(address, 8, [text.bits.to_le_bytes(); 2]);
        } else if let (bytes, ..=16) = (self.bytes(start, size).0, size)
            && let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk())
        {
            self.write_ends(address, size, [first, last]);
        } else {
            self.copy(address, start, size);
        }
    }
}

/// One side of a join: a string, or some other value as it prints.
#[derive(Clone, Copy)]
enum Piece<'a> {
    Text(Value),
    Printed(&'a [u8]),
}

impl Piece<'_> {
    fn value(self) -> Value {
        if let Piece::Text(text) = self { text } else { Value::UNIT }
    }

    fn moved_to(self, text: Value) -> Self {
        if let Piece::Text(_) = self { Piece::Text(text) } else { self }
    }

    fn size(&self) -> usize {
        match self {
            Piece::Text(text) => text.text_size(),
            Piece::Printed(bytes) => bytes.len(),
        }
    }

    fn is_ascii(&self) -> bool {
        match self {
            Piece::Text(text) => text.is_ascii_text(),
            Piece::Printed(bytes) => bytes.is_ascii(),
        }
    }

    #[inline(always)]
    fn put(&self, memory: &mut Memory, address: u32) {
        match self {
            Piece::Text(text) => memory.put_text(address, *text),
            Piece::Printed(bytes) => memory.write_bytes(address, bytes),
        }
    }
}

impl Machine {
    pub(crate) fn literal_text(&self, program: &Program, id: StaticId, ascii: bool) -> Value {
        let literal = program.static_(id);
        let block = self.memory.static_blocks.get(id.0 as usize).copied().unwrap_or_default();
        Value::long_text(Value::pointer(block, literal.address), literal.size as usize, ascii)
    }

    #[inline(always)]
    pub(crate) fn join(&mut self, program: &Program, a: Value, b: Value) -> Result<Value, Stop> {
        match (as_text(a), as_text(b)) {
            (Some(a), Some(b)) => self.join_pieces(program, Piece::Text(a), Piece::Text(b)),
            _ => self.join_printed(program, a, b),
        }
    }

    #[inline(never)]
    fn join_printed(&mut self, program: &Program, a: Value, b: Value) -> Result<Value, Stop> {
        let (mut left, mut right) = (Vec::new(), Vec::new());
        let (left, right) =
            (self.piece(program, a, &mut left)?, self.piece(program, b, &mut right)?);
        self.join_pieces(program, left, right)
    }

    #[inline(always)]
    fn join_pieces(
        &mut self,
        program: &Program,
        mut left: Piece,
        mut right: Piece,
    ) -> Result<Value, Stop> {
        let size = left.size() + right.size();
        if let (Piece::Text(a), Piece::Text(b)) = (&left, &right)
            && let Some(short) = a.joined_if_short(*b)
        {
            return Ok(short);
        }
        let grown = match left {
            Piece::Text(text) => self.memory.block_ending_with(text),
            Piece::Printed(_) => None,
        };
        let start = match grown {
            Some(block) if block.can_hold_text(size) => {
                Value { bits: block.start.into(), ..left.value() }
            }
            _ => {
                // A string that has been appended to once will probably be again.
                let spare = if grown.is_some() { (size / 2).min(1 << 20) } else { 0 };
                let room = (size + 8 + spare).next_multiple_of(16) as u64;
                let mut held = [left, right].map(Piece::value);
                let start = self.allocate_managed(
                    program,
                    BlockKind::Text,
                    TypeId::UNKNOWN,
                    room,
                    &mut held,
                )?;
                (left, right) = (left.moved_to(held[0]), right.moved_to(held[1]));
                left.put(&mut self.memory, start.bits as u32);
                start
            }
        };
        right.put(&mut self.memory, start.bits as u32 + left.size() as u32);
        self.charge_bytes(right.size() as u64);
        self.memory.blocks.table.at(start.table_index()).open = size as u32;
        Ok(Value::long_text(start, size, left.is_ascii() && right.is_ascii()))
    }

    #[cold]
    fn piece<'a>(
        &mut self,
        program: &Program,
        value: Value,
        printed: &'a mut Vec<u8>,
    ) -> Result<Piece<'a>, Stop> {
        if value.tag() == Tag::Text {
            return Ok(Piece::Text(value));
        }
        self.display_checked(program, value, printed)?;
        Ok(Value::short_text(printed).map_or(Piece::Printed(printed), Piece::Text))
    }

    pub(crate) fn character(&mut self, text: Value, index: Value) -> Result<Value, Stop> {
        let index = expect(index, Tag::Integer, Role::Index)?.bits as i64;
        let character = usize::try_from(index).ok().and_then(|at| self.character_at(text, at));
        character.ok_or_else(|| {
            MiniFault::CharacterOutside { index, count: self.text_length(text) as u64 }.into()
        })
    }
}

/// A string, or a small natural number as the short string that it prints as.
#[inline(always)]
fn as_text(value: Value) -> Option<Value> {
    if value.is(Tag::Text) {
        return Some(value);
    }
    let mut rest = Some(value.bits).filter(|&bits| value.is(Tag::Integer) && bits < 10_000_000)?;
    let (mut digits, mut count) = (0, 0);
    while count == 0 || rest > 0 {
        (digits, rest, count) = (digits << 8 | (u64::from(b'0') + rest % 10), rest / 10, count + 1);
    }
    Some(Value::tagged(Tag::Text, digits | count << 56))
}
