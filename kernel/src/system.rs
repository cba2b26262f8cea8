//! What the kernel and `stackbook run` both take from the operating system.

use std::fmt::Display;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use stackbook_notebook::ErrorOutput;

/// Parsers recurse as deep as their nesting limit. Only the part that is used takes memory.
const NOTEBOOK_STACK_BYTES: usize = 256 << 20;

/// How long printed text may wait so that it can be passed on together with what follows.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

/// A flood of bad messages must not fill a disk, nor block the kernel on a pipe that nobody reads.
const LOG_LINES: u64 = 100;

/// Starts the thread that a notebook lives on.
pub fn spawn_notebook_thread<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> io::Result<JoinHandle<T>> {
    thread::Builder::new().name("notebook".into()).stack_size(NOTEBOOK_STACK_BYTES).spawn(work)
}

/// Turns a panic into a report, so that a bug of ours does not take the user's state with it.
pub fn catching_panics<T>(work: impl FnOnce() -> Result<T, ErrorOutput>) -> Result<T, ErrorOutput> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|panic| Err(ErrorOutput::from_panic(&*panic)))
}

/// The time since 1970, by a clock that never goes backwards.
pub fn now() -> Duration {
    static START: LazyLock<(Duration, Instant)> =
        LazyLock::new(|| (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(), Instant::now()));
    START.0 + START.1.elapsed()
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub fn log(message: impl Display) {
    static LINES: AtomicU64 = AtomicU64::new(0);
    let _ = match LINES.fetch_add(1, Ordering::Relaxed) {
        ..LOG_LINES => writeln!(io::stderr(), "stackbook: {message}"),
        LOG_LINES => writeln!(io::stderr(), "stackbook: no more will be logged"),
        _ => Ok(()),
    };
}

/// Says when buffered text has waited long enough.
pub struct FlushTimer(Instant);

impl FlushTimer {
    pub fn start() -> FlushTimer {
        FlushTimer(Instant::now())
    }

    /// True at most once an interval.
    pub fn is_due(&mut self) -> bool {
        let due = self.0.elapsed() >= FLUSH_INTERVAL;
        if due {
            *self = FlushTimer::start();
        }
        due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_report_that_names_its_cause() {
        let failure = catching_panics::<()>(|| panic!("slot {} is gone", 7)).unwrap_err();
        assert_eq!(failure.name, "InternalError");
        assert!(failure.message.contains("slot 7 is gone"));
    }
}
