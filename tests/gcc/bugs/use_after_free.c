// Following `next` in a node that was just freed.
#include <stdlib.h>

struct node { int value; struct node *next; };

int main(void) {
    struct node *list = calloc(1, sizeof *list);
    for (struct node *at = list; at; at = at->next) free(at); // error: UseAfterFree
}
