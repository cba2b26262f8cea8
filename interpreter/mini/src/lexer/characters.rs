//! Which characters do what, and what to say about those that do nothing.

use stackbook_source::{Span, is_in_name, stray_character};
pub use stackbook_source::{is_space, starts_name};

use crate::error::Refusal;

/// Primes are allowed, as in `x'`.
pub fn continues_name(character: char) -> bool {
    is_in_name(character) || character == '\''
}

pub fn is_line_break(character: char) -> bool {
    stackbook_source::is_line_break(character) || character == '\u{85}'
}

pub fn refuse(character: char, span: Span) -> Refusal {
    let refusal = Refusal::from(stray_character(character, span));
    match character {
        '#' => refusal.help("A comment starts with `//`. For a cell of C, start it with `%%c`."),
        '`' => refusal.help("Write strings in `\"`, and join them to values with `+`."),
        '|' => refusal.help("Write `||` for \"or\"."),
        '^' => refusal.help("There is no power operator. Multiply in a loop or a function."),
        _ => refusal,
    }
}
