// Printing a string that `strncpy` left unterminated.
#include <stdio.h>
#include <string.h>

int main(void) {
    char start[4], word[] = "pointer";
    strncpy(start, word, sizeof start);
    printf("%s\n", start); // error: OutOfBounds
}
