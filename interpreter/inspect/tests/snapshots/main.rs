//! What snapshots hold and how values read, for real programs in both languages.

mod changes;
mod frames;
mod harness;
mod heap;
mod scale;
mod types;
