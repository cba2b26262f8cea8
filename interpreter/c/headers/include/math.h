// Positive infinity.
#define HUGE_VAL ((double)__INFINITY__)
#define HUGE_VALF __INFINITY__
#define HUGE_VALL ((long double)__INFINITY__)
#define INFINITY __INFINITY__
// Not a number.
#define NAN __NAN__
// The number e, and its logarithms.
#define M_E 2.718281828459045
#define M_LOG2E 1.4426950408889634
#define M_LOG10E 0.4342944819032518
// The natural logarithm of 2, and of 10.
#define M_LN2 0.6931471805599453
#define M_LN10 2.302585092994046
// Pi, and numbers made from it.
#define M_PI 3.141592653589793
#define M_PIl 3.14159265358979323846264338L
#define M_PI_2 1.5707963267948966
#define M_PI_4 0.7853981633974483
#define M_1_PI 0.3183098861837907
#define M_2_PI 0.6366197723675814
#define M_2_SQRTPI 1.1283791670955126
// The square root of 2, and of 1/2.
#define M_SQRT2 1.4142135623730951
#define M_SQRT1_2 0.7071067811865476
// A result of fpclassify.
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
// What kind of value x is: FP_NAN, FP_INFINITE, FP_ZERO, FP_SUBNORMAL or FP_NORMAL.
#define fpclassify(x) __classify(x)
int __classify(double x);
// Nonzero if x is finite, not zero, and has its type's full precision.
#define isnormal(x) (fpclassify(x) == 4)
// Nonzero if x is not a number.
int isnan(double x);
#alias _isnan
// 1 for positive infinity, -1 for negative infinity, and otherwise 0.
int isinf(double x);
// Nonzero unless x is infinite or not a number.
int isfinite(double x);
#alias finite _finite
#called finite
// Nonzero if x has a minus sign, as -0.0 does.
int signbit(double x);
// A comparison that is false if either side is not a number.
#define isgreater(x, y) ((x) > (y))
#define isgreaterequal(x, y) ((x) >= (y))
#define isless(x, y) ((x) < (y))
#define islessequal(x, y) ((x) <= (y))
// Nonzero if either is not a number.
#define isunordered(x, y) (isnan(x) | isnan(y))
// The type in which arithmetic on a float, or on a double, is done.
typedef float float_t;
typedef double double_t;
// A value that is not a number.
double nan(const char *tag);
// The sine of an angle in radians.
#real double sin(double x);
// The cosine of an angle in radians.
#real double cos(double x);
// The tangent of an angle in radians.
#real double tan(double x);
// The angle, in radians, whose sine is x.
#real double asin(double x);
// The angle, in radians, whose cosine is x.
#real double acos(double x);
// The angle, in radians, whose tangent is x.
#real double atan(double x);
// The angle, in radians, of the point (x, y).
#real double atan2(double y, double x);
// A hyperbolic function.
#real double sinh(double x);
#real double cosh(double x);
#real double tanh(double x);
// The inverse of a hyperbolic function.
#real double asinh(double x);
#real double acosh(double x);
#real double atanh(double x);
// e to the power x.
#real double exp(double x);
// 2 to the power x.
#real double exp2(double x);
// exp(x) - 1, accurate for small x.
#real double expm1(double x);
// The natural logarithm.
#real double log(double x);
// The logarithm in base 2.
#real double log2(double x);
// The logarithm in base 10.
#real double log10(double x);
// log(1 + x), accurate for small x.
#real double log1p(double x);
// The binary exponent of x.
#real double logb(double x);
#real int ilogb(double x);
// x to the power y.
#real double pow(double x, double y);
// The square root.
#real double sqrt(double x);
// The cube root.
#real double cbrt(double x);
// The distance of the point (x, y) from the origin.
#real double hypot(double x, double y);
double _hypot(double x, double y) {
    return hypot(x, y);
}
// The absolute value.
#real double fabs(double x);
// The smallest whole number that is not below x.
#real double ceil(double x);
// The largest whole number that is not above x.
#real double floor(double x);
// x without its fraction.
#real double trunc(double x);
// The nearest whole number. Halves go away from zero.
#real double round(double x);
#real long lround(double x);
#real long long llround(double x);
// The nearest whole number. Halves go to the even one.
#real double rint(double x);
#real double nearbyint(double x);
#real long lrint(double x);
#real long long llrint(double x);
// The remainder of x / y, with the sign of x.
#real double fmod(double x, double y);
// x minus the nearest multiple of y.
#real double remainder(double x, double y);
// The smaller of two numbers.
#real double fmin(double x, double y);
// The larger of two numbers.
#real double fmax(double x, double y);
// x - y if that is positive, and otherwise 0.
#real double fdim(double x, double y);
// x * y + z, rounded once.
#real double fma(double x, double y, double z);
// x with the sign of y.
#real double copysign(double x, double y);
// The value next to x in the direction of y.
#real double nextafter(double x, double y);
// x times 2 to the power n.
#real double ldexp(double x, int n);
#real double scalbn(double x, int n);
// Splits x into a fraction from 0.5 to 1, which it gives, and a power of 2.
#real double frexp(double x, int *exponent);
// Splits x into a fraction, which it gives, and a whole part.
#real double modf(double x, double *whole);
// The error function, and 1 minus it.
#real double erf(double x);
#real double erfc(double x);
// The gamma function, and the logarithm of its size.
#real double tgamma(double x);
#real double lgamma(double x);
// It is not implemented.
#unsupported .remquo .exp10 fesetround fegetround feclearexcept fetestexcept
#unsupported islessgreater .nanf .nanl .nexttoward .scalbln .j0 .j1 .jn .y0 .y1 .yn
#called j0 j1 jn y0 y1 yn
