//! Where a stepper stops. That depends only on the instruction, so steps can be counted at speed.

use std::collections::HashSet;

use stackbook_ir::{Base, Function, Op, Place, Program, Reg};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum By {
    Call,
    #[default]
    Line,
    Expression,
    Instruction,
}

impl By {
    pub const ALL: [By; 4] = [By::Call, By::Line, By::Expression, By::Instruction];

    pub fn name(self) -> &'static str {
        ["call", "line", "expression", "instruction"][self as usize]
    }

    /// Whether it stops on reaching a marked instruction, rather than on completing one.
    pub(super) fn stops_before(self) -> bool {
        matches!(self, By::Line | By::Instruction)
    }

    /// For each instruction, whether it makes a step. Built-in code makes none.
    pub(super) fn marks(self, program: &Program) -> Vec<bool> {
        let mut marked = vec![false; program.size().code];
        for function in program.functions().iter().filter(|function| !function.built_in) {
            let named = function.locals.iter().filter(|local| local.name.is_some());
            let variables: HashSet<Reg> = named.map(|local| Reg(local.offset)).collect();
            // A call has begun once its frame is filled in.
            let begun = function.definitions.end.max(function.body.start);
            let first = if function.is_cell { begun } else { function.code.start };
            for pc in first..function.code.end {
                let op = program.op(pc);
                let enters_or_returns =
                    !function.is_cell && (pc + 1 == begun || matches!(op, Op::Return { .. }));
                marked[pc as usize] = match self {
                    By::Call => enters_or_returns,
                    By::Line => program.origin(pc).statement.is_some() || matches!(op, Op::Release),
                    By::Expression if enters_or_returns => true,
                    By::Expression if pc < begun || program.is_unseen(pc) => false,
                    By::Expression => !stores_unseen(function, op) && computes(op, &variables),
                    By::Instruction => true,
                };
            }
        }
        marked
    }
}

/// Whether it stores to a slot that has no name in the source, such as a cell's result.
pub(super) fn stores_unseen(function: &Function, op: &Op) -> bool {
    matches!(op, Op::Store { place: Place { base: Base::Local(local), .. }, .. }
        if function.local(*local).name.is_none())
}

/// Whether it does something that the source spells out, as against moving operands into place.
fn computes(op: &Op, variables: &HashSet<Reg>) -> bool {
    match op {
        Op::Move { dst, .. }
        | Op::Convert { dst, .. }
        | Op::Narrow { dst, .. }
        | Op::Rows { dst, .. }
        | Op::Function { dst, .. }
        | Op::Text { dst, .. } => variables.contains(dst),
        Op::Load { .. }
        | Op::Store { .. }
        | Op::Copy { .. }
        | Op::Zero { .. }
        | Op::AddressOf { .. }
        | Op::Offset { .. }
        | Op::PushArray { .. }
        | Op::Unary { .. }
        | Op::Binary { .. }
        | Op::Compare { .. }
        | Op::Branch { .. }
        | Op::Test { .. }
        | Op::Switch { .. }
        | Op::Native { .. }
        | Op::NewRecord { .. }
        | Op::NewArray { .. }
        | Op::NewCell { .. }
        | Op::NewClosure { .. } => true,
        _ => false,
    }
}
