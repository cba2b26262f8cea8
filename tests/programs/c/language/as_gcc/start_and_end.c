// Constructors run by priority and then in order. Destructors run the other way, after `atexit`.
#include <stdio.h>
#include <stdlib.h>

static void unhurried(void) __attribute__((destructor));

__attribute__((constructor)) static void third(void) { printf("3"); }
__attribute__((constructor(200))) static void second(void) { printf("2"); }
__attribute__((constructor(101))) static void first(int count) { printf("%d", count); }
__attribute__((destructor(101))) static void last(void) { puts("last"); }
static void unhurried(void) { printf("unhurried "); }
__attribute__((destructor)) static void prompt(void) { printf("prompt "); }
static void registered(void) { printf("registered "); }

int main(void) {
    atexit(registered);
    puts(" main"); // expect: 123 main
    exit(0); // expect: registered prompt unhurried last
}
