//! The `stackbook` program: the only crate that does I/O, reads clocks or starts threads.

pub mod command_line;
pub mod jupyter;

mod bounded_output;
mod debugger;
mod files;
mod fonts;
mod host;
mod install;
mod run;
