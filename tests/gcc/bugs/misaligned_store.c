// Storing an `int` at an odd address.
#include <stdlib.h>

int main(void) {
    char *packet = calloc(16, 1);
    *(int *)(packet + 1) = 3; // warning: multiple
    free(packet);
}
