//! From clauses to a sentence.

use stackbook_source::quoted;

pub(super) fn printed_text(bytes: &[u8]) -> String {
    match String::from_utf8_lossy(bytes).trim_end_matches('\n') {
        "" => "a line break is printed".into(),
        text => format!("{} is printed", quoted(text)),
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
