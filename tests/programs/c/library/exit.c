#include <stdio.h>
#include <stdlib.h>

void first(void) { puts("registered first"); }
void second(void) { puts("registered second"); }

int main(void) {
    atexit(first);
    atexit(second);
    return 3;
}
// expect: registered second
// expect: registered first
// exit: 3
