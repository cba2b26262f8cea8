// Freeing a local array.
#include <stdlib.h>

int main(void) {
    char buffer[16], *text = buffer;
    free(text); // error: InvalidFree
}
