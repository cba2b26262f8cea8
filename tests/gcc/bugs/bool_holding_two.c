// A `bool` that holds neither 0 nor 1.
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    bool seen[4];
    memset(seen, -1, sizeof seen);
    printf("%d\n", seen[1]); // warning: neither
}
