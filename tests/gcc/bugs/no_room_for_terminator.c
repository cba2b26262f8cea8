// `malloc(strlen(s))`, with no room for the terminator.
#include <stdlib.h>
#include <string.h>

int main(void) {
    char name[] = "Ada";
    char *copy = malloc(strlen(name));
    strcpy(copy, name); // error: OutOfBounds
    free(copy);
}
