//! Turns expanded lexemes into the compiler's tokens.

use stackbook_floats::Real;
use stackbook_source::{Diagnostic, Span, limit_exceeded, syntax_error};

use crate::lexer::{Lexeme, LexemeKind};

use crate::token::keyword;
use crate::{MAX_NAME, MAX_WARNINGS, Token, TokenKind, attributes, numbers, strings};

pub(crate) fn tokens(
    lexemes: &[Lexeme],
    whole: Span,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<Token>, Diagnostic> {
    let mut tokens = Vec::with_capacity(lexemes.len() + 1);
    append(lexemes, &mut tokens, warnings)?;
    let last = tokens.last().map_or(whole, |token| token.span);
    tokens.push(Token {
        kind: TokenKind::End,
        span: Span { start: last.end, ..last },
        packing: None,
    });
    Ok(tokens)
}

fn append(
    mut rest: &[Lexeme],
    tokens: &mut Vec<Token>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    while let [first, ..] = rest {
        let packing = first.packing;
        if let Some(annotation) = attributes::read(rest)? {
            for (name, span, operand) in annotation.kept {
                tokens.push(Token { kind: TokenKind::Attribute(name), span, packing });
                append(operand, tokens, warnings)?;
            }
            for word in annotation.unknown.iter().take(MAX_WARNINGS.saturating_sub(warnings.len()))
            {
                let message = format!("`{}` is not an attribute, so it is ignored.", word.text());
                warnings.push(syntax_error(message, word.span));
            }
            rest = &rest[annotation.length..];
            continue;
        }
        let pieces;
        (pieces, rest) = rest.split_at(rest.iter().take_while(|it| is_string(it)).count().max(1));
        let span = pieces.iter().fold(first.span, |span, piece| span.to(piece.span));
        let mut sentences = Vec::new();
        tokens.push(Token { kind: decode_joined(pieces, span, &mut sentences)?, span, packing });
        let room = MAX_WARNINGS.saturating_sub(warnings.len());
        warnings.extend(sentences.into_iter().take(room).map(|it| syntax_error(it, span)));
    }
    Ok(())
}

pub(crate) fn decode(lexeme: &Lexeme) -> Result<TokenKind, Diagnostic> {
    decode_joined(std::slice::from_ref(lexeme), lexeme.span, &mut Vec::new())
}

/// Only string literals come in several `pieces`.
fn decode_joined(
    pieces: &[Lexeme],
    span: Span,
    warnings: &mut Vec<String>,
) -> Result<TokenKind, Diagnostic> {
    let decoded = match &pieces[0].kind {
        LexemeKind::Name(name) if name.len() > MAX_NAME => {
            return Err(limit_exceeded(format!("A name is limited to {MAX_NAME} bytes."), span));
        }
        LexemeKind::Name(name) => Ok(match &**name {
            // These have to be constants, and C has no literal for them.
            "__NAN__" => TokenKind::Float(Real::Float(f32::NAN)),
            "__INFINITY__" => TokenKind::Float(Real::Float(f32::INFINITY)),
            _ => keyword(name)
                .map_or_else(|| TokenKind::Identifier(name.clone()), TokenKind::Keyword),
        }),
        LexemeKind::Punctuator("#" | "##") => {
            Err("`#` belongs at the start of a line, or in a macro.".to_owned())
        }
        LexemeKind::Punctuator(text) => Ok(TokenKind::Punctuator(text)),
        LexemeKind::Number(text) => numbers::decode(text, warnings),
        _ if is_string(&pieces[0]) => strings::string(pieces.iter().map(Lexeme::text), warnings),
        LexemeKind::Quoted(text) => strings::character(text, warnings),
        LexemeKind::Stray(text) => return Err(stray(text, span)),
    };
    decoded.map_err(|why| syntax_error(why, span))
}

/// The error for text that is no token.
fn stray(text: &str, span: Span) -> Diagnostic {
    let Some(quote) = text.chars().find(|&c| c == '"' || c == '\'') else {
        return stackbook_source::stray_character(text.chars().next().unwrap_or_default(), span);
    };
    let what = if quote == '"' { "string" } else { "character" };
    let error = syntax_error(format!("This {what} has no closing `{quote}` on its line."), span);
    match text.chars().find(|c| "“”‘’".contains(*c)) {
        Some(curly) => error.help(stackbook_source::stray_character(curly, span).message),
        None => error,
    }
}

fn is_string(lexeme: &Lexeme) -> bool {
    matches!(&lexeme.kind, LexemeKind::Quoted(text) if text.ends_with('"'))
}
