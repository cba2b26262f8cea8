//! A notebook's life on the machine: cells are compiled, run, undone and replayed here.
//!
//! A cell always runs at full speed and records only what came from outside it. Every question
//! about how it ran is answered afterwards, by going back to its checkpoint and running it again.

mod budget;
mod debugging;
mod drafts;
mod evaluation;
mod failure;
mod grading;
mod history;
mod host;
mod languages;
mod leaks;
mod record;
mod replay;
mod retelling;
mod rules;
mod running;
mod session;
mod world;

pub use debugging::{Debuggee, Debugger, Resume, StopReason};
pub use drafts::Draft;
pub use failure::{Failure, Stage};
pub use grading::{Grader, Leak, LeakKind};
pub use history::Undone;
pub use host::{
    Bundle, DecodedSource, Host, Input, Limits, Medium, StoredInput, complete, end_slice, resume,
};
pub use replay::{
    Automatic, By, CallNode, CallTree, Provenance, StackMoment, TimedWrite, Timeline, Visit, Why,
    Write,
};
pub use retelling::RetoldCell;
pub use running::{Code, Finished, Presenter};
pub use session::Session;
