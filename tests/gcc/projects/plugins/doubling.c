#include <stdio.h>
#include <stdlib.h>

#include "plugin.h"

static int calls;
static void report(void) { printf("doubling ran %d times\n", calls); }

static int apply(int n) {
    if (calls++ == 0) atexit(report);
    return 2 * n;
}

const struct plugin doubling = {"doubling", apply};
