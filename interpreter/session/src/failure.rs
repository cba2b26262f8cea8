//! Diagnostics and faults as reports.

use stackbook_machine::{Fault, Machine, Program};
use stackbook_snapshot::{Report, Severity};
use stackbook_source::{Diagnostic, ErrorKind, Sources};

#[derive(Clone, Debug)]
pub struct Failure {
    pub stage: Stage,
    pub kind: ErrorKind,
    pub report: Box<Report>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// It never ran.
    Rejected,
    /// It stopped part of the way through.
    Faulted,
}

impl Failure {
    pub(crate) fn rejected(diagnostic: &Diagnostic, sources: &Sources) -> Failure {
        let report = Box::new(Report::new(diagnostic, sources));
        Failure { stage: Stage::Rejected, kind: diagnostic.kind, report }
    }

    /// Call it while the frames are still there.
    pub(crate) fn faulted(fault: &Fault, _machine: &Machine, program: &Program) -> Failure {
        Failure { stage: Stage::Faulted, ..Failure::rejected(&fault.diagnostic, &program.sources) }
    }
}

pub(crate) fn warning(diagnostic: &Diagnostic, sources: &Sources) -> Report {
    Report { severity: Severity::Warning, ..Report::new(diagnostic, sources) }
}
