#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

enum side { LEFT, RIGHT };

typedef struct avl {
    struct avl *child[2];
    long key;
    signed char height;
} avl;

static inline int height(const avl *t) { return t ? t->height : 0; }

static avl *measure(avl *t) {
    int l = height(t->child[LEFT]), r = height(t->child[RIGHT]);
    t->height = 1 + (l > r ? l : r);
    return t;
}

static avl *lift(avl *t, enum side side) {
    avl *up = t->child[side];
    t->child[side] = up->child[!side];
    up->child[!side] = measure(t);
    return measure(up);
}

static avl *add(avl *t, long key) {
    if (!t) {
        t = malloc(sizeof *t);
        *t = (avl){.key = key, .height = 1};
        return t;
    }
    enum side side = key > t->key;
    avl *grown = t->child[side] = add(t->child[side], key);
    if (height(grown) - height(t->child[!side]) < 2) return measure(t);
    if (height(grown->child[!side]) > height(grown->child[side])) t->child[side] = lift(grown, !side);
    return lift(t, side);
}

static long check_and_free(avl *t) {
    if (!t) return 0;
    assert(abs(height(t->child[0]) - height(t->child[1])) <= 1);
    long sum = t->key + check_and_free(t->child[0]) + check_and_free(t->child[1]);
    free(t);
    return sum;
}

int main(void) {
    avl *t = NULL;
    for (long i = 1; i <= 500; i++) {
        t = add(t, i * i % 1009);
        if ((i & (i - 1)) == 0) printf("%4ld keys: height %d, root %ld\n", i, t->height, t->key);
    }
    printf("%ld\n", check_and_free(t));
}
