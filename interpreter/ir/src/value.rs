//! A value is up to eight data bytes and the state bytes that lie beside them in memory.
//!
//! | State bytes        | Meaning                                                    |
//! |--------------------|------------------------------------------------------------|
//! | `00`               | uninitialised                                              |
//! | `01`               | plain data                                                 |
//! | four, each >= `02` | a [`BlockId`]: these four data bytes point into that block |
//! | eighth, >= `F0`    | the [`Tag`] of a dynamically typed value                   |
//!
//! A byte of which only some bit-fields are set has the mask of those bits, plus one.
//!
//! Copying the state with the data therefore carries initialisation, provenance and type along,
//! and overwriting any byte of a pointer takes its provenance away.

/// The state of a byte that is set and is part of no pointer.
pub const PLAIN_BYTE: u8 = 1;
pub const PLAIN: u64 = 0x0101_0101_0101_0101;

/// The kind of value that an instruction works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
    /// As wide as the layout says.
    Pointer,
    /// Eight bytes whose [`Tag`] is checked when they are used.
    Dynamic,
}

impl Scalar {
    #[inline]
    pub fn size(self, pointer_size: u32) -> u32 {
        match self {
            Scalar::I8 | Scalar::U8 => 1,
            Scalar::I16 | Scalar::U16 => 2,
            Scalar::I32 | Scalar::U32 | Scalar::F32 => 4,
            Scalar::I64 | Scalar::U64 | Scalar::F64 | Scalar::Dynamic => 8,
            Scalar::Pointer => pointer_size,
        }
    }

    #[inline]
    pub fn is_signed(self) -> bool {
        matches!(self, Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64)
    }

    #[inline]
    pub fn is_float(self) -> bool {
        matches!(self, Scalar::F32 | Scalar::F64)
    }

    /// What comparing two of these gives.
    #[inline]
    pub fn of_comparison(self) -> Scalar {
        if self == Scalar::Dynamic { Scalar::Dynamic } else { Scalar::I32 }
    }

    /// The integer that the low bytes of `bits` stand for.
    #[inline]
    pub fn extend(self, bits: u64) -> i64 {
        match self {
            Scalar::I8 => i64::from(bits as i8),
            Scalar::U8 => i64::from(bits as u8),
            Scalar::I16 => i64::from(bits as i16),
            Scalar::U16 => i64::from(bits as u16),
            Scalar::I32 => i64::from(bits as i32),
            Scalar::U32 => i64::from(bits as u32),
            _ => bits as i64,
        }
    }
}

/// The type of a [`Scalar::Dynamic`] value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Tag {
    Integer = 0xF0,
    Float,
    Boolean,
    Unit,
    Null,
    /// The record with no fields, which has no storage.
    Empty,
    Text,
    Record,
    Array,
    Pointer,
    /// The data is a code address; the block, if there is one, holds what it captured.
    Procedure,
}

impl Tag {
    /// The state of a value of this type that points nowhere.
    #[inline]
    pub const fn state(self) -> u64 {
        (PLAIN >> 8) | (self as u64) << 56
    }
}

/// The index of a block in the block table: the provenance of a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Default)]
pub struct BlockId(pub u32);

impl BlockId {
    /// Added to an index so that none of its state bytes reads as uninitialised or plain.
    pub const BIAS: u32 = 0x0202_0202;
    pub const LIMIT: u32 = 1 << 27;

    /// The block that four state bytes name, if they name one.
    #[inline]
    pub fn from_state(state: u32) -> Option<BlockId> {
        let id = BlockId(state.wrapping_sub(BlockId::BIAS));
        (id.0 < BlockId::LIMIT && id.is_usable()).then_some(id)
    }

