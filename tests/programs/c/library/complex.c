#include <stdio.h>
#include <tgmath.h>

static void print(double complex z) { printf("%.9g%+.9gi ", creal(z), cimag(z)); }
static float complex scaled(float complex z, int by, long double complex w) { return z * by + w; }

double complex turn = (1 + I) / (2 - I), roots[] = {1, I * I, CMPLX(0, -0.0)};

int main(void) {
    double complex z = 1 + 2 * I, *next = roots;
    print(z * z / (3 - I)), print(-z), print(conj(z)), print(1 - z), print(z / 0.0), puts(""); // expect: -1.3+0.9i -1-2i 1-2i 0-2i inf+infi
    print(turn), print(roots[1]), print(roots[2]), print(scaled(I, 2, 3)), puts(""); // expect: 0.200000003+0.600000024i -1+0i 0-0i 3+2i
    *next++ *= I, z /= 2, z++, __imag__ z -= 4;
    double real = z;
    real += z;
    print(roots[0]), print(z), printf("%g %d\n", real, (int)(next - roots)); // expect: 0+1i 1.5-3i 3 1
    printf("%d %d %d %d %d\n", z == z, z != 1.5, !I, (_Bool)I, roots[2] ? 1 : 0); // expect: 1 1 0 1 0
    _Complex int whole = 3 + 4i;
    whole *= whole;
    printf("%d %d %zu %zu\n", __real__ whole, __imag__ whole, sizeof I, sizeof(I * 1.0)); // expect: -7 24 8 16

    // A point that runs off to infinity stays there.
    for (int turn = 0; turn < 20; turn++) z = z * z + 1;
    printf("%g %g %g\n", cabs(z), cabs(1 / z), cabs(z / (1 + I))); // expect: inf 0 inf

    z = -0.5 + 1.25 * I;
    print(csqrt(z)), print(cexp(z)), print(clog(z)), print(cpow(z, z)), puts(""); // expect: 0.650496427+0.960804663i 0.19125268+0.575588267i 0.297353554+1.9513027i 0.0618841845-0.0426979344i
    print(csin(z)), print(ccos(z)), print(ctan(z)), puts(""); // expect: -0.905358634+1.40581625i 1.65724786+0.768000918i -0.126108566+0.906724804i
    print(csinh(z)), print(ccosh(z)), print(ctanh(z)), puts(""); // expect: -0.164313003+1.0700997i 0.355565683-0.49451143i -1.58396355+0.806634699i
    print(casin(z)), print(cacos(z)), print(catan(z)), puts(""); // expect: -0.307981372+1.08557656i 1.8787777-1.08557656i -1.12655644+0.708303336i
    print(casinh(z)), print(cacosh(z)), print(catanh(z)), puts(""); // expect: -0.898893629+1.06118577i 1.08557656+1.8787777i -0.185894509+0.942514113i
    print(csqrt(-4)), print(csqrt(CMPLX(-4, -0.0))), print(cproj(z / 0.0)), puts(""); // expect: 0+2i 0-2i inf+0i
    volatile double complex far = INFINITY;
    print(casin(far)), print(catanh(far)), print(csinh(far)), print(ctanh(CMPLX(creal(far), creal(far)))), puts(""); // expect: 1.57079633+infi 0+1.57079633i inf+0i 1+0i

    print(sqrt(-9 + 0 * I)), printf("%g %.6f %g\n", fabs(3 + 4 * I), carg(z), floor(2.5f)); // expect: 0+3i 5 1.951303 2
    printf("%zu %zu %zu %zu\n", sizeof sqrt(2.f), sizeof sqrt(2), sizeof pow(2.f, 2), sizeof (sqrt)(2.f)); // expect: 4 8 8 8
}
