// Reading one past the end of a global array.
#include <stdio.h>

int days[4] = {31, 28, 31, 30};

int main(void) {
    int month = 4;
    printf("%d\n", days[month]); // error: OutOfBounds
}
