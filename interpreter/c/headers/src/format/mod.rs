//! The formats of `printf` and `scanf`, read the same way when compiling and when running.

pub mod printing;
pub mod scanning;

use std::ops::Range;

pub use printing::printf_arguments;
pub use scanning::scanf_arguments;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Printf,
    Scanf,
    /// `scanf_s`, in which the place for text is followed by its size.
    SizedScanf,
}

/// An argument that a format asks for. `scanf` wants a pointer to such a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expected {
    /// The conversion, within the format.
    pub range: Range<usize>,
    pub class: Class,
    pub length: Length,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Signed,
    Unsigned,
    Float,
    Character,
    String,
    Pointer,
    /// `%n`, which takes a pointer to an integer in either family.
    Count,
}

/// The letters between the `%` and the conversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// `hh`
    Char,
    /// `h`
    Short,
    Plain,
    /// `l`
    Long,
    /// `ll` or `j`
    LongLong,
    /// `z` or `t`
    Size,
    /// `L`
    LongDouble,
}

impl Length {
    /// The bytes in an integer of this length.
    pub fn integer_size(self, pointer_size: u32) -> u32 {
        match self {
            Length::Char => 1,
            Length::Short => 2,
            Length::Plain => 4,
            Length::Long | Length::Size => pointer_size,
            Length::LongLong | Length::LongDouble => 8,
        }
    }

    fn read(format: &[u8], at: &mut usize) -> Length {
        let (length, letters) = match format[*at..] {
            [b'h', b'h', ..] => (Length::Char, 2),
            [b'l', b'l', ..] => (Length::LongLong, 2),
            // As Visual Studio writes them.
            [b'I', b'6', b'4', ..] => (Length::LongLong, 3),
            [b'I', b'3', b'2', ..] => (Length::Plain, 3),
            [b'h', ..] => (Length::Short, 1),
            [b'l', ..] => (Length::Long, 1),
            [b'j' | b'q', ..] => (Length::LongLong, 1),
            [b'z' | b't', ..] => (Length::Size, 1),
            [b'L', ..] => (Length::LongDouble, 1),
            _ => (Length::Plain, 0),
        };
        *at += letters;
        length
    }
}

impl Class {
    fn of(letter: u8) -> Option<Class> {
        Some(match letter {
            b'd' | b'i' => Class::Signed,
            b'u' | b'o' | b'x' | b'X' | b'b' => Class::Unsigned,
            b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A' => Class::Float,
            b'c' => Class::Character,
            b's' => Class::String,
            b'p' => Class::Pointer,
            b'n' => Class::Count,
            _ => return None,
        })
    }
}

/// A conversion as messages quote it.
pub fn quoted(conversion: &[u8]) -> String {
    format!("`{}`", conversion.escape_ascii())
}

fn not_a_conversion(text: &[u8]) -> String {
    format!("{} is not a conversion. A percent sign itself is written `%%`.", quoted(text))
}

fn read_number(format: &[u8], at: &mut usize) -> Option<usize> {
    let count = format[*at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let digits = format[*at..*at + count].iter().map(|digit| usize::from(digit - b'0'));
    *at += count;
    digits.reduce(|number, digit| number.saturating_mul(10).saturating_add(digit))
}

fn eat(format: &[u8], at: &mut usize, wanted: u8) -> bool {
    let found = format.get(*at) == Some(&wanted);
    *at += usize::from(found);
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(expected: Vec<Expected>) -> Vec<(usize, Class, Length)> {
        expected.into_iter().map(|it| (it.range.start, it.class, it.length)).collect()
    }

    #[test]
    fn a_star_takes_an_argument_in_printf_and_saves_one_in_scanf() {
        let printed = summary(printf_arguments(b"%% %-*lu %s").unwrap());
        let star = (3, Class::Signed, Length::Plain);
        let rest = [(3, Class::Unsigned, Length::Long), (9, Class::String, Length::Plain)];
        assert_eq!(printed, [star, rest[0], rest[1]]);
        let scanned = summary(scanf_arguments(b"%*d %lf %9[^]%]").unwrap());
        assert_eq!(scanned, [(4, Class::Float, Length::Long), (8, Class::String, Length::Plain)]);
    }

    #[test]
    fn what_is_no_conversion_is_named() {
        assert!(printf_arguments(b"100%\n").unwrap_err().contains("`%\\n`"));
        assert!(scanf_arguments(b"%.2f").unwrap_err().contains("precision"));
        assert!(scanf_arguments(b"%ms").unwrap_err().contains("not supported"));
        assert!(scanf_arguments(b"%[abc").unwrap_err().contains("`]`"));
    }
}
