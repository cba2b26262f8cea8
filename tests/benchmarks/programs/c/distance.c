#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int least(int a, int b) { return a < b ? a : b; }

static int edit_distance(const char *a, const char *b) {
    size_t rows = strlen(a) + 1, columns = strlen(b) + 1;
    int **cost = malloc(rows * sizeof *cost);
    for (size_t i = 0; i < rows; i++) {
        cost[i] = malloc(columns * sizeof **cost);
        for (size_t j = 0; j < columns; j++) {
            if (i == 0 || j == 0) cost[i][j] = (int)(i + j);
            else
                cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                                   cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
        }
    }
    int result = cost[rows - 1][columns - 1];
    for (size_t i = 0; i < rows; i++) free(cost[i]);
    free(cost);
    return result;
}

int main(void) {
    char a[401] = {0}, b[401] = {0};
    unsigned seed = 7;
    int total = 0;
    for (int round = 0; round < 60; round++) {
        for (int i = 0; i < 400; i++) {
            seed = seed * 1664525u + 1013904223u;
            a[i] = "ACGT"[seed >> 30];
            b[i] = "ACGT"[seed >> 20 & 3];
        }
        total += edit_distance(a, b);
    }
    printf("%d\n", total);
    return 0;
}
