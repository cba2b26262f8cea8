// What cannot run here compiles, and faults when it is reached.
int pick(int way) {
    typedef int lanes __attribute__((vector_size(16)));
    if (way == 1) { lanes all = {1}; return all[0]; }
    if (way == 2) asm("cpuid");
    while (way == 3) return __builtin_ia32_rdtsc();
    return 7;
}
pick(0) // value: 7
// %%
pick(1)
// error: Unsupported: `vector_size`
// %%
pick(2)
// error: Unsupported: assembly code
// %%
pick(3)
// error: Unsupported: `__builtin_ia32_rdtsc`
// %% Constructors and destructors of every cell run around `main`.
__attribute__((constructor)) void greet(void) { puts("hello"); }
__attribute__((destructor)) void part(void) { puts("bye"); }
// %%
int main(void) { puts("main"); }
// expect: hello
// expect: main
// expect: bye
// %%
void greet(void) { puts("plain"); }
int main(void) { puts("again"); }
// expect: again
// expect: bye
// %% Complex numbers last from cell to cell, and their parts are checked.
#include <complex.h>
double complex z = 3 + 4 * I;
// %%
z * z // value: {real = -7.0, imaginary = 24.0}
// %%
cabs(z * I) // value: 5.0
// %%
{ double complex half; __real__ half = 1; z = half + z; } // error: Uninitialized
// %%
z < 1 // error: TypeError: `<` cannot be used with `_Complex double`
// %%
z.real // error: NameError: no member
// %% A variable length in a struct is checked.
{ int n = 2; struct { int row[n], after; } s; s.row[2] = 1; } // error: OutOfBounds
// %% A `va_list` that has been printed from is used up.
void twice(const char *format, ...) {
    va_list list;
    va_start(list, format);
    vsnprintf(NULL, 0, format, list);
    vprintf(format, list);
}
twice("%d", 1);
// error: OutOfBounds
// %% A cell whose only variable has no bytes does not lend its block to the function that it calls.
int first(void *unused) { int row[1]; int *p = row; *p = 4; return *p; }
int other(void) { int row[1]; int *p = row; *p = 5; return *p; }
// %%
{ struct {} nothing; printf("%d %d\n", first(&nothing), other()); } // expect: 4 5
// %% What gcc warns of.
__attribute__((deprecated)) int old(void) { return 1; }
[[nodiscard]] int precious(void) { return 2; }
int typo __attribute__((alinged(8))); // warning: `alinged` is not an attribute
old(); // warning: `old` is deprecated
precious(); // warning: is meant to be used
// %%
volatile int flag;
int *plain = &flag; // warning: drops the `volatile`
char *text = "";
text == '\0' // warning: which then means `NULL`
// value: 0
// %%
_Noreturn void stop(void) { return; } // warning: declared never to return
void log_all(int level, int count, ...) {
    va_list list;
    va_start(list, level); // warning: the last parameter
}
// %%
inline int quick; // warning: `inline` is for functions
// %%
#define SAY(format) printf(format, __VA_ARGS__) // warning: needs a `...`
#if 0
It won't be compiled. // warning: never closed
#endif
#undef __DATE__ // warning: C's own macro
// %% An enum's constants are all `int`s, or else all of its own type.
enum { HIGH = 0x80000000, LOW = 1, EARLY = sizeof LOW };
enum { VAST = 1LL << 31, WIDTH = sizeof VAST, BELOW = -1 };
enum later : long long;
printf("%d %d %d %zu %zu\n", LOW - 2 > 0, (int)EARLY, (int)WIDTH, sizeof BELOW, sizeof(enum later));
// expect: 1 4 8 8 8
// %%
enum { GONE = 1 << 32 }; // warning: shifts every bit out
GONE // value: 0
// %% The rarest forms compile too.
int rare(int way) {
    static int row[4];
    if (way == 1) return (static int){3};
    if (way == 2) { enum { GAP = &row[3] - &row[1] }; return GAP; }
    if (way == 3) { int last(int n; int a[n], int n); return last(row, 4); }
    if (way == 4) { enum vast { LEAST = -1, MOST = -1ULL }; return sizeof(enum vast); }
    void *place[5];
    if (__builtin_setjmp(place)) return 8;
    __builtin_longjmp(place, 1);
}
rare(0) // value: 8
// %%
rare(1)
// error: Unsupported: `(static type){...}`
// %%
rare(2)
// error: Unsupported: addresses
// %%
rare(3)
// error: Unsupported: `f(int n; int a[n], int n)`
// %%
rare(4)
// error: Unsupported: more than 64 bits
// %%
int slip(int a; int b); // error: SyntaxError: Expected `)`
