// What a project's own copy of cs50.h declares needs no cs50.c.
#include <stdarg.h>
#include <stdio.h>

char *get_string(va_list *list, const char *format, ...);
#define get_string(...) get_string(NULL, __VA_ARGS__)
int get_int(const char *format, ...);

int main(void) {
    char *name = get_string("Name %d: ", 1); // input: Ada
    int age = get_int("Age: "); // input: 36
    printf("%s %d\n", name, age); // expect: Name 1: Age: Ada 36
}
