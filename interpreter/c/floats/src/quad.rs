//! Numbers with 113 binary digits, in which [`crate::functions`] can afford to round many times.

use std::ops::{Add, Div, Mul, Neg, Sub};

use rustc_apfloat::{Float, FloatConvert, Round, ieee};

use crate::LongDouble;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Quad(pub(crate) ieee::Quad);

impl Quad {
    pub(crate) fn from_bits(bits: u128) -> Quad {
        Quad(ieee::Quad::from_bits(bits))
    }

    pub(crate) fn to_f64(self) -> f64 {
        LongDouble::from(self).to_f64()
    }

    /// Neither zero, nor infinite, nor NaN.
    pub(crate) fn is_ordinary(self) -> bool {
        self.0.is_finite_non_zero()
    }

    pub(crate) fn abs(self) -> Quad {
        Quad(self.0.abs())
    }

    pub(crate) fn with_sign_of(self, other: Quad) -> Quad {
        Quad(self.0.copy_sign(other.0))
    }

    pub(crate) fn round(self) -> Quad {
        Quad(self.0.round_to_integral(Round::NearestTiesToEven).value)
    }

    /// Of a whole number. One too large to have a lowest bit gives 0.
    pub(crate) fn to_integer(self) -> i128 {
        if self.0.ilogb() < 120 { self.0.to_i128(128).value } else { 0 }
    }

    pub(crate) fn scaled(self, power: i32) -> Quad {
        Quad(self.0.scalbn(power))
    }

    pub(crate) fn sqrt(self) -> Quad {
        let near = Quad::from(LongDouble::from(self).sqrt());
        if near.is_ordinary() { (near + self / near).scaled(-1) } else { near }
    }
}

impl From<f64> for Quad {
    fn from(value: f64) -> Quad {
        Quad(ieee::Double::from_bits(value.to_bits().into()).convert(&mut false).value)
    }
}

impl From<LongDouble> for Quad {
    fn from(value: LongDouble) -> Quad {
        Quad(value.converted())
    }
}

impl From<Quad> for LongDouble {
    fn from(value: Quad) -> LongDouble {
        LongDouble::nearest(value.0)
    }
}

impl PartialEq<f64> for Quad {
    fn eq(&self, other: &f64) -> bool {
        *self == Quad::from(*other)
    }
}

impl PartialOrd<f64> for Quad {
    fn partial_cmp(&self, other: &f64) -> Option<std::cmp::Ordering> {
        self.partial_cmp(&Quad::from(*other))
    }
}

impl Neg for Quad {
    type Output = Quad;

    fn neg(self) -> Quad {
        Quad(-self.0)
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl<T: Into<Quad>> $name<T> for Quad {
            type Output = Quad;

            fn $method(self, other: T) -> Quad {
                Quad(self.0.$method(other.into().0).value)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);
