#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEFINE_STACK(name, type)                                        \
    typedef struct { type items[32]; int size; } name;                  \
    static void name##_push(name *s, type x) { s->items[s->size++] = x; } \
    static type name##_pop(name *s) { return s->items[--s->size]; }

DEFINE_STACK(Signs, char)
DEFINE_STACK(Numbers, long long)

int precedence(char sign) { return strchr("*/%", sign) ? 2 : sign != '('; }

void apply(Numbers *numbers, char sign) {
    long long b = Numbers_pop(numbers), a = Numbers_pop(numbers);
    printf("%c ", sign);
    Numbers_push(numbers, sign == '+' ? a + b : sign == '-' ? a - b : sign == '*' ? a * b
                          : sign == '/' ? a / b : a % b);
}

int main(void) {
    Signs signs;
    Numbers numbers;
    signs.size = numbers.size = 0;
    for (int c; (c = fgetc(stdin)) != EOF;) {
        if (isdigit(c)) {
            long long n;
            ungetc(c, stdin);
            scanf("%lld", &n);
            printf("%lld ", n);
            Numbers_push(&numbers, n);
        } else if (c == '(') {
            Signs_push(&signs, c);
        } else if (c == ')') {
            while ((c = Signs_pop(&signs)) != '(') apply(&numbers, c);
        } else if (c == '\n') {
            while (signs.size) apply(&numbers, Signs_pop(&signs));
            printf("= %lld\n", Numbers_pop(&numbers));
        } else if (c != ' ') {
            while (signs.size && precedence(signs.items[signs.size - 1]) >= precedence(c))
                apply(&numbers, Signs_pop(&signs));
            Signs_push(&signs, c);
        }
    }
}
