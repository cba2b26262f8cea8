//! The arguments that follow a format.

use stackbook_ir::{Scalar, Value};
use stackbook_machine::{NativeCall, Stop};
use stackbook_source::{Diagnostic, ErrorKind};

use stackbook_c_headers::format::quoted;

/// The bytes that each argument takes in a `va_list`.
const SLOT_SIZE: i64 = 8;

/// Where the next argument of a format is.
#[derive(Clone, Copy)]
pub enum Extras {
    /// At this index of the call itself.
    Passed(usize),
    /// Where this `va_list` points.
    Listed(Value),
}

impl Extras {
    /// The extras of a call whose format is at `format`. `LISTED` is for the `v` functions.
    pub fn after<const LISTED: bool>(call: &NativeCall, format: usize) -> Extras {
        if LISTED { Extras::Listed(call.value(format + 1)) } else { Extras::Passed(format + 1) }
    }

    /// Whether the call passed no more arguments. A `va_list` cannot tell.
    pub fn is_used_up(self, call: &NativeCall) -> bool {
        matches!(self, Extras::Passed(index) if index >= call.arguments.len())
    }

    /// The argument for a conversion. Integers and pointers of any size stand in for each other,
    /// as they do in practice. A floating value travels apart from them, so it never does.
    pub fn next(
        &mut self,
        call: &mut NativeCall,
        wanted: Scalar,
        conversion: &[u8],
    ) -> Result<Value, Stop> {
        let mismatch = |what| {
            let message = format!("The format's {} is given {what}.", quoted(conversion));
            Stop::from(Diagnostic::new(ErrorKind::TypeError, message))
        };
        match *self {
            Extras::Listed(slot) => {
                *self = Extras::Listed(slot.offset(SLOT_SIZE));
                call.load(slot, wanted)
            }
            Extras::Passed(index) => {
                *self = Extras::Passed(index + 1);
                let &(given, value) =
                    call.arguments.get(index).ok_or_else(|| mismatch("nothing"))?;
                match (wanted.is_float(), given.is_float()) {
                    (true, true) => Ok(Value::f64(call.float(index))),
                    (false, false) => Ok(Value { bits: call.int(index) as u64, ..value }),
                    (true, false) => Err(mismatch("a value that is not a `double`")),
                    (false, true) => Err(mismatch("a `double`")),
                }
            }
        }
    }
}
