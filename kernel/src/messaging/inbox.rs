//! All that the network thread tells the notebook thread.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::wire::Request;

/// A client that runs many cells sends them one by one, and the first may fail before the second
/// has arrived. Its burst is taken to be over this long after its last cell came.
const BURST_GAP: Duration = Duration::from_millis(25);
/// Once a second cell shows that there is a burst, a busy browser or server is given longer.
const GAP_WITHIN_BURST: Duration = Duration::from_millis(400);
const LONGEST_BURST: Duration = Duration::from_secs(2);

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
    queued: VecDeque<Request>,
    last_cell_arrived: Instant,
}

pub fn channel() -> (NotebookThread, Inbox) {
    let (sender, events) = mpsc::channel();
    let interrupted = Arc::new(AtomicBool::new(false));
    let thread = NotebookThread { events: sender, interrupted: interrupted.clone() };
    (
        thread,
        Inbox { events, interrupted, queued: VecDeque::new(), last_cell_arrived: Instant::now() },
    )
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
    pub fn next_request(&mut self, mut attend: impl FnMut()) -> Option<Request> {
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

    /// Waits for the cells that are already on their way, and counts the requests that are queued.
    /// A cell that ran for a while has done the waiting already.
    pub fn gather_burst(&mut self) -> usize {
        let start = Instant::now();
        while start.elapsed() < LONGEST_BURST {
            let is_in_burst = self.queued.iter().any(is_cell) && !self.is_interrupted();
            let gap = if is_in_burst { GAP_WITHIN_BURST } else { BURST_GAP };
            let left = gap.saturating_sub(self.last_cell_arrived.elapsed());
            let Ok(event) = self.events.recv_timeout(left) else { break };
            self.file(event);
        }
        self.queued.len()
    }

    /// Puts an event where it belongs, or hands it back if it is input.
    fn file(&mut self, event: Event) -> Option<Request> {
        match event {
            Event::Shell(request, arrived) => {
                if is_cell(&request) {
                    self.last_cell_arrived = arrived;
                }
                self.queued.push_back(request);
            }
            Event::Input(input) => return Some(input),
            Event::Interrupt | Event::Debug => {}
        }
        None
    }
}

fn is_cell(request: &Request) -> bool {
    request.message_type == "execute_request"
}
