//! Turns text into tokens.

mod characters;
mod literals;
mod pairing;
mod token;

use stackbook_source::{Allowance, Diagnostic, Span, plain_name, syntax_error};

pub use characters::{continues_name, starts_name};
use characters::{is_line_break, is_space};
pub use literals::{integer_magnitude, text_value};
use token::SIGNS;
pub use token::{KEYWORDS, Token, TokenKind};

use crate::error::{Refusal, Result};

/// The tokens of `span`, ending in [`TokenKind::EndOfCell`]. `source` is the whole text that the
/// span lies in.
pub fn tokenize(source: &str, span: Span) -> Result<Vec<Token>> {
    let source = &source[..span.end as usize];
    let mut lexer = Lexer { source, cell: span, position: span.start as usize };
    let mut tokens = Vec::new();
    loop {
        let previous_end = lexer.position;
        lexer.skip_space_and_comments()?;
        let start = lexer.position;
        let starts_line = source[previous_end..start].contains(is_line_break);
        let Some(first) = lexer.rest().chars().next() else {
            let span = Span::new(span.source, previous_end..previous_end);
            tokens.push(Token { kind: TokenKind::EndOfCell, span, starts_line, paired: false });
            pairing::settle_words(&mut tokens, source);
            return Ok(tokens);
        };
        let kind = lexer.token(first)?;
        Allowance::admit_tokens(tokens.len(), lexer.span_from(start))?;
        tokens.push(Token { kind, span: lexer.span_from(start), starts_line, paired: false });
    }
}

/// A warning for each string in which a currency sign stands for a backslash.
pub fn misdrawn_backslashes(source: &str, span: Span) -> Vec<Diagnostic> {
    if source[span.range()].is_ascii() {
        return Vec::new();
    }
    let strings =
        tokenize(source, span).into_iter().flatten().filter(|it| it.kind == TokenKind::Text);
    stackbook_source::misdrawn_backslashes(strings.map(|it| (&source[it.span.range()], it.span)))
}

struct Lexer<'a> {
    source: &'a str,
    cell: Span,
    position: usize,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.position..]
    }

    fn span_from(&self, start: usize) -> Span {
        Span::new(self.cell.source, start..self.position)
    }

    fn span_ahead(&self, length: usize) -> Span {
        Span::new(self.cell.source, self.position..self.position + length)
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.len() - rest.trim_start_matches(wanted).len()];
        self.position += taken.len();
        taken
    }

    fn skip_space_and_comments(&mut self) -> Result<()> {
        loop {
            self.take_while(is_space);
            if self.rest().starts_with("//") {
                self.take_while(|character| !is_line_break(character));
            } else if let Some(inside) = self.rest().strip_prefix("/*") {
                let length = inside.find("*/").ok_or_else(|| self.unclosed_comment("*/"))?;
                self.position += length + 4;
            } else if opens_nested_comment(self.rest()) {
                let length = nested_comment_length(self.rest());
                self.position += length.ok_or_else(|| self.unclosed_comment("*)"))?;
            } else {
                return Ok(());
            }
        }
    }

    fn unclosed_comment(&self, closer: &str) -> Refusal {
        let refusal = syntax_error("This comment is never closed.", self.span_ahead(2))
            .help(format!("End it with `{closer}`."))
            .into();
        Refusal { unfinished: true, ..refusal }
    }

    fn token(&mut self, first: char) -> Result<TokenKind> {
        let rest = self.rest();
        if starts_name(first) {
            let word = plain_name(self.take_while(continues_name));
            let keyword = KEYWORDS.iter().find(|&&(keyword, _)| keyword == word);
            return Ok(keyword.map_or(TokenKind::Name, |&(_, kind)| kind));
        }
        if starts_with_digit(rest.strip_prefix('.').unwrap_or(rest)) {
            return self.number();
        }
        if first == '"' || first == '\'' {
            return self.text(first);
        }
        if rest.starts_with("*)") {
            return Err(syntax_error("This `*)` closes no comment.", self.span_ahead(2))
                .help("A comment opens with `(*` and then a space, because `(*p)` is code.")
                .into());
        }
        match SIGNS.iter().find(|(sign, _)| rest.starts_with(sign)) {
            Some(&(sign, kind)) => {
                self.position += sign.len();
                Ok(kind)
            }
            None => Err(characters::refuse(first, self.span_ahead(first.len_utf8()))),
        }
    }

    fn number(&mut self) -> Result<TokenKind> {
        let start = self.position;
        let mut kind = TokenKind::Integer;
        if self.digits_after(&["0x", "0X"], 16) {
            return self.end_number(start, kind);
        }
        self.digits_after(&[""], 10);
        for marks in [&["."][..], &["e", "E", "e+", "E+", "e-", "E-"]] {
            if self.digits_after(marks, 10) {
                kind = TokenKind::Float;
            }
        }
        self.end_number(start, kind)
    }

    /// Takes one of `marks` and the digits after it, if there are any.
    fn digits_after(&mut self, marks: &[&str], radix: u32) -> bool {
        let is_digit = |character: char| character.is_digit(radix);
        let rest = self.rest();
        let fits =
            |mark: &&&str| rest.strip_prefix(**mark).is_some_and(|s| s.starts_with(is_digit));
        let Some(mark) = marks.iter().find(fits) else { return false };
        self.position += mark.len();
        self.take_while(is_digit);
        true
    }

    fn end_number(&mut self, start: usize, kind: TokenKind) -> Result<TokenKind> {
        if self.take_while(continues_name).is_empty() {
            return Ok(kind);
        }
        Err(syntax_error("This is neither a number nor a name.", self.span_from(start))
            .help("A name cannot start with a digit. To multiply, write `2 * x`.")
            .into())
    }

    /// Finds the end of a string. [`text_value`] reads its escapes.
    fn text(&mut self, quote: char) -> Result<TokenKind> {
        let start = self.position;
        self.position += 1;
        let mut escaped = false;
        for character in self.rest().chars().take_while(|&c| c != '\n' && c != '\r') {
            self.position += character.len_utf8();
            if character == quote && !escaped {
                return Ok(TokenKind::Text);
            }
            escaped = character == '\\' && !escaped;
        }
        let inside = &self.source[start..self.position];
        if let Some((at, curly)) = inside.char_indices().rfind(|&(_, c)| "“”‘’".contains(c))
        {
            let span = Span::new(self.cell.source, start + at..start + at + curly.len_utf8());
            return Err(characters::refuse(curly, span));
        }
        Err(syntax_error("This string is never closed.", self.span_from(start))
            .help(format!("End it with `{quote}` on the same line. Write `\\n` for a line break."))
            .into())
    }
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|character: char| character.is_ascii_digit())
}

/// `(* `, `(** ` and a banner `(*****)` open comments. `(*p` and `(**p` are code.
fn opens_nested_comment(text: &str) -> bool {
    let Some(inside) = text.strip_prefix("(*") else { return false };
    let rest = inside.trim_start_matches('*');
    rest.is_empty()
        || rest.starts_with(is_space)
        || (rest.len() < inside.len() && rest.starts_with(')'))
}

fn nested_comment_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (star, _) in text.match_indices('*') {
        if text[star..].starts_with("*)") {
            depth -= 1;
            if depth == 0 {
                return Some(star + 2);
            }
        } else if text.get(star - 1..).is_some_and(opens_nested_comment) {
            depth += 1;
        }
    }
    None
}
