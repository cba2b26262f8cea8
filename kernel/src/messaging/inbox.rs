//! All that the network thread tells the notebook thread.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::wire::Request;

pub enum Event {
    /// With the time at which it arrived.
    Shell(Request, Instant),
    Input(Request),
    /// Wakes a waiting prompt. A running cell looks at the flag instead.
    Interrupt,
    /// Wakes the thread to look at what the debugger has for it.
    Debug,
}

/// The network thread's end.
#[derive(Clone)]
pub struct NotebookThread {
    events: Sender<Event>,
    interrupted: Arc<AtomicBool>,
}

/// The notebook thread's end.
pub struct Inbox {
    events: Receiver<Event>,
    interrupted: Arc<AtomicBool>,
    /// Requests that came while the thread was waiting for something else.
    queued: VecDeque<(Request, Instant)>,
}

pub fn channel() -> (NotebookThread, Inbox) {
    let (sender, events) = mpsc::channel();
    let interrupted = Arc::new(AtomicBool::new(false));
    let thread = NotebookThread { events: sender, interrupted: interrupted.clone() };
    (thread, Inbox { events, interrupted, queued: VecDeque::new() })
}

impl NotebookThread {
    pub fn send(&self, event: Event) {
        // This fails only once the kernel is closing.
        let _ = self.events.send(event);
    }

    pub fn interrupt(&self) {
        self.interrupted.store(true, Ordering::Relaxed);
        self.send(Event::Interrupt);
    }
}

impl Inbox {
    /// Waits for the next shell request, and calls `attend` whenever it wakes. An interrupt from
    /// before then is forgotten.
    pub fn next_request(&mut self, mut attend: impl FnMut()) -> Option<(Request, Instant)> {
        attend();
        while self.queued.is_empty() {
            self.wait()?;
            attend();
        }
        self.interrupted.store(false, Ordering::Relaxed);
        self.queued.pop_front()
    }

    /// Waits for any event, or gives `None` if the kernel is closing.
    pub fn wait(&mut self) -> Option<()> {
        let event = self.events.recv().ok()?;
        self.file(event);
        Some(())
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// Drops late answers to earlier prompts, so that the next prompt does not take one.
    pub fn discard_stale_input(&mut self) {
        while let Ok(event) = self.events.try_recv() {
            self.file(event);
        }
    }

    /// Waits for a message on the stdin channel, or gives `None` on an interrupt.
    pub fn next_input(&mut self) -> Option<Request> {
        while !self.is_interrupted() {
            let event = self.events.recv().ok()?;
            if let Some(input) = self.file(event) {
                return Some(input);
            }
        }
        None
    }

    /// Waits for any event, or gives `None` if none comes in time.
    pub fn wait_at_most(&mut self, patience: Duration) -> Option<()> {
        let event = self.events.recv_timeout(patience).ok()?;
        self.file(event);
        Some(())
    }

    /// How many requests are waiting their turn.
    pub fn queued(&self) -> usize {
        self.queued.len()
    }

    /// When the last of the cells among them arrived.
    pub fn newest_cell(&self) -> Option<Instant> {
        self.queued.iter().rfind(|(request, _)| request.is_cell()).map(|&(_, arrived)| arrived)
    }

    /// Puts an event where it belongs, or hands it back if it is input.
    fn file(&mut self, event: Event) -> Option<Request> {
        match event {
            Event::Shell(request, arrived) => self.queued.push_back((request, arrived)),
            Event::Input(input) => return Some(input),
            Event::Interrupt | Event::Debug => {}
        }
        None
    }
}
