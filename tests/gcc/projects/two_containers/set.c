#include <stdlib.h>
#include <string.h>

#define LIMIT 100

typedef struct node {
    struct node *sides[2];
    char word[12];
} Node;
enum { EMPTY, KNOWN };

static Node *first;
static long count;

static Node *new_node(const char *word) {
    Node *node = calloc(1, sizeof *node);
    strcpy(node->word, word);
    return node;
}

long add_word(const char *word) {
    Node **place = &first;
    for (int order; *place; place = &(*place)->sides[order > 0])
        if ((order = strcmp(word, (*place)->word)) == 0) return -KNOWN;
    if (count == LIMIT) return EMPTY;
    *place = new_node(word);
    return ++count;
}
