//! Literals, names and brackets, and the calls, fields and elements that follow them.

use std::collections::HashMap;

use stackbook_source::{Span, syntax_error};

use super::Parser;
use super::definitions::name_procedure;
use super::statements::Setting;
use crate::error::{Refusal, Result};
use crate::lexer::TokenKind::*;
use crate::lexer::{integer_magnitude, text_value};
use crate::syntax::{Expression, Form, Literal, Word};

impl Parser<'_> {
    pub(super) fn suffixed(&mut self) -> Result<Expression> {
        let mut operand = self.operand()?;
        loop {
            let (next, start) = (self.peek(), operand.span);
            let on_same_line = !self.breaks_line(next);
            let is_callable =
                !matches!(operand.form, Form::Literal(_) | Form::Record(_) | Form::Array(_));
            let form = match next.kind {
                Dot => {
                    self.advance();
                    Form::Field(Box::new(operand), self.word("a field name after `.`")?)
                }
                OpenBracket if on_same_line => Form::Element(Box::new(operand), self.index()?),
                OpenParen if on_same_line => {
                    // A `;` in a call that is never closed is where the mistake shows best.
                    let argument = if next.paired { Self::argument } else { Self::expression };
                    Form::Call(Box::new(operand), self.list((CloseParen, ")"), argument)?)
                }
                Less if is_callable && self.at_reference_arguments() => {
                    Form::CallByReference(Box::new(operand), self.reference_arguments()?)
                }
                _ if on_same_line && is_callable && self.at_bare_argument() => {
                    Form::Call(Box::new(operand), vec![self.nested(Self::operand)?])
                }
                _ => break,
            };
            operand = self.finish(start, form);
            // A suffix deepens the tree without a call of `nested`.
            self.check_nesting(operand.height)?;
        }
        Ok(operand)
    }

    /// An argument is closed on both sides, so it may hold a `;`.
    fn argument(&mut self) -> Result<Expression> {
        let first = self.expression()?;
        if !self.at(Semicolon) {
            return Ok(first);
        }
        let (start, mut items) = (first.span, vec![first]);
        self.more_items(&mut items, Setting::Group)?;
        Ok(self.scope(start, items))
    }

    fn index(&mut self) -> Result<Box<Expression>> {
        let opener = self.advance();
        let index = self.with_line_breaks(false, Self::expression)?;
        self.close(opener, CloseBracket, "`]`")?;
        Ok(Box::new(index))
    }

    /// Whether the next token is the `a` of `f a`.
    fn at_bare_argument(&self) -> bool {
        let next = self.peek();
        let starts_own_form = self.at_write() && !self.write_is_defined;
        (next.kind.is_name_or_literal() && !starts_own_form)
            || next.kind == Proc
            || self.at_record()
    }

    fn operand(&mut self) -> Result<Expression> {
        let token = self.peek();
        let form = match token.kind {
            Name => Form::Name(self.name("a name")?),
            OpenParen | Begin => return self.group(),
            OpenBracket => Form::Array(self.list((CloseBracket, "]"), Self::expression)?),
            OpenBrace => self.record()?,
            Proc => self.proc_expression()?,
            Function => self.function_expression()?,
            _ => Form::Literal(self.literal()?),
        };
        Ok(self.finish(token.span, form))
    }

    fn literal(&mut self) -> Result<Literal> {
        let token = self.peek();
        let text = self.text(token);
        let literal = match token.kind {
            True | False => Literal::Boolean(token.kind == True),
            Unit => Literal::Unit,
            Null => Literal::Null,
            Text => Literal::Text(text_value(text, token.span)?),
            Integer => {
                let value = integer_magnitude(text).and_then(|size| i64::try_from(size).ok());
                Literal::Integer(value.ok_or_else(|| integer_too_large(token.span))?)
            }
            Float => {
                let value = text.parse().ok().filter(|value: &f64| value.is_finite());
                let too_large =
                    || syntax_error("This number is too large for a float.", token.span);
                Literal::Float(value.ok_or_else(too_large)?)
            }
            _ => return Err(self.expected_expression()),
        };
        self.advance();
        Ok(literal)
    }

    /// `-` and an integer are one literal, so that the smallest integer can be written.
    pub(super) fn negative_integer(&mut self) -> Result<Expression> {
        let (minus, digits) = (self.advance(), self.advance());
        let value = integer_magnitude(self.text(digits))
            .and_then(|magnitude| 0i64.checked_sub_unsigned(magnitude))
            .ok_or_else(|| integer_too_large(digits.span))?;
        Ok(self.finish(minus.span, Form::Literal(Literal::Integer(value))))
    }

    /// `( … )` or `begin … end`.
    fn group(&mut self) -> Result<Expression> {
        let opener = self.advance();
        let (closer, wanted) =
            if opener.kind == Begin { (End, "`end`") } else { (CloseParen, "`)`") };
        let items =
            self.with_line_breaks(opener.kind == Begin, |parser| parser.items(Setting::Group))?;
        self.close(opener, closer, wanted)?;
        let form = if items.is_empty() {
            Form::Literal(Literal::Unit)
        } else {
            self.scope(opener.span, items).form
        };
        Ok(Expression { parenthesised: true, ..self.finish(opener.span, form) })
    }

    /// Whether the next tokens start a record: `{}`, `{a :=` or `{a:`.
    pub(super) fn at_record(&self) -> bool {
        let kinds = [0, 1, 2].map(|distance| self.ahead(distance).kind);
        matches!(kinds, [OpenBrace, CloseBrace, _] | [OpenBrace, Name, Becomes | Colon])
    }

    fn record(&mut self) -> Result<Form> {
        let opener = self.peek();
        let mut seen = HashMap::new();
        let fields = self.list((CloseBrace, "}"), |parser| {
            let (name, value) = parser.field(opener.span)?;
            if let Some(first) = seen.insert(name.text.clone(), name.span) {
                let message = format!("This record has two fields named `{}`.", name.text);
                return Err(syntax_error(message, name.span)
                    .label(first, "the first is here")
                    .into());
            }
            Ok((name, value))
        })?;
        Ok(if fields.is_empty() {
            Form::Literal(Literal::EmptyRecord)
        } else {
            Form::Record(fields)
        })
    }

    fn field(&mut self, opener: Span) -> Result<(Word, Expression)> {
        let not_a_block = |error: Refusal| {
            error
                .label(opener, "here `{` opens a record, not a block")
                .help("A record is written `{a := 1, b := 2}`.")
                .help("To group statements here, write `begin … end` or `( … ; … )`.")
        };
        let name = self.expect(Name, "a field name").map_err(not_a_block)?;
        if !self.eat(Colon) {
            self.expect(Becomes, "`:=` after the field name").map_err(not_a_block)?;
        }
        let name = self.word_of(name);
        let mut value = self.expression()?;
        if self.at(Semicolon) {
            return Err(not_a_block(self.expected("`,` or `}`")));
        }
        name_procedure(&mut value, &name);
        Ok((name, value))
    }
}

fn integer_too_large(span: Span) -> Refusal {
    syntax_error("This integer does not fit in 64 bits.", span)
        .help(format!("Integers run from {} to {}. Add `.0` to make a float.", i64::MIN, i64::MAX))
        .into()
}
