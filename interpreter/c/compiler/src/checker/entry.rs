//! The top level of a unit: what runs, the call of `main`, and the value that it ends with.

use stackbook_ir::{Mode, Visible};
use stackbook_source::{Span, name_error, type_error};

use super::Checker;
use super::expressions::plain_string;
use super::names::{Binding, Symbol};
use crate::Result;
use crate::environment::{Global, Role};
use crate::syntax::{self, Name};
use crate::tree::{Expression, InitialValue, Initializer, Kind, Statement, StatementKind, Unit};
use crate::types::{Length, Type};

/// A larger array is shown by its address, since a cell's value is copied to its frame.
const LARGEST_ARRAY_VALUE: u64 = 1 << 16;

impl Checker<'_, '_> {
    pub(super) fn unit(&mut self, written: &syntax::Unit) -> Result<Unit> {
        if let Mode::Value(variables) | Mode::Address(variables) = self.setting.mode {
            self.declare_paused(variables);
        }
        let mut statements = self.statements(&written.statements)?;
        let mut value = written.value.as_ref().map(|value| self.final_value(value)).transpose()?;
        // Their functions exist from the start. Their variables get values in their own turn.
        self.statements(&written.later)?;
        let mut main = None;
        match self.setting.mode {
            Mode::File => main = self.call_main()?,
            Mode::Cell if !self.top_level_calls_main => main = self.call_main()?,
            Mode::Definitions => {
                statements
                    .retain(|statement| matches!(statement.kind, StatementKind::Initialize(..)));
                value = None;
            }
            _ => {}
        }
        self.finish_body(statements)?;
        self.finish_globals()?;
        if self.is_file() && main.is_none() {
            return Err(name_error(
                "This program has no `main` function to start at.",
                written.start,
            ));
        }
        Ok(Unit {
            status: main.map(|call| self.as_status(call)),
            exported: self.keep_names(),
            globals: std::mem::take(&mut self.globals),
            functions: std::mem::take(&mut self.functions),
            completed_tags: std::mem::take(&mut self.completed_tags),
            preamble: std::mem::take(&mut self.preamble),
            top_level: std::mem::take(&mut self.context.body),
            value,
        })
    }

    fn declare_paused(&mut self, variables: &[Visible]) {
        for variable in variables {
            if let Some(ty) = self.environment.described_from.get(&variable.ty.0) {
                let symbol = Symbol::Paused(variable.pointer, ty.clone());
                self.file.insert(
                    variable.name.as_str().into(),
                    Binding { symbol, span: Span::default() },
                );
            }
        }
    }

    fn final_value(&mut self, written: &syntax::Expression) -> Result<Expression> {
        if matches!(self.setting.mode, Mode::Address(_)) {
            return self.address_of(written, written.span);
        }
        let value = self.expression(written)?;
        let size = self.types().size(&value.ty).filter(|_| value.ty.is_array());
        if size.is_some_and(|size| size <= LARGEST_ARRAY_VALUE) {
            Ok(value)
        } else {
            self.read(value)
        }
    }

    fn as_status(&self, call: Expression) -> Expression {
        let span = call.span;
        if call.ty.is_arithmetic() {
            return self.convert(call, &Type::INT);
        }
        Expression::new(Kind::Comma(call, Expression::integer(0, Type::INT, span)), Type::INT, span)
    }

    /// Functions given to `atexit` run when `main` returns, too.
    fn exit_with(&mut self, call: Expression) -> Result<Expression> {
        let span = call.span;
        if self.has_used_library("atexit")
            && let Some(Symbol::Global(exit)) =
                self.find_in_library(&Name { text: "exit".into(), span })?
        {
            let exit = self.global(exit, span);
            return self.call_with(exit, vec![self.as_status(call)], span);
        }
        Ok(call)
    }

    fn call_main(&mut self) -> Result<Option<Expression>> {
        let Some(name) = self.definitions.get("main").map(|main| &main.name) else {
            return Ok(None);
        };
        let (main, span) = (self.name(name, true)?, name.span);
        let parameters = main.ty.signature().map_or(&[][..], |signature| &signature.parameters);
        let fits = |(position, ty): (usize, &Type)| {
            if position == 0 { ty.is_integer() } else { ty.is_pointer() }
        };
        if parameters.len() > 3 || !parameters.iter().enumerate().all(fits) {
            return Err(type_error(
                "`main` takes no parameters, or `int argc, char *argv[]`.",
                span,
            ));
        }
        let given = self.setting.arguments;
        let words: Vec<&str> = if given.is_empty() {
            vec!["main"]
        } else {
            given.iter().map(String::as_str).collect()
        };
        let mut arguments = Vec::new();
        for (position, ty) in parameters.iter().enumerate() {
            let argument = match position {
                0 => Expression::integer(words.len() as i64, Type::INT, span),
                1 => self.string_list("argv", &words, span)?,
                _ => self.string_list("envp", &[], span)?,
            };
            arguments.push(self.convert(argument, ty));
        }
        let call = self.call_with(main, arguments, span)?;
        self.exit_with(call).map(Some)
    }

    /// A pointer to pointers to strings that the program may change, with `NULL` after the last.
    fn string_list(&mut self, name: &str, words: &[&str], span: Span) -> Result<Expression> {
        let mut parts = Vec::new();
        for (position, word) in (0..).zip(words) {
            let text = plain_string(word, span);
            let value = self.hidden_array(
                &format!("{name}[{position}]"),
                text.ty.clone(),
                Initializer::whole(text),
                span,
            )?;
            parts.push(InitialValue {
                offset: position * u64::from(self.types().layout.pointer_size),
                bits: None,
                value,
            });
        }
        let ty = Type::CHAR.pointer().array(Length::Known(words.len() as u64 + 1));
        self.hidden_array(name, ty, Initializer { parts, ..Initializer::default() }, span)
    }

    fn hidden_array(
        &mut self,
        name: &str,
        ty: Type,
        value: Initializer,
        span: Span,
    ) -> Result<Expression> {
        let index = self.add_global(Global::new(Some(name.into()), ty, span, Role::Hidden));
        self.preamble.push(Statement { kind: StatementKind::Initialize(index, value), span });
        let array = self.global(index, span);
        self.read(array)
    }
}
