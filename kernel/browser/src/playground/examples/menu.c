#include <stdio.h>

int main(void) {
  int stack[4], size = 0, choice;
  printf("1 push, 2 pop, 0 quit: ");
  while (scanf("%d", &choice) == 1 && choice != 0) {
    if (choice == 1 && size < 4) {
      printf("Which number? ");
      if (scanf("%d", &stack[size]) == 1)
        size++;
    } else if (choice == 2 && size > 0) {
      printf("Popped %d.\n", stack[--size]);
    }
    printf("1 push, 2 pop, 0 quit: ");
  }
  return 0;
}
