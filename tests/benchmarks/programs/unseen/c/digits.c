#include <stdio.h>
#include <stdlib.h>

typedef struct {
    unsigned char *digits;
    size_t length, room;
} Number;

static void append(Number *number, int digit) {
    if (number->length == number->room) {
        number->room = number->room == 0 ? 4 : 2 * number->room;
        number->digits = realloc(number->digits, number->room);
    }
    number->digits[number->length++] = (unsigned char)digit;
}

static void multiply(Number *number, int factor) {
    int carry = 0;
    for (size_t i = 0; i < number->length; i++) {
        carry += number->digits[i] * factor;
        number->digits[i] = (unsigned char)(carry % 10);
        carry /= 10;
    }
    for (; carry > 0; carry /= 10) append(number, carry % 10);
}

int main(void) {
    Number factorial = {NULL, 0, 0};
    append(&factorial, 1);
    for (int factor = 2; factor <= 3500; factor++) multiply(&factorial, factor);
    int sum = 0;
    for (size_t i = 0; i < factorial.length; i++) sum += factorial.digits[i];
    printf("%zu digits, which add up to %d\n", factorial.length, sum);
    free(factorial.digits);
    return 0;
}
