#include <stdio.h>
#include <stdlib.h>

int main(void) {
  int *scores = malloc(3 * sizeof *scores);
  for (int i = 0; i < 3; i++)
    scores[i] = 70 + 10 * i;
  int *best = &scores[2];
  free(scores);
  printf("The best is %d.\n", *best);
  return 0;
}
