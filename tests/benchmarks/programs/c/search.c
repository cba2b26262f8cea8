#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NODES 400

typedef struct {
    int count, linked[NODES][NODES], seen[NODES];
} Graph;

static int visit(Graph *graph, int from) {
    int reached = graph->seen[from] = 1;
    for (int to = 0; to < graph->count; to++)
        if (graph->linked[from][to] && !graph->seen[to]) reached += visit(graph, to);
    return reached;
}

int main(void) {
    Graph *graph = calloc(1, sizeof *graph);
    graph->count = NODES;
    long long seed = 1, total = 0;
    for (int i = 0; i < 3 * NODES; i++) {
        seed = seed * 48271 % 2147483647;
        graph->linked[seed % NODES][seed / NODES % NODES] = 1;
    }
    for (int from = 0; from < 200; from++) {
        memset(graph->seen, 0, sizeof graph->seen);
        total += visit(graph, from);
    }
    printf("%lld\n", total);
    free(graph);
    return 0;
}
