//! The functions of `math.h` whose results are irrational, for `long double`.
//!
//! Each is a textbook series or identity, worked to about 90 binary digits. Rounding that to 64
//! gives the nearest `long double` in all but rare ties, which glibc's own results can miss by one.

use std::f64::consts::SQRT_2;

use rustc_apfloat::Float;

use crate::Quad;

fn pi() -> Quad {
    Quad::from_bits(0x4000_921f_b544_42d1_8469_898c_c517_01b8)
}

/// What pi has beyond [`pi`].
fn rest_of_pi() -> Quad {
    Quad::from_bits(0x3f8d_cd12_9024_e088_a67c_c740_20bb_ea64)
}

fn ln_2() -> Quad {
    Quad::from_bits(0x3ffe_62e4_2fef_a39e_f357_93c7_6730_07e6)
}

fn one() -> Quad {
    1.0.into()
}

/// Adds terms until they no longer matter. Term `n`, from 1, is made from the one before it.
fn series(first: Quad, next: impl Fn(Quad, f64) -> Quad) -> Quad {
    let (mut sum, mut term, mut n) = (first, first, 0.0);
    while term.abs() > sum.abs().scaled(-100) {
        n += 1.0;
        term = next(term, n);
        sum = sum + term;
    }
    sum
}

/// `x + x·ratio/3 + x·ratio²/5 + …`
fn odd_series(x: Quad, ratio: Quad) -> Quad {
    series(x, |term, n| term * ratio * (2.0 * n - 1.0) / (2.0 * n + 1.0))
}

pub fn exp(x: Quad) -> Quad {
    if !x.is_ordinary() || x.abs() > 12_000.0 {
        return x.to_f64().exp().into();
    }
    let twos = (x / ln_2()).round();
    (expm1(x - twos * ln_2()) + 1.0).scaled(twos.to_integer() as i32)
}

pub fn expm1(x: Quad) -> Quad {
    if x.abs() < 0.5 { series(x, |term, n| term * x / (n + 1.0)) } else { exp(x) - 1.0 }
}

pub fn exp2(x: Quad) -> Quad {
    pow(2.0.into(), x)
}

pub fn log(x: Quad) -> Quad {
    if x < 0.0 {
        return f64::NAN.into();
    } else if !x.is_ordinary() {
        return x.to_f64().ln().into();
    }
    let twos = (x.scaled(-x.0.ilogb()) > SQRT_2) as i32 + x.0.ilogb();
    ln_2() * f64::from(twos) + log1p(x.scaled(-twos) - 1.0)
}

pub fn log1p(x: Quad) -> Quad {
    let ratio = x / (x + 2.0);
    if x.abs() < 0.5 { odd_series(ratio, ratio * ratio) * 2.0 } else { log(x + 1.0) }
}

pub fn log2(x: Quad) -> Quad {
    log(x) / ln_2()
}

pub fn log10(x: Quad) -> Quad {
    log(x) / log(10.0.into())
}

pub fn pow(x: Quad, y: Quad) -> Quad {
    let rough = stand_in(x).powf(stand_in(y));
    if !(x.is_ordinary() && y.is_ordinary()) || rough.is_nan() {
        return rough.into();
    }
    // A whole power is multiplied out, so that one that is exact stays so.
    if y > 0.0 && y < 65_536.0 && y == y.round() {
        let bits = (0..16).rev().map(|bit| y.to_integer() >> bit & 1 == 1);
        return bits.fold(one(), |power, bit| power * power * if bit { x } else { one() });
    }
    exp(y * log(x.abs())) * rough.signum()
}

/// A `double` that is like `x` in all that the special cases of `pow` ask about.
fn stand_in(x: Quad) -> f64 {
    let size = match x.abs() {
        size if !size.is_ordinary() || size == 1.0 => return x.to_f64(),
        size if size < 1.0 => 0.5,
        size if size != size.round() => 2.5,
        size => 2.0 + (size.to_integer() % 2) as f64,
    };
    if x < 0.0 { -size } else { size }
}

pub fn cbrt(x: Quad) -> Quad {
    exp(log(x.abs()) / 3.0).with_sign_of(x)
}

pub fn hypot(x: Quad, y: Quad) -> Quad {
    let (small, large) = if x.abs() < y.abs() { (x, y.abs()) } else { (y, x.abs()) };
    if x.0.is_infinite() || y.0.is_infinite() || (x == 0.0 && y == 0.0) {
        return x.to_f64().hypot(y.to_f64()).into();
    }
    large * (small / large * (small / large) + 1.0).sqrt()
}

pub fn sin(x: Quad) -> Quad {
    if x == 0.0 { x } else { sine_after(x, 0) }
}

pub fn cos(x: Quad) -> Quad {
    sine_after(x, 1)
}

pub fn tan(x: Quad) -> Quad {
    sin(x) / cos(x)
}

