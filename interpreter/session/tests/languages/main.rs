//! Runs programs in both languages and checks what they do.

mod bench;
mod c_limits;
mod expectations;
mod files;
mod generated;
mod generator;
mod mini_limits;
