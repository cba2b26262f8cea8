//! The registers, places and labels that each instruction mentions.

use crate::{Argument, Base, Callee, Label, Op, Operand, Place, Program, Reg, Scalar};

#[derive(Clone, Copy)]
pub(super) enum Use {
    Read,
    Write(Scalar),
}

/// Visits what an instruction reads, then what it writes.
pub(super) fn registers(program: &Program, op: &mut Op, mut visit: impl FnMut(&mut Reg, Use)) {
    let mut read = |reg: &mut Reg| visit(reg, Use::Read);
    places(op, |place| place_registers(place, &mut read));
    operands(op, |operand| operand_register(operand, &mut read));
    match op {
        Op::Offset { pointer, .. } | Op::Narrow { pointer, .. } | Op::Adopt { pointer, .. } => {
            read(pointer)
        }
        Op::Call(call) => {
            if let Callee::Dynamic(reg) | Callee::Pointer(reg) = &mut call.callee {
                read(reg);
            }
        }
        _ => {}
    }
    if let Some((dst, scalar)) = destination(program, op) {
        visit(dst, Use::Write(scalar));
    }
}

fn destination<'a>(program: &Program, op: &'a mut Op) -> Option<(&'a mut Reg, Scalar)> {
    Some(match op {
        Op::Move { scalar, dst, .. }
        | Op::Load { scalar, dst, .. }
        | Op::AddressOf { scalar, dst, .. }
        | Op::Unary { scalar, dst, .. }
        | Op::Binary { scalar, dst, .. }
        | Op::Convert { to: scalar, dst, .. }
        | Op::Function { scalar, dst, .. }
        | Op::Native { dst: Some((scalar, dst)), .. } => (dst, *scalar),
        Op::Compare { scalar, dst, .. } => (dst, scalar.of_comparison()),
        Op::Offset { dst, .. } | Op::Narrow { dst, .. } => (dst, Scalar::Pointer),
        Op::Text { dst, .. }
        | Op::NewRecord { dst, .. }
        | Op::NewArray { dst, .. }
        | Op::NewCell { dst, .. }
        | Op::NewClosure { dst, .. } => (dst, Scalar::Dynamic),
        Op::Call(call) => (call.dst.as_mut()?, program.signature(call.signature).result?),
        Op::Copy { to, .. } => match &mut to.base {
            Base::Argument(reg) => (reg, Scalar::U8),
            _ => return None,
        },
        _ => return None,
    })
}

impl Op {
    /// The register that the instruction writes. A call writes it when the callee leaves.
    pub fn destination(&self, program: &Program) -> Option<(Reg, Scalar)> {
        destination(program, &mut self.clone()).map(|(reg, scalar)| (*reg, scalar))
    }
}

fn operands(op: &mut Op, mut visit: impl FnMut(&mut Operand)) {
    match op {
        Op::Move { src: a, .. }
        | Op::Store { src: a, .. }
        | Op::Convert { src: a, .. }
        | Op::Offset { index: a, .. }
        | Op::PushArray { size: a, .. }
        | Op::Unary { a, .. }
        | Op::Test { value: a, .. }
        | Op::Switch { value: a, .. }
        | Op::NewCell { value: a, .. }
        | Op::Return { value: Some(a) } => visit(a),
        Op::Binary { a, b, .. } | Op::Compare { a, b, .. } | Op::Branch { a, b, .. } => {
            visit(a);
            visit(b);
        }
        Op::NewRecord { values, .. }
        | Op::NewArray { values, .. }
        | Op::NewClosure { captures: values, .. } => {
            values.iter_mut().for_each(visit);
        }
        Op::Native { arguments, .. } => arguments.iter_mut().for_each(|(_, value)| visit(value)),
        Op::Call(call) => {
            for argument in &mut call.arguments {
                if let Argument::Scalar(value) = argument {
                    visit(value);
                }
            }
        }
        _ => {}
    }
}

fn places(op: &mut Op, mut visit: impl FnMut(&mut Place)) {
    match op {
        Op::Load { place, .. }
        | Op::Store { place, .. }
        | Op::Zero { place, .. }
        | Op::Forget { place, .. }
        | Op::Protect { place }
        | Op::AddressOf { place, .. } => visit(place),
        Op::Copy { to, from, .. } => {
            visit(to);
            visit(from);
        }
        Op::Call(call) => {
            for argument in &mut call.arguments {
                if let Argument::Bytes(place) = argument {
                    visit(place);
                }
            }
        }
        _ => {}
    }
}

fn place_registers(place: &mut Place, visit: &mut impl FnMut(&mut Reg)) {
    match &mut place.base {
        Base::Local(_) | Base::Static(_) | Base::Guarded(_) | Base::Argument(_) => {}
        Base::Pointer(reg) | Base::Referent(reg) | Base::Field(reg, _) => visit(reg),
        Base::Element(reg, index) => {
            visit(reg);
            operand_register(index, visit);
        }
    }
    for index in &mut place.indices {
        operand_register(&mut index.value, visit);
    }
}

fn operand_register(operand: &mut Operand, visit: &mut impl FnMut(&mut Reg)) {
    if let Operand::Reg(reg) = operand {
        visit(reg);
    }
}

pub(super) fn labels(op: &mut Op, mut visit: impl FnMut(&mut Label)) {
    match op {
        Op::Jump { target } | Op::Branch { target, .. } | Op::Test { target, .. } => visit(target),
        Op::Switch { cases, default, .. } => {
            cases.iter_mut().for_each(|(_, target)| visit(target));
            visit(default);
        }
        _ => {}
    }
}
