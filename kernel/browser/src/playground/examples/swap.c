#include <stdio.h>

void swap(int *left, int *right) {
  int kept = *left;
  *left = *right;
  *right = kept;
}

int main(void) {
  int a = 1, b = 2;
  swap(&a, &b);
  printf("a is %d and b is %d\n", a, b);
  return 0;
}
