//! The worker's end of its channel to the page, and its clock.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::future::poll_fn;
use std::task::Poll;
use std::time::Duration;

use serde_json::Value;

pub struct Port {
    /// The time since 1970.
    pub clock: fn() -> Duration,
    pub inbox: RefCell<VecDeque<Value>>,
    pub outbox: RefCell<Vec<Value>>,
    /// Set when the work can go no further for now.
    pub wait: Cell<Option<Wait>>,
}

#[derive(Clone, Copy)]
pub enum Wait {
    ForMessage,
    #[cfg_attr(not(feature = "lite"), expect(dead_code, reason = "the playground never sleeps"))]
    For(Duration),
}

impl Port {
    pub fn send(&self, message: Value) {
        self.outbox.borrow_mut().push(message);
    }

    pub async fn next(&self) -> Value {
        poll_fn(|_| self.or_wait(self.inbox.borrow_mut().pop_front())).await
    }

    pub fn has(&self, kind: &str) -> bool {
        self.inbox.borrow().iter().any(|message| message["type"] == kind)
    }

    /// Takes the oldest message of one type, out of turn.
    pub fn take(&self, kind: &str) -> Option<Value> {
        let mut inbox = self.inbox.borrow_mut();
        let index = inbox.iter().position(|message| message["type"] == kind)?;
        inbox.remove(index)
    }

    pub fn or_wait<T>(&self, found: Option<T>) -> Poll<T> {
        if found.is_none() {
            self.wait.set(Some(Wait::ForMessage));
        }
        found.map_or(Poll::Pending, Poll::Ready)
    }
}

/// A field that the page leaves out is empty.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
