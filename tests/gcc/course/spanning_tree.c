#include <stdio.h>
#include <stdlib.h>

#define FOR(i, n) for (int i = 0; i < (n); ++i)
#if !defined(TOWNS) || TOWNS < 2
#define TOWNS 8
#endif

int parent[TOWNS], roads[TOWNS * TOWNS][3], count;

int find(int x) { return parent[x] == x ? x : (parent[x] = find(parent[x])); }
int cheaper(const void *a, const void *b) { return (*(const int(*)[3])a)[2] - ((const int *)b)[2]; }

int main(void) {
    int cost = 0;
    FOR(a, TOWNS) {
        parent[a] = a;
        FOR(b, a) {
            int *road = roads[count++];
            road[0] = a, road[1] = b, road[2] = 1 + (a * 31 ^ b * 17) % 9;
        }
    }
    qsort(roads, count, sizeof roads[0], cheaper);
    FOR(i, count) {
        int a = find(roads[i][0]), b = find(roads[i][1]);
        if (a == b) continue;
        parent[a] = b;
        cost += roads[i][2];
        printf("%d - %d\t%d\n", roads[i][0], roads[i][1], roads[i][2]);
    }
    div_t share = div(cost, 3);
    printf("%d = 3 * %d + %d\n", cost, share.quot, share.rem);
}
