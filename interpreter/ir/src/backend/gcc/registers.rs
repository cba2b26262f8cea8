//! An estimate of how many registers gcc 12 saves in a function, which moves all its variables.
//! Frames are rounded to two registers, so it need not be exact.

use super::{is_length, is_literal_in_registers};
use crate::backend::graph::Graph;
use crate::backend::temporaries::Life;
use crate::{Base, Builder, Home, Local, Op, Place, Program, Scalar, Shape};

/// `rbx`, and `r12` to `r15`.
const ALL: u32 = 5;

pub(super) fn saved_registers(
    program: &Program,
    body: &Builder,
    graph: Option<&Graph>,
    lives: &[Option<Life>],
) -> u32 {
    let waiting = graph.map_or(0, |graph| most_waiting(body, graph, lives));
    let kept = waiting + for_literals(program, body);
    kept.max(for_types(program, body)).max(for_copies(body)).min(ALL)
}

fn is_call(body: &Builder, line: usize) -> bool {
    match &body.lines[line].op {
        Op::Native { native, .. } => !body.operators.contains(native),
        op => matches!(op, Op::Call(_)),
    }
}

/// The most integers and pointers that wait for one call.
fn most_waiting(body: &Builder, graph: &Graph, lives: &[Option<Life>]) -> u32 {
    let mut waiting = vec![0i32; body.lines.len()];
    for (temporary, life) in lives.iter().enumerate() {
        let Some(life) = life else { continue };
        let weight = match (&body.lines[life.first].op, life.scalar) {
            // A constant is made again, and a real number waits in memory.
            (Op::AddressOf { place, .. }, _) if !is_computed(place) => continue,
            (Op::Function { .. }, _) | (_, Scalar::F32 | Scalar::F64) => continue,
            // So does a `long double`, of which this is the exponent and another the digits.
            (_, Scalar::U16) => -1,
            _ => 1,
        };
        let calls = graph.lines_outlasted(temporary).into_iter().filter(|&it| is_call(body, it));
        calls.for_each(|call| waiting[call] += weight);
    }
    waiting.into_iter().fold(0, i32::max) as u32
}

/// A small compound literal that is an argument is built a member at a time, in registers that are
/// therefore in use from the function's start.
fn for_literals(program: &Program, body: &Builder) -> u32 {
    let after_a_call = (0..body.lines.len()).skip_while(|&line| !is_call(body, line));
    let is_argument = |base| match base {
        Base::Local(packed) => body.storage.contains(&(packed.0 as usize)),
        base => matches!(base, Base::Argument(_)),
    };
    let registers = |line: usize| match &body.lines[line].op {
        Op::Copy { size, to, from } => match (to.base, from.base) {
            (to, Base::Local(id))
                if is_argument(to)
                    && is_literal_in_registers(program, &body.locals[id.0 as usize]) =>
            {
                size / 8
            }
            _ => 0,
        },
        _ => 0,
    };
    after_a_call.map(registers).sum()
}

/// 128-bit arithmetic takes them all, and gcc uses it for the size of a variable-length matrix too.
fn for_types(program: &Program, body: &Builder) -> u32 {
    let lengths = body.locals.iter().filter(|local| is_length(program, local)).count();
    let has_matrix = lengths > 1 && body.locals.iter().any(|local| local.home == Home::Pushed);
    let is_wide = |local: &Local| {
        let is_variable = local.name.is_some() && !local.is_parameter;
        is_variable && matches!(program.ty(local.ty).shape, Shape::Integer128 { .. })
    };
    if has_matrix || body.locals.iter().any(is_wide) { ALL } else { u32::from(lengths > 0) }
}

/// A struct is copied through a pair of registers, of which one is `rbx` while `rax` holds an address.
fn for_copies(body: &Builder) -> u32 {
    let needs_one = |op: &Op| match op {
        Op::Copy { size: size @ 17..=256, to, from } => {
            is_computed(from) || (is_computed(to) && *size >= 32)
        }
        _ => false,
    };
    body.lines.iter().any(|line| needs_one(&line.op)).into()
}

fn is_computed(place: &Place) -> bool {
    !place.indices.is_empty() || matches!(place.base, Base::Pointer(_))
}
