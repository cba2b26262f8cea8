// Freeing a pointer that has moved into its block.
#include <stdlib.h>
#include <string.h>

int main(void) {
    char *text = strdup("  indented");
    while (*text == ' ') text++;
    free(text); // error: InvalidFree
}
