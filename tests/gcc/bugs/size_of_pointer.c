// `malloc(sizeof p)` for `malloc(sizeof *p)`.
#include <stdlib.h>

int main(void) {
    struct span { double from, to; } *span = malloc(sizeof span);
    span->to = 1; // error: OutOfBounds
    free(span);
}
