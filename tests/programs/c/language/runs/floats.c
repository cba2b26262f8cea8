// Floating-point arithmetic, and conversions to and from integers.
#include <math.h>
#include <stdio.h>

double root = sqrt(16.0);

float half(float x) { return x / 2; }
long double twice(long double x) { return x + x; }

int main(void) {
    float third = 1.0f / 3;
    double zero = 0, big = 1e18, nan = zero / zero;
    int count = 7;
    unsigned long long most = -1;
    printf("%.10f %.10f %d\n", third, 1.0 / 3, third == 1.0 / 3);
    printf("%g %g %g %g\n", count / 2 * 1.0, count / 2.0, half(count), root);
    printf("%d %d %lld\n", (int)-2.9, (int)(third * 9.9), (long long)big);
    printf("%g %g %u\n", (double)most, (float)16777217, (unsigned)(zero + 4e9));
    count *= 1.5;
    third++;
    printf("%d %f %f %f\n", count, third, 1 / zero, -zero);
    printf("%d %d %d %d\n", nan == nan, nan != nan, !(nan < 1), nan ? 1 : 0);
    printf("%d %d %Lf\n", !-zero, zero || third, twice(1.25L));
    if (!(nan >= 1) && !(nan < 1)) puts("unordered");
    return 0;
}

// expect: 0.3333333433 0.3333333333 0
// expect: 3 3.5 3.5 4
// expect: -2 3 1000000000000000000
// expect: 1.84467e+19 1.67772e+07 4000000000
// expect: 10 1.333333 inf -0.000000
// expect: 0 1 1 1
// expect: 1 1 2.500000
// expect: unordered
// exit: 0
