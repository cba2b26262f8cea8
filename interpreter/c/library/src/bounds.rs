//! Checks of the arguments that tell a function how large an array is.

use stackbook_ir::Value;
use stackbook_machine::{NativeCall, NativeFunction, Stop};
use stackbook_source::{Diagnostic, ErrorKind, counted};

use crate::{NOTHING, function, size};

pub const NATIVES: &[NativeFunction] = &[function("__require_fit", |call| {
    require_fit(call, size(call, 1), size(call, 2))?;
    call.require_readable(call.value(0), size(call, 2))?;
    check_stated_size(call, call.value(0), size(call, 1));
    NOTHING
})];

/// Warns if an array is smaller than the call says. Other data would have overrun it.
#[inline]
pub fn check_stated_size(call: &mut NativeCall, array: Value, stated: u64) {
    let room = call.rest_of_object(array).0.len() as u64;
    if (1..stated).contains(&room) {
        let message = format!(
            "{} is told that it has room for {}, but there is room for only {room}.",
            call.subject(),
            counted(stated, "byte"),
        );
        let help =
            "Longer data would overrun it. Pass the array's own size, such as `sizeof name`.";
        call.warn(Diagnostic::new(ErrorKind::OutOfBounds, message).help(help));
    }
}

/// The check with which Microsoft's `_s` functions end a program.
pub fn require_fit(call: &NativeCall, stated: u64, needed: u64) -> Result<(), Stop> {
    if needed <= stated {
        return Ok(());
    }
    let message = format!(
        "{} needs room for {}, but its size argument is {stated}.",
        call.subject(),
        counted(needed, "byte"),
    );
    let help = "Visual Studio stops the program here too. The size is that of the whole \
        destination, with a string's terminator. For a pointer, `sizeof` does not give it.";
    Err(Diagnostic::new(ErrorKind::OutOfBounds, message).help(help).into())
}
