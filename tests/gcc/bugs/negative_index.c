// Looking at the element before the first.
#include <stdio.h>

int main(void) {
    int marks[] = {3, 1, 2};
    for (int i = 0; i < 3; i++) printf("%d\n", marks[i] - marks[i - 1]); // error: OutOfBounds
}
