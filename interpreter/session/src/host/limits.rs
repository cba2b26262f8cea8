//! The sizes that a host chooses. The defaults suit a kernel on a server.

use stackbook_machine::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most that everything takes together: the program, the checks on it, history, replays
    /// and the compiler.
    pub memory_bytes: usize,
    /// What the stack and the heap may grow to, until `%limits` says otherwise.
    pub stack_bytes: u32,
    pub heap_bytes: u32,
    /// The largest cell or source file.
    pub source_bytes: usize,
    /// All the cells and files that have run, which are kept for reports to quote.
    pub all_source_bytes: usize,
    /// The most that checkpoints take. The newest cell's may be larger, until the next cell runs.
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
        Limits::for_memory(1536 << 20)
    }
}

impl Limits {
    /// Less than this leaves a program next to nothing.
    pub const SMALLEST_MEMORY: usize = 128 << 20;

    /// The usual limits, with those made smaller that would take too much of this budget.
    pub fn for_memory(memory_bytes: usize) -> Limits {
        let Settings { stack_limit, heap_limit, .. } = Settings::default();
        let share = |parts: usize, most: usize| most.min((memory_bytes / parts) >> 20 << 20);
        Limits {
            memory_bytes,
            stack_bytes: share(48, stack_limit as usize) as u32,
            heap_bytes: heap_limit,
            source_bytes: share(96, 8 << 20),
            all_source_bytes: share(12, 128 << 20),
            history_bytes: share(6, 256 << 20),
            history_cells: 1000,
            log_bytes: share(24, 64 << 20),
            head_bytes: 1 << 20,
            tail_bytes: 32 << 10,
            head_pictures: 100,
        }
    }

    /// The most that the stack's limit can be set to. All of it is set aside in the budget.
    pub fn largest_stack(&self) -> u32 {
        ((self.memory_bytes / 12) >> 20 << 20).min(Settings::LARGEST_STACK as usize) as u32
    }

    /// What a new machine starts with.
    pub fn settings(&self) -> Settings {
        let (stack_limit, heap_limit) = (self.stack_bytes, self.heap_bytes);
        Settings { stack_limit, heap_limit, ..Settings::default() }
    }
}
