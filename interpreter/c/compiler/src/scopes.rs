//! Nested scopes in which finding a name costs the same at any depth.

use std::collections::HashMap;
use std::sync::Arc;

pub struct Scopes<T> {
    /// For each name, its meanings with the depth of each, innermost last.
    meanings: HashMap<Arc<str>, Vec<(usize, T)>>,
    /// For each open scope but the outermost, the names that it declares.
    declared: Vec<Vec<Arc<str>>>,
}

impl<T> Default for Scopes<T> {
    fn default() -> Self {
        Scopes { meanings: HashMap::new(), declared: Vec::new() }
    }
}

impl<T> Scopes<T> {
    pub fn open(&mut self) {
        self.declared.push(Vec::new());
    }

    pub fn close(&mut self) {
        for name in self.declared.pop().unwrap_or_default() {
            self.meanings.get_mut(&name).and_then(Vec::pop);
        }
    }

    pub fn is_outermost(&self) -> bool {
        self.declared.is_empty()
    }

    /// How many scopes are open, besides the outermost.
    pub fn depth(&self) -> usize {
        self.declared.len()
    }

    /// The [`Scopes::depth`] at which a name got the meaning that it has.
    pub fn depth_of(&self, name: &str) -> Option<usize> {
        self.meanings.get(name)?.last().map(|(depth, _)| *depth)
    }

    pub fn declare(&mut self, name: &Arc<str>, meaning: T) {
        self.meanings.entry(name.clone()).or_default().push((self.declared.len(), meaning));
        if let Some(names) = self.declared.last_mut() {
            names.push(name.clone());
        }
    }

    pub fn find(&self, name: &str) -> Option<&T> {
        self.meanings.get(name)?.last().map(|(_, meaning)| meaning)
    }

    pub fn find_innermost(&self, name: &str) -> Option<&T> {
        let (depth, meaning) = self.meanings.get(name)?.last()?;
        (*depth == self.declared.len()).then_some(meaning)
    }

    pub fn visible(&self) -> impl Iterator<Item = (&str, &T)> {
        self.meanings.iter().filter_map(|(name, meanings)| Some((&**name, &meanings.last()?.1)))
    }
}
