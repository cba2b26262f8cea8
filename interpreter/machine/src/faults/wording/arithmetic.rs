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
        }
    }
}

impl fmt::Display for Calculation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.a, self.op.symbol(), self.b)
    }
}
