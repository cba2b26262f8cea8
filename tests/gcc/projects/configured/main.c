// The command line chooses a type, a size and a formula for every file.
#include <stdio.h>

#include "lib/ring.h"

int main(void) {
    struct ring ring = {0};
    for (int i = 1; i <= 5; i++) printf("%g\n", (double)ring_add(&ring, SCALE(i)));
    printf("%s %zu\n", GREETING, sizeof ring);
}
