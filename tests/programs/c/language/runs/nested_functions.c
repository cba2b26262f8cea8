// gcc's functions inside a block reach the variables of the call that defined them.
#include <stdio.h>
#include <stdlib.h>

int depth_sum(int depth) {
    int total = depth;
    int add(int amount) { return total += amount; }
    return depth ? add(depth_sum(depth - 1)) : 0;
}

int main(void) {
    int row[] = {3, 1, 2}, calls = 0;
    struct { long double scale; } setting = {2};
    int descending(const void *a, const void *b) { return *(int *)b - *(int *)a; }
    qsort(row, 3, sizeof *row, descending);
    int sum(int count) {
        calls++;
        return count ? row[count - 1] + sum(count - 1) : 0;
    }
    long double scaled(int offset) {
        int inner(void) { return sum(3) + offset + (int)sizeof row; }
        return inner() * setting.scale;
    }
    long double result = scaled(100);
    printf("%d %Lg %d %d\n", row[0], result, calls, depth_sum(4)); // expect: 3 236 4 10
}
