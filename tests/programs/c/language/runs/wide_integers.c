// `__int128`, and bit-fields wider than an `int`, which compute at their own width.
#include <stdio.h>

typedef unsigned long long word;
typedef unsigned __int128 pair;

void show(pair value) {
    printf("%016llx %016llx\n", (word)(value >> 64), (word)value);
}

word power(word base, word exponent, word modulus) {
    pair result = 1, square = base;
    for (; exponent; exponent /= 2, square = square * square % modulus)
        if (exponent & 1) result = result * square % modulus;
    return result;
}

__int128_t offset = -5;

int main(void) {
    printf("%llu\n", power(3, 1000000007, 18446744073709551557U)); // expect: 12125643262453392000
    __int128 big = (__int128)1 << 100;
    show(-big / 7 + offset); // expect: fffffffdb6db6db6 db6db6db6db6db69
    show(~big >> 70 ^ -1U); // expect: ffffffffffffffff ffffffff40000000
    show(1e30); // expect: 0000000c9f2c9cd0 4675000000000000
    big += 0.5;
    int row[] = {4, 5, 6};
    printf("%g %Lg %d %d %d\n", (double)-big, (long double)(pair)offset, offset < 0, (pair)offset < 0, row[big >> 99]); // expect: -1.26765e+30 3.40282e+38 1 0 6

    struct { word e : 33, w : 32; long long s : 40; } x = {0x1ffffffff, 0xffffffff, -2};
    printf("%llu %llu %d\n", (word)(x.e + 1), (word)(x.w + 1), (int)sizeof(x.w + 0)); // expect: 0 0 4
    printf("%llu %llu %llu\n", (word)(x.e + 1LL), (word)(x.e << 4), (word)-x.e); // expect: 8589934592 8589934576 1
    printf("%d %lld %lld\n", x.e == -1, (long long)(x.s + x.e), (long long)(x.s * 1U)); // expect: 1 8589934589 -2
    x.e /= -2;
    printf("%llu %llu\n", (word)x.e, (word)~x.e); // expect: 1 8589934590
}
