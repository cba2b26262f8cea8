//! A branch that only chooses between two values, as in a minimum, becomes no jump at all. So the
//! processor has none to guess wrong.

use stackbook_codegen::{Binary, Val};
use stackbook_ir::{Label, Op, Operand, Scalar};

use super::Lowering;
use super::memory::Datum;
use crate::jit::Subject;

impl Lowering<'_> {
    /// Lowers a branch that has had no effect yet together with both its sides.
    pub(super) fn choose(&mut self, condition: Val, when: bool, target: Label) -> Option<()> {
        let (program, pc) = (self.program, self.pc);
        let is_unwatched = |pc| {
            self.boundary(pc).is_none()
                && !self.subject.stops_at(pc)
                && self.subject.effect(program, pc) == (0, 0)
        };
        ((pc + 2..=pc + 3).contains(&target.0) && (pc..=target.0).all(is_unwatched))
            .then_some(())?;
        match (program.op(pc + 1), program.op(target.0 - 1), program.op(target.0)) {
            (
                &Op::Move { scalar, dst, src: staying },
                &Op::Jump { target: end },
                &Op::Move { scalar: same_scalar, dst: same_dst, src: jumping },
            ) if (scalar, dst, end.0) == (same_scalar, same_dst, target.0 + 1) => {
                let value = self.either(condition, when, [jumping, staying], scalar)?;
                self.set(dst, scalar, value);
                // Either way takes one tick.
                let always = self.ir.constant(1);
                self.go_to(end.0, always, true, 1);
            }
            (&Op::Return { value: Some(staying) }, _, &Op::Return { value: Some(jumping) })
                if self.frames.len() > 1 && !matches!(self.subject, Subject::Calls) =>
            {
                let scalar = program.signature(self.frame().function.signature).result?;
                let value = self.either(condition, when, [jumping, staying], scalar)?;
                self.guard_set(value.state, self.size(scalar));
                let (ticks, fuel) =
                    (self.ir.with(Binary::Equal, condition, when.into()), self.ir.fuel());
                let fuel = self.ir.binary(Binary::Subtract, fuel, ticks);
                self.ir.set_doubtful_fuel(fuel, self.ir.unchecked_fuel() + 1);
                self.finish_return(Some((scalar, value)));
            }
            _ => return None,
        }
        Some(())
    }

    /// The first if the condition comes out as `when`, and otherwise the second.
    fn either(
        &mut self,
        condition: Val,
        when: bool,
        operands: [Operand; 2],
        scalar: Scalar,
    ) -> Option<Datum> {
        let [first, second] = operands.map(|operand| self.operand(operand, scalar));
        (self.ir.type_of(first.bits) == self.ir.type_of(second.bits)).then_some(())?;
        let [yes, no] = if when { [first, second] } else { [second, first] };
        let [bits, state] = [(yes.bits, no.bits), (yes.state, no.state)]
            .map(|(yes, no)| self.ir.select(condition, yes, no));
        Some(Datum { bits, state })
    }
}
