// Freeing a block through two copies of a struct.
#include <stdlib.h>

int main(void) {
    struct { char *text; } original = {malloc(8)}, copy = original;
    free(original.text);
    free(copy.text); // error: DoubleFree
}
