//! Which registers can carry a small struct, by the System V ABI.

use stackbook_ir::{Bank, Bytes};

use super::{Precision, Type, Types};

/// Anything larger travels in memory.
const LARGEST: u64 = 16;

impl Types {
    /// How a call passes a struct, a union or a wide number.
    pub fn as_bytes(&self, ty: &Type) -> Bytes {
        let bank = |bytes: u8| if bytes == 0 { Bank::Float } else { Bank::General };
        let banks = self.integer_bytes(ty).map(|bytes| bytes.to_le_bytes().map(bank));
        Bytes { size: self.size(ty).unwrap_or(0) as u32, align: self.align(ty), banks }
    }

    /// Whether the caller passes no address that one could see for such a result.
    pub fn returns_in_registers(&self, ty: &Type) -> bool {
        self.layout.is_system_v && (ty.is_wide() || self.integer_bytes(ty).is_some())
    }

    /// A bit for each byte that is part of an integer or a pointer. `None` if no registers can
    /// carry the type.
    pub(super) fn integer_bytes(&self, ty: &Type) -> Option<u16> {
        let size = self.size(ty).or(ty.is_array().then_some(0)).filter(|&it| it <= LARGEST)?;
        match (ty.element(), ty.precision()) {
            _ if size == 0 => Some(0),
            (Some(element), _) => {
                let (bytes, stride) = (self.integer_bytes(element)?, self.size(element)?);
                Some((0..size / stride).fold(0, |all, index| all | bytes << (index * stride)))
            }
            (_, Some(Precision::LongDouble)) => None,
            (_, Some(_)) => Some(0),
            _ if ty.is_record() => self.record(ty)?.integer_bytes,
            _ => Some(u16::MAX >> (LARGEST - size)),
        }
    }
}
