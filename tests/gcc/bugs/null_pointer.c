// Following the `NULL` of a failed search.
#include <string.h>

int main(void) {
    char line[] = "no colon here";
    *strchr(line, ':') = '\0'; // error: NullPointer
}
