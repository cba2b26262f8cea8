//! Keeps an [`Op::EndScope`] only where a pointer could be left dangling, and adds one wherever a
//! jump leaves such a scope.

use crate::{Builder, Op, Program};

pub(super) fn end_where_needed(program: &Program, body: &mut Builder) {
    let mut addressed: Vec<usize> = (body.locals.iter().zip(&body.local_scopes))
        .filter_map(|(local, &scope)| (local.address_taken && scope != 0).then_some(scope))
        .collect();
    addressed.sort_unstable();
    addressed.dedup();

    // Scopes are numbered as they open, so this finds the innermost one around each line.
    let mut opening = addressed.iter().map(|&scope| body.scopes[scope].clone()).peekable();
    let mut open = Vec::new();
    let mut innermost = Vec::with_capacity(body.lines.len());
    for at in 0..body.lines.len() as u32 {
        while let Some(scope) = opening.next_if(|scope| scope.start <= at) {
            open.push(scope);
        }
        while open.last().is_some_and(|scope| scope.end <= at) {
            open.pop();
        }
        innermost.push(open.last().cloned());
    }
    let leaves = |from: usize, to: usize| {
        innermost[from].as_ref().is_some_and(|scope| !scope.contains(&(to as u32)))
    };

    let mut reached_from_inside = vec![false; body.lines.len()];
    for (from, to) in body.jumps(program) {
        reached_from_inside[to] |= leaves(from, to);
    }
    // A cell keeps the end of each scope that runs once: it is the moment that gets drawn.
    let in_loop = body.lines_in_loops(program);
    let is_cell = body.signature.is_none();
    body.rewrite(|at, op, emit| {
        if reached_from_inside[at] {
            emit(Op::EndScope);
        }
        if !matches!(op, Op::EndScope) || leaves(at, at + 1) || (is_cell && !in_loop[at]) {
            emit(op);
        }
    });
}
