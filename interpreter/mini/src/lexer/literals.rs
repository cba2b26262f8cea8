//! The values that number and string tokens stand for.

use std::str::Chars;

use stackbook_source::{Span, syntax_error};

use crate::error::Result;

/// The value of an integer token, if it fits in 64 bits without a sign.
pub fn integer_magnitude(token: &str) -> Option<u64> {
    match token.strip_prefix("0x").or_else(|| token.strip_prefix("0X")) {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => token.parse().ok(),
    }
}

/// The text of a string token, without its quotes and with its escapes replaced.
pub fn text_value(token: &str, span: Span) -> Result<String> {
    let mut value = String::new();
    let mut rest = token[1..token.len() - 1].chars();
    while let Some(character) = rest.next() {
        if character != '\\' {
            value.push(character);
            continue;
        }
        let offset = |rest: &Chars| span.end - 1 - rest.as_str().len() as u32;
        let start = offset(&rest) - 1;
        value.push(escape(&mut rest).ok_or_else(|| {
            syntax_error("This escape is unknown.", Span { start, end: offset(&rest), ..span })
                .help(r#"Strings know `\n`, `\t`, `\r`, `\0`, `\"`, `\'`, `\x41` and `\u{AC00}`."#)
                .help(r"Write `\\` for a backslash.")
        })?);
    }
    Ok(value)
}

fn escape(rest: &mut Chars) -> Option<char> {
    let digits: String = match rest.next()? {
        'n' => return Some('\n'),
        't' => return Some('\t'),
        'r' => return Some('\r'),
        '0' => return Some('\0'),
        itself @ ('\\' | '"' | '\'') => return Some(itself),
        'x' => rest.take(2).collect(),
        'u' if rest.as_str().starts_with('{') => rest.skip(1).take_while(|&c| c != '}').collect(),
        'u' => rest.take(4).collect(),
        _ => return None,
    };
    char::from_u32(u32::from_str_radix(&digits, 16).ok()?)
}
