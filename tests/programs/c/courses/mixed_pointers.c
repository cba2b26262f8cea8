// A file may mix pointers and integers with no cast, as Visual Studio and gcc 13 let it.
#include <stdio.h>

typedef struct { int x, y; } Point;
typedef struct { int width, height; } Size;

int second(Point *point) { return point->y; }
long unboxed(void *item) { return item; } // warning: `unboxed` returns `long`
void clear(int *target) { *target = 0; }

int main(void) {
    Size size = {3, 4};
    int pair[2] = {5, 6}, n = 7;
    printf("%d\n", second(&size)); // warning: but this is `Size *`
    // expect: 4
    printf("%d\n", second(pair)); // warning: but this is `int *`
    // expect: 6
    printf("%ld\n", unboxed(10)); // warning: `unboxed` needs `void *`
    // expect: 10
    unsigned long address = &n; // warning: stored where `unsigned long` is needed
    int *back = address; // warning: stored where `int *` is needed
    printf("%d\n", *back); // expect: 7
    puts(n ? "yes" : 'n'); // warning: they are `char *` and `int`
    // expect: yes
    printf("%d\n", second(n ? &size : pair)); // warning: they are `Size *` and `int *`
    // expect: 4
    clear(!n); // warning: put `&` before it
    // error: NullPointer
}
