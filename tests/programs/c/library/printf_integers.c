#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

int main(void) {
    printf("[%d] [%5d] [%-5d] [%05d] [%+d] [% d]\n", 42, 42, 42, -42, 42, 42);
    // expect: [42] [   42] [42   ] [-0042] [+42] [ 42]
    printf("[%.3d] [%06.3d] [%.0d] [%+.0d] [%-05d]\n", 7, -7, 0, 0, 7);
    // expect: [007] [  -007] [] [+] [7    ]
    printf("[%x] [%#X] [%#x] [%#08x] [%o] [%#o] [%#.0o]\n", 255, 255, 0, 255, 8, 8, 0);
    // expect: [ff] [0XFF] [0] [0x0000ff] [10] [010] [0]
    printf("[%u] [%hhd] [%hhu] [%hd] [%hx]\n", -1, 200, -1, 70000, -1);
    // expect: [4294967295] [-56] [255] [4464] [ffff]
    printf("[%d] [%lld] [%llu] [%llo]\n", INT_MIN, LLONG_MIN, ULLONG_MAX, ULLONG_MAX);
    // expect: [-2147483648] [-9223372036854775808] [18446744073709551615] [1777777777777777777777]
    printf("[%zu] [%td] [%jd] [%ld]\n", sizeof(int), (char *)0 - (char *)0, (intmax_t)-3, -4L);
    // expect: [4] [0] [-3] [-4]
    printf("[%" PRId64 "] [%" PRIu8 "] [%" PRIXPTR "]\n", INT64_MAX, (uint8_t)258, (uintptr_t)171);
    // expect: [9223372036854775807] [2] [AB]
    printf("[%*d] [%*d] [%.*d] [%.*d]\n", 4, 1, -4, 1, 3, 1, -3, 1);
    // expect: [   1] [1   ] [001] [1]
}
