// Each way out of a scope cleans up its variables, newest first.
#include <stdio.h>
#include <stdlib.h>

#define NOTED __attribute__((cleanup(note)))

static void note(int *value) { printf("[%d]", *value); }
static void release(void *holder) { free(*(void **)holder); }

static int jumps(int turns) {
    int outer NOTED = 100;
again:;
    int turn NOTED = turns;
    if (--turns > 0) goto again;
    {
        NOTED int first = 7, second = 8;
        if (turns == 0) goto out;
        printf("passed over");
    }
out:
    return outer + turn;
}

static int result_comes_first(void) {
    __attribute__((cleanup(release))) int *block = malloc(sizeof *block);
    *block = 5;
    return *block;
}

int main(void) {
    printf("%d\n", jumps(3)); // expect: [3][2][8][7][1][100]101
    for (int count NOTED = 0; count < 4; count++) {
        int inner NOTED = 10 + count;
        if (count == 0) continue;
        switch (count) {
        case 1: {
            int deepest NOTED = 50;
            break;
        }
        }
        if (count == 2) break;
    }
    printf("%d\n", result_comes_first()); // expect: [10][50][11][12][2]5
    printf("%d\n", ({ int held NOTED = 3; held * 2; })); // expect: [3]6
}
