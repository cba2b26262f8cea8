#include <ctype.h>
#include <stdio.h>

typedef struct {
    int items[32];
    int count;
} Stack;

static void push(Stack *stack, int item) { stack->items[stack->count++] = item; }
static int pop(Stack *stack) { return stack->items[--stack->count]; }
static int top(const Stack *stack) { return stack->count == 0 ? '(' : stack->items[stack->count - 1]; }

static int precedence(int sign) {
    switch (sign) {
    case '*': return 2;
    case '+': case '-': return 1;
    default: return 0;
    }
}

static void apply(Stack *values, int sign) {
    int b = pop(values), a = pop(values);
    push(values, (sign == '*' ? a * b : sign == '+' ? a + b : a - b) % 10007);
}

static int evaluate(const char *text) {
    Stack values = {.count = 0}, signs = {.count = 0};
    while (*text != '\0') {
        if (isdigit((unsigned char)*text)) {
            int number = 0;
            while (isdigit((unsigned char)*text)) number = number * 10 + (*text++ - '0');
            push(&values, number);
            continue;
        }
        if (*text == ')') {
            while (top(&signs) != '(') apply(&values, pop(&signs));
            pop(&signs);
        } else if (*text != ' ') {
            while (*text != '(' && precedence(top(&signs)) >= precedence(*text)) apply(&values, pop(&signs));
            push(&signs, *text);
        }
        text++;
    }
    while (signs.count > 0) apply(&values, pop(&signs));
    return pop(&values);
}

int main(void) {
    char line[96];
    int total = 0;
    for (int i = 0; i < 100000; i++) {
        snprintf(line, sizeof line, "(%d + 17) * (31 - %d * 2) + 5 * (8 + 13 * (21 - 4))", i % 977, i % 89);
        total = (total + evaluate(line)) % 1000003;
    }
    printf("%d\n", total);
    return 0;
}
