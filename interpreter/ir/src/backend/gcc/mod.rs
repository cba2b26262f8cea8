//! What `gcc -O0` puts between FP and a function's parameters.
//!
//! First come the registers that it saves. Then each scalar whose address is never taken, by the
//! age of its first SSA name. Every other variable follows, block by block.

mod registers;

use std::cmp::Reverse;

use self::registers::saved_registers;
use super::graph::Graph;
use super::temporaries::Life;
use crate::{Base, Builder, Home, Local, Op, Operand, Passed, Program, Scalar, Shape};

/// Past this many variables and temporaries times instructions, no value is followed.
const MOST_WORK: usize = 1 << 22;
/// gcc places an inner block's variables of this size last.
const LARGE: u32 = 32;
/// Where a function with `...` stores all the argument registers.
const REGISTER_SAVE_AREA: u32 = 176;

pub(super) enum Item {
    Local(usize),
    /// The size and alignment of something that only gcc's code needs.
    Room(u32, u32),
}

/// What lies from FP downwards, and how many saved registers that starts with.
pub(super) fn frame(
    program: &Program,
    body: &mut Builder,
    lives: &[Option<Life>],
) -> (Vec<Item>, u32) {
    let graph = Graph::of(program, body);
    let is_variable =
        |&index: &usize| !body.locals[index].is_parameter && !body.storage.contains(&index);
    let is_value = |&index: &usize| {
        let local = &body.locals[index];
        let is_scalar = !is_aggregate(program, local);
        local.home == Home::Pushed
            || (is_scalar && !local.address_taken && !body.in_memory.contains(&index))
    };
    let (mut values, mut objects): (Vec<_>, Vec<_>) =
        (0..body.locals.len()).filter(is_variable).partition(is_value);

    let is_small = (values.len() + body.lines.len() / 16) * body.lines.len() <= MOST_WORK;
    let ranks = graph.ranks();
    let first_mention =
        |index: usize| graph.variables[index].iter().filter_map(|&(line, _)| ranks[line]).min();
    values.retain(|&index| {
        let local = &body.locals[index];
        first_mention(index).is_some() && (local.name.is_some() || is_length(program, local))
    });
    // The names for merged values are made before any other.
    values.sort_by_cached_key(|&it| first_mention(it).filter(|_| !(is_small && graph.merges(it))));

    let is_table = constant_tables(program, body);
    objects.retain(|&it| !(is_table[it] || is_literal_in_registers(program, &body.locals[it])));
    objects.sort_by_key(|&index| {
        let (scope, size) = (body.declaring_scopes[index], program.ty(body.locals[index].ty).size);
        ((scope != 0 && size >= LARGE).then_some(Reverse(size)), scope)
    });

    let registers = saved_registers(program, body, is_small.then_some(&graph), lives);
    let mut items = vec![Item::Room(8 * registers, 16)];
    items.extend(body.is_variadic.then_some(Item::Room(REGISTER_SAVE_AREA, 16)));
    items.extend(values.into_iter().map(Item::Local));
    items.extend(room_for_result(program, body));
    // The structs that calls return in the middle of an expression. gcc needs no room for arguments.
    let results = (0..body.locals.len()).filter(|index| {
        let ty = program.ty(body.locals[*index].ty);
        let is_result = body.storage.contains(index)
            && is_record(&ty.shape)
            && ty.name != crate::Type::EXTRA_ARGUMENTS;
        is_result && !fits_registers(ty.size)
    });
    items.extend(results.map(Item::Local));
    items.extend(objects.into_iter().map(Item::Local));
    (items, registers)
}

/// An array or struct that vector instructions could move is aligned for them, unless it is a
/// `va_list`.
pub(super) fn alignment(ty: &crate::Type) -> u32 {
    if ty.size >= 16 && ty.name != "va_list" { 16 } else { ty.align }
}

/// A struct that is returned in registers, but is not the size of any, is first put together here.
fn room_for_result(program: &Program, body: &Builder) -> Option<Item> {
    let first = program.signature(body.signature?).parameters.first();
    let ty = program.ty(body.result_type?);
    (first == Some(&Passed::Unseen) && !fits_registers(ty.size))
        .then_some(Item::Room(ty.size, ty.align))
}

/// For each local, whether gcc makes it `static`: a `const` array or struct of constants, whose
/// address nothing needs.
fn constant_tables(program: &Program, body: &Builder) -> Vec<bool> {
    let may_be = |it: &Local| it.is_constant && !it.address_taken && is_aggregate(program, it);
    let mut is_table: Vec<_> = body.locals.iter().map(may_be).collect();
    let is_computed = |value: &Operand| matches!(value, Operand::Reg(_));
    for line in &body.lines {
        let place = match &line.op {
            Op::Store { place, src, .. } if is_computed(src) => place,
            Op::Load { place, .. } if place.indices.iter().any(|it| is_computed(&it.value)) => {
                place
            }
            Op::Copy { to, .. } => to,
            _ => continue,
        };
        if let Base::Local(local) = place.base {
            is_table[local.0 as usize] = false;
        }
    }
    is_table
}

/// A struct's members are described only once its unit has been compiled.
fn is_record(shape: &Shape) -> bool {
    matches!(shape, Shape::Struct(_) | Shape::Union(_) | Shape::Opaque)
}

fn is_aggregate(program: &Program, local: &Local) -> bool {
    let shape = &program.ty(local.ty).shape;
    is_record(shape) || matches!(shape, Shape::Array { .. })
}

fn fits_registers(size: u32) -> bool {
    size.is_power_of_two() && size <= 16
}

/// Whether it is a compound literal that needs no memory.
fn is_literal_in_registers(program: &Program, local: &Local) -> bool {
    let is_small = is_aggregate(program, local) && fits_registers(program.ty(local.ty).size);
    is_small && local.name.is_none() && !local.address_taken
}

/// Whether it holds a length of a variable-length array.
fn is_length(program: &Program, local: &Local) -> bool {
    local.name.is_none() && program.ty(local.ty).shape == Shape::Number(Scalar::U64)
}
