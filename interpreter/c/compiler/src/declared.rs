//! The names and tags that a top-level statement declares, as far as its syntax tells.

use crate::environment::{Key, Space};
use crate::syntax::{BaseType, Declarator, Derivation, Name, Statement, StatementKind, Storage};

pub struct Declared<'a> {
    pub name: &'a Name,
    pub kind: Kind,
    pub is_static: bool,
    /// False for a prototype, and for `extern` with no initial value.
    pub is_definition: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Function,
    Variable,
    Typedef,
    Constant,
    /// With `struct`, `union` or `enum`.
    Tag(&'static str),
}

impl Declared<'_> {
    pub fn key(&self) -> Key {
        let space = if matches!(self.kind, Kind::Tag(_)) { Space::Tag } else { Space::Name };
        Key { space, name: self.name.text.clone() }
    }

    pub fn has_linkage(&self) -> bool {
        matches!(self.kind, Kind::Function | Kind::Variable)
    }
}

pub fn declared_by(statement: &Statement) -> Vec<Declared<'_>> {
    let mut found = Vec::new();
    match &statement.kind {
        StatementKind::Function(function) => {
            add_types(&function.specifiers.base, &mut found);
            let is_static = function.specifiers.storage == Some(Storage::Static);
            let (name, kind) = (&function.name, Kind::Function);
            found.push(Declared { name, kind, is_static, is_definition: true });
        }
        StatementKind::Declaration(declaration) => {
            add_types(&declaration.specifiers.base, &mut found);
            let storage = declaration.specifiers.storage;
            found.extend(declaration.declared.iter().map(|one| {
                let (kind, is_definition) = match storage {
                    Some(Storage::Typedef) => (Kind::Typedef, true),
                    _ if is_function(&one.declarator) => (Kind::Function, false),
                    Some(Storage::Extern) => (Kind::Variable, one.initializer.is_some()),
                    _ => (Kind::Variable, true),
                };
                let is_static = storage == Some(Storage::Static);
                Declared { name: &one.name, kind, is_static, is_definition }
            }));
        }
        _ => {}
    }
    found
}

fn is_function(declarator: &Declarator) -> bool {
    matches!(declarator.derivations.last(), Some(Derivation::Function(_)))
}

fn add_types<'a>(base: &'a BaseType, found: &mut Vec<Declared<'a>>) {
    let defined = |kind| move |name| Declared { name, kind, is_static: false, is_definition: true };
    match base {
        BaseType::Record(record) => {
            let Some(members) = &record.members else { return };
            let keyword = if record.union { "union" } else { "struct" };
            found.extend(record.tag.iter().map(defined(Kind::Tag(keyword))));
            members.iter().for_each(|member| add_types(&member.specifiers.base, found));
        }
        BaseType::Enum(it) => {
            let Some(constants) = &it.constants else { return };
            found.extend(it.tag.iter().map(defined(Kind::Tag("enum"))));
            found.extend(constants.iter().map(|(name, _)| name).map(defined(Kind::Constant)));
        }
        _ => {}
    }
}
