//! What `web/worker.ts` calls. JSON goes both ways through one buffer.

#![expect(unsafe_code, reason = "exports and imports are named; no unsafe operation is made")]

use std::cell::RefCell;
use std::time::Duration;

use crate::Worker;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// In milliseconds since 1970.
    safe fn now() -> f64;
    /// A panic aborts, so this is the last chance to say why.
    safe fn panicked(text: *const u8, length: usize);
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static WORKER: RefCell<Worker> = RefCell::new(start());
}

fn start() -> Worker {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        panicked(text.as_ptr(), text.len());
    }));
    Worker::new(|| Duration::from_secs_f64(now() / 1e3))
}

/// Gives the buffer this length, and says where it is.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the list of messages in the buffer with the turn's outcome, and gives its length.
#[unsafe(no_mangle)]
extern "C" fn turn() -> usize {
    WORKER.with_borrow_mut(|worker| {
        let messages = serde_json::from_slice(&BUFFER.take()).expect("the page sends JSON");
        BUFFER.set(worker.turn(messages).to_string().into_bytes());
    });
    BUFFER.with_borrow(Vec::len)
}
