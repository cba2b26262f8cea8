//! What reaches the kernel as a process and not through its sockets.

use std::io;

use crate::messaging::inbox::NotebookThread;

/// From now on, SIGINT (or Ctrl-C on Windows) interrupts the cell and leaves the kernel running.
pub fn forward_interrupt_signals(notebook_thread: NotebookThread) -> io::Result<()> {
    #[cfg(unix)]
    let mut signals = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::interrupt())?;
    #[cfg(windows)]
    let mut signals = tokio::signal::windows::ctrl_c()?;
    tokio::spawn(async move {
        while signals.recv().await.is_some() {
            notebook_thread.interrupt();
        }
    });
    Ok(())
}

/// Finishes when the process named by `JPY_PARENT_PID` has ended, and otherwise never.
#[cfg(unix)]
pub async fn launcher_gone() {
    use rustix::io::Errno;
    use rustix::process::{Pid, getppid, test_kill_process};

    const POLL_INTERVAL: std::time::Duration = std::time::Duration::from_millis(500);

    let named = std::env::var("JPY_PARENT_PID").ok().and_then(|text| text.parse().ok());
    let Some(launcher) = named.filter(|&id| id > 0).and_then(Pid::from_raw) else {
        return std::future::pending().await;
    };
    // A parent that has ended may linger unreaped, but its children are adopted at once. With a
    // wrapper script in between, the launcher is not our parent.
    let was_parent = getppid() == Some(launcher);
    loop {
        tokio::time::sleep(POLL_INTERVAL).await;
        let adopted = was_parent && getppid() != Some(launcher);
        if adopted || test_kill_process(launcher) == Err(Errno::SRCH) {
            return;
        }
    }
}

/// On Windows the variable holds a handle, which safe Rust cannot wait on.
#[cfg(not(unix))]
pub async fn launcher_gone() {
    std::future::pending().await
}
