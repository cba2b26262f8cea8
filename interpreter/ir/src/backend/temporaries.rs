//! When each temporary is alive, and which ones are computed straight into an argument's slot.

use crate::{Argument, Base, Builder, Flow, Mention, Op, Operand, Program, Reg, Scalar};

/// The lines of a temporary's first write and last read.
#[derive(Clone, Copy)]
pub(super) struct Life {
    pub scalar: Scalar,
    pub first: usize,
    pub last: usize,
    pub crosses_call: bool,
}

/// The index of a temporary, or `None` for a variable.
pub(super) fn index(reg: Reg) -> Option<usize> {
    usize::try_from(-reg.0 - 1).ok()
}

/// Makes every argument a temporary of its own, written after the last earlier call. Returns
/// those temporaries for each call, in order.
pub(super) fn place_arguments(program: &Program, body: &mut Builder) -> Vec<Vec<usize>> {
    let mut lives = lives(program, body);
    let size = |scalar: Scalar| scalar.size(program.layout.pointer_size);
    let mut count = body.temporaries;
    let mut calls = Vec::new();
    body.rewrite(|at, op, emit| {
        let Op::Call(mut call) = op else { return emit(op) };
        // A result that nothing reads is not stored, so the callee's leftovers stay as they were.
        call.dst.take_if(|&mut dst| {
            index(dst).and_then(|it| lives[it]).is_some_and(|life| life.first == life.last)
        });
        let mut placed = Vec::new();
        let parameters = &program.signature(call.signature).parameters;
        for (argument, &passed) in std::mem::take(&mut call.arguments).into_iter().zip(parameters) {
            if let (Argument::Scalar(Operand::Reg(reg)), Some(scalar)) =
                (&argument, passed.scalar())
                && let Some(temporary) = index(*reg)
                && lives[temporary]
                    .take_if(|life| {
                        life.last == at && !life.crosses_call && size(life.scalar) == size(scalar)
                    })
                    .is_some()
            {
                placed.push(temporary);
                continue;
            }
            placed.push(count as usize);
            count += 1;
            let dst = Reg(-(count as i32));
            let size = passed.size(program.layout.pointer_size);
            emit(match (argument, passed.scalar()) {
                (Argument::Scalar(src), Some(scalar)) => Op::Move { scalar, dst, src },
                (Argument::Scalar(src), None) => Op::Move { scalar: Scalar::U8, dst, src },
                (Argument::Bytes(from), _) => Op::Copy {
                    size,
                    to: Box::new(Base::Argument(dst).into()),
                    from: Box::new(from),
                },
            });
        }
        calls.push(placed);
        emit(Op::Call(call));
    });
    body.temporaries = count;
    calls
}

pub(super) fn lives(program: &Program, body: &mut Builder) -> Vec<Option<Life>> {
    let mut lives: Vec<Option<Life>> = vec![None; body.temporaries as usize];
    let mut calls = Vec::new();
    for (at, line) in body.lines.iter_mut().enumerate() {
        let flow = line.op.mentions_mut(program, |mention| {
            let (reg, written) = match mention {
                Mention::Reads(reg) => (reg, None),
                Mention::Writes(reg, scalar) => (reg, Some(scalar)),
                Mention::Touches(..) | Mention::JumpsTo(_) => return,
            };
            let Some(temporary) = index(*reg) else { return };
            let life = lives[temporary].get_or_insert(Life {
                scalar: Scalar::I64,
                first: at,
                last: at,
                crosses_call: false,
            });
            life.last = at;
            life.scalar = written.unwrap_or(life.scalar);
        });
        if flow == Flow::Calls {
            calls.push(at);
        }
    }
    // A value made before a loop and read inside it is needed until the loop's last turn.
    let mut loops: Vec<_> = (body.jumps(program).into_iter())
        .filter_map(|(from, to)| (to <= from).then_some((to, from)))
        .collect();
    loops.sort_unstable();
    for life in lives.iter_mut().flatten() {
        let later = loops.partition_point(|&(head, _)| head <= life.first);
        for &(head, end) in &loops[later..] {
            if head > life.last {
                break;
            }
            life.last = life.last.max(end);
        }
        let next_call = calls.partition_point(|&call| call <= life.first);
        life.crosses_call = calls.get(next_call).is_some_and(|&call| call < life.last);
    }
    lives
}
