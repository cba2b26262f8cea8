//! Statically typed arithmetic and branches: `dst = a op b`.

use stackbook_ir::{Binary, PLAIN, Value};

use super::instruction::Slot;
use super::raw::Core;

/// A Rust type that stands for a scalar.
pub(super) trait Number: Copy + PartialOrd {
    fn from_word(bits: u64) -> Self;
    fn to_word(self) -> u64;
}

macro_rules! numbers {
    ($($number:ty: $from:expr, $to:expr;)*) => {$(
        impl Number for $number {
            #[inline(always)]
            fn from_word(bits: u64) -> Self {
                $from(bits)
            }

            #[inline(always)]
            fn to_word(self) -> u64 {
                $to(self)
            }
        }
    )*};
    ($($integer:ty)*) => {
        numbers!($($integer: |bits| bits as $integer, |number| number as u64;)*);
    };
}

numbers!(i8 u8 i16 u16 i32 u32 i64 u64);
numbers! {
    f32: |bits| f32::from_bits(bits as u32), |number: f32| u64::from(number.to_bits());
    f64: f64::from_bits, f64::to_bits;
}

#[inline(always)]
fn read<N: Number>(m: &Core<'_>, slot: Slot) -> N {
    N::from_word(m.bits(slot, size_of::<N>()))
}

#[inline(always)]
fn operands<N: Number>(m: &Core<'_>, constant: bool) -> (N, N) {
    let now = m.now();
    (read(m, now.a), if constant { N::from_word(now.k) } else { read(m, now.b) })
}

#[inline(always)]
fn give<N: Number>(m: &mut Core<'_>, result: N) -> Option<()> {
    m.set(m.now().dst, size_of::<N>(), Value::plain(result.to_word()));
    m.next()
}

/// Gives up on operands that hold an address, whose block the general path carries along. In four
/// bytes that is possible only in some layouts, so only a wary instruction looks.
#[inline(always)]
pub(super) fn plain<'a, 'b>(
    m: &'a mut Core<'b>,
    size: usize,
    constant: bool,
) -> Option<&'a mut Core<'b>> {
    let is_plain = |slot| m.get(slot, 4).state == PLAIN;
    (size < 8 && !m.is_wary() || is_plain(m.now().a) && (constant || is_plain(m.now().b)))
        .then_some(m)
}

/// As [`plain`], for a subtraction: two addresses in one object have a plain difference.
#[inline(always)]
pub(super) fn alike<'a, 'b>(m: &'a mut Core<'b>, size: usize) -> Option<&'a mut Core<'b>> {
    let [a, b] = [m.now().a, m.now().b].map(|slot| m.get(slot, 4));
    if (size == 8 || m.is_wary()) && a.state != b.state {
        m.patiently()?;
        let memory = &m.machine().memory;
        (memory.owner(a)?.0 == memory.owner(b)?.0).then_some(())?;
    }
    Some(m)
}

/// A bad count wraps, once the general path has warned of it.
#[inline(always)]
pub(super) fn shift<N: Number>(
    m: &mut Core<'_>,
    constant: bool,
    op: impl Fn(N, u32) -> N,
) -> Option<()> {
    let (a, count) = operands::<N>(m, constant);
    if count.to_word() >= 8 * size_of::<N>() as u64 {
        has_warned(m)?;
    }
    give(m, op(a, count.to_word() as u32))
}

/// `N` is unsigned, and `flag` says that the operand is not.
#[inline(always)]
pub(super) fn shift_left<N: Number>(m: &mut Core<'_>, constant: bool) -> Option<()> {
    let ((a, count), width) = (operands::<N>(m, constant), 8 * size_of::<N>() as u32);
    let (a, count) = (a.to_word(), count.to_word() as u32 % width);
    if m.now().flag && N::from_word(a << count).to_word() >> count != a {
        m.patiently()?;
        let signed = (i128::from(a) << (128 - width)) >> (128 - width);
        if Binary::ShiftLeft.overflows(signed << count, width) {
            has_warned(m)?;
        }
    }
    shift(m, constant, |a: N, count| N::from_word(a.to_word() << (count % width)))
}

#[inline(always)]
fn has_warned(m: &Core<'_>) -> Option<()> {
    m.patiently()?;
    m.machine().has_warned_at(m.resume().pc).then_some(())
}

#[inline(always)]
pub(super) fn total<N: Number>(
    m: &mut Core<'_>,
    constant: bool,
    op: impl Fn(N, N) -> N,
) -> Option<()> {
    partial(m, constant, |a, b| Some(op(a, b)))
}

#[inline(always)]
pub(super) fn partial<N: Number>(
    m: &mut Core<'_>,
    constant: bool,
    op: impl Fn(N, N) -> Option<N>,
) -> Option<()> {
    let (a, b) = operands(m, constant);
    give(m, op(a, b)?)
}

/// An overflow wraps, once the general path has warned of it.
#[inline(always)]
pub(super) fn signed<N: Number>(
    m: &mut Core<'_>,
    constant: bool,
    op: impl Fn(N, N) -> (N, bool),
) -> Option<()> {
    let (a, b) = operands(m, constant);
    let (result, overflowed) = op(a, b);
    if overflowed {
        has_warned(m)?;
    }
    give(m, result)
}

#[inline(always)]
pub(super) fn convert<A: Number, B: Number>(m: &mut Core<'_>, op: impl Fn(A) -> B) -> Option<()> {
    let m = plain(m, 4, true)?;
    give(m, op(read(m, m.now().a)))
}

/// Gives up on a byte above `k`, which is 1 for a boolean.
#[inline(always)]
pub(super) fn widen_byte<N: Number + From<u8>>(m: &mut Core<'_>) -> Option<()> {
    let byte: u8 = read(m, m.now().a);
    (byte <= m.now().k as u8).then_some(())?;
    give(m, N::from(byte))
}

#[inline(always)]
pub(super) fn truncate(m: &mut Core<'_>) -> Option<()> {
    let value: f64 = read(m, m.now().a);
    (value.abs() < f64::from(i32::MAX)).then_some(())?;
    give(m, value as i32)
}

#[inline(always)]
pub(super) fn branch<N: Number>(
    m: &mut Core<'_>,
    constant: bool,
    holds: impl Fn(N, N) -> bool,
) -> Option<()> {
    let (a, b) = operands(m, constant);
    follow(m, holds(a, b))
}

#[inline(always)]
pub(super) fn branch_ordered<N: Number>(m: &mut Core<'_>) -> Option<()> {
    let comparison = m.now().comparison;
    branch(m, false, |a: N, b| comparison.holds(a.partial_cmp(&b)))
}

#[inline(always)]
pub(super) fn compare<N: Number>(m: &mut Core<'_>) -> Option<()> {
    let (a, b) = operands::<N>(m, false);
    give(m, u32::from(m.now().comparison.holds(a.partial_cmp(&b))))
}

/// A jump for each value from `k` upwards follows, and then one for all other values.
#[inline(always)]
pub(super) fn switch<N: Number>(m: &mut Core<'_>) -> Option<()> {
    let (value, lowest) = operands::<N>(m, true);
    m.skip(value.to_word().wrapping_sub(lowest.to_word()).saturating_add(1));
    m.jump()
}

/// Jumps if the outcome is the instruction's `flag`.
#[inline(always)]
pub(super) fn follow(m: &mut Core<'_>, outcome: bool) -> Option<()> {
    if outcome == m.now().flag { m.jump() } else { m.next() }
}
