//! Runs of statements, and the statements that assign.

use stackbook_source::{Span, syntax_error};

use super::definitions::name_procedure;
use super::{Parser, lost_assignments};
use crate::error::Result;
use crate::lexer::Token;
use crate::lexer::TokenKind::*;
use crate::syntax::{Assignment, AssignmentKind, Expression, Form, Literal, Operator};

/// Where a run of statements stands, which decides what `=` means in it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    /// Directly in a cell or block, or under `if (…)`, `while (…)` or `for (…)`: `=` assigns.
    Block,
    /// In parentheses, `begin … end`, or the right side of a `let … in`: `=` compares.
    Group,
    /// After `in`. As in a group, but only a `;` carries it on to the next line.
    LetBody,
}

impl Parser<'_> {
    /// Statements up to the first token that belongs to an enclosing form.
    pub(super) fn items(&mut self, setting: Setting) -> Result<Vec<Expression>> {
        let mut items = Vec::new();
        self.more_items(&mut items, setting)?;
        Ok(items)
    }

    pub(super) fn more_items(
        &mut self,
        items: &mut Vec<Expression>,
        setting: Setting,
    ) -> Result<()> {
        loop {
            while self.eat(Semicolon) {}
            if self.peek().kind.ends_sequence() {
                break;
            }
            if setting == Setting::LetBody && self.at_let_in() {
                // Its body would take in all that is left of this one, so the two are one list.
                items.push(self.let_in_heading()?);
                continue;
            }
            self.item(items, setting)?;
            let next = self.peek();
            if next.kind == Semicolon {
                continue;
            }
            let is_separated = self.breaks_line(next) || self.after_block == Some(self.position);
            if next.kind.ends_sequence() || (setting == Setting::LetBody && self.breaks_line(next))
            {
                break;
            }
            if !is_separated && self.previous().kind != Semicolon {
                return Err(self.expected("`;` or an operator"));
            }
        }
        items.iter().rev().skip(1).try_for_each(lost_assignments::check_discarded)
    }

    /// One or more statements as one expression.
    pub(super) fn sequence(&mut self, setting: Setting) -> Result<Expression> {
        let start = self.peek().span;
        let items = self.items(setting)?;
        if items.is_empty() {
            return Err(self.expected("an expression"));
        }
        Ok(self.scope(start, items))
    }

    pub(super) fn scope(&self, start: Span, items: Vec<Expression>) -> Expression {
        match <[Expression; 1]>::try_from(items) {
            Ok([only]) if !only.is_definition() => only,
            Ok(only) => self.finish(start, Form::Sequence(only.into())),
            Err(items) => self.finish(start, Form::Sequence(items)),
        }
    }

    /// `{ … }` where a body is expected.
    pub(super) fn block(&mut self) -> Result<Expression> {
        let opener = self.expect(OpenBrace, "`{`")?;
        let items = self.with_line_breaks(true, |parser| parser.items(Setting::Block))?;
        self.close(opener, CloseBrace, "`}`")?;
        self.after_block = Some(self.position);
        discard(self.finish(opener.span, Form::Sequence(items)))
    }

    /// The `S` of `if (E) S`, `while (E) S` and `for (…) S`.
    pub(super) fn body_statement(&mut self) -> Result<Expression> {
        let start = self.peek();
        match start.kind {
            OpenBrace => self.nested(Self::block),
            Semicolon => Ok(Expression::new(Form::Literal(Literal::Unit), start.span)),
            _ => {
                let mut items = Vec::new();
                self.item(&mut items, Setting::Block)?;
                Ok(self.scope(start.span, items))
            }
        }
    }

    /// Adds one statement. `var x, y` adds two items.
    pub(super) fn item(&mut self, items: &mut Vec<Expression>, setting: Setting) -> Result<()> {
        let item = match self.peek().kind {
            Var | Const => return self.variables(items),
            Let | Letrec if !self.at_let_in() => return self.let_without_in(items),
            Function if self.ahead(1).kind == Name && self.previous().kind != OpenParen => {
                self.nested(Self::function_definition)?
            }
            OpenBrace if !self.at_record() => self.nested(Self::block)?,
            Ellipsis => Expression::new(Form::Literal(Literal::Unit), self.advance().span),
            _ => self.statement(setting)?,
        };
        items.push(item);
        Ok(())
    }

    /// An expression, or an assignment that is not one.
    pub(super) fn statement(&mut self, setting: Setting) -> Result<Expression> {
        if self.at_control_form() || self.at_write() {
            return self.expression();
        }
        self.nested(|parser| {
            if matches!(parser.peek().kind, PlusPlus | MinusMinus) {
                let operator = parser.advance();
                let place = parser.prefixed()?;
                return parser.step_by_one(place, operator);
            }
            let first = parser.prefixed()?;
            parser.statement_after(first, setting)
        })
    }

    fn statement_after(&mut self, first: Expression, setting: Setting) -> Result<Expression> {
        let next = self.peek();
        let kind = match next.kind {
            Equal if setting == Setting::Block && first.is_place() => AssignmentKind::Statement,
            PlusEqual => AssignmentKind::Update(Operator::Add),
            MinusEqual => AssignmentKind::Update(Operator::Subtract),
            StarEqual => AssignmentKind::Update(Operator::Multiply),
            SlashEqual => AssignmentKind::Update(Operator::Divide),
            PercentEqual => AssignmentKind::Update(Operator::Remainder),
            PlusPlus | MinusMinus if !self.breaks_line(next) && !self.at_minus_negative() => {
                self.advance();
                return self.step_by_one(first, next);
            }
            _ => return self.expression_after(first),
        };
        self.advance();
        let value = self.expression()?;
        lost_assignments::check_not_chained(&value)?;
        self.assignment(first, kind, value)
    }

    fn step_by_one(&self, place: Expression, sign: Token) -> Result<Expression> {
        let operator = if sign.kind == PlusPlus { Operator::Add } else { Operator::Subtract };
        let one = Expression::new(Form::Literal(Literal::Integer(1)), sign.span);
        let mut update = self.assignment(place, AssignmentKind::Update(operator), one)?;
        update.span = update.span.to(sign.span);
        Ok(update)
    }

    pub(super) fn assignment(
        &self,
        place: Expression,
        kind: AssignmentKind,
        mut value: Expression,
    ) -> Result<Expression> {
        require_place(&place, "assigned to")?;
        match &place.form {
            Form::Name(name) => name_procedure(&mut value, &name.word),
            Form::Field(_, field) => name_procedure(&mut value, field),
            _ => {}
        }
        Ok(self.finish(place.span, Form::Assign(Box::new(Assignment { place, kind, value }))))
    }
}

/// Marks a statement whose value nothing uses.
pub(super) fn discard(statement: Expression) -> Result<Expression> {
    lost_assignments::check_discarded(&statement)?;
    let span = statement.span;
    Ok(Expression::new(Form::Discard(Box::new(statement)), span))
}

pub(super) fn require_place(expression: &Expression, use_made: &str) -> Result<()> {
    if expression.is_place() {
        return Ok(());
    }
    let message = format!("This is a value and not a place, so it cannot be {use_made}.");
    Err(syntax_error(message, expression.span)
        .help("A place is a variable, a field `r.a`, an element `a[i]`, or `*p`.")
        .into())
}
