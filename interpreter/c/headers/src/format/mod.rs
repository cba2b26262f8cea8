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

/// Puts what a format asks for in the order of the arguments, where it numbers them from 1.
fn in_order(asked: Vec<(Option<usize>, Expected)>) -> Result<Vec<Expected>, String> {
    if asked.iter().any(|(number, _)| number.is_some() != asked[0].0.is_some()) {
        return Err("This format numbers some of its arguments, as in `%1$d`, but not all.".into());
    }
    let mut ordered = vec![None; asked.len()];
    let mut count = 0;
    for (place, (number, expected)) in (1..).zip(asked) {
        let number = number.unwrap_or(place);
        count = number.max(count);
        if let Some(slot) = ordered.get_mut(number - 1) {
            *slot = Some(expected);
        }
    }
    let ordered: Vec<_> = ordered.into_iter().map_while(|it| it).collect();
    if ordered.len() < count {
        return Err(format!("This format passes over argument {}.", ordered.len() + 1));
    }
    Ok(ordered)
}

/// The `2$` of `%2$d`.
fn read_position(format: &[u8], at: &mut usize) -> Option<usize> {
    let mut end = *at;
    let number =
        read_number(format, &mut end).filter(|&it| it > 0 && eat(format, &mut end, b'$'))?;
    *at = end;
    Some(number.min(i32::MAX as usize))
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
            [b'I', b'd' | b'i' | b'u' | b'x' | b'X', ..] => (Length::Size, 1),
            [b'h', ..] => (Length::Short, 1),
            [b'l', ..] => (Length::Long, 1),
            [b'j' | b'q', ..] => (Length::LongLong, 1),
            [b'z' | b'Z' | b't', ..] => (Length::Size, 1),
            [b'C' | b'S', ..] => (Length::Long, 0),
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
            b'u' | b'o' | b'x' | b'X' | b'b' | b'B' => Class::Unsigned,
            b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A' => Class::Float,
            b'c' | b'C' => Class::Character,
            b's' | b'S' => Class::String,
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
        assert!(scanf_arguments(b"%2$d").unwrap_err().contains("argument 1"));
        assert!(printf_arguments(b"%1$d %d").unwrap_err().contains("not all"));
        assert!(scanf_arguments(b"%[abc").unwrap_err().contains("`]`"));
    }
}
