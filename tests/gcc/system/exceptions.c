// A parser that throws with longjmp, through nested handlers and through qsort.
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf *handler;
static const char *next;

static int sum(void);

static int operand(void) {
    char seen[2] = {*next++};
    if (*seen >= '0' && *seen <= '9') return atoi(seen);
    if (*seen != '(') longjmp(*handler, *seen);
    int value = sum();
    if (*next++ != ')') longjmp(*handler, ')');
    return value;
}

static int sum(void) {
    int value = operand();
    while (*next == '+') next++, value += operand();
    return value;
}

static void evaluate(const char *text) {
    jmp_buf here, *outer = handler;
    handler = &here, next = text;
    switch (setjmp(here)) {
    case 0: printf("%s = %d\n", text, sum()); break;
    case ')': printf("%s lacks a bracket\n", text); break;
    case 1: printf("%s ends early\n", text); break;
    default: handler = outer, longjmp(*outer, 9);
    }
    handler = outer;
}

static int refuse(const void *a, const void *b) {
    longjmp(*handler, 4);
}

int main(void) {
    static const char *texts[] = {"1+(2+3)", "((1+2)", "1+((", "(((x)))", "4"};
    jmp_buf top;
    volatile int index = 0;
    handler = &top;
    int thrown = setjmp(top);
    if (thrown) printf("main caught %d\n", thrown);
    while (index < 5) evaluate(texts[index++]);
    int numbers[] = {2, 1};
    if (thrown != 4) qsort(numbers, 2, sizeof *numbers, refuse);
}
