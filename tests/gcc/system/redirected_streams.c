#include <stdio.h>

int main(void) {
    puts("The answer goes to a file.");
    freopen("graph.txt", "r", stdin);
    freopen("distances.txt", "w", stdout);
    int places, roads, from[20], to[20], length[20], best[20] = {0};
    scanf("%d %d", &places, &roads);
    for (int i = 0; i < roads; i++) scanf("%d%d%d", from + i, to + i, length + i);
    for (int i = 1; i < places; i++) best[i] = 999;
    for (int turn = 0; turn < places * roads; turn++) {
        int i = turn % roads;
        if (best[from[i]] + length[i] < best[to[i]]) best[to[i]] = best[from[i]] + length[i];
    }
    for (int i = 0; i < places; i++) printf("%d ", best[i]);
    putchar('\n');
    printf("%d %d\n", getchar(), fileno(stdout));
    puts(getchar() == EOF && feof(stdin) ? "end" : "more");
    fclose(stdin);
    fclose(stdout);
}
