//! C's three floating types. The compiler, the library and the pictures all get their `long double`
//! from here, so a constant is folded, computed and shown in the same way.

mod digits;
pub mod functions;
mod long_double;
mod parsing;
mod quad;

use std::num::FpCategory;
use std::ops::Neg;

pub use long_double::LongDouble;
pub use quad::Quad;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precision {
    Float,
    Double,
    LongDouble,
}

/// A value of any floating type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Real {
    Float(f32),
    Double(f64),
    LongDouble(LongDouble),
}

impl Real {
    /// The nearest value to an integer.
    pub fn from_integer(value: i128, precision: Precision) -> Real {
        match precision {
            Precision::Float => Real::Float(value as f32),
            Precision::Double => Real::Double(value as f64),
            Precision::LongDouble => Real::LongDouble(value.into()),
        }
    }

    pub fn precision(self) -> Precision {
        match self {
            Real::Float(_) => Precision::Float,
            Real::Double(_) => Precision::Double,
            Real::LongDouble(_) => Precision::LongDouble,
        }
    }

    /// The nearest value of another type.
    #[must_use]
    pub fn to(self, precision: Precision) -> Real {
        match (self, precision) {
            (Real::LongDouble(value), Precision::Float) => Real::Float(value.to_f32()),
            (_, Precision::Float) => Real::Float(self.to_f64() as f32),
            (_, Precision::Double) => Real::Double(self.to_f64()),
            (_, Precision::LongDouble) => Real::LongDouble(self.to_long_double()),
        }
    }

    #[inline]
    pub fn to_f64(self) -> f64 {
        match self {
            Real::Float(value) => value.into(),
            Real::Double(value) => value,
            Real::LongDouble(value) => value.to_f64(),
        }
    }

    pub fn to_long_double(self) -> LongDouble {
        if let Real::LongDouble(value) = self { value } else { self.to_f64().into() }
    }

    #[inline]
    pub fn classify(self) -> FpCategory {
        match self {
            Real::Float(value) => value.classify(),
            Real::Double(value) => value.classify(),
            Real::LongDouble(value) => value.classify(),
        }
    }

    #[inline]
    pub fn is_finite(self) -> bool {
        !matches!(self.classify(), FpCategory::Nan | FpCategory::Infinite)
    }

    pub fn is_sign_negative(self) -> bool {
        self.to_f64().is_sign_negative()
    }
}

impl Neg for Real {
    type Output = Real;

    fn neg(self) -> Real {
        match self {
            Real::Float(value) => Real::Float(-value),
            Real::Double(value) => Real::Double(-value),
            Real::LongDouble(value) => Real::LongDouble(-value),
        }
    }
}
