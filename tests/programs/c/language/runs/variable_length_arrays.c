// Arrays whose lengths are known only at run time.
#include <stdio.h>
#include <stdlib.h>

void fill(int rows, int columns, int grid[rows][columns]);

int trace(int n, int grid[][n]) {
    int sum = 0;
    for (int i = 0; i < n; i++) sum += grid[i][i];
    return sum;
}

int depth(int n) {
    char marks[n + 1];
    marks[n] = n;
    return n == 0 ? 0 : depth(n - 1) + marks[n];
}

int main(void) {
    int n = 3;
    int square[n][n], tall[n][2], wide[2][n];
    typedef int Row[n];
    n = 100;
    fill(3, 3, square), fill(3, 2, tall), fill(2, 3, wide);
    printf("%d %d %d\n", trace(3, square), tall[2][1], wide[1][2]);
    printf("%d %d %d\n", (int)sizeof square, (int)sizeof(Row), (int)(&square[2] - square));

    n = 2;
    int (*heap)[n] = malloc(sizeof(int[n][n]));
    fill(n, n, heap);
    printf("%d %d\n", (heap + 1)[0][1], depth(4));
    free(heap);

    int total = 0;
    for (int turn = 1; turn <= 100; turn++) {
        int large[100000 + turn];
        large[turn] = 1;
        total += large[turn];
    }
    printf("%d\n", total);
    return 0;
}

void fill(int rows, int columns, int grid[rows][columns]) {
    for (int i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++) grid[i][j] = i * 10 + j;
}

// expect: 33 21 12
// expect: 36 12 2
// expect: 11 10
// expect: 100
// exit: 0
