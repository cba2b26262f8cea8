// An index so large that it lands in another block.
#include <stdint.h>
#include <stdlib.h>

int main(void) {
    char *first = malloc(16), *second = malloc(16);
    size_t index = (uintptr_t)second - (uintptr_t)first;
    first[index] = 1; // error: OutOfBounds
    free(first);
    free(second);
}
