//! What snapshots hold and how values read, for real programs in both languages.

mod bench;
mod changes;
mod frames;
mod heap;
mod scale;
mod types;
