//! A vector that can be put back as it was, at a cost that follows what changed.
//!
//! The first write to each page since the last seal saves a copy of that page.

use std::collections::BTreeMap;
use std::ops::{Deref, Range};

/// Items in a page.
pub(crate) const PAGE: usize = 1024;
const BYTES_TO_LIST_PAGE: usize = 48;
/// A vector that shrinks by this many bytes gives them back.
const WORTH_GIVING_BACK: usize = 1 << 20;

#[derive(Clone, Debug, Default)]
pub(crate) struct Journaled<T> {
    items: Vec<T>,
    /// For each page that existed at the last seal, whether it has yet to be saved.
    unsaved: Vec<bool>,
    undo: Patch<T>,
    /// The most bytes that the journal may take, if there is a limit.
    room: Option<usize>,
    /// The journal has been given up, so there is no going back to the last seal.
    is_abandoned: bool,
}

/// What can be done to a journal whatever its vector holds.
pub(crate) trait Journal {
    fn saved_bytes(&self) -> usize;
    /// What it would take if every page were saved.
    fn most_bytes(&self) -> usize;
    fn is_abandoned(&self) -> bool;
    /// Past so many bytes, it abandons itself.
    fn limit(&mut self, room: Option<usize>);
    fn abandon(&mut self);
}

/// What turns a vector into an earlier or later state of itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patch<T> {
    pub len: usize,
    /// Where each page lies in `store`. One large allocation goes back to the system when it is
    /// dropped, which many small ones would not.
    pages: BTreeMap<usize, Range<usize>>,
    store: Vec<T>,
    /// Only a patch that leads back in time is ever looked into.
    leads_forward: bool,
    /// In place of pages, where the later state is much longer: all of it, and the patch that
    /// leads back from it. So going back before a huge cell, and returning, copies next to nothing.
    whole: Option<Box<(Vec<T>, Patch<T>)>>,
}

impl<T> Patch<T> {
    pub fn bytes(&self) -> usize {
        let whole = self.whole.as_ref().map_or(0, |it| size_of_val(&*it.0) + it.1.bytes());
        size_of_val(&*self.store) + self.pages.len() * BYTES_TO_LIST_PAGE + whole
    }

    pub fn page(&self, page: usize) -> Option<&[T]> {
        self.store.get(self.pages.get(&page)?.clone())
    }

    /// In order.
    pub fn pages(&self) -> impl Iterator<Item = (usize, &[T])> {
        self.pages.iter().map(|(&page, place)| (page, &self.store[place.clone()]))
    }
}

impl<T: Default> From<Vec<T>> for Journaled<T> {
    fn from(items: Vec<T>) -> Self {
        Journaled { items, ..Journaled::default() }
    }
}

impl<T> Deref for Journaled<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T: Copy + Default> Journaled<T> {
    #[inline(always)]
    pub fn at(&mut self, index: usize) -> &mut T {
        self.touch(index / PAGE);
        &mut self.items[index]
    }

    #[inline(always)]
    pub fn range(&mut self, range: Range<usize>) -> &mut [T] {
        if range.start / PAGE < self.unsaved.len()
            && (range.len() > PAGE
                || self.needs_saving(range.start)
                || self.needs_saving(range.end.wrapping_sub(1)))
        {
            self.touch_all(range.clone());
        }
        &mut self.items[range]
    }

    /// Whether an item's page must be saved before it changes.
    #[inline(always)]
    pub fn needs_saving(&self, index: usize) -> bool {
        self.unsaved.get(index / PAGE) == Some(&true)
    }

    /// [`Journaled::needs_saving`] for each page that existed at the last seal.
    pub fn unsaved(&self) -> &[bool] {
        &self.unsaved
    }

    /// For writing to items that do not need saving.
    #[inline(always)]
    pub fn as_mut_ptr(&mut self) -> *mut T {
        self.items.as_mut_ptr()
    }

    pub fn copy_within(&mut self, from: Range<usize>, to: usize) {
        self.range(to..to + from.len());
        self.items.copy_within(from, to);
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        self.touch(self.items.len().checked_sub(1)? / PAGE);
        self.items.pop()
    }

    pub fn resize(&mut self, len: usize) {
        if len < self.items.len() {
            self.range(len..self.items.len());
        }
        self.set_len(len);
    }

    /// What would go back to the last seal.
    pub fn changes(&self) -> &Patch<T> {
        &self.undo
    }

    /// Starts a new journal, and returns the patch that goes back to the previous seal.
    pub fn seal(&mut self) -> Patch<T> {
        let mut patch = std::mem::take(&mut self.undo);
        patch.store.shrink_to_fit();
        for &page in patch.pages.keys() {
            self.unsaved[page] = true;
        }
        if std::mem::take(&mut self.is_abandoned) {
            self.unsaved.fill(true);
        }
        self.restart_journal();
        patch
    }

    /// Applies a patch to a sealed vector, and returns the patch that reverses it.
    pub fn apply(&mut self, patch: Patch<T>) -> Patch<T> {
        if let Some(whole) = patch.whole {
            let back;
            (self.items, back) = *whole;
            self.restart_journal();
            return back;
        }
        if !patch.leads_forward && self.items.len() > 2 * patch.len + PAGE {
            let mut earlier = self.items[..patch.len].to_vec();
            for (page, items) in patch.pages() {
                earlier[page * PAGE..][..items.len()].copy_from_slice(items);
            }
            let later = std::mem::replace(&mut self.items, earlier);
            self.restart_journal();
            return Patch { whole: Some(Box::new((later, patch))), ..Patch::default() };
        }
        self.resize(patch.len);
        for (page, items) in patch.pages() {
            self.range(page * PAGE..page * PAGE + items.len()).copy_from_slice(items);
        }
        Patch { leads_forward: !patch.leads_forward, ..self.seal() }
    }

