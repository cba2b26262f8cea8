//! Writes one value as a `printf` conversion asks, digit for digit as glibc does.

use std::fmt::{Display, LowerExp};

use stackbook_c_headers::format::printing::Flags;
use stackbook_floats::Real;

/// No number has more decimal places than this. Any further ones are zeros.
const EXACT_PLACES: usize = 16_500;

/// A conversion whose stars have been filled in.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub flags: Flags,
    pub width: usize,
    pub precision: Option<usize>,
    pub letter: u8,
}

impl Field {
    pub fn text(self, text: &[u8], out: &mut Vec<u8>) {
        self.pad(["", ""], 0, text, false, out);
    }

    pub fn signed(self, value: i64, out: &mut Vec<u8>) {
        self.integer(self.sign(value < 0), value.unsigned_abs(), out);
    }

    pub fn unsigned(self, value: u64, out: &mut Vec<u8>) {
        self.integer("", value, out);
    }

    pub fn pointer(self, address: u64, out: &mut Vec<u8>) {
        if address == 0 {
            return self.text(b"(nil)", out);
        }
        let flags = Flags { alternate: true, ..self.flags };
        Field { flags, letter: b'x', ..self }.integer(self.sign(false), address, out);
    }

    pub fn float(self, value: Real, out: &mut Vec<u8>) {
        let (prefix, mut text) = match (self.letter, value) {
            _ if value.to_f64().is_nan() => ("", "nan".to_owned()),
            _ if !value.is_finite() => ("", "inf".to_owned()),
            (b'a', _) => ("0x", self.hexadecimal(value)),
            (b'A', _) => ("0X", self.hexadecimal(value)),
            (_, Real::LongDouble(value)) => ("", self.decimal(value.abs())),
            _ => ("", self.decimal(value.to_f64().abs())),
        };
        if self.letter.is_ascii_uppercase() {
            text.make_ascii_uppercase();
        }
        let lead = [self.sign(value.is_sign_negative()), prefix];
        self.pad(lead, 0, text.as_bytes(), self.flags.zeros && value.is_finite(), out);
    }

