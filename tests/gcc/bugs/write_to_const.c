// Changing a `const` variable through a cast.
#include <stdio.h>

int main(void) {
    const int limit = 10;
    *(int *)&limit = 20; // error: ReadOnly
    printf("%d\n", limit);
}
