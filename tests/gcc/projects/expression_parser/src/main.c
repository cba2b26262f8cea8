// Headers lie in a folder of their own, and the files call each other in both directions.
#include <stdio.h>

#include "parser.h"

void error(const char *message) { printf("(%s) ", message); }

int index(char kind) {
    for (int i = 0; i < 4; i++)
        if ("+-*/"[i] == kind) return i;
    return 9;
}

int main(void) {
    const char *texts[] = {"1 + 2 * 3", "-(4 - 1.5) / 2", "2 * (3 + (4 - 5)) * 7", "1 + *"};
    for (int i = 0; i < 4; i++) {
        start(texts[i]);
        printf("%s = %g\n", texts[i], sum());
    }
}
