//! `let`, `letrec`, `var`, `const` and procedures.

use std::collections::HashMap;

use stackbook_source::{Span, syntax_error};

use super::statements::Setting;
use super::{Parser, lost_assignments};
use crate::error::{Refusal, Result};
use crate::lexer::TokenKind::{self, *};
use crate::syntax::{Definition, Expression, Form, Keyword, Name, Procedure, Word};

impl Parser<'_> {
    pub(super) fn at_let_in(&self) -> bool {
        matches!(self.peek().kind, Let | Letrec) && self.peek().paired
    }

    pub(super) fn let_in(&mut self) -> Result<Expression> {
        let keyword = self.peek();
        if !keyword.paired {
            let refusal = syntax_error("This `let` has no `in`.", keyword.span)
                .help("Inside an expression, write `let x = E in E`.")
                .into();
            return Err(Refusal { unfinished: true, ..refusal });
        }
        let mut items = vec![self.let_in_heading()?];
        self.more_items(&mut items, Setting::LetBody)?;
        Ok(self.finish(keyword.span, Form::Sequence(items)))
    }

    /// From a `let` or `letrec` to its `in`.
    pub(super) fn let_in_heading(&mut self) -> Result<Expression> {
        let opener = self.advance();
        let form = self.nested(|parser| {
            if opener.kind == Letrec || parser.eat(Proc) {
                parser.recursive_procedures(Keyword::LetIn)
            } else {
                parser.definition(Keyword::LetIn)
            }
        })?;
        let heading = self.finish(opener.span, form);
        self.close(opener, In, "`in`")?;
        if self.peek().kind.ends_sequence() || self.at(Semicolon) {
            return Err(self.expected("an expression after `in`"));
        }
        Ok(heading)
    }

    pub(super) fn let_without_in(&mut self, items: &mut Vec<Expression>) -> Result<()> {
        if self.at(Let) && self.ahead(1).kind != Proc {
            return self.variables(items);
        }
        let opener = self.advance();
        self.eat(Proc);
        let form = self.recursive_procedures(Keyword::Let)?;
        items.push(self.finish(opener.span, form));
        Ok(())
    }

    /// `var x = E, y`, and the same with `const` or `let`.
    pub(super) fn variables(&mut self, items: &mut Vec<Expression>) -> Result<()> {
        let opener = self.advance();
        let keyword = match opener.kind {
            Var => Keyword::Var,
            Const => Keyword::Const,
            _ => Keyword::Let,
        };
        let mut start = opener.span;
        loop {
            let form = self.definition(keyword)?;
            items.push(self.finish(start, form));
            if !self.eat(Comma) {
                return Ok(());
            }
            start = self.peek().span;
        }
    }

    fn definition(&mut self, keyword: Keyword) -> Result<Form> {
        let name = self.new_name("a name to define")?;
        let next = self.peek();
        let ends_here = matches!(next.kind, Semicolon | Comma | CloseBrace | EndOfCell)
            || self.breaks_line(next);
        let value = if self.eat(Equal) || self.eat(Becomes) {
            let mut value = self.right_side(keyword, Self::expression)?;
            if keyword != Keyword::LetIn && next.kind == Equal {
                lost_assignments::check_not_chained(&value)?;
            }
            name_procedure(&mut value, &name.word);
            Some(value)
        } else if ends_here && matches!(keyword, Keyword::Var | Keyword::Let) {
            None
        } else {
            return Err(self.expected_value_for(&name.word));
        };
        Ok(Form::Define(Box::new(Definition { keyword, name, value })))
    }

    /// Runs to the matching `in` if there is one, and is otherwise what `alone` parses.
    fn right_side(
        &mut self,
        keyword: Keyword,
        alone: fn(&mut Self) -> Result<Expression>,
    ) -> Result<Expression> {
        if keyword == Keyword::LetIn { self.sequence(Setting::Group) } else { alone(self) }
    }

    /// `f(x, …) = E and g(…) = E`
    fn recursive_procedures(&mut self, keyword: Keyword) -> Result<Form> {
        let mut procedures = Vec::new();
        loop {
            let name = self.new_name("the procedure's name")?;
            let parameters = self.parameters()?;
            if !self.eat(Becomes) {
                self.expect(Equal, "`=` before the procedure's body")?;
            }
            let body = self.right_side(keyword, Self::branch)?;
            let procedure = self.procedure(name.word.span, Some(&name), Proc, parameters, body);
            procedures.push((name, procedure));
            if !self.eat(And) {
                refuse_repeats(procedures.iter().map(|(name, _)| name), "procedures")?;
                return Ok(Form::DefineProcedures(keyword, procedures));
            }
        }
    }

    /// `proc (x, …) E` or `proc x E`
    pub(super) fn proc_expression(&mut self) -> Result<Form> {
        let start = self.advance().span;
        let parameters = self.parameters()?;
        let body = self.branch()?;
        Ok(Form::Procedure(Box::new(self.procedure(start, None, Proc, parameters, body))))
    }

    pub(super) fn function_definition(&mut self) -> Result<Expression> {
        let start = self.advance().span;
        let name = self.new_name("the function's name")?;
        let procedure = self.function(start, Some(&name))?;
        Ok(self.finish(start, Form::DefineProcedures(Keyword::Function, vec![(name, procedure)])))
    }

    /// The name of a function that is used as a value is known only inside it.
    pub(super) fn function_expression(&mut self) -> Result<Form> {
        if self.ahead(1).kind != TokenKind::Name {
            let start = self.advance().span;
            return Ok(Form::Procedure(Box::new(self.function(start, None)?)));
        }
        let token = self.ahead(1);
        let name = self.name_from(self.word_of(token));
        let value = Expression::new(Form::Name(name), token.span);
        Ok(Form::Sequence(vec![self.function_definition()?, value]))
    }

    fn function(&mut self, start: Span, name: Option<&Name>) -> Result<Procedure> {
        if !self.at(OpenParen) {
            return Err(self.expected_name("`(` and the function's parameters"));
        }
        let parameters = self.parameters()?;
        let body = self.block()?;
        Ok(self.procedure(start, name, Function, parameters, body))
    }

    fn parameters(&mut self) -> Result<Vec<Name>> {
        if !self.at(OpenParen) {
            return Ok(vec![self.new_name("the procedure's parameters")?]);
        }
        let parameters =
            self.list((CloseParen, ")"), |parser| parser.new_name("a parameter's name"))?;
        refuse_repeats(&parameters, "parameters")?;
        Ok(parameters)
    }

    fn procedure(
        &mut self,
        start: Span,
        name: Option<&Name>,
        spelling: TokenKind,
        parameters: Vec<Name>,
        body: Expression,
    ) -> Procedure {
        self.procedure_count += 1;
        Procedure {
            id: self.procedure_count - 1,
            name: name.map(|name| name.word.text.clone()),
            is_function: spelling == Function,
            parameters,
            span: start.to(body.span),
            body,
        }
    }
}

/// Lets `let f = proc …` show its frames as `f`.
pub(super) fn name_procedure(value: &mut Expression, name: &Word) {
    if let Form::Procedure(procedure) = &mut value.form {
        procedure.name = Some(name.text.clone());
    }
}

fn refuse_repeats<'a>(names: impl IntoIterator<Item = &'a Name>, what: &str) -> Result<()> {
    let mut seen = HashMap::new();
    for Name { word, .. } in names {
        if let Some(first) = seen.insert(&word.text, word.span) {
            let message = format!("Two {what} here are named `{}`.", word.text);
            return Err(syntax_error(message, word.span).label(first, "the first is here").into());
        }
    }
    Ok(())
}
