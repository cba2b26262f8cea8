// Where C leaves the order of evaluation open, it is the one that gcc takes on x86-64.
#include <stdio.h>

int count;
int slots[4];

int bump(void) { return ++count; }
int say(int n) { printf("<%d>", n); return n; }
int three(int a, int b, int c) { return a * 100 + b * 10 + c; }
int change(int *p) { return *p += 10; }

int main(void) {
    printf(" %d\n", three(say(1), say(2), say(3)));
    printf(" %d\n", say(1) + say(2) * say(3));
    printf("%d %d %d\n", bump(), bump(), count);
    count = 0;
    printf("%d ", count + bump());
    printf("%d ", count - bump());
    printf("%d\n", count < bump());
    count = 0;
    count += bump();
    slots[count] = bump();
    printf("%d %d %d\n", count, slots[2], slots[3]);
    int x = 1;
    printf("%d %d %d\n", x, change(&x), x);
    int list[] = {say(4), say(5)};
    printf(" %d\n", (say(0) && say(6)) + (say(7) || say(8)) + list[1]);
    return 0;
}

// expect: <3><2><1> 123
// expect: <1><2><3> 7
// expect: 2 1 0
// expect: 2 -1 0
// expect: 3 3 0
// expect: 11 11 1
// expect: <4><5><0><7> 6
// exit: 0
