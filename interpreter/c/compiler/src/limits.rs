//! How large a program may be. Each limit is far above real use, and bounds recursion in Rust.
//! A browser's stack is small, and cannot be made larger.

/// How deeply statements, brackets, declarators and prefix operators may nest.
pub const MAX_NESTING: usize = if cfg!(target_family = "wasm") { 200 } else { 2_000 };
/// How many infix and postfix operators one expression may hold.
pub const MAX_OPERATORS: usize = if cfg!(target_family = "wasm") { 500 } else { 10_000 };
/// How many pointers, arrays, parameters and nested structs one type may be built from.
pub const MAX_TYPE_PARTS: u32 = 1_000;
/// The size of the largest array or struct, in bytes.
pub const MAX_OBJECT_SIZE: u64 = 1 << 30;
/// How many `case` values a cell or file may have, counting up to 256 in a range.
pub const MAX_CASES: usize = 1_000_000;
/// The strictest alignment that `_Alignas` may ask for.
pub const MAX_ALIGNMENT: u32 = 4_096;