/// The sine of `x` plus some quarter turns.
fn sine_after(x: Quad, quarters: i128) -> Quad {
    // Past here two pieces of pi are too few, and neighbouring values are many turns apart.
    if !x.0.is_finite() || x.abs() > 1e30 {
        let (sine, cosine) = x.to_f64().sin_cos();
        return if quarters == 0 { sine } else { cosine }.into();
    }
    let passed = (x / pi()).scaled(1).round();
    let rest = Quad((-passed.0).mul_add(pi().scaled(-1).0, x.0).value);
    let rest = rest - passed * rest_of_pi().scaled(-1);
    let quarter = (passed.to_integer() + quarters).rem_euclid(4);
    let (first, odd) = if quarter % 2 == 0 { (rest, 1.0) } else { (one(), -1.0) };
    let size = series(first, |term, n| -term * rest * rest / (2.0 * n * (2.0 * n + odd)));
    if quarter < 2 { size } else { -size }
}

pub fn atan(x: Quad) -> Quad {
    match x.abs() {
        size if size > 1.0 => (pi().scaled(-1) - atan(one() / size)).with_sign_of(x),
        size if size > 0.25 => atan(x / (hypot(one(), x) + 1.0)).scaled(1),
        _ => odd_series(x, -x * x),
    }
}

pub fn atan2(y: Quad, x: Quad) -> Quad {
    let slope = match (x.0.is_infinite() && y.0.is_infinite(), y == 0.0 && !x.0.is_nan()) {
        (true, _) => one(),
        (_, true) => y,
        _ => y / x,
    };
    let angle = atan(slope.abs());
    if x.0.is_negative() { pi() - angle } else { angle }.with_sign_of(y)
}

pub fn asin(x: Quad) -> Quad {
    if x.abs() > 1.0 { f64::NAN.into() } else { atan(x / ((one() - x) * (one() + x)).sqrt()) }
}

pub fn acos(x: Quad) -> Quad {
    if x.abs() > 1.0 { f64::NAN.into() } else { atan(((one() - x) / (one() + x)).sqrt()).scaled(1) }
}

pub fn sinh(x: Quad) -> Quad {
    if x.abs() < 1.0 {
        (expm1(x) - expm1(-x)).scaled(-1)
    } else {
        exp(x - ln_2()) - exp(-x - ln_2())
    }
}

pub fn cosh(x: Quad) -> Quad {
    exp(x - ln_2()) + exp(-x - ln_2())
}

pub fn tanh(x: Quad) -> Quad {
    let less = expm1(-x.abs().scaled(1));
    (less / (less + 2.0)).with_sign_of(x)
}

pub fn asinh(x: Quad) -> Quad {
    let size = x.abs();
    let grown = || log1p(size + size * size / (hypot(one(), size) + 1.0));
    if size > 1e30 { log(size) + ln_2() } else { grown() }.with_sign_of(x)
}

pub fn acosh(x: Quad) -> Quad {
    if x > 1e30 { log(x) + ln_2() } else { log1p(x - 1.0 + (x - 1.0).sqrt() * (x + 1.0).sqrt()) }
}

pub fn atanh(x: Quad) -> Quad {
    log1p(x.abs().scaled(1) / (one() - x.abs())).scaled(-1).with_sign_of(x)
}

pub fn erf(x: Quad) -> Quad {
    if x.abs() > 3.0 {
        return (one() - erfc(x.abs())).with_sign_of(x);
    }
    series(x, |term, n| term * x * x / (n + 0.5)) * exp(-x * x) * 2.0 / pi().sqrt()
}

pub fn erfc(x: Quad) -> Quad {
    if x > 3.0 {
        let fraction = (1..150).rev().fold(x, |below, n| x + one() * (f64::from(n) / 2.0) / below);
        return exp(-x * x) / fraction / pi().sqrt();
    }
    one() - erf(x)
}

pub fn lgamma(x: Quad) -> Quad {
    /// The coefficients of Stirling's series, as fractions.
    #[rustfmt::skip]
    const STIRLING: [(f64, f64); 8] = [
        (1.0, 12.0), (-1.0, 360.0), (1.0, 1260.0), (-1.0, 1680.0), (1.0, 1188.0),
        (-691.0, 360_360.0), (1.0, 156.0), (-3617.0, 122_400.0),
    ];
    if x == 1.0 || x == 2.0 {
        return 0.0.into();
    } else if x.0.is_infinite() || (x <= 0.0 && x == x.round()) {
        return f64::INFINITY.into();
    } else if x < 0.0 {
        return log(pi()) - log(sin(pi() * (x - x.round())).abs()) - lgamma(one() - x);
    }
    let (mut far, mut product) = (x, one());
    while far < 60.0 {
        (far, product) = (far + 1.0, product * far);
    }
    let inward = STIRLING.into_iter().rev();
    let tail = inward.fold(Quad::from(0.0), |sum, (a, b)| sum / far / far + one() * a / b) / far;
    (far - 0.5) * log(far) - far + log(pi().scaled(1)).scaled(-1) + tail - log(product)
}

pub fn tgamma(x: Quad) -> Quad {
    if x <= 0.0 && x == x.round() {
        return if x == 0.0 { one() / x } else { f64::NAN.into() };
    }
    let is_negative = x < 0.0 && (x < x.round()) == (x.round().to_integer() % 2 == 0);
    if is_negative { -exp(lgamma(x)) } else { exp(lgamma(x)) }
}
