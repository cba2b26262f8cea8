//! The stricter rules under which work is graded, and a record of what the runs were found to do.

mod skipped_checks;

use stackbook_snapshot::{Highlight, Report};
use stackbook_source::{Diagnostic, ErrorKind, counted};

pub(crate) use skipped_checks::skipped_by_exit;

/// The most warnings that are kept. The rest are only counted.
const MOST_WARNINGS: usize = 100;

/// One serves all the cells of a program.
#[derive(Debug, Default)]
pub struct Grader {
    pub max_steps: Option<u64>,
    pub refuses_leaks: bool,
    /// The machine's ticks so far, which do not depend on the computer or on its load.
    pub steps: u64,
    /// Whether code called `exit`, as against returning from `main`.
    pub has_exited: bool,
    /// All but those of leaks.
    pub warnings: Vec<Report>,
    pub warnings_left_out: u64,
    pub leaks: Vec<Leak>,
}

/// What one line took and never gave back.
#[derive(Clone, Debug)]
pub struct Leak {
    pub kind: LeakKind,
    pub blocks: u64,
    pub bytes: u64,
    pub place: Highlight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeakKind {
    /// Nothing points to the blocks.
    Lost,
    /// Something did when the program ended.
    Reachable,
    /// A stream that was left open.
    Stream,
}

impl Grader {
    pub(crate) fn note(&mut self, warning: &Report) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning.clone());
        } else {
            self.warnings_left_out += 1;
        }
    }

    pub(crate) fn steps_left(&self) -> Option<u64> {
        self.max_steps.map(|most| most.saturating_sub(self.steps))
    }

    pub(crate) fn too_many_steps(&self) -> Diagnostic {
        let most = counted(self.max_steps.unwrap_or(0), "step");
        Diagnostic::new(ErrorKind::LimitExceeded, format!("The program takes more than {most}."))
            .help("`--max-steps` sets this limit. Does a loop never end?")
    }
}
