//! Running a cell under a debugger. This module knows no protocol: a [`Debugger`] does.

mod breakpoints;
mod debuggee;
mod stepping;

use std::task::Poll;

use stackbook_source::{Diagnostic, Source};

pub use debuggee::Debuggee;
pub(crate) use stepping::run_debugged;

pub trait Debugger {
    /// The lines of a cell or file that have a breakpoint, counting from 1.
    fn breakpoints(&mut self, source: &Source) -> Vec<u32>;

    /// A number that changes whenever the breakpoints do.
    fn breakpoints_revision(&mut self) -> u64;

    fn stops_on_faults(&mut self) -> bool;

    /// Whether the user has asked to pause since the last call.
    fn take_pause_request(&mut self) -> bool;

    /// The cell stays where it is for as long as this gives `Pending`.
    fn stopped(&mut self, reason: StopReason, debuggee: &Debuggee) -> Poll<Resume>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StopReason<'a> {
    Breakpoint,
    Step,
    Pause,
    /// Going backwards can go no further.
    Start,
    /// Going forwards from here ends the cell.
    Fault(&'a Diagnostic),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resume {
    Continue,
    StepIn,
    StepOver,
    StepOut,
    /// To the line that ran before this one in the same call, or else to the line that called it.
    StepBack,
    /// To the last breakpoint that was passed, or else to the start.
    ReverseContinue,
}
