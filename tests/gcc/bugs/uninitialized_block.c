// Expecting `malloc` to give zeros.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int *counts = malloc(4 * sizeof(int));
    if (counts[2] == 0) puts("none yet"); // error: Uninitialized
    free(counts);
}
