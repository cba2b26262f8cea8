//! The library's declarations, each checked when a program first names it.

use std::sync::Arc;

use stackbook_c_headers::format::printing::Conversion;
use stackbook_c_headers::{Entry, Kind};
use stackbook_preprocessor::{Macros, Mode, Token};
use stackbook_source::{Span, type_error};

use super::Checker;
use super::functions::Context;
use super::names::Symbol;
use super::unsupported::unsupported;
use crate::Result;
use crate::environment::{Environment, Key, Lasting, Role, Storage};
use crate::linker::Scope;
use crate::parser::Parser;
use crate::syntax::Name;
use crate::tree::{self, Expression, GlobalIndex};
use crate::types::Type;

/// Whether a name that the unit itself has not declared is a type.
pub fn is_type_name(name: &str, scope: &Scope, environment: &Environment, macros: &Macros) -> bool {
    match environment.names.get(&scope.stored(Key::of_name(&name.into()), environment).name) {
        Some(lasting) => matches!(lasting, Lasting::Type(_)),
        None => library_type(name).is_some_and(|entry| entry.is_visible(macros)),
    }
}

fn library_type(name: &str) -> Option<&'static Entry> {
    stackbook_c_headers::find(name).filter(|entry| entry.kind == Kind::Type)
}

fn is_library_type(name: &str) -> bool {
    library_type(name).is_some()
}

