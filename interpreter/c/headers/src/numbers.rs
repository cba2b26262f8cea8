//! Reads numbers from bytes, for `scanf`, `strtol` and `strtod` alike.

use std::num::FpCategory;

use stackbook_floats::{Precision, Real};

/// A position in bytes that may go on past what is known.
pub struct Cursor<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
    /// Nothing is read at or past this position.
    pub limit: usize,
    /// How many bytes were looked at. More than there are, if the end was run into.
    pub seen: usize,
    /// Some number was too large or too small for its type.
    pub out_of_range: bool,
}

pub struct Number<T> {
    pub value: T,
    /// Where the number ends. The cursor may have gone on, into the `e` of `1e` for example.
    pub end: usize,
}

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8]) -> Cursor<'a> {
        Cursor { bytes, at: 0, limit: usize::MAX, seen: 0, out_of_range: false }
    }

    pub fn peek(&mut self) -> Option<u8> {
        if self.at >= self.limit {
            return None;
        }
        self.seen = self.at + 1;
        self.bytes.get(self.at).copied()
    }

    pub fn take_if(&mut self, wanted: impl Fn(u8) -> bool) -> Option<u8> {
        let byte = self.peek().filter(|&byte| wanted(byte))?;
        self.at += 1;
        Some(byte)
    }

    pub fn take_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let start = self.at;
        while self.take_if(&wanted).is_some() {}
        &self.bytes[start..self.at]
    }

    /// An integer of `size` bytes, clamped to its range. Base 0 goes by the prefix.
    pub fn integer(&mut self, mut base: u32, signed: bool, size: u32) -> Option<Number<u64>> {
        let negative = self.sign();
        let mut end = None;
        if matches!(base, 0 | 16) && self.word("0") {
            end = Some(self.at);
            base = if self.word("x") || base == 16 { 16 } else { 8 };
        }
        let base = if base == 0 { 10 } else { base };
        let digits = self.take_while(|byte| char::from(byte).is_digit(base));
        let end = if digits.is_empty() { end? } else { self.at };
        let mut values = digits.iter().filter_map(|&digit| char::from(digit).to_digit(base));
        let magnitude = values
            .try_fold(0_u64, |all, digit| all.checked_mul(base.into())?.checked_add(digit.into()));
        let most = u64::MAX >> (64 - 8 * size);
        let most = if signed { most / 2 + u64::from(negative) } else { most };
        let fitting = magnitude.filter(|&magnitude| magnitude <= most);
        let negated = negative && (signed || fitting.is_some());
        let magnitude = fitting.unwrap_or(most);
        let value = if negated { magnitude.wrapping_neg() } else { magnitude };
        self.out_of_range |= fitting.is_none();
        Some(Number { value, end })
    }

    /// `scanf` cannot go back, so to it half of `infinity` is no number, and `nan` takes no `(tag)`.
    pub fn float(&mut self, precision: Precision, can_go_back: bool) -> Option<Number<Real>> {
        let negative = self.sign();
        let named = |value, end| Number { value: Real::Double(value).to(precision), end };
        let number = match self.peek()?.to_ascii_lowercase() {
            b'n' => {
                let short = self.word("nan").then_some(self.at)?;
                let is_tagged = can_go_back && self.word("(") && {
                    self.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
                    self.word(")")
                };
                named(f64::NAN, if is_tagged { self.at } else { short })
            }
            b'i' => {
                let short = self.word("inf").then_some(self.at)?;
                let end = if self.word("inity") { self.at } else { short };
                (can_go_back || end == self.at).then(|| named(f64::INFINITY, end))?
            }
            _ => self.digits_of_float(precision)?,
        };
        Some(Number { value: if negative { -number.value } else { number.value }, ..number })
    }

    fn digits_of_float(&mut self, precision: Precision) -> Option<Number<Real>> {
        let start = self.at;
        let zero = self.word("0");
        let hexadecimal = zero && self.word("x");
        let is_digit = |byte| char::from(byte).is_digit(if hexadecimal { 16 } else { 10 });
        let whole = self.take_while(is_digit);
        let fraction = if self.word(".") { self.take_while(is_digit) } else { &[] };
        if whole.is_empty() && fraction.is_empty() && (hexadecimal || !zero) {
            return zero
                .then(|| Number { value: Real::from_integer(0, precision), end: start + 1 });
        }
        let mut end = self.at;
        if self.word(if hexadecimal { "p" } else { "e" }) {
            self.sign();
            if !self.take_while(|byte| byte.is_ascii_digit()).is_empty() {
                end = self.at;
            }
        }
        let text = std::str::from_utf8(&self.bytes[start..end]).ok()?;
        let value = Real::parse(text, precision)?;
        self.out_of_range |= value.classify() != FpCategory::Normal
            && whole.iter().chain(fraction).any(|&digit| digit != b'0');
        Some(Number { value, end })
    }

    /// Whether there is a minus sign.
    fn sign(&mut self) -> bool {
        self.take_if(|byte| byte == b'+' || byte == b'-') == Some(b'-')
    }

    /// Takes as much of a lower-case word as is there, in either case, and says if all of it was.
    fn word(&mut self, word: &str) -> bool {
        word.bytes()
            .all(|letter| self.take_if(|byte| byte.to_ascii_lowercase() == letter).is_some())
    }
}
