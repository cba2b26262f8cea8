//! The x87's 80-bit numbers, and the operations on them that round at most once.

use std::cmp::Ordering;
use std::num::FpCategory;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use rustc_apfloat::ieee::{Double, Single, X87DoubleExtended as X87};
use rustc_apfloat::{Category, Float, FloatConvert, Round, Status};

/// The two fields in the order that memory has them.
#[derive(Clone, Copy, Default)]
pub struct LongDouble {
    /// With its leading 1 spelled out.
    pub significand: u64,
    pub sign_and_exponent: u16,
}

const SIGN: u16 = 1 << 15;
const BIAS: i32 = 16383;

impl LongDouble {
    pub fn to_f64(self) -> f64 {
        f64::from_bits(self.converted::<Double>().to_bits() as u64)
    }

    pub fn to_f32(self) -> f32 {
        f32::from_bits(self.converted::<Single>().to_bits() as u32)
    }

    /// Without its fraction, if that fits an integer of `width` bits. An unsigned one wraps.
    pub fn to_integer(self, width: u32, signed: bool) -> Option<i128> {
        let whole = self.trunc().soft();
        let result = match signed {
            // The library takes the magnitude first, which the most negative integer lacks.
            true if width == 128 && self == i128::MIN.into() => return Some(i128::MIN),
            true => whole.to_i128(width as usize),
            false if whole.is_zero() => return Some(0),
            false => whole.to_u128(width as usize).map(|value| value as i128),
        };
        (!result.status.contains(Status::INVALID_OP)).then_some(result.value)
    }

    /// The power of two that the significand, as an integer, is multiplied by.
    pub fn exponent(self) -> i32 {
        i32::from(self.sign_and_exponent & !SIGN).max(1) - BIAS - 63
    }

    pub fn classify(self) -> FpCategory {
        match self.soft().category() {
            Category::NaN => FpCategory::Nan,
            Category::Infinity => FpCategory::Infinite,
            Category::Zero => FpCategory::Zero,
            Category::Normal if self.soft().is_denormal() => FpCategory::Subnormal,
            Category::Normal => FpCategory::Normal,
        }
    }

    pub fn is_nan(self) -> bool {
        self.soft().is_nan()
    }

    pub fn is_sign_negative(self) -> bool {
        self.sign_and_exponent & SIGN != 0
    }

    pub fn abs(self) -> Self {
        LongDouble { sign_and_exponent: self.sign_and_exponent & !SIGN, ..self }
    }

    pub fn copysign(self, sign: Self) -> Self {
        if sign.is_sign_negative() { -self.abs() } else { self.abs() }
    }

    pub fn floor(self) -> Self {
        self.whole(Round::TowardNegative)
    }

    pub fn ceil(self) -> Self {
        self.whole(Round::TowardPositive)
    }

    pub fn trunc(self) -> Self {
        self.whole(Round::TowardZero)
    }

    pub fn round(self) -> Self {
        self.whole(Round::NearestTiesToAway)
    }

    pub fn round_ties_even(self) -> Self {
        self.whole(Round::NearestTiesToEven)
    }

    pub fn min(self, other: Self) -> Self {
        Self::from_soft(self.soft().min(other.soft()))
    }

    pub fn max(self, other: Self) -> Self {
        Self::from_soft(self.soft().max(other.soft()))
    }

    pub fn remainder(self, other: Self) -> Self {
        self.combined(other, self.soft().ieee_rem(other.soft()).value)
    }

    pub fn mul_add(self, factor: Self, addend: Self) -> Self {
        Self::from_soft(self.soft().mul_add(factor.soft(), addend.soft()).value)
    }

    pub fn next_after(self, goal: Self) -> Self {
        match self.partial_cmp(&goal) {
            Some(Ordering::Less) => Self::from_soft(self.soft().next_up().value),
            Some(Ordering::Greater) => Self::from_soft(self.soft().next_down().value),
            Some(Ordering::Equal) => goal,
            None => self + goal,
        }
    }

    /// Times a power of two.
    pub fn scaled(self, power: i32) -> Self {
        Self::from_soft(self.soft().scalbn(power.clamp(-4 * BIAS, 4 * BIAS)))
    }

    /// A fraction from 0.5 to 1 and a power of two, as `frexp` gives them.
    pub fn split(self) -> (Self, i32) {
        if !self.soft().is_finite_non_zero() {
            return (self, 0);
        }
        let power = self.soft().ilogb() + 1;
        (self.scaled(-power), power)
    }

    pub fn sqrt(self) -> Self {
        if self.is_sign_negative() || !self.soft().is_finite_non_zero() {
            return if self < Self::default() { -f64::NAN } else { self.to_f64().sqrt() }.into();
        }
        let (fraction, power) = self.split();
        let odd = power.rem_euclid(2);
        let square = u128::from(fraction.significand) << (64 - odd);
        let root = square.isqrt();
        let nearest = root + u128::from(square - root * root > root);
        Self::from(nearest).scaled((power + odd) / 2 - 64)
    }

    fn whole(self, round: Round) -> Self {
        Self::from_soft(self.soft().round_to_integral(round).value)
    }

    /// The processor's own NaN, for an operation that has no answer, has a minus sign.
    fn combined(self, other: Self, result: X87) -> Self {
        let is_new_nan = result.is_nan() && !self.is_nan() && !other.is_nan();
        Self::from_soft(if is_new_nan { -X87::NAN } else { result })
    }

    pub(crate) fn converted<T: Float>(self) -> T
    where
        X87: FloatConvert<T>,
    {
        self.soft().convert(&mut false).value
    }

    pub(crate) fn nearest(value: impl FloatConvert<X87>) -> Self {
        Self::from_soft(value.convert(&mut false).value)
    }

    fn soft(self) -> X87 {
        X87::from_bits(u128::from(self.sign_and_exponent) << 64 | u128::from(self.significand))
    }

    pub(crate) fn from_soft(value: X87) -> Self {
        let bits = value.to_bits();
        LongDouble { significand: bits as u64, sign_and_exponent: (bits >> 64) as u16 }
    }
}

impl From<f64> for LongDouble {
    fn from(value: f64) -> Self {
        Self::nearest(Double::from_bits(value.to_bits().into()))
    }
}

impl From<i128> for LongDouble {
    fn from(value: i128) -> Self {
        let size = Self::from(value.unsigned_abs());
        if value < 0 { -size } else { size }
    }
}

impl From<u128> for LongDouble {
    fn from(value: u128) -> Self {
        Self::from_soft(X87::from_u128(value).value)
    }
}

impl PartialEq for LongDouble {
    fn eq(&self, other: &Self) -> bool {
        self.soft() == other.soft()
    }
}

impl PartialOrd for LongDouble {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.soft().partial_cmp(&other.soft())
    }
}

impl Neg for LongDouble {
    type Output = Self;

    fn neg(self) -> Self {
        LongDouble { sign_and_exponent: self.sign_and_exponent ^ SIGN, ..self }
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl $name for LongDouble {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.combined(other, self.soft().$method(other.soft()).value)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div, Rem rem);
