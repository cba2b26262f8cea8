//! Dynamically typed values: arithmetic, comparisons, records, arrays, cells and closures.

use stackbook_ir::{Binary, Comparison, Name, Tag, TypeId, Value};

use super::places::{allowed, constant_of, write};
use super::raw::Core;
use super::translate::LARGEST_FREE;
use super::typed::follow;
use crate::memory::Access;
use crate::{BlockKind, Segment};

const INTEGER: u8 = Tag::Integer as u8;
const FLOAT: u8 = Tag::Float as u8;

#[inline(always)]
fn give(m: &mut Core<'_>, value: Value) -> Option<()> {
    m.set(m.now().dst, 8, value);
    m.next()
}

/// The operands, if both are integers. A constant always is.
#[inline(always)]
fn integers(m: &Core<'_>, constant: bool) -> Option<(i64, i64)> {
    let now = m.now();
    if m.tag(now.a) == INTEGER && (constant || m.tag(now.b) == INTEGER) {
        return Some((
            m.bits(now.a, 8) as i64,
            if constant { now.k } else { m.bits(now.b, 8) } as i64,
        ));
    }
    None
}

#[inline(always)]
fn operands(m: &Core<'_>, constant: bool) -> (Value, Value) {
    (
        m.get(m.now().a, 8),
        if constant { Value::integer(m.now().k as i64) } else { m.get(m.now().b, 8) },
    )
}

/// A float, or an integer that a float holds exactly.
#[inline(always)]
fn number(value: Value) -> Option<f64> {
    match (value.state >> 56) as u8 {
        FLOAT => Some(f64::from_bits(value.bits)),
        INTEGER if (value.bits as i64).unsigned_abs() < 1 << 53 => Some(value.bits as i64 as f64),
        _ => None,
    }
}

#[inline(always)]
pub(super) fn arithmetic(m: &mut Core<'_>, op: Binary, constant: bool) -> Option<()> {
    if let Some((a, b)) = integers(m, constant) {
        let result = match op {
            Binary::Add => a.checked_add(b),
            Binary::Subtract => a.checked_sub(b),
            Binary::Multiply => a.checked_mul(b),
            Binary::Divide => a.checked_div(b),
            _ => a.checked_rem(b),
        };
        return give(m, Value::integer(result?));
    }
    let now = m.now();
    if !constant
        && matches!(op, Binary::Add | Binary::Subtract | Binary::Multiply)
        && m.tag(now.a) == FLOAT
        && m.tag(now.b) == FLOAT
    {
        let [a, b] = [now.a, now.b].map(|slot| f64::from_bits(m.bits(slot, 8)));
        return give(m, Value::float(op.on_floats(a, b)));
    }
    m.patiently()?;
    let (a, b) = operands(m, constant);
    // A constant may have changed sides, which matters to strings.
    if op == Binary::Add && !constant && (a.tag() == Tag::Text || b.tag() == Tag::Text) {
        if b.is_short_text()
            && a.tag() == Tag::Text
            && let Some(joined) = m.with_machine(
                #[inline(always)]
                |machine| machine.memory.append_short(a, b),
            )
        {
            return give(m, joined);
        }
        let joined = m.delegate(|machine, program| machine.join(program, a, b))?;
        m.set(now.dst, 8, joined);
        return m.carry_on();
    }
    let (a, b) = (number(a)?, number(b)?);
    (b != 0.0 || !matches!(op, Binary::Divide | Binary::Remainder)).then_some(())?;
    give(m, Value::float(op.on_floats(a, b)))
}

#[inline(always)]
pub(super) fn negate(m: &mut Core<'_>) -> Option<()> {
    let bits = m.bits(m.now().a, 8);
    match m.tag(m.now().a) {
        INTEGER => give(m, Value::integer((bits as i64).checked_neg()?)),
        FLOAT => give(m, Value::float(-f64::from_bits(bits))),
        _ => None,
    }
}

#[inline(always)]
fn boolean(m: &Core<'_>) -> Option<bool> {
    (m.tag(m.now().a) == Tag::Boolean as u8).then(|| m.bits(m.now().a, 8) != 0)
}

#[inline(always)]
pub(super) fn not(m: &mut Core<'_>) -> Option<()> {
    give(m, Value::boolean(!boolean(m)?))
}

#[inline(always)]
pub(super) fn test(m: &mut Core<'_>) -> Option<()> {
    follow(m, boolean(m)?)
}

/// `holds` is `comparison` for integers, or its opposite if `x` is 1.
#[inline(always)]
pub(super) fn branch(
    m: &mut Core<'_>,
    constant: bool,
    holds: impl Fn(i64, i64) -> bool,
) -> Option<()> {
    match integers(m, constant) {
        Some((a, b)) => follow(m, holds(a, b)),
        None => {
            m.patiently()?;
            let (a, b) = operands(m, constant);
            follow(m, compare_others(m, m.now().comparison, a, b)? != (m.now().x == 1))
        }
    }
}

