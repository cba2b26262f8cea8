//! Functions and variables that several declarations, and several cells, may refer to.

use std::sync::Arc;

use stackbook_source::{Span, name_error, type_error};

use super::Linker;
use crate::Result;
use crate::environment::{Global, Key, Lasting, Role};
use crate::syntax::{Name, Storage};
use crate::tree::GlobalIndex;
use crate::types::Type;

/// What the text has said so far about one name with linkage.
#[derive(Clone)]
pub struct Linked {
    pub index: GlobalIndex,
    /// Where it was given a body or an initial value.
    pub given: Option<Span>,
}

impl Linker {
    /// Finds or adds the global, without making its name visible.
    pub fn link(&mut self, name: &Name, ty: Type, storage: Option<Storage>) -> Result<GlobalIndex> {
        let key = self.stored_name(&name.text);
        let is_static = storage == Some(Storage::Static);
        let inherits = storage == Some(Storage::Extern) || (storage.is_none() && ty.is_function());
        let Some(linked) = self.tables.linked.get(&key) else {
            let global = self.first_declaration(name, &key, ty, storage);
            let index = self.add_global(global);
            self.tables.linked.insert_mut(key, Linked { index, given: None });
            return Ok(index);
        };
        let (index, is_recompiling) = (linked.index, self.is_recompiling());
        let earlier = &mut self.globals[index];
        if !ty.is_compatible(&earlier.ty) {
            let message =
                format!("`{}` is declared here as `{ty}`, which is not its type.", name.text);
            return Err(type_error(message, name.span)
                .label(earlier.span, format!("declared here as `{}`", earlier.ty)));
        }
        if !inherits && is_static != earlier.is_static && !is_recompiling {
            let message = format!("`{}` is declared both with and without `static`.", name.text);
            return Err(type_error(message, name.span).label(earlier.span, "also declared here"));
        }
        earlier.ty = ty.composite(&earlier.ty);
        Ok(index)
    }

    /// A prototype or `extern` declaration may only be repeating what an earlier cell defined.
    fn first_declaration(
        &self,
        name: &Name,
        key: &Arc<str>,
        ty: Type,
        storage: Option<Storage>,
    ) -> Global {
        let only_declares = ty.is_function() || storage == Some(Storage::Extern);
        let is_static = storage == Some(Storage::Static);
        let is_replaced = self.upcoming.contains(key)
            || self.outdated.contains(&Key::of_name(key))
            || self.environment.broken.contains_key(&Key::of_name(key));
        match self.environment.global(key) {
            Some(old) if only_declares && !is_replaced && ty.is_compatible(&old.ty) => {
                Global { ty: ty.composite(&old.ty), is_static, ..old.clone() }
            }
            _ => Global {
                defined: false,
                key: Some(key.clone()),
                is_static,
                ..Global::new(Some(name.text.clone()), ty, name.span, Role::TopLevel)
            },
        }
    }

    /// Notes that a global has its body or initial value here, which it may have only once.
    pub fn give_definition(&mut self, name: &Name) -> Result<()> {
        let linked = self.tables.linked.get_mut(&self.stored_name(&name.text));
        match linked.and_then(|linked| linked.given.replace(name.span)) {
            Some(first) => Err(name_error(format!("`{}` is defined twice.", name.text), name.span)
                .label(first, "first defined here")),
            None => Ok(()),
        }
    }

    /// The type that the text has given a name so far.
    pub fn linked_type(&self, name: &Name) -> Option<&Type> {
        self.linked(name).map(|linked| &self.globals[linked.index].ty)
    }

    pub fn has_definition_here(&self, name: &Name) -> bool {
        self.linked(name).is_some_and(|linked| linked.given.is_some())
    }

    /// Whether the text below, another file or another cell defines what a declaration is of.
    pub fn is_defined_elsewhere(&self, global: &Global) -> bool {
        let Some(name) = global.link_name() else { return false };
        self.depend_on([Key::of_name(name)]);
        self.upcoming.contains(name)
            || matches!(self.environment.names.get(name), Some(Lasting::Global(it)) if it.defined)
    }

    fn linked(&self, name: &Name) -> Option<&Linked> {
        self.tables.linked.get(&self.stored_name(&name.text))
    }
}
