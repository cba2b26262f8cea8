//! `math.h`. A function's result has the type of its first argument. One of `float`s computes in
//! `double`.

use std::num::FpCategory;

use stackbook_floats::{LongDouble, Precision, Quad, Real, functions as long};
use stackbook_ir::{Scalar, Value};
use stackbook_machine::{NativeCall, NativeFunction, Nature};

use super::errors::Errno;
use super::wide::{charge_for_exponent, give_real, is_long_double, long_double, real, store_real};
use super::{Outcome, function};

/// The work of summing a series in software, as a count of bytes to [`NativeCall::charge`].
const SERIES_COST: u64 = 1 << 21;

pub const NATIVES: &[NativeFunction] = &[
    function("sqrt", |call| checked(call, exact(call, f64::sqrt, LongDouble::sqrt)))
        .of(Nature::SquareRoot),
    function("cbrt", |call| checked(call, series(call, f64::cbrt, long::cbrt))),
    function("fabs", |call| checked(call, exact(call, f64::abs, LongDouble::abs)))
        .of(Nature::RealMagnitude),
    function("sin", |call| checked(call, series(call, f64::sin, long::sin))),
    function("cos", |call| checked(call, series(call, f64::cos, long::cos))),
    function("tan", |call| checked(call, series(call, f64::tan, long::tan))),
    function("asin", |call| checked(call, series(call, f64::asin, long::asin))),
    function("acos", |call| checked(call, series(call, f64::acos, long::acos))),
    function("atan", |call| checked(call, series(call, f64::atan, long::atan))),
    function("sinh", |call| checked(call, series(call, f64::sinh, long::sinh))),
    function("cosh", |call| checked(call, series(call, f64::cosh, long::cosh))),
    function("tanh", |call| checked(call, series(call, f64::tanh, long::tanh))),
    function("asinh", |call| checked(call, series(call, libm::asinh, long::asinh))),
    function("acosh", |call| checked(call, series(call, libm::acosh, long::acosh))),
    function("atanh", |call| checked(call, series(call, libm::atanh, long::atanh))),
    function("exp", |call| never_zero(call, series(call, f64::exp, long::exp))),
    function("exp2", |call| never_zero(call, series(call, f64::exp2, long::exp2))),
    function("expm1", |call| checked(call, series(call, f64::exp_m1, long::expm1))),
    function("log", |call| checked(call, series(call, f64::ln, long::log))),
    function("log2", |call| checked(call, series(call, f64::log2, long::log2))),
    function("log10", |call| checked(call, series(call, f64::log10, long::log10))),
    function("log1p", |call| checked(call, series(call, f64::ln_1p, long::log1p))),
    function("logb", logb),
    function("erf", |call| checked(call, series(call, libm::erf, long::erf))),
    function("erfc", |call| never_zero(call, series(call, libm::erfc, long::erfc))),
    function("tgamma", |call| never_zero(call, series(call, libm::tgamma, long::tgamma))),
    function("lgamma", |call| checked(call, series(call, libm::lgamma, long::lgamma))),
    function("ceil", |call| checked(call, exact(call, f64::ceil, LongDouble::ceil))),
    function("floor", |call| checked(call, exact(call, f64::floor, LongDouble::floor))),
    function("trunc", |call| checked(call, exact(call, f64::trunc, LongDouble::trunc))),
    function("round", |call| checked(call, exact(call, f64::round, LongDouble::round))),
    function("rint", |call| {
        checked(call, exact(call, f64::round_ties_even, LongDouble::round_ties_even))
    }),
    function("nearbyint", |call| {
        checked(call, exact(call, f64::round_ties_even, LongDouble::round_ties_even))
    }),
    function("lround", |call| whole(exact(call, f64::round, LongDouble::round))),
    function("llround", |call| whole(exact(call, f64::round, LongDouble::round))),
    function("lrint", |call| whole(exact(call, f64::round_ties_even, LongDouble::round_ties_even))),
    function("llrint", |call| {
        whole(exact(call, f64::round_ties_even, LongDouble::round_ties_even))
    }),
    function("ilogb", |call| integer(ilogb(first(call)))),
    function("pow", |call| never_zero(call, series_of_two(call, f64::powf, long::pow))),
    function("atan2", |call| checked(call, series_of_two(call, f64::atan2, long::atan2))),
    function("hypot", |call| checked(call, series_of_two(call, f64::hypot, long::hypot))),
    function("fmod", |call| divide(call, |x, y| x % y, |x, y| x % y)),
    function("remainder", |call| divide(call, libm::remainder, LongDouble::remainder)),
    function("fmin", |call| checked(call, of_two(call, f64::min, LongDouble::min))),
    function("fmax", |call| checked(call, of_two(call, f64::max, LongDouble::max))),
    function("fdim", |call| checked(call, of_two(call, libm::fdim, fdim))),
    function("copysign", |call| checked(call, of_two(call, f64::copysign, LongDouble::copysign))),
    function("nextafter", nextafter),
    function("fma", fma),
    function("ldexp", ldexp),
    function("scalbn", ldexp),
    function("frexp", frexp),
    function("modf", modf),
    function("nan", |_| Ok(Value::f64(f64::NAN))),
    function("isnan", |call| integer(first(call).classify() == FpCategory::Nan)),
    function("isfinite", |call| integer(first(call).is_finite())),
    function("signbit", signbit),
    function("isinf", isinf),
    function("__classify", classify),
];