#[inline(always)]
pub(super) fn compare(m: &mut Core<'_>) -> Option<()> {
    let comparison = m.now().comparison;
    let (a, b) = operands(m, false);
    let holds = match integers(m, false) {
        Some((a, b)) => comparison.holds(Some(a.cmp(&b))),
        None => compare_others(m, comparison, a, b)?,
    };
    give(m, Value::boolean(holds))
}

#[inline(always)]
fn compare_others(m: &Core<'_>, comparison: Comparison, a: Value, b: Value) -> Option<bool> {
    if let (Some(a), Some(b)) = (number(a), number(b)) {
        return Some(comparison.holds(a.partial_cmp(&b)));
    }
    if a.is_short_text() && b.is_short_text() {
        // The bytes from first to last, and then the length.
        return Some(comparison.holds(Some(a.bits.swap_bytes().cmp(&b.bits.swap_bytes()))));
    }
    if a.tag() == Tag::Text
        && b.tag() == Tag::Text
        && a.text_size().min(b.text_size()) <= LARGEST_FREE as usize
    {
        let memory = &m.machine().memory;
        return Some(comparison.holds(Some(memory.text(a)[..].cmp(&memory.text(b)))));
    }
    let is_equal = match (a.tag(), b.tag()) {
        _ if !matches!(comparison, Comparison::Equal | Comparison::NotEqual) => return None,
        (Tag::Text, Tag::Text) | (Tag::Integer | Tag::Float, Tag::Integer | Tag::Float) => {
            return None;
        }
        (Tag::Unit | Tag::Empty, Tag::Unit | Tag::Empty) => true,
        _ => a == b,
    };
    Some(is_equal == (comparison == Comparison::Equal))
}

/// Equality with a constant that only identical values equal. `x` is a second tag that will do.
#[inline(always)]
pub(super) fn is(m: &mut Core<'_>) -> Option<()> {
    let value = m.get(m.now().a, 8);
    follow(m, value == constant_of(m) || u32::from(m.tag(m.now().a)) == m.now().x)
}

/// The block of the value in `a`, if that has this tag.
#[inline(always)]
fn block_of<'a>(m: &'a Core<'_>, tag: Tag) -> Option<&'a crate::Block> {
    (m.tag(m.now().a) == tag as u8).then_some(())?;
    m.machine().memory.blocks.table.get(m.get(m.now().a, 4).table_index())
}

#[inline(always)]
pub(super) fn length(m: &mut Core<'_>) -> Option<()> {
    let value = m.get(m.now().a, 8);
    let length = match block_of(m, Tag::Array) {
        Some(block) => block.live.then_some(block.size as usize / 8)?,
        None => (value.tag() == Tag::Text && value.is_ascii_text()).then(|| value.text_size())?,
    };
    give(m, Value::integer(length as i64))
}

/// The static at `y`.
#[inline(always)]
pub(super) fn defined_global(m: &Core<'_>) -> Option<(Segment, u32)> {
    let address = m.now().y;
    (m.machine().memory.statics.value(address, 8)?.state != Value::UNDEFINED.state)
        .then_some((Segment::Static, address))
}

/// Field `x` of the record in `a`.
#[inline(always)]
pub(super) fn field(m: &Core<'_>) -> Option<(Segment, u32)> {
    let now = m.now();
    let block = block_of(m, Tag::Record).filter(|block| block.live)?;
    let (ty, mut offset) = now.seen.get();
    if ty != block.ty.0 {
        m.patiently()?;
        offset = m.machine().fields.get(block.ty, Name(now.x))?;
        now.seen.set((block.ty.0, offset));
    }
    Some((Segment::Heap, (m.bits(now.a, 8) as u32).wrapping_add(offset)))
}

/// Element `b` of the array in `a`.
#[inline(always)]
pub(super) fn element(m: &Core<'_>, constant: bool) -> Option<(Segment, u32)> {
    let (array, index) = operands(m, constant);
    let block = block_of(m, Tag::Array)?;
    ((constant || m.tag(m.now().b) == INTEGER) && index.bits < u64::from(block.open / 8))
        .then_some(())?;
    Some((Segment::Heap, (array.bits as u32).wrapping_add(index.bits as u32 * 8)))
}

#[inline(always)]
pub(super) fn referent(m: &Core<'_>, access: Access) -> Option<(Segment, u32)> {
    let pointer = m.get(m.now().a, 8);
    (m.tag(m.now().a) == Tag::Pointer as u8).then_some(())?;
    let address = allowed(m, pointer, 8, access)?;
    if Segment::of(address) == Segment::Heap {
        return Some((Segment::Heap, address));
    }
    m.patiently().map(|()| (Segment::of(address), address))
}

