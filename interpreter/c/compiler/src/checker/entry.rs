//! The top level of a unit: what runs, the call of `main`, and the value that it ends with.

use stackbook_ir::{Mode, Visible};
use stackbook_preprocessor::Macros;
use stackbook_source::{Span, type_error};

use super::Checker;
use super::expressions::plain_string;
use crate::Result;
use crate::environment::{Global, Role};
use crate::linker::{Binding, Standing, Symbol};
use crate::syntax;
use crate::tree::{Expression, InitialValue, Initializer, Kind, Statement, StatementKind, Unit};
use crate::types::{Length, Type};

/// A larger array is shown by its address, since a cell's value is copied to its frame.
const LARGEST_ARRAY_VALUE: u64 = 1 << 16;

/// What the top level has so far.
#[derive(Default)]
pub struct TopLevel {
    pub statements: Vec<Statement>,
    value: Option<Expression>,
    pub calls_main: bool,
    /// The file is named as C++, so a tag is a type by itself.
    pub is_cpp: bool,
    pub completed_tags: Vec<u32>,
}

impl<'a> Checker<'a, '_> {
    /// The statements that follow are of this cell or file.
    pub fn begin_unit(&mut self, unit: &'a syntax::Unit, macros: &'a Macros, standing: Standing) {
        (self.macros, self.linker.statement) = (macros, standing.clone());
        let statements = unit.statements.iter().chain(&unit.later);
        for function in statements.filter_map(syntax::Statement::function) {
            let name = self.linker.stored_name(&function.name.text);
            self.definitions.insert(name, (function, standing.clone()));
        }
        if let Mode::Value(variables) | Mode::Address(variables) = self.setting.mode {
            self.declare_paused(variables);
        }
    }

    pub fn top_level_statement(&mut self, written: &syntax::Statement) -> Result<()> {
        let checked = self.statements(std::slice::from_ref(written))?;
        self.top_level.statements.extend(checked);
        Ok(())
    }

    /// A declaration in a later part of the cell. Its functions exist from the start, and its
    /// variables get their values in their own turn.
    pub fn later_statement(&mut self, written: &syntax::Statement) -> Result<()> {
        self.statement(written, &mut Vec::new())
    }

    pub fn final_value(&mut self, unit: &syntax::Unit) -> Result<()> {
        self.top_level.value = unit.value.as_ref().map(|it| self.shown_value(it)).transpose()?;
        Ok(())
    }

    /// Whether the text defines `main`, and so runs it.
    pub fn starts_program(&self) -> bool {
        matches!(self.setting.mode, Mode::Cell | Mode::File) && self.main().is_some()
    }

    /// `start` is where to say that `main` is missing.
    pub fn finish(&mut self, start: Span) -> Result<Unit> {
        let mut main = None;
        if self.starts_program() && (self.is_file() || !self.top_level.calls_main) {
            main = self.call_main()?;
        }
        let TopLevel { mut statements, mut value, completed_tags, .. } =
            std::mem::take(&mut self.top_level);
        if let Mode::Definitions = self.setting.mode {
            statements.retain(|statement| matches!(statement.kind, StatementKind::Initialize(..)));
            value = None;
        }
        self.finish_body(statements)?;
        self.resolve_aliases()?;
        self.finish_globals()?;
        if self.is_file() && main.is_none() {
            return Err(self.linker.no_main(start));
        }
        Ok(Unit {
            status: main.map(|call| self.as_status(call)),
            exported: self.linker.keep_names(),
            // A round of a notebook still looks at them afterwards.
            globals: self.linker.globals.clone(),
            functions: std::mem::take(&mut self.functions),
            completed_tags,
            preamble: std::mem::take(&mut self.preamble),
            top_level: std::mem::take(&mut self.context.body),
            value,
        })
    }

    /// Settles what could not be known before the end of the text.
    fn finish_globals(&mut self) -> Result<()> {
        for index in 0..self.linker.globals.len() {
            let global = &self.linker.globals[index];
            let is_new_variable = global.storage.is_none() && !global.ty.is_function();
            if global.role != Role::TopLevel
                || !global.defined
                || global.same_as.is_some()
                || !is_new_variable
            {
                continue;
            }
            // `int a[];` has one element if nothing else in the file gives it a length.
            if let Some(element) = global.ty.element()
                && global.ty.is_unsized_array()
                && self.is_file()
            {
                let (ty, span) = (element.clone().array(Length::Known(1)), global.span);
                self.linker.globals[index].ty = ty;
                self.warn(type_error("This array has no length, so it has one element.", span));
            }
            let global = &self.linker.globals[index];
            self.require_complete(&global.ty, global.span)?;
        }
        let missing = self.linker.awaited.iter().find(|(index, _)| {
            let global = &self.linker.globals[*index];
            let can_come_later = global.ty.is_function() || self.types().is_complete(&global.ty);
            !global.defined && (self.is_file() || !can_come_later)
        });
        missing.map_or(Ok(()), |&(index, used)| Err(self.linker.never_defined(index, used)))
    }

    /// It ends the cell with a status, as it would end the `main` that it was copied from.
    pub(super) fn return_from_cell(
        &mut self,
        value: Option<&syntax::Expression>,
        span: Span,
    ) -> Result<StatementKind> {
        let value = value.map(|value| self.discarded(value)).transpose()?;
        let status = self.as_status(value.unwrap_or(Expression::integer(0, Type::INT, span)));
        Ok(StatementKind::Return(Some(status)))
    }

    fn main(&self) -> Option<&'a syntax::Function> {
        Some(self.definitions.get(&self.linker.stored_name(&"main".into()))?.0)
    }

    fn declare_paused(&mut self, variables: &[Visible]) {
        for variable in variables {
            if let Some(ty) = self.linker.environment.described_from.get(&variable.ty.0) {
                let symbol = Symbol::Paused(variable.pointer, ty.clone());
                let binding = Binding { symbol, span: Span::default() };
                self.linker.bind(&variable.name.as_str().into(), binding);
            }
        }
    }

    fn shown_value(&mut self, written: &syntax::Expression) -> Result<Expression> {
        if matches!(self.setting.mode, Mode::Address(_)) {
            return self.address_of(written, written.span);
        }
        let value = self.expression(written)?;
        self.check_sequencing(&value);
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
        if self.has_used_library("atexit") {
            return self.call_library("exit", vec![self.as_status(call)], span);
        }
        Ok(call)
    }

    fn call_main(&mut self) -> Result<Option<Expression>> {
        let Some(name) = self.main().map(|main| &main.name) else {
            return Ok(None);
        };
        let (main, before) = (self.name(name, true)?, self.before_main(name.span)?);
        let call = self.start(main)?;
        let call = if before.is_empty() { call } else { call.after(before) };
        self.exit_with(call).map(Some)
    }

    /// Calls `main`, or a constructor, with as much of the command line as it takes.
    pub(super) fn start(&mut self, main: Expression) -> Result<Expression> {
        let span = main.span;
        let parameters = main.ty.signature().map_or(&[][..], |signature| &signature.parameters);
        let fits = |(position, ty): (usize, &Type)| {
            if position == 0 { ty.is_integer() } else { ty.is_pointer() }
        };
        if parameters.len() > 3 || !parameters.iter().enumerate().all(fits) {
            let error =
                type_error("`main` takes no parameters, or `int argc, char *argv[]`.", span);
            if !parameters.iter().all(|it| it.is_integer() || it.is_pointer()) {
                return Err(error);
            }
            self.warn(error);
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
        self.call_with(main, arguments, span)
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
        let index = self.linker.add_global(Global::new(Some(name.into()), ty, span, Role::Hidden));
        self.preamble.push(Statement { kind: StatementKind::Initialize(index, value), span });
        let array = self.global(index, span);
        self.read(array)
    }
}
