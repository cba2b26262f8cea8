//! What the tests of both languages' limits share.

use stackbook_source::Language;

use crate::harness::{Harness, Setup};

pub const HUGE: usize = 100_000;

/// What goes before and after an expression to nest it one level deeper, keeping its value.
pub type Nesting = (&'static str, &'static str);

/// Cells that each run in a fresh session.
pub struct Cells {
    pub language: Language,
    /// Defines the names that they use.
    pub first: &'static str,
    /// An expression whose value is 1.
    pub innermost: &'static str,
}

impl Cells {
    /// The value, or else the name of the error.
    pub fn ending(&self, text: &str) -> String {
        let mut harness = Harness::new(self.language, Setup::DEFAULT);
        harness.run(self.first);
        harness.run(text).ending().to_string()
    }

    pub fn nest(&self, (before, after): Nesting, depth: usize) -> String {
        format!("{}{}{}", before.repeat(depth), self.innermost, after.repeat(depth))
    }

    /// The first nesting must count as exactly one level.
    pub fn assert_nesting_limit(&self, nestings: &[Nesting], limit: usize) {
        let ending = |nesting, depth| self.ending(&self.nest(nesting, depth));
        assert_eq!(ending(nestings[0], limit - 1), "1");
        for &nesting in nestings {
            assert_eq!(ending(nesting, limit / 5), "1", "{nesting:?}");
            assert_eq!(ending(nesting, limit * 2), "LimitExceeded", "{nesting:?}");
        }
    }
}
