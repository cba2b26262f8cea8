//! The workers' logic, run natively, with this test in the part of the page.

mod compiled;
mod links;
mod lite;
mod playground;

use std::cell::Cell;
use std::time::Duration;

use serde_json::{Value, json};
use stackbook_browser::Worker;

/// Each look at it takes 4 ms, so that a turn is a few slices on any machine.
fn clock() -> Duration {
    thread_local!(static NOW: Cell<Duration> = const { Cell::new(Duration::from_secs(1 << 30)) });
    NOW.replace(NOW.get() + Duration::from_millis(4))
}

struct Page {
    worker: Worker,
}

impl Page {
    fn new(service: &str) -> Page {
        let mut page = Page { worker: Worker::new(clock) };
        page.send(json!({"service": service}));
        page
    }

    /// What the worker says until it can go no further.
    fn send(&mut self, message: Value) -> Vec<Value> {
        let (mut given, mut said) = (vec![message], Vec::new());
        loop {
            let turn = self.worker.turn(std::mem::take(&mut given));
            said.extend(turn["messages"].as_array().into_iter().flatten().cloned());
            if turn["pause"].is_null() {
                return said;
            }
        }
    }

    /// Starts something that must still be going on a few turns later.
    fn start(&mut self, message: Value) {
        self.worker.turn(vec![message]);
        for _ in 0..3 {
            assert!(!self.worker.turn(Vec::new())["pause"].is_null());
        }
    }
}

/// The last message of a type, or null.
fn last(said: &[Value], kind: &str) -> Value {
    said.iter().rfind(|message| message["type"] == kind).cloned().unwrap_or_default()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text"))
}
