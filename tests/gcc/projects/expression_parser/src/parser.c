#include "parser.h"

static double operand(void) {
    struct token first = token;
    advance();
    if (first.kind == 'n') return first.number;
    if (first.kind == '-') return -operand();
    if (first.kind != '(') return error("an operand is missing"), 0;
    double inner = sum();
    advance();
    return inner;
}

static double at_level(int level) {
    double left = level == 2 ? operand() : at_level(level + 1);
    while (index(token.kind) / 2 == level) {
        char kind = token.kind;
        advance();
        double right = at_level(level + 1);
        left = kind == '+' ? left + right : kind == '-' ? left - right : kind == '*' ? left * right : left / right;
    }
    return left;
}

double sum(void) { return at_level(0); }
