// layout: x86 upward dijkstra
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    long scanned[2] = {0, 7};
    sscanf("-1", "%ld", scanned);
    printf("%lx %ld %zu\n", scanned[0], scanned[1], SIZE_MAX); // expect: ffffffff 7 4294967295
    printf("%ld %ld\n", LONG_MAX, strtol("5000000000", NULL, 10)); // expect: 2147483647 2147483647
    printf("%zu %zu %s\n", sizeof(intptr_t), sizeof(int64_t), PRId64); // expect: 4 8 lld
}
