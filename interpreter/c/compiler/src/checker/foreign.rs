//! Code that uses what a header has on a real system and lacks here.
//!
//! Once such a header is included, a name that nothing declares may be one of its own. So the error
//! is `Unsupported`, which waits until the code is reached.

use stackbook_source::{Diagnostic, ErrorKind};

use super::Checker;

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
        let Some(header) = self.macros.absent_header().or_else(|| included.next()) else {
            return error;
        };
        let help = format!("If it comes from `<{header}>`, Stackbook does not have it.");
        let help = [vec![help], error.help].concat();
        Diagnostic { kind: ErrorKind::Unsupported, help, ..error }.lacking(name)
    }

    /// Whether a value's name is no header's: it is a local that is out of scope, or it is spelled as
    /// `i` is. In the partial headers each has a `_` or starts with a capital, unlike `total`.
    pub(super) fn is_like_own_variable(&self, name: &str) -> bool {
        let is_plain = name.starts_with(|it: char| !it.is_ascii_uppercase()) && !name.contains('_');
        (is_plain && (name.len() <= 2 || self.macros.absent_header().is_none()))
            || self.context.body.locals.iter().any(|it| it.name.as_deref() == Some(name))
    }

    /// A name that is nearly a known one is worth a word, once, before it is reached.
    pub(super) fn suspect_slip(&mut self, fault: &Diagnostic) {
        let is_new = self.warnings.iter().all(|it| it.message != fault.message);
        if is_new && fault.help.iter().any(|it| it.starts_with("Did you mean")) {
            self.warn(Diagnostic { kind: ErrorKind::NameError, ..fault.clone() });
        }
    }
}
