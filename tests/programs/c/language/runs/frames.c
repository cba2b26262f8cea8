// Each way that gcc passes an argument or places a variable on x86-64, where all its offsets hold.
#include <stdarg.h>
#include <stdio.h>

struct one { char c; };
struct three { char c[3]; };
struct pair { int a, b; };
struct triple { int a, b, c; };
struct mixed { double real; long long whole; };
struct floats { float x, y, z; };
struct large { long long row[3]; };

int twice(int n) { return 2 * n; }

double scalars(char a, short b, int c, long long d, char e, float f, double g) {
    return a + b + c + d + e + f + g;
}

long long many(int a, int b, int c, int d, int e, int f, char seventh, int eighth, long long ninth) {
    int first = a + b + c + d + e + f;
    return first + seventh * 100 + eighth * 1000 + ninth * 10000;
}

double reals(double a, double b, double c, double d, double e, double f, double g, double h, float ninth, int n) {
    return a + b + c + d + e + f + g + h + ninth * n;
}

int small_structs(int n, struct one a, struct three b, struct pair c, struct triple d) {
    return n + a.c + b.c[2] + c.b + d.c;
}

double halves(int n, struct floats a, int m) { return n + a.z + m; }
double mixed(struct mixed a) { return a.real + a.whole; }

// One register is left, so the struct goes on the stack and `last` takes the register.
int overflowing(int a, int b, int c, int d, int e, struct triple t, int last) {
    return a + b + c + d + e + t.c + last;
}

struct triple in_registers(int a, int b, int c, int d, int e, int f) {
    struct triple made = {a + b, c + d, e + f};
    return made;
}

struct large in_memory(int n, struct large given, long double wide) {
    given.row[2] += n + wide;
    return given;
}

int first_of(int count, ...) {
    int none = 0;
    return count + none;
}

int summed(int count, ...) {
    va_list rest;
    int sum = 0;
    va_start(rest, count);
    while (count--) sum += va_arg(rest, int);
    va_end(rest);
    return sum;
}

int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

int guarded(int key) {
    char before[5] = "abcd";
    volatile int changed = 0;
    char buffer[20] = "x";
    int plain = key, pointed = 2, *pointer = &pointed;
    return before[0] - buffer[1] + changed + plain + *pointer;
}

int merged(int n) {
    int once = 1;
    int total = 0;
    if (n) { int then = twice(1); total += then; } else { int otherwise = twice(2); total += otherwise; }
    for (int i = 0; i < n; i++) { int inside = i; int few[2] = {inside, 1}; total += few[0]; }
    int after = total + once;
    return after;
}

// The parameters' slots overlap the machine's argument registers, from either side.
int just_above(long long a, long long b, long long c) { char pad[112] = {0}; return a * 100 + b * 10 + c + pad[0]; }
int just_below(long long a, long long b, long long c) { char pad[144] = {0}; return a * 100 + b * 10 + c + pad[0]; }

int after_array(int n) {
    int row[n];
    row[0] = 7;
    return many(1, 1, 1, 1, 1, 1, 2, 3, row[0]);
}

int main(void) {
    struct triple t = {1, 2, 3};
    struct large l = {{1, 2, 3}};
    printf("%g\n", scalars(1, 2, 3, 4, 5, 0.5f, 0.25)); // expect: 15.75
    printf("%lld\n", many(1, 2, 3, 4, 5, 6, 7, 8, 9)); // expect: 98721
    printf("%g\n", reals(1, 2, 3, 4, 5, 6, 7, 8, 0.5f, 3)); // expect: 37.5
    printf("%d\n", small_structs(1, (struct one){2}, (struct three){{0, 0, 3}}, (struct pair){0, 4}, t)); // expect: 13
    printf("%g\n", halves(1, (struct floats){0, 0, 4}, 8)); // expect: 13
    printf("%g\n", mixed((struct mixed){0.5, 2})); // expect: 2.5
    printf("%d\n", overflowing(1, 1, 1, 1, 1, t, 10)); // expect: 18
    t = in_registers(1, 2, 3, 4, 5, 6);
    printf("%d %d %d\n", t.a, t.b, t.c); // expect: 3 7 11
    l = in_memory(1, l, 2);
    printf("%lld\n", l.row[2]); // expect: 6
    printf("%d\n", first_of(4, 5)); // expect: 4
    printf("%d\n", summed(3, 1, 2, 3)); // expect: 6
    printf("%d\n", fibonacci(10)); // expect: 55
    printf("%d\n", guarded(1)); // expect: 100
    printf("%d\n", merged(3)); // expect: 6
    printf("%d\n", just_above(1, 2, 3)); // expect: 123
    printf("%d\n", just_below(1, 2, 3)); // expect: 123
    printf("%d\n", after_array(3)); // expect: 73206
}
