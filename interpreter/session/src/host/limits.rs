//! The sizes that a host chooses. The defaults suit a kernel on a server.

use stackbook_machine::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// What the stack and the heap may grow to, until `%limits` says otherwise.
    pub stack_bytes: u32,
    pub heap_bytes: u32,
    /// The largest cell or source file.
    pub source_bytes: usize,
    /// The most that checkpoints take. The newest cell's is kept even if it alone is larger.
    pub history_bytes: usize,
    /// The most cells that checkpoints are kept for.
    pub history_cells: u64,
    /// The most that one run's log holds. A program may read a pipe for ever.
    pub log_bytes: usize,
    /// How much of the start, and of the end, of what a cell prints is shown. The start is counted
    /// as Jupyter's server counts it, after JSON's escapes.
    pub head_bytes: usize,
    pub tail_bytes: usize,
    /// How many of a cell's first pictures are shown.
    pub head_pictures: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        let Settings { stack_limit, heap_limit, .. } = Settings::default();
        Limits {
            stack_bytes: stack_limit,
            heap_bytes: heap_limit,
            source_bytes: 8 << 20,
            history_bytes: 256 << 20,
            history_cells: 1000,
            log_bytes: 64 << 20,
            head_bytes: 1 << 20,
            tail_bytes: 32 << 10,
            head_pictures: 100,
        }
    }
}

impl Limits {
    /// What a new machine starts with.
    pub fn settings(&self) -> Settings {
        let (stack_limit, heap_limit) = (self.stack_bytes, self.heap_bytes);
        Settings { stack_limit, heap_limit, ..Settings::default() }
    }
}
