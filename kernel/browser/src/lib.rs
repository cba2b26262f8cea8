//! Stackbook in a browser's worker: the playground, and a kernel for JupyterLite.
//!
//! Each is one `async fn` that takes JSON messages from the page and answers in JSON. A [`Worker`]
//! runs it for a few milliseconds at a time, so a Stop gets through as an ordinary message, and
//! no shared memory or special header is needed. Only `exports` knows of WebAssembly.

#[cfg(target_family = "wasm")]
mod exports;
#[cfg(feature = "lite")]
mod lite;
mod playground;
mod port;
mod worker;

use stackbook_notebook::Limits;
pub use worker::Worker;

/// `build` gives the module 1 GiB. It cannot hand memory back or move it, so half is left for gaps.
fn limits() -> Limits {
    Limits { source_bytes: 1 << 20, ..Limits::for_memory(512 << 20) }
}
