//! `__attribute__((…))`, `[[…]]` and the other annotations. Most change nothing and are dropped.

use stackbook_source::{Diagnostic, ErrorKind, Span, syntax_error};

use crate::lexer::Lexeme;

/// The attributes that the compiler obeys.
const KEPT: [&str; 2] = ["aligned", "packed"];
/// The others that change what a program does, so that ignoring one would give a wrong result.
const REFUSED: [&str; 6] = ["cleanup", "constructor", "destructor", "vector_size", "mode", "alias"];

pub(crate) struct Annotation<'a> {
    /// How many lexemes it takes up.
    pub length: usize,
    /// Each attribute that matters, with its operand in parentheses if it has one.
    pub kept: Vec<(&'static str, Span, &'a [Lexeme])>,
}

/// The annotation that `lexemes` start with, if they start with one.
pub(crate) fn read(lexemes: &[Lexeme]) -> Result<Option<Annotation<'_>>, Diagnostic> {
    let start = match lexemes {
        [first, second, ..] if first.is("[") && second.is("[") => 0,
        [first, ..] if matches!(first.text(), "__attribute__" | "__attribute" | "_Pragma") => 1,
        [first, ..] if first.text() == "__extension__" => {
            return Ok(Some(Annotation { length: 1, kept: Vec::new() }));
        }
        _ => return Ok(None),
    };
    let Some(whole) = bracketed(&lexemes[start..]) else {
        let message = match start {
            0 => "This `[[` is never closed with `]]`.".to_owned(),
            _ => format!("`{}` must be followed by `(…)`.", lexemes[0].text()),
        };
        return Err(syntax_error(message, lexemes[0].span));
    };
    if whole[1].text().starts_with("\"pack") {
        return Err(unsupported("Write this as a `#pragma pack` line.".into(), whole[1].span));
    }
    let (mut kept, mut rest) = (Vec::new(), &whole[2..]);
    while let [word, after @ ..] = rest {
        let operand = bracketed(after).unwrap_or_default();
        // A name may be written `packed` or `__packed__`.
        let name = word.text().trim_matches('_');
        if REFUSED.contains(&name) {
            return Err(unsupported(
                format!("The attribute `{name}` is not supported."),
                word.span,
            ));
        }
        // An operand is read by recursion, which must not go on.
        let is_plain = |it: &Lexeme| !KEPT.contains(&it.text().trim_matches('_'));
        if let Some(name) = KEPT.into_iter().find(|it| *it == name) {
            if !operand.iter().all(is_plain) {
                return Err(unsupported(format!("Give `{name}` a simpler operand."), word.span));
            }
            kept.push((name, word.span, operand));
        }
        rest = &after[operand.len()..];
    }
    Ok(Some(Annotation { length: start + whole.len(), kept }))
}

/// From the bracket that `lexemes` start with to the one that closes it.
fn bracketed(lexemes: &[Lexeme]) -> Option<&[Lexeme]> {
    let mut depth = 0;
    let last = lexemes.iter().position(|lexeme| {
        depth += i32::from(lexeme.is("(") || lexeme.is("["));
        depth -= i32::from(lexeme.is(")") || lexeme.is("]"));
        depth <= 0
    })?;
    (last > 0).then(|| &lexemes[..=last])
}

fn unsupported(message: String, span: Span) -> Diagnostic {
    Diagnostic::new(ErrorKind::Unsupported, message).at(span)
}
