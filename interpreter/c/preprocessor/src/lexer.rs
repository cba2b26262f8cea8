//! Cuts text into lexemes, the undecoded tokens that directives and macros work on.

use std::borrow::Cow;
use std::sync::Arc;

use stackbook_source::{
    Allowance, Diagnostic, ErrorKind, Span, is_in_name, is_line_break, is_space, plain_name,
    starts_name, syntax_error,
};

/// Whether more lines must follow: a comment, bracket, `#if` or spliced line is still open.
pub fn is_unfinished(text: &str) -> bool {
    let lexemes = match lex(text, Span::default()) {
        Ok(lexemes) => lexemes,
        Err(error) => return error.kind == ErrorKind::SyntaxError,
    };
    let (mut brackets, mut conditions, mut in_directive) = (0_i64, 0_i64, false);
    for (index, lexeme) in lexemes.iter().enumerate() {
        if lexeme.starts_line {
            in_directive = lexeme.is("#");
        }
        match lexeme.text() {
            "(" | "[" | "{" if !in_directive => brackets += 1,
            ")" | "]" | "}" if !in_directive => brackets -= 1,
            "#" if lexeme.starts_line => match lexemes.get(index + 1).map(Lexeme::text) {
                Some("if" | "ifdef" | "ifndef") => conditions += 1,
                Some("endif") => conditions -= 1,
                _ => {}
            },
            _ => {}
        }
    }
    brackets > 0 || conditions > 0 || text.trim_end_matches([' ', '\t']).ends_with('\\')
}

#[derive(Clone, Debug)]
pub(crate) struct Lexeme {
    pub kind: LexemeKind,
    pub span: Span,
    pub starts_line: bool,
    pub space_before: bool,
    /// A macro's name met inside its own expansion. It is never expanded afterwards.
    pub inert: bool,
    /// The `#pragma pack` that was in force where it was used.
    pub packing: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LexemeKind {
    Name(Arc<str>),
    Number(Arc<str>),
    /// A character constant or string literal, with its prefix and quotes.
    Quoted(Arc<str>),
    Punctuator(&'static str),
    /// Anything else. It is an error only if it reaches the compiler.
    Stray(Arc<str>),
}

impl Lexeme {
    pub fn new(kind: LexemeKind, span: Span) -> Lexeme {
        Lexeme { kind, span, starts_line: false, space_before: false, inert: false, packing: None }
    }

    pub fn text(&self) -> &str {
        match &self.kind {
            LexemeKind::Punctuator(text) => text,
            LexemeKind::Name(text)
            | LexemeKind::Number(text)
            | LexemeKind::Quoted(text)
            | LexemeKind::Stray(text) => text,
        }
    }

    pub fn is(&self, punctuator: &str) -> bool {
        matches!(self.kind, LexemeKind::Punctuator(text) if text == punctuator)
    }

    pub fn name(&self) -> Option<&Arc<str>> {
        match &self.kind {
            LexemeKind::Name(name) => Some(name),
            _ => None,
        }
    }
}

/// The text of some lexemes, with one space wherever the source had any.
pub(crate) fn spell(lexemes: &[Lexeme]) -> String {
    let mut text = String::new();
    for lexeme in lexemes {
        if lexeme.space_before && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(lexeme.text());
    }
    text
}

/// Lexes `text`, which starts at `origin`. It fails on a comment that never ends, and on too many lexemes.
pub(crate) fn lex(text: &str, origin: Span) -> Result<Vec<Lexeme>, Diagnostic> {
    let spliced = Spliced::new(text);
    let span = |start: usize, end: usize| {
        let base = origin.start as usize;
        Span::new(origin.source, base + spliced.offset(start)..base + spliced.offset(end - 1) + 1)
    };
    let mut lexemes = Vec::with_capacity(text.len() / 4);
    let (mut at, mut starts_line, mut space_before) = (0, true, false);
    while let Some(first) = spliced.text[at..].chars().next() {
        let rest = &spliced.text[at..];
        if is_space(first) {
            starts_line |= is_line_break(first);
            at += first.len_utf8();
        } else if rest.starts_with("//") {
            at += rest.find(is_line_break).unwrap_or(rest.len());
        } else if let Some(comment) = rest.strip_prefix("/*") {
            let unclosed = || syntax_error("This comment has no closing `*/`.", span(at, at + 2));
            at += comment.find("*/").ok_or_else(unclosed)? + 4;
        } else {
            let (kind, length) = first_lexeme(rest, first);
            let lexeme = Lexeme::new(kind, span(at, at + length));
            Allowance::admit_tokens(lexemes.len(), lexeme.span)?;
            lexemes.push(Lexeme { starts_line, space_before, ..lexeme });
            (at, starts_line, space_before) = (at + length, false, false);
            continue;
        }
        space_before = true;
    }
    Ok(lexemes)
}

/// Text with every backslash at the end of a line removed, along with that line's break.
struct Spliced<'a> {
    text: Cow<'a, str>,
    /// For each splice, where it is in `text` and how many bytes were removed up to there.
    splices: Vec<(usize, usize)>,
}

impl Spliced<'_> {
    fn new(original: &str) -> Spliced<'_> {
        let (mut joined, mut splices, mut copied) = (String::new(), Vec::new(), 0);
        for (at, _) in original.match_indices('\\') {
            let after = original[at + 1..].trim_start_matches(|c| is_space(c) && !is_line_break(c));
            let Some(rest) = after.strip_prefix("\r\n").or(after.strip_prefix(is_line_break))
            else {
                continue;
            };
            joined.push_str(&original[copied..at]);
            copied = original.len() - rest.len();
            splices.push((joined.len(), copied - joined.len()));
        }
        let rest = &original[copied..];
        let text = if copied == 0 { Cow::Borrowed(rest) } else { Cow::Owned(joined + rest) };
        Spliced { text, splices }
    }

    /// Where a byte of the spliced text was in the original.
    fn offset(&self, at: usize) -> usize {
        let before = self.splices.partition_point(|&(place, _)| place <= at);
        at + self.splices[..before].last().map_or(0, |&(_, removed)| removed)
    }
}

