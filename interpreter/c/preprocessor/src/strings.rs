//! Decodes character constants and string literals. Errors and warnings are sentences.

use std::iter::Peekable;
use std::str::Chars;

use crate::{Encoding, StringLiteral, TokenKind};

/// What gcc lets follow a backslash, besides digits and `x`.
const ESCAPES: &str = "abeEfnrtvuU\\'\"?%([{";

pub(crate) fn character(text: &str, warnings: &mut Vec<String>) -> Result<TokenKind, String> {
    let (encoding, inside) = split(text);
    let mut units = Vec::new();
    unescape(inside, encoding, &mut units, warnings)?;
    if units.len() > 1 {
        let warning = "These quotes hold more than one `char`. A string is written as `\"text\"`.";
        warnings.push(warning.to_owned());
    }
    let value = match (encoding, units.as_slice()) {
        (_, []) => return Err("`''` holds no character. A space is written `' '`.".to_owned()),
        (Encoding::Plain, &[only]) => i64::from(only as i8),
        (Encoding::Plain, _) => units.iter().fold(0, |all, &unit| all << 8 | unit as i32).into(),
        (Encoding::Wide, &[.., last]) => i64::from(last as i32),
        (_, &[.., last]) => last.into(),
    };
    Ok(TokenKind::Character(value, encoding))
}

/// Joins adjacent literals. If any has a prefix, it applies to all.
pub(crate) fn string<'a>(
    pieces: impl Iterator<Item = &'a str> + Clone,
    warnings: &mut Vec<String>,
) -> Result<TokenKind, String> {
    let mut encodings = pieces.clone().map(|piece| split(piece).0);
    let encoding = encodings.find(|&found| found != Encoding::Plain).unwrap_or(Encoding::Plain);
    let mut units = Vec::new();
    for piece in pieces {
        unescape(split(piece).1, encoding, &mut units, warnings)?;
    }
    let size = encoding.element_size();
    let bytes = units.iter().flat_map(|unit| unit.to_le_bytes().into_iter().take(size)).collect();
    Ok(TokenKind::String(StringLiteral { bytes, encoding }))
}

/// What the prefix means, and the text between the quotes.
fn split(text: &str) -> (Encoding, &str) {
    let (prefix, rest) = text.split_once(['"', '\'']).unwrap_or_default();
    let encoding = match prefix {
        "L" => Encoding::Wide,
        "u" => Encoding::Utf16,
        "U" => Encoding::Utf32,
        _ => Encoding::Plain,
    };
    (encoding, rest.strip_suffix(['"', '\'']).unwrap_or(rest))
}

fn unescape(
    text: &str,
    encoding: Encoding,
    units: &mut Vec<u32>,
    warnings: &mut Vec<String>,
) -> Result<(), String> {
    let mask = u32::MAX >> (32 - 8 * encoding.element_size());
    let mut warn = |warning: String| warnings.extend(warnings.is_empty().then_some(warning));
    let is_trigraph = |it: &&[u8]| it.starts_with(b"??") && b"=/'()!<>-".contains(&it[2]);
    if let Some(trigraph) = text.as_bytes().windows(3).find(is_trigraph) {
        let trigraph = String::from_utf8_lossy(trigraph);
        warn(format!("`{trigraph}` stays as it is, but some compilers take it for one character."));
    }
    let mut rest = text.chars().peekable();
    while let Some(next) = rest.next() {
        if next != '\\' {
            encode(next, encoding, units);
            continue;
        }
        let value = if rest.peek().is_some_and(|digit| digit.is_digit(8)) {
            digits(&mut rest, 8, 3).0
        } else if rest.next_if_eq(&'x').is_some() {
            match digits(&mut rest, 16, usize::MAX) {
                (_, 0) => return Err("`\\x` must be followed by hexadecimal digits.".to_owned()),
                (value, _) => value,
            }
        } else {
            if let Some(letter) = rest.peek().filter(|&&it| !ESCAPES.contains(it)) {
                warn(format!(
                    "`\\{letter}` means nothing, so it stands for `{letter}`. A backslash itself \
                     is written `\\\\`."
                ));
            }
            encode(escaped_character(&mut rest)?, encoding, units);
            continue;
        };
        if value > mask {
            warn("An escape here is too large for one character, so it is cut short.".to_owned());
        }
        units.push(value & mask);
    }
    Ok(())
}

fn escaped_character(rest: &mut Peekable<Chars>) -> Result<char, String> {
    Ok(match rest.next().unwrap_or('\\') {
        'a' => '\x07',
        'b' => '\x08',
        'e' | 'E' => '\x1b',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        letter @ ('u' | 'U') => {
            let wanted = if letter == 'u' { 4 } else { 8 };
            let (value, count) = digits(rest, 16, wanted);
            char::from_u32(value).filter(|_| count == wanted).ok_or_else(|| {
                format!(
                    "`\\{letter}` must be followed by the {wanted} hexadecimal digits of a \
                     character. A backslash itself is written `\\\\`."
                )
            })?
        }
        other => other,
    })
}

/// Reads at most `limit` digits, and returns their value and how many there were.
fn digits(rest: &mut Peekable<Chars>, radix: u32, limit: usize) -> (u32, usize) {
    std::iter::from_fn(|| rest.next_if(|digit| digit.is_digit(radix))?.to_digit(radix))
        .take(limit)
        .fold((0, 0), |(value, count), digit| (value.wrapping_mul(radix) | digit, count + 1))
}

fn encode(character: char, encoding: Encoding, units: &mut Vec<u32>) {
    match encoding {
        Encoding::Plain => units.extend(character.encode_utf8(&mut [0; 4]).bytes().map(u32::from)),
        Encoding::Utf16 => {
            units.extend(character.encode_utf16(&mut [0; 2]).iter().map(|&unit| u32::from(unit)));
        }
        Encoding::Wide | Encoding::Utf32 => units.push(character.into()),
    }
}
