//! Reads a floating constant, for the preprocessor and for `strtod` and `scanf` alike.

use rustc_apfloat::Float;
use rustc_apfloat::ieee::{Double, Single};

use crate::{LongDouble, Precision, Real};

/// No number that lies halfway between two `long double`s has this many significant digits, so
/// those past them matter only in being all zeros or not.
const DECIDING_DIGITS: usize = 12_000;
/// Far enough from 1 that any digits overflow, or underflow.
const FARTHEST_EXPONENT: i64 = 20_000;

impl Real {
    /// The nearest value to `12.5e3` or `0x1.8p3`, which has no sign and no suffix.
    pub fn parse(text: &str, precision: Precision) -> Option<Real> {
        let hexadecimal = text.strip_prefix("0x").or(text.strip_prefix("0X"));
        let short = || shortened(hexadecimal.unwrap_or(text), hexadecimal.is_some());
        Some(match (precision, hexadecimal) {
            (Precision::Float, None) => Real::Float(text.parse().ok()?),
            (Precision::Double, None) => Real::Double(text.parse().ok()?),
            (Precision::Float, _) => {
                Real::Float(f32::from_bits(short()?.parse::<Single>().ok()?.to_bits() as u32))
            }
            (Precision::Double, _) => {
                Real::Double(f64::from_bits(short()?.parse::<Double>().ok()?.to_bits() as u64))
            }
            _ => Real::LongDouble(LongDouble::from_soft(short()?.parse().ok()?)),
        })
    }
}

/// The same number with a bounded count of digits and a bounded exponent, since the work of
/// converting grows with the square of each.
fn shortened(text: &str, hexadecimal: bool) -> Option<String> {
    let (prefix, radix, letter, step) =
        if hexadecimal { ("0x", 16, 'p', 4) } else { ("", 10, 'e', 1) };
    let (digits, exponent) =
        text.split_once([letter, letter.to_ascii_uppercase()]).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let digits = [whole, fraction].concat();
    let is_number = |text: &str, radix| !text.is_empty() && text.chars().all(|c| c.is_digit(radix));
    let size = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
    if !(is_number(&digits, radix) && is_number(size, 10)) {
        return None;
    }
    let size = i64::from(size.parse::<u32>().unwrap_or(u32::MAX));
    let significant = digits.trim_start_matches('0');
    let point = significant.len() as i64 - fraction.len() as i64;
    let exponent = if exponent.starts_with('-') { -size } else { size } + step * point;
    let exponent = exponent.clamp(-FARTHEST_EXPONENT, FARTHEST_EXPONENT);
    let (kept, rest) = significant.split_at(significant.len().min(DECIDING_DIGITS));
    let last = u8::from(rest.contains(|digit| digit != '0'));
    Some(format!("{prefix}0.{kept}{last}{letter}{exponent}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn significand(text: &str) -> Option<u64> {
        Real::parse(text, Precision::LongDouble).map(|it| it.to_long_double().significand)
    }

    #[test]
    fn a_digit_far_to_the_right_breaks_a_tie() {
        let tie = "18446744073709551617.";
        assert_eq!(significand(tie), Some(1 << 63));
        assert_eq!(significand(&format!("{tie}{}1", "0".repeat(50_000))), Some((1 << 63) + 1));
    }

    #[test]
    fn any_exponent_is_read_and_nothing_else_is() {
        assert_eq!(significand(&format!("0.{}1e50001", "0".repeat(50_000))), Some(1 << 63));
        assert_eq!(significand("1e-99999999999999999999"), Some(0));
        assert_eq!(significand("0e99999999999999999999"), Some(0));
        assert_eq!(["", ".", "1e", "0xp1", "1.2.3", "1e+-2"].map(significand), [None; 6]);
    }
}
