//! Calls of the [helpers](crate::jit::helpers), and what is still known after each.

use std::mem::offset_of;

use stackbook_codegen::{Binary, Val};
use stackbook_ir::{Flow, Op, Operand, Scalar, Value};

use super::loops::Damage;
use super::memory::{Area, Datum};
use super::{GENERAL_WORK, Lowering};
use crate::jit::Subject;
use crate::jit::context::{Context, MARGIN, Operands, Reason};
use crate::jit::helpers::{FAILED, General, Helper, Operation, Power};
use crate::jit::raw::address_of_helper;

impl Lowering<'_> {
    /// Calls the general path for an instruction that stays in its frame, and leaves any other to it.
    pub(super) fn general(&mut self, op: &Op) {
        match op.flow(self.program) {
            Flow::Straight => self.delegate::<false>(),
            Flow::MovesFrame if matches!(op, Op::PushArray { .. }) => self.delegate::<false>(),
            Flow::Branches => {
                self.delegate::<true>();
                let pc = self.field(offset_of!(Context, pc), 4);
                for target in op.targets(self.program) {
                    let has_jumped = self.ir.with(Binary::Equal, pc, target.0.into());
                    self.go_to(target.0, has_jumped, true, 0);
                }
            }
            _ => self.leave(Reason::Routine),
        }
    }

    pub(super) fn delegate<const MAY_JUMP: bool>(&mut self) {
        let fuel = self.ir.fuel();
        let fuel = self.help::<General<MAY_JUMP>>(fuel);
        self.carry_on_with(fuel);
        self.ir.forget(|_| true);
    }

    /// After a call that gives the fuel unless it has left, and of which little is known.
    pub(super) fn carry_on_with(&mut self, fuel: Val) {
        let (has_left, edge) =
            (self.ir.with(Binary::Less, fuel, 0), self.ir.edge(self.stopped, &[]));
        self.ir.branch_by(edge, has_left, true);
        self.ir.set_fuel(fuel);
        self.damage = Damage::All;
    }

    pub(super) fn help<H: Helper>(&mut self, operand: Val) -> Val {
        self.work += GENERAL_WORK;
        let (base, offset) = (self.frame().base, i64::from(self.frame().offset));
        let site = self.ir.plus(base, (i64::from(self.pc) << 32) + offset);
        let [helper, context] =
            [address_of_helper::<H>(), self.context].map(|it| self.ir.constant(it));
        if H::POWER > Power::None {
            self.ir.forget(|cell| Area::Moving.holds(cell) || Area::Answers.holds(cell));
            self.damage = self.damage.max(Damage::Table);
        }
        self.ir.call(helper, [context, site, operand])
    }

    pub(super) fn help_with<H: Helper>(&mut self, operand: i64) -> Val {
        let operand = self.ir.constant(operand);
        self.help::<H>(operand)
    }

    pub(super) fn can_operate(&self, operands: &[(Scalar, Operand)]) -> bool {
        operands.len() <= Operands::MOST && !matches!(self.subject, Subject::Writes { .. })
    }

    /// Has the machine work out the instruction's [result](Lowering::result).
    pub(super) fn operate<O: Operation>(&mut self, operands: &[(Scalar, Operand)]) -> Option<()> {
        self.can_operate(operands).then_some(())?;
        let places = (offset_of!(Context, operands.0)..).step_by(size_of::<(Scalar, Value)>());
        for (&(scalar, operand), place) in operands.iter().zip(places) {
            let value = self.operand(operand, scalar);
            let Datum { bits, state } = self.padded(value, self.size(scalar));
            let scalar = self.ir.constant(scalar as i64);
            self.set_field(
                place + offset_of!((Scalar, Value), 0),
                size_of::<Scalar>() as u8,
                scalar,
            );
            self.set_field(place + offset_of!((Scalar, Value), 1.bits), 8, bits);
            self.set_field(place + offset_of!((Scalar, Value), 1.state), 8, state);
        }
        let fuel = self.ir.fuel();
        let fuel = self.help::<O>(fuel);
        let (has_stopped, edge) =
            (self.ir.with(Binary::Equal, fuel, FAILED), self.ir.edge(self.stopped, &[]));
        self.ir.branch_by(edge, has_stopped, true);
        // So the next instruction checks it.
        self.ir.set_doubtful_fuel(fuel, MARGIN);
        self.ir.forget(|cell| Area::Result.holds(cell));
        if O::WRITES {
            self.forget_reachable();
        }
        Some(())
    }
}
