// Pointers to functions, the library's included, and functions that take `...`.
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef int Operation(int, int);
struct pair { int first; double second; };

Operation add;
int add(int a, int b) { return a + b; }
static int subtract(int a, int b) { return a - b; }
int (*choose(char sign))(int, int) { return sign == '+' ? add : &subtract; }
int apply(int operation(int, int), int n) { return (*operation)(n, 1); }

double total(const char *kinds, ...) {
    va_list list, again;
    va_start(list, kinds);
    va_copy(again, list);
    double sum = 0;
    for (; *kinds; kinds++) {
        if (*kinds == 'i') sum += va_arg(list, int);
        if (*kinds == 'd') sum += va_arg(list, double);
        if (*kinds == 's') sum += strlen(va_arg(list, char *));
        if (*kinds == 'p') sum += va_arg(list, struct pair).second;
    }
    sum += 100 * va_arg(again, int);
    va_end(again);
    va_end(list);
    return sum;
}

void report(const char *format, ...) {
    va_list list;
    va_start(list, format);
    printf("%s: ", __func__);
    vprintf(format, list);
    va_end(list);
}

void goodbye(void) { puts("goodbye"); }

int main(int argc, char *argv[]) {
    Operation *table[] = {add, subtract};
    printf("%d %d %d %d\n", table[1](5, 2), choose('+')(5, 2), apply(add, 1), *table == add);
    double (*root)(double) = sqrt;
    int (*print)(const char *, ...) = printf;
    print("%g %s\n", root(2.25), "through a pointer");
    char words[][4] = {"fig", "elm", "ash"};
    qsort(words, 3, sizeof *words, (int (*)(const void *, const void *))strcmp);
    report("%s %c %.1f\n", words[0], 'c', 2.5f);
    printf("%g\n", total("idspi", (char)1, 0.5f, "four", (struct pair){0, 0.25}, 2));
    printf("%d %d\n", argc, argv[argc] == NULL);
    atexit(goodbye);
    return 3;
}

// expect: 3 7 2 1
// expect: 1.5 through a pointer
// expect: report: ash c 2.5
// expect: 107.75
// expect: 1 1
// expect: goodbye
// exit: 3
