// Using a freed block long after its address was reused.
#include <stdint.h>
#include <stdlib.h>

#define MEBIBYTE (1 << 20)

int main(void) {
    char *old = malloc(MEBIBYTE);
    uintptr_t address = (uintptr_t)old;
    free(old);
    char *fresh = malloc(MEBIBYTE);
    for (int tries = 0; tries < 1000 && (uintptr_t)fresh != address; tries++) {
        free(fresh);
        fresh = malloc(MEBIBYTE);
    }
    old[0] = 1; // error: UseAfterFree
    free(fresh);
}
