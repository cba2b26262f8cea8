// Pointers to other files' statics, one library state for all, and a function with one address.
#include <stdio.h>
#include <stdlib.h>

#include "plugin.h"

extern const struct plugin doubling, dice;
extern int (*const dice_fallback)(int);
static const struct plugin *const plugins[] = {&doubling, &dice, &doubling, &dice};

int main(void) {
    srand(7);
    int n = 1;
    for (int i = 0; i < 4; i++) printf("%s gives %d\n", plugins[i]->name, n = plugins[i]->apply(n));
    printf("%d %d %d\n", doubling.apply == dice.apply, dice_fallback == unrelated, rand() % 100);
}
