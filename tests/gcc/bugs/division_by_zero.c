// The average of no numbers.
#include <stdio.h>

int average(int total, int count) {
    return total / count; // error: DivideByZero
}

int main(void) {
    printf("%d\n", average(0, 0));
}
