//! Which piece of text holds the newest definition of each name, and what each piece depends on.
//! It knows no language, and each operation costs in proportion to what it touches.

use std::collections::BTreeSet;
use std::sync::Arc;

use rpds::RedBlackTreeMapSync as Map;

/// Newer entries have greater ids.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct EntryId(u64);

/// A clone is cheap.
#[derive(Clone)]
pub struct Ledger<K: Ord, T> {
    entries: Map<EntryId, Entry<K, T>>,
    owners: Map<K, EntryId>,
    dependants: rpds::RedBlackTreeSetSync<(K, EntryId)>,
    next: EntryId,
}

#[derive(Clone)]
pub struct Entry<K: Ord, T> {
    pub text: T,
    pub uses: Arc<BTreeSet<K>>,
    /// Some of it did not compile, the last time that it was tried.
    pub is_failing: bool,
    owns: rpds::RedBlackTreeSetSync<K>,
}

impl<K: Ord, T> Default for Ledger<K, T> {
    fn default() -> Self {
        let (entries, owners, dependants, next) = Default::default();
        Ledger { entries, owners, dependants, next }
    }
}

impl<K: Ord + Clone, T: Clone> Ledger<K, T> {
    /// The id that the next entry will get.
    pub fn next_id(&self) -> EntryId {
        self.next
    }

    /// Adds a text that depends on nothing yet.
    pub fn add(&mut self, text: T, defines: impl IntoIterator<Item = K>) -> EntryId {
        let id = self.next;
        self.next.0 += 1;
        let (uses, owns) = Default::default();
        self.entries.insert_mut(id, Entry { text, uses, is_failing: false, owns });
        defines.into_iter().for_each(|key| self.claim(id, key));
        id
    }

    /// Makes an entry the owner of a name. One that has lost its last name to others is dropped.
    pub fn claim(&mut self, id: EntryId, key: K) {
        let loser = self.release(&key).filter(|&loser| loser != id);
        if let Some(loser) = loser.filter(|&loser| self.get(loser).owns.is_empty()) {
            self.set_uses(loser, BTreeSet::new(), false);
            self.entries.remove_mut(&loser);
        }
        if let Some(entry) = self.entries.get_mut(&id) {
            entry.owns.insert_mut(key.clone());
            self.owners.insert_mut(key, id);
        }
    }

    /// Leaves a name with no owner, and gives the one that it had.
    pub fn release(&mut self, key: &K) -> Option<EntryId> {
        let owner = self.owner(key)?;
        self.owners.remove_mut(key);
        self.entries.get_mut(&owner)?.owns.remove_mut(key);
        Some(owner)
    }

    /// Does nothing for an entry that has been dropped.
    pub fn set_uses(&mut self, id: EntryId, uses: BTreeSet<K>, is_failing: bool) {
        let Some(entry) = self.entries.get_mut(&id) else { return };
        for key in entry.uses.difference(&uses) {
            self.dependants.remove_mut(&(key.clone(), id));
        }
        for key in uses.difference(&entry.uses) {
            self.dependants.insert_mut((key.clone(), id));
        }
        (entry.uses, entry.is_failing) = (Arc::new(uses), is_failing);
    }

    pub fn get(&self, id: EntryId) -> &Entry<K, T> {
        &self.entries[&id]
    }

    pub fn owner(&self, key: &K) -> Option<EntryId> {
        self.owners.get(key).copied()
    }

    pub fn owned(&self, id: EntryId) -> impl Iterator<Item = &K> {
        self.get(id).owns.iter()
    }

    pub fn dependants(&self, key: &K) -> impl Iterator<Item = EntryId> + use<'_, K, T> {
        let all = (key.clone(), EntryId(0))..(key.clone(), self.next);
        self.dependants.range(all).map(|&(_, id)| id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_depends_on_things_only_until_all_that_it_defines_is_defined_again() {
        let mut ledger = Ledger::default();
        let both = ledger.add("int a[N], b[N];", ["a", "b"]);
        ledger.set_uses(both, BTreeSet::from(["N"]), false);
        ledger.add("int a;", ["a"]);
        assert!(ledger.dependants(&"N").eq([both]) && ledger.owned(both).eq(&["b"]));
        ledger.add("int b;", ["b"]);
        assert_eq!((ledger.dependants(&"N").count(), ledger.entries.size()), (0, 2));
    }
}
