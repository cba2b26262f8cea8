//! How a dynamic string is held in a value.
//!
//! A string of up to seven bytes is in the value itself, with its length in the eighth. A longer
//! one is an address and a length in some block.

use crate::{Tag, Value};

const LONGEST_SHORT: usize = 7;
/// Set in a long string whose characters are all one byte.
const ASCII: u64 = 1 << 63;

impl Value {
    #[inline]
    pub fn short_text(bytes: &[u8]) -> Option<Value> {
        let bits = || bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        (bytes.len() <= LONGEST_SHORT)
            .then(|| Value::tagged(Tag::Text, bits() | (bytes.len() as u64) << 56))
    }

    #[inline]
    pub fn is_short_text(self) -> bool {
        self.state == Tag::Text.state()
    }

    /// Two short strings as one, if that is short too.
    #[inline]
    pub fn joined_if_short(self, other: Value) -> Option<Value> {
        let size = self.text_size() + other.text_size();
        let bytes = || (self.bits | other.bits << (8 * self.text_size())) << 8 >> 8;
        (size <= LONGEST_SHORT).then(|| Value::tagged(Tag::Text, bytes() | (size as u64) << 56))
    }

    #[inline]
    pub fn long_text(start: Value, length: usize, ascii: bool) -> Value {
        let bits =
            u64::from(start.bits as u32) | (length as u64) << 32 | if ascii { ASCII } else { 0 };
        Value { bits, ..start }.with_tag(Tag::Text)
    }

    /// Whether two strings are equal, if that shows without reading their blocks.
    #[inline]
    pub fn is_plainly_equal(self, other: Value) -> Option<bool> {
        let are_alike = (self.bits ^ other.bits) >> 32 == 0;
        (self == other || !are_alike).then_some(self == other)
    }

    #[inline]
    pub fn text_size(self) -> usize {
        if self.is_short_text() {
            ((self.bits >> 56) as usize).min(LONGEST_SHORT)
        } else {
            ((self.bits & !ASCII) >> 32) as usize
        }
    }

    #[inline]
    pub fn is_ascii_text(self) -> bool {
        if self.is_short_text() {
            self.bits & 0x0080_8080_8080_8080 == 0
        } else {
            self.bits & ASCII != 0
        }
    }
}
