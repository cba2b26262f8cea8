// Overwriting the only pointer to a block.
#include <stdlib.h>

int main(void) {
    char *line = NULL;
    for (int i = 0; i < 3; i++) line = malloc(80); // warning: leak
    free(line);
}
