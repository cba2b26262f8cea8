// Sorts runs into files, and merges them.
#include <stdio.h>
#include <stdlib.h>

enum { RUNS = 6, LENGTH = 40 };

static int ascending(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

int main(void) {
    FILE *runs[RUNS], *out = fopen("sorted.txt", "w");
    int heads[RUNS], numbers[LENGTH];
    char name[16];
    srand48(7);
    for (int run = 0; run < RUNS; run++) {
        for (int i = 0; i < LENGTH; i++) numbers[i] = drand48() * 1000 + lrand48() % 2;
        qsort(numbers, LENGTH, sizeof *numbers, ascending);
        snprintf(name, sizeof name, "run%d.tmp", run);
        runs[run] = fopen(name, "w+b");
        remove(name);
        for (int i = 0; i < LENGTH; i++) putw(numbers[i], runs[run]);
        rewind(runs[run]);
        heads[run] = getw(runs[run]);
    }
    for (int left = RUNS; left > 0;) {
        int least = -1;
        for (int run = 0; run < RUNS; run++)
            if (runs[run] && (least < 0 || heads[run] < heads[least])) least = run;
        fprintf(out, "%d\n", heads[least]);
        if (fread(&heads[least], sizeof(int), 1, runs[least])) continue;
        printf("Run %d has ended.\n", least);
        fclose(runs[least]), runs[least] = NULL, left--;
    }
    fclose(out);
}
