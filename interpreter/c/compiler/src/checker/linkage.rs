//! Functions and variables that several declarations, and several cells, may refer to.

use stackbook_source::{Span, name_error, type_error};

use super::Checker;
use super::names::Symbol;
use crate::Result;
use crate::environment::{self, Global, Lasting, Role};
use crate::syntax::{Name, Storage};
use crate::tree::GlobalIndex;
use crate::types::{Length, Type};

/// What this unit has said so far about one name with linkage.
pub struct Linked {
    index: GlobalIndex,
    internal: bool,
    /// Where it was given a body or an initial value.
    given: Option<Span>,
}

impl Checker<'_, '_> {
    pub(super) fn declare_linked(
        &mut self,
        name: &Name,
        ty: Type,
        storage: Option<Storage>,
    ) -> Result<GlobalIndex> {
        let index = if self.in_library {
            self.add_global(Global::new(Some(name.text.clone()), ty, name.span, Role::Library))
        } else {
            self.link(name, ty, storage)?
        };
        self.bind(name, Symbol::Global(index))?;
        Ok(index)
    }

    /// Finds or adds the global, without making its name visible.
    pub(super) fn link(
        &mut self,
        name: &Name,
        ty: Type,
        storage: Option<Storage>,
    ) -> Result<GlobalIndex> {
        let internal = storage == Some(Storage::Static);
        let Some(linked) = self.linked.get(&name.text) else {
            let global = self.first_declaration(name, ty, storage);
            let index = self.add_global(global);
            self.linked.insert(name.text.clone(), Linked { index, internal, given: None });
            return Ok(index);
        };
        let earlier = &mut self.globals[linked.index];
        if !ty.is_compatible(&earlier.ty) {
            let message =
                format!("`{}` is declared here as `{ty}`, which is not its type.", name.text);
            return Err(type_error(message, name.span)
                .label(earlier.span, format!("declared here as `{}`", earlier.ty)));
        }
        let inherits = storage == Some(Storage::Extern) || (storage.is_none() && ty.is_function());
        if !inherits && internal != linked.internal {
            let message = format!("`{}` is declared both with and without `static`.", name.text);
            return Err(type_error(message, name.span).label(earlier.span, "also declared here"));
        }
        earlier.ty = ty.composite(&earlier.ty);
        Ok(linked.index)
    }

    /// A prototype or `extern` declaration may only be repeating what an earlier cell defined.
    fn first_declaration(&self, name: &Name, ty: Type, storage: Option<Storage>) -> Global {
        let only_declares = ty.is_function() || storage == Some(Storage::Extern);
        match self.earlier_global(&name.text) {
            Some(old)
                if only_declares
                    && ty.is_compatible(&old.ty)
                    && !self.definitions.contains_key(&name.text) =>
            {
                Global { ty: ty.composite(&old.ty), ..old.clone() }
            }
            _ => Global {
                defined: false,
                ..Global::new(Some(name.text.clone()), ty, name.span, Role::TopLevel)
            },
        }
    }

    fn earlier_global(&self, name: &str) -> Option<&Global> {
        match self.environment.names.get(name)? {
            Lasting::Global(global) => Some(global),
            _ => None,
        }
    }

    /// Notes that a global has its body or initial value here, which it may have only once.
    pub(super) fn give_definition(&mut self, name: &Name) -> Result<()> {
        let linked = self.linked.get_mut(&name.text).filter(|_| !self.in_library);
        match linked.and_then(|linked| linked.given.replace(name.span)) {
            Some(first) => Err(name_error(format!("`{}` is defined twice.", name.text), name.span)
                .label(first, "first defined here")),
            None => Ok(()),
        }
    }

    /// The type that this unit has given a name so far.
    pub(super) fn linked_type(&self, name: &Name) -> Option<&Type> {
        self.linked.get(&name.text).map(|linked| &self.globals[linked.index].ty)
    }

    pub(super) fn has_definition_here(&self, name: &Name) -> bool {
        self.linked.get(&name.text).is_some_and(|linked| linked.given.is_some())
    }

    /// Settles what could not be known before the end of the unit.
    pub(super) fn finish_globals(&mut self) -> Result<()> {
        for index in 0..self.globals.len() {
            let global = &self.globals[index];
            if global.role != Role::TopLevel || global.storage.is_some() || global.ty.is_function()
            {
                continue;
            }
            // `int a[];` has one element if nothing else in the file gives it a length.
            if let Some(element) = global.ty.element()
                && global.ty.is_unsized_array()
                && global.defined
                && self.is_file()
            {
                let (ty, span) = (element.clone().array(Length::Known(1)), global.span);
                self.globals[index].ty = ty;
                self.warn(type_error("This array has no length, so it has one element.", span));
            }
            let global = &self.globals[index];
            if global.defined {
                self.require_complete(&global.ty, global.span)?;
            }
            let old = global.name.as_ref().and_then(|name| self.earlier_global(name));
            let kept = old
                .filter(|old| global.ty.is_unchanged_from(&old.ty) && global.extent == old.extent)
                .and_then(|old| old.storage);
            self.globals[index].storage =
                kept.filter(|it| matches!(it, environment::Storage::Static(_)));
        }
        let missing = self.awaited.iter().find(|(index, _)| {
            let global = &self.globals[*index];
            let can_come_later = global.ty.is_function() || self.types().is_complete(&global.ty);
            !global.defined && (self.is_file() || !can_come_later)
        });
        let Some(&(index, used)) = missing else { return Ok(()) };
        let global = &self.globals[index];
        let name = global.name.as_deref().unwrap_or_default();
        Err(name_error(format!("`{name}` is declared, but never defined."), used)
            .label(global.span, "declared here"))
    }
}
