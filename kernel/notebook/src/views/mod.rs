//! The commands that only look at the machine.

mod assembly;
mod bytes;
mod code;
mod collection;
mod environment;
mod files;
mod heap;
mod instructions;
mod storage;

pub use bytes::bytes;
pub use code::code;
pub use collection::collection;
pub use environment::environment;
pub use files::{file, files};
pub use heap::heap;
use stackbook_inspect::Inspector;
use stackbook_ir::FunctionId;
use stackbook_source::{Diagnostic, ErrorKind, nearest_name};
pub use storage::storage;

/// The names that a sentence lists before it only counts the rest.
const LISTED: usize = 6;

/// The newest function of this name in each language that has one.
fn functions_named(look: Inspector<'_>, name: &str) -> Result<Vec<FunctionId>, Diagnostic> {
    let found = look.functions_named(name);
    if !found.is_empty() {
        return Ok(found);
    }
    let message = format!("You have defined no function called `{name}`.");
    let error = Diagnostic::new(ErrorKind::NameError, message);
    let functions = look.functions();
    Err(match nearest_name(name, functions.iter().map(|&id| look.function_name(id))) {
        Some(nearest) => error.help(format!("Did you mean `{nearest}`?")),
        None => error,
    })
}

/// `FP`, `FP - 8`: a register and a number of bytes from it.
fn displaced(register: &str, offset: i32) -> String {
    match offset {
        0 => register.into(),
        ..0 => format!("{register} - {}", offset.unsigned_abs()),
        _ => format!("{register} + {offset}"),
    }
}

/// The first few of `total` names.
fn listed(names: impl IntoIterator<Item = String>, total: usize) -> String {
    stackbook_source::listed(names.into_iter().take(LISTED), total)
}
