// Promotions, the usual conversions, wrapping, division and shifts. Variables and constants must
// agree, since constants are folded by the compiler and variables computed by the machine.
#include <limits.h>
#include <stdio.h>

int main(void) {
    signed char tiny = -3;
    unsigned char byte = 250;
    short half = -32768;
    unsigned short word = 65535;
    unsigned one = 1;
    int minus = -1, seven = 7, two = 2;
    long long wide = -1;
    printf("%d %d %d\n", tiny + byte, half - word, byte * byte);
    printf("%d %d %d %d\n", minus < one, -1 < 1u, wide < one, -1LL < 1u);
    printf("%d %d %d %d\n", -seven / two, -7 / 2, -seven % two, -7 % 2);
    printf("%u %u %u\n", one - two, 1u - 2, minus / (one + 1));
    printf("%d %d %u %lld\n", -seven >> 1, -7 >> 1, ~one >> 28, 1LL << (seven * 5));
    printf("%d %d %d\n", (unsigned char)(byte + 10), (signed char)byte, (short)(word + 2));
    byte += 10, tiny *= 50, half--, word <<= 4;
    printf("%d %d %d %d\n", byte, tiny, half, word);
    printf("%d %d %d %d\n", seven & 5, seven | 8, seven ^ 2, !seven + ~seven);
    printf("%d %d %d %d\n", 010, 0x1F, 'a', '\377');
    printf("%d %d %d\n", (int)sizeof 2147483647, (int)sizeof 2147483648, (int)sizeof 0xFFFFFFFF);
    printf("%llu %lld\n", ULLONG_MAX / 3, LLONG_MIN + seven);
    _Bool flag = 256, fraction = 0.5, none = (void *)0;
    flag++;
    printf("%d %d %d %d\n", flag, fraction, none, (_Bool)(word + 0LL));
    return 0;
}

// expect: 247 -98303 62500
// expect: 0 0 1 1
// expect: -3 -3 -1 -1
// expect: 4294967295 4294967295 2147483647
// expect: -4 -4 15 34359738368
// expect: 4 -6 1
// expect: 4 106 32767 65520
// expect: 5 15 5 -8
// expect: 8 31 97 -1
// expect: 4 8 4
// expect: 6148914691236517205 -9223372036854775801
// expect: 1 1 0 1
// exit: 0
