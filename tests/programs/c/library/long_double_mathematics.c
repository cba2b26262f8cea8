// The `l` functions keep all of a `long double`'s digits and range.
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define SHOW(a, b) printf("%.18Lg %.18Lg\n", (long double)(a), (long double)(b))
#define SETS_RANGE(call) (errno = 0, (void)(call), errno == ERANGE)

int main(void) {
    long double two = 2, half = 0.5L, huge = 1e4000L, whole;
    long double (*root)(long double) = sqrtl;
    int power;
    printf("%La %La %La\n", root(two), acosl(-half * 2), expl(half * 2)); // expect: 0xb.504f333f9de6484p-3 0xc.90fdaa22168c235p-2 0xa.df85458a2bb4a9bp-2
    printf("%.0Lf %.0Lf\n", powl(two + 1, 40), tgammal(two + 19)); // expect: 12157665459056928801 2432902008176640000
    SHOW(sinl(1e10L * two), cosl(half)); // expect: -0.851302153354202461 0.877582561890372716
    SHOW(tanl(two), atan2l(-two, -half)); // expect: -2.18503986326151899 -1.81577498992176077
    SHOW(asinl(half), atanl(two)); // expect: 0.523598775598298873 1.1071487177940905
    SHOW(logl(huge), log10l(huge)); // expect: 9210.34037197618274 4000
    SHOW(log2l(half), log1pl(1 / huge)); // expect: -1 1e-4000
    SHOW(exp2l(half), expm1l(half / 1024)); // expect: 1.41421356237309505 0.000488400478694473126
    SHOW(cbrtl(-two), hypotl(huge * 3, huge * 4)); // expect: -1.25992104989487316 5e+4000
    SHOW(sinhl(half), coshl(two)); // expect: 0.521095305493747362 3.76219569108363146
    SHOW(tanhl(-two), asinhl(two)); // expect: -0.964027580075816884 1.44363547517881034
    SHOW(acoshl(two), atanhl(half)); // expect: 1.31695789692481671 0.549306144334054846
    SHOW(erfl(half), erfcl(two * 2)); // expect: 0.520499877813046538 1.54172579002800189e-08
    SHOW(lgammal(two * 50), powl(-half, -3)); // expect: 359.134205369575399 -8
    SHOW(floorl(1e17L - half), roundl(two + half)); // expect: 99999999999999999 3
    SHOW(fmodl(1e18L + half, 7), remainderl(two + 5, 4)); // expect: 1.5 -1
    SHOW(nextafterl(two, 3) - two, fmal(two, half, 1e-17L)); // expect: 2.16840434497100887e-19 1.00000000000000001
    SHOW(ldexpl(half, 16000), logbl(huge)); // expect: 1.50973466861961379e+4816 13287
    long double fraction = frexpl(huge, &power), rest = modfl(-two - half, &whole);
    SHOW(fraction, power); // expect: 0.819252201354478687 13288
    SHOW(rest, whole); // expect: -0.5 -2
    printf("%lld %d\n", llroundl(9e18L + half), ilogbl(1 / huge)); // expect: 9000000000000000001 -13288
    printf("%d %d %d\n", isinf(huge), isfinite(huge), fpclassify(1 / huge) == FP_NORMAL); // expect: 0 1 1

    float hundred = 100;
    double far = -1000, unread;
    printf("%d ", SETS_RANGE(expf(hundred)));
    printf("%d\n", SETS_RANGE(exp(far))); // expect: 1 1
    printf("%d ", SETS_RANGE(expl(far)));
    printf("%d\n", SETS_RANGE(expl(far * far))); // expect: 0 1
    printf("%d\n", SETS_RANGE(sscanf("99999999999999999999", "%d", &power))); // expect: 1
    printf("%d %d %d\n", signbit(-hundred), signbit(far), signbit(-1.0f)); // expect: -2147483648 1 1
    char *end;
    strtod("nan(1)x", &end);
    printf("%s %d\n", end, sscanf("infinite", "%lf", &unread)); // expect: x 0
}
