#ifndef STACK_H
#define STACK_H
#include <stdbool.h>

typedef struct stack *Stack;

Stack stack_new(void);
void stack_push(Stack stack, char item);
char stack_pop(Stack stack);
bool stack_is_empty(Stack stack);
void stack_free(Stack stack);
#endif
