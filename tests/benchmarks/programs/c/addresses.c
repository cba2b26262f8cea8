#include <stdint.h>
#include <stdio.h>

#define HEADER(at) (*(unsigned *)(at))
#define SIZE(at) (HEADER(at) & ~7u)
#define ALIGNED(at) ((char *)(((uintptr_t)(at) + 7) & ~(uintptr_t)7))

static uint64_t pool[1 << 14];

int main(void) {
    char *at = (char *)pool;
    for (int i = 0; i < 2000; i++) {
        HEADER(at) = (16 + i % 5 * 8) | (i & 1);
        at += SIZE(at);
    }
    long used = 0;
    for (int round = 0; round < 3000; round++)
        for (at = (char *)pool; SIZE(at) > 0; at = ALIGNED(at + SIZE(at))) used += HEADER(at) & 1;
    printf("%ld\n", used);
    return 0;
}
