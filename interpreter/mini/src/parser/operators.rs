//! Expressions made with operators, from the loosest (`:=`) to the tightest (prefixes).

use super::statements::require_place;
use super::{Parser, lost_assignments};
use crate::error::Result;
use crate::lexer::TokenKind::{self, *};
use crate::syntax::{Arm, AssignmentKind, Expression, Form, Link, Operator, Prefix};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Precedence {
    Lowest,
    Or,
    And,
    Comparison,
    Sum,
    Product,
}

fn binary_operator(kind: TokenKind) -> Option<(Operator, Precedence)> {
    Some(match kind {
        OrOr => (Operator::Or, Precedence::Or),
        AndAnd => (Operator::And, Precedence::And),
        Equal => (Operator::SingleEqual, Precedence::Comparison),
        EqualEqual | Identical => (Operator::Equal, Precedence::Comparison),
        NotEqual | NotIdentical => (Operator::NotEqual, Precedence::Comparison),
        Less => (Operator::Less, Precedence::Comparison),
        LessEqual => (Operator::LessEqual, Precedence::Comparison),
        Greater => (Operator::Greater, Precedence::Comparison),
        GreaterEqual => (Operator::GreaterEqual, Precedence::Comparison),
        Plus => (Operator::Add, Precedence::Sum),
        Minus | MinusMinus => (Operator::Subtract, Precedence::Sum),
        Star => (Operator::Multiply, Precedence::Product),
        Slash => (Operator::Divide, Precedence::Product),
        Percent => (Operator::Remainder, Precedence::Product),
        _ => return None,
    })
}

impl Parser<'_> {
    /// An expression with no `;` at its own level.
    pub(super) fn expression(&mut self) -> Result<Expression> {
        self.nested(|parser| {
            if parser.at_control_form() {
                return parser.control_form();
            }
            let first = parser.prefixed()?;
            parser.expression_after(first)
        })
    }

    /// The rest of an expression whose first operand has been parsed.
    pub(super) fn expression_after(&mut self, first: Expression) -> Result<Expression> {
        let left = self.chains(first, Precedence::Lowest)?;
        if self.eat(Becomes) {
            let value = self.expression()?;
            return self.assignment(left, AssignmentKind::Expression, value);
        }
        if !self.at(Question) {
            return Ok(left);
        }
        let question = self.advance();
        let body = self.expression()?;
        self.close(question, Colon, "`:`")?;
        let otherwise = Some(Box::new(self.expression()?));
        Ok(self.finish(left.span, Form::If(vec![Arm { condition: left, body }], otherwise)))
    }

    /// Extends `left` with every operator that binds more tightly than `floor`.
    fn chains(&mut self, mut left: Expression, floor: Precedence) -> Result<Expression> {
        while let Some((_, level)) = self.next_operator().filter(|&(_, level)| level > floor) {
            let mut links = Vec::new();
            while let Some((operator, _)) = self.next_operator().filter(|next| next.1 == level) {
                let operator_span = self.peek().span;
                if self.at(MinusMinus) {
                    self.take_first_character(Minus);
                } else {
                    self.advance();
                }
                let operand = self.prefixed()?;
                links.push(Link { operator, operator_span, operand: self.chains(operand, level)? });
            }
            lost_assignments::check_comparisons(&left, &links)?;
            left = self.finish(left.span, Form::Chain(Box::new(left), links));
        }
        Ok(left)
    }

    fn next_operator(&self) -> Option<(Operator, Precedence)> {
        let token = self.peek();
        let continues = match token.kind {
            // At the start of a line, `*p` and `-n` begin a statement, and `* p` and `- n` do not.
            Star | Minus => !(self.breaks_line(token) && self.is_glued(1)),
            MinusMinus => self.at_minus_negative(),
            _ => true,
        };
        binary_operator(token.kind).filter(|_| continues)
    }

    /// Whether the next token is the `--` of `a--1`, which subtracts a negative.
    pub(super) fn at_minus_negative(&self) -> bool {
        let after = self.ahead(1);
        self.at(MinusMinus)
            && !self.breaks_line(self.peek())
            && !after.starts_line
            && matches!(after.kind, Integer | Float | Name | OpenParen)
    }

    /// Splits a sign of two characters, leaving its second as a token of kind `rest`.
    pub(super) fn take_first_character(&mut self, rest: TokenKind) {
        let token = &mut self.tokens[self.position];
        token.kind = rest;
        token.span.start += 1;
        token.starts_line = false;
    }

    /// An operand with its prefix operators, calls and fields.
    pub(super) fn prefixed(&mut self) -> Result<Expression> {
        let token = self.peek();
        let prefix = match token.kind {
            Minus if self.ahead(1).kind == Integer => return self.negative_integer(),
            Minus => Prefix::Negate,
            Not | Bang => Prefix::Not,
            IsZero => Prefix::IsZero,
            Ampersand => Prefix::AddressOf,
            Star => Prefix::Dereference,
            New => Prefix::New,
            Name if self.at_write() => Prefix::Write,
            Name if self.at_read_into() => Prefix::Read,
            _ if self.at_control_form() => return self.expression(),
            _ => return self.suffixed(),
        };
        self.advance();
        let operand = match prefix {
            Prefix::Write => self.expression()?,
            _ => self.nested(Self::prefixed)?,
        };
        match prefix {
            Prefix::AddressOf => require_place(&operand, "pointed at")?,
            Prefix::Read => require_place(&operand, "read into")?,
            _ => {}
        }
        Ok(self.finish(token.span, Form::Prefix(prefix, Box::new(operand))))
    }

    /// Whether the next word is the `write` of `write E`. Once a program has defined `write`, what
    /// could go either way (`write(x)`, `write - 1`, `write[0]`) uses its definition.
    pub(super) fn at_write(&self) -> bool {
        let after = self.ahead(1);
        if self.text(self.peek()) != "write" || !after.kind.can_start_expression() {
            return false;
        }
        let could_be_name = match after.kind {
            _ if self.breaks_line(after) => true,
            OpenParen | OpenBracket => self.is_glued(1),
            Minus | Star => self.is_glued(1) || !self.is_glued(2),
            _ => false,
        };
        !(self.write_is_defined && could_be_name)
    }

    fn at_read_into(&self) -> bool {
        let after = self.ahead(1);
        self.text(self.peek()) == "read" && after.kind == Name && !self.breaks_line(after)
    }
}