/// A result, and the work that it took.
struct Computed(Real, u64);

#[inline]
fn first(call: &NativeCall) -> Real {
    real(call, 0).unwrap_or(Real::Double(0.0))
}

/// The index of the argument after the first.
fn second(call: &NativeCall) -> usize {
    1 + usize::from(is_long_double(call, 0))
}

#[inline]
fn exact(
    call: &NativeCall,
    plain: impl Fn(f64) -> f64,
    long: impl Fn(LongDouble) -> LongDouble,
) -> Computed {
    let result = match first(call) {
        Real::Float(x) => Real::Float(plain(x.into()) as f32),
        Real::Double(x) => Real::Double(plain(x)),
        Real::LongDouble(x) => Real::LongDouble(long(x)),
    };
    Computed(result, 0)
}

#[inline]
fn of_two(
    call: &NativeCall,
    plain: impl Fn(f64, f64) -> f64,
    long: impl Fn(LongDouble, LongDouble) -> LongDouble,
) -> Computed {
    exact(call, |x| plain(x, call.float(1)), |x| long(x, long_double(call, 2)))
}

#[inline]
fn series(call: &NativeCall, plain: impl Fn(f64) -> f64, long: impl Fn(Quad) -> Quad) -> Computed {
    let Computed(result, _) = exact(call, plain, |x| long(x.into()).into());
    Computed(result, if result.precision() == Precision::LongDouble { SERIES_COST } else { 0 })
}

#[inline]
fn series_of_two(
    call: &NativeCall,
    plain: impl Fn(f64, f64) -> f64,
    long: fn(Quad, Quad) -> Quad,
) -> Computed {
    series(call, |x| plain(x, call.float(1)), |x| long(x, long_double(call, 2).into()))
}

fn operands(call: &NativeCall) -> impl Iterator<Item = Real> {
    (0..call.arguments.len()).filter_map(|index| real(call, index))
}

/// Sets `errno` if ordinary operands gave a result that is not finite.
#[inline(always)]
fn checked(call: &mut NativeCall, computed: Computed) -> Outcome {
    match computed {
        Computed(Real::Double(result), 0) if result.is_finite() => Ok(Value::f64(result)),
        _ => checked_in_full(call, computed),
    }
}

#[inline(never)]
fn checked_in_full(call: &mut NativeCall, Computed(result, work): Computed) -> Outcome {
    let is_nan = |x: Real| x.classify() == FpCategory::Nan;
    if is_nan(result) && !operands(call).any(is_nan) {
        Errno::Domain.set(call);
    } else if !result.is_finite() && operands(call).all(Real::is_finite) {
        Errno::Range.set(call);
    }
    call.charge(work);
    give_real(call, result)
}

/// For a function that gives zero for ordinary operands only when the true result is too small.
#[inline(always)]
fn never_zero(call: &mut NativeCall, computed: Computed) -> Outcome {
    match computed {
        Computed(Real::Double(result), 0) if result.is_normal() => Ok(Value::f64(result)),
        _ => never_zero_in_full(call, computed),
    }
}

