#include <stdio.h>
#include <string.h>

static int least(int a, int b, int c) { return a < b ? (a < c ? a : c) : (b < c ? b : c); }

static void show(int rows, int columns, int table[rows][columns]) {
    for (int i = 0; i < rows; i++, puts(""))
        for (int j = 0; j < columns; j++) printf("%3d", table[i][j]);
}

static int distance(const char *a, const char *b) {
    int n = strlen(a), m = strlen(b);
    int d[n + 1][m + 1];
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++)
            d[i][j] = !i || !j ? i + j
                               : least(d[i - 1][j] + 1, d[i][j - 1] + 1,
                                       d[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
    show(n + 1, m + 1, d);
    printf("%zu bytes, %zu a row\n", sizeof d, sizeof d[0]);
    return d[n][m];
}

int main(void) {
    printf("%d\n", distance("pointer", "painters"));
    return distance("heap", "");
}
