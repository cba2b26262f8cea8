//! `math.h`. A function computes in `double`, and gives a `float` if its argument was one.

use std::num::FpCategory;

use stackbook_ir::{Scalar, Value};
use stackbook_machine::{NativeCall, NativeFunction};

use super::errors::Errno;
use super::{Outcome, function};

pub const NATIVES: &[NativeFunction] = &[
    function("sqrt", |call| unary(call, f64::sqrt)),
    function("cbrt", |call| unary(call, f64::cbrt)),
    function("fabs", |call| unary(call, f64::abs)),
    function("sin", |call| unary(call, f64::sin)),
    function("cos", |call| unary(call, f64::cos)),
    function("tan", |call| unary(call, f64::tan)),
    function("asin", |call| unary(call, f64::asin)),
    function("acos", |call| unary(call, f64::acos)),
    function("atan", |call| unary(call, f64::atan)),
    function("sinh", |call| unary(call, f64::sinh)),
    function("cosh", |call| unary(call, f64::cosh)),
    function("tanh", |call| unary(call, f64::tanh)),
    function("asinh", |call| unary(call, libm::asinh)),
    function("acosh", |call| unary(call, libm::acosh)),
    function("atanh", |call| unary(call, libm::atanh)),
    function("exp", |call| unary(call, f64::exp)),
    function("exp2", |call| unary(call, f64::exp2)),
    function("expm1", |call| unary(call, f64::exp_m1)),
    function("log", |call| unary(call, f64::ln)),
    function("log2", |call| unary(call, f64::log2)),
    function("log10", |call| unary(call, f64::log10)),
    function("log1p", |call| unary(call, f64::ln_1p)),
    function("logb", |call| unary(call, logb)),
    function("erf", |call| unary(call, libm::erf)),
    function("erfc", |call| unary(call, libm::erfc)),
    function("tgamma", |call| unary(call, libm::tgamma)),
    function("lgamma", |call| unary(call, libm::lgamma)),
    function("ceil", |call| unary(call, f64::ceil)),
    function("floor", |call| unary(call, f64::floor)),
    function("trunc", |call| unary(call, f64::trunc)),
    function("round", |call| unary(call, f64::round)),
    function("rint", |call| unary(call, f64::round_ties_even)),
    function("nearbyint", |call| unary(call, f64::round_ties_even)),
    function("lround", |call| integer(call.float(0).round() as i64)),
    function("llround", |call| integer(call.float(0).round() as i64)),
    function("lrint", |call| integer(call.float(0).round_ties_even() as i64)),
    function("llrint", |call| integer(call.float(0).round_ties_even() as i64)),
    function("ilogb", |call| integer(libm::ilogb(call.float(0)))),
    function("pow", |call| binary(call, f64::powf)),
    function("atan2", |call| binary(call, f64::atan2)),
    function("hypot", |call| binary(call, f64::hypot)),
    function("fmod", |call| binary(call, |x, y| x % y)),
    function("remainder", |call| binary(call, libm::remainder)),
    function("fmin", |call| binary(call, f64::min)),
    function("fmax", |call| binary(call, f64::max)),
    function("fdim", |call| binary(call, libm::fdim)),
    function("copysign", |call| binary(call, f64::copysign)),
    function("nextafter", nextafter),
    function("fma", |call| real(call, call.float(0).mul_add(call.float(1), call.float(2)))),
    function("ldexp", ldexp),
    function("scalbn", ldexp),
    function("frexp", frexp),
    function("modf", modf),
    function("nan", |_| Ok(Value::f64(f64::NAN))),
    function("isnan", |call| integer(call.float(0).is_nan())),
    function("isfinite", |call| integer(call.float(0).is_finite())),
    function("signbit", |call| integer(call.float(0).is_sign_negative())),
    function("isinf", isinf),
    function("__classify", classify),
];

fn is_single(call: &NativeCall) -> bool {
    matches!(call.arguments.first(), Some((Scalar::F32, _)))
}

fn real(call: &NativeCall, result: f64) -> Outcome {
    Ok(if is_single(call) { Value::f32(result as f32) } else { Value::f64(result) })
}

fn integer(result: impl Into<i64>) -> Outcome {
    Ok(Value::i64(result.into()))
}

fn unary(call: &mut NativeCall, compute: impl Fn(f64) -> f64) -> Outcome {
    let x = call.float(0);
    checked(call, [x, x], compute(x))
}

fn binary(call: &mut NativeCall, compute: impl Fn(f64, f64) -> f64) -> Outcome {
    let (x, y) = (call.float(0), call.float(1));
    checked(call, [x, y], compute(x, y))
}

/// Sets `errno` if ordinary operands gave a result that is not finite.
fn checked(call: &mut NativeCall, operands: [f64; 2], result: f64) -> Outcome {
    if result.is_nan() && !operands.iter().any(|x| x.is_nan()) {
        Errno::Domain.set(call);
    } else if result.is_infinite() && operands.iter().all(|x| x.is_finite()) {
        Errno::Range.set(call);
    }
    real(call, result)
}

fn logb(x: f64) -> f64 {
    if x.is_finite() && x != 0.0 { libm::ilogb(x).into() } else { x.abs().ln() }
}

fn nextafter(call: &mut NativeCall) -> Outcome {
    match is_single(call) {
        true => binary(call, |x, y| libm::nextafterf(x as f32, y as f32).into()),
        false => binary(call, libm::nextafter),
    }
}

fn ldexp(call: &mut NativeCall) -> Outcome {
    let exponent = call.int(1) as i32;
    unary(call, |x| libm::ldexp(x, exponent))
}

fn frexp(call: &mut NativeCall) -> Outcome {
    let (fraction, exponent) = libm::frexp(call.float(0));
    call.store(call.value(1), Scalar::I32, Value::i64(exponent.into()))?;
    real(call, fraction)
}

fn modf(call: &mut NativeCall) -> Outcome {
    let (fraction, whole) = libm::modf(call.float(0));
    let scalar = if is_single(call) { Scalar::F32 } else { Scalar::F64 };
    call.store(call.value(1), scalar, real(call, whole)?)?;
    real(call, fraction)
}

fn isinf(call: &mut NativeCall) -> Outcome {
    let x = call.float(0);
    integer(if x.is_infinite() { x.signum() as i64 } else { 0 })
}

/// The second argument is the size of the type that the value had.
fn classify(call: &mut NativeCall) -> Outcome {
    let x = call.float(0);
    integer(match if call.int(1) == 4 { (x as f32).classify() } else { x.classify() } {
        FpCategory::Nan => 0,
        FpCategory::Infinite => 1,
        FpCategory::Zero => 2,
        FpCategory::Subnormal => 3,
        FpCategory::Normal => 4,
    })
}
