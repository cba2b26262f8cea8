#include <stdio.h>

int factorial(int n) {
  if (n == 0)
    return 1;
  return n * factorial(n - 1);
}

// Try the layout called fixed, which has no stack.
int main(void) {
  int product = factorial(4);
  printf("%d\n", product);
  return 0;
}
