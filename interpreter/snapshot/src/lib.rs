//! Memory at one moment, as plain data: all that a picture knows about the machine.
//!
//! Whoever fills a snapshot formats its values and folds what is large (see [`caps`]). Whoever
//! draws it decides positions and colours, and escapes text: every string here is raw user text.

pub mod caps;
mod memory;
mod report;
mod slot;
mod stepper;
mod style;

pub use memory::{
    Address, Block, BlockState, Collection, Decimal, Frame, Function, Ghost, Growth, Layout,
    Snapshot, Space, StackEntry,
};
pub use report::{Call, Excerpt, Report, Severity};
pub use slot::{Aim, Content, Indirect, Owner, Pointer, Role, Shape, Slot};
pub use stepper::{Highlight, Step, Stepper};
pub use style::{Limits, Style, View};
