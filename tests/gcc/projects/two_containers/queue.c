#include <stdlib.h>

#define LIMIT 3

typedef struct node {
    int value;
    struct node *next;
} Node;
enum { EMPTY = -1 };

static Node *first, *last;
static int count;

static Node *new_node(int value) {
    Node *node = calloc(1, sizeof *node);
    node->value = value;
    return node;
}

int enqueue(int value) {
    if (count == LIMIT) return 0;
    last = *(first ? &last->next : &first) = new_node(value);
    return ++count;
}

int dequeue(void) {
    if (!first) return EMPTY;
    Node old = *first;
    free(first);
    first = old.next;
    count--;
    return old.value;
}
