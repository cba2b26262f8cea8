//! What a name means: in a block, in this unit, in an earlier cell, or in the library.

use std::sync::Arc;

use stackbook_source::{Diagnostic, Span, name_error, nearest_name};

use super::Checker;
use crate::Result;
use crate::environment::{Global, Key, Role, written};
use crate::linker::Linker;
pub use crate::linker::{Binding, Symbol};
use crate::scopes::Scopes;
use crate::syntax::{Name, Storage};
use crate::tree::GlobalIndex;
use crate::types::Type;

#[derive(Default)]
pub struct Namespaces {
    pub names: Scopes<Binding>,
    pub tags: Scopes<Type>,
}

impl Checker<'_, '_> {
    pub(super) fn at_file_scope(&self) -> bool {
        self.blocks.names.is_outermost()
    }

    pub(super) fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.blocks.names.open();
        self.blocks.tags.open();
        let cleanup = self.context.cleanup;
        let checked = check(self);
        self.context.cleanup = cleanup;
        self.blocks.names.close();
        self.blocks.tags.close();
        checked
    }

    /// Checks something as if it stood at the top level.
    pub(super) fn outside_blocks<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let blocks = std::mem::take(&mut self.blocks);
        let in_parameters = std::mem::take(&mut self.in_parameters);
        let checked = check(self);
        (self.blocks, self.in_parameters) = (blocks, in_parameters);
        checked
    }

    pub(super) fn find(&mut self, name: &Name) -> Result<Option<Symbol>> {
        if let Some(binding) = self.blocks.names.find(&name.text) {
            return Ok(Some(binding.symbol.clone()));
        }
        if !self.in_library
            && let Some(symbol) = self.linker.find(name)?
        {
            return Ok(Some(symbol));
        }
        self.find_in_library(name)
    }

    pub(super) fn is_declared_in_unit(&self, name: &Arc<str>) -> bool {
        self.blocks.names.find(name).is_some() || self.linker.binding(name).is_some()
    }

    /// Whether an earlier cell's declaration of a name is to be passed over, as it has a newer one.
    pub(super) fn is_superseded(&self, key: Key) -> bool {
        self.at_file_scope() && !self.in_library && self.linker.is_superseded(key)
    }

    pub(super) fn declare_linked(
        &mut self,
        name: &Name,
        ty: Type,
        storage: Option<Storage>,
    ) -> Result<GlobalIndex> {
        let index = if self.in_library {
            self.linker.add_global(Global::new(
                Some(name.text.clone()),
                ty,
                name.span,
                Role::Library,
            ))
        } else {
            if !self.at_file_scope() {
                self.linker.used(Key::of_name(&name.text));
            }
            self.linker.link(name, ty, storage)?
        };
        self.bind(name, Symbol::Global(index))?;
        Ok(index)
    }

    pub(super) fn add_global(&mut self, global: Global) -> GlobalIndex {
        self.linker.add_global(global)
    }

    pub(super) fn give_definition(&mut self, name: &Name) -> Result<()> {
        if self.in_library { Ok(()) } else { self.linker.give_definition(name) }
    }

    /// Gives a name its meaning in the innermost scope, where it must not already have another.
    pub(super) fn bind(&mut self, name: &Name, symbol: Symbol) -> Result<()> {
        if self.in_library && self.at_file_scope() {
            self.bind_in_library(name, symbol);
            return Ok(());
        }
        if self.is_superseded(Key::of_name(&name.text)) {
            return Ok(());
        }
        let earlier = match self.at_file_scope() {
            true => self.linker.binding(&name.text),
            false => self.blocks.names.find_innermost(&name.text),
        };
        match (earlier.map(|earlier| (&earlier.symbol, earlier.span)), &symbol) {
            (None | Some((Symbol::Unsupported(_), _)), _) => {}
            (Some((Symbol::Global(old), _)), Symbol::Global(new)) if old == new => return Ok(()),
            (Some((Symbol::Type(old), _)), Symbol::Type(new)) if new.is_compatible(old) => {
                return Ok(());
            }
            (Some((_, span)), _) => return Err(declared_twice(name, span)),
        }
        let binding = Binding { symbol, span: name.span };
        if self.at_file_scope() {
            self.linker.bind(&name.text, binding);
        } else {
            self.blocks.names.declare(&name.text, binding);
        }
        Ok(())
    }

    pub(super) fn named_type(&mut self, name: &Name) -> Result<Type> {
        let tagged = self.top_level.is_cpp.then(|| self.visible_tag(&name.text).cloned());
        match tagged
            .flatten()
            .map(Symbol::Type)
            .map_or_else(|| self.find(name), |it| Ok(Some(it)))?
        {
            Some(Symbol::Type(ty)) => self.require_portable(name, &ty).map(|()| ty),
            Some(Symbol::Unsupported(reason)) => Err(Diagnostic::clone(&reason)),
            Some(_) => Err(name_error(format!("`{}` is not a type.", name.text), name.span)
                .help("If it ends a statement, a `;` is missing after it.")),
            None => Err(self.undeclared(name, "is not a known type", false)),
        }
    }

    pub(super) fn undeclared(&self, name: &Name, complaint: &str, is_value: bool) -> Diagnostic {
        let text = &*name.text;
        let error = name_error(format!("`{text}` {complaint}."), name.span);
        if let Some(ty) = self.visible_tag(&name.text) {
            return error.help(format!("Write `{ty}`, or give that type a name with `typedef`."));
        }
        // Advice is not to lead to a function that is rarely meant, nor to one compiler's extras.
        let is_usual = |entry: &&stackbook_c_headers::Entry| {
            !entry.must_be_called && !matches!(entry.header, "colours.h" | "rpcndr.h")
        };
        if let Some(entry) = stackbook_c_headers::find(text).filter(is_usual) {
            return error.help(format!("Add `#include <{}>` at the top.", entry.header));
        }
        let Linker { tables, environment, .. } = &self.linker;
        let stored =
            tables.bindings.keys().chain(self.definitions.keys()).chain(environment.names.keys());
        let is_visible = |stored: &&Arc<str>| {
            !stored.contains(' ') || self.linker.stored_name(&written(stored).into()) == **stored
        };
        let own = self.blocks.names.visible().map(|(name, _)| name);
        let own = own.chain(stored.filter(is_visible).map(|name| written(name)));
        let built_in = stackbook_c_headers::entries()
            .filter(|it| is_usual(it) && (it.is_common() || it.is_visible(self.macros)))
            .map(|entry| entry.name)
            .chain(stackbook_preprocessor::KEYWORDS.iter().copied());
        let own = own.chain(self.macros.names());
        let nearest_own = nearest_name(text, own);
        if let Some(advice) = counterpart(text).filter(|_| nearest_own.is_none()) {
            return error.help(advice);
        }
        let nearest = nearest_name(text, built_in.map(|name| -> &str { name }));
        let help = match (nearest_own, nearest) {
            (Some(nearest), _) | (_, Some(nearest)) => format!("Did you mean `{nearest}`?"),
            _ => "A name must be declared above its use, in this block or one around it.".into(),
        };
        match is_value && self.is_like_own_variable(text) {
            true => error.help(help),
            false => self.perhaps_foreign(text, error.help(help)),
        }
    }
}

pub fn declared_twice(name: &Name, first: Span) -> Diagnostic {
    name_error(format!("`{}` is already declared in this scope.", name.text), name.span)
        .label(first, "first declared here")
}

/// What C has in place of a name from C++, Java or Python.
fn counterpart(name: &str) -> Option<&'static str> {
    Some(match name {
        "string" | "String" => {
            "A string in C is an array of `char`, or a `char *` that points at one."
        }
        "cout" | "print" | "println" => "C prints with `printf`.",
        "cin" => "C reads with `scanf` or `fgets`.",
        "nullptr" | "None" => "The pointer to nothing is `NULL`.",
        "MAX" | "MIN" => {
            "Define it with `#define` first. The macro of two values is in `<sys/param.h>`."
        }
        "boolean" => "The type is `bool`, from `<stdbool.h>`.",
        _ => return None,
    })
}
