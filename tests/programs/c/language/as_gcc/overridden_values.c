// What a later designator leaves of an earlier value, and what a parameter's length does.
#include <stddef.h>
#include <stdio.h>

struct pair { int a, b; };
union word { long all; int half; char bytes[8]; };
typedef union { int *number; long *wide; } __attribute__((transparent_union)) pointer;

static struct { struct pair pair; } fixed = {.pair = (struct pair){1, 2}, .pair.b = 5};
union word narrowed = {.all = -1, .half = 1}, filled = {.bytes[0] = 1, .bytes[1] = 1};
struct { int none[0], after; } empty = {1, 2}; // warning: no room for this value

static int first(pointer it) { return it.number ? *it.number : -1; }
extern inline __attribute__((gnu_inline)) double half(void) { return 0; }
static double twice(void) { return 2 * half(); }
double half(void) { return 0.5; }
static void announce(int[printf("length ")]) {}

static void override(void) {
    struct pair given = {1, 2};
    struct pair row[3] = {given, given, {1, 2}, [0].b = 5, [2].b = 6};
    printf("%d %d %d %d %d\n", row[0].a, row[0].b, row[1].a, row[2].a, fixed.pair.a); // expect: 0 5 1 1 1
}

static void override_ranges(void) {
    struct pair given = {1, 2};
    struct pair after[3] = {[0 ... 2] = given, [1].b = 7}, before[3] = {given, given, given, [0 ... 1].b = 7};
    printf("%d %d %d %d %d\n", after[1].a, after[1].b, after[2].a, before[0].a, before[2].a); // expect: 0 7 1 0 1
    struct pair listed[3] = {given, given, [1 ... 2] = {3, 4}, [0].b = 7, [1].b = 7};
    struct pair worked_out[2] = {[0 ... 1] = {given.a, 4}, [1].b = 7};
    printf("%d %d %d %d\n", listed[0].a, listed[1].a, worked_out[0].a, worked_out[1].a); // expect: 0 3 1 0
    struct pair grid[2][2] = {[0 ... 1][0 ... 1] = given, [1][0].b = 7};
    printf("%d %d\n", grid[1][0].a, grid[1][1].a); // expect: 0 1
    static union word words[3] = {[0 ... 2].half = -1, [1].bytes[1] = 7}, under[2] = {{-1}, {-1}, [0 ... 1].bytes[0] = 7};
    printf("%d %d %d\n", words[1].half, words[2].half, under[0].half); // expect: 1792 -1 7
}

int main(void) {
    override();
    override_ranges();
    printf("%ld %d %d\n", narrowed.all, filled.half, empty.after); // expect: 1 257 2
    printf("%g\n", twice()); // expect: 1
    announce(NULL);
    printf("%d %d\n", first(&fixed.pair.b), first(NULL)); // expect: length 5 -1
    printf("%zu\n", offsetof(struct { int before; struct pair row[2]; }, row->b)); // expect: 8
}
