//! The session's own promises, whatever the language: cells, history, replay and debugging.

mod cells;
mod debugging;
mod history;
mod pictures;
mod properties;
mod questions;
mod support;
mod traces;
