// Converting a `double` that no `int` can hold.
#include <stdio.h>

int main(void) {
    double distance = 9.46e15;
    printf("%d\n", (int)distance); // warning: Overflow
}
