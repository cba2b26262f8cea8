#include <stdlib.h>

#include "plugin.h"

static int apply(int n) { return n + rand() % 6; }
int unrelated(int n) { return -n; }

const struct plugin dice = {"dice", apply};
int (*const dice_fallback)(int) = unrelated;
