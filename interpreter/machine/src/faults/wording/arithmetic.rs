//! Statically typed arithmetic that has no defined result.

use std::fmt;

use stackbook_source::Diagnostic;
use stackbook_source::ErrorKind::*;

use super::Wording;
use crate::faults::{ArithmeticFault, Calculation};

impl Wording<'_> {
    pub(super) fn arithmetic(&self, fault: ArithmeticFault) -> Diagnostic {
        match fault {
            ArithmeticFault::DivideByZero => self.say(DivideByZero, "This divides by zero."),
            ArithmeticFault::Traps { calculation } => {
                let width = calculation.width;
                let message =
                    format!("{calculation} does not fit in a signed {width}-bit integer.");
                self.say(Overflow, message)
            }
            ArithmeticFault::Wraps { calculation, wrapped } => {
                let width = calculation.width;
                let message = format!(
                    "{calculation} does not fit in a signed {width}-bit integer, so it wraps to {wrapped}."
                );
                let help = "Signed overflow is undefined in C. Use a wider or an unsigned type.";
                self.say(Overflow, message).help(help)
            }
            ArithmeticFault::RemainderOverflows { calculation } => {
                let width = calculation.width;
                let message = format!(
                    "{calculation} is undefined, because the quotient does not fit in a signed {width}-bit integer."
                );
                self.say(Overflow, message).help("It gives 0 here, but a real program would crash.")
            }
            ArithmeticFault::BadShift { count, width } => {
                let (message, most) =
                    (format!("This shifts a {width}-bit integer by {count}."), width - 1);
                let help = format!("Only a shift by 0 to {most} is defined in C.");
                let diagnostic = self.say(Overflow, message).help(help);
                if width < 64 && (0..64).contains(&count) {
                    return diagnostic
                        .help("For more bits, shift a wider type, as in `1ULL << n`.");
                }
                diagnostic
            }
            ArithmeticFault::Misfit { real, is_signed, width } => {
                let message = match is_signed {
                    true => format!("{real:?} does not fit in a signed {width}-bit integer."),
                    false => format!("{real:?} does not fit in an unsigned {width}-bit integer."),
                };
                let help = "Such a conversion is undefined in C. Check the range first.";
                self.say(Overflow, message).help(help)
            }
            ArithmeticFault::NotBoolean(value) => {
                let message = format!("This `bool` holds {value}, which is neither 0 nor 1.");
                let help = "Its byte was written as another type, as by `memset` or `scanf`. A real program may take it as both true and false.";
                self.say(TypeError, message).help(help)
            }
            ArithmeticFault::Unrelated(objects) => {
                let [a, b] = objects.map(|object| self.name(&object.block, None));
                let message = format!("This subtracts a pointer into {b} from a pointer into {a}.");
                let help = "Only pointers into one object have a defined distance. To compare addresses, cast both to `uintptr_t`.";
                self.say(OutOfBounds, message).help(help)
            }
        }
    }
}

impl fmt::Display for Calculation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.a, self.op.symbol(), self.b)
    }
}
