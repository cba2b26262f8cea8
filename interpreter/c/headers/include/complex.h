// The word for a complex type.
#define complex _Complex
// The square root of -1.
#define I 1.0fi
#define _Complex_I 1.0fi
// The complex number with these two parts.
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#define CMPLXL(x, y) __builtin_complex((long double)(x), (long double)(y))
// The real part.
#real double creal(double complex z) {
    return __real__ z;
}
// The imaginary part.
#real double cimag(double complex z) {
    return __imag__ z;
}
// The distance from 0.
#real double cabs(double complex z) {
    return hypot(__real__ z, __imag__ z);
}
// The angle from the real axis, in radians.
#real double carg(double complex z) {
    return atan2(__imag__ z, __real__ z);
}
// The number with its imaginary part negated.
#real double complex conj(double complex z) {
    return ~z;
}
// The number itself, but for any infinity the real one.
#real double complex cproj(double complex z) {
    return __is_infinite(z) ? __builtin_complex(INFINITY, copysign(0.0f, __imag__ z)) : z;
}
#define __is_infinite(z) (isinf(__real__ z) || isinf(__imag__ z))
// The square root whose real part is not negative.
#real double complex csqrt(double complex z) {
    double x = __real__ z, y = __imag__ z;
    if (isinf(y)) return __builtin_complex(INFINITY, y);
    double large = y == 0 ? sqrt(fabs(x)) : sqrt(hypot(x, y) / 2 + fabs(x) / 2);
    double small = y == 0 ? 0 : x == 0 ? large : fabs(y) / large / 2;
    return __builtin_complex(x < 0 ? small : large, copysign(x < 0 ? large : small, y));
}
// e to the power z.
#real double complex cexp(double complex z) {
    double size = exp(__real__ z);
    return __polar(size, size, __imag__ z);
}
// a cos y + i b sin y. A zero stays one, and so does an infinite a.
#real double complex __polar(double a, double b, double y) {
    if (!isfinite(y)) return __builtin_complex(a == 0 || isinf(a) ? fabs(a) : y - y, b == 0 ? b : y - y);
    return __builtin_complex(a * cos(y), y == 0 ? copysign(1.0f, b) * y : b * sin(y));
}
// The natural logarithm.
#real double complex clog(double complex z) {
    double x = fabs(__real__ z), y = fabs(__imag__ z), size = hypot(x, y);
    __float80 large = fmax(x, y), small = fmin(x, y);
    double excess = (large - 1) * (large + 1) + small * small;
    return __builtin_complex(fabs(excess) < 0.5 ? log1p(excess) / 2 : log(size), carg(z));
}
// z to the power w.
#real double complex cpow(double complex z, double complex w) {
    return z == 0 && __real__ w > 0 ? 0 : cexp(w * clog(z));
}
// A hyperbolic function.
#real double complex csinh(double complex z) {
    return __polar(sinh(__real__ z), cosh(__real__ z), __imag__ z);
}
#real double complex ccosh(double complex z) {
    return __polar(cosh(__real__ z), sinh(__real__ z), __imag__ z);
}
#real double complex ctanh(double complex z) {
    double x = __real__ z, y = __imag__ z, below = sinh(x) * sinh(x) + cos(y) * cos(y);
    if (!isfinite(y)) return __builtin_complex(x == 0 || isinf(x) ? tanh(x) : y - y, isinf(x) ? 1 / y : y - y);
    return __builtin_complex(isinf(below) ? tanh(x) : sinh(x) * cosh(x) / below, sin(y) * cos(y) / below);
}
// A number times i, and divided by i.
#define __turned(z) __builtin_complex(-__imag__ z, __real__ z)
#define __turned_back(z) __builtin_complex(__imag__ z, -__real__ z)
// A trigonometric function.
#real double complex csin(double complex z) {
    z = csinh(__turned(z));
    return __turned_back(z);
}
#real double complex ccos(double complex z) {
    return ccosh(__turned(z));
}
#real double complex ctan(double complex z) {
    z = ctanh(__turned(z));
    return __turned_back(z);
}
// The inverse of a trigonometric or hyperbolic function.
#real double complex casin(double complex z) {
    if (__is_infinite(z)) return __builtin_complex(atan2(__real__ z, fabs(__imag__ z)), copysign(INFINITY, __imag__ z));
    double complex a = csqrt(1 - z), b = csqrt(1 + z);
    return __builtin_complex(atan2(__real__ z, creal(a * b)), asinh(cimag(~a * b)));
}
#real double complex cacos(double complex z) {
    if (__is_infinite(z)) return __builtin_complex(fabs(carg(z)), -copysign(INFINITY, __imag__ z));
    double complex a = csqrt(1 - z), b = csqrt(1 + z);
    return __builtin_complex(2 * atan2(__real__ a, __real__ b), asinh(cimag(a * ~b)));
}
#real double complex catan(double complex z) {
    z = catanh(__turned(z));
    return __turned_back(z);
}
#real double complex casinh(double complex z) {
    z = casin(__turned(z));
    return __turned_back(z);
}
#real double complex cacosh(double complex z) {
    double complex w = cacos(z);
    return __builtin_complex(fabs(__imag__ w), copysign(__real__ w, __imag__ z));
}
#real double complex catanh(double complex z) {
    double x = fabs(__real__ z), y = __imag__ z, size = log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4;
    if (__is_infinite(z)) return __builtin_complex(copysign(0.0f, __real__ z), copysign(atan(hypot(x, y)), y));
    return __builtin_complex(copysign(size, __real__ z), atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2);
}
// What `*` does. As in gcc, an infinity stays one even if a part is not a number.
#real double complex __multiply(double complex z, double complex w) {
    double complex plain = __product(z, w);
    if (__is_number(plain) || !(__is_infinite(z) || __is_infinite(w))) return plain;
    z = __direction(z), w = __direction(w);
    return __product(z, w) * INFINITY;
}
#define __product(z, w) __builtin_complex(__real__ z * __real__ w - __imag__ z * __imag__ w, __real__ z * __imag__ w + __imag__ z * __real__ w)
#define __is_number(z) (__real__ z == __real__ z || __imag__ z == __imag__ z)
// A finite number that points the same way.
#define __direction(z) __builtin_complex(__tamed(__real__ z, z), __tamed(__imag__ z, z))
#define __tamed(x, z) (__is_infinite(z) || x != x ? copysign(isinf(x) ? 1.0f : 0.0f, x) : x)
// What `/` does, by Smith's method, which does not overflow on the way.
#real double complex __divide(double complex z, double complex w) {
    double a = __real__ z, b = __imag__ z, c = __real__ w, d = __imag__ w;
    if (w == 0) return z / c;
    int is_steep = fabs(c) < fabs(d);
    double ratio = is_steep ? c / d : d / c;
    double complex plain = is_steep ? __builtin_complex(a * ratio + b, b * ratio - a) / (c * ratio + d)
                                    : __builtin_complex(b * ratio + a, b - a * ratio) / (d * ratio + c);
    if (__is_number(plain)) return plain;
    if (__is_infinite(z) && isfinite(c) && isfinite(d)) return __direction(z) * ~w * INFINITY;
    return __is_infinite(w) && isfinite(a) && isfinite(b) ? z * ~__direction(w) * 0 : plain;
}
