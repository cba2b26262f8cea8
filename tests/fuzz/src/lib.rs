//! What the fuzz targets share. Any panic is a finding.

mod cells;
mod host;
mod mutation;

use std::thread;

pub use cells::run_cells;
pub use mutation::mutate;

/// Runs `work` with as much Rust stack as the kernel gives the compilers.
pub fn on_large_stack(work: impl FnOnce() + Send) {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(256 << 20);
        builder.spawn_scoped(scope, work).expect("a thread can be started");
    });
}
