#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct item { const char *name; int weight, worth; };
struct choice { int worth; char taken[6]; };

const struct item items[] = {{"rope", 3, 5}, {"lamp", 4, 7}, {"map", 1, 3}, {"tent", 7, 11}, {"pan", 2, 2}};
long long memo[91];

long long ways(int stairs) {
    return stairs < 2 ? 1 : memo[stairs] != -1 ? memo[stairs] : (memo[stairs] = ways(stairs - 1) + ways(stairs - 2));
}

struct choice best(int from, int room) {
    if (from == 5) return (struct choice){0, "-----"};
    struct choice without = best(from + 1, room), with;
    if (items[from].weight > room) return without;
    with = best(from + 1, room - items[from].weight);
    with.worth += items[from].worth;
    with.taken[from] = *items[from].name;
    return with.worth > without.worth ? with : without;
}

int main(void) {
    memset(memo, 0xff, sizeof(memo));
    printf("%lld\n", ways(90));
    for (int room = 0; room <= 16; room += 4) printf("%2d: %s %d\n", room, best(0, room).taken, best(0, room).worth);
    int **pascal = (int **)malloc(7 * sizeof(int *));
    for (int n = 0; n < 7; n++) {
        pascal[n] = (int *)malloc((n + 1) * sizeof(int));
        for (int k = 0; k <= n; k++)
            printf("%-4d", pascal[n][k] = k % (n ? n : 1) ? pascal[n - 1][k - 1] + pascal[n - 1][k] : 1);
        printf("|\n");
    }
    for (int n = 0; n < 7; n++) free(pascal[n]);
    free(pascal);
}
