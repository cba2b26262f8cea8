#include "ring.h"

#include <stdio.h>

ITEM ring_add(struct ring *ring, ITEM item) {
    ITEM *place = &ring->items[ring->next++ % CAPACITY], old = *place;
#if TRACE == 1
    printf("%s: slot %d\n", __FILE__, (int)(place - ring->items));
#endif
    *place = item;
    return old;
}