#[inline(never)]
fn never_zero_in_full(call: &mut NativeCall, computed: Computed) -> Outcome {
    let is_zero = |x: Real| x.classify() == FpCategory::Zero;
    if is_zero(computed.0) && operands(call).all(|x| x.is_finite() && !is_zero(x)) {
        Errno::Range.set(call);
    }
    checked(call, computed)
}

fn integer(result: impl Into<i64>) -> Outcome {
    Ok(Value::i64(result.into()))
}

fn whole(Computed(rounded, _): Computed) -> Outcome {
    integer(match rounded {
        Real::LongDouble(x) => x.to_integer(64, true).map_or(i64::MIN, |it| it as i64),
        x if x.to_f64().abs() < -(i64::MIN as f64) => x.to_f64() as i64,
        _ => i64::MIN,
    })
}

fn ilogb(x: Real) -> i32 {
    match (x, x.classify()) {
        (Real::LongDouble(x), FpCategory::Normal | FpCategory::Subnormal) => x.split().1 - 1,
        _ => libm::ilogb(x.to_f64()),
    }
}

fn logb(call: &mut NativeCall) -> Outcome {
    let x = first(call);
    let is_ordinary = x.is_finite() && x.classify() != FpCategory::Zero;
    let power = if is_ordinary { ilogb(x).into() } else { x.to_f64().abs().ln() };
    give_real(call, Real::Double(power).to(x.precision()))
}

fn divide(
    call: &mut NativeCall,
    plain: impl Fn(f64, f64) -> f64,
    long: impl Fn(LongDouble, LongDouble) -> LongDouble,
) -> Outcome {
    if is_long_double(call, 0) {
        charge_for_exponent(call, long_double(call, 0));
        charge_for_exponent(call, long_double(call, 2));
    }
    checked(call, of_two(call, plain, long))
}

fn fdim(x: LongDouble, y: LongDouble) -> LongDouble {
    if x <= y { LongDouble::default() } else { x - y }
}

fn nextafter(call: &mut NativeCall) -> Outcome {
    let plain = match first(call) {
        Real::Float(_) => |x, y| libm::nextafterf(x as f32, y as f32).into(),
        _ => libm::nextafter,
    };
    checked(call, of_two(call, plain, LongDouble::next_after))
}

fn fma(call: &mut NativeCall) -> Outcome {
    let plain = |x: f64, y| x.mul_add(y, call.float(2));
    let Computed(result, _) = of_two(call, plain, |x, y| x.mul_add(y, long_double(call, 4)));
    give_real(call, result)
}

fn ldexp(call: &mut NativeCall) -> Outcome {
    let power = call.int(second(call)) as i32;
    never_zero(call, exact(call, |x| libm::ldexp(x, power), |x| x.scaled(power)))
}

fn frexp(call: &mut NativeCall) -> Outcome {
    let power = match first(call) {
        Real::LongDouble(x) => x.split().1,
        x => libm::frexp(x.to_f64()).1,
    };
    call.store(call.value(second(call)), Scalar::I32, Value::i64(power.into()))?;
    checked(call, exact(call, |x| libm::frexp(x).0, |x| x.split().0))
}

fn modf(call: &mut NativeCall) -> Outcome {
    store_real(call, call.value(second(call)), exact(call, f64::trunc, LongDouble::trunc).0)?;
    let fraction = |x: LongDouble| fdim(x.abs(), x.abs().trunc()).copysign(x);
    checked(call, exact(call, |x| libm::modf(x).0, fraction))
}

/// gcc leaves the bit where it finds it.
fn signbit(call: &mut NativeCall) -> Outcome {
    integer(match first(call) {
        x if !x.is_sign_negative() => 0,
        Real::Float(_) => i32::MIN,
        Real::Double(_) => 1,
        Real::LongDouble(_) => 512,
    })
}

fn isinf(call: &mut NativeCall) -> Outcome {
    let x = first(call);
    integer(if x.classify() == FpCategory::Infinite { x.to_f64().signum() as i64 } else { 0 })
}

fn classify(call: &mut NativeCall) -> Outcome {
    integer(match first(call).classify() {
        FpCategory::Nan => 0,
        FpCategory::Infinite => 1,
        FpCategory::Zero => 2,
        FpCategory::Subnormal => 3,
        FpCategory::Normal => 4,
    })
}
