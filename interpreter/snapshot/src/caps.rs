//! How much a snapshot may hold, so that its picture stays under 100 KB and about two screens.

/// Leaf slots in the whole snapshot. Fill statics and frames first, then the heap.
pub const SLOTS: usize = 160;
/// Call frames: enough for a recursion on 10, with its base case and `main`.
pub const FRAMES: usize = 12;
/// What is left of a deeper stack: its [`OUTER_FRAMES`] oldest, and the rest from the newest.
pub const KEPT_FRAMES: usize = 7;
pub const OUTER_FRAMES: usize = 3;
/// Heap blocks. Keep those that changed, then the rest breadth first from the roots, then garbage.
pub const BLOCKS: usize = 32;
/// A heap of more blocks than this is not drawn again after a cell that left it as it was.
pub const REDRAWN_HEAP: u32 = 1000;
/// Variables of one frame or of static data, and fields of one record.
pub const VARIABLES: usize = 24;
/// Elements of one array. A longer one keeps those that matter, and folds runs of equal ones.
pub const ELEMENTS: usize = 12;
/// Characters of a `char` array, which are drawn narrower than other elements.
pub const CHARACTERS: usize = 24;
/// Rows of a 2-D array.
pub const ROWS: usize = 8;
/// Levels of nesting inside one variable or block.
pub const DEPTH: usize = 4;
/// Ghosts, string literals, functions and link-stack entries, each.
pub const EXTRAS: usize = 12;
/// Characters in the text of one value.
pub const VALUE_CHARACTERS: usize = 40;
/// Steps in one stepper.
pub const STEPS: usize = 200;
/// Lines of a report's call stack, after runs of one call are merged.
pub const CALLS: usize = 12;
