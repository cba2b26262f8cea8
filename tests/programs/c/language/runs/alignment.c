// `_Alignas` and `aligned` on members, types, static variables and locals.
#include <stdint.h>
#include <stdio.h>

#define PAST(address, multiple) (int)((uintptr_t)(address) % multiple)

struct spaced { char first; _Alignas(16) char second; };
struct __attribute__((aligned(32))) line { int count; };
char before;
static _Alignas(64) char pool[] = {1, 2, 3};
int apart __attribute__((aligned(128)));

int misaligned(int depth) {
    _Alignas(64) int count = depth;
    struct line lines[2] = {{1}, {2}};
    count += lines[1].count;
    return PAST(&count, 64) + PAST(lines, 32) + count - depth - 2 + (depth ? misaligned(depth - 1) : 0);
}

int jumped_over(int choice) {
    switch (choice) {
        _Alignas(256) char page[8];
    default:
        return PAST(page, 256);
    }
}

int main(void) {
    _Alignas(int) char bytes[5];
    printf("%d %d %d\n", (int)sizeof(struct spaced), (int)sizeof pool, (int)sizeof(struct line)); // expect: 32 3 32
    printf("%d %d %d\n", PAST(pool, 64), PAST(bytes, 4), PAST(&apart, 128)); // expect: 0 0 0
    printf("%d %d\n", misaligned(5), jumped_over(1)); // expect: 0 0
}
