//! The arguments that follow a format.

use stackbook_floats::{LongDouble, Real};
use stackbook_ir::{Scalar, Value};
use stackbook_machine::{NativeCall, Stop};
use stackbook_source::{Diagnostic, ErrorKind};

use stackbook_c_headers::format::quoted;

use crate::wide::{charge_for_exponent, real};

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
    pub fn after<const LISTED: bool>(call: &mut NativeCall, format: usize) -> Result<Extras, Stop> {
        match LISTED {
            true => call.load(call.value(format + 1), Scalar::Pointer).map(Extras::Listed),
            false => Ok(Extras::Passed(format + 1)),
        }
    }

    /// As in glibc, a `va_list` is left past the arguments that were taken from it.
    pub fn use_up(self, call: &mut NativeCall, format: usize) -> Result<(), Stop> {
        let Extras::Listed(next) = self else { return Ok(()) };
        call.store(call.value(format + 1), Scalar::Pointer, next)
    }

    /// Past this many slots. A `long double` takes two.
    pub fn skipping(self, slots: usize) -> Extras {
        match self {
            Extras::Passed(index) => Extras::Passed(index.saturating_add(slots)),
            Extras::Listed(slot) => Extras::Listed(slot.offset(slots as i64 * SLOT_SIZE)),
        }
    }

    /// Whether the call passed no more arguments. A `va_list` cannot tell.
    pub fn is_used_up(self, call: &NativeCall) -> bool {
        matches!(self, Extras::Passed(index) if index >= call.arguments.len())
    }

    /// The argument for a floating conversion, which is a `long double` if `is_long`.
    pub fn next_real(
        &mut self,
        call: &mut NativeCall,
        is_long: bool,
        conversion: &[u8],
    ) -> Result<Real, Stop> {
        let value = match *self {
            Extras::Listed(_) if is_long => Real::LongDouble(LongDouble {
                significand: self.next(call, Scalar::U64, conversion)?.bits,
                sign_and_exponent: self.next(call, Scalar::U16, conversion)?.bits as u16,
            }),
            Extras::Listed(_) => {
                Real::Double(f64::from_bits(self.next(call, Scalar::F64, conversion)?.bits))
            }
            Extras::Passed(index) => {
                let given = if index < call.arguments.len() {
                    "a value that is not a `double`"
                } else {
                    "nothing"
                };
                let value = real(call, index).ok_or_else(|| mismatch(conversion, given))?;
                *self =
                    Extras::Passed(index + 1 + usize::from(matches!(value, Real::LongDouble(_))));
                value
            }
        };
        if let Real::LongDouble(value) = value {
            charge_for_exponent(call, value);
        }
        Ok(value)
    }

    /// The argument for any other conversion. Integers and pointers of any size stand in for each
    /// other, as they do in practice. A floating value travels apart from them, so it never does.
    pub fn next(
        &mut self,
        call: &mut NativeCall,
        wanted: Scalar,
        conversion: &[u8],
    ) -> Result<Value, Stop> {
        match *self {
            Extras::Listed(slot) => {
                *self = Extras::Listed(slot.offset(SLOT_SIZE));
                call.load(slot, wanted)
            }
            Extras::Passed(index) => {
                *self = Extras::Passed(index + 1);
                let &(_, value) =
                    call.arguments.get(index).ok_or_else(|| mismatch(conversion, "nothing"))?;
                match real(call, index) {
                    None => Ok(Value { bits: call.int(index) as u64, ..value }),
                    Some(_) => Err(mismatch(conversion, "a `double`")),
                }
            }
        }
    }
}

fn mismatch(conversion: &[u8], given: &str) -> Stop {
    let message = format!("The format's {} is given {given}.", quoted(conversion));
    Diagnostic::new(ErrorKind::TypeError, message).into()
}
