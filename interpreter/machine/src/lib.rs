//! The machine that both languages run on. It knows no syntax, does no I/O and reads no clock.
//!
//! A front end writes functions with a [`Builder`] into a [`Program`]. A [`Machine`] runs them in
//! byte memory that knows what is initialised and where each pointer came from.

mod backend;
mod code;
mod execute;
mod fast;
mod memory;
mod native;
mod stack;
mod state;
mod value;

pub use code::layout::{Growth, HeaderSlot, Layout};
pub use code::{builder::Builder, frontend::*, function::*, ir::*, program::*, types::*};
pub use execute::{Fault, Stop};
pub use fast::Counter;
pub use memory::{Block, BlockKind, Marks, Memory, Reference, Segment};
pub use native::{Native, NativeCall};
pub use stack::{Frame, Link};
pub use state::{Collection, Delta, Machine, Moment, Pause, Settings, Stream};
pub use value::{BlockId, Scalar, Tag, Value};
