//! A small typed IR with explicit guards, and two back ends for it. It knows nothing of the machine.
//!
//! A [`Builder`] optimises as it is written to. Along each path it remembers what has been computed,
//! what memory holds and what each guard has proved, and it emits nothing that it knows already.
//! That merges guards; writing a loop's first turn before the loop hoists them.

mod builder;
mod flow;
mod folding;
mod function;
mod memory;
#[cfg(not(target_family = "wasm"))]
pub mod native;
mod pruning;
#[cfg(target_family = "wasm")]
pub mod wasm;

pub use builder::{Builder, Mark};
pub use flow::{Assumptions, Path};
pub use function::{Binary, EdgeId, Function, Label, Type, Unary, Val};
pub use memory::{Cell, Location};
