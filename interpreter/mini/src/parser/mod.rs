//! Turns tokens into a [`Cell`] by recursive descent. It never goes back over a token.

mod control;
mod definitions;
mod lost_assignments;
mod mistakes;
mod operands;
mod operators;
mod references;
mod statements;

use stackbook_source::{Allowance, Span, limit_exceeded, plain_name};

use crate::error::Result;
use crate::lexer::{Token, TokenKind, tokenize};
use crate::limits::MAX_NESTING;
use crate::syntax::{Cell, Expression, Form, Name, Word};
use statements::Setting;

/// Parses `span` of `source`, and the `later` parts of its cell. `write_is_defined` says whether an
/// earlier cell made `write` a name.
pub fn parse(
    source: &str,
    span: Span,
    later: &[Span],
    write_is_defined: bool,
    allowance: &mut Allowance,
) -> Result<Cell> {
    let mut tokens_of = |part| -> Result<Vec<Token>> {
        let tokens = tokenize(source, part)?;
        allowance.spend_tokens(tokens.len(), part)?;
        Ok(tokens)
    };
    let tokens = tokens_of(span)?;
    let mut parser = Parser {
        source,
        tokens,
        position: 0,
        depth: 0,
        line_breaks_count: true,
        after_block: None,
        write_is_defined,
        name_count: 0,
        procedure_count: 0,
    };
    let mut cell = parser.cell().map_err(|refusal| parser.recognise_other_language(refusal))?;
    for &part in later {
        (parser.tokens, parser.position, parser.after_block) = (tokens_of(part)?, 0, None);
        let part = parser.cell().map_err(|refusal| parser.recognise_other_language(refusal))?;
        cell.later.extend(part.items);
    }
    Ok(Cell { name_count: parser.name_count, procedure_count: parser.procedure_count, ..cell })
}

struct Parser<'a> {
    source: &'a str,
    /// Ends in `EndOfCell`, which `position` never passes.
    tokens: Vec<Token>,
    position: usize,
    depth: usize,
    /// False inside parentheses and brackets.
    line_breaks_count: bool,
    /// The position just past the last `}` of a block. No separator is needed there.
    after_block: Option<usize>,
    write_is_defined: bool,
    name_count: usize,
    procedure_count: usize,
}

impl<'a> Parser<'a> {
    fn cell(&mut self) -> Result<Cell> {
        let items = self.items(Setting::Block)?;
        if !self.at(TokenKind::EndOfCell) {
            return Err(self.stray_token());
        }
        let ends_in_semicolon = self.previous().kind == TokenKind::Semicolon;
        if let Some(last) = items.last().filter(|_| ends_in_semicolon) {
            lost_assignments::check_discarded(last)?;
        }
        Ok(Cell {
            items,
            later: Vec::new(),
            ends_in_semicolon,
            name_count: self.name_count,
            procedure_count: self.procedure_count,
        })
    }

    fn peek(&self) -> Token {
        self.ahead(0)
    }

    fn ahead(&self, distance: usize) -> Token {
        self.tokens[(self.position + distance).min(self.tokens.len() - 1)]
    }

    fn previous(&self) -> Token {
        self.tokens[self.position.saturating_sub(1)]
    }

    fn text(&self, token: Token) -> &'a str {
        &self.source[token.span.range()]
    }

    fn at(&self, kind: TokenKind) -> bool {
        self.peek().kind == kind
    }

    fn advance(&mut self) -> Token {
        let token = self.peek();
        self.position += usize::from(token.kind != TokenKind::EndOfCell);
        token
    }

    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.at(kind);
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, kind: TokenKind, wanted: &str) -> Result<Token> {
        if self.at(kind) { Ok(self.advance()) } else { Err(self.expected(wanted)) }
    }

    /// Takes the token that closes `opener`.
    fn close(&mut self, opener: Token, kind: TokenKind, wanted: &str) -> Result<Token> {
        let label = |text| format!("this `{text}` is still open");
        self.expect(kind, wanted)
            .map_err(|error| error.label(opener.span, label(self.text(opener))))
    }

    /// Whether a line break that counts lies before `token`.
    fn breaks_line(&self, token: Token) -> bool {
        token.starts_line && self.line_breaks_count
    }

    /// Whether the token `distance` ahead follows the one before it with no space between.
    fn is_glued(&self, distance: usize) -> bool {
        let before = if distance == 0 { self.previous() } else { self.ahead(distance - 1) };
        before.span.end == self.ahead(distance).span.start
    }

    fn with_line_breaks<T>(&mut self, count: bool, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.line_breaks_count, count);
        let parsed = parse(self);
        self.line_breaks_count = outer;
        parsed
    }

    /// Every cycle of calls in the parser passes through here, which bounds the Rust stack.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.depth += 1;
        self.check_nesting(self.depth)?;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn check_nesting(&self, depth: usize) -> Result<()> {
        if depth <= MAX_NESTING {
            return Ok(());
        }
        let message = format!("This code is nested more than {MAX_NESTING} levels deep.");
        Err(limit_exceeded(message, self.peek().span)
            .help("Give some of the inner parts names of their own.")
            .into())
    }

    /// An expression that runs from `start` to the last token taken.
    fn finish(&self, start: Span, form: Form) -> Expression {
        Expression::new(form, start.to(self.previous().span))
    }

    fn word(&mut self, wanted: &str) -> Result<Word> {
        if !self.at(TokenKind::Name) {
            return Err(self.expected_name(wanted));
        }
        let token = self.advance();
        Ok(self.word_of(token))
    }

    fn word_of(&self, token: Token) -> Word {
        Word { text: plain_name(self.text(token)).into_owned(), span: token.span }
    }

    fn name(&mut self, wanted: &str) -> Result<Name> {
        let word = self.word(wanted)?;
        Ok(self.name_from(word))
    }

    fn name_from(&mut self, word: Word) -> Name {
        self.name_count += 1;
        Name { word, id: self.name_count - 1 }
    }

    /// A name that is being defined.
    fn new_name(&mut self, wanted: &str) -> Result<Name> {
        let name = self.name(wanted)?;
        self.write_is_defined |= name.word.text == "write";
        Ok(name)
    }

    /// Items between the bracket that comes next and its `closer`. A last comma is allowed.
    fn list<T>(
        &mut self,
        (closer, closer_text): (TokenKind, &str),
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let opener = self.advance();
        self.with_line_breaks(false, |parser| {
            let mut items = Vec::new();
            while !parser.at(closer) && !parser.at(TokenKind::EndOfCell) {
                items.push(item(parser)?);
                if !parser.eat(TokenKind::Comma) {
                    break;
                }
            }
            if !parser.eat(closer) {
                parser.close(opener, closer, &format!("`,` or `{closer_text}`"))?;
            }
            Ok(items)
        })
    }
}
