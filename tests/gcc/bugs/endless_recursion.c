// Recursion with no base case.
#include <stdio.h>

int sum_to(int n) { return n + sum_to(n - 1); } // error: StackOverflow

int main(void) {
    printf("%d\n", sum_to(3));
}
