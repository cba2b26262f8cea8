//! A name used in an expression.

use stackbook_source::{Diagnostic, Span, name_error};

use super::Checker;
use super::expressions::plain_string;
use super::names::{Binding, Symbol};
use crate::Result;
use crate::environment::{Global, Key, Role};
use crate::syntax::Name;
use crate::tree::{Expression, GlobalIndex, Kind};
use crate::types::{Signature, Type};

impl Checker<'_, '_> {
    pub(super) fn name(&mut self, name: &Name, is_called: bool) -> Result<Expression> {
        let span = name.span;
        self.top_level.calls_main |=
            is_called && !self.context.is_function() && &*name.text == "main";
        if &*name.text == "__assert_fail"
            && let Some(function) = self.library_function(name)?
        {
            return Ok(function);
        }
        if let Some(function) = self.nested_function_named(name, is_called) {
            return function;
        }
        if let Some(index) = self.defined_below(name, is_called)? {
            return Ok(self.global(index, span));
        }
        if is_called && let Some(index) = self.defined_in_other_file(name)? {
            return Ok(self.global(index, span));
        }
        match self.find(name)? {
            Some(Symbol::Local(index)) => self.variable(name, index),
            Some(Symbol::Global(index)) => {
                if let Some(object) = self.linkers_own(index, name)? {
                    return Ok(object);
                }
                let index = self.library_twin(index, name)?.unwrap_or(index);
                let Global { ty, traits, .. } = &self.linker.globals[index];
                self.require_portable(name, ty)?;
                if traits.is_deprecated {
                    self.warn(name_error(format!("`{}` is deprecated.", name.text), span));
                }
                // An earlier cell's `int a[n];` took the value that `n` had just been given.
                let first_value = self.linker.globals[index].first_value;
                if let Some(value) = first_value.filter(|_| self.linker.is_recompiling()) {
                    self.untouched.insert(index, value);
                }
                Ok(self.global(index, span))
            }
            Some(Symbol::Constant(value, ty)) => Ok(Expression::integer(value, ty, span)),
            Some(Symbol::Paused(address, ty)) => {
                let pointer = Expression::new(Kind::Pointer(address), ty.clone().pointer(), span);
                Ok(Expression::new(Kind::Dereference(pointer), ty, span))
            }
            Some(Symbol::Unsupported(reason)) => Err(Diagnostic::clone(&reason)),
            Some(Symbol::Type(_)) => {
                Err(name_error(format!("`{}` is a type, not a value.", name.text), span))
            }
            None if matches!(&*name.text, "__func__" | "__FUNCTION__" | "__PRETTY_FUNCTION__") => {
                self.sources
                    .allowance
                    .spend_tokens(self.current_function_name().len() / 16, span)?;
                if self.is_file() && !self.context.is_function() {
                    self.warn(name_error(
                        "This is outside any function, so it has no name to give.",
                        span,
                    ));
                }
                let text = plain_string(self.current_function_name(), span);
                Ok(Expression { ty: text.ty.clone().const_if(true), ..text })
            }
            None => {
                let value = self.library_value(name)?;
                value.ok_or_else(|| {
                    self.undeclared(name, "is not declared", !is_called).lacking(&name.text)
                })
            }
        }
    }

    /// A function may be used above its definition. A file may do so only as far as gcc lets it.
    fn defined_below(&mut self, name: &Name, is_called: bool) -> Result<Option<GlobalIndex>> {
        let is_local = |binding: &Binding| match binding.symbol {
            Symbol::Global(index) => matches!(self.linker.globals[index].role, Role::Within(_)),
            _ => true,
        };
        if self.in_library || self.blocks.names.find(&name.text).is_some_and(is_local) {
            return Ok(None);
        }
        let stored = self.linker.used(Key::of_name(&name.text));
        let Some((definition, standing)) = self.definitions.get(&stored.name).cloned() else {
            return Ok(None);
        };
        if self.is_declared_in_unit(&name.text) {
            // After `int f();` only the definition tells what to pass.
            if let Some(Symbol::Global(index)) = self.find(name)?
                && self.linker.globals[index].ty.signature().is_some_and(|it| !it.prototyped)
                && !self.linker.globals[index].defined
            {
                return self.hoist(definition, standing).map(Some);
            }
            return Ok(None);
        }
        let index = self.hoist(definition, standing)?;
        let result = self.linker.globals[index].ty.signature().map(|signature| &signature.result);
        let fits_old_c =
            result.is_some_and(|result| result.is_void() || result.matches(&Type::INT));
        let in_library = stackbook_c_headers::find(&name.text).is_some();
        if self.is_file() && !in_library && !(is_called && fits_old_c) {
            let prototype = self.linker.globals[index].ty.declaring(&name.text);
            return Err(name_error(
                format!("`{}` is used before it is declared.", name.text),
                name.span,
            )
            .label(definition.name.span, "defined here")
            .help(format!("Add the prototype `{prototype};` above this function.")));
        }
        Ok(Some(index))
    }

    /// Old C takes a function that is called with no declaration for an `int f()`.
    fn defined_in_other_file(&mut self, name: &Name) -> Result<Option<GlobalIndex>> {
        let is_in_header =
            || stackbook_c_headers::find(&name.text).is_some_and(|it| it.is_visible(self.macros));
        if !self.is_file()
            || self.in_library
            || self.is_declared_in_unit(&name.text)
            || !self.linker.upcoming.contains(&name.text)
            || self.linker.statement.scope.path().is_none()
            || is_in_header()
        {
            return Ok(None);
        }
        if self.linker.linked_type(name).is_none() {
            let message =
                format!("`{}` is in another file, and is not declared in this one.", name.text);
            self.warn(
                name_error(message, name.span)
                    .help("Put its prototype in a header that both include."),
            );
        }
        let signature = Signature {
            result: Type::INT,
            parameters: Vec::new(),
            variadic: false,
            prototyped: false,
        };
        self.linker.link(name, Type::function(signature), None).map(Some)
    }

    pub(super) fn global(&mut self, index: GlobalIndex, span: Span) -> Expression {
        let global = &self.linker.globals[index];
        if !global.defined && !global.traits.is_weak {
            self.linker.awaited.push((index, span));
        }
        Expression::new(Kind::Global(index), global.ty.clone(), span)
    }

    pub(super) fn never_run<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let awaited = self.linker.awaited.len();
        let checked = check(self);
        self.linker.awaited.truncate(awaited);
        checked
    }
}
