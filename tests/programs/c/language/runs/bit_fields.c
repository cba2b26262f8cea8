// Bit-fields: layout, sign, wrapping, and fields beside bytes that are not set.
#include <stdio.h>

struct date { unsigned day : 5, month : 4, year : 12; };
struct mixed { char letter; int low : 3; int : 0; _Bool on : 1; long long wide : 40; };
union nibbles { unsigned char byte; struct { unsigned low : 4, high : 4; } parts; };
struct date epoch = {1, 1, .year = 1970};

int main(void) {
    struct date d;
    d.month = 12;
    printf("%d ", d.month);
    d.day = 31;
    d.day++;
    d.month += 5;
    printf("%d %d %d %d\n", d.day, d.month, d.year = 4097, d.day - 1 < 0); // warning: 12 bits
    struct mixed m = {'m', 5, 2, -2};
    m.wide *= 1LL << 33;
    printf("%c %d %d %lld\n", m.letter, m.low, m.on, (long long)m.wide);
    printf("%d %d %d\n", (int)sizeof d, sizeof m == 8 + sizeof(long), epoch.year);
    union nibbles n;
    n.byte = 0xA7;
    printf("%d %d\n", n.parts.low, n.parts.high--);
    return 0;
}

// expect: 12 0 1 1 1
// expect: m -3 1 -17179869184
// expect: 4 1 1970
// expect: 7 10
// exit: 0
