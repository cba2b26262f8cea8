//! Reads a `printf` format.

use std::ops::Range;

use super::{Class, Expected, Length, eat, not_a_conversion, read_number};

/// The arguments that a `printf` format needs, or a sentence on what is wrong with it.
pub fn printf_arguments(format: &[u8]) -> Result<Vec<Expected>, String> {
    let (mut expected, mut at) = (Vec::new(), 0);
    while let Some(conversion) = Conversion::next(format, at) {
        let Conversion { ref range, length, .. } = conversion;
        at = range.end;
        if conversion.letter == b'%' {
            continue;
        }
        let complaint = || {
            (conversion.refusal().map(str::to_owned))
                .unwrap_or_else(|| not_a_conversion(&format[range.clone()]))
        };
        let class = conversion.class().ok_or_else(complaint)?;
        for _ in [conversion.width, conversion.precision].iter().filter(|&&it| it == Amount::Star) {
            let (class, length) = (Class::Signed, Length::Plain);
            expected.push(Expected { range: range.clone(), class, length });
        }
        expected.push(Expected { range: range.clone(), class, length });
    }
    Ok(expected)
}

pub struct Conversion {
    pub range: Range<usize>,
    pub flags: Flags,
    pub width: Amount,
    pub precision: Amount,
    pub length: Length,
    /// 0 if the format ends first.
    pub letter: u8,
}

#[derive(Clone, Copy, Default)]
pub struct Flags {
    pub left: bool,
    pub plus: bool,
    pub space: bool,
    pub alternate: bool,
    pub zeros: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Amount {
    Absent,
    Given(usize),
    /// The next argument says.
    Star,
}

impl Conversion {
    /// The first conversion that starts at or after `from`.
    pub fn next(format: &[u8], from: usize) -> Option<Conversion> {
        let start = from + format[from..].iter().position(|&byte| byte == b'%')?;
        let (mut at, mut flags) = (start + 1, Flags::default());
        loop {
            match format.get(at) {
                Some(b'-') => flags.left = true,
                Some(b'+') => flags.plus = true,
                Some(b' ') => flags.space = true,
                Some(b'#') => flags.alternate = true,
                Some(b'0') => flags.zeros = true,
                // Grouping of thousands, which the "C" locale does not have.
                Some(b'\'') => {}
                _ => break,
            }
            at += 1;
        }
        let width = Amount::read(format, &mut at).unwrap_or(Amount::Absent);
        let precision = match eat(format, &mut at, b'.') {
            true => Amount::read(format, &mut at).unwrap_or(Amount::Given(0)),
            false => Amount::Absent,
        };
        let length = Length::read(format, &mut at);
        let letter = format.get(at).copied().unwrap_or(0);
        let range = start..format.len().min(at + 1);
        Some(Conversion { range, flags, width, precision, length, letter })
    }

    pub fn class(&self) -> Option<Class> {
        Class::of(self.letter)
    }

    /// A sentence on a conversion that glibc has and this library lacks.
    pub fn refusal(&self) -> Option<&'static str> {
        match self.letter {
            b'$' => Some("Numbered arguments such as `%1$d` are not supported."),
            b'm' => Some("`%m` is not supported. Write `%s` with `strerror(errno)`."),
            _ => None,
        }
    }
}

impl Amount {
    fn read(format: &[u8], at: &mut usize) -> Option<Amount> {
        if eat(format, at, b'*') {
            Some(Amount::Star)
        } else {
            read_number(format, at).map(Amount::Given)
        }
    }
}
