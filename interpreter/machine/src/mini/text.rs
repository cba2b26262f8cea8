//! Dynamic strings, which are immutable UTF-8.
//!
//! Strings can share the start of a block, so appending to the longest of them takes no copy, and
//! building a string in a loop takes linear time.

use std::ops::Deref;

use stackbook_ir::{Program, StaticId, Tag, TypeId, Value};

use super::expect;
use crate::faults::{MiniFault, Role};
use crate::{Block, BlockKind, Machine, Memory, Stop};

/// The natural numbers below this print as short strings.
pub(crate) const SHORT_NUMBERS: u64 = 10_000_000;

/// The size of block for so many bytes. A short string is written as a whole word, so that much is
/// kept spare.
#[inline(always)]
fn room_for_text(size: usize) -> usize {
    (size + 8 + 15) & !15
}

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
    #[inline(always)]
    pub(crate) fn can_hold_text(&self, size: usize) -> bool {
        room_for_text(size) <= self.size as usize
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
    fn put_text(&mut self, address: u32, text: Value, size: u32) {
        let start = text.bits as u32;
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
struct Piece<'a> {
    text: Value,
    /// In place of `text`, for what prints too long for a short string.
    printed: Option<&'a [u8]>,
    size: usize,
    is_ascii: bool,
}

impl Piece<'_> {
    #[inline(always)]
    fn of_text(text: Value) -> Self {
        Piece { text, printed: None, size: text.text_size(), is_ascii: text.is_ascii_text() }
    }

    /// A string, or a small natural number.
    #[inline(always)]
    fn of_simple(value: Value) -> Option<Self> {
        if value.is(Tag::Text) {
            return Some(Piece::of_text(value));
        }
        (value.is(Tag::Integer) && value.bits < SHORT_NUMBERS).then_some(())?;
        let (mut rest, mut digits, mut size) = (value.bits as u32, 0, 0);
        while size == 0 || rest > 0 {
            let digit = u64::from(b'0') + u64::from(rest % 10);
            (digits, rest, size) = (digits << 8 | digit, rest / 10, size + 1);
        }
        let text = Value::tagged(Tag::Text, digits | (size as u64) << 56);
        Some(Piece { text, printed: None, size, is_ascii: true })
    }

    #[inline(always)]
    fn put(&self, memory: &mut Memory, address: u32) {
        match self.printed {
            None => memory.put_text(address, self.text, self.size as u32),
            Some(bytes) => memory.write_bytes(address, bytes),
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
        match (Piece::of_simple(a), Piece::of_simple(b)) {
            (Some(a), Some(b)) => self.join_pieces(program, a, b),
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
        let size = left.size + right.size;
        if size < 8
            && let Some(short) = left.text.joined_if_short(right.text)
        {
            return Ok(short);
        }
        let grown = self.memory.block_ending_with(left.text);
        let start = match grown {
            Some(block) if block.can_hold_text(size) => {
                Value { bits: block.start.into(), ..left.text }
            }
            _ => {
                // A string that has been appended to once will probably be again.
                let spare = if grown.is_some() { (size / 2).min(1 << 20) } else { 0 };
                let room = room_for_text(size + spare) as u64;
                let mut held = [left.text, right.text];
                let start = self.allocate_managed(
                    program,
                    BlockKind::Text,
                    TypeId::UNKNOWN,
                    room,
                    &mut held,
                )?;
                [left.text, right.text] = held;
                left.put(&mut self.memory, start.bits as u32);
                start
            }
        };
        right.put(&mut self.memory, start.bits as u32 + left.size as u32);
        self.charge_bytes(right.size as u64);
        self.memory.blocks.table.at(start.table_index()).open = size as u32;
        Ok(Value::long_text(start, size, left.is_ascii && right.is_ascii))
    }

    #[cold]
    fn piece<'a>(
        &mut self,
        program: &Program,
        value: Value,
        printed: &'a mut Vec<u8>,
    ) -> Result<Piece<'a>, Stop> {
        if value.tag() == Tag::Text {
            return Ok(Piece::of_text(value));
        }
        self.display_checked(program, value, printed)?;
        let (size, is_ascii) = (printed.len(), printed.is_ascii());
        let long = Piece { text: Value::UNIT, printed: Some(printed), size, is_ascii };
        Ok(Value::short_text(printed).map_or(long, Piece::of_text))
    }

    pub(crate) fn character(&mut self, text: Value, index: Value) -> Result<Value, Stop> {
        let index = expect(index, Tag::Integer, Role::Index)?.bits as i64;
        let character = usize::try_from(index).ok().and_then(|at| self.character_at(text, at));
        character.ok_or_else(|| {
            MiniFault::CharacterOutside { index, count: self.text_length(text) as u64 }.into()
        })
    }
}
