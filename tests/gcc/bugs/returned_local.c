// Returning the address of a local variable.
#include <stdio.h>

int *answer(void) {
    int value = 42, *pointer = &value;
    return pointer;
}

int main(void) {
    printf("%d\n", *answer()); // error: DanglingPointer
}
