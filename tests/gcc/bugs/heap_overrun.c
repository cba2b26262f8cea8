// Writing one past the end of a `malloc` block.
#include <stdlib.h>

int main(void) {
    int *squares = malloc(5 * sizeof(int));
    for (int i = 0; i <= 5; i++) squares[i] = i * i; // error: OutOfBounds
    free(squares);
}
