#include <stdio.h>
#include <stdlib.h>

#define BASE 1000000000u

struct big {
    size_t length;
    unsigned limbs[];
};

struct big *times(struct big *n, unsigned factor) {
    unsigned long long carry = 0;
    for (size_t i = 0; i < n->length; i++) {
        carry += 1ULL * n->limbs[i] * factor;
        n->limbs[i] = carry % BASE;
        carry /= BASE;
    }
    if (carry) {
        n = realloc(n, sizeof(struct big) + (n->length + 1) * sizeof n->limbs[0]);
        n->limbs[n->length++] = (unsigned)carry;
    }
    return n;
}

int main(void) {
    struct big *n = malloc(sizeof *n + sizeof(unsigned));
    unsigned long long wrapped = 1;
    double rough = 1;
    n->length = n->limbs[0] = 1;
    for (unsigned i = 2; i <= 60; i++) n = times(n, i), wrapped *= i, rough *= i;
    for (size_t i = n->length; i-- > 0;) printf(i == n->length - 1 ? "%u" : "%09u", n->limbs[i]);
    printf("\n%.0f\n%llu\n", rough, wrapped);
    free(n);
}
