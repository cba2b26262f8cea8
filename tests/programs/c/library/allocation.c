#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    size_t huge = SIZE_MAX / 2;
    int *numbers = realloc(NULL, 2 * sizeof(int)), *zeros = calloc(3, sizeof(int));
    numbers[1] = 5;
    numbers = realloc(numbers, 400);
    printf("%d %d\n", numbers[1], zeros[2]); // expect: 5 0
    printf("%d %d %d\n", !malloc(huge), !calloc(huge, 4), !realloc(numbers, huge)); // expect: 1 1 1
    printf("%d %d\n", errno == ENOMEM, numbers[1]); // expect: 1 5
    for (size_t alignment = 8; alignment <= 1024; alignment *= 2) {
        char *block = aligned_alloc(alignment, alignment);
        block[alignment - 1] = 0;
        printf("%d", (int)((uintptr_t)block % alignment));
        free(block);
    }
    printf(" %d\n", realloc(numbers, 0) == NULL); // expect: 00000000 1
    free(zeros);
    free(NULL);
}
