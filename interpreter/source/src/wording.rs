//! How every message writes counts and quotations.

/// The most characters that a sentence quotes of any one text.
const LONGEST_QUOTE: usize = 60;

/// Text in backticks, on one line and cut short if it is long.
pub fn quoted(text: &str) -> String {
    let mut quote = String::from('`');
    for character in text.chars().take(LONGEST_QUOTE) {
        match character {
            // A backtick would end the quotation.
            '`' => quote.push('\''),
            _ if character.is_control() => quote.extend(character.escape_debug()),
            _ => quote.push(character),
        }
    }
    if text.chars().nth(LONGEST_QUOTE).is_some() {
        quote.push('…');
    }
    quote + "`"
}

/// A count as prose writes it: `99,990`.
pub fn with_commas(count: u64) -> String {
    let digits = count.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A count and a noun with a regular plural: `1 byte`, `4,096 bytes`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", with_commas(count), if count == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and 7 more`, where `total` counts those that `names` lacks too.
pub fn listed(names: impl IntoIterator<Item = String>, total: usize) -> String {
    let mut names: Vec<_> = names.into_iter().collect();
    if total > names.len() {
        names.push(format!("{} more", with_commas((total - names.len()) as u64)));
    }
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_read_as_prose() {
        assert_eq!([0, 999, 1000, 99_990].map(with_commas), ["0", "999", "1,000", "99,990"]);
        assert_eq!([1, 4096].map(|count| counted(count, "byte")), ["1 byte", "4,096 bytes"]);
    }

    #[test]
    fn a_quotation_is_one_short_line_that_its_text_cannot_end() {
        assert_eq!(quoted("a`b\nc"), "`a'b\\nc`");
        assert_eq!(quoted(&"x".repeat(61)), format!("`{}…`", "x".repeat(60)));
    }
}
