#include <stdio.h>
#include <stdlib.h>

#define SIZE 200000

static int ascending(const void *left, const void *right) {
    int a = *(const int *)left, b = *(const int *)right;
    return (a > b) - (a < b);
}

int main(void) {
    int *items = malloc(SIZE * sizeof *items);
    unsigned seed = 1;
    for (int i = 0; i < SIZE; i++) {
        seed = seed * 1103515245u + 12345u;
        items[i] = (int)(seed >> 8);
    }
    qsort(items, SIZE, sizeof *items, ascending);
    printf("%d %d\n", items[0], items[SIZE / 2]);
    free(items);
    return 0;
}
