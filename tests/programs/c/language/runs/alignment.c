// `_Alignas` on members and on static variables.
#include <stdint.h>
#include <stdio.h>

struct spaced { char first; _Alignas(16) char second; };
char before;
static _Alignas(64) char pool[] = {1, 2, 3};

int main(void) {
    _Alignas(int) char bytes[5];
    printf("%d %d\n", (int)sizeof(struct spaced), (int)sizeof pool); // expect: 32 3
    printf("%d %d\n", (int)((uintptr_t)pool % 64), (int)((uintptr_t)bytes % 4)); // expect: 0 0
}
