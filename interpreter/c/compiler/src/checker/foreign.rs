//! Code that uses what a header has on a real system and lacks here.
//!
//! Once such a header is included, a name that nothing declares may be one of its own. The statement
//! with that name becomes the fault `Unsupported`, and what it would have declared is unknown in turn.

use stackbook_source::{Diagnostic, ErrorKind, Span};

use super::Checker;
use crate::Result;
use crate::syntax::{self, StatementKind as Written};
use crate::tree::{Expression, Statement, StatementKind};
use crate::types::Type;

/// The built-in headers that have little of what the real ones do.
#[rustfmt::skip]
const PARTIAL_HEADERS: &[&str] = &[
    "sys/socket.h", "netinet/in.h", "netdb.h", "arpa/inet.h", "sys/un.h", "winsock2.h", "winsock.h",
    "sys/select.h", "poll.h", "sys/uio.h", "sys/ioctl.h", "termios.h", "sys/ipc.h", "sys/shm.h",
    "sys/sem.h", "sys/msg.h", "sys/syscall.h", "sys/utsname.h", "pthread.h", "sched.h", "omp.h",
    "grp.h", "syslog.h", "execinfo.h", "utime.h", "fenv.h", "search.h", "dos.h",
];
/// Beginners include these for `Sleep`, so only a name of Windows' own style is taken for theirs.
const WINDOWS_HEADERS: &[&str] = &["windows.h", "mmsystem.h"];

impl Checker<'_, '_> {
    /// Makes the error for an unknown name `Unsupported`, if a header may be where it comes from.
    pub(super) fn perhaps_foreign(&self, name: &str, error: Diagnostic) -> Diagnostic {
        let is_of_windows = name.len() > 4 && name.starts_with(|it: char| it.is_ascii_uppercase());
        let partial =
            PARTIAL_HEADERS.iter().chain(WINDOWS_HEADERS.iter().filter(|_| is_of_windows));
        let mut included = partial.copied().filter(|header| self.macros.included(header));
        let Some(header) = included.next() else { return error };
        let help = format!("If it comes from `<{header}>`, Stackbook does not have it.");
        let help = [vec![help], error.help].concat();
        Diagnostic { kind: ErrorKind::Unsupported, help, ..error }.lacking(name)
    }

    /// As [`Checker::statement`], but one with a foreign name fails only when it is reached.
    pub(super) fn statement_or_fault(
        &mut self,
        written: &syntax::Statement,
        out: &mut Vec<Statement>,
    ) -> Result<()> {
        let fail =
            |fault| Statement { kind: StatementKind::Fail(Box::new(fault)), span: written.span };
        let (first, outer_case) = (out.len(), self.context.foreign_case.take());
        let checked = self.statement(written, out);
        // A `switch` that lacks one of its cases must not run at all.
        if matches!(written.kind, Written::Switch(..)) {
            out.splice(first..first, self.context.foreign_case.take().map(fail));
        }
        self.context.foreign_case = outer_case.or(self.context.foreign_case.take());
        let Err(fault) = checked else { return Ok(()) };
        if !is_foreign(&fault) || (self.at_file_scope() && !self.can_leave_out(written, &fault)) {
            return Err(fault);
        }
        self.suspect_slip(&fault);
        match written.kind {
            Written::Case(..) => self.context.foreign_case = Some(fault),
            _ if self.at_file_scope() => {}
            _ => out.push(fail(fault)),
        }
        Ok(())
    }

    /// The condition of an `else if` is not reached with the rest of its statement.
    pub(super) fn condition_or_fault(
        &mut self,
        written: &syntax::Expression,
    ) -> Result<Expression> {
        self.condition(written).or_else(|fault| {
            if !is_foreign(&fault) {
                return Err(fault);
            }
            self.suspect_slip(&fault);
            let (kind, span) = (StatementKind::Fail(Box::new(fault)), written.span);
            Ok(Expression::integer(0, Type::INT, span).after(vec![Statement { kind, span }]))
        })
    }

    /// A cell's top level is reached at once, and so is the initial value of a file's variable.
    fn can_leave_out(&self, written: &syntax::Statement, fault: &Diagnostic) -> bool {
        let is_in = |whole: Span| fault.labels.first().is_some_and(|it| whole.to(it.span) == whole);
        self.is_file()
            && match &written.kind {
                Written::Declaration(it) => {
                    is_in(it.specifiers.span)
                        || it.declared.iter().all(|it| it.initializer.is_none())
                }
                _ => true,
            }
    }

    /// A name that is nearly the program's own is worth a word before it is reached.
    fn suspect_slip(&mut self, fault: &Diagnostic) {
        if fault.help.iter().any(|it| it.starts_with("Did you mean")) {
            self.warn(Diagnostic { kind: ErrorKind::NameError, ..fault.clone() });
        }
    }
}

fn is_foreign(error: &Diagnostic) -> bool {
    error.kind == ErrorKind::Unsupported && error.lacked.is_some()
}
