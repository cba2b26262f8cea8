#include <errno.h>
#include <math.h>
#include <stdio.h>

int main(void) {
    double half = 0.5, whole;
    int exponent;
    printf("%.12f %.12f %.12f %.12f\n", sin(half), acos(half), atan2(-1, -half), tanh(half));
    // expect: 0.479425538604 1.047197551197 -2.034443935796 0.462117157260
    printf("%.12f %.12f %g %g %g\n", exp(half), log(half), log2(half), log10(1000), pow(half, -10));
    // expect: 1.648721270700 -0.693147180560 -1 3 1024
    printf("%g %g %g %g %g\n", floor(-half), ceil(-half), round(2.5), rint(2.5), trunc(-1.7));
    // expect: -1 -0 3 2 -1
    printf("%g %g %g %g %ld\n", fmod(-7, 3), remainder(8, 3), fmax(1, NAN), cbrt(27), lround(-half));
    // expect: -1 -1 1 3 -1
    double fraction = frexp(40, &exponent), part = modf(-3.25, &whole);
    printf("%g %d %g %g %g\n", fraction, exponent, part, whole, ldexp(3, 4));
    // expect: 0.625 6 -0.25 -3 48
    printf("%.9f %.9f %.3Lf %d\n", sqrtf(2), nextafterf(1, 2), powl(2, half), (int)sizeof fabsf(1));
    // expect: 1.414213538 1.000000119 1.414 4
    printf("%g %.6f %g %g\n", tgamma(6), erf(half), hypot(3, 4), fma(2, 3, 4));
    // expect: 120 0.520500 5 10
    printf("%d %d %d %d\n", !!isnan(NAN), isinf(-half / 0), !!signbit(-0.0), isnormal(1e-40f));
    // expect: 1 -1 1 0
    errno = 0;
    sqrt(-half);
    printf("%d ", errno == EDOM);
    log(half - half);
    printf("%d\n", errno == ERANGE); // expect: 1 1
}
