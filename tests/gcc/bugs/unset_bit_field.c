// Reading a bit-field beside the one that was set.
#include <stdio.h>

int main(void) {
    struct { unsigned ready : 1, failed : 1; } state;
    state.ready = 1;
    printf("%d\n", state.failed); // error: Uninitialized
}
