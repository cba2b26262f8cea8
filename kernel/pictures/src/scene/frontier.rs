//! The places that a search has yet to visit, most promising first.
//!
//! Promises are small numbers that lie close together, so each has a pile of its own, and nothing
//! needs sorting. Among equals the newest comes first, so a search follows one way to its end.

#[derive(Clone, Copy)]
pub struct Candidate {
    /// The cost so far and the estimate of the rest.
    pub promise: u32,
    pub cost: u32,
    pub state: usize,
}

#[derive(Default)]
pub struct Frontier {
    /// By promise. Only those in `first..end` hold anything.
    piles: Vec<Vec<Candidate>>,
    first: usize,
    end: usize,
}

impl Frontier {
    pub fn clear(&mut self) {
        self.piles.iter_mut().take(self.end).skip(self.first).for_each(Vec::clear);
        (self.first, self.end) = (self.piles.len(), 0);
    }

    pub fn push(&mut self, candidate: Candidate) {
        let pile = candidate.promise as usize;
        if pile >= self.piles.len() {
            self.piles.resize_with(pile + 1, Vec::new);
        }
        self.piles[pile].push(candidate);
        (self.first, self.end) = (self.first.min(pile), self.end.max(pile + 1));
    }

    pub fn pop(&mut self) -> Option<Candidate> {
        self.first = (self.first..self.end).find(|&pile| !self.piles[pile].is_empty())?;
        self.piles[self.first].pop()
    }
}
