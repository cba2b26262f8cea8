// Shifting an `int` by 40 bits.
#include <stdio.h>

int main(void) {
    int bit = 40;
    long mask = 1 << bit; // warning: Overflow
    printf("%lx\n", mask);
}
