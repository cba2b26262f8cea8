//! Reads a `printf` format.

use std::ops::Range;

use super::{Class, Expected, Length, eat, in_order, not_a_conversion, read_number, read_position};

/// The arguments that a `printf` format needs, or a sentence on what is wrong with it.
pub fn printf_arguments(format: &[u8]) -> Result<Vec<Expected>, String> {
    let mut asked = Vec::new();
    for conversion in Conversion::all(format).filter(|it| !matches!(it.letter, b'%' | b'm')) {
        let Conversion { ref range, length, .. } = conversion;
        let class = conversion.class().ok_or_else(|| not_a_conversion(&format[range.clone()]))?;
        for amount in [conversion.width, conversion.precision] {
            if let Amount::Star(position) = amount {
                let (class, length) = (Class::Signed, Length::Plain);
                asked.push((position, Expected { range: range.clone(), class, length }));
            }
        }
        asked.push((conversion.position, Expected { range: range.clone(), class, length }));
    }
    in_order(asked)
}

pub struct Conversion {
    pub range: Range<usize>,
    /// The number of its argument, if the format gives one.
    pub position: Option<usize>,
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
    /// The argument of this number says, or else the next.
    Star(Option<usize>),
}

impl Conversion {
    pub fn all(format: &[u8]) -> impl Iterator<Item = Conversion> {
        std::iter::successors(Conversion::next(format, 0), |last| {
            Conversion::next(format, last.range.end)
        })
    }

    /// The first conversion that starts at or after `from`.
    pub fn next(format: &[u8], from: usize) -> Option<Conversion> {
        let start = from + format[from..].iter().position(|&byte| byte == b'%')?;
        let (mut at, mut flags) = (start + 1, Flags::default());
        let position = read_position(format, &mut at);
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
        Some(Conversion { range, position, flags, width, precision, length, letter })
    }

    pub fn class(&self) -> Option<Class> {
        Class::of(self.letter)
    }

    pub fn is_long_double(&self) -> bool {
        self.class() == Some(Class::Float)
            && matches!(self.length, Length::LongDouble | Length::LongLong)
    }
}

impl Amount {
    fn read(format: &[u8], at: &mut usize) -> Option<Amount> {
        if eat(format, at, b'*') {
            Some(Amount::Star(read_position(format, at)))
        } else {
            read_number(format, at).map(Amount::Given)
        }
    }
}
