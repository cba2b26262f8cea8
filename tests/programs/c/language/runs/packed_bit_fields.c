// Packed bit-fields lie end to end, across any boundary.
#include <stdio.h>

struct __attribute__((packed)) header { unsigned kind : 3, length : 21; } header = {5, 0x12345};
struct __attribute__((packed)) long_one { char tag : 5; long long value : 64; char last : 7; };
#pragma pack(push, outer, 2)
struct paired { char mark; int wide : 30; int : 0; char after; };
#pragma pack(pop, outer)
struct loose { char mark; int value __attribute__((packed)); short next; };
enum __attribute__((packed)) small { NONE, SOME };

void dump(const void *bytes, int count) {
    for (int i = 0; i < count; i++) printf("%02x", ((const unsigned char *)bytes)[i]);
    puts("");
}

int main(void) {
    printf("%d %d", (int)sizeof(struct paired), (int)sizeof(struct loose));
    printf(" %d\n", (int)sizeof(enum small)); // expect: 10 8 1
    header.length += 0x100000;
    dump(&header, sizeof header); // expect: 2d1a89
    static struct long_one it = {-1, -0x123456789abcdef, 9};
    it.value *= 2;
    dump(&it, sizeof it); // expect: 5f840c951da62eb73f01
    printf("%d %lld %d\n", it.tag, it.value, it.last); // expect: -1 -163971058432973790 9
}
