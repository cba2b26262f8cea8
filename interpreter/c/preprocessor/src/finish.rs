//! Turns expanded lexemes into the compiler's tokens.

use stackbook_source::{Diagnostic, ErrorKind, Span, syntax_error};

use crate::lexer::{Lexeme, LexemeKind};
use crate::packing::Bodies;
use crate::token::keyword;
use crate::{FloatLiteral, FloatSize, Token, TokenKind, numbers, strings};

/// Attributes that change what a program does, so that ignoring one would give a wrong result.
const MEANINGFUL_ATTRIBUTES: &[&str] =
    &["aligned", "cleanup", "constructor", "destructor", "vector_size", "mode", "alias"];

pub(crate) fn tokens(lexemes: &[Lexeme], whole: Span) -> Result<Vec<Token>, Diagnostic> {
    let mut tokens = Vec::with_capacity(lexemes.len() + 1);
    let (mut rest, mut bodies) = (lexemes, Bodies::default());
    while let [first, after @ ..] = rest {
        rest = match first.text() {
            "__extension__" => after,
            "__attribute__" | "__attribute" | "_Pragma" => {
                let (annotation, after) = after.split_at(annotation_length(first, after)?);
                if let Some(packed) = annotation.iter().find(|word| bare(word) == "packed") {
                    bodies.pack(packed.span, &mut tokens)?;
                }
                after
            }
            _ if is_string(first) => {
                let (pieces, after) =
                    rest.split_at(rest.iter().take_while(|l| is_string(l)).count());
                let span = pieces.iter().fold(first.span, |span, piece| span.to(piece.span));
                let kind = strings::string(pieces.iter().map(Lexeme::text));
                tokens.push(Token { kind: kind.map_err(|why| syntax_error(why, span))?, span });
                after
            }
            _ => {
                tokens.push(Token { kind: decode(first)?, span: first.span });
                bodies.follow(first, &mut tokens);
                after
            }
        };
    }
    let last = tokens.last().map_or(whole, |token| token.span);
    tokens.push(Token { kind: TokenKind::End, span: Span { start: last.end, ..last } });
    Ok(tokens)
}

pub(crate) fn decode(lexeme: &Lexeme) -> Result<TokenKind, Diagnostic> {
    let decoded =
        match &lexeme.kind {
            // `NAN` has to be a constant, and C has no literal for it.
            LexemeKind::Name(name) if &**name == "__NAN__" => {
                Ok(TokenKind::Float(FloatLiteral { value: f64::NAN, size: FloatSize::Float }))
            }
            LexemeKind::Name(name) => Ok(keyword(name)
                .map_or_else(|| TokenKind::Identifier(name.clone()), TokenKind::Keyword)),
            LexemeKind::Punctuator("#" | "##") => {
                Err("`#` belongs at the start of a line, or in a macro.".to_owned())
            }
            LexemeKind::Punctuator(text) => Ok(TokenKind::Punctuator(text)),
            LexemeKind::Number(text) => numbers::decode(text),
            LexemeKind::Quoted(text) if is_string(lexeme) => strings::string([&**text].into_iter()),
            LexemeKind::Quoted(text) => strings::character(text),
            LexemeKind::Stray(text) => return Err(stray(text, lexeme.span)),
        };
    decoded.map_err(|why| syntax_error(why, lexeme.span))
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

/// An attribute's name, which may be written `packed` or `__packed__`.
fn bare(word: &Lexeme) -> &str {
    word.text().trim_matches('_')
}

/// How many lexemes make up the parenthesised operand of `__attribute__` or `_Pragma`.
fn annotation_length(word: &Lexeme, rest: &[Lexeme]) -> Result<usize, Diagnostic> {
    let mut depth = 0_usize;
    for (index, lexeme) in rest.iter().enumerate() {
        match bare(lexeme) {
            "(" => depth += 1,
            _ if depth == 0 => break,
            ")" if depth == 1 => return Ok(index + 1),
            ")" => depth -= 1,
            operand if depth == 1 && operand.starts_with("\"pack") => {
                let message = "Write this as a `#pragma pack` line.";
                return Err(Diagnostic::new(ErrorKind::Unsupported, message).at(lexeme.span));
            }
            name if depth == 2 && MEANINGFUL_ATTRIBUTES.contains(&name) => {
                let message = format!("The attribute `{name}` is not supported.");
                return Err(Diagnostic::new(ErrorKind::Unsupported, message).at(lexeme.span));
            }
            _ => {}
        }
    }
    Err(syntax_error(format!("`{}` must be followed by `(…)`.", word.text()), word.span))
}
