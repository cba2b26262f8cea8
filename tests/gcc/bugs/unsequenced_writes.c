// Changing a variable twice in one expression.
#include <stdio.h>

int main(void) {
    int i = 1;
    i = i++ + ++i; // warning: order
    printf("%d\n", i);
}
