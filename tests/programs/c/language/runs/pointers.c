// Pointer arithmetic, matrices walked in every usual way, and addresses one past the end.
#include <stdint.h>
#include <stdio.h>

int sum_rows(int (*rows)[3], int count) {
    int sum = 0;
    for (int (*row)[3] = rows; row < rows + count; row++) sum += (*row)[0] + row[0][2];
    return sum;
}

void swap(void *a, void *b, size_t size) {
    while (size--) {
        char kept = *(char *)a;
        *(char *)a++ = *(char *)b;
        *(char *)b++ = kept;
    }
}

int main(void) {
    int line[5] = {10, 20, 30, 40, 50}, *p = line, *end = &line[5];
    printf("%d %d %d %d\n", *(p + 1), 2 [line], end[-1], (int)(end - p));
    printf("%d ", *p++);
    printf("%d ", (*p)++);
    printf("%d ", *++p);
    p -= 1u;
    printf("%d %d\n", *p, (int)((char *)(&line + 1) - (char *)line));

    int grid[2][3] = {{1, 2, 3}, {4, 5, 6}}, flat = 0;
    for (int *cell = &grid[0][0]; cell != &grid[2][0]; cell++) flat += *cell;
    printf("%d %d %d %d\n", flat, sum_rows(grid, 2), *(*(grid + 1) + 1), *(*grid + 4));

    const char *names[] = {"ant", "bee"}, **name = names;
    printf("%s %c %c\n", *++name, **names, "xyz"[1]);
    printf("%d\n", *(int *)((uintptr_t)line + sizeof(int) * 2));

    struct { char tag; int n; } left, right;
    left.tag = 'l', left.n = 1, right.n = 2;
    swap(&left, &right, sizeof left);
    printf("%d %c\n", left.n, right.tag);
    return 0;
}

// expect: 20 30 50 5
// expect: 10 20 30 21 20
// expect: 21 14 5 5
// expect: bee a y
// expect: 30
// expect: 2 l
// exit: 0
