#include <stdio.h>
#include <stdlib.h>

typedef struct Child *Ring;
struct Child {
    int number;
    Ring left, right;
};

int main(void) {
    int children, step;
    while (scanf("%d,%d", &children, &step) == 2) {
        Ring first = calloc(1, sizeof(struct Child)), at = first;
        first->number = 1;
        for (int n = 2; n <= children; ++n) {
            at->right = calloc(1, sizeof(struct Child));
            at->right->left = at;
            (at = at->right)->number = n;
        }
        at->right = first, first->left = at;
        do {
            for (int k = step; k--;) at = at->right;
            Ring out = at;
            at = at->left;
            at->right = out->right;
            out->right->left = at;
            printf("%d%c", out->number, --children ? ' ' : '\n');
            free(out);
        } while (children);
    }
    return feof(stdin) ? 0 : 3;
}
