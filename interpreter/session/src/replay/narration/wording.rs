//! From clauses to a sentence.

/// The most characters that a sentence quotes of one value or of what was printed.
const LONGEST_QUOTE: usize = 60;

/// Text in backticks, on one line and cut short if it is long.
pub(super) fn code(text: &str) -> String {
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

pub(super) fn printed_text(bytes: &[u8]) -> String {
    match String::from_utf8_lossy(bytes).trim_end_matches('\n') {
        "" => "a line break is printed".into(),
        text => format!("{} is printed", code(text)),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub(super) fn list(clauses: &[String]) -> String {
    match clauses {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => {
            let is_crowded = clauses.iter().any(|clause| clause.contains(" and "));
            format!("{}{} and {last}", most.join(", "), if is_crowded { "," } else { "" })
        }
    }
}

pub(super) fn sentence(text: &str) -> String {
    let mut characters = text.chars();
    let first = characters.next().map(|first| first.to_ascii_uppercase());
    first.into_iter().chain(characters).chain(['.']).collect()
}
