//! Drops the values that nothing needs, and the labels that only the line before jumps to.

use crate::function::{Expression, Instruction};
use crate::{Function, Val};

impl Function {
    pub(crate) fn prune(&mut self) {
        // For each label, the edges to it, once for each instruction that takes one.
        let mut arrivals = vec![Vec::new(); self.labels.len()];
        for edge in self.instructions.iter().filter_map(|it| it.edge()) {
            arrivals[self.edge(edge).label.0 as usize].push(edge.0 as usize);
        }
        let is_needed = self.needed_values(&arrivals);
        let mut kept: Vec<Instruction> = Vec::with_capacity(self.instructions.len());
        for &instruction in &self.instructions {
            match (instruction, kept.last()) {
                (Instruction::Define(value), _) if !is_needed[value.index()] => {}
                (Instruction::Label(label), Some(&Instruction::Jump(edge)))
                    if arrivals[label.0 as usize] == [edge.0 as usize]
                        && self.target(label).parameters.is_empty() =>
                {
                    kept.pop();
                }
                _ => kept.push(instruction),
            }
        }
        self.instructions = kept;
        for (target, mut edges) in self.labels.iter_mut().zip(arrivals) {
            edges.sort_unstable();
            edges.dedup();
            for edge in edges {
                let mut wanted = target.parameters.iter().map(|it| is_needed[it.index()]);
                self.edges[edge].arguments.retain(|_| wanted.next() == Some(true));
            }
            target.parameters.retain(|it| is_needed[it.index()]);
        }
    }

    fn needed_values(&self, arrivals: &[Vec<usize>]) -> Vec<bool> {
        let mut homes = vec![None; self.values.len()];
        for (label, target) in self.labels.iter().enumerate() {
            for (position, parameter) in target.parameters.iter().enumerate() {
                homes[parameter.index()] = Some((label, position));
            }
        }
        let mut pending: Vec<Val> = Vec::new();
        for &instruction in &self.instructions {
            instruction.for_each_operand(|value| pending.push(value));
            if let Instruction::Define(value) = instruction
                && let Expression::Call(..) = self.expression(value)
            {
                pending.push(value);
            }
        }
        let mut is_needed = vec![false; self.values.len()];
        while let Some(value) = pending.pop() {
            if !std::mem::replace(&mut is_needed[value.index()], true) {
                self.expression(value).for_each_operand(|operand| pending.push(operand));
                if let Some((label, position)) = homes[value.index()] {
                    pending.extend(
                        arrivals[label].iter().map(|&it| self.edges[it].arguments[position]),
                    );
                }
            }
        }
        is_needed
    }
}
