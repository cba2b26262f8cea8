//! An answer must not pass its checks by giving `strcmp`, `len` or `if` a meaning of its own.

use std::collections::HashSet;

use stackbook_ir::{Word, WordKind};
use stackbook_source::{Diagnostic, ErrorKind, Language, Span};

use crate::languages::Languages;
use crate::{Failure, Grader, Session};

/// The keywords and library functions that code with an assertion has used, each with its first use.
#[derive(Debug, Default)]
pub struct ReliedOn(Vec<(Language, Word, Span)>);

impl Session {
    /// Call it after running the code at `span`. Earlier checks follow a newer definition too.
    pub fn guard_checks(
        &self,
        language: Language,
        span: Span,
        grader: &mut Grader,
    ) -> Result<(), Failure> {
        let (sources, ReliedOn(relied_on)) = (&self.program().sources, &mut grader.relied_on);
        let (untouched, mut seen) = (Languages::default(), HashSet::new());
        for (text, at) in borrowed_words(sources.text(span)) {
            let is_new = || !relied_on.iter().any(|it| (it.0, &*it.1.text) == (language, text));
            if seen.insert(text) && is_new() {
                let word = untouched.words(language, text).into_iter().find(|it| it.text == text);
                let word =
                    word.filter(|it| matches!(it.kind, WordKind::Function | WordKind::Keyword));
                let start = span.start + at as u32;
                let place = Span { start, end: start + text.len() as u32, ..span };
                relied_on.extend(word.map(|word| (language, word, place)));
            }
        }
        let is_replaced = |(language, word, _): &&(Language, Word, Span)| {
            self.word(*language, &word.text).as_ref() != Some(word)
        };
        let Some((language, word, place)) = relied_on.iter().find(is_replaced) else {
            return Ok(());
        };
        let message = format!(
            "A check relies on the built-in `{}`, which other code has replaced.",
            word.text
        );
        let help = match language {
            Language::C => {
                "Rename that definition. A check that is meant to test it starts with its prototype."
            }
            Language::Mini => "Rename that definition.",
        };
        let fault = Diagnostic::new(ErrorKind::AssertionFailed, message).at(*place).help(help);
        Err(Failure::rejected(&fault, sources).while_running())
    }
}

/// If the text has an assertion: the words, with their offsets, that stand before a `(` or are
/// `return`, but for those that it declares itself.
fn borrowed_words(text: &str) -> Vec<(&str, usize)> {
    let is_in_word = |it: char| it.is_alphanumeric() || it == '_';
    let (mut used, mut declared) = (Vec::new(), HashSet::new());
    let (mut at, mut depth, mut follows_type, mut is_in_value) = (0, 0_usize, false, false);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let length = match first {
            '/' if rest.starts_with("//") => rest.find('\n'),
            '/' if rest.starts_with("/*") => rest.find("*/").map(|end| end + 2),
            // In Mini, a name may end in a `'`.
            '\'' if text[..at].ends_with(|it| is_in_word(it) || it == '\'') => Some(1),
            '"' | '\'' => quoted_length(rest, first),
            _ if is_in_word(first) => rest.find(|it| !is_in_word(it)),
            _ => Some(first.len_utf8()),
        };
        let (word, after) = rest.split_at(length.unwrap_or(rest.len()));
        if is_in_word(first) && depth == 0 && follows_type && !is_in_value {
            declared.insert(word);
        } else if is_in_word(first) && (after.trim_start().starts_with('(') || word == "return") {
            used.push((word, at));
        }
        depth = (depth + usize::from("([{".contains(first)))
            .saturating_sub(")]}".contains(first).into());
        is_in_value = first == '=' || (is_in_value && !matches!(first, ';' | '}' | '\n'));
        if !first.is_whitespace() {
            follows_type = first == '*'
                || (is_in_word(first) && !matches!(word, "else" | "then" | "do" | "in"));
        }
        at += word.len();
    }
    let has_assertion = used.iter().any(|&(word, _)| word == "assert");
    used.retain(|(word, _)| has_assertion && *word != "assert" && !declared.contains(word));
    used
}

/// The length of the literal that starts the text, which ends with its line at the latest.
fn quoted_length(text: &str, quote: char) -> Option<usize> {
    let mut is_escaped = true;
    let end = text.find(|it| {
        let ends = !is_escaped && (it == quote || it == '\n');
        is_escaped = !is_escaped && it == '\\';
        ends
    });
    end.map(|end| end + 1)
}
