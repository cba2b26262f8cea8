// A pointer to a nested function belongs to the call that made it.
#include <stdio.h>
#include <stdlib.h>

static int digits(int depth, int (*earlier)(void)) {
    int so_far(void) { return (earlier ? earlier() * 10 : 0) + depth; }
    return depth < 4 ? digits(depth + 1, so_far) : so_far();
}

static int sum(int (*term)(int), int count) {
    int total = 0;
    while (count--) total += term(count);
    return total;
}

int main(void) {
    int row[] = {1, 3, 2}, direction = -1, calls = 0;
    int compare(const void *a, const void *b) { return direction * (*(int *)a - *(int *)b); }
    int counted(int n) { return n % 3 + ++calls % 2; }
    qsort(row, 3, sizeof *row, compare);
    printf("%d %d %d\n", row[0], digits(1, NULL), sum(&counted, 1500)); // expect: 3 1234 2250
}
