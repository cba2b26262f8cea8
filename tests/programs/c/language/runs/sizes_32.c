// Sizes and padding with four-byte pointers, as on 32-bit x86.
// layout: x86 upward dijkstra
#include <stdio.h>

struct padded { char c; double d; short s; };

_Static_assert(9223372036854775808 < 0, "there is no wider type"); // warning: too large for a signed type

int main(void) {
    printf("%zu %zu %zu\n", sizeof(long), sizeof(void *), sizeof(long double)); // expect: 4 4 12
    printf("%zu %d %lu\n", sizeof(struct padded), -1L < 1u, -1UL); // expect: 16 0 4294967295
}
