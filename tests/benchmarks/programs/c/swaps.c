#include <stdio.h>

static void swap(int *a, int *b) {
    int kept = *a;
    *a = *b;
    *b = kept;
}

static void divide(int a, int b, int *quotient, int *remainder) {
    *quotient = a / b;
    *remainder = a % b;
}

static int gcd(int a, int b) {
    while (b != 0) {
        int quotient, remainder;
        divide(a, b, &quotient, &remainder);
        a = remainder;
        swap(&a, &b);
    }
    return a;
}

int main(void) {
    long total = 0;
    for (int i = 1; i < 700; i++)
        for (int j = 1; j < 700; j++) total += gcd(i, j);
    printf("%ld\n", total);
    return 0;
}
