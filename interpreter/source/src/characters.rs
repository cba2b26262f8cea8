//! What both languages take for space and for names, and the look-alikes that they refuse.

use crate::{Diagnostic, ErrorKind, Span};

/// Unicode white space, and the invisible marks that editors and web pages leave in text.
pub fn is_space(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{FEFF}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}')
}

/// Combining marks count, since some systems save `é` as an `e` and an accent.
pub fn is_in_name(character: char) -> bool {
    unicode_ident::is_xid_continue(character) || character == '$'
}

pub fn starts_name(character: char) -> bool {
    unicode_ident::is_xid_start(character) || character == '_' || character == '$'
}

/// The error for a character that can start no token. It names a look-alike and what to type.
pub fn stray_character(character: char, span: Span) -> Diagnostic {
    let shown = format!("`{}` (U+{:04X})", character.escape_debug(), u32::from(character));
    let error = |message| Diagnostic::new(ErrorKind::SyntaxError, message).at(span);
    match look_alike(character) {
        Some((name, plain)) => error(format!("{shown} is {name}. Type `{plain}` instead."))
            .help("Slides and web pages often change such characters."),
        None if character == '`' => error("A backtick cannot stand here.".into()),
        None if character.is_ascii_graphic() => error(format!("`{character}` cannot stand here.")),
        None => error(format!("The character {shown} cannot stand here.")),
    }
}

fn look_alike(character: char) -> Option<(&'static str, String)> {
    let (name, plain) = match character {
        '“' | '”' | '„' | '‟' | '″' => ("a curly quote", "\""),
        '‘' | '’' | '‚' | '‛' | '′' => ("a curly quote", "'"),
        '−' => ("a typographic minus", "-"),
        '‐'..='―' => ("a typographic dash", "-"),
        '×' | '∗' => ("a typographic multiplication sign", "*"),
        '÷' => ("a typographic division sign", "/"),
        '≤' => ("a mathematical sign", "<="),
        '≥' => ("a mathematical sign", ">="),
        '≠' => ("a mathematical sign", "!="),
        '→' => ("an arrow", "->"),
        '…' => ("an ellipsis", "..."),
        '！'..='～' => {
            let plain = char::from_u32(u32::from(character) - 0xFEE0)?;
            return Some(("a full-width character", plain.to_string()));
        }
        _ => return None,
    };
    Some((name, plain.to_owned()))
}
