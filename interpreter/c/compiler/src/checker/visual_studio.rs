//! The calls that the headers of Visual Studio and Turbo C turn into something else.

use stackbook_preprocessor::Mode;
use stackbook_source::{FileKind, Span};

use super::Checker;
use super::names::Symbol;
use crate::Result;
use crate::environment::Role;
use crate::syntax::{self, Name};
use crate::tree::{Expression, Kind};
use crate::types::Type;

impl Checker<'_, '_> {
    /// `max(a, b)` and `min(a, b)`, for a name that the program has not declared. They cannot be
    /// the macros that they are there, or no program could have a function of that name.
    pub(super) fn extreme(
        &mut self,
        name: &Name,
        arguments: &[syntax::Expression],
        span: Span,
    ) -> Result<Option<Expression>> {
        let is_offered = self.macros.mode() == Mode::Notebook
            || ["stdlib.h", "windows.h"].iter().any(|header| self.macros.included(header));
        let (word @ ("max" | "min"), [a, b], true) =
            (name.text.trim_start_matches("__"), arguments, is_offered)
        else {
            return Ok(None);
        };
        let (a, b) = (self.value(a)?, self.value(b)?);
        if !(a.ty.is_arithmetic() && b.ty.is_arithmetic()) {
            return Ok(None);
        }
        let ty = self.types().common(&a.ty, &b.ty);
        let helper = match ty.as_integer() {
            Some(integer) if integer.signed => "__signed_extreme",
            Some(_) => "__unsigned_extreme",
            None if ty.is_wide() => "__wide_extreme",
            None => "__real_extreme",
        };
        let Some(Symbol::Global(helper)) =
            self.find_in_library(&Name { text: helper.into(), span })?
        else {
            return Ok(None);
        };
        let is_max = Expression::integer((word == "max").into(), Type::INT, span);
        let arguments = vec![is_max, self.convert(a, &ty), self.convert(b, &ty)];
        let helper = self.global(helper, span);
        let extreme = self.call_with(helper, arguments, span)?;
        Ok(Some(self.convert(extreme, &ty)))
    }

    /// Turbo C's `random` takes a limit.
    pub(super) fn with_limit(&mut self, callee: Expression, given: usize) -> Result<Expression> {
        let Kind::Global(index) = *callee.kind else { return Ok(callee) };
        let function = &self.linker.globals[index];
        if (function.role, function.name.as_deref(), given) != (Role::Library, Some("random"), 1) {
            return Ok(callee);
        }
        let name = Name { text: "__random_below".into(), span: callee.span };
        Ok(self.library_function(&name)?.unwrap_or(callee))
    }

    /// In a C++ file, an `_s` function that is given an array finds out its size by itself.
    pub(super) fn supply_size(&self, callee: &Expression, arguments: &mut Vec<Expression>) {
        let Kind::Global(index) = *callee.kind else { return };
        let function = &self.linker.globals[index];
        let name = function
            .name
            .as_deref()
            .filter(|it| function.role == Role::Library && it.ends_with("_s"));
        let entry = name.and_then(stackbook_c_headers::find);
        let before = entry.and_then(|it| it.declaration().split_once("char *to, size_t size"));
        let (Some((before, _)), Some(signature)) = (before, function.ty.signature()) else {
            return;
        };
        let position = before.matches(',').count() + 1;
        let is_left_out = match signature.variadic {
            true => arguments.get(position).is_some_and(|format| format.ty.is_pointer()),
            false => arguments.len() + 1 == signature.parameters.len(),
        };
        if is_left_out
            && FileKind::of(&self.sources.get(callee.span.source).name) == Some(FileKind::CPlusPlus)
            && let Some(Kind::Address(array)) = arguments.get(position - 1).map(|it| &*it.kind)
            && let Some(length) = array.ty.known_length()
        {
            arguments.insert(position, Expression::integer(length as i64, Type::SIZE, array.span));
        }
    }
}
