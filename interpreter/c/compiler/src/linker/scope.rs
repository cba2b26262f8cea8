//! Which names a piece of text has to itself.
//!
//! All top-level names share the environment's tables. One that is private to a file is stored
//! there as `count in list.c`, which no program can spell.

use std::collections::HashSet;
use std::sync::Arc;

use crate::environment::{Environment, Key};

#[derive(Default)]
pub enum Scope {
    /// The cells of a notebook, or a program of one file.
    #[default]
    Shared,
    /// A file that a notebook has loaded. Its other names are the notebook's.
    Loaded { path: Arc<str>, private: HashSet<Key> },
    /// One file of several in a program. They meet only when they are linked.
    Unit { path: Arc<str> },
}

/// What a name that is private to a loaded file is stored as, so that cells can use it too.
#[derive(Clone, PartialEq)]
pub struct Alias {
    pub stored: Key,
    /// Other files may use it as well, if the name has no other meaning.
    pub is_type: bool,
}

impl Scope {
    pub fn path(&self) -> Option<&str> {
        match self {
            Scope::Shared => None,
            Scope::Loaded { path, .. } | Scope::Unit { path } => Some(path),
        }
    }

    pub fn is_private(&self, key: &Key) -> bool {
        match self {
            Scope::Shared => false,
            Scope::Loaded { private, .. } => private.contains(key),
            Scope::Unit { .. } => true,
        }
    }

    /// What a name that is written here is stored as.
    pub fn stored(&self, key: Key, environment: &Environment) -> Key {
        let alias = environment.aliases.get(&key);
        let alias = match self {
            Scope::Loaded { path, .. } | Scope::Unit { path } if self.is_private(&key) => {
                return Key { name: format!("{} in {path}", key.name).into(), ..key };
            }
            Scope::Shared => alias,
            _ => alias.filter(|alias| alias.is_type && !environment.has(&key)),
        };
        alias.map_or(key, |alias| alias.stored.clone())
    }
}
