#include <stdio.h>
#include <stdlib.h>

#define N 3

double **new_matrix(int rows, int columns) {
    double **m = malloc(rows * sizeof(double *));
    m[0] = calloc(rows * columns, sizeof(double));
    for (int i = 1; i < rows; i++) m[i] = m[i - 1] + columns;
    return m;
}

void multiply(int a[][N], int (*b)[N], int out[N][N]) {
    int i, j, k;
    for (i = 0; i < N; i++)
        for (j = 0; j < N; j++)
            for (out[i][j] = k = 0; k < N; k++) out[i][j] += a[i][k] * *(*(b + k) + j);
}

int total(const int *cells, int count) {
    int sum = 0;
    while (count-- > 0) sum += *cells++;
    return sum;
}

int main(void) {
    int a[N][N] = {{2, -1}, {0, 3, 4}, [2][2] = 5}, b[N][N] = {1, 2, 3, 4, 5, 6, 7, 8, 9}, c[N][N];
    multiply(a, b, c);
    double **t = new_matrix(N, N);
    for (int i = 0; i < N * N; i++) t[i % N][i / N] = c[i / N][i % N] / 7.0;
    for (int i = 0; i < N; i++) printf("| %8.3f %8.3f %8.3f |\n", t[i][0], t[i][1], t[i][2]);
    printf("%d %d\n", total(&c[0][0], N * N), total((int *)b, N * N));
    int(*rows)[4] = malloc(2 * sizeof *rows);
    for (int i = 0; i < 8; i++) rows[i / 4][i % 4] = i;
    printf("%d %td\n", rows[1][2], &rows[1] - rows);
    free(rows);
    free(*t);
    free(t);
}