    /// Indices whose biased form has a byte below two are skipped.
    #[inline]
    pub fn is_usable(self) -> bool {
        // A byte of FE or FF, and only such a byte, carries into its top bit here.
        ((self.0 & 0x7F7F_7F7F) + 0x0202_0202) & self.0 & 0x8080_8080 == 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
pub struct Value {
    pub bits: u64,
    pub state: u64,
}

impl Value {
    pub const UNINITIALIZED: Value = Value { bits: 0, state: 0 };
    /// What a static holds until its name is defined. Using it is a `NameError`.
    pub const UNDEFINED: Value = Value { bits: 0, state: 0xFF << 56 };
    pub const UNIT: Value = Value::tagged(Tag::Unit, 0);
    pub const NULL: Value = Value::tagged(Tag::Null, 0);
    pub const EMPTY: Value = Value::tagged(Tag::Empty, 0);

    /// A statically typed integer, or a pointer with no provenance such as `NULL`.
    #[inline]
    pub const fn plain(bits: u64) -> Value {
        Value { bits, state: PLAIN }
    }

    #[inline]
    pub const fn i64(value: i64) -> Value {
        Value::plain(value as u64)
    }

    #[inline]
    pub const fn f32(value: f32) -> Value {
        Value::plain(value.to_bits() as u64)
    }

    #[inline]
    pub const fn f64(value: f64) -> Value {
        Value::plain(value.to_bits())
    }

    #[inline]
    pub const fn tagged(tag: Tag, bits: u64) -> Value {
        Value { bits, state: tag.state() }
    }

    #[inline]
    pub const fn integer(value: i64) -> Value {
        Value::tagged(Tag::Integer, value as u64)
    }

    #[inline]
    pub const fn float(value: f64) -> Value {
        Value::tagged(Tag::Float, value.to_bits())
    }

    #[inline]
    pub const fn boolean(value: bool) -> Value {
        Value::tagged(Tag::Boolean, value as u64)
    }

    /// A statically typed pointer into a block.
    #[inline]
    pub fn pointer(block: BlockId, address: u32) -> Value {
        Value::plain(u64::from(address)).within(block)
    }

    /// The same pointer, moved by some bytes.
    #[inline]
    #[must_use]
    pub fn offset(self, bytes: i64) -> Value {
        Value { bits: self.bits.wrapping_add(bytes as u64), ..self }
    }

    #[inline]
    #[must_use]
    pub fn within(self, block: BlockId) -> Value {
        Value { state: self.state >> 32 << 32 | u64::from(block.0 + BlockId::BIAS), ..self }
    }

    #[inline]
    #[must_use]
    pub fn with_tag(self, tag: Tag) -> Value {
        Value { state: tag.state() >> 32 << 32 | u64::from(self.state as u32), ..self }
    }

    #[inline]
    pub fn with_last_state(self, byte: u8) -> Value {
        Value { state: self.state << 8 >> 8 | u64::from(byte) << 56, ..self }
    }

    #[inline]
    pub fn is_tagged(self) -> bool {
        // Of the states that have the top bit set, only `UNDEFINED` and forgeries have no tag.
        (self.state as i64) < Value::UNDEFINED.state as i64
    }

    #[inline]
    pub fn block(self) -> Option<BlockId> {
        BlockId::from_state(self.state as u32)
    }

    /// [`Value::block`] with no check: plain or unset bytes give an index that names no block.
    #[inline(always)]
    pub fn table_index(self) -> usize {
        (self.state as u32).wrapping_sub(BlockId::BIAS) as usize
    }

    /// Bytes with no tag, which only an unchecked program can meet, count as an integer.
    #[inline]
    pub fn tag(self) -> Tag {
        use Tag::*;
        const TAGS: [Tag; 11] =
            [Integer, Float, Boolean, Unit, Null, Empty, Text, Record, Array, Pointer, Procedure];
        let index = ((self.state >> 56) as u8).wrapping_sub(Integer as u8);
        TAGS.get(usize::from(index)).copied().unwrap_or(Integer)
    }

    /// Whether it bears this tag, which is quicker to ask than [`Value::tag`].
    #[inline]
    pub fn is(self, tag: Tag) -> bool {
        (self.state >> 56) as u8 == tag as u8
    }

    #[inline]
    pub fn is_initialized(self) -> bool {
        // The usual test for a zero byte in a word.
        self.state.wrapping_sub(PLAIN) & !self.state & (PLAIN << 7) == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pointers_are_initialised_and_lose_provenance_with_any_byte() {
        for id in (0..70_000).map(BlockId).filter(|id| id.is_usable()) {
            let pointer = Value::pointer(id, 64);
            assert!(pointer.is_initialized());
            assert_eq!(pointer.block(), Some(id));
            for byte in 0..4 {
                let mut state = pointer.state.to_le_bytes();
                state[byte] = PLAIN_BYTE;
                assert_eq!(Value { state: u64::from_le_bytes(state), ..pointer }.block(), None);
            }
        }
    }
}
