#include "stack.h"

#include <assert.h>
#include <stdlib.h>

struct stack {
    char *items;
    int count, capacity;
};

static void grow(Stack stack) {
    stack->capacity = stack->capacity ? 2 * stack->capacity : 2;
    stack->items = realloc(stack->items, stack->capacity);
}

Stack stack_new(void) { return calloc(1, sizeof(struct stack)); }

void stack_push(Stack stack, char item) {
    if (stack->count == stack->capacity) grow(stack);
    stack->items[stack->count++] = item;
}

char stack_pop(Stack stack) {
    assert(!stack_is_empty(stack));
    return stack->items[--stack->count];
}

bool stack_is_empty(Stack stack) { return stack->count == 0; }

void stack_free(Stack stack) {
    free(stack->items);
    free(stack);
}
