//! Which characters do what, and what to say about those that do nothing.

use stackbook_source::{Span, stray_character};

use crate::error::Refusal;

pub fn starts_name(character: char) -> bool {
    unicode_ident::is_xid_start(character) || character == '_' || character == '$'
}

/// Primes are allowed, as in `x'`.
pub fn continues_name(character: char) -> bool {
    unicode_ident::is_xid_continue(character) || character == '$' || character == '\''
}

/// Unicode white space, and the invisible marks that editors and web pages leave in text.
pub fn is_space(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{FEFF}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}')
}

pub fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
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
