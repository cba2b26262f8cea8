// `sprintf` into one of its own arguments.
#include <stdio.h>

int main(void) {
    char line[32] = "abc";
    sprintf(line, "[%s]", line); // warning: over
}
