//! Making pointers: addresses, offsets and casts.

use std::mem::offset_of;

use stackbook_codegen::{Binary, Val};
use stackbook_ir::{Base, Operand, PLAIN, Place, Reg, Scalar, Tag, TypeId, Value};

use super::Lowering;
use super::memory::{Datum, Target, low_bytes};
use crate::Block;
use crate::execute::NUDGE;
use crate::jit::cases::Case;
use crate::jit::helpers::Rebound;

impl Lowering<'_> {
    pub(super) fn address_of(
        &mut self,
        place: &Place,
        scalar: Scalar,
        case: Case,
    ) -> Option<Datum> {
        let is_dynamic = scalar == Scalar::Dynamic;
        let (size, state) =
            (self.size(scalar), if is_dynamic { Tag::Pointer.state() } else { PLAIN });
        let pointer = match place.base {
            Base::Local(id) => {
                let block = self.block_of_local(id);
                let offset = self.frame().offset + self.frame().function.local(id).offset;
                Datum {
                    bits: self.ir.plus(super::FP, offset.into()),
                    state: self.within(block, state, size),
                }
            }
            Base::Static(id) | Base::Guarded(id) => {
                if is_dynamic {
                    let variable = self.static_target(id)?;
                    self.guard_defined(variable);
                }
                let (block, address) =
                    (self.block_of_static(id)?, self.program.static_(id).address);
                Datum {
                    bits: self.ir.constant(address.into()),
                    state: self.within(block, state, size),
                }
            }
            Base::Pointer(reg) if scalar == Scalar::Pointer => self.pointer(reg, scalar),
            Base::Referent(reg) if is_dynamic => self.pointer_with(reg, Tag::Pointer).0,
            Base::Field(..) | Base::Element(..) if is_dynamic => {
                let (object, _, displacement) = self.part(place.base, case)?;
                let (displacement, block) =
                    (self.displaced(displacement, 0), self.ir.extend(object.state, 4, false));
                Datum {
                    bits: self.ir.binary(Binary::Add, object.bits, displacement),
                    state: self.ir.with(Binary::Or, block, state as i64 & -1 << 32),
                }
            }
            _ => return None,
        };
        if is_dynamic {
            return Some(pointer);
        }
        let displacement = self.displacement(place, false);
        let displacement = self.displaced(displacement, 0);
        Some(Datum { bits: self.ir.binary(Binary::Add, pointer.bits, displacement), ..pointer })
    }

    pub(super) fn guard_defined(&mut self, variable: Target) {
        let state = self.read_state(variable, 8);
        self.ir.guard_that(state, Binary::NotEqual, Value::UNDEFINED.state as i64);
    }

    pub(super) fn offset(
        &mut self,
        dst: Reg,
        pointer: Reg,
        index: Operand,
        scalar: Scalar,
        stride: i32,
    ) {
        let (pointer, index) =
            (self.pointer(pointer, Scalar::Pointer), self.integer(index, scalar));
        let bytes = self.ir.with(Binary::Multiply, index, stride.into());
        let bits = self.ir.binary(Binary::Add, pointer.bits, bytes);
        self.set(dst, Scalar::Pointer, Datum { bits, ..pointer });
    }

    /// As [`crate::Machine::with_operands_block`], for an integer that was made from one address
    /// by adding, subtracting or masking.
    pub(super) fn moved_address(&mut self, from: Operand, scalar: Scalar, bits: Val) -> Datum {
        let (address, size) = (self.operand(from, scalar), self.size(scalar));
        let entry = self.open_entry(address.state);
        let [start, open] = [offset_of!(Block, start), offset_of!(Block, open)]
            .map(|field| self.of_block(entry, field, 4));
        let [old, new] = [address.bits, bits].map(|it| self.ir.extend(it, 4, false));

        let inwards = self.ir.binary(Binary::Subtract, new, start);
        let inwards = self.ir.plus(inwards, Block::NEAR.into());
        let (inwards, span) =
            (self.ir.extend(inwards, 4, false), self.ir.plus(open, (2 * Block::NEAR).into()));
        let is_near = self.ir.binary(Binary::Below, inwards, span);
        let (step, most) = (self.ir.binary(Binary::Subtract, new, old), i64::from(NUDGE) - 1);
        let step = self.ir.plus(step, most);
        let is_nudged = self.ir.with(Binary::BelowOrEqual, step, 2 * most);
        let is_kept = self.ir.binary(Binary::Or, is_near, is_nudged);

        let (plain, block) = (self.plain(bits, size), self.ir.extend(address.state, 4, false));
        let kept = self.ir.with(Binary::Or, block, low_bytes(PLAIN << 32, size));
        Datum { bits, state: self.ir.select(is_kept, kept, plain.state) }
    }

    /// A cast that changes neither the pointer nor its block.
    pub(super) fn adopt(&mut self, dst: Reg, pointer: Reg, case: Case) {
        let value = self.operand(pointer.into(), Scalar::Pointer);
        if case == Case::InBlock {
            let entry = self.open_entry(value.state);
            let ty = self.of_block(entry, offset_of!(Block, ty), 4);
            self.ir.guard_that(ty, Binary::NotEqual, TypeId::UNKNOWN.0.into());
        } else {
            self.guard_plain(pointer.into(), Scalar::Pointer);
        }
        self.set(dst, Scalar::Pointer, value);
    }

    /// The entry of a live block that is no view.
    pub(super) fn open_entry(&mut self, state: Val) -> Val {
        let entry = self.entry(state);
        let open = self.of_block(entry, offset_of!(Block, open), 4);
        self.ir.guard_that(open, Binary::NotEqual, 0);
        entry
    }

    /// A cast or narrowing that may change the pointer's block, or that block's type.
    pub(super) fn rebound(&mut self, dst: Reg, pointer: Reg) {
        let Datum { bits, state } = self.pointer(pointer, Scalar::Pointer);
        self.ir.guard_that(bits, Binary::BelowOrEqual, u32::MAX.into());
        let block = self.ir.with(Binary::ShiftLeft, state, 32);
        let pointer = self.ir.binary(Binary::Or, block, bits);
        let block = self.help::<Rebound>(pointer);
        self.leave_if_failed(block);
        let upper = self.ir.with(Binary::And, state, -1 << 32);
        let state = self.ir.binary(Binary::Or, upper, block);
        self.set(dst, Scalar::Pointer, Datum { bits, state });
    }

    pub(super) fn leave_if_failed(&mut self, outcome: Val) {
        let has_failed = self.ir.with(Binary::Less, outcome, 0);
        self.leave_if(has_failed);
    }
}
