//! Drops each [`Op::Require`] of a variable that is set on every path to it, and each
//! [`Op::Forget`] that repeats what the prologue did.

use std::collections::BTreeSet;

use crate::{Base, Builder, Home, LocalId, Mention, Op, Operand, Place, Program, Reg, Touch};

/// Past this many words of bit sets, a function simply keeps its checks.
const LARGEST_ANALYSIS: usize = 1 << 20;
/// And likewise past this many words of work, which only a tangle of `goto`s reaches.
const MOST_WORK: usize = 1 << 26;

#[derive(Clone, Copy)]
enum Effect {
    Sets(usize),
    Unsets(usize),
    Nothing,
}

pub(super) fn drop_needless_checks(program: &Program, body: &mut Builder) {
    let effects: Vec<_> = body.lines.iter_mut().map(|line| effect(program, &mut line.op)).collect();
    let already_set =
        analyse(program, body, &effects).unwrap_or_else(|| vec![false; effects.len()]);
    let in_loop = body.lines_in_loops(program);
    body.rewrite(|at, op, emit| match op {
        Op::Require { .. } if already_set[at] => {}
        Op::Forget { place: Place { base: Base::Local(_), .. }, .. } if !in_loop[at] => {}
        op => emit(op),
    });
}

fn effect(program: &Program, op: &mut Op) -> Effect {
    let write = match op {
        Op::Move { src: Operand::Const(value), .. }
        | Op::Store { src: Operand::Const(value), .. }
            if !value.is_initialized() =>
        {
            Effect::Unsets
        }
        _ => Effect::Sets,
    };
    let mut effect = Effect::Nothing;
    op.mentions_mut(program, |mention| match mention {
        Mention::Writes(&mut Reg(index @ 0..), _) => effect = write(index as usize),
        Mention::Touches(Base::Local(LocalId(index)), touch) => match touch {
            Touch::Requires | Touch::Writes => effect = write(index as usize),
            Touch::CopiesInto | Touch::Unsets => effect = Effect::Unsets(index as usize),
            Touch::Reads | Touch::Addresses => {}
        },
        Mention::Reads(_) | Mention::Writes(..) | Mention::Touches(..) | Mention::JumpsTo(_) => {}
    });
    effect
}

/// For each line, whether the variable that it sets was surely set before it.
fn analyse(program: &Program, body: &mut Builder, effects: &[Effect]) -> Option<Vec<bool>> {
    let words = body.locals.len().div_ceil(64);
    let mut is_target = vec![false; effects.len()];
    body.jumps(program).into_iter().for_each(|(_, to)| is_target[to] = true);
    if is_target.iter().filter(|&&it| it).count() * words > LARGEST_ANALYSIS {
        return None;
    }
    let mut on_entry = vec![0u64; words];
    for (index, local) in body.locals.iter().enumerate() {
        on_entry[index / 64] |=
            u64::from(local.is_parameter || local.home == Home::Outer) << (index % 64);
    }
    for &LocalId(index) in &body.unset_parameters {
        on_entry[index as usize / 64] &= !(1 << (index % 64));
    }
    let mut known: Vec<Option<Vec<u64>>> = vec![None; effects.len()];
    known[0] = Some(on_entry);
    let mut already_set = vec![false; effects.len()];
    let mut pending = BTreeSet::from([0]);
    let mut work = 0;
    while let Some(start) = pending.pop_first() {
        let mut set = known[start].clone()?;
        for at in start..effects.len() {
            match effects[at] {
                Effect::Sets(index) => {
                    already_set[at] = set[index / 64] >> (index % 64) & 1 == 1;
                    set[index / 64] |= 1 << (index % 64);
                }
                Effect::Unsets(index) => set[index / 64] &= !(1 << (index % 64)),
                Effect::Nothing => {}
            }
            work += 1;
            let mut flow_to = |to: usize| {
                work += words;
                if intersect(&mut known[to], &set) {
                    pending.insert(to);
                }
            };
            let flow = body.lines[at].op.mentions_mut(program, |mention| {
                if let Mention::JumpsTo(label) = mention {
                    flow_to(body.labels[label.0 as usize] as usize);
                }
            });
            if !flow.reaches_next() {
                break;
            }
            if is_target[at + 1] {
                flow_to(at + 1);
                break;
            }
        }
        if work > MOST_WORK {
            return None;
        }
    }
    Some(already_set)
}

/// Returns whether that changed what is known.
fn intersect(known: &mut Option<Vec<u64>>, set: &[u64]) -> bool {
    let Some(known) = known else {
        *known = Some(set.to_vec());
        return true;
    };
    let changed = known.iter().zip(set).any(|(known, set)| known & !set != 0);
    known.iter_mut().zip(set).for_each(|(known, set)| *known &= set);
    changed
}
