//! Where the members of a struct or union go, as the System V ABI and gcc's packing have it.

use std::sync::Arc;

use super::table::Record;
use super::{BitField, Member, Type, Types};

/// Lays out members one by one.
pub struct RecordBuilder {
    record: Record,
    next_bit: u64,
    /// What `#pragma pack` allows.
    strictest: Option<u32>,
}

impl RecordBuilder {
    pub fn new(union: bool, strictest: Option<u32>, least_align: u32) -> RecordBuilder {
        let (align, asked_align) = (least_align, least_align);
        let record = Record {
            union,
            align,
            asked_align,
            depth: 1,
            integer_bytes: Some(0),
            ..Record::default()
        };
        RecordBuilder { record, next_bit: 0, strictest }
    }

    /// Adds a member, or gives back a name that the record already has. `packed` is `Some` if that
    /// attribute applies, with the alignment that the member's own declaration asks for.
    pub fn add(
        &mut self,
        types: &Types,
        name: Option<Arc<str>>,
        ty: Type,
        width: Option<u32>,
        packed: Option<u32>,
    ) -> Result<(), Arc<str>> {
        let natural = types.align(&ty);
        let alignment = packed.unwrap_or(natural).min(self.strictest.unwrap_or(u32::MAX));
        let is_packed = packed.is_some() || self.strictest.is_some();
        let (size, align) = (types.size(&ty).unwrap_or(0) * 8, u64::from(alignment) * 8);
        let next = if self.record.union { 0 } else { self.next_bit };
        let asked = u64::from(ty.least_align.min(alignment)) * 8;
        let next = if ty.least_align > 1 { next.next_multiple_of(asked) } else { next };
        let start = match width.map(u64::from) {
            Some(0) => next.next_multiple_of(u64::from(natural) * 8),
            Some(width) if is_packed || next % align + width <= size => next,
            _ => next.next_multiple_of(align),
        };
        self.next_bit = start + width.map_or(size, u64::from);
        let record = &mut self.record;
        record.size = record.size.max(self.next_bit.div_ceil(8));
        if name.is_none() && width.is_some() {
            return Ok(());
        }
        let inner = types.record(&ty).filter(|_| name.is_none());
        for name in name.iter().chain(inner.iter().flat_map(|inner| inner.names())) {
            if record.positions.insert(name.clone(), record.members.len()).is_some() {
                return Err(name.clone());
            }
        }
        // Under `#pragma pack` a bit-field aligns its record even if it is packed itself.
        let pragma = self.strictest.filter(|_| width.is_some()).map(|it| it.min(natural));
        record.align = record.align.max(pragma.unwrap_or(alignment));
        record.asked_align = record.asked_align.max(types.asked_align(&ty).min(alignment));
        record.depth = record.depth.max(types.depth(&ty) + 1);
        record.has_const_member |= ty.is_const() || types.has_const_member(&ty);
        let own_bytes = match width {
            Some(_) => Some(1),
            None => types.integer_bytes(&ty).filter(|_| start % (u64::from(natural) * 8) == 0),
        };
        let moved = own_bytes.map(|it| it.checked_shl((start / 8).min(16) as u32).unwrap_or(0));
        record.integer_bytes = record.integer_bytes.zip(moved).map(|(all, own)| all | own);
        let unit = if is_packed { 8 } else { align };
        let shift = (start % unit) as u32;
        let bits = width.map(|width| BitField { shift, width, packed: is_packed });
        record.members.push(Member { name, ty, offset: start / unit * unit / 8, bits });
        Ok(())
    }

    pub fn finish(self) -> Record {
        Record { size: self.record.size.next_multiple_of(self.record.align.into()), ..self.record }
    }
}
