//! Conditionals, loops and jumps, in both spellings.

use super::Parser;
use super::statements::{Setting, discard};
use crate::error::{Refusal, Result};
use crate::lexer::Token;
use crate::lexer::TokenKind::*;
use crate::syntax::{Arm, Count, Expression, Form, Keyword, Loop};

impl Parser<'_> {
    /// Whether a form starts here that runs as far to the right as it can.
    pub(super) fn at_control_form(&self) -> bool {
        matches!(self.peek().kind, If | While | For | Let | Letrec | Break | Continue | Return)
    }

    pub(super) fn control_form(&mut self) -> Result<Expression> {
        let keyword = self.peek();
        if matches!(keyword.kind, Let | Letrec) {
            return self.let_in();
        }
        self.advance();
        let form = match keyword.kind {
            If => self.conditional(keyword)?,
            While => self.while_loop(keyword)?,
            For if self.at(OpenParen) => self.for_statement(keyword)?,
            For => self.counting_loop(keyword)?,
            Break => Form::Break,
            Continue => Form::Continue,
            _ => {
                let next = self.peek();
                let is_bare =
                    self.breaks_line(next) || next.kind == Semicolon || next.kind.ends_sequence();
                Form::Return(if is_bare { None } else { Some(Box::new(self.expression()?)) })
            }
        };
        Ok(self.finish(keyword.span, form))
    }

    /// An `if` and every `else if` that follows it.
    fn conditional(&mut self, mut keyword: Token) -> Result<Form> {
        let mut arms = Vec::new();
        loop {
            let is_statement = self.is_statement_form(keyword);
            let condition = self.condition(keyword)?;
            let body =
                if is_statement { self.body_statement()? } else { self.then_branch(keyword)? };
            arms.push(Arm { condition, body });
            if self.at(Semicolon) && self.ahead(1).kind == Else {
                self.advance();
            }
            if !self.eat(Else) {
                return Ok(Form::If(arms, None));
            }
            if !self.at(If) {
                let last = if is_statement { self.body_statement()? } else { self.branch()? };
                return Ok(Form::If(arms, Some(Box::new(last))));
            }
            keyword = self.advance();
        }
    }

    /// Whether the `if` or `while` just taken has no `then` or `do`.
    fn is_statement_form(&self, keyword: Token) -> bool {
        !keyword.paired && self.at(OpenParen)
    }

    fn condition(&mut self, keyword: Token) -> Result<Expression> {
        let opener = self.is_statement_form(keyword).then(|| self.advance());
        let condition = self.with_line_breaks(false, |parser| {
            if keyword.paired { parser.sequence(Setting::Group) } else { parser.expression() }
        })?;
        if let Some(opener) = opener {
            self.close(opener, CloseParen, "`)` after the condition")?;
        }
        Ok(condition)
    }

    /// A branch with an `else` after it is closed on both sides, so it may hold a `;`.
    fn then_branch(&mut self, keyword: Token) -> Result<Expression> {
        let then = self.close(keyword, Then, "`then` after the condition").map_err(|error| {
            error.help(
                "Write `if E then E else E`, or put the condition in parentheses: `if (E) S`.",
            )
        })?;
        if then.paired && !self.at(OpenBrace) {
            self.sequence(Setting::Group)
        } else {
            self.branch()
        }
    }

    /// The body of `then`, `else` or `proc`.
    pub(super) fn branch(&mut self) -> Result<Expression> {
        self.statement(Setting::Group)
    }

    fn do_body(&mut self, keyword: Token) -> Result<Expression> {
        self.close(keyword, Do, "`do`").map_err(|error| {
            error.help("Loops are `while E do E`, `while (E) S`, `for x := E to E do E` and `for (S; E; S) S`.")
        })?;
        discard(if self.at(OpenBrace) { self.block()? } else { self.branch()? })
    }

    fn while_loop(&mut self, keyword: Token) -> Result<Form> {
        let is_statement = self.is_statement_form(keyword);
        let condition = Some(self.condition(keyword)?);
        let body =
            if is_statement { discard(self.body_statement()?)? } else { self.do_body(keyword)? };
        Ok(Form::Loop(Box::new(Loop { condition, body, step: None, renewed: Vec::new() })))
    }

    fn counting_loop(&mut self, keyword: Token) -> Result<Form> {
        let variable = self.name("the loop's variable, or `(`")?;
        if !self.eat(Equal) {
            self.expect(Becomes, "`:=`").map_err(explain_for)?;
        }
        let (first, last) = self.with_line_breaks(false, |parser| -> Result<_> {
            let first = parser.expression()?;
            parser.close(keyword, To, "`to`")?;
            Ok((first, parser.expression()?))
        })?;
        let body = self.do_body(keyword)?;
        Ok(Form::Count(Box::new(Count { variable, first, last, body })))
    }

    /// `for (S; E; S) S` is a scope that holds the first statement and then a loop.
    fn for_statement(&mut self, keyword: Token) -> Result<Form> {
        let opener = self.advance();
        let (mut items, condition, step) = self.with_line_breaks(false, |parser| -> Result<_> {
            let items = parser.for_clause()?;
            parser.expect(Semicolon, "`;`").map_err(explain_for)?;
            let condition = if parser.at(Semicolon) { None } else { Some(parser.expression()?) };
            parser.expect(Semicolon, "`;` after the condition")?;
            let (start, step) = (parser.peek().span, parser.for_clause()?);
            let step = (!step.is_empty()).then(|| parser.scope(start, step));
            Ok((items, condition, step))
        })?;
        self.close(opener, CloseParen, "`)`")?;
        let body = discard(self.body_statement()?)?;
        let renewed = items.iter().filter_map(|item| match &item.form {
            Form::Define(definition) if definition.keyword == Keyword::Let => {
                Some(self.name_from(definition.name.word.clone()))
            }
            _ => None,
        });
        let looping = Loop { condition, body, step, renewed: renewed.collect() };
        items.push(self.finish(keyword.span, Form::Loop(Box::new(looping))));
        Ok(Form::Sequence(items))
    }

    /// The first or last part of a `for (…)`: no statement, or several with commas between.
    fn for_clause(&mut self) -> Result<Vec<Expression>> {
        let mut items = Vec::new();
        if !self.at(Semicolon) && !self.at(CloseParen) {
            self.item(&mut items, Setting::Block)?;
            while self.eat(Comma) {
                self.item(&mut items, Setting::Block)?;
            }
        }
        items.iter().try_for_each(super::lost_assignments::check_discarded)?;
        Ok(items)
    }
}

fn explain_for(error: Refusal) -> Refusal {
    error.help("Count with `for i := 0 to n - 1 do …` or `for (var i = 0; i < n; i++) …`.")
}