    fn sign(self, negative: bool) -> &'static str {
        match self.flags {
            _ if negative => "-",
            Flags { plus: true, .. } => "+",
            Flags { space: true, .. } => " ",
            _ => "",
        }
    }

    fn integer(self, sign: &str, value: u64, out: &mut Vec<u8>) {
        let mut buffer = [0; 64];
        let (digits, prefix) = match self.letter {
            b'b' => (digits::<2>(value, b'a', &mut buffer), "0b"),
            b'B' => (digits::<2>(value, b'a', &mut buffer), "0B"),
            b'o' => (digits::<8>(value, b'a', &mut buffer), ""),
            b'x' => (digits::<16>(value, b'a', &mut buffer), "0x"),
            b'X' => (digits::<16>(value, b'A', &mut buffer), "0X"),
            _ => (digits::<10>(value, b'a', &mut buffer), ""),
        };
        let prefix = if self.flags.alternate && value != 0 { prefix } else { "" };
        let octal_mark = usize::from(self.flags.alternate && self.letter == b'o');
        let zeros = self.precision.unwrap_or(1).saturating_sub(digits.len()).max(octal_mark);
        self.pad([sign, prefix], zeros, digits, self.flags.zeros && self.precision.is_none(), out);
    }

    /// Writes a sign and prefix, some zeros and the body, filled out to the width.
    fn pad(self, lead: [&str; 2], zeros: usize, body: &[u8], with_zeros: bool, out: &mut Vec<u8>) {
        let fill = self.width.saturating_sub(lead[0].len() + lead[1].len() + zeros + body.len());
        let (before, zeros, after) = match (self.flags.left, with_zeros) {
            (true, _) => (0, zeros, fill),
            (false, true) => (0, zeros + fill, 0),
            (false, false) => (fill, zeros, 0),
        };
        out.resize(out.len() + before, b' ');
        out.extend(lead[0].bytes().chain(lead[1].bytes()));
        out.resize(out.len() + zeros, b'0');
        out.extend_from_slice(body);
        out.resize(out.len() + after, b' ');
    }

    fn decimal(self, size: impl Display + LowerExp + Copy) -> String {
        let places = self.precision.unwrap_or(6);
        match self.letter.to_ascii_lowercase() {
            b'f' => self.fixed(size, places),
            b'e' => with_exponent(self.scientific(size, places)),
            _ => self.general(size, places.max(1)),
        }
    }

    fn fixed(self, size: impl Display, places: usize) -> String {
        self.fill_places(format!("{size:.*}", places.min(EXACT_PLACES)), places)
    }

    /// The digits and the power of ten.
    fn scientific(self, size: impl LowerExp, places: usize) -> (String, i64) {
        let text = format!("{size:.*e}", places.min(EXACT_PLACES));
        let (digits, exponent) = text.split_once('e').unwrap_or_default();
        (self.fill_places(digits.to_owned(), places), exponent.parse().unwrap_or_default())
    }

    fn fill_places(self, mut digits: String, places: usize) -> String {
        if places == 0 && self.flags.alternate {
            digits.push('.');
        }
        digits.extend(std::iter::repeat_n('0', places.saturating_sub(EXACT_PLACES)));
        digits
    }

    fn general(self, size: impl Display + LowerExp + Copy, significant: usize) -> String {
        let trim = |digits: String| match self.flags.alternate || !digits.contains('.') {
            true => digits,
            false => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
        };
        let (digits, exponent) = self.scientific(size, significant - 1);
        if (-4..significant as i64).contains(&exponent) {
            trim(self.fixed(size, (significant as i64 - 1 - exponent) as usize))
        } else {
            with_exponent((trim(digits), exponent))
        }
    }

    /// glibc puts one bit of a `double` before the point, but four bits of a `long double`.
    fn hexadecimal(self, value: Real) -> String {
        let (mantissa, stored, exponent) = match value {
            Real::LongDouble(it) => (it.significand, 15, it.exponent() + 60),
            _ => {
                let bits = value.to_f64().abs().to_bits();
                let (biased, fraction) = (bits >> 52, bits & ((1 << 52) - 1));
                (fraction | u64::from(biased != 0) << 52, 13, biased.max(1) as i32 - 1023)
            }
        };
        let needed = stored - (mantissa.trailing_zeros() as usize / 4).min(stored);
        let places = self.precision.unwrap_or(needed);
        let kept = places.min(stored);
        // Adding just under a half, and the last kept bit, rounds a half to the even digit.
        let (wide, dropped) = (u128::from(mantissa) << 4, 4 * (stored - kept + 1));
        let rounded = (wide + (1 << (dropped - 1)) - 1 + (wide >> dropped & 1)) >> dropped;
        let digits = format!("{rounded:00$x}", kept + 1);
        let carried = 4 * (digits.len() - kept - 1) as i32;
        let exponent = if mantissa == 0 { 0 } else { exponent + carried };
        let point = if places > 0 || self.flags.alternate { "." } else { "" };
        let (whole, rest, zeros) = (&digits[..1], &digits[1..=kept], "0".repeat(places - kept));
        format!("{whole}{point}{rest}{zeros}p{exponent:+}")
    }
}

fn with_exponent((digits, exponent): (String, i64)) -> String {
    format!("{digits}e{exponent:+03}")
}

/// Zero has no digits here. `ten` is the digit that follows 9.
fn digits<const BASE: u64>(mut value: u64, ten: u8, buffer: &mut [u8; 64]) -> &[u8] {
    let mut start = buffer.len();
    while value > 0 {
        let digit = (value % BASE) as u8;
        start -= 1;
        buffer[start] = if digit < 10 { b'0' + digit } else { ten + digit - 10 };
        value /= BASE;
    }
    &buffer[start..]
}
