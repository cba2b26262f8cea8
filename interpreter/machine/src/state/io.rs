//! What passes between a program and its host.

use std::time::Duration;

use crate::Machine;
use crate::process::Unwinding;

/// With this much output waiting, `run` stops to let the host take it.
const OUTPUT_BATCH: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Output,
    Error,
}

#[derive(Clone, Default)]
pub(crate) struct Io {
    pub input: Input,
    pub output: Vec<(Stream, Vec<u8>)>,
    pub clock: Option<Duration>,
    pub show: bool,
    pub sleep: Duration,
    pub unwinding: Option<Unwinding>,
}

#[derive(Clone, Default)]
pub(crate) struct Input {
    bytes: Vec<u8>,
    consumed: usize,
    pub ended: bool,
    /// Whether the last to consume any of it was `scanf`.
    pub is_after_scan: bool,
    /// While this is a cell's stored input, what was unread of the host's.
    set_aside: Option<Box<Input>>,
}

impl Input {
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.consumed..]
    }

    /// Whether some of a line has been consumed, and more of it is unread.
    pub fn is_within_line(&self) -> bool {
        self.bytes[..self.consumed].last().is_some_and(|&last| last != b'\n')
            && !self.unread().is_empty()
    }

    pub fn consume(&mut self, count: usize) {
        self.is_after_scan = false;
        self.consumed = self.consumed.saturating_add(count).min(self.bytes.len());
    }

    pub fn put_back(&mut self, byte: u8) {
        if let Some(earlier) = self.consumed.checked_sub(1) {
            (self.consumed, self.bytes[earlier]) = (earlier, byte);
        } else {
            self.bytes.insert(0, byte);
        }
    }
}

impl Machine {
    /// Adds to standard input, or with `None`, ends it.
    pub fn give_input(&mut self, bytes: Option<&[u8]>) {
        let input = &mut self.io.input;
        input.bytes.drain(..std::mem::take(&mut input.consumed));
        input.bytes.extend(bytes.unwrap_or_default());
        input.ended = bytes.is_none();
    }

    /// Drops unread input and reopens it, so that the next read asks afresh.
    pub fn discard_input(&mut self) {
        self.io.input = Input::default();
    }

    /// Starts on a cell's stored input. What is unread of the host's input waits.
    pub fn switch_to_stored_input(&mut self) {
        self.switch_to_hosts_input();
        let set_aside = Some(Box::new(std::mem::take(&mut self.io.input)));
        self.io.input = Input { set_aside, ..Input::default() };
    }

    /// Drops what is unread of a stored input, if there is one.
    pub fn switch_to_hosts_input(&mut self) {
        if let Some(set_aside) = self.io.input.set_aside.take() {
            self.io.input = *set_aside;
        }
    }

    /// The time since 1970, for the instruction that asked.
    pub fn give_clock(&mut self, now: Duration) {
        self.io.clock = Some(now);
    }

    /// How long the program has asked to wait since the last call. A replay need not.
    pub fn take_sleep(&mut self) -> Duration {
        std::mem::take(&mut self.io.sleep)
    }

    /// What was printed since the last call, in order.
    pub fn take_output(&mut self) -> Vec<(Stream, Vec<u8>)> {
        std::mem::take(&mut self.io.output)
    }

    pub(crate) fn print(&mut self, stream: Stream, bytes: &[u8]) {
        self.charge_bytes(bytes.len() as u64);
        if self.io.add_output(stream, bytes) {
            self.deadline = 0;
        }
    }

    pub(crate) fn print_memory(&mut self, stream: Stream, address: u32, size: u32) {
        self.charge_bytes(size.into());
        if self.io.add_output(stream, self.memory.bytes(address, size).0) {
            self.deadline = 0;
        }
    }
}

impl Io {
    /// Gives whether it is time for the host to take the output.
    fn add_output(&mut self, stream: Stream, bytes: &[u8]) -> bool {
        let output = &mut self.output;
        match output.last_mut() {
            Some((last, waiting)) if *last == stream => waiting.extend(bytes),
            _ => output.push((stream, bytes.to_vec())),
        }
        output.len() > 64 || output.last().is_some_and(|(_, waiting)| waiting.len() > OUTPUT_BATCH)
    }
}
