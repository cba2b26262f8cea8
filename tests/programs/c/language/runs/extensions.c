// gcc's extensions to initial values, jumps and operators.
#include <stdio.h>

struct nothing {};
struct holder { int before; struct nothing gap; int after; } held = {1, {}, 2};
struct word { int length; char letters[]; } greeting = {5, "hello"};
struct series { int count; short items[]; } primes = {3, {2, 3, 5}};
struct pair { int a, b; } pairs[] = {[0 ... 4] = {1, 2}, [1] = {7}};
struct checked { short a, b; _Static_assert(sizeof(short) == 2, "two bytes"); };
_Static_assert((long)&((struct checked *)0)->b == 2, "a hand-written offsetof is constant");
int folded[] = {"abc"[1], !"text", &held != 0 && 2, &held ? 3 : 4};
int lonely[];
__thread int calls;
_Atomic(int) shared = 4;

struct nothing same(struct nothing it) { return it; }
int never_defined(void);
int counted(int n) { calls++; return n; }

int interpret(const char *code) {
    static void *const actions[] = {&&stop, &&add, &&twice};
    int total = 0;
    goto *actions[*code++];
add:
    total++;
    goto *actions[*code++];
twice:
    total *= 2;
    goto *actions[*code++];
stop:
    return total;
}

int main(void) {
    struct nothing local;
    held.gap = same(local);
    printf("%d %d\n", (int)sizeof(struct holder), held.after); // expect: 8 2
    printf("%s %d %d\n", greeting.letters, primes.items[2], (int)sizeof primes); // expect: hello 5 4
    printf("%d %d %d\n", (int)(sizeof pairs / sizeof *pairs), pairs[1].b, pairs[4].b); // expect: 5 0 2

    int marks[9] = {[1 ... 7] = counted(6), 3};
    printf("%d %d %d %d\n", marks[0], marks[7], marks[8], calls); // expect: 0 6 3 1
    struct { char name[4]; } replaced = {.name = "abc", .name = "x"};
    printf("%d %d %d\n", replaced.name[2], lonely[0], shared); // expect: 0 0 4

    int kept = counted(5) ?: 9, fallen = counted(0) ?: 9;
    printf("%d %d %d %d\n", kept, fallen, 0 ?: 2, calls); // expect: 5 9 2 3
    printf("%d\n", interpret("\1\1\2\1")); // expect: 5
    int sum = kept + ({
        int n = 0;
    again:
        if (counted(++n) < 3) goto again;
        n;
    });
    printf("%d\n", sum); // expect: 8
    printf("%c %d %d %d\n", folded[0], folded[1], folded[2], folded[3]); // expect: b 0 1 3
    if (0) never_defined();
}
// warning: This array has no length
