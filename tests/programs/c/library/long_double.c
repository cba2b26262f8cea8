// `long double` has the x87's 64 binary digits wherever it goes.
#include <errno.h>
#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const long double third = 1.0L / 3;
long double ninth = third * third;
struct sample { char mark; long double value; } samples[2] = {{'a', 0.1L}, {'b', -2}};

long double factorial(int n) {
    return n < 2 ? 1 : n * factorial(n - 1);
}

long double sum(int count, ...) {
    va_list terms;
    va_start(terms, count);
    long double total = 0;
    while (count--) {
        long double term = va_arg(terms, long double);
        total += term * va_arg(terms, int);
    }
    va_end(terms);
    return total;
}

void report(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vprintf(format, values);
    va_end(values);
}

int main(void) {
    long double one = 1, zero = 0, x = 0.1L, y;
    printf("%.0Lf %.22Lf\n", factorial(25), ninth); // expect: 15511210043330985984000000 0.1111111111111111111164
    printf("%.21Lg %.21Lg\n", x, (long double)0.1); // expect: 0.100000000000000000001 0.100000000000000005551
    printf("%d %d\n", one + LDBL_EPSILON > 1, one + LDBL_EPSILON / 2 > 1); // expect: 1 0
    printf("%Lg %Le %LG\n", LDBL_MAX, LDBL_MIN, LDBL_TRUE_MIN); // expect: 1.18973e+4932 3.362103e-4932 3.6452E-4951
    printf("%d %d %d\n", LDBL_DIG, LDBL_MANT_DIG, LDBL_MAX_10_EXP); // expect: 18 64 4932
    printf("%La %.2LA %.0La %La\n", one, x, 15.5L, zero); // expect: 0x8p-3 0XC.CDP-7 0x1p+4 0x0p+0
    printf("[%+08.2Lf] [%-9.1Le] [%#.0Lf]\n", 0.125L, 99.5L, 2.5L); // expect: [+0000.12] [1.0e+02  ] [2.]
    printf("%Lf %Lf %Lf %Lf\n", one / zero, -zero, zero / zero, LDBL_MAX * (one + 1)); // expect: inf -0.000000 -nan inf
    report("%d %.20Lf %s %.1f\n", 1, sum(2, x, 3, third, 3), "and", 2.0); // expect: 1 1.29999999999999999996 and 2.0

    unsigned long long most = -1;
    y = most;
    printf("%.0Lf %llu %lld\n", y, (unsigned long long)(y - 1), (long long)(-y / 2)); // expect: 18446744073709551615 18446744073709551614 -9223372036854775807
    printf("%.17g %.9g %d %d\n", (double)x, (float)x, (int)(-x * 39), (_Bool)(LDBL_MIN * x)); // expect: 0.10000000000000001 0.100000001 -3 1
    int whole = 7;
    whole *= 1.5L;
    y = samples[1].value++;
    samples[0].value = samples[0].value > y ? -samples[0].value : y;
    printf("%d %Lg %Lg %Lg %d\n", whole, y, samples[1].value, samples[0].value, !zero); // expect: 10 -2 -1 -0.1 1
    y = ({ long double twice = x + x; twice; }) * (zero ?: 3) + (whole++, x = 2);
    printf("%.20Lg %Lg\n", y, x); // expect: 2.5999999999999999999 2

    char *end;
    printf("%.21Lg", strtold("0.33333333333333333333333e4000!", &end));
    printf(" %s %La\n", end, strtold("0x1.00000000000000018p0", NULL)); // expect: 3.33333333333333333332e+3999 ! 0x8.000000000000001p-3
    printf("%d", sscanf("1e-4000 18446744073709551615", "%Lf %Lg", &x, &y));
    printf(" %Lg %.0Lf %d\n", x, y, errno); // expect: 2 1e-4000 18446744073709551615 0
    sscanf("1e5000", "%Lf", &x);
    printf("%Lf %d\n", x, errno == ERANGE); // expect: inf 1
}