    /// As [`Journaled::apply`] with a patch that leads back, but for good, which takes no memory.
    pub fn revert(&mut self, patch: Patch<T>) {
        self.set_len(patch.len);
        for (page, items) in patch.pages() {
            self.items[page * PAGE..][..items.len()].copy_from_slice(items);
        }
        self.restart_journal();
    }

    /// Goes back to the last seal.
    pub fn rewind(&mut self) {
        let patch = self.seal();
        self.revert(patch);
    }

    #[inline]
    fn set_len(&mut self, len: usize) {
        let dropped = self.items.len().saturating_sub(len) * size_of::<T>();
        self.items.resize(len, T::default());
        if dropped >= WORTH_GIVING_BACK {
            self.items.shrink_to_fit();
        }
    }

    fn restart_journal(&mut self) {
        (self.undo.len, self.room) = (self.items.len(), None);
        self.unsaved.resize(self.items.len().div_ceil(PAGE), true);
        if self.items.capacity() > 4 * self.items.len() + 64 * PAGE {
            self.items.shrink_to_fit();
        }
    }

    #[inline(always)]
    fn touch(&mut self, page: usize) {
        if self.unsaved.get(page) == Some(&true) {
            self.save(page);
        }
    }

    #[cold]
    fn touch_all(&mut self, range: Range<usize>) {
        for page in range.start / PAGE..range.end.div_ceil(PAGE).min(self.unsaved.len()) {
            self.touch(page);
        }
    }

    #[cold]
    fn save(&mut self, page: usize) {
        self.unsaved[page] = false;
        let end = ((page + 1) * PAGE).min(self.undo.len);
        let Patch { pages, store, .. } = &mut self.undo;
        let start = store.len();
        store.extend_from_slice(&self.items[page * PAGE..end]);
        pages.insert(page, start..store.len());
        if self.room.is_some_and(|room| self.undo.bytes() > room) {
            self.abandon();
        }
    }
}

impl<T: Default> Journal for Journaled<T> {
    fn saved_bytes(&self) -> usize {
        self.undo.bytes()
    }

    fn most_bytes(&self) -> usize {
        self.undo.len * size_of::<T>() + self.unsaved.len() * BYTES_TO_LIST_PAGE
    }

    fn is_abandoned(&self) -> bool {
        self.is_abandoned
    }

    fn limit(&mut self, room: Option<usize>) {
        self.room = room;
    }

    fn abandon(&mut self) {
        if !std::mem::replace(&mut self.is_abandoned, true) {
            self.unsaved.fill(false);
            self.undo = Patch { len: self.undo.len, ..Patch::default() };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patches_go_back_and_forth_through_growth_and_shrinking() {
        let mut vector = Journaled::<u32>::default();
        let mut states = vec![Vec::new()];
        let mut patches = Vec::new();
        for (turn, len) in [1500, 5000, 700, 700, 3073, 0, 10].into_iter().enumerate() {
            vector.resize(len);
            (0..len).step_by(997).for_each(|at| *vector.at(at) = (turn * at + 1) as u32);
            vector.pop();
            vector.push(turn as u32);
            patches.push(vector.seal());
            states.push(vector.to_vec());
        }
        let mut redo = Vec::new();
        for (patch, before) in patches.into_iter().zip(&states).rev() {
            redo.push(vector.apply(patch));
            assert_eq!(&*vector, before);
            vector.resize(40);
            *vector.at(3) = 99;
            vector.rewind();
            assert_eq!(&*vector, before);
        }
        for (patch, after) in redo.into_iter().rev().zip(&states[1..]) {
            vector.apply(patch);
            assert_eq!(&*vector, after);
        }
    }

    #[test]
    fn going_back_before_a_great_growth_and_returning_moves_nothing() {
        let mut vector = Journaled::from(vec![1u8; 10]);
        vector.seal();
        vector.resize(1 << 20);
        *vector.at(3) = 2;
        let (back, storage) = (vector.seal(), vector.as_ptr());
        let forward = vector.apply(back);
        assert_eq!(&*vector, [1; 10]);
        assert!(forward.bytes() > 1 << 20);
        let back = vector.apply(forward);
        assert_eq!((vector.as_ptr(), vector[3], back.page(0).unwrap()[3]), (storage, 2, 1));
    }

    #[test]
    fn a_small_change_saves_one_page() {
        let mut vector = Journaled::<u8>::default();
        vector.resize(1 << 20);
        vector.seal();
        *vector.at(5000) = 1;
        assert_eq!(vector.seal().bytes(), PAGE + BYTES_TO_LIST_PAGE);
    }

    #[test]
    fn a_journal_that_outgrows_its_room_is_given_up_and_the_next_one_works() {
        let mut vector = Journaled::from(vec![1u8; 10 * PAGE]);
        vector.seal();
        vector.limit(Some(3 * PAGE));
        vector.range(0..10 * PAGE).fill(2);
        assert!(vector.is_abandoned() && vector.saved_bytes() == 0);
        vector.seal();
        vector.range(0..10 * PAGE).fill(3);
        vector.rewind();
        assert_eq!(&*vector, [2; 10 * PAGE]);
    }
}
