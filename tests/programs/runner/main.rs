//! Runs programs in both languages and checks what they do.

mod c_limits;
mod collectors;
mod expectations;
mod files;
mod gcc_frames;
mod generated;
mod generator;
mod harness;
mod limits;
mod messages;
mod mini_limits;
mod rerunning;
mod rules;
