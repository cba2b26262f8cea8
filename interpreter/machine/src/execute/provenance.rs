//! Which block a pointer belongs to after it has been an integer.
//!
//! An integer as wide as a pointer keeps the pointer's block, and so does a result that is still an
//! address in or near that block, or such an address scaled, as on the way to `(p / 16 + 1) * 16`.
//! Any other integer becomes a pointer to whatever lives at its address. A block whose address has been
//! scrambled in a way that can be undone is never taken for lost.

use stackbook_ir::{Binary, Scalar, Value};

use crate::Machine;

/// Tags, and the steps that round a scaled address, are less than this.
pub(crate) const NUDGE: u32 = 256;

impl Machine {
    /// The result of integer arithmetic, with the block of the operand that it is an address in.
    pub(super) fn with_operands_block(
        &mut self,
        op: Binary,
        [a, b]: [Value; 2],
        result: Value,
    ) -> Value {
        use Binary::*;
        let kept = match (op, self.memory.owner(a), self.memory.owner(b)) {
            (Add | Subtract | And | Or | Xor, Some(a), Some(b)) if a.0 != b.0 => {
                // `q - p` stays with `q`, so that adding it to `p` again finds two blocks here.
                let holder = [a, b].into_iter().find(|(_, block)| block.holds(result));
                holder.or((op == Subtract).then_some(a))
            }
            (Add | Subtract | And | Or, Some(only), None) | (Add | And | Or, None, Some(only)) => {
                let address = if self.memory.owner(a).is_some() { a } else { b };
                let is_nudged = (address.bits as u32).abs_diff(result.bits as u32) < NUDGE;
                (only.1.is_near(result) || is_nudged).then_some(only)
            }
            (Divide | ShiftRight, Some(only), None) => {
                (result.bits as u32 >= NUDGE).then_some(only)
            }
            // A short shift makes room for a tag.
            (ShiftLeft, Some(only), None) if b.bits as u32 <= NUDGE.ilog2() => Some(only),
            (Multiply | ShiftLeft, Some(only), None) | (Multiply, None, Some(only)) => {
                only.1.is_near(result).then_some(only)
            }
            // A list that links by `previous ^ next` leads to other blocks, which may be next door.
            (Xor, Some(only), None) | (Xor, None, Some(only)) => {
                only.1.holds(result).then_some(only)
            }
            _ => None,
        };
        let kept = kept.map(|(id, _)| id);
        // `p ^ p >> 4` is a hash, and `p ^ q` a link.
        if op == ShiftLeft || (op == Xor && a.block() != b.block()) {
            for operand in [a, b] {
                if self.memory.owner(operand).map(|(id, _)| id) != kept {
                    self.note_scrambled(operand);
                }
            }
        }
        kept.map_or(result, |id| result.within(id))
    }

    /// A pointer made from single bytes, or from an integer that has lost its block, belongs to the
    /// live block that it points at.
    pub(crate) fn with_provenance(&mut self, pointer: Value) -> Value {
        if self.memory.owner(pointer).is_some() {
            return pointer;
        }
        self.memory.block_at(pointer.bits).map_or(pointer, |id| pointer.within(id))
    }
}

/// Whether converting to or from this type keeps a value's block.
pub(crate) fn can_hold_address(scalar: Scalar, pointer_size: u32) -> bool {
    !scalar.is_float() && scalar != Scalar::Dynamic && scalar.size(pointer_size) >= pointer_size
}
