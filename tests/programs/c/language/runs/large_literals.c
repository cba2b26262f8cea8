// A decimal literal past `LLONG_MAX` is an `__int128`, which still serves as a constant.
// layout: x86-64
#include <stdint.h>
#include <stdio.h>

#define LEAST -9223372036854775808 // warning: too large for a signed type
#define MOST 18446744073709551615

enum { TOP = MOST };
_Static_assert(UINT64_MAX == MOST, "the same number");
const long long least = LEAST;

int main(void) {
    printf("%zu %d %d\n", sizeof MOST, LEAST < 0, -1 == MOST); // expect: 16 1 0
    uint64_t hash = 14695981039346656037;
    hash *= 11400714819323198485;
    printf("%lu %zu %g\n", hash, sizeof TOP, (double)MOST); // expect: 17923080537854234121 8 1.84467e+19
    switch (least) {
    case LEAST: printf("%lld\n", LEAST); // expect: -9223372036854775808
    } // warning: this argument is `__int128`
}
