// Ranges of cases and of elements, and constants that only gcc takes for such.
#include <limits.h>
#include <stdio.h>

static int band(int n) {
    switch (n) {
    case INT_MIN ... -1: return 1;
    case 0 ... 9: return 2;
    case 1000 ... INT_MAX: return 3;
    }
    return 0;
}

struct point { int x, y; } points[4] = {[0 ... 2].y = 5, {1}};
int grid[3][4] = {[1 ... 2][1 ... 2] = 7, 9}, full[2][2] = {[0 ... 1][0 ... 1] = 4};
const int primes[] = {2, 3};
enum { BITS = __builtin_popcount(255), LOWEST = __builtin_ctz(40) };
enum { TOP = 1ULL << 63 };

int main(void) {
    static int second = primes[1];
    printf("%d%d%d%d%d%d\n", band(INT_MIN), band(-1), band(9), band(999), band(1000), band(INT_MAX)); // expect: 112033
    printf("%d %d %d %d\n", points[0].y, points[2].y, points[2].x, points[3].x); // expect: 5 5 0 1
    for (int i = 0; i < 12; i++) printf("%d", grid[i / 4][i % 4]);
    printf(" %d %d %d %d %d\n", full[1][1], second, BITS, LOWEST, TOP > 0); // expect: 000007700779 4 3 8 3 1
}
