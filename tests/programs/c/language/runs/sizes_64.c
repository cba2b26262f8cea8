// Sizes and padding with eight-byte pointers.
// layout: x86-64
#include <stdio.h>

struct padded { char c; double d; short s; };

int main(void) {
    printf("%zu %zu %zu\n", sizeof(long), sizeof(void *), sizeof(long double)); // expect: 8 8 16
    printf("%zu %d %lu\n", sizeof(struct padded), -1L < 1u, -1UL >> 32); // expect: 24 1 4294967295
}
