// A variable-length array of no elements.
#include <stdio.h>

int main(void) {
    int count = 0;
    int marks[count]; // warning: length
    printf("%zu\n", sizeof marks);
}
