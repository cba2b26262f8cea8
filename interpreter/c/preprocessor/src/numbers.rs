//! Decodes integer and floating constants.

use std::num::FpCategory;

use stackbook_floats::{Precision, Real};

use crate::{IntegerLiteral, TokenKind};

/// The error, and each of the `warnings`, is a sentence.
pub(crate) fn decode(text: &str, warnings: &mut Vec<String>) -> Result<TokenKind, String> {
    // Visual Studio's suffixes for an integer's width.
    for (width, suffix) in [("64", "ll"), ("32", ""), ("16", ""), ("8", "")] {
        if let Some(number) = text.strip_suffix(width).and_then(|it| it.strip_suffix(['i', 'I']))
            && let Ok(integer @ TokenKind::Integer(_)) =
                real_number(&format!("{number}{suffix}"), warnings)
        {
            return Ok(integer);
        }
    }
    let real = text.replacen(['i', 'j', 'I', 'J'], "", 1);
    let has_suffix =
        !text.trim_end_matches(|c: char| c.is_ascii_alphabetic()).contains(['i', 'j', 'I', 'J']);
    if real != text
        && has_suffix
        && let Ok(number) = real_number(&real, warnings)
    {
        return Ok(TokenKind::Imaginary(Box::new(number)));
    }
    real_number(text, warnings).or_else(|error| {
        let lower = text.to_ascii_lowercase();
        let mut stems = FOREIGN_SUFFIXES.iter().filter_map(|it| lower.strip_suffix(it));
        let is_foreign = stems.any(|stem| real_number(stem, &mut Vec::new()).is_ok());
        if is_foreign { Ok(TokenKind::ForeignNumber) } else { Err(error) }
    })
}

const FOREIGN_SUFFIXES: [&str; 8] = ["q", "f128", "f16", "df", "dd", "dl", "wb", "wbu"];

fn real_number(text: &str, warnings: &mut Vec<String>) -> Result<TokenKind, String> {
    let lower = text.to_ascii_lowercase();
    let is_float = lower.contains(if lower.starts_with("0x") { ['.', 'p'] } else { ['.', 'e'] });
    let invalid = || format!("`{text}` is not a number, and a name cannot start with a digit.");
    if is_float {
        let value = float(&lower).ok_or_else(invalid)?;
        if !value.is_finite() {
            warnings.push(format!("`{text}` is too large for its type, so it is infinity."));
        }
        let digits =
            lower.split(if lower.starts_with("0x") { &['p'][..] } else { &['e', 'f'] }).next();
        if value.classify() == FpCategory::Zero
            && digits.is_some_and(|it| it.contains(|c| ('1'..='9').contains(&c)))
        {
            warnings.push(format!("`{text}` is too small for its type, so it is 0."));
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
    use Precision::{Double, Float, LongDouble};
    #[rustfmt::skip]
let suffixes = [
        ("f", Float), ("f32", Float), ("d", Double), ("f64", Double), ("f32x", Double),
        ("l", LongDouble), ("w", LongDouble), ("f64x", LongDouble),
    ];
    let suffixed = suffixes.into_iter().find_map(|(end, it)| Some((text.strip_suffix(end)?, it)));
    let (digits, precision) = suffixed.unwrap_or((text, Double));
    Real::parse(digits, precision).filter(|_| !digits.starts_with("0x") || digits.contains('p'))
}
