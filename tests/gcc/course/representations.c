#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

union real {
    float value;
    uint32_t bits;
    struct { unsigned fraction : 23, exponent : 8, sign : 1; } parts;
};

struct loose { char a; double b; short c; };
struct tight { double b; short c; char a; };

void dump(const void *object, size_t size) {
    for (const unsigned char *byte = object; size--; byte++) printf("%02x%s", *byte, size ? " " : "\n");
}

void binary(unsigned value) {
    for (int bit = sizeof value * CHAR_BIT - 1; bit >= 0; bit--) {
        putchar('0' + (value >> bit & 1));
        if (bit % 8 == 0) putchar(bit ? '_' : '\n');
    }
}

int main(void) {
    union real r = {-6.25f};
    printf("%u %u %#x\n", r.parts.sign, r.parts.exponent, r.parts.fraction);
    r.parts.exponent += 2;
    binary(r.bits);
    dump(&r, sizeof r);
    double tenth = 0.1;
    uint64_t raw;
    memcpy(&raw, &tenth, sizeof raw);
    printf("%g %#lx %.20f %a\n", r.value, raw, tenth, tenth);
    printf("%zu %zu %d\n", sizeof(struct loose), sizeof(struct tight), (int)sizeof 'a');
    signed char small = 200;
    unsigned short wrapped = -1;
    printf("%d %u %d %d %d\n", small, wrapped, -1 < 1u, -7 >> 1, -7 % 3);
    printf("%d %u %ld %lu\n", INT_MIN, UINT_MAX, LONG_MIN, ULONG_MAX);
    dump("한글", sizeof "한글");
}
