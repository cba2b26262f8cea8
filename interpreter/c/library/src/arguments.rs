//! The arguments for a `...`, as a format or `va_arg` takes them.

use stackbook_floats::{LongDouble, Real};
use stackbook_ir::{Scalar, Shape, Type, Value};
use stackbook_machine::{NativeCall, NativeFunction, Stop};
use stackbook_source::{Diagnostic, ErrorKind};

use stackbook_c_headers::format::quoted;

use crate::wide::{charge_for_exponent, real};
use crate::{Outcome, reader};

pub const NATIVES: &[NativeFunction] = &[reader("__checked_argument", checked_argument)];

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
            Extras::Listed(slot) => {
                let is_other =
                    |it: &&Type| !is_real(it) || is_long != (it.shape == Shape::LongDouble);
                if let Some(given) = call.extra_argument_at(slot).filter(is_other) {
                    return Err(mismatch(conversion, &format!("a value of type `{}`", given.name)));
                }
                *self = self.skipping(1 + usize::from(is_long));
                let bits = call.load(slot, Scalar::U64)?.bits;
                match is_long {
                    true => Real::LongDouble(LongDouble {
                        significand: bits,
                        sign_and_exponent: call.load(slot.offset(SLOT_SIZE), Scalar::U16)?.bits
                            as u16,
                    }),
                    false => Real::Double(f64::from_bits(bits)),
                }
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
                match call.extra_argument_at(slot) {
                    Some(given) if is_real(given) => Err(mismatch(conversion, "a `double`")),
                    Some(&Type { shape: Shape::Number(given), size: 4, .. }) => {
                        let value = call.load(slot, given)?;
                        Ok(Value { bits: given.extend(value.bits) as u64, ..value })
                    }
                    _ => call.load(slot, wanted),
                }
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

fn is_real(ty: &Type) -> bool {
    matches!(ty.shape, Shape::LongDouble | Shape::Number(Scalar::F32 | Scalar::F64))
}

/// As with a format, an integer may be taken for a pointer or a narrower integer.
fn checked_argument(call: &mut NativeCall) -> Outcome {
    let (wants_real, size) = (call.int(1) != 0, call.int(2) as u32);
    let is_other =
        |it: &&Type| is_real(it) != wants_real || it.size < size || (wants_real && it.size != size);
    let Some(given) = call.extra_argument_at(call.value(0)).filter(is_other) else {
        return Ok(call.value(0));
    };
    let message =
        format!("`va_arg` asks for another type than the `{}` that was passed.", given.name);
    let help = "Nothing converts the arguments for `...`, so the caller must: write `2.0` for a \
        `double`, `2L` for a `long` and `NULL` for a null pointer.";
    Err(Diagnostic::new(ErrorKind::TypeError, message).help(help).into())
}

fn mismatch(conversion: &[u8], given: &str) -> Stop {
    let message = format!("The format's {} is given {given}.", quoted(conversion));
    Diagnostic::new(ErrorKind::TypeError, message).into()
}
