// Two calls in a row have their parameters at one address, where a pointer reads each in turn.
#include <stdio.h>

struct triple { long long x, y, z; };

static long long first(const struct triple *it) { return it->x; }
static long long first_of(struct triple it) { return first(&it); }
static int through_pointer(int n) { int *at = &n; return *at; }

int main(void) {
    struct triple one = {1, 2, 3}, other = {100, 200, 300};
    long long structs = 0, integers = 0;
    for (int i = 0; i < 2000; i++) {
        one.x = i;
        long long a = first_of(one), b = first_of(other);
        structs += a + b;
        int c = through_pointer(i), d = through_pointer(7);
        integers += c + d;
    }
    printf("%lld %lld\n", structs, integers); // expect: 2199000 2013000
}
