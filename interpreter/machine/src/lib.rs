//! The machine that both languages run on. It knows no syntax, does no I/O and reads no clock.
//!
//! A [`Machine`] runs a [`stackbook_ir::Program`] in byte memory that knows what is initialised
//! and where each pointer came from.

mod execute;
mod faults;
mod files;
mod jit;
mod memory;
mod mini;
mod native;
mod process;
mod stack;
mod state;

pub use faults::{Fault, Stop};
pub use files::{
    ALL_FILE_BYTES, Contents, Creation, FILE_BYTES, FileError, FileId, Files, HostFile, MOST_FILES,
    MOST_OPEN_FILES, OpenStream, Opening, Permissions, Status, StreamId, Target,
};
pub use jit::{Subject, Tally, Watch};
pub use memory::{Block, BlockKind, Loss, Marks, Memory, Reference, Segment};
pub use native::{Library, NativeCall, NativeFunction, Nature};
pub use process::{LeftOpen, PAGE_SIZE};
pub use stack::{Frame, Link};
pub use state::{Collection, Delta, Machine, Moment, Pause, Settings, Stream};
