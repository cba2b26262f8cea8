//! The arguments of `f <a, r.x>`, and telling them from comparisons.

use super::Parser;
use crate::error::Result;
use crate::lexer::TokenKind::*;
use crate::syntax::Expression;

/// Brackets that hold more tokens are taken for part of a comparison, so that looking ahead from
/// each of many nested `<` stays cheap.
const LONGEST_INDEX: usize = 2000;

impl Parser<'_> {
    /// Whether the next `<` opens a list of places and is not a comparison.
    pub(super) fn at_reference_arguments(&self) -> bool {
        let (mut distance, mut count, mut are_names) = (1, 0, true);
        while let Some(end) = self.end_of_place(distance) {
            are_names &= end == distance + 1;
            (distance, count) = (end, count + 1);
            if self.ahead(distance).kind != Comma {
                break;
            }
            distance += 1;
        }
        let after = self.ahead(distance + 1);
        match self.ahead(distance).kind {
            Greater if self.breaks_line(after) => true,
            // `g(i < a[0], j > -1)` has two arguments.
            Greater if count > 1 && !are_names && !self.line_breaks_count => {
                !after.kind.can_start_expression()
            }
            Greater => !after.kind.is_name_or_literal(),
            // `f<a>=1`. With more places it could be the two arguments of `g(f < a, b >= 1)`.
            GreaterEqual => count == 1 && self.ahead(distance - 1).kind != Comma,
            _ => false,
        }
    }

    pub(super) fn reference_arguments(&mut self) -> Result<Vec<Expression>> {
        self.advance();
        let mut places = Vec::new();
        while !(self.at(Greater) || self.at(GreaterEqual)) {
            let place = self.with_line_breaks(false, |parser| parser.nested(Self::prefixed))?;
            places.push(place);
            self.eat(Comma);
        }
        if !self.eat(Greater) {
            self.take_first_character(Equal);
        }
        Ok(places)
    }

    /// How far ahead a place ends, if one starts this far ahead.
    fn end_of_place(&self, start: usize) -> Option<usize> {
        let mut at = (start..).find(|&at| self.ahead(at).kind != Star)?;
        let is_followed = at > start;
        let mut is_place = self.ahead(at).kind == Name;
        at = match self.ahead(at).kind {
            Name => at + 1,
            OpenParen => self.end_of_brackets(at)?,
            _ => return None,
        };
        loop {
            (at, is_place) = match self.ahead(at).kind {
                Dot => (at + 2, true),
                OpenBracket => (self.end_of_brackets(at)?, true),
                OpenParen => (self.end_of_brackets(at)?, false),
                _ => return (is_place || is_followed).then_some(at),
            };
        }
    }

    fn end_of_brackets(&self, opener: usize) -> Option<usize> {
        let mut depth = 0;
        for at in opener..opener + LONGEST_INDEX {
            match self.ahead(at).kind {
                OpenParen | OpenBracket => depth += 1,
                CloseParen | CloseBracket if depth == 1 => return Some(at + 1),
                CloseParen | CloseBracket => depth -= 1,
                EndOfCell => break,
                _ => {}
            }
        }
        None
    }
}
