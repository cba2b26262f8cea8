// Attributes and `asm` that name or size things, and `asm` that does nothing.
#include <stdio.h>

int next(int n) { return n + 1; }
int successor(int) __attribute__((alias("next")));
int total = 3;
extern int sum __attribute__((alias("total")));
extern int optional(void) __attribute__((weak));
int length(const char *) __asm__("strlen");
typedef unsigned byte __attribute__((mode(QI)));
typedef int loose __attribute__((aligned(1)));
struct header { char kind; loose size; };
_Pragma("pack(push, 2)") struct tight { char kind; int size; }; _Pragma("pack(pop)")

unsigned cycles(void) {
    unsigned low, high;
    __asm__ volatile("rdtsc" : "=a"(low), "=d"(high));
    return low;
}

int main(void) {
    sum++;
    printf("%d %d %d %d\n", successor(1), total, optional == NULL, length("four")); // expect: 2 4 1 4
    printf("%d %zu %zu\n", (byte)257, sizeof(struct header), sizeof(struct tight)); // expect: 1 5 6
    __asm__ volatile("" ::: "memory");
    __asm__("nop; pause" : "+r"(total) : "r"(total++));
#if __has_include(<stdio.h>) && !__has_include("absent.h") && __has_attribute(cleanup) \
    && __has_builtin(__builtin_clz) && !__has_builtin(__builtin_absent) && __GNUC__ > 4
    printf("%s %d\n", R"tag(a\n"b")tag", (__UINT8_TYPE__)__INT16_MAX__); // expect: a\n"b" 255
#endif
}
