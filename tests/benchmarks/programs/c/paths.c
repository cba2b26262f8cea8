#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#define NODES 20000

typedef struct Edge {
    int to, length;
    struct Edge *next;
} Edge;

typedef struct {
    int node, distance;
} Item;

typedef struct {
    Item *items;
    int count;
} Queue;

static Edge *edges[NODES];
static int distances[NODES];

static void swap(Item *a, Item *b) {
    Item kept = *a;
    *a = *b;
    *b = kept;
}

static void push(Queue *queue, Item item) {
    int at = queue->count++;
    queue->items[at] = item;
    while (at > 0 && queue->items[(at - 1) / 2].distance > queue->items[at].distance) {
        swap(&queue->items[at], &queue->items[(at - 1) / 2]);
        at = (at - 1) / 2;
    }
}

static Item pop(Queue *queue) {
    Item *items = queue->items, top = items[0];
    items[0] = items[--queue->count];
    for (int at = 0, child; (child = 2 * at + 1) < queue->count; at = child) {
        if (child + 1 < queue->count && items[child + 1].distance < items[child].distance) child++;
        if (items[at].distance <= items[child].distance) break;
        swap(&items[at], &items[child]);
    }
    return top;
}

int main(void) {
    long seed = 1, total = 0;
    for (int i = 0; i < 5 * NODES; i++) {
        Edge *edge = malloc(sizeof *edge);
        seed = seed * 48271 % 2147483647;
        *edge = (Edge){(int)(seed % NODES), (int)(seed / NODES % 100) + 1, edges[i % NODES]};
        edges[i % NODES] = edge;
    }
    Queue queue = {malloc((5 * NODES + 1) * sizeof(Item)), 0};
    for (int source = 0; source < 20; source++) {
        for (int i = 0; i < NODES; i++) distances[i] = INT_MAX;
        distances[source] = 0;
        push(&queue, (Item){source, 0});
        while (queue.count > 0) {
            Item item = pop(&queue);
            if (item.distance > distances[item.node]) continue;
            total += item.distance;
            for (Edge *edge = edges[item.node]; edge != NULL; edge = edge->next)
                if (item.distance + edge->length < distances[edge->to]) {
                    distances[edge->to] = item.distance + edge->length;
                    push(&queue, (Item){edge->to, distances[edge->to]});
                }
        }
    }
    free(queue.items);
    printf("%ld\n", total);
    return 0;
}
