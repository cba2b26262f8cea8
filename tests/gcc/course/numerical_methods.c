#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef double Function(double);

double bell(double x) { return exp(-x * x / 2) / sqrt(2 * M_PI); }
double cubic(double x) { return x * x * x - 2 * x - 5; }

double simpson(Function *f, double a, double b, int strips) {
    double h = (b - a) / strips, sum = f(a) + f(b);
    for (int i = 1; i < strips; i++) sum += f(a + i * h) * (i % 2 ? 4 : 2);
    return sum * h / 3;
}

double bisect(Function f, double low, double high) {
    while (high - low > 1e-12) *(f(low) * f((low + high) / 2) <= 0 ? &high : &low) = (low + high) / 2;
    return low;
}

int main(void) {
    printf("%.10f %.10f\n", simpson(bell, -1, 1, 40), erf(M_SQRT1_2));
    printf("%.10f %.10f\n", bisect(cubic, 2, 3), bisect(cos, 0, 3));
    float single = 0;
    int inside = 0;
    for (int i = 0; i < 2000; i++) {
        double x = rand() / (RAND_MAX + 1.0), y = rand() / (RAND_MAX + 1.0);
        inside += hypot(x, y) < 1;
        single += 0.1f;
    }
    printf("%f %f\n", inside / 500., single);
    for (int degrees = 0; degrees <= 180; degrees += 45) {
        double angle = degrees * acos(-1) / 180;
        printf("%3d° % .4f % .4f %12.4G\n", degrees, sin(angle), cos(angle), tan(angle));
    }
}
