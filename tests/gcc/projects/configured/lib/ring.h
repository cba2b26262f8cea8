#ifndef CAPACITY
#define CAPACITY 100
#endif

struct ring {
    ITEM items[CAPACITY];
    int next;
};

ITEM ring_add(struct ring *ring, ITEM item);
