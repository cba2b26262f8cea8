// Keeping a pointer into a block across `realloc`.
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int *numbers = calloc(2, sizeof(int)), *first = numbers;
    numbers = realloc(numbers, 100 * sizeof(int));
    printf("%d\n", *first); // error: UseAfterFree
    free(numbers);
}
