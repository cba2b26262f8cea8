//! Making user text harmless, measuring it, and fitting it into a width.

use std::ops::Range;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Whether a character could steer a terminal, or reorder or break the text around it.
pub fn is_steering(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2066}'..='\u{2069}')
}

/// The text on one line, with every steering character spelled out.
pub fn clean(text: &str) -> String {
    if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
        return text.to_owned();
    }
    let mut cleaned = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => cleaned.push_str("    "),
            '\u{feff}' => {}
            _ if is_steering(character) => cleaned.extend(character.escape_default()),
            _ => cleaned.push(character),
        }
    }
    cleaned
}

/// How many columns of a monospace font the text takes. Hangul takes two a syllable.
pub fn columns(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

/// The clean text, cut with an ellipsis if it takes more than `limit` columns.
pub fn clip(text: &str, limit: usize) -> String {
    // No more than this can show, so a huge text costs no more than a short one.
    let beyond = (text.len() > 4 * limit).then(|| text.char_indices().nth(4 * limit + 1));
    let mut text = clean(beyond.flatten().map_or(text, |(at, _)| &text[..at]));
    if columns(&text) > limit {
        text.truncate(fitting(&text, limit.saturating_sub(1)));
        text.push('…');
    }
    text
}

/// Clean text as lines of at most `limit` columns, broken after spaces where there are any.
/// Code between backticks is kept on one line if it can be, so that it can be copied.
pub fn wrap(mut text: &str, limit: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    let has_odd_backticks = |text: &str| text.matches('`').count() % 2 == 1;
    let mut starts_in_code = false;
    loop {
        let fits = fitting(text, limit.max(2));
        if fits == text.len() {
            lines.push(text);
            return lines;
        }
        let mut breaks = text[..fits].rmatch_indices(' ').map(|(space, _)| space + 1);
        let in_prose = breaks.clone().find(|&at| has_odd_backticks(&text[..at]) == starts_in_code);
        let in_prose = in_prose.filter(|&at| at > fits / 2);
        let (line, rest) = text.split_at(in_prose.or_else(|| breaks.next()).unwrap_or(fits));
        starts_in_code ^= has_odd_backticks(line);
        lines.push(line);
        text = rest;
    }
}

/// The clean text, broken into lines of at most `limit` columns.
pub fn filled(text: &str, limit: usize) -> String {
    wrap(&clean(text), limit).into_iter().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

/// Splits prose at its backticks. The flag is set for the parts that are code.
pub fn code_spans(prose: &str) -> Vec<(&str, bool)> {
    if prose.matches('`').count() % 2 == 1 {
        return vec![(prose, false)];
    }
    prose.split('`').enumerate().map(|(index, part)| (part, index % 2 == 1)).collect()
}

/// The nearest range to `range` that `text` can be sliced by.
pub fn within(text: &str, range: &Range<usize>) -> Range<usize> {
    let boundary =
        |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    boundary(range.start)..boundary(range.end.max(range.start))
}

/// Such as "… 99,990 more frames of `down`".
pub fn folded_frames(count: u64, function: Option<&str>) -> String {
    let of = function.map(|name| format!(" of `{name}`")).unwrap_or_default();
    format!("{}{of}", folded(count, "frame"))
}

/// `… 12 more blocks`.
pub fn folded(count: u64, noun: &str) -> String {
    format!("… {}", stackbook_source::counted(count, &format!("more {noun}")))
}

/// The length in bytes of the longest prefix that takes at most `limit` columns.
fn fitting(text: &str, limit: usize) -> usize {
    let mut used = 0;
    let overflow = text.char_indices().find(|(_, character)| {
        used += character.width().unwrap_or(0);
        used > limit
    });
    overflow.map_or(text.len(), |(at, _)| at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steering_characters_are_spelled_out() {
        assert_eq!(clean("a\x1b[31m\u{202e}\u{9b}\n"), r"a\u{1b}[31m\u{202e}\u{9b}\n");
    }

    #[test]
    fn widths_count_hangul_twice() {
        assert_eq!(clip("가나다라", 8), "가나다라");
        assert_eq!(clip("가나다라", 6), "가나…");
        assert_eq!(wrap("you may type `a b c` now", 18), ["you may type ", "`a b c` now"]);
        assert_eq!(wrap("one two 가나다라마", 8), ["one two ", "가나다라", "마"]);
    }

    #[test]
    fn a_lone_backtick_is_text() {
        assert_eq!(code_spans("a `b`"), [("a ", false), ("b", true), ("", false)]);
        assert_eq!(code_spans("a `b"), [("a `b", false)]);
    }
}
