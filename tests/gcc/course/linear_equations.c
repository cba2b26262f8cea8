#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

int main(void) {
    int n, i, j, k;
    float m[10][11], x[10], row[11];
    printf("Unknowns: ");
    scanf("%d", &n);
    for (i = 0; i < n; i++)
        for (j = 0; j <= n; j++) scanf("%f", &m[i][j]);
    for (k = 0; k < n; k++) {
        int best = k;
        for (i = k + 1; i < n; i++)
            if (fabs(m[i][k]) > fabs(m[best][k])) best = i;
        if (fabsf(m[best][k]) < FLT_EPSILON) return 1;
        memcpy(row, m[k], sizeof row);
        memmove(m[k], m[best], sizeof row);
        memcpy(m[best], row, sizeof row);
        for (i = k + 1; i < n; i++) {
            float factor = m[i][k] / m[k][k];
            for (j = k; j <= n; j++) m[i][j] -= factor * m[k][j];
        }
    }
    for (i = n - 1; i >= 0; i--) {
        x[i] = m[i][n];
        for (j = i + 1; j < n; j++) x[i] -= m[i][j] * x[j];
        x[i] /= m[i][i];
        printf("\nx%d = %+.8f (%e)", i, x[i], x[i]);
    }
    return 0;
}
