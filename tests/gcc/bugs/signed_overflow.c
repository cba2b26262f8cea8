// A factorial too large for an `int`.
#include <stdio.h>

int main(void) {
    int product = 1;
    for (int i = 2; i <= 13; i++) product *= i; // warning: Overflow
    printf("%d\n", product);
}
