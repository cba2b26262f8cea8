// Storing through a pointer that was never set.
#include <stdlib.h>

struct list { int *count; };

int main(void) {
    struct list *list = malloc(sizeof *list);
    *list->count = 0; // error: Uninitialized
    free(list);
}