impl Checker<'_, '_> {
    fn library_entry(&self, name: &str) -> Option<&'static Entry> {
        stackbook_c_headers::find(name)
            .filter(|entry| self.in_library || entry.is_visible(self.macros))
    }

    pub(super) fn find_in_library(&mut self, name: &Name) -> Result<Option<Symbol>> {
        let Some(entry) = self.library_entry(&name.text) else { return Ok(None) };
        if matches!(entry.kind, Kind::Constant | Kind::Macro) {
            return Ok(None);
        }
        if self.loaded(&name.text).is_none() {
            self.load(entry)?;
        }
        Ok(self.loaded(&name.text))
    }

    /// A function such as `index`, for a call of a name that means nothing else.
    pub(super) fn found_only_in_calls(&mut self, name: &Name) -> Result<Option<Expression>> {
        if !stackbook_c_headers::find(&name.text).is_some_and(|entry| entry.must_be_called) {
            return Ok(None);
        }
        self.library_function(name)
    }

    /// Whatever the program has declared or included.
    pub(super) fn library_function(&mut self, name: &Name) -> Result<Option<Expression>> {
        Ok(match self.within_library(|checker| checker.find_in_library(name))? {
            Some(Symbol::Global(index)) => Some(self.global(index, name.span)),
            _ => None,
        })
    }

    pub(super) fn call_library(
        &mut self,
        name: &str,
        arguments: Vec<Expression>,
        span: Span,
    ) -> Result<Expression> {
        let name = Name { text: name.into(), span };
        let function = self.library_function(&name)?;
        let function = function.ok_or_else(|| self.undeclared(&name, "is not declared", false))?;
        self.call_with(function, arguments, span)
    }

    /// `%m` prints from `errno`, which exists only once something has named it.
    pub(super) fn provide_for_format(&mut self, text: &[u8], span: Span) -> Result<()> {
        if Conversion::all(text).any(|it| it.letter == b'm') {
            self.library_function(&Name { text: "errno".into(), span })?;
        }
        Ok(())
    }

    /// Older versions of `cs50.h` had `get_int()` and its kin with no prompt.
    pub(super) fn supply_prompt(
        &mut self,
        callee: &Expression,
        arguments: &mut Vec<Expression>,
        span: Span,
    ) {
        let tree::Kind::Global(index) = *callee.kind else { return };
        let entry = Some(&self.linker.globals[index])
            .filter(|function| function.role == Role::Library && arguments.is_empty())
            .and_then(|function| stackbook_c_headers::find(function.name.as_deref()?));
        if let Some(entry) = entry.filter(|it| it.header == "cs50.h" && it.format().is_some()) {
            let message = format!("Today's `{}` needs a prompt, which may be `\"\"`.", entry.name);
            self.warn(type_error(message, span));
            arguments.push(Expression::integer(0, Type::INT, span));
        }
    }

    fn loaded(&mut self, name: &Arc<str>) -> Option<Symbol> {
        match self.linker.environment.library.get(name).cloned() {
            Some(lasting) => Some(self.linker.import(name, lasting, true)),
            None => {
                self.linker.tables.imported.get(&(true, name.clone())).copied().map(Symbol::Global)
            }
        }
    }

    pub(super) fn has_used_library(&mut self, name: &str) -> bool {
        self.loaded(&name.into()).is_some()
    }

    /// A name such as `NULL` that is a macro in a C file, but that a notebook may declare, or gcc's
    /// other name for a function, such as `__builtin_strlen`.
    pub(super) fn library_value(&mut self, name: &Name) -> Result<Option<Expression>> {
        if let Some(plain) = name.text.strip_prefix("__builtin_") {
            let function = self.library_function(&Name { text: plain.into(), span: name.span })?;
            let lacking = || unsupported(&format!("`{}`", name.text), name.span);
            return function.ok_or_else(lacking).map(Some);
        }
        let entry = match &*name.text {
            "nullptr" if self.top_level.is_cpp => stackbook_c_headers::find("NULL"),
            text => self.library_entry(text).filter(|entry| entry.kind == Kind::Constant),
        };
        let Some(entry) = entry else { return Ok(None) };
        let tokens = self.tokens(entry)?;
        let expression = Parser::new(&tokens, Mode::File, &is_library_type).lone_expression()?;
        let value = self.within_library(|checker| checker.expression(&expression))?;
        Ok(Some(Expression { span: name.span, ..value }))
    }

    pub(super) fn library_tag(&mut self, keyword: &str, name: &str) -> Result<Option<Type>> {
        let Some(entry) = self.library_entry(&format!("{keyword} {name}")) else {
            return Ok(None);
        };
        if !self.linker.environment.library_tags.contains_key(name) {
            self.load(entry)?;
        }
        Ok(self.linker.environment.library_tags.get(name).cloned())
    }

    /// What the library has for a prototype or `extern` of the user's that has no definition.
    pub(super) fn library_twin(
        &mut self,
        index: GlobalIndex,
        name: &Name,
    ) -> Result<Option<GlobalIndex>> {
        let global = &self.linker.globals[index];
        let own = global.ty.clone();
        if global.defined || self.linker.is_defined_elsewhere(global) {
            return Ok(None);
        }
        // A project's copy of `cs50.h` gives this one a first parameter, which its macro hides.
        let name = match (&*name.text, own.signature().map(|it| it.parameters.len())) {
            ("get_string", Some(2)) => &Name { text: "__get_string".into(), span: name.span },
            _ => name,
        };
        let Some(Symbol::Global(twin)) = self.find_in_library(name)? else { return Ok(None) };
        let theirs = &self.linker.globals[twin].ty;
        let is_twin =
            own.signature().zip(theirs.signature()).map_or(own.matches(theirs), |(own, theirs)| {
                !(own.prototyped && theirs.prototyped)
                    || own.parameters.len() == theirs.parameters.len()
            });
        Ok(is_twin.then_some(twin))
    }

    /// What a real linker gives a program that declares `etext`, `edata`, `end` or `environ`.
    pub(super) fn linkers_own(
        &mut self,
        index: GlobalIndex,
        name: &Name,
    ) -> Result<Option<Expression>> {
        let global = &self.linker.globals[index];
        // `extern int end;` is the program's to define, unless a file wants only its address.
        let is_addressed = self.is_file() && self.context.addressed == Some(name.span);
        let is_promised = global.ty.is_function() || (global.ty == Type::INT && !is_addressed);
        if global.defined || is_promised || self.linker.is_defined_elsewhere(global) {
            return Ok(None);
        }
        let (pointer, span) = (global.ty.clone().pointer(), name.span);
        let text = format!("__address_of_{}", name.text.trim_start_matches('_')).into();
        let Some(function) = self.library_function(&Name { text, span })? else { return Ok(None) };
        let address = self.call_with(function, Vec::new(), span)?;
        self.dereference(self.convert(address, &pointer), span).map(Some)
    }

    pub(super) fn bind_in_library(&mut self, name: &Name, symbol: Symbol) {
        let lasting = match symbol {
            Symbol::Constant(value, ty) => Lasting::Constant(value, ty),
            Symbol::Type(ty) => Lasting::Type(ty),
            Symbol::Global(index) => {
                let global = &mut self.linker.globals[index];
                global.role = Role::Library;
                global.defined = true;
                global.storage = stackbook_c_headers::find(&name.text)
                    .and_then(Entry::native)
                    .map(Storage::Native);
                self.linker.tables.imported.insert_mut((true, name.text.clone()), index);
                return;
            }
            Symbol::Local(_) | Symbol::Paused(..) | Symbol::Unsupported(_) => return,
        };
        self.linker.environment.library.insert_mut(name.text.clone(), lasting);
    }

    fn load(&mut self, entry: &'static Entry) -> Result<()> {
        let tokens = self.tokens(entry)?;
        let unit = Parser::new(&tokens, Mode::File, &is_library_type).unit()?;
        let initial_values = self.within_library(|checker| checker.statements(&unit.statements))?;
        self.preamble.extend(initial_values);
        Ok(())
    }

    fn tokens(&mut self, entry: &'static Entry) -> Result<Vec<Token>> {
        entry.tokens(self.sources, self.linker.environment.types.layout.pointer_size)
    }

    fn within_library<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let was_in_library = std::mem::replace(&mut self.in_library, true);
        let (checked, _) = self.outside_blocks(|checker| checker.within(Context::default(), check));
        self.in_library = was_in_library;
        checked
    }
}
