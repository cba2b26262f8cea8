//! Arithmetic, simplified by the bounds of its operands. A guard is a test that this could not
//! decide, and passing it narrows those bounds.

use crate::function::Expression;
use crate::{Binary, Builder, Type, Unary, Val};

/// The least and the most that an integer can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub low: i64,
    pub high: i64,
}

impl Bounds {
    pub const ANY: Bounds = Bounds { low: i64::MIN, high: i64::MAX };

    pub fn exactly(value: i64) -> Bounds {
        Bounds { low: value, high: value }
    }

    pub fn of_size(size: u8, is_signed: bool) -> Bounds {
        match (size, is_signed) {
            (8, _) => Bounds::ANY,
            (_, true) => Bounds { low: -1 << (8 * size - 1), high: (1 << (8 * size - 1)) - 1 },
            (_, false) => Bounds { low: 0, high: (1 << (8 * size)) - 1 },
        }
    }

    pub fn only(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, other: Bounds) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub fn hull(self, other: Bounds) -> Bounds {
        Bounds { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// For an operation whose extremes are at the corners. `None` if it may overflow.
    fn corners(self, other: Bounds, op: fn(i64, i64) -> Option<i64>) -> Option<Bounds> {
        let corner = |a, b| op(a, b).map(Bounds::exactly);
        let lower = corner(self.low, other.low)?.hull(corner(self.low, other.high)?);
        Some(lower.hull(corner(self.high, other.low)?).hull(corner(self.high, other.high)?))
    }
}

fn is_power(constant: i64) -> bool {
    constant > 0 && constant.count_ones() == 1
}

fn truth(always: bool, never: bool) -> Bounds {
    Bounds { low: always.into(), high: (always || !never).into() }
}

fn bounds_of(op: Binary, a: Bounds, b: Bounds) -> Option<Bounds> {
    use Binary::*;
    if let Some(exact) = a.only().zip(b.only()).and_then(|(a, b)| evaluate(op, a, b)) {
        return Some(Bounds::exactly(exact));
    }
    let up_to = |high| Some(Bounds { low: 0, high });
    let (are_natural, count) =
        (a.low >= 0 && b.low >= 0, b.only().filter(|it| (0..64).contains(it)));
    let are_apart = a.high < b.low || b.high < a.low;
    let may_overflow = |op| Some(truth(false, bounds_of(op, a, b).is_some()));
    match op {
        Add => a.corners(b, i64::checked_add),
        Subtract => a.corners(b, i64::checked_sub),
        Multiply => a.corners(b, i64::checked_mul),
        Divide if b.low > 0 => a.corners(b, i64::checked_div),
        DivideUnsigned if a.low >= 0 => up_to(a.high),
        Remainder if b.low > 0 => Some(Bounds { low: 1 - b.high, high: b.high - 1 }),
        RemainderUnsigned if b.low >= 0 && b.high > 0 => up_to(b.high - 1),
        And if are_natural => up_to(a.high.min(b.high)),
        And if b.low >= 0 => up_to(b.high),
        And if a.low >= 0 => up_to(a.high),
        Or | Xor if are_natural => up_to(i64::MAX >> ((a.high | b.high).leading_zeros() - 1)),
        And | Or | Xor => Some(Bounds::of_size(4, true)).filter(|it| it.contains(a.hull(b))),
        ShiftLeft => {
            a.corners(Bounds::exactly(1 << count.filter(|&it| it < 63)?), i64::checked_mul)
        }
        ShiftRight => Some(match count {
            Some(count) => Bounds { low: a.low >> count, high: a.high >> count },
            None => a.hull(Bounds { low: -i64::from(a.low < 0), high: 0 }),
        }),
        ShiftRightUnsigned if a.low >= 0 => up_to(a.high >> count.unwrap_or(0)),
        ShiftRightUnsigned => up_to((u64::MAX >> count.filter(|&it| it > 0)?) as i64),
        Equal => Some(truth(false, are_apart)),
        NotEqual => Some(truth(are_apart, false)),
        Less => Some(truth(a.high < b.low, a.low >= b.high)),
        LessOrEqual => Some(truth(a.high <= b.low, a.low > b.high)),
        Below if are_natural => bounds_of(Less, a, b),
        BelowOrEqual if are_natural => bounds_of(LessOrEqual, a, b),
        Below | BelowOrEqual => Some(truth(false, false)),
        AddOverflows => may_overflow(Add),
        SubtractOverflows => may_overflow(Subtract),
        MultiplyOverflows => may_overflow(Multiply),
        Divide | DivideUnsigned | Remainder | RemainderUnsigned | RotateRight => None,
    }
}

fn evaluate(op: Binary, a: i64, b: i64) -> Option<i64> {
    let (unsigned_a, unsigned_b) = (a as u64, b as u64);
    Some(match op {
        Binary::Add => a.wrapping_add(b),
        Binary::Subtract => a.wrapping_sub(b),
        Binary::Multiply => a.wrapping_mul(b),
        Binary::Divide => a.checked_div(b)?,
        Binary::DivideUnsigned => unsigned_a.checked_div(unsigned_b)? as i64,
        Binary::Remainder => a.checked_rem(b)?,
        Binary::RemainderUnsigned => unsigned_a.checked_rem(unsigned_b)? as i64,
        Binary::And => a & b,
        Binary::Or => a | b,
        Binary::Xor => a ^ b,
        Binary::ShiftLeft => a.wrapping_shl(b as u32),
        Binary::ShiftRight => a.wrapping_shr(b as u32),
        Binary::ShiftRightUnsigned => unsigned_a.wrapping_shr(b as u32) as i64,
        Binary::RotateRight => a.rotate_right(b as u32),
        Binary::Equal => (a == b).into(),
        Binary::NotEqual => (a != b).into(),
        Binary::Less => (a < b).into(),
        Binary::LessOrEqual => (a <= b).into(),
        Binary::Below => (unsigned_a < unsigned_b).into(),
        Binary::BelowOrEqual => (unsigned_a <= unsigned_b).into(),
        Binary::AddOverflows => a.checked_add(b).is_none().into(),
        Binary::SubtractOverflows => a.checked_sub(b).is_none().into(),
        Binary::MultiplyOverflows => a.checked_mul(b).is_none().into(),
    })
}

impl Builder {
    pub fn binary(&mut self, op: Binary, a: Val, b: Val) -> Val {
        use Binary::*;
        let ty = self.type_of(a);
        assert_eq!(ty, self.type_of(b), "the operands of {op:?}");
        if ty != Type::Integer {
            let (ty, bounds) =
                if op.is_test() { (Type::Integer, truth(false, false)) } else { (ty, Bounds::ANY) };
            return self.compute(Expression::Binary(op, a, b), ty, bounds);
        }
        let (a, b) = (self.simplest(a), self.simplest(b));
        let (of_a, of_b) = (self.bounds(a), self.bounds(b));
        let bounds = bounds_of(op, of_a, of_b).unwrap_or(Bounds::ANY);
        if let Some(exact) = bounds.only() {
            return self.constant(exact);
        }
        let commutes = matches!(
            op,
            Add | Multiply | And | Or | Xor | Equal | NotEqual | AddOverflows | MultiplyOverflows
        );
        if commutes && of_a.only().is_some() {
            return self.binary(op, b, a);
        }
        match (op, of_b.only()) {
            (Equal | LessOrEqual | BelowOrEqual, _) if a == b => self.constant(1),
            (NotEqual | Less | Below, _) if a == b => self.constant(0),
            (Add | Or | Xor | ShiftLeft | ShiftRight | ShiftRightUnsigned, Some(0)) => a,
            (Divide, Some(1)) => a,
            (NotEqual, Some(0)) if truth(false, false).contains(of_a) => a,
            (And, Some(mask))
                if is_power(mask.wrapping_add(1)) && of_a.low >= 0 && of_a.high <= mask =>
            {
                a
            }
            (Subtract, Some(constant)) => self.plus(a, constant.wrapping_neg()),
            (Multiply, Some(it)) if is_power(it) => self.with(ShiftLeft, a, it.ilog2().into()),
            (Divide, _) if of_a.low >= 0 && of_b.low >= 0 => self.binary(DivideUnsigned, a, b),
            (Remainder, _) if of_a.low >= 0 && of_b.low >= 0 => {
                self.binary(RemainderUnsigned, a, b)
            }
            (DivideUnsigned, Some(it)) if is_power(it) => {
                self.with(ShiftRightUnsigned, a, it.ilog2().into())
            }
            (RemainderUnsigned, Some(it)) if is_power(it) => self.with(And, a, it - 1),
            (Equal | NotEqual, Some(0)) if let Some(bits) = self.bits_of_remainder(a) => {
                self.binary(op, bits, b)
            }
            (MultiplyOverflows, Some(it @ 2..)) => {
                let (raised, most) =
                    (self.plus(a, i64::MAX / it), self.constant(i64::MAX / it * 2));
                self.binary(Below, most, raised)
            }
            (AddOverflows, Some(it)) if it > 0 => {
                let most = self.constant(i64::MAX - it);
                self.binary(Less, most, a)
            }
            (AddOverflows, Some(it)) => self.with(Less, a, i64::MIN - it),
            (SubtractOverflows, Some(it)) if it != i64::MIN => self.with(AddOverflows, a, -it),
            _ => self.compute(Expression::Binary(op, a, b), ty, bounds),
        }
    }

    /// For a remainder by a power of two, the bits that are zero just when it is.
    fn bits_of_remainder(&mut self, value: Val) -> Option<Val> {
        let Expression::Binary(Binary::Remainder, a, b) = self.function.expression(value) else {
            return None;
        };
        let power = self.known_bits(b).filter(|&it| is_power(it))?;
        Some(self.with(Binary::And, a, power - 1))
    }

    /// [`Builder::binary`] with a constant on the right.
    pub fn with(&mut self, op: Binary, a: Val, constant: i64) -> Val {
        let b = self.constant(constant);
        self.binary(op, a, b)
    }

    pub fn plus(&mut self, a: Val, constant: i64) -> Val {
        self.with(Binary::Add, a, constant)
    }

    pub fn extend(&mut self, a: Val, size: u8, is_signed: bool) -> Val {
        let (a, bounds) = (self.reinterpret(a, Type::Integer), Bounds::of_size(size, is_signed));
        if bounds.contains(self.bounds(a)) {
            return self.simplest(a);
        }
        let unused = 64 - 8 * size;
        match (self.known_bits(a), self.function.expression(a)) {
            (Some(bits), _) if is_signed => self.constant(bits << unused >> unused),
            (Some(bits), _) => self.constant(bits & bounds.high),
            (_, Expression::Unary(Unary::Extend { size: wider, .. }, inner)) if wider >= size => {
                self.extend(inner, size, is_signed)
            }
            _ => {
                let extended = Expression::Unary(Unary::Extend { size, is_signed }, a);
                self.compute(extended, Type::Integer, bounds)
            }
        }
    }

    /// Between an integer and a float.
    pub fn reinterpret(&mut self, a: Val, to: Type) -> Val {
        let from = self.type_of(a);
        match (self.known_bits(a), self.function.expression(a)) {
            _ if from == to => a,
            (Some(bits), _) if from == Type::Single || to == Type::Single => {
                self.constant_of(to, (bits as u32).into())
            }
            (Some(bits), _) => self.constant_of(to, bits),
            (_, Expression::Unary(Unary::Reinterpret, inner))
                if self.type_of(inner) == to && from != Type::Single =>
            {
                inner
            }
            _ => self.compute(Expression::Unary(Unary::Reinterpret, a), to, Bounds::ANY),
        }
    }

    pub fn convert(&mut self, a: Val, to: Type) -> Val {
        match (self.type_of(a), self.known_bits(a), to) {
            (from, ..) if from == to => a,
            (Type::Integer, Some(it), Type::Double) => {
                self.constant_of(to, (it as f64).to_bits() as i64)
            }
            _ => self.compute(Expression::Unary(Unary::Convert, a), to, Bounds::ANY),
        }
    }

    pub fn negate(&mut self, float: Val) -> Val {
        self.of_float(Unary::Negate, float)
    }

    pub fn of_float(&mut self, op: Unary, float: Val) -> Val {
        self.compute(Expression::Unary(op, float), self.type_of(float), Bounds::ANY)
    }

    pub fn select(&mut self, condition: Val, yes: Val, no: Val) -> Val {
        if let Some(truth) = self.known_bits(condition) {
            return if truth != 0 { yes } else { no };
        }
        if yes == no {
            return yes;
        }
        let bounds = self.bounds(yes).hull(self.bounds(no));
        self.compute(Expression::Select(condition, yes, no), self.type_of(yes), bounds)
    }

    /// Takes it that a condition has come out one way on this path.
    pub(crate) fn assume(&mut self, condition: Val, holds: bool) {
        use Binary::*;
        self.narrow(condition, holds.into(), holds.into());
        let Expression::Binary(op, a, b) = self.function.expression(condition) else { return };
        if self.type_of(a) != Type::Integer {
            return;
        }
        let (op, a, b) = match (op, holds) {
            (_, true) => (op, a, b),
            (Equal, _) => (NotEqual, a, b),
            (NotEqual, _) => (Equal, a, b),
            (Less, _) => (LessOrEqual, b, a),
            (LessOrEqual, _) => (Less, b, a),
            (Below, _) => (BelowOrEqual, b, a),
            (BelowOrEqual, _) => (Below, b, a),
            _ => return,
        };
        let (of_a, of_b) = (self.bounds(a), self.bounds(b));
        let gap = i64::from(matches!(op, Less | Below));
        match op {
            Equal => {
                self.narrow(a, of_b.low, of_b.high);
                self.narrow(b, of_a.low, of_a.high);
            }
            NotEqual if of_b.only() == Some(of_a.low) => {
                self.narrow(a, of_a.low.saturating_add(1), i64::MAX)
            }
            Less | LessOrEqual => {
                self.narrow(a, i64::MIN, of_b.high.saturating_sub(gap));
                self.narrow(b, of_a.low.saturating_add(gap), i64::MAX);
            }
            Below | BelowOrEqual if of_b.low >= 0 => {
                self.narrow(a, 0, of_b.high - gap);
                self.narrow(b, of_a.low.max(0).saturating_add(gap), i64::MAX);
            }
            _ => {}
        }
    }

    fn narrow(&mut self, value: Val, low: i64, high: i64) {
        let old = self.bounds(value);
        let new = Bounds { low: old.low.max(low), high: old.high.min(high) };
        if new != old && new.low <= new.high {
            self.known.prove(value, new);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_result_lies_within_the_bounds_that_were_worked_out() {
        use Binary::*;
        let edges =
            [i64::MIN, -(1 << 31) - 1, -(1 << 31), -3, -1, 0, 1, 2, 31, 63, 1 << 32, i64::MAX];
        let ranges: Vec<_> = (0..edges.len())
            .flat_map(|low| (low..edges.len()).map(move |high| low..=high))
            .collect();
        let bounds = |values: &[i64]| Bounds { low: values[0], high: values[values.len() - 1] };
        #[rustfmt::skip]
        let operations = [
            Add, Subtract, Multiply, Divide, DivideUnsigned, Remainder, RemainderUnsigned, And, Or,
            Xor, ShiftLeft, ShiftRight, ShiftRightUnsigned, RotateRight, Equal, NotEqual, Less,
            LessOrEqual, Below, BelowOrEqual, AddOverflows, SubtractOverflows, MultiplyOverflows,
        ];
        for op in operations {
            for (a, b) in ranges.iter().flat_map(|a| ranges.iter().map(move |b| (a, b))) {
                let (a, b) = (&edges[a.clone()], &edges[b.clone()]);
                let Some(claimed) = bounds_of(op, bounds(a), bounds(b)) else { continue };
                for (&a, &b) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
                    let is_within = |exact| claimed.contains(Bounds::exactly(exact));
                    assert!(
                        evaluate(op, a, b).is_none_or(is_within),
                        "{op:?} {a} {b}: {claimed:?}"
                    );
                }
            }
        }
    }
}
