//! What must happen as control enters and leaves a scope, by whatever jump.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::{Base, Builder, Home, LocalId, Op, Program};

/// A variable is unset each time its scope is entered. Its declaration sees to that, unless a jump
/// passes over it: then it is forgotten where the scope begins, or before a jump from outside.
pub(super) fn forget_bypassed(program: &Program, body: &mut Builder) {
    let scope_of = |local: usize| &body.scopes[body.local_scopes[local]];
    let is_in_inner_scope =
        |&local: &usize| body.local_scopes[local] != 0 && body.locals[local].home == Home::Frame;
    let mut inner: Vec<_> = (0..body.locals.len()).filter(is_in_inner_scope).collect();
    inner.sort_by_key(|&local| body.locals[local].declared);
    let mut inner = inner.into_iter().peekable();
    // Before each line, and before each variable, the newest variable that is still in scope.
    let (mut newest, mut earlier) = (Vec::new(), vec![None; body.locals.len()]);
    let mut visible = None;
    for at in 0..body.lines.len() as u32 {
        while let Some(local) = inner.next_if(|&local| body.locals[local].declared < at) {
            earlier[local] = visible.replace(local);
        }
        while let Some(ended) = visible.filter(|&local| scope_of(local).end <= at) {
            visible = earlier[ended];
        }
        newest.push(visible);
    }

    let mut bypassed = BTreeSet::new();
    for (from, to) in body.jumps(program) {
        let from = from as u32;
        for local in std::iter::successors(newest[to], |&local| earlier[local]) {
            let scope = &body.scopes[body.local_scopes[local]];
            let at = if scope.contains(&from) { scope.start } else { from };
            if (body.locals[local].declared..scope.end).contains(&from) {
                break;
            }
            bypassed.insert((at as usize, local));
        }
    }
    let forget = |(at, local): (usize, usize)| {
        let size = program.ty(body.locals[local].ty).size;
        (at, Op::Forget { size, place: Base::Local(LocalId(local as u32)).into() })
    };
    let forgets: Vec<_> = bypassed.into_iter().map(forget).collect();
    if forgets.is_empty() {
        return;
    }
    let mut forgets = forgets.into_iter().peekable();
    body.rewrite(|at, op, emit| {
        while let Some((_, forget)) = forgets.next_if(|&(line, _)| line == at) {
            emit(forget);
        }
        emit(op);
    });
}

/// Keeps an [`Op::EndScope`] only where a pointer could be left dangling, and adds one wherever a
/// jump leaves such a scope.
pub(super) fn end_where_needed(program: &Program, body: &mut Builder) {
    let mut addressed: Vec<usize> = (body.locals.iter().zip(&body.local_scopes))
        .filter_map(|(local, &scope)| (local.address_taken && scope != 0).then_some(scope))
        .collect();
    addressed.sort_by_key(|&it| (body.scopes[it].start, Reverse(body.scopes[it].end), it));
    addressed.dedup();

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
    // `show` draws once it has finished, which must still be inside the scope that it ends.
    let mut follows_show = false;
    body.rewrite(|at, op, emit| {
        let is_show =
            matches!(op, Op::Native { native, .. } if program.native(native).name == "show");
        let is_drawn = std::mem::replace(&mut follows_show, is_show) || (is_cell && !in_loop[at]);
        if reached_from_inside[at] {
            emit(Op::EndScope);
        }
        if !matches!(op, Op::EndScope) || leaves(at, at + 1) || is_drawn {
            emit(op);
        }
    });
}
