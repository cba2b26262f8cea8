// `scanf("%ld")` into an `int`.
#include <stdio.h>

int main(void) {
    int age;
    sscanf("21", "%ld", &age); // error: OutOfBounds
}
