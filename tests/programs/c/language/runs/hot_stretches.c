// Large objects and addresses held in integers, in loops that are compiled.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct page { int first, middle[600], last; };
static struct page kept[2];

static struct page stepped(struct page it) {
    int zeros[100] = {0};
    it.last += it.first + zeros[it.first % 100];
    zeros[++it.first % 100] = 1;
    return it;
}

static int reached(int links[][6], int *seen, int from) {
    int count = seen[from] = 1;
    for (int to = 0; to < 6; to++)
        if (links[from][to] && !seen[to]) count += reached(links, seen, to);
    return count;
}

int main(void) {
    struct page *loose = calloc(1, sizeof *loose);
    for (int i = 0; i < 100; i++) {
        kept[i % 2] = stepped(*loose);
        *loose = kept[i % 2];
    }
    printf("%d %d %d\n", loose->first, loose->last, kept[0].last); // expect: 100 4950 4851

    uintptr_t at = (uintptr_t)loose->middle;
    loose = NULL;
    int aligned = 0;
    for (int i = 0; i < 100; i++) {
        at = (at + 5 + 7) & ~(uintptr_t)7;
        aligned += at % 8 == 0 && *(int *)at == 0;
    }
    printf("%d\n", aligned); // expect: 100
    free((void *)(at - 808));

    int links[6][6] = {[0][3] = 1, [3][1] = 1, [1][0] = 1, [4][5] = 1}, total = 0;
    for (int i = 0; i < 60; i++) total += reached(links, (int[6]){0}, i % 6);
    printf("%d\n", total); // expect: 130
}
