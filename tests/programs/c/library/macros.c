#include <float.h>
#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define NDEBUG
#include <assert.h>
#include <iso646.h>

#define QUOTE(x) #x
#define TEXT(x) QUOTE(x)

#if INT_MAX > 65535 && UINT64_MAX > UINT32_MAX && true && defined(EOF)
static_assert(sizeof(int_least16_t) == 2, "two bytes");
#endif

struct padded { char c; int n; };

int main(void) {
    bool truth = 7;
    assert(!"reached");
    printf("%d %d %d\n", truth and not false, (int)offsetof(struct padded, n), __LINE__);
    // expect: 1 4 25
    printf("%s %s %d %d\n", TEXT(BUFSIZ), QUOTE(EOF), RAND_MAX, INT8_MIN);
    // expect: 8192 EOF 2147483647 -128
    printf("%g %g %g %g\n", FLT_MAX, FLT_EPSILON, DBL_MIN, DBL_EPSILON);
    // expect: 3.40282e+38 1.19209e-07 2.22507e-308 2.22045e-16
    printf("%d %d\n", SIZE_MAX == (size_t)-1, LONG_MIN + LONG_MAX == -1); // expect: 1 1
}
