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

    /// A name that is nearly the program's own is worth a word before it is reached.
    pub(super) fn suspect_slip(&mut self, fault: &Diagnostic) {
        if fault.help.iter().any(|it| it.starts_with("Did you mean")) {
            self.warn(Diagnostic { kind: ErrorKind::NameError, ..fault.clone() });
        }
    }
}
