// Using the result of a function that returned none.
#include <stdio.h>

int sign(int n) {
    if (n > 0) return 1;
    if (n < 0) return -1;
}

int main(void) {
    printf("%d\n", sign(0)); // error: Uninitialized
}