#[inline(always)]
pub(super) fn get(
    m: &mut Core<'_>,
    place: impl Fn(&Core<'_>) -> Option<(Segment, u32)>,
) -> Option<()> {
    let (segment, address) = place(m)?;
    let value = m.machine().memory.planes_of(segment).value(address, 8)?;
    give(m, value.is_tagged().then_some(value)?)
}

#[inline(always)]
pub(super) fn get_element(m: &mut Core<'_>, constant: bool) -> Option<()> {
    if m.patiently().is_none() || m.tag(m.now().a) != Tag::Text as u8 {
        return get(m, |m| element(m, constant));
    }
    let (text, index) = operands(m, constant);
    let is_integer = constant || m.tag(m.now().b) == INTEGER;
    (is_integer && text.is_ascii_text() && index.bits < text.text_size() as u64).then_some(())?;
    let byte = if text.is_short_text() {
        text.bits >> (8 * index.bits)
    } else {
        let address = (text.bits as u32).wrapping_add(index.bits as u32);
        m.machine().memory.planes_of(Segment::of(address)).value(address, 1)?.bits
    };
    give(m, Value::short_text(&[byte as u8])?)
}

/// Stores slot `dst`.
#[inline(always)]
pub(super) fn set(
    m: &mut Core<'_>,
    place: impl Fn(&Core<'_>) -> Option<(Segment, u32)>,
) -> Option<()> {
    let (segment, address) = place(m)?;
    write(m, segment, address, 8, m.get(m.now().dst, 8))?;
    m.next()
}

/// An object of `x` bytes and type `y`, made by the instruction `z`, that starts with `a` and `b`.
/// A closure's code address is `k`.
#[inline(always)]
pub(super) fn new(m: &mut Core<'_>, tag: Tag) -> Option<()> {
    let now = m.now();
    (!m.machine().is_collection_due() && !m.machine().is_recycling_due()).then_some(())?;
    let kind = match tag {
        Tag::Record => BlockKind::Record,
        Tag::Array => BlockKind::Array,
        Tag::Pointer => BlockKind::Cell,
        _ => BlockKind::Closure,
    };
    let values = [m.get(now.a, 8), m.get(now.b, 8)];
    let (id, start) = m.with_machine(
        #[inline(always)]
        |machine| {
            let (id, start) = machine.memory.allocate(
                kind,
                TypeId(now.y),
                now.x.into(),
                now.z,
                machine.settings.heap_limit,
            )?;
            machine.memory.heap.write_pair(start, values);
            Some((id, start))
        },
    )?;
    give(m, Value::tagged(tag, if tag == Tag::Procedure { now.k } else { start.into() }).within(id))
}

/// Puts `a` and `b` at offset `x` in the new object in `dst`.
#[inline(always)]
pub(super) fn initialize(m: &mut Core<'_>) -> Option<()> {
    let now = m.now();
    let (start, values) = (start_of(m, m.get(now.dst, 8)), [m.get(now.a, 8), m.get(now.b, 8)]);
    m.with_machine(|machine| machine.memory.heap.write_pair(start + now.x, values));
    m.next()
}

#[inline(always)]
fn start_of(m: &Core<'_>, object: Value) -> u32 {
    m.machine().memory.blocks.table.get(object.table_index()).map_or(0, |block| block.start)
}

/// The procedure in the static at `z`.
#[inline(always)]
pub(super) fn call_pointer(m: &mut Core<'_>) -> Option<()> {
    let (program, address) = (m.program(), m.bits(m.now().dst, 8));
    if program.has_links {
        m.patiently()?;
        if let Some(link) = program.link_at(address) {
            return call(m, m.machine().memory.statics.value(program.static_(link).address, 8)?);
        }
    }
    m.call(address)
}

#[inline(always)]
pub(super) fn call_static(m: &mut Core<'_>) -> Option<()> {
    call(m, m.machine().memory.statics.value(m.now().z, 8)?)
}

#[inline(always)]
pub(super) fn call(m: &mut Core<'_>, procedure: Value) -> Option<()> {
    ((procedure.state >> 56) as u8 == Tag::Procedure as u8).then_some(())?;
    m.with_machine(|machine| machine.registers.carried.state = procedure.state);
    m.call(procedure.bits)
}

/// The pointer at offset `x` in the closure that was just called.
#[inline(always)]
pub(super) fn capture(m: &mut Core<'_>) -> Option<()> {
    let start = start_of(m, m.machine().registers.carried);
    give(m, m.machine().memory.heap.value(start + m.now().x, 8)?)
}
