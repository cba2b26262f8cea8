//! The sizes past which a program is refused with `LimitExceeded`.

/// How deeply brackets, operators and control forms may lie inside one another. The compiler
/// recurses this deep, and so needs the large stack that its host gives it. Chains of `;`,
/// `let … in`, `else if` and binary operators are flat, and may be of any length. A browser's
/// stack is small, and cannot be made larger.
pub const MAX_NESTING: usize = if cfg!(target_family = "wasm") { 200 } else { 2_500 };

/// How deeply procedures may be defined inside one another. A captured variable is handed down
/// through every level, so this bounds the work that one use of a name can cause.
pub const MAX_PROCEDURE_NESTING: usize = 200;
