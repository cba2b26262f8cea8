#include <stdio.h>
#include <stdlib.h>

struct node { int value; struct node *next; };

struct node *list = NULL;

void push(int value) {
  struct node *node = malloc(sizeof *node);
  node->value = value;
  node->next = list;
  list = node;
}

void reverse(void) {
  struct node *done = NULL;
  while (list != NULL) {
    struct node *rest = list->next;
    list->next = done;
    done = list;
    list = rest;
  }
  list = done;
}

int main(void) {
  for (int i = 1; i <= 3; i++)
    push(i * 10);
  reverse();
  printf("It now starts with %d.\n", list->value);
  return 0;
}
