#include <stdio.h>
#include <stdlib.h>

#define KINDS(X) X(NUMBER) X(VARIABLE) X(SUM) X(PRODUCT)
#define AS_ENUM(name) name,
#define AS_TEXT(name) [name] = #name,

typedef enum { KINDS(AS_ENUM) KIND_COUNT } Kind;
const char *const kind_names[KIND_COUNT] = {KINDS(AS_TEXT)};

typedef struct Term {
    Kind kind;
    union {
        int number;
        char letter;
        struct { struct Term *left, *right; };
    };
} Term;

Term pool[64], *unused = pool;

Term *keep(Term term) { return *unused = term, unused++; }
Term *number(int n) { return keep((Term){NUMBER, .number = n}); }
Term *pair(Kind kind, Term *left, Term *right) { return keep((Term){kind, .left = left, .right = right}); }

Term *derive(Term *t) {
    switch (t->kind) {
    case SUM: return pair(SUM, derive(t->left), derive(t->right));
    case PRODUCT: {
        Term *first = pair(PRODUCT, derive(t->left), t->right);
        return pair(SUM, first, pair(PRODUCT, t->left, derive(t->right)));
    }
    default: return number(t->kind == VARIABLE);
    }
}

void print(const Term *t) {
    if (t->kind == NUMBER) printf("%d", t->number);
    else if (t->kind == VARIABLE) putchar(t->letter);
    else putchar('('), print(t->left), putchar(t->kind["..+*"]), print(t->right), putchar(')');
}

int main(void) {
    Term x;
    x.kind = VARIABLE;
    x.letter = 'x';
    Term *slope = derive(pair(PRODUCT, keep(x), pair(SUM, &x, number(3))));
    print(slope);
    printf(" is a %s of %d terms in %s\n", kind_names[slope->kind], (int)(unused - pool), __func__);
}
