//! Decodes integer and floating constants.

use stackbook_floats::{Precision, Real};

use crate::{IntegerLiteral, TokenKind};

/// The value of a hexadecimal float, given without its `0x`: `1.8p3` is 12.
pub fn hexadecimal_float(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once(['p', 'P']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let mut exponent = i64::from(exponent.parse::<i32>().ok()?) - 4 * fraction.len() as i64;
    let mut mantissa = 0_u64;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        if mantissa >> 60 == 0 {
            mantissa = mantissa << 4 | digit;
        } else {
            // Past what fits, a digit matters only for rounding.
            mantissa |= u64::from(digit != 0);
            exponent += 4;
        }
    }
    // Two steps, since the power alone may be out of range when the product is not.
    let exponent = exponent.clamp(-2000, 2000) as i32;
    Some(mantissa as f64 * 2_f64.powi(exponent / 2) * 2_f64.powi(exponent - exponent / 2))
}

/// The error, and each of the `warnings`, is a sentence.
pub(crate) fn decode(text: &str, warnings: &mut Vec<String>) -> Result<TokenKind, String> {
    let lower = text.to_ascii_lowercase();
    let is_float = lower.contains(if lower.starts_with("0x") { ['.', 'p'] } else { ['.', 'e'] });
    let invalid = || format!("`{text}` is not a number, and a name cannot start with a digit.");
    if is_float {
        let value = float(&lower).ok_or_else(invalid)?;
        if !value.is_finite() {
            warnings.push(format!("`{text}` is too large for its type, so it is infinity."));
        }
        return Ok(TokenKind::Float(value));
    }
    let number = lower.trim_end_matches(['u', 'l']);
    let suffix = &text[number.len()..];
    let longs = suffix.strip_prefix(['u', 'U']).or(suffix.strip_suffix(['u', 'U']));
    let (unsigned, longs) = (longs.is_some(), longs.unwrap_or(suffix));
    let (radix, digits) = match number.as_bytes() {
        [b'0', b'x', ..] => (16, &number[2..]),
        [b'0', b'b', ..] => (2, &number[2..]),
        [b'0', ..] => (8, number),
        _ => (10, number),
    };
    if digits.is_empty()
        || !digits.chars().all(|digit| digit.is_digit(radix.max(10)))
        || !matches!(longs, "" | "l" | "L" | "ll" | "LL")
    {
        return Err(invalid());
    }
    if let Some(digit) = digits.chars().find(|digit| !digit.is_digit(radix)) {
        let base = if radix == 8 { "starts with 0, so it is octal" } else { "is binary" };
        return Err(format!("`{text}` {base} and cannot hold the digit {digit}."));
    }
    let values = digits.chars().filter_map(|digit| digit.to_digit(radix));
    let value =
        values.fold(0_u64, |all, it| all.wrapping_mul(radix.into()).wrapping_add(it.into()));
    if u64::from_str_radix(digits, radix).is_err() {
        warnings.push(format!("`{text}` is too large for any integer type, so it is {value}."));
    } else if radix == 10 && !unsigned && i64::try_from(value).is_err() {
        warnings.push(format!("`{text}` is too large for a signed type. Write `{number}U`."));
    }
    let (decimal, longs) = (radix == 10, longs.len() as u8);
    Ok(TokenKind::Integer(IntegerLiteral { value, decimal, unsigned, longs }))
}

fn float(text: &str) -> Option<Real> {
    let (digits, precision) = match (text.strip_suffix('f'), text.strip_suffix('l')) {
        (Some(digits), _) => (digits, Precision::Float),
        (_, Some(digits)) => (digits, Precision::LongDouble),
        _ => (text, Precision::Double),
    };
    Real::parse(digits, precision).filter(|_| !digits.starts_with("0x") || digits.contains('p'))
}
