//! Which bits of a byte are set, where bit-fields share it or a program sets them one by one.

use stackbook_ir::{PLAIN_BYTE, Value};

use super::Memory;

impl Memory {
    pub(crate) fn has_set_bits(&self, address: u32, size: u32, bits: u64) -> bool {
        bits & !self.set_bits(address, size) == 0
    }

    /// Writes `size` bytes, of which only these bits become set if they were not before.
    pub(crate) fn write_bits(&mut self, address: u32, size: u32, bits: u64, data: u64) {
        let set = (self.set_bits(address, size) | bits).to_le_bytes();
        let state = set.map(|set| match set {
            0 => 0,
            u8::MAX => PLAIN_BYTE,
            some => some + 1,
        });
        self.write(address, size, Value { bits: data, state: u64::from_le_bytes(state) });
    }

    fn is_in_pointer(&self, address: u32) -> bool {
        (address.saturating_sub(3)..=address).any(|start| {
            let pointer = self.read(start, 4);
            self.owner(pointer).is_some_and(|(_, block)| block.is_near(pointer))
        })
    }

    pub(crate) fn set_bits(&self, address: u32, size: u32) -> u64 {
        let set_in = |(&state, address): (&u8, u32)| match state {
            0 => 0,
            PLAIN_BYTE => u8::MAX,
            // The byte may be one of a pointer, whose state is its block.
            _ if self.is_in_pointer(address) => u8::MAX,
            some => some - 1,
        };
        let bytes = self.bytes(address, size).1.iter().zip(address..address.saturating_add(size));
        bytes.map(set_in).rev().fold(0, |bits, byte| bits << 8 | u64::from(byte))
    }
}
