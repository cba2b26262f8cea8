#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Edge { int to, weight; struct Edge *next; } Edge;
typedef struct { int vertex, distance; } Item;

Item heap[64];
int size;

void push(Item item) {
    int i = ++size;
    for (; i > 1 && heap[i / 2].distance > item.distance; i /= 2) heap[i] = heap[i / 2];
    heap[i] = item;
}

Item pop(void) {
    Item top = heap[1], last = heap[size--];
    int i = 1, child;
    while ((child = 2 * i) <= size) {
        child += child < size && heap[child + 1].distance < heap[child].distance;
        if (last.distance <= heap[child].distance) break;
        heap[i] = heap[child];
        i = child;
    }
    heap[i] = last;
    return top;
}

void print_path(const int *from, int v) {
    if (from[v] >= 0) print_path(from, from[v]);
    printf(" %c", 'A' + v);
}

int main(void) {
    int n, weight;
    char a, b;
    scanf("%d vertices", &n);
    Edge **edges = calloc(n, sizeof(Edge *));
    int *best = malloc(n * sizeof(int)), from[n];
    while (scanf(" %c->%c %d", &a, &b, &weight) == 3) {
        Edge *e = malloc(sizeof(Edge));
        *e = (Edge){b - 'A', weight, edges[a - 'A']};
        edges[a - 'A'] = e;
    }
    for (int v = 0; v < n; v++) best[v] = INT_MAX, from[v] = -1;
    for (push((Item){0, best[0] = 0}); size;) {
        int v = pop().vertex;
        for (Edge *e = edges[v]; e; e = e->next)
            if (best[v] + e->weight < best[e->to]) {
                from[e->to] = v;
                push((Item){e->to, best[e->to] = best[v] + e->weight});
            }
    }
    for (int v = 0; v < n; v++) {
        printf("%10d:", best[v]);
        print_path(from, v);
        printf("\n");
    }
}
