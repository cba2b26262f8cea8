// `memcpy` between places that overlap.
#include <string.h>

int main(void) {
    char text[16] = "abcdefgh";
    size_t length = strlen(text);
    memcpy(text + 1, text, length); // warning: overlap
}
