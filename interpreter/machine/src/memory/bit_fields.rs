//! Which bits of a byte are set, where bit-fields share it.

use stackbook_ir::{PLAIN_BYTE, Value};

use super::Memory;

/// `width` bits from bit `lowest` on.
fn mask((lowest, width): (u8, u8)) -> u64 {
    u64::MAX >> (64 - width) << lowest
}

impl Memory {
    pub(crate) fn has_set_bits(&self, address: u32, size: u32, bits: (u8, u8)) -> bool {
        mask(bits) & !self.set_bits(address, size) == 0
    }

    /// Writes `size` bytes, of which only these bits become set if they were not before.
    pub(crate) fn write_bits(&mut self, address: u32, size: u32, bits: (u8, u8), data: u64) {
        let set = (self.set_bits(address, size) | mask(bits)).to_le_bytes();
        let state = set.map(|set| match set {
            0 => 0,
            u8::MAX => PLAIN_BYTE,
            some => some + 1,
        });
        self.write(address, size, Value { bits: data, state: u64::from_le_bytes(state) });
    }

    fn set_bits(&self, address: u32, size: u32) -> u64 {
        let set_in = |(&state, address): (&u8, u32)| match state {
            0 => 0,
            PLAIN_BYTE => u8::MAX,
            // A union may lay bit-fields over a pointer, whose state is its block.
            _ if self.owner(self.read(address & !3, 4)).is_some() => u8::MAX,
            some => some - 1,
        };
        let bytes = self.bytes(address, size).1.iter().zip(address..address.saturating_add(size));
        bytes.map(set_in).rev().fold(0, |bits, byte| bits << 8 | u64::from(byte))
    }
}