/// Longest first, so that the first match is the right one.
#[rustfmt::skip]
const PUNCTUATORS: &[&str] = &[
    ";", "(", ")", ",", "{", "}", "[", "]", "...", "<<=", ">>=", "->", "++", "--", "<<", ">>", "<=",
    ">=", "==", "!=", "&&", "||", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##", "=", "*",
    "+", "-", ".", "&", "<", ">", "!", "/", "%", "|", "^", "~", "?", ":", "#",
];

const DIGRAPHS: &[(&str, &str)] =
    &[("%:%:", "##"), ("%:", "#"), ("<:", "["), (":>", "]"), ("<%", "{"), ("%>", "}")];

fn first_lexeme(text: &str, first: char) -> (LexemeKind, usize) {
    let bytes = text.as_bytes();
    if first.is_ascii_digit() || (first == '.' && bytes.get(1).is_some_and(u8::is_ascii_digit)) {
        let length = number_length(bytes);
        return (LexemeKind::Number(text[..length].into()), length);
    }
    let end = if starts_name(first) { text.find(|c| !is_in_name(c)) } else { Some(0) };
    let word = &text[..end.unwrap_or(text.len())];
    if matches!(word, "" | "L" | "u" | "U" | "u8") && text[word.len()..].starts_with(['"', '\'']) {
        return quoted(text, word.len());
    }
    if let Some(prefix @ ("" | "L" | "u" | "U" | "u8")) = word.strip_suffix('R')
        && let Some(raw) = raw_string(text, prefix)
    {
        return raw;
    }
    if universal_character(&text[word.len()..]).is_some() {
        return escaped_name(text);
    }
    if !word.is_empty() {
        return (LexemeKind::Name(plain_name(word).into()), word.len());
    }
    if let Some((digraph, meaning)) = DIGRAPHS.iter().find(|(d, _)| text.starts_with(d)) {
        return (LexemeKind::Punctuator(meaning), digraph.len());
    }
    match PUNCTUATORS.iter().find(|p| p.as_bytes()[0] == bytes[0] && text.starts_with(**p)) {
        Some(punctuator) => (LexemeKind::Punctuator(punctuator), punctuator.len()),
        None => (LexemeKind::Stray(text[..first.len_utf8()].into()), first.len_utf8()),
    }
}

/// `R"tag(…)tag"`, as the ordinary literal that means the same.
fn raw_string(text: &str, prefix: &str) -> Option<(LexemeKind, usize)> {
    let after = text[prefix.len()..].strip_prefix("R\"")?;
    let open = after.bytes().take(17).position(|byte| b"(\" \\\n".contains(&byte))?;
    let (close, inside) = (format!("){}\"", &after[..open]), after[open..].strip_prefix('(')?);
    let Some((inside, rest)) = inside.split_once(&close) else {
        return Some((LexemeKind::Stray("\"".into()), text.len()));
    };
    let escaped = inside.replace('\\', "\\\\").replace('"', "\\\"").replace("\r\n", "\n");
    Some((LexemeKind::Quoted(format!("{prefix}\"{escaped}\"").into()), text.len() - rest.len()))
}

/// The letter that `\u00e9` stands for in a name, and the length of that spelling.
fn universal_character(text: &str) -> Option<(char, usize)> {
    let length = match text.as_bytes() {
        [b'\\', b'u', ..] => 6,
        [b'\\', b'U', ..] => 10,
        _ => return None,
    };
    let letter = char::from_u32(u32::from_str_radix(text.get(2..length)?, 16).ok()?)?;
    (!letter.is_ascii() && is_in_name(letter)).then_some((letter, length))
}

fn escaped_name(text: &str) -> (LexemeKind, usize) {
    let (mut name, mut at) = (String::new(), 0);
    let plain =
        |rest: &str| rest.chars().next().filter(|&c| is_in_name(c)).map(|c| (c, c.len_utf8()));
    while let Some((letter, length)) = universal_character(&text[at..]).or(plain(&text[at..])) {
        name.push(letter);
        at += length;
    }
    (LexemeKind::Name(plain_name(&name).into()), at)
}

fn number_length(bytes: &[u8]) -> usize {
    let continues = |pair: &[u8]| match pair[1] {
        b'+' | b'-' => matches!(pair[0], b'e' | b'E' | b'p' | b'P'),
        byte => byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'_',
    };
    1 + bytes.windows(2).take_while(|pair| continues(pair)).count()
}

/// A literal whose quote is at `open`. If it is never closed, the rest of the line is stray.
fn quoted(text: &str, open: usize) -> (LexemeKind, usize) {
    let bytes = text.as_bytes();
    let (mut at, mut escaped) = (open + 1, false);
    while at < bytes.len() && !matches!(bytes[at], b'\n' | b'\r') {
        if bytes[at] == bytes[open] && !escaped {
            return (LexemeKind::Quoted(text[..=at].into()), at + 1);
        }
        escaped = bytes[at] == b'\\' && !escaped;
        at += 1;
    }
    (LexemeKind::Stray(text[..at].into()), at)
}
