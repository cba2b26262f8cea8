//! Diagnostics and faults as reports.

use stackbook_inspect::{Inspector, Options};
use stackbook_machine::Fault;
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

    /// A failure that points at no source.
    pub(crate) fn refused(kind: ErrorKind, message: impl Into<String>) -> Failure {
        Failure::rejected(&Diagnostic::new(kind, message), &Sources::default())
    }

    /// With the call stack and a picture, so call it while the frames are still there.
    pub(crate) fn faulted(fault: &Fault, look: Inspector) -> Failure {
        let mut failure = Failure::rejected(&fault.diagnostic, &look.program.sources);
        let stack = look.call_stack();
        let options = Options { fault: Some(fault), calls: Some(&stack), ..Options::default() };
        let snapshot = look.capture(&options);
        failure.report.calls = look.calls(&stack);
        failure.report.snapshot = (!snapshot.is_empty()).then_some(snapshot);
        failure.while_running()
    }

    pub(crate) fn while_running(self) -> Failure {
        Failure { stage: Stage::Faulted, ..self }
    }
}

pub(crate) fn warning(diagnostic: &Diagnostic, sources: &Sources) -> Report {
    Report { severity: Severity::Warning, ..Report::new(diagnostic, sources) }
}
