// Subtracting pointers into different arrays.
#include <stdio.h>

int main(void) {
    int first[2] = {0}, second[2] = {0};
    printf("%td\n", first - second); // warning: subtracts
}
