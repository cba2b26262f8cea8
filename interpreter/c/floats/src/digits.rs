//! Writes a `long double` in decimal, with the meanings that `{:.3}`, `{:.3e}` and `{:?}` have for
//! an `f64`.

use std::fmt::{self, Formatter};
use std::num::FpCategory;

use crate::{LongDouble, Precision, Real};

/// This many significant digits tell any two values apart.
const TELLING_DIGITS: i64 = 21;

/// The size of a finite number, as `0.DIGITS` times ten to the power `point`.
#[derive(Clone)]
struct Decimal {
    digits: Vec<u8>,
    point: i64,
}

impl Decimal {
    fn exact(value: LongDouble) -> Decimal {
        const GROUP: u64 = 1_000_000_000;
        if value.significand == 0 {
            return Decimal { digits: Vec::new(), point: 1 };
        }
        // Halving is multiplying by five and moving the point.
        let power = value.exponent();
        let (factor, mut left) = (if power < 0 { 5_u64 } else { 2 }, power.unsigned_abs());
        let whole = value.significand;
        let mut groups = vec![whole % GROUP, whole / GROUP % GROUP, whole / GROUP / GROUP];
        while left > 0 {
            let (multiplier, mut carry) = (factor.pow(left.min(12)), 0);
            for group in &mut groups {
                carry += *group * multiplier;
                (*group, carry) = (carry % GROUP, carry / GROUP);
            }
            groups.extend((carry > 0).then_some(carry));
            left = left.saturating_sub(12);
        }
        let digits = groups.iter().rev().flat_map(|group| format!("{group:09}").into_bytes());
        let digits: Vec<u8> = digits.skip_while(|&digit| digit == b'0').collect();
        Decimal { point: digits.len() as i64 + i64::from(power.min(0)), digits }
    }

    /// To this many significant digits. A half goes to the even one.
    fn rounded(mut self, count: i64) -> Decimal {
        let tail = self.digits.split_off(count.clamp(0, self.digits.len() as i64) as usize);
        let is_odd = self.digits.last().is_some_and(|digit| digit % 2 == 1);
        let goes_up = match &tail[..] {
            [b'5', rest @ ..] => is_odd || rest.iter().any(|&digit| digit != b'0'),
            other => other.first() > Some(&b'5'),
        };
        if goes_up && count >= 0 {
            while self.digits.pop_if(|digit| *digit == b'9').is_some() {}
            match self.digits.last_mut() {
                Some(last) => *last += 1,
                None => (self.digits, self.point) = (vec![b'1'], self.point + 1),
            }
        }
        self
    }

    /// With `before` of the digits in front of the point, and `places` after it.
    fn spelled(&self, before: i64, places: i64) -> String {
        let digit = |at: i64| usize::try_from(at).ok().and_then(|at| self.digits.get(at));
        let digit = |at| char::from(digit(at).copied().unwrap_or(b'0'));
        let whole = (before.min(1) - 1..before).map(digit);
        whole
            .chain((places > 0).then_some('.'))
            .chain((before..before + places).map(digit))
            .collect()
    }

    fn scientific(&self, places: i64) -> String {
        format!("{}e{}", self.spelled(1, places), self.point - 1)
    }
}

fn write(
    value: LongDouble,
    f: &mut Formatter<'_>,
    spell: impl FnOnce(Decimal, i64) -> String,
) -> fmt::Result {
    if matches!(value.classify(), FpCategory::Nan | FpCategory::Infinite) {
        return write!(f, "{}", value.to_f64());
    }
    let sign = if value.is_sign_negative() { "-" } else { "" };
    write!(f, "{sign}{}", spell(Decimal::exact(value), f.precision().unwrap_or(0) as i64))
}

impl fmt::Display for LongDouble {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write(*self, f, |exact, places| {
            let count = exact.point + places;
            let rounded = exact.rounded(count);
            rounded.spelled(rounded.point, places)
        })
    }
}

impl fmt::LowerExp for LongDouble {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write(*self, f, |exact, places| exact.rounded(places + 1).scientific(places))
    }
}

/// With the fewest digits that read back as the same value.
impl fmt::Debug for LongDouble {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write(*self, f, |exact, _| {
            let reads_back = |count: &i64| {
                let text = exact.clone().rounded(*count).scientific(count - 1);
                Real::parse(&text, Precision::LongDouble) == Some(Real::LongDouble(self.abs()))
            };
            let count = (1..TELLING_DIGITS).find(reads_back).unwrap_or(TELLING_DIGITS);
            let short = exact.rounded(count);
            match short.point {
                -3..=16 => short.spelled(short.point, (count - short.point).max(1)),
                _ => short.scientific(count - 1),
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_double_is_written_as_rust_writes_it() {
        let samples =
            [0.0, -0.0, 0.5, 1.5, 2.5, 0.04, 0.06, 9.9996, -0.125, 1e22, 5e-324, f64::MAX];
        for (value, places) in samples.into_iter().flat_map(|it| [0, 1, 2, 3, 40].map(|n| (it, n)))
        {
            let long = LongDouble::from(value);
            assert_eq!(format!("{long:.places$}"), format!("{value:.places$}"));
            assert_eq!(format!("{long:.places$e}"), format!("{value:.places$e}"));
        }
    }

    #[test]
    fn a_value_is_shown_as_it_was_typed() {
        for text in
            ["0.0", "0.1", "100.0", "0.0001", "1e-5", "1e16", "1.25e4000", "3.1415926535897932385"]
        {
            let value = Real::parse(text, Precision::LongDouble).unwrap().to_long_double();
            assert_eq!(format!("{value:?}"), text);
        }
    }
}
