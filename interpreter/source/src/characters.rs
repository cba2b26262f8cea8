//! What both languages take for space and for names, and the look-alikes that they refuse.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::{Diagnostic, Span, syntax_error};

/// What Korean and Japanese fonts draw for a backslash, and so what is typed or pasted for one.
const MISDRAWN_BACKSLASHES: [char; 4] = ['₩', '￦', '¥', '￥'];

/// Unicode white space, the invisible marks that editors and web pages leave in text, and the
/// Ctrl-Z with which old editors end a file.
pub fn is_space(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{FEFF}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}')
        || character == '\u{1A}'
}

/// What ends a `//` comment or a directive. A slide's soft line break is a vertical tab.
pub fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{B}' | '\u{2028}' | '\u{2029}')
}

/// A name in the one spelling that stands for all that look alike: with no ligature or full-width
/// letter, and with accents and Hangul composed.
pub fn plain_name(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfkc().collect::<String>().into() }
}

/// Warnings for the first few literals in which a currency sign stands where an escape's backslash
/// would.
pub fn misdrawn_backslashes<'a>(
    literals: impl Iterator<Item = (&'a str, Span)>,
) -> Vec<Diagnostic> {
    const MOST: usize = 3;
    let foreign = literals.filter(|(literal, _)| !literal.is_ascii());
    foreign.filter_map(|(literal, span)| misdrawn_backslash(literal, span)).take(MOST).collect()
}

fn misdrawn_backslash(literal: &str, span: Span) -> Option<Diagnostic> {
    let (sign, letter) = literal.match_indices(MISDRAWN_BACKSLASHES).find_map(|(at, sign)| {
        let mut after = literal[at + sign.len()..].chars();
        // `"₩0"` may be a price, but `'₩0'` is not.
        let escapes = if literal.ends_with('"') { "abnrt" } else { "abnrt0" };
        Some((sign, after.next().filter(|&letter| escapes.contains(letter))?))
    })?;
    let message =
        format!("`{sign}{letter}` is a currency sign and a letter, so it stays as it is.");
    Some(syntax_error(message, span).help(format!(
        "Korean and Japanese fonts draw a backslash as `{sign}`. For the escape, type `\\{letter}`."
    )))
}

/// For an array that is too small, if `text` has Hangul, kana or Han characters.
pub fn wide_text_advice(text: &str) -> Option<&'static str> {
    let is_wide =
        |it| matches!(it, '가'..='힣' | '\u{3040}'..='\u{30FF}' | '\u{4E00}'..='\u{9FFF}');
    text.contains(is_wide).then_some(
        "Text here is UTF-8, so a Korean, Japanese or Chinese character takes 3 bytes, not 2 as in Visual Studio. An array that was sized for 2 needs half as much again.",
    )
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
    let error = |message: String| syntax_error(message, span);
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
        _ if MISDRAWN_BACKSLASHES.contains(&character) => {
            ("a currency sign, which some fonts draw for a backslash", "\\")
        }
        '！'..='～' => {
            let plain = char::from_u32(u32::from(character) - 0xFEE0)?;
            return Some(("a full-width character", plain.to_string()));
        }
        _ => return None,
    };
    Some((name, plain.to_owned()))
}
