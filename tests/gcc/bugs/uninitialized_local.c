// Adding to a total that was never set.
#include <stdio.h>

int main(void) {
    int total;
    for (int i = 1; i <= 3; i++) total += i; // error: Uninitialized
    printf("%d\n", total);
}
