//! The `stackbook` program: the only crate that does I/O, reads clocks or starts threads.

pub mod command_line;
pub mod messaging;

mod debugger;
mod files;
mod fonts;
mod install;
mod jupyter;
mod memory;
mod pictures;
mod run;
mod system;
