//! A recursive-descent parser from tokens to the syntax tree.
//!
//! C cannot be parsed without knowing which names are types, so the parser tracks that much about
//! names and nothing more.

mod assembly;
mod declarations;
mod expressions;
mod habits;
mod specifiers;
mod statements;

use stackbook_ir::Completeness;
use stackbook_preprocessor::{Mode, Token, TokenKind};
use stackbook_source::{Diagnostic, ErrorKind, Span, limit_exceeded, syntax_error};

use crate::Result;
use crate::limits::MAX_NESTING;
use crate::scopes::Scopes;
use crate::syntax::{Expression, Name, Unit};

pub struct Parser<'a> {
    /// Never empty: the last token is `End`.
    tokens: &'a [Token],
    position: usize,
    /// Where the newest statement or declaration began.
    statement_start: usize,
    mode: Mode,
    /// The text is C in a file that is named as C++.
    pub is_cpp: bool,
    /// Whether each name declared in this unit is a type.
    type_names: Scopes<bool>,
    /// The same question, for names from earlier cells and the library.
    is_outer_type: &'a dyn Fn(&str) -> bool,
    nesting: usize,
    /// How many tokens have been parsed a second time.
    reread: usize,
    /// The operators met so far in the outermost open expression, if one is open.
    operators: Option<usize>,
    /// The first function defined inside a block, which is where a `}` may be missing.
    nested_function: Option<Name>,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token], mode: Mode, is_outer_type: &'a dyn Fn(&str) -> bool) -> Self {
        let type_names = Scopes::default();
        Parser {
            tokens,
            position: 0,
            statement_start: 0,
            mode,
            is_cpp: false,
            type_names,
            is_outer_type,
            nesting: 0,
            reread: 0,
            operators: None,
            nested_function: None,
        }
    }

    pub fn unit(&mut self) -> Result<Unit> {
        let start = self.span();
        let mut unit = Unit { statements: Vec::new(), value: None, later: Vec::new(), start };
        while !self.at_end() {
            self.top_level(&mut unit).map_err(|error| self.explain_habit(error))?;
        }
        Ok(unit)
    }

    /// Goes on to another list of tokens, still knowing which names are types.
    pub fn next_unit(&mut self, tokens: &'a [Token]) -> Result<Unit> {
        (self.tokens, self.position) = (tokens, 0);
        self.unit()
    }

    /// Text is incomplete if nothing is wrong with it but that it stops too soon.
    pub fn completeness(mut self) -> Completeness {
        match self.unit() {
            Ok(_) => Completeness::Complete,
            Err(_) if self.at_end() => Completeness::Incomplete,
            Err(_) => Completeness::Invalid,
        }
    }

    pub fn lone_expression(mut self) -> Result<Expression> {
        self.expression()
    }

    fn peek(&self, ahead: usize) -> &'a TokenKind {
        &self.token(ahead).kind
    }

    fn token(&self, ahead: usize) -> &'a Token {
        &self.tokens[(self.position + ahead).min(self.tokens.len() - 1)]
    }

    /// The spelling of a keyword or punctuator, and `""` for any other token.
    fn symbol(&self, ahead: usize) -> &'static str {
        match self.peek(ahead) {
            TokenKind::Keyword(text) | TokenKind::Punctuator(text) => text,
            _ => "",
        }
    }

    fn identifier(&self, ahead: usize) -> Option<&'a str> {
        match self.peek(ahead) {
            TokenKind::Identifier(name) => Some(name),
            _ => None,
        }
    }

    fn at(&self, symbol: &str) -> bool {
        self.symbol(0) == symbol
    }

    fn at_end(&self) -> bool {
        *self.peek(0) == TokenKind::End
    }

    fn span(&self) -> Span {
        self.token(0).span
    }

    fn previous_span(&self) -> Span {
        self.tokens[self.position.saturating_sub(1)].span
    }

    fn span_from(&self, start: Span) -> Span {
        start.to(self.previous_span())
    }

    fn advance(&mut self) -> Span {
        let span = self.span();
        self.position = (self.position + 1).min(self.tokens.len() - 1);
        span
    }

    fn accept(&mut self, symbol: &str) -> bool {
        let found = self.at(symbol);
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, symbol: &str) -> Result<()> {
        if self.accept(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    /// A missing `;` is reported where it belongs, which is usually the line before the surprise.
    fn semicolon(&mut self, after: &str) -> Result<()> {
        if self.accept(";") {
            return Ok(());
        }
        if matches!(self.symbol(0), ")" | "]") {
            let message = format!("This `{}` closes nothing.", self.symbol(0));
            return Err(syntax_error(message, self.span()));
        }
        Err(missing_semicolon(after, self.previous_span()))
    }

    fn close(&mut self, symbol: &str, opening: Span) -> Result<()> {
        self.expect(symbol).map_err(|error| error.label(opening, "to close this"))
    }

    fn optional_name(&mut self) -> Option<Name> {
        let TokenKind::Identifier(text) = self.peek(0) else { return None };
        Some(Name { text: text.clone(), span: self.advance() })
    }

    fn name(&mut self, what: &str) -> Result<Name> {
        self.optional_name().ok_or_else(|| self.expected(what))
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let span = if self.at_end() { self.previous_span() } else { self.span() };
        syntax_error(format!("Expected {what}, but found {}.", self.peek(0)), span)
    }

    fn is_type_name(&self, name: &str) -> bool {
        self.type_names.find(name).copied().unwrap_or_else(|| (self.is_outer_type)(name))
    }

    /// Every cycle of calls in the parser passes through here, which bounds the depth of the tree.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_NESTING {
            let message = format!("This code is nested more than {MAX_NESTING} levels deep.");
            return Err(limit_exceeded(message, self.span()));
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.type_names.open();
        let parsed = parse(self);
        self.type_names.close();
        parsed
    }
}

fn missing_semicolon(after: &str, span: Span) -> Diagnostic {
    Diagnostic::new(ErrorKind::SyntaxError, format!("A `;` is missing after this {after}."))
        .label(span, "add `;` after this")
}
